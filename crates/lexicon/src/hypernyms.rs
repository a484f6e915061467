//! WordNet's senses of nouns and verbs, and what each is a kind of. The files are described in `wndb(5WN)`.

use std::path::Path;

use errand_source::{Source, UTF_8};
use foldhash::HashMap;

use crate::{Error, wordnet};

/// One meaning, shared by some words.
#[derive(Clone, Debug)]
pub struct Synset {
    /// Its words with their capitals, and with spaces between the parts of a compound.
    pub words: Vec<String>,
    /// The number of its lexicographer file, as `lexnames(5WN)` lists them: 13 is `noun.food`.
    pub file: u8,
    /// Whether it is one particular thing, such as Paris, and not a kind.
    pub is_instance: bool,
    /// Its definition, without the examples.
    pub definition: String,
    offset: u32,
    hypernyms: Vec<u32>,
}

/// Synsets are equal if they are the same entry of one [`Hierarchy`].
impl PartialEq for Synset {
    fn eq(&self, other: &Self) -> bool {
        self.offset == other.offset
    }
}

/// The nouns or the verbs of WordNet.
#[derive(Clone, Debug)]
pub struct Hierarchy {
    synsets: HashMap<u32, Synset>,
    /// For each lemma in lower case, its synsets from the commonest down.
    senses: HashMap<String, Vec<u32>>,
}

impl Hierarchy {
    /// Reads the nouns of the database in `folder`, or in its `dict` folder.
    pub fn nouns(folder: &Path) -> Result<Self, Error> {
        Self::load(folder, "noun")
    }

    /// Reads its verbs.
    pub fn verbs(folder: &Path) -> Result<Self, Error> {
        Self::load(folder, "verb")
    }

    fn load(folder: &Path, class: &str) -> Result<Self, Error> {
        let folder = wordnet::database_folder(folder)?;
        let synsets = entries(&folder.join(format!("data.{class}")), synset)?;
        let senses = entries(&folder.join(format!("index.{class}")), index_entry)?;
        let synsets = synsets.into_iter().map(|synset| (synset.offset, synset)).collect();
        Ok(Self { synsets, senses: senses.into_iter().collect() })
    }

    /// Every lemma in lower case, sorted.
    pub fn lemmas(&self) -> Vec<&str> {
        let mut lemmas: Vec<_> = self.senses.keys().map(String::as_str).collect();
        lemmas.sort_unstable();
        lemmas
    }

    /// The senses of `lemma`, from the commonest down.
    pub fn senses(&self, lemma: &str) -> impl Iterator<Item = &Synset> {
        self.senses.get(lemma).into_iter().flatten().filter_map(|offset| self.synsets.get(offset))
    }

    /// `synset` and all that it is a kind or an instance of, nearest first.
    pub fn ancestors<'a>(&'a self, synset: &'a Synset) -> Vec<&'a Synset> {
        let mut found = vec![synset];
        let mut next = 0;
        while let Some(&current) = found.get(next) {
            for parent in current.hypernyms.iter().filter_map(|offset| self.synsets.get(offset)) {
                if !found.contains(&parent) {
                    found.push(parent);
                }
            }
            next += 1;
        }
        found
    }
}

/// What `read` makes of each line of a file, after the licence, which is indented.
pub(crate) fn entries<T>(path: &Path, read: fn(&str) -> Option<T>) -> Result<Vec<T>, Error> {
    let text = Source::new(path).open()?.text(UTF_8).read_all()?;
    let lines = (1..).zip(text.lines()).filter(|(_, line)| line.starts_with(|c| c != ' '));
    let damaged = |line| Error::Line {
        file: path.display().to_string(),
        line,
        problem: "this is not a synset".into(),
        remedy: "install WordNet again",
    };
    lines.map(|(number, line)| read(line).ok_or_else(|| damaged(number))).collect()
}

/// Reads `offset file type count (word id)… count (symbol offset type source)… | gloss`.
fn synset(line: &str) -> Option<Synset> {
    let (fields, gloss) = line.split_once('|')?;
    let mut fields = fields.split_ascii_whitespace();
    let (offset, file) = (fields.next()?.parse().ok()?, fields.next()?.parse().ok()?);
    let mut words = Vec::new();
    for _ in 0..u8::from_str_radix(fields.nth(1)?, 16).ok()? {
        let (word, _id) = (fields.next()?, fields.next()?);
        words.push(word.replace('_', " "));
    }
    let (mut hypernyms, mut is_instance) = (Vec::new(), false);
    for _ in 0..fields.next()?.parse::<u16>().ok()? {
        let (symbol, target, _source) = (fields.next()?, fields.next()?, fields.nth(1)?);
        if symbol == "@" || symbol == "@i" {
            hypernyms.push(target.parse().ok()?);
        }
        is_instance |= symbol == "@i";
    }
    let definition = gloss.split(';').next()?.trim().into();
    Some(Synset { words, file, is_instance, definition, offset, hypernyms })
}

/// Reads `lemma type count … offset…`, which ends in `count` offsets.
fn index_entry(line: &str) -> Option<(String, Vec<u32>)> {
    let fields: Vec<_> = line.split_ascii_whitespace().collect();
    let first_offset = fields.len().checked_sub(fields.get(2)?.parse().ok()?)?;
    let offsets = fields[first_offset..].iter().map(|offset| offset.parse().ok()).collect::<Option<_>>()?;
    Some((fields[0].replace('_', " "), offsets))
}
