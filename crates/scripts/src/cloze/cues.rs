//! What the default model notices about a gap.
//!
//! A cue is a kind of observation, such as "an event shortly before the gap", and a key is one of its values in one
//! gap. Keys are hashes of names, so that counts from one corpus apply to gaps in another.

use errand_artifacts::{Event, Verb};
use errand_narrative_chains::{Gap, position, verb_and_role};
use xxhash_rust::xxh3::xxh3_64;

/// How many of the chain's events are looked at on each side of a gap, and what each step away multiplies a weight by.
const WINDOW: (usize, f32) = (12, 0.75);

/// The same for the verbs of the whole story.
const STORY_WINDOW: (usize, f32) = (5, 0.6);

/// A kind of observation. Those from `Participant` on also exist for an event that is alone in its chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cue {
    /// The two events next to the gap, together.
    Between,
    /// The two events before it, together.
    PreviousTwo,
    /// Each event before it, after it, or on either side.
    Earlier,
    Later,
    Near,
    /// The same for their verbs.
    EarlierVerb,
    LaterVerb,
    NearVerb,
    /// The roles next to it.
    Roles,
    /// How far along the chain it is.
    Position,
    /// The verb next to it with its particle or one of its arguments: "have pizza".
    PreviousFrame,
    NextFrame,
    /// What the story calls the participant: alone, with a neighbouring event, or with the place in the story.
    Participant,
    ParticipantPrevious,
    ParticipantNext,
    ParticipantPosition,
    /// The nearest verb of any chain.
    StoryPrevious,
    StoryNext,
    /// Each nearby verb of any chain.
    StoryEarlier,
    StoryLater,
    /// Each of their arguments.
    StoryWords,
    /// How far along the story it is.
    StoryPosition,
    /// The participant's roles in the nearest verbs.
    StoryRoles,
}

pub(super) const CUES: usize = Cue::StoryRoles as usize + 1;

/// The hashes of an event's name and of its parts.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Seen {
    pub event: u64,
    pub verb: u64,
    pub role: u64,
}

impl Seen {
    pub fn new(name: &str) -> Self {
        let (verb, role) = verb_and_role(name);
        let (verb, role) = (hash(verb), join(1, hash(role)));
        Self { event: join(verb, role), verb, role }
    }
}

/// All that is noticed about one gap.
#[derive(Debug, Default)]
pub(super) struct Reading {
    /// The keys of each cue, with their weights.
    pub keys: [Vec<(u64, f32)>; CUES],
    /// The chain's events before and after the gap, nearest first.
    pub sides: [Vec<Seen>; 2],
    /// The share of `sides` in which the participant is the subject. It tells people from things.
    pub agency: f32,
}

impl Reading {
    pub fn read(&mut self, gap: &Gap) {
        self.keys.iter_mut().for_each(Vec::clear);
        self.read_chain(gap);
        self.read_story(gap);
    }

    fn read_chain(&mut self, gap: &Gap) {
        let seen = |event: &Event| Seen::new(gap.name(event.kind));
        let [before, after] = &mut self.sides;
        before.splice(.., gap.before().iter().rev().take(WINDOW.0).map(seen));
        after.splice(.., gap.after().iter().take(WINDOW.0).map(seen));
        let subject = Seen::new("->nsubj").role;
        let subjects = before.iter().chain(&*after).filter(|other| other.role == subject).count();
        self.agency = subjects as f32 / (before.len() + after.len()).max(1) as f32;
        if gap.is_bare() {
            return;
        }

        let mut add = |cue: Cue, key: u64, weight: f32| self.keys[cue as usize].push((key, weight));
        let (previous, next, agent) = (nth(before, 0), nth(after, 0), u64::from(self.agency > 0.5));
        add(Cue::Between, join(previous.event, next.event), 1.0);
        add(Cue::PreviousTwo, join(previous.event, nth(before, 1).event), 1.0);
        add(Cue::Roles, join(join(previous.role, next.role), agent), 1.0);
        for (side, events, verbs) in [(before, Cue::Earlier, Cue::EarlierVerb), (after, Cue::Later, Cue::LaterVerb)] {
            for (other, weight) in side.iter().zip(fading(WINDOW)) {
                [events, Cue::Near].into_iter().for_each(|cue| add(cue, other.event, weight));
                [verbs, Cue::NearVerb].into_iter().for_each(|cue| add(cue, other.verb, weight));
            }
        }
        let (earlier, later) = (gap.before().len(), gap.after().len());
        for (mark, weight) in marks(earlier, later, 8.0) {
            add(Cue::Position, join(join(mark, agent), u64::from(earlier + later > 5)), weight);
        }
        for (cue, event) in [(Cue::PreviousFrame, gap.before().last()), (Cue::NextFrame, gap.after().first())] {
            let Some((event, verb)) = event.and_then(|event| Some((event, event.verb.as_deref()?))) else { continue };
            let particle = verb.particle.map(|particle| hash(gap.word(particle)));
            objects(gap, verb).chain(particle).for_each(|word| add(cue, join(seen(event).verb, word), 1.0));
        }
    }

