//! What the model notices about a gap.
//!
//! A *cue* is a kind of observation, such as "an event shortly before the gap", and a *key* is one of its values in
//! one gap, with a weight. Keys are hashes of names, so that counts from one corpus apply to gaps in another. Stored
//! models hold those hashes, so the way they are made must not change.

use errand_artifacts::{Event, Verb};
use errand_narrative_chains::{Gap, position, verb_and_role};
use xxhash_rust::xxh3::xxh3_64;

use super::units::Level;

/// The events of the gap's chain that are looked at on each side.
const CHAIN_WINDOW: Window = Window { length: 12, decay: 0.75 };

/// The verbs of the whole story that are looked at on each side.
const STORY_WINDOW: Window = Window { length: 5, decay: 0.6 };

/// A verb makes an event for each participant, and seldom has more than this.
const MOST_EVENTS_OF_A_VERB: usize = 4;

/// The number of equal parts by which a gap's place is told: in its chain, in its story, and in its story together
/// with the participant.
const CHAIN_PARTS: f32 = 8.0;
const STORY_PARTS: f32 = 12.0;
const PARTICIPANT_PARTS: f32 = 5.0;

/// Places are counted apart for chains with more events around the gap than this.
const SHORT_CHAIN: usize = 5;

struct Window {
    length: usize,
    /// What each step away from the gap multiplies a weight by.
    decay: f32,
}

impl Window {
    /// The weight at each distance, the nearest first.
    fn weights(&self) -> impl Iterator<Item = f32> {
        std::iter::successors(Some(1.0), |weight| Some(weight * self.decay)).take(self.length)
    }
}

/// A kind of observation. Those from `Participant` on also exist for an event that is alone in its chain.
/// Stored models hold a table for each, in this order.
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

/// Some of the cues.
pub(super) struct CueSet([bool; CUES]);

impl CueSet {
    pub const ALL: Self = Self([true; CUES]);
}

impl FromIterator<Cue> for CueSet {
    fn from_iter<I: IntoIterator<Item = Cue>>(cues: I) -> Self {
        let mut set = [false; CUES];
        for cue in cues {
            set[cue as usize] = true;
        }
        Self(set)
    }
}

/// The hashes of an event's name and of its parts. The default stands for the end of a chain.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct EventHashes {
    pub event: u64,
    pub verb: u64,
    pub role: u64,
}

impl EventHashes {
    pub fn new(name: &str) -> Self {
        let (verb, role) = verb_and_role(name);
        // The 1 keeps a role apart from a verb of the same spelling.
        let (verb, role) = (hash(verb), join(1, hash(role)));
        Self { event: join(verb, role), verb, role }
    }

    pub fn at(&self, level: Level) -> u64 {
        match level {
            Level::Event => self.event,
            Level::Verb => self.verb,
            Level::Role => self.role,
        }
    }
}

/// All that is noticed about one gap.
#[derive(Debug, Default)]
pub(super) struct GapCues {
    /// The keys of each cue, with their weights.
    pub keys: [Vec<(u64, f32)>; CUES],
    /// The chain's events in the window before the gap, the nearest first.
    pub before: Vec<EventHashes>,
    /// The same after the gap.
    pub after: Vec<EventHashes>,
    /// The share of those events in which the participant is the subject. It tells people from things.
    pub subject_share: f32,
}

impl GapCues {
    /// Reads `gap`. Only the `wanted` cues get keys.
    pub fn read(&mut self, gap: &Gap, wanted: &CueSet) {
        let hashes = |event: &Event| EventHashes::new(gap.name(event.kind));
        self.before.splice(.., gap.before().iter().rev().take(CHAIN_WINDOW.length).map(hashes));
        self.after.splice(.., gap.after().iter().take(CHAIN_WINDOW.length).map(hashes));
        let subject = EventHashes::new("->nsubj").role;
        let subjects = self.before.iter().chain(&self.after).filter(|event| event.role == subject).count();
        self.subject_share = subjects as f32 / (self.before.len() + self.after.len()).max(1) as f32;

        self.keys.iter_mut().for_each(Vec::clear);
        let mut reader = Reader {
            gap,
            before: &self.before,
            after: &self.after,
            mostly_subject: u64::from(self.subject_share > 0.5),
            wanted,
            keys: &mut self.keys,
        };
        if !gap.is_bare() {
            reader.read_chain();
            reader.read_frames();
        }
        reader.read_participant();
        if wanted.0[Cue::StoryPrevious as usize..].contains(&true) {
            reader.read_story();
        }
    }
}

struct Reader<'a> {
    gap: &'a Gap<'a>,
    before: &'a [EventHashes],
    after: &'a [EventHashes],
    /// 1 if the participant is mostly a subject, else 0. Several cues are counted apart by it.
    mostly_subject: u64,
    wanted: &'a CueSet,
    keys: &'a mut [Vec<(u64, f32)>; CUES],
}

