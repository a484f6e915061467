//! The people of a document, and what a user says about their names.

use serde::{Deserialize, Serialize};

/// One person of a document.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Character {
    /// The name that their chain has: "Elizabeth Bennet", "waiter", or "i" for the narrator.
    pub name: String,
    /// Their other proper names, commonest first.
    pub other_names: Vec<String>,
    /// How often the document refers to them, pronouns included.
    pub mentions: u32,
}

/// A row of a table of aliases: `alias` stands for the person called `name`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Alias {
    /// What the person is to be called in results.
    pub name: String,
    /// A name or phrase as the text has it. "I" is the narrator.
    pub alias: String,
    /// The document in which it holds; `None` for all.
    pub document: Option<String>,
}

impl Alias {
    /// The form in which names are compared: lower case, without punctuation or a leading "the".
    pub fn key(name: &str) -> String {
        let lower = name.to_lowercase();
        let words: Vec<&str> =
            lower.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        words.strip_prefix(&["the"]).unwrap_or(&words).join(" ")
    }
}

/// A [`Character`] with the document that it is in, as a row of a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CastRow {
    /// The document's name.
    pub document: String,
    /// [`Character::name`].
    pub name: String,
    /// [`Character::mentions`].
    pub mentions: u32,
    /// [`Character::other_names`].
    pub other_names: Vec<String>,
}

impl CastRow {
    /// The row of `character` in `document`.
    pub fn new(document: &str, Character { name, other_names, mentions }: Character) -> Self {
        Self { document: document.to_owned(), name, mentions, other_names }
    }
}
