//! Finds the steps that recur, and describes each.
//!
//! A step is a participant with an event type. A light verb makes a step for each of its objects and particles, so
//! that "take order" and "take bite" stay apart. Verbs of state and attitude make none.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use errand_artifacts::{Chain, Chains, Event, ScriptEvidence, ScriptStep, Story};
use errand_narrative_chains::{Corpus, position, verb_and_role};

use crate::cloze::is_background;

pub(super) const PROTAGONIST: &str = "protagonist";

const OBJECTS: usize = 3;
const EVIDENCE: usize = 3;

/// Names that stand for a different participant in each story.
const PRONOUNS: [&str; 22] = [
    "i",
    "we",
    "you",
    "he",
    "she",
    "it",
    "they",
    "this",
    "that",
    "these",
    "those",
    "what",
    "which",
    "who",
    "one",
    "all",
    "something",
    "anything",
    "everything",
    "nothing",
    "someone",
    "everyone",
];

/// A step that enough stories tell of.
pub(super) struct Candidate<'a> {
    pub participant: &'a str,
    pub stories: u32,
    /// Every telling, story by story.
    pub tellings: Vec<Telling<'a>>,
    /// The particle, object or preposition that is part of a light verb's meaning.
    complement: Option<u32>,
}

pub(super) struct Telling<'a> {
    pub story: usize,
    /// Where it stands in its story, from 0 to 1. In a text form, that is where it stands in its chain.
    pub time: f32,
    event: &'a Event,
}

/// The steps in at least `fewest` stories, and the number of stories that each participant is in.
pub(super) fn find<'a>(corpus: &Corpus<'a>, fewest: u32) -> (Vec<Candidate<'a>>, BTreeMap<&'a str, u32>) {
    let chains = corpus.chains;
    let (mut tellings, mut cast) = (BTreeMap::<_, Vec<Telling>>::new(), BTreeMap::new());
    for (number, &story) in corpus.stories.iter().enumerate() {
        let mut verbs: Vec<_> = story.chains.iter().flat_map(|chain| &chain.events).filter_map(position).collect();
        verbs.sort_unstable();
        verbs.dedup();
        let mut named = participants(chains, story);
        for &(participant, chain) in &named {
            for (at, event) in chain.events.iter().enumerate() {
                let (at, of) = match position(event) {
                    Some(place) => (verbs.partition_point(|&other| other < place), verbs.len()),
                    None => (at, chain.events.len()),
                };
                if let Some(complement) = complement(chains, event) {
                    let telling = Telling { story: number, time: (at as f32 + 0.5) / of as f32, event };
                    tellings.entry((participant, event.kind, complement)).or_default().push(telling);
                }
            }
        }
        named.sort_by_key(|&(name, _)| name);
        named.chunk_by(|a, b| a.0 == b.0).for_each(|same| *cast.entry(same[0].0).or_default() += 1);
    }
    let candidate = |((participant, _, complement), tellings): (_, Vec<Telling<'a>>)| {
        let stories = tellings.chunk_by(|a, b| a.story == b.story).count() as u32;
        Candidate { participant, stories, tellings, complement }
    };
    (tellings.into_iter().map(candidate).filter(|step| step.stories >= fewest).collect(), cast)
}

/// The chains whose participants can be matched across stories. The protagonist is the narrator, or failing that the
/// participant that is most often a subject.
fn participants<'a>(chains: &'a Chains, story: &'a Story) -> Vec<(&'a str, &'a Chain)> {
    let name = |chain: &Chain| chain.participant.map(|word| chains.words[word as usize].as_str());
    let narrates = |chain: &Chain| matches!(name(chain), Some("i" | "we"));
    let acts = |event: &&Event| verb_and_role(&chains.events[event.kind as usize]).1 == "nsubj";
    let main =
        story.chains.iter().min_by_key(|chain| Reverse((narrates(chain), chain.events.iter().filter(acts).count())));
    let called = |chain: &'a Chain| match narrates(chain) || main.is_some_and(|main| std::ptr::eq(main, chain)) {
        true => Some((PROTAGONIST, chain)),
        false => name(chain).filter(|name| !PRONOUNS.contains(name)).map(|name| (name, chain)),
    };
    story.chains.iter().filter_map(called).collect()
}

/// `None` if the event is no step; else the word that completes a light verb, if one is needed.
fn complement(chains: &Chains, event: &Event) -> Option<Option<u32>> {
    let (name, role) = verb_and_role(&chains.events[event.kind as usize]);
    match &event.verb {
        Some(verb) if is_light(name) && role == "nsubj" => {
            let word = |word: u32| chains.words[word as usize].as_str();
            let object =
                verb.arguments.iter().find(|&&(role, head)| word(role) == "dobj" && !PRONOUNS.contains(&word(head)));
            let direction = verb.arguments.iter().find(|&&(role, _)| name == "get" && word(role).starts_with("prep_"));
            verb.particle.or(object.map(|&(_, head)| head)).or(direction.map(|&(role, _)| role)).map(Some)
        }
        _ => (!is_background(name)).then_some(None),
    }
}

