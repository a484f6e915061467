//! The layout of chains in format version 1, which had no status, offsets or fields.

use serde::Deserialize;

use super::StorySentence;

/// [`Chains`](super::Chains) as format version 1 stored them, also inside other artifacts.
#[derive(Debug, Deserialize)]
pub struct ChainsVersion1 {
    events: Vec<String>,
    words: Vec<String>,
    stories: Vec<Story>,
}

#[derive(Debug, Deserialize)]
struct Story {
    id: String,
    file: String,
    order: [u32; 2],
    chains: Vec<Chain>,
    sentences: Vec<Sentence>,
}

#[derive(Debug, Deserialize)]
struct Sentence {
    index: u32,
    line: u64,
    text: String,
}

#[derive(Debug, Deserialize)]
struct Chain {
    participant: Option<u32>,
    events: Vec<Event>,
}

#[derive(Debug, Deserialize)]
struct Event {
    kind: u32,
    relevant: Option<bool>,
    verb: Option<Verb>,
}

#[derive(Debug, Deserialize)]
struct Verb {
    sentence: u32,
    word: u32,
    particle: Option<u32>,
    arguments: Vec<(u32, u32)>,
}

impl From<ChainsVersion1> for super::Chains {
    fn from(ChainsVersion1 { events, words, stories }: ChainsVersion1) -> Self {
        Self { events, words, stories: stories.into_iter().map(story).collect() }
    }
}

fn story(old: Story) -> super::Story {
    let sentence = |Sentence { index, line, text }| StorySentence { index, line, text };
    super::Story {
        id: old.id,
        file: old.file,
        order: old.order,
        chains: old.chains.into_iter().map(chain).collect(),
        sentences: old.sentences.into_iter().map(sentence).collect(),
        ..super::Story::default()
    }
}

fn chain(old: Chain) -> super::Chain {
    super::Chain { participant: old.participant, events: old.events.into_iter().map(event).collect() }
}

fn event(old: Event) -> super::Event {
    let verb = old.verb.map(|Verb { sentence, word, particle, arguments }| {
        Box::new(super::Verb { sentence, word, particle, arguments, status: None, offsets: None })
    });
    super::Event { kind: old.kind, relevant: old.relevant, verb }
}
