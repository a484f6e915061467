//! WordNet's synonyms. Two words are synonyms if they share a synset.
//!
//! The `data.*` files are read line by line. Their byte offsets are not used, because a copy with other line ends
//! makes them wrong.

use std::path::{Path, PathBuf};

use foldhash::HashMap;

use crate::Error;
use crate::hypernyms::entries;

/// The word classes for which WordNet has a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PartOfSpeech {
    /// `data.noun`
    Noun,
    /// `data.verb`
    Verb,
    /// `data.adj`
    Adjective,
    /// `data.adv`
    Adverb,
}

const FILES: [&str; 4] = ["data.noun", "data.verb", "data.adj", "data.adv"];

/// The synsets of each word class. Lemmas are in lower case, with spaces: "pick up".
#[derive(Clone, Debug, Default)]
pub struct WordNet {
    classes: [Class; FILES.len()],
}

#[derive(Clone, Debug, Default)]
struct Class {
    /// For each lemma, indices into `members`.
    synsets: HashMap<String, Vec<u32>>,
    members: Vec<Vec<String>>,
}

impl WordNet {
    /// Where Debian's `wordnet-base` puts the database.
    pub const DEFAULT_FOLDER: &str = "/usr/share/wordnet";

    /// Reads the database in `folder` or in its `dict` folder. Only nouns and verbs are required.
    pub fn load(folder: &Path) -> Result<Self, Error> {
        let folder = database_folder(folder)?;
        let mut wordnet = Self::default();
        for (name, class) in FILES.iter().zip(&mut wordnet.classes) {
            let path = folder.join(name);
            if !path.is_file() {
                continue;
            }
            for lemmas in entries(&path, lemmas)? {
                for lemma in &lemmas {
                    class.synsets.entry(lemma.clone()).or_default().push(class.members.len() as u32);
                }
                class.members.push(lemmas);
            }
        }
        Ok(wordnet)
    }

    /// The lemmas of every synset of `lemma`, itself among them, with repeats.
    pub fn synonyms_of(&self, lemma: &str, class: PartOfSpeech) -> impl Iterator<Item = &str> {
        let Class { synsets, members } = &self.classes[class as usize];
        synsets.get(lemma).into_iter().flatten().flat_map(|&synset| &members[synset as usize]).map(String::as_str)
    }

    /// Whether two lemmas share a synset.
    pub fn synonyms(&self, a: &str, b: &str, class: PartOfSpeech) -> bool {
        self.synonyms_of(a, class).any(|synonym| synonym == b)
    }
}

/// `folder` or its `dict` folder, whichever has the nouns and the verbs.
pub(crate) fn database_folder(folder: &Path) -> Result<PathBuf, Error> {
    let is_complete = |folder: &PathBuf| FILES[..2].iter().all(|name| folder.join(name).is_file());
    let found = [folder.into(), folder.join("dict")].into_iter().find(is_complete);
    found.ok_or_else(|| Error::NoWordNet(folder.display().to_string()))
}

/// The lemmas of `offset file type count word id word id …`, where the count is hexadecimal.
fn lemmas(line: &str) -> Option<Vec<String>> {
    let mut fields = line.split_ascii_whitespace();
    let count = u8::from_str_radix(fields.nth(3)?, 16).ok()?;
    let lemma = |_| {
        let (word, _id) = (fields.next()?, fields.next()?);
        let word = ["(p)", "(a)", "(ip)"].iter().find_map(|marker| word.strip_suffix(marker)).unwrap_or(word);
        Some(word.to_lowercase().replace('_', " "))
    };
    (0..count).map(lemma).collect()
}
