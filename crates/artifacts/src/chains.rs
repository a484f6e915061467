//! Event chains: for each person or thing in a story, the events that it takes part in, in text order.

mod fields;
mod people;
mod rows;
mod version_1;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Artifact, Body, EnvelopeError, Kind, Narrative, Offsets, Status, Vocabulary};

pub use fields::fields_beside;
pub use people::{Alias, CastRow, Character};
pub use rows::{ArgumentOfRow, EventRow};
pub use version_1::ChainsVersion1;

/// The chains of a corpus.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Chains {
    /// The names of the event types, as verb and role (`buy->nsubj`), sorted.
    pub events: Vec<String>,
    /// The words that arguments and participants point to, sorted.
    pub words: Vec<String>,
    /// The documents in reading order.
    pub stories: Vec<Story>,
}

/// The chains of one document.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Story {
    /// The document's name.
    pub id: String,
    /// The file that it came from.
    pub file: String,
    /// The numbers of its file and of its batch in that file, by which a merge restores reading order.
    pub order: [u32; 2],
    /// Its chains.
    pub chains: Vec<Chain>,
    /// Its people, most often mentioned first. Text forms have none.
    pub cast: Vec<Character>,
    /// The sentences that hold its events, by rising index. Text forms have none.
    pub sentences: Vec<StorySentence>,
    /// The document's other columns, or its folder: [`Document::fields`](crate::Document::fields).
    pub fields: BTreeMap<String, String>,
    /// What scripts are learned from. It is empty in text forms and in chains of format version 1.
    pub narrative: Narrative,
}

impl Story {
    /// A story with a name and chains and nothing else.
    pub fn new(id: impl Into<String>, chains: Vec<Chain>) -> Self {
        Self { id: id.into(), chains, ..Self::default() }
    }
}

/// A sentence kept as evidence for its events.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StorySentence {
    /// Its index in the document.
    pub index: u32,
    /// The line of the file on which it starts.
    pub line: u64,
    /// Its text.
    pub text: String,
}

/// The events of one participant.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Chain {
    /// The participant's name ("Mrs. Harcourt", "waiter", or "i" for the narrator), as an index into [`Chains::words`].
    pub participant: Option<u32>,
    /// The events in text order.
    pub events: Vec<Event>,
}

impl FromIterator<Event> for Chain {
    fn from_iter<I: IntoIterator<Item = Event>>(events: I) -> Self {
        Self { participant: None, events: events.into_iter().collect() }
    }
}

/// One occurrence of an event.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    /// Its type, as an index into [`Chains::events`].
    pub kind: u32,
    /// Whether it is labelled as part of the script; `None` where there are no labels.
    pub relevant: Option<bool>,
    /// Its verb in the text. Text forms have none.
    pub verb: Option<Box<Verb>>,
}

impl Event {
    /// An event of which only the type is known.
    pub fn bare(kind: u32) -> Self {
        Self { kind, relevant: None, verb: None }
    }
}

/// Where an event's verb stands, and its other arguments. Words are indices into [`Chains::words`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Verb {
    /// The index of its sentence in the document.
    pub sentence: u32,
    /// Its index in the sentence.
    pub word: u32,
    /// Its particle.
    pub particle: Option<u32>,
    /// The role (`dobj`, `prep_at`) and head lemma of each argument but the chain's own participant.
    pub arguments: Vec<(u32, u32)>,
    /// Whether the text says that it took place. Chains of format version 1 do not say.
    pub status: Option<Status>,
    /// Where it stands in the document's text, if the input says.
    pub offsets: Option<Offsets>,
}

/// Collects stories and numbers their events and words.
#[derive(Debug, Default)]
pub struct ChainsBuilder {
    events: Vocabulary,
    words: Vocabulary,
    stories: Vec<Story>,
}

impl ChainsBuilder {
    /// The number that stands for the event type `name` in stories pushed to this builder.
    pub fn event(&mut self, name: &str) -> u32 {
        self.events.id(name)
    }

    /// The number that stands for `word` in stories pushed to this builder.
    pub fn word(&mut self, word: &str) -> u32 {
        self.words.id(word)
    }

    /// Adds a story whose numbers came from this builder.
    pub fn push(&mut self, story: Story) {
        self.stories.push(story);
    }

    /// Adds all the stories of finished chains.
    pub fn append(&mut self, mut chains: Chains) {
        let (events, words) = (self.events.extend(chains.events), self.words.extend(chains.words));
        renumber(&mut chains.stories, &events, &words);
        self.stories.append(&mut chains.stories);
    }

    /// Sorts the vocabularies. Stories stay in the order in which they were added.
    pub fn finish(mut self) -> Chains {
        let (events, event_positions) = self.events.into_sorted();
        let (words, word_positions) = self.words.into_sorted();
        renumber(&mut self.stories, &event_positions, &word_positions);
        Chains { events, words, stories: self.stories }
    }
}

fn renumber(stories: &mut [Story], events: &[u32], words: &[u32]) {
    if [events, words].iter().all(|numbers| numbers.iter().copied().eq(0..numbers.len() as u32)) {
        return;
    }
    let word = |id: u32| words[id as usize];
    for chain in stories.iter_mut().flat_map(|story| &mut story.chains) {
        chain.participant = chain.participant.map(word);
        for event in &mut chain.events {
            event.kind = events[event.kind as usize];
            if let Some(verb) = &mut event.verb {
                verb.particle = verb.particle.map(word);
                for (role, head) in &mut verb.arguments {
                    (*role, *head) = (word(*role), word(*head));
                }
            }
        }
    }
}

impl Artifact for Chains {
    const KIND: Kind = Kind::Chains;

    fn validate(&self) -> Result<(), &'static str> {
        let word = |id: u32| (id as usize) < self.words.len();
        let verb = |verb: &Verb| {
            verb.particle.is_none_or(word) && verb.arguments.iter().all(|&(role, head)| word(role) && word(head))
        };
        let event = |event: &Event| (event.kind as usize) < self.events.len() && event.verb.as_deref().is_none_or(verb);
        let mut chains = self.stories.iter().flat_map(|story| &story.chains);
        if !chains.all(|chain| chain.participant.is_none_or(word) && chain.events.iter().all(event)) {
            return Err("an event or word is out of range");
        }
        if !self.stories.iter().all(|story| story.narrative.is_valid()) {
            return Err("a word of a narrative is out of place");
        }
        self.events.is_sorted_by(|a, b| a < b).then_some(()).ok_or("the events are not sorted")
    }

    fn from_version_1(body: Body<'_>) -> Result<Self, EnvelopeError> {
        body.decode::<ChainsVersion1>().map(Self::from)
    }
}
