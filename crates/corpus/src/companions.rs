//! A text and its parse side by side, such as `story.txt` and `story.txt.json`, of which only one must be read.
//!
//! Names only suggest that two files belong together, so their words decide. A parse with the text's words takes
//! its place. One that shares most of them is of an earlier draft, and is left out. Anything else is another story.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, OnceLock};

use errand_artifacts::Document;
use errand_source::{SNIFFED_BYTES, Source, Text, unpacked};

use crate::Context;
use crate::recognise::{Content, recognise};

const TEXT_EXTENSIONS: [&str; 3] = ["txt", "text", "md"];
const PARSE_EXTENSIONS: [&str; 7] = ["conllu", "conll", "conllx", "json", "jsonl", "xml", "tokens"];

/// Drafts are compared by their shingles: runs of letters, from one word to about three long. Longer texts need longer
/// ones, since they share more by chance.
const SHORTEST_SHINGLE: u32 = 5;
const LONGEST_SHINGLE: u32 = 12;

/// Drafts are compared on at most this many letters from the start.
const COMPARED_LETTERS: usize = 1 << 18;

/// What to do with a file.
pub(crate) enum Verdict {
    Read,
    /// Read it under its whole name, because its stem is another file's.
    ReadApart,
    /// Another file holds the same words.
    Superseded,
    /// It is an outdated parse of the text with this number.
    Stale(usize),
    /// Each of its documents is a parse of one of the texts, as when `annotate` wrote into its input folder.
    Derived,
}

/// What a file that is named like a text's parse turns out to be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Relation {
    Current,
    Stale,
    Unrelated,
}

/// A text, and the files named like its parses, by their numbers in the corpus.
struct Family {
    text: usize,
    parses: Vec<usize>,
    relations: OnceLock<Vec<Relation>>,
}

/// The families of a corpus.
pub(crate) struct Companions {
    families: Vec<Family>,
    family_of: HashMap<usize, usize>,
    /// The texts, by what their documents are called.
    texts: HashMap<Arc<str>, usize>,
}

impl Companions {
    /// Finds the families by name, and gives each file a stem that only its family shares.
    pub fn find(sources: &mut [Source]) -> Self {
        let mut texts = HashMap::new();
        for (number, source) in sources.iter().enumerate().filter(|(_, source)| has_extension(source, &TEXT_EXTENSIONS))
        {
            let name = unpacked(source.name());
            texts.extend([(name.to_owned(), number), (name.with_extension(""), number)]);
        }
        let mut found = Self { families: Vec::new(), family_of: HashMap::new(), texts: HashMap::new() };
        let mut text_of = HashMap::new();
        for (number, source) in
            sources.iter().enumerate().filter(|(_, source)| has_extension(source, &PARSE_EXTENSIONS))
        {
            if let Some(&text) = texts.get(&unpacked(source.name()).with_extension("")) {
                found.add(text, number);
                text_of.insert(number, text);
            }
        }

        let others = sources.iter_mut().enumerate().filter(|(number, _)| !text_of.contains_key(number));
        errand_source::distinguish(others.map(|(_, source)| source).collect());
        for (parse, text) in text_of {
            sources[parse] = sources[parse].with_stem(sources[text].names().stem.clone());
        }
        found.texts = texts.into_values().map(|text| (sources[text].names().stem.clone(), text)).collect();
        found
    }

    fn add(&mut self, text: usize, parse: usize) {
        let family = *self.family_of.entry(text).or_insert(self.families.len());
        if family == self.families.len() {
            self.families.push(Family { text, parses: Vec::new(), relations: OnceLock::new() });
        }
        self.families[family].parses.push(parse);
        self.family_of.insert(parse, family);
    }

    /// Whether `source` holds nothing but parses of the corpus's texts, each named after its text. Most other files
    /// show that they do not in their first batch.
    fn is_derived(&self, context: &Context, sources: &[Source], source: &Source) -> bool {
        if self.texts.is_empty() || !source.in_folder() || !has_extension(source, &["conllu"]) {
            return false;
        }
        let is_of_a_text = |document: &Document| {
            let text = self.texts.get(&*document.id).and_then(|&text| raw_text(context, &sources[text]));
            let mut letters = Letters::default();
            letters.add_document(document);
            text.and_then(letters_after_cleaning).is_some_and(|text| text == letters || letters.is_a_draft_of(&text))
        };
        parsed_batches(context, source).is_some_and(|mut batches| {
            batches.all(|batch| batch.is_some_and(|documents| documents.iter().all(is_of_a_text)))
        })
    }