impl Candidate<'_> {
    /// The step's time in each story that tells of it: that of its middle telling, or of the later of two. Stories
    /// often announce a step ("went out to eat") before it happens.
    pub fn times(&self) -> Vec<(usize, f32)> {
        let time = |same: &[Telling]| (same[0].story, median(same.iter().map(|telling| telling.time)));
        self.tellings.chunk_by(|a, b| a.story == b.story).map(time).collect()
    }

    /// Its usual time.
    pub fn position(&self) -> f32 {
        median(self.times().into_iter().map(|(_, time)| time))
    }

    pub fn describe(&self, corpus: &Corpus, participant: u32) -> ScriptStep {
        let word = |word: u32| corpus.chains.words[word as usize].as_str();
        let event = &corpus.chains.events[self.tellings[0].event.kind as usize];
        let (verb, role) = verb_and_role(event);
        let particles = self.commonest(|event| event.verb.iter().flat_map(|verb| verb.particle).collect());
        let particle =
            particles.first().filter(|&&(_, stories)| 2 * stories > self.stories).map(|&(particle, _)| particle);
        let verb = self.complement.or(particle).map_or(verb.into(), |more| format!("{verb} {}", in_words(word(more))));
        let label = match (role, role.starts_with("prep_")) {
            ("nsubj" | "agent", _) => verb,
            ("dobj" | "iobj" | "nsubjpass", _) => format!("{verb} _"),
            (_, true) => format!("{verb} {} _", in_words(role)),
            _ => format!("{verb} ({role}) _"),
        };

        let object = |&(role, head): &(u32, u32)| match (word(role), word(head)) {
            _ if PRONOUNS.contains(&word(head)) || Some(head) == self.complement => None,
            ("dobj" | "iobj" | "nsubjpass" | "prep", head) => Some(head.to_owned()),
            (_, head) if Some(role) == self.complement => Some(head.to_owned()),
            (role, head) => role.starts_with("prep_").then(|| format!("{} {head}", in_words(role))),
        };
        let mut objects =
            self.commonest(|event| event.verb.iter().flat_map(|verb| &verb.arguments).filter_map(object).collect());
        objects.retain(|&(_, stories)| stories > 1);
        objects.truncate(OBJECTS);

        let position = self.position();
        let evidence = self.evidence(corpus, position);
        ScriptStep { participant, event: event.clone(), label, stories: self.stories, position, objects, evidence }
    }

    /// The values that `of` gives for the tellings, each with its number of stories, the commonest first.
    fn commonest<T: Ord>(&self, of: impl Fn(&Event) -> Vec<T>) -> Vec<(T, u32)> {
        let mut counts = BTreeMap::<T, (u32, Option<usize>)>::new();
        for telling in &self.tellings {
            for value in of(telling.event) {
                let (stories, last) = counts.entry(value).or_default();
                *stories += u32::from(last.replace(telling.story) != Some(telling.story));
            }
        }
        let mut counts: Vec<_> = counts.into_iter().map(|(value, (stories, _))| (value, stories)).collect();
        counts.sort_by_key(|&(_, stories)| Reverse(stories));
        counts
    }

    /// From different stories, the sentences that stand nearest to the step's usual `position`.
    fn evidence(&self, corpus: &Corpus, position: f32) -> Vec<ScriptEvidence> {
        let nearer = |a: &&Telling, b: &&Telling| (a.time - position).abs().total_cmp(&(b.time - position).abs());
        let mut nearest: Vec<_> =
            self.tellings.chunk_by(|a, b| a.story == b.story).flat_map(|same| same.iter().min_by(nearer)).collect();
        nearest.sort_by(nearer);
        let sentence = |telling: &Telling| {
            let (story, index) = (corpus.stories[telling.story], telling.event.verb.as_ref()?.sentence);
            let sentence =
                &story.sentences[story.sentences.binary_search_by_key(&index, |sentence| sentence.index).ok()?];
            Some(ScriptEvidence { file: story.file.clone(), line: sentence.line, text: sentence.text.clone() })
        };
        nearest.into_iter().filter_map(sentence).take(EVIDENCE).collect()
    }
}

/// "out of" for the role `prep_out_of`. Any other word stays as it is.
fn in_words(word: &str) -> String {
    word.strip_prefix("prep_").map_or(word.into(), |preposition| preposition.replace('_', " "))
}

fn median(values: impl Iterator<Item = f32>) -> f32 {
    let mut values: Vec<f32> = values.collect();
    let middle = values.len() / 2;
    *values.select_nth_unstable_by(middle, f32::total_cmp).1
}

/// Whether `verb` takes most of its meaning from its object: "have pizza" is not "have room".
fn is_light(verb: &str) -> bool {
    matches!(verb, "have" | "take" | "get" | "make" | "give" | "do")
}