    fn read_story(&mut self, gap: &Gap) {
        let mut add = |cue: Cue, key: u64, weight: f32| self.keys[cue as usize].push((key, weight));
        let (earlier, later) = (gap.story_before().len(), gap.story_after().len());
        if let Some(participant) = gap.participant().map(hash) {
            add(Cue::Participant, participant, 1.0);
            add(Cue::ParticipantPrevious, join(participant, nth(&self.sides[0], 0).event), 1.0);
            add(Cue::ParticipantNext, join(participant, nth(&self.sides[1], 0).event), 1.0);
            for (mark, weight) in marks(earlier, later, 5.0) {
                add(Cue::ParticipantPosition, join(participant, mark), weight);
            }
        }
        if earlier + later == 0 {
            return;
        }
        let agent = u64::from(self.agency > 0.5);
        for (mark, weight) in marks(earlier, later, 12.0) {
            add(Cue::StoryPosition, join(mark, agent), weight);
        }
        // A verb seldom has more than four participants.
        let reach = 4 * STORY_WINDOW.0;
        let sides: [(Vec<_>, _, _); 2] = [
            (gap.story_before().rev().take(reach).collect(), Cue::StoryPrevious, Cue::StoryEarlier),
            (gap.story_after().take(reach).collect(), Cue::StoryNext, Cue::StoryLater),
        ];
        let mut roles = agent;
        for (events, nearest, window) in sides {
            let mut own_role = 0;
            let verbs = events.chunk_by(|a, b| position(a.0) == position(b.0));
            for (distance, (same_verb, weight)) in verbs.zip(fading(STORY_WINDOW)).enumerate() {
                for &(event, own) in same_verb {
                    if own && distance == 0 {
                        own_role = Seen::new(gap.name(event.kind)).role;
                    }
                    for word in event.verb.iter().flat_map(|verb| objects(gap, verb)) {
                        add(Cue::StoryWords, join(window as u64, word), weight / same_verb.len() as f32);
                    }
                }
                let verb = Seen::new(gap.name(same_verb[0].0.kind)).verb;
                add(window, verb, weight);
                if distance == 0 {
                    add(nearest, join(verb, agent), 1.0);
                }
            }
            roles = join(roles, own_role);
        }
        add(Cue::StoryRoles, roles, 1.0);
    }
}

/// The event at `distance`, or a blank one past the chain's end.
fn nth(side: &[Seen], distance: usize) -> Seen {
    side.get(distance).copied().unwrap_or_default()
}

fn fading((length, factor): (usize, f32)) -> impl Iterator<Item = f32> {
    std::iter::successors(Some(1.0), move |weight| Some(weight * factor)).take(length)
}

/// The heads of a verb's arguments, but for its subject.
fn objects(gap: &Gap, verb: &Verb) -> impl Iterator<Item = u64> {
    verb.arguments.iter().filter(|&&(role, _)| gap.word(role) != "nsubj").map(|&(_, head)| hash(gap.word(head)))
}

/// On a scale of `parts` equal parts, the marks on each side of a place with so many events `before` and `after` it,
/// each with its nearness.
fn marks(before: usize, after: usize, parts: f32) -> [(u64, f32); 2] {
    let place = parts * (before as f32 + 0.5) / (before + after + 1) as f32;
    [(place as u64, 1.0 - place.fract()), (place as u64 + 1, place.fract())]
}

fn hash(text: &str) -> u64 {
    xxh3_64(text.as_bytes())
}

fn join(a: u64, b: u64) -> u64 {
    (a.rotate_left(23) ^ b).wrapping_add(0x632b_e59b_d9b4_e019).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