impl Reader<'_> {
    fn add(&mut self, cue: Cue, key: u64, weight: f32) {
        if self.wanted.0[cue as usize] {
            self.keys[cue as usize].push((key, weight));
        }
    }

    fn read_chain(&mut self) {
        let (previous, next) = (nth(self.before, 0), nth(self.after, 0));
        self.add(Cue::Between, join(previous.event, next.event), 1.0);
        self.add(Cue::PreviousTwo, join(previous.event, nth(self.before, 1).event), 1.0);
        self.add(Cue::Roles, join(join(previous.role, next.role), self.mostly_subject), 1.0);

        let sides = [(self.before, Cue::Earlier, Cue::EarlierVerb), (self.after, Cue::Later, Cue::LaterVerb)];
        for (side, event_cue, verb_cue) in sides {
            for (neighbour, weight) in side.iter().zip(CHAIN_WINDOW.weights()) {
                self.add(event_cue, neighbour.event, weight);
                self.add(Cue::Near, neighbour.event, weight);
                self.add(verb_cue, neighbour.verb, weight);
                self.add(Cue::NearVerb, neighbour.verb, weight);
            }
        }

        let (earlier, later) = (self.gap.before().len(), self.gap.after().len());
        let is_long = u64::from(earlier + later > SHORT_CHAIN);
        for (mark, weight) in nearest_marks(earlier, later, CHAIN_PARTS) {
            self.add(Cue::Position, join(join(mark, self.mostly_subject), is_long), weight);
        }
    }

    fn read_frames(&mut self) {
        let gap = self.gap;
        for (cue, event) in [(Cue::PreviousFrame, gap.before().last()), (Cue::NextFrame, gap.after().first())] {
            let Some(Event { kind, verb: Some(verb), .. }) = event else { continue };
            let lemma = EventHashes::new(gap.name(*kind)).verb;
            for word in objects(gap, verb).chain(verb.particle.map(|particle| hash(gap.word(particle)))) {
                self.add(cue, join(lemma, word), 1.0);
            }
        }
    }

    fn read_participant(&mut self) {
        let Some(participant) = self.gap.participant().map(hash) else { return };
        self.add(Cue::Participant, participant, 1.0);
        self.add(Cue::ParticipantPrevious, join(participant, nth(self.before, 0).event), 1.0);
        self.add(Cue::ParticipantNext, join(participant, nth(self.after, 0).event), 1.0);
        let (earlier, later) = (self.gap.story_before().len(), self.gap.story_after().len());
        for (mark, weight) in nearest_marks(earlier, later, PARTICIPANT_PARTS) {
            self.add(Cue::ParticipantPosition, join(participant, mark), weight);
        }
    }

    fn read_story(&mut self) {
        let gap = self.gap;
        let (earlier, later) = (gap.story_before().len(), gap.story_after().len());
        if earlier + later == 0 {
            return;
        }
        for (mark, weight) in nearest_marks(earlier, later, STORY_PARTS) {
            self.add(Cue::StoryPosition, join(mark, self.mostly_subject), weight);
        }
        let role_before = self.read_story_side(gap.story_before().rev(), Cue::StoryPrevious, Cue::StoryEarlier);
        let role_after = self.read_story_side(gap.story_after(), Cue::StoryNext, Cue::StoryLater);
        self.add(Cue::StoryRoles, join(join(self.mostly_subject, role_before), role_after), 1.0);
    }

    /// Reads the story's events on one side of the gap, the nearest first, each with whether it is in the gap's chain.
    /// Returns the hash of the participant's role in the nearest verb, or 0 if it has none.
    fn read_story_side<'e>(
        &mut self,
        events: impl Iterator<Item = (&'e Event, bool)>,
        nearest_cue: Cue,
        window_cue: Cue,
    ) -> u64 {
        let gap = self.gap;
        let events: Vec<_> = events.take(MOST_EVENTS_OF_A_VERB * STORY_WINDOW.length).collect();
        let verbs = events.chunk_by(|a, b| position(a.0) == position(b.0));
        let mut own_role = 0;
        for (distance, (same_verb, weight)) in verbs.zip(STORY_WINDOW.weights()).enumerate() {
            for &(event, in_own_chain) in same_verb {
                if in_own_chain && distance == 0 {
                    own_role = EventHashes::new(gap.name(event.kind)).role;
                }
                for word in event.verb.iter().flat_map(|verb| objects(gap, verb)) {
                    self.add(Cue::StoryWords, join(window_cue as u64, word), weight / same_verb.len() as f32);
                }
            }
            let verb = EventHashes::new(gap.name(same_verb[0].0.kind)).verb;
            self.add(window_cue, verb, weight);
            if distance == 0 {
                self.add(nearest_cue, join(verb, self.mostly_subject), 1.0);
            }
        }
        own_role
    }
}

/// The event at `distance`, or a blank one past the chain's end.
fn nth(side: &[EventHashes], distance: usize) -> EventHashes {
    side.get(distance).copied().unwrap_or_default()
}

/// The heads of a verb's arguments, but for its subject.
fn objects(gap: &Gap, verb: &Verb) -> impl Iterator<Item = u64> {
    verb.arguments.iter().filter(|&&(role, _)| gap.word(role) != "nsubj").map(|&(_, head)| hash(gap.word(head)))
}

/// On a scale of `parts` equal parts, the marks on each side of a place with so many events `before` and `after` it,
/// each with its nearness.
fn nearest_marks(before: usize, after: usize, parts: f32) -> [(u64, f32); 2] {
    let place = parts * (before as f32 + 0.5) / (before + after + 1) as f32;
    [(place as u64, 1.0 - place.fract()), (place as u64 + 1, place.fract())]
}

pub(super) fn hash(text: &str) -> u64 {
    xxh3_64(text.as_bytes())
}

/// The hash of a pair of hashes. The constants are arbitrary odd numbers that mix the bits.
fn join(a: u64, b: u64) -> u64 {
    (a.rotate_left(23) ^ b).wrapping_add(0x632b_e59b_d9b4_e019).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
