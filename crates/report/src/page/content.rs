//! The stories, places and characters of a page. Its script reads these types as JSON.

use std::ops::Range;

use errand_artifacts::Evidence;
use serde::{Serialize, Serializer};

/// A story that has a scenario.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Story {
    /// The number in its address, which no other story of the page has.
    pub number: u32,
    /// What it is called: its document's name, and where it starts if the document has several stories.
    pub name: String,
    /// The name of its document.
    pub document: String,
    /// The file that it came from; empty if files are not named.
    pub file: String,
    /// Its document's other columns, each with its name.
    pub fields: Vec<(String, String)>,
    /// An index into [`Page::scenarios`](crate::Page::scenarios).
    pub scenario: u32,
    /// How much of the script it tells, and in how usual an order, from 0 to 1.
    pub typicality: f32,
    /// Its sentences.
    pub sentences: Vec<Sentence>,
    /// The usual steps that it leaves unsaid, as indices into [`Scenario::steps`](crate::Scenario::steps).
    pub unsaid: Vec<u32>,
}

/// A sentence with some of its words marked.
#[derive(Clone, Debug, Default)]
pub struct Sentence {
    /// The line of its file on which it starts.
    pub line: u64,
    /// Its text; empty on a page that quotes nothing.
    pub text: String,
    /// Its marks, in text order.
    pub marks: Vec<Mark>,
}

/// Some words of a [`Sentence`].
#[derive(Clone, Debug)]
pub struct Mark {
    /// Their bytes in its text.
    pub bytes: Range<usize>,
    /// What they are.
    pub what: Marked,
}

/// What marked words are.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Marked {
    /// A step of the story's scenario, by its index.
    Step(u32),
    /// A role of the story's scenario, by its index.
    Role(u32),
    /// The words that the sentence is quoted for.
    Evidence,
}

/// Sentences are most of a page, so each is the array `[line, text, [[start, end, what], …]]`. Positions count UTF-16
/// units, as JavaScript does. A mark that does not lie in the text is empty.
impl Serialize for Sentence {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let units = |bytes: usize| self.text[..bytes].encode_utf16().count();
        let mark = |Mark { bytes, what }: &Mark| match self.text.get(bytes.clone()) {
            Some(_) => (units(bytes.start), units(bytes.end), *what),
            None => (0, 0, *what),
        };
        (self.line, &self.text, self.marks.iter().map(mark).collect::<Vec<_>>()).serialize(serializer)
    }
}

/// A sentence that is quoted as the reason for a number.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Quote {
    /// The sentence.
    pub sentence: Sentence,
    /// The document or file that it came from.
    pub source: String,
    /// The story that it is part of, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub story: Option<StoryLink>,
}

impl From<&Evidence> for Quote {
    fn from(Evidence { file, line, text }: &Evidence) -> Self {
        let sentence = Sentence { line: *line, text: text.clone(), marks: Vec::new() };
        Self { sentence, source: file.to_string(), story: None }
    }
}

/// A sentence of a story.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct StoryLink {
    /// The story's [`number`](Story::number).
    pub number: u32,
    /// An index into its sentences.
    pub sentence: usize,
}

/// A place, with what the corpus says of it apart from what is guessed. Each list of answers has the commonest first.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Place {
    /// Its name.
    pub name: String,
    /// The number of times that the text gives a reason for going there, whether or not the page lists it.
    pub stated: u64,
    /// The number of times that the text mentions an activity there, but not as the reason for going.
    pub mentioned: u64,
    /// The reasons that the text gives for going there.
    pub purposes: Vec<Answer>,
    /// What else the text says is done there.
    pub mentions: Vec<Answer>,
    /// The sentences that only say that someone goes there, or is there.
    pub visits: Vec<Answer>,
    /// Likely reasons that no sentence gives, the likeliest first.
    pub guesses: Vec<String>,
    /// The names of the places most like it.
    pub similar: Vec<String>,
}

/// Something that is done at a place or by a character.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Answer {
    /// What is done, in English.
    pub activity: String,
    /// Other wordings that it stands for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub also: Vec<String>,
    /// What it and those wordings are counted as, by which their sentences can be found. The page does not hold them.
    #[serde(skip)]
    pub keys: Vec<String>,
    /// The number of times that the text says it.
    pub count: u64,
    /// Those sentences, or some of them. A page that is too large drops the last ones first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub quotes: Vec<Quote>,
}

/// A named person of one document.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Character {
    /// The fullest usual name.
    pub name: String,
    /// The document's other names for this person.
    pub other_names: Vec<String>,
    /// The name of the document.
    pub document: String,
    /// The number of events that this person takes part in.
    pub events: u64,
    /// Those events by kind, the commonest first.
    pub actions: Vec<Answer>,
}
