//! Chains as rows for a data frame: one for each event of each participant, and one for each character.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Chains, Story, Verb};
use crate::{Status, fields_beside};

/// One event of one participant. Numbers count from 1. What the chains do not record is `None` or empty.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EventRow {
    /// The document's name.
    pub document: String,
    /// The number of the participant's chain in that document.
    pub chain: u64,
    /// The participant's name.
    pub participant: Option<String>,
    /// The number of the event in that chain.
    pub position: u64,
    /// The verb's lemma and the participant's role: `pay->nsubj`.
    pub event: String,
    /// 1 if the event is labelled as part of the script, and 0 if as not.
    pub relevant: Option<u8>,
    /// The number of its sentence in the document.
    pub sentence: Option<u64>,
    /// The number of its verb in that sentence.
    pub token: Option<u64>,
    /// Whether the text says that it took place.
    pub status: Option<Status>,
    /// Where its verb starts in the document's text, in code points from 0.
    pub start: Option<u64>,
    /// Where its verb ends.
    pub end: Option<u64>,
    /// The verb's particle: the "down" of "sit down".
    pub particle: Option<String>,
    /// The verb's other arguments.
    pub arguments: Vec<ArgumentOfRow>,
    /// Its sentence.
    pub text: Option<String>,
    /// The document's other columns and its folder, named by [`fields_beside`].
    #[serde(flatten)]
    pub fields: BTreeMap<String, String>,
}

/// Another argument of the verb of an [`EventRow`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ArgumentOfRow {
    /// Its role: `dobj`, `prep_at`.
    pub role: String,
    /// The lemma of its head word.
    pub head: String,
    /// Who or what it is, if it has a chain of its own and is alone in its role.
    pub participant: Option<String>,
}

/// For a verb's sentence and word and for a role, the participants that fill it.
type Fillers<'a> = BTreeMap<(u32, u32, &'a str), Vec<u32>>;

impl EventRow {
    /// The columns that every row has, in order.
    pub const COLUMNS: [&str; 14] = [
        "document",
        "chain",
        "participant",
        "position",
        "event",
        "relevant",
        "sentence",
        "token",
        "status",
        "start",
        "end",
        "particle",
        "arguments",
        "text",
    ];
}

impl Chains {
    /// A row for each event, story by story and chain by chain.
    pub fn event_rows(&self) -> impl Iterator<Item = EventRow> + '_ {
        self.stories.iter().flat_map(|story| self.rows_of(story))
    }

    fn rows_of<'a>(&'a self, story: &'a Story) -> impl Iterator<Item = EventRow> + 'a {
        let fields = fields_beside(&EventRow::COLUMNS, &story.fields);
        let fillers = self.fillers(story);
        let events = (1..).zip(&story.chains).flat_map(|(number, chain)| {
            (1..).zip(&chain.events).map(move |(position, event)| (number, chain.participant, position, event))
        });
        events.map(move |(chain, participant, position, event)| {
            let verb = event.verb.as_deref();
            let offsets = verb.and_then(|verb| verb.offsets);
            let sentence =
                verb.and_then(|verb| story.sentences.binary_search_by_key(&verb.sentence, |it| it.index).ok());
            EventRow {
                document: story.id.clone(),
                chain,
                participant: participant.map(|word| self.owned_word(word)),
                position,
                event: self.events[event.kind as usize].clone(),
                relevant: event.relevant.map(u8::from),
                sentence: verb.map(|verb| u64::from(verb.sentence) + 1),
                token: verb.map(|verb| u64::from(verb.word) + 1),
                status: verb.and_then(|verb| verb.status),
                start: offsets.map(|offsets| offsets.start),
                end: offsets.map(|offsets| offsets.end),
                particle: verb.and_then(|verb| verb.particle).map(|word| self.owned_word(word)),
                arguments: verb.map_or_else(Vec::new, |verb| self.arguments(verb, &fillers)),
                text: sentence.map(|at| story.sentences[at].text.clone()),
                fields: fields.clone(),
            }
        })
    }

    fn fillers(&self, story: &Story) -> Fillers<'_> {
        let mut fillers = Fillers::new();
        for chain in &story.chains {
            for event in &chain.events {
                let role = self.events[event.kind as usize].rsplit("->").next().unwrap_or_default();
                if let Some(verb) = &event.verb {
                    fillers.entry((verb.sentence, verb.word, role)).or_default().extend(chain.participant);
                }
            }
        }
        fillers
    }

    fn arguments(&self, verb: &Verb, fillers: &Fillers) -> Vec<ArgumentOfRow> {
        let argument = |&(role, head): &(u32, u32)| {
            let is_alone = verb.arguments.iter().filter(|other| other.0 == role).count() == 1;
            let role = self.owned_word(role);
            let participant = match fillers.get(&(verb.sentence, verb.word, &role)).map(Vec::as_slice) {
                Some(&[only]) if is_alone => Some(self.owned_word(only)),
                _ => None,
            };
            ArgumentOfRow { role, head: self.owned_word(head), participant }
        };
        verb.arguments.iter().map(argument).collect()
    }

    fn owned_word(&self, word: u32) -> String {
        self.words[word as usize].clone()
    }
}