    /// What to do with file `number` of `sources`. The first question about a family reads its files.
    pub fn verdict(&self, context: &Context, sources: &[Source], number: usize) -> Verdict {
        let Some(family) = self.family_of.get(&number).map(|&family| &self.families[family]) else {
            return if self.is_derived(context, sources, &sources[number]) { Verdict::Derived } else { Verdict::Read };
        };
        let relations = family.relations.get_or_init(|| {
            family.parses.iter().map(|&parse| relation(context, &sources[family.text], &sources[parse])).collect()
        });
        let current = relations.iter().position(|&relation| relation == Relation::Current);
        let Some(own) = family.parses.iter().position(|&parse| parse == number) else {
            return if current.is_some() { Verdict::Superseded } else { Verdict::Read };
        };
        match relations[own] {
            Relation::Current if current == Some(own) => Verdict::Read,
            Relation::Current => Verdict::Superseded,
            Relation::Stale => Verdict::Stale(family.text),
            Relation::Unrelated => Verdict::ReadApart,
        }
    }
}

fn has_extension(source: &Source, extensions: &[&str]) -> bool {
    let extension = unpacked(source.name()).extension().unwrap_or_default();
    extensions.iter().any(|known| extension.eq_ignore_ascii_case(known)) && source.size().is_some()
}

/// A file that cannot be read is unrelated, so that it is opened in its turn and its fault reported then.
fn relation(context: &Context, text: &Source, parse: &Source) -> Relation {
    let Some(parsed) = letters_of_parse(context, parse) else { return Relation::Unrelated };
    let raw = || raw_text(context, text);
    // Another parser has the text as it is written, and errand's has it cleaned.
    let Some(written) = raw().and_then(letters_as_written) else { return Relation::Unrelated };
    if written == parsed || raw().and_then(letters_after_cleaning).as_ref() == Some(&parsed) {
        Relation::Current
    } else if parsed.is_a_draft_of(&written) {
        Relation::Stale
    } else {
        Relation::Unrelated
    }
}

fn raw_text(context: &Context, source: &Source) -> Option<Text> {
    match recognise(context, source).ok()?.content {
        Content::Raw(text) => Some(text),
        _ => None,
    }
}

/// The documents of each batch of a parser's output; `None` for a batch that cannot be read.
fn parsed_batches(context: &Context, source: &Source) -> Option<impl Iterator<Item = Option<Vec<Document>>>> {
    let Content::Parsed(format, text) = recognise(context, source).ok()?.content else { return None };
    let batches = errand_depparse_io::Reader::new(text, format, errand_depparse_io::Options::default());
    Some(batches.map(|batch| Some(batch.ok()?.parse().ok()?.documents)))
}

fn letters_of_parse(context: &Context, source: &Source) -> Option<Letters> {
    let mut letters = Letters::default();
    for batch in parsed_batches(context, source)? {
        batch?.iter().for_each(|document| letters.add_document(document));
    }
    Some(letters)
}

fn letters_as_written(mut text: Text) -> Option<Letters> {
    let mut letters = Letters::default();
    loop {
        let part = text.peek(SNIFFED_BYTES).ok()?;
        let length = part.len();
        if length == 0 {
            return Some(letters);
        }
        letters.add(part);
        text.skip(length);
    }
}

fn letters_after_cleaning(text: Text) -> Option<Letters> {
    let mut letters = Letters::default();
    for batch in errand_prose::Reader::new(text, &errand_prose::Options::default()).ok()? {
        for piece in batch.ok()?.pieces {
            piece.passages.iter().for_each(|passage| letters.add(passage.text()));
        }
    }
    Some(letters)
}

/// The ASCII letters and digits of a text, in lower case. Neither tokenising nor a wrong encoding changes them.
#[derive(Default, PartialEq)]
struct Letters {
    first: Vec<u8>,
    /// The FNV-1a hash of all of them.
    hash: u64,
}

impl Letters {
    fn add_document(&mut self, document: &Document) {
        document.sentences.iter().for_each(|sentence| self.add(&sentence.text()));
    }

    fn add(&mut self, text: &str) {
        const FNV_PRIME: u64 = 0x100_0000_01b3;
        for letter in text.bytes().filter(u8::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase()) {
            self.hash = (self.hash ^ u64::from(letter)).wrapping_mul(FNV_PRIME);
            if self.first.len() < COMPARED_LETTERS {
                self.first.push(letter);
            }
        }
    }

    /// Whether at least half of the shorter text's shingles are in the other.
    fn is_a_draft_of(&self, other: &Self) -> bool {
        let letters = self.first.len().max(other.first.len()).max(1);
        let length = letters.ilog2().clamp(SHORTEST_SHINGLE, LONGEST_SHINGLE) as usize;
        let [ours, theirs] = [self, other].map(|text| text.first.windows(length).collect::<HashSet<_>>());
        let shared = ours.intersection(&theirs).count();
        shared > 0 && 2 * shared >= ours.len().min(theirs.len())
    }
}
