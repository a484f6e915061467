//! Groups a file's passages into batches that threads can parse independently.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use errand_source::{Names, Replaced, Source, Text};

use crate::aligned::Aligned;
use crate::clean::{Cleaner, Markup};
use crate::language::is_english;
use crate::layout::Layout;
use crate::passage::{LineStarts, passages};
use crate::records::{self, Entries, Entry, InMemory};
use crate::words::Vocabulary;
use crate::{Container, Dictionary, Error, Options, Passage, Record};

/// A batch is full at about this much text, which takes the parser a fifth of a second.
const BATCH_BYTES: usize = 64 << 10;

/// The most text that is kept as one document for coreference: more than twice "War and Peace". A longer
/// document goes on as further stories, named `id#2` and so on, so that memory stays bounded.
pub const MAX_STORY_BYTES: usize = 8 << 20;

/// Consecutive text of one file.
#[derive(Debug)]
pub struct Batch {
    /// The file's name, relative to the input.
    pub file: Arc<str>,
    /// Its documents, of which the first and last may be partial.
    pub pieces: Vec<Piece>,
    /// The records that could not be read.
    pub skipped: Vec<Error>,
    /// The documents that were read and have no piece.
    pub left_out: Vec<LeftOut>,
}

/// A document, or consecutive passages of one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Piece {
    /// The document's name.
    pub id: String,
    /// What else its record says about it.
    pub fields: BTreeMap<String, String>,
    /// Whether an earlier batch holds the document's start.
    pub continued: bool,
    /// Its text.
    pub passages: Vec<Passage>,
}

/// A document that is not passed on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LeftOut {
    /// Its file as the user gave it, and its line there.
    pub place: String,
    /// Why it is left out.
    pub reason: Reason,
}

/// Why a document is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// Its text is missing, or nothing is left of it after cleaning.
    NoText,
    /// It is in another language, of which the parser would make nonsense.
    NotEnglish,
}

enum Item {
    /// A document starts. The piece has no passages.
    Start(Piece),
    Passage(Passage),
    Skipped(Error),
    LeftOut(LeftOut),
}

/// The [`Batch`]es of one file. Where they are cut depends on the text alone.
pub struct Reader {
    names: Names,
    options: Options,
    entries: Box<dyn Entries>,
    vocabulary: Vocabulary,
    /// Present if the file is one document.
    cleaner: Option<Cleaner>,
    items: VecDeque<Item>,
    ended: bool,
    /// The document being read, without passages.
    document: Piece,
    /// The number of its pieces so far.
    pieces: usize,
}

impl Reader {
    /// Recognises the layout of `text` and starts reading it.
    pub fn new(mut text: Text, options: &Options) -> Result<Self, Error> {
        let names = text.names().clone();
        let layout = Layout::of(&names.given, text.peek(errand_source::SNIFFED_BYTES)?, options)?;
        let entries = records::open(text, layout, options.field())?;
        Ok(Self::of_entries(names, entries, options))
    }

    /// Starts reading `source`, which is a `container` and not a stream.
    pub fn of_container(source: &Source, container: Container, options: &Options) -> Result<Self, Error> {
        Ok(Self::of_entries(
            source.names().clone(),
            records::open_container(source, container, options.field())?,
            options,
        ))
    }

    /// Reads `records` as if they were a file with these `names`. One with no id is named by its index, from 0.
    pub fn of_records(names: Names, records: Arc<[Record]>, options: &Options) -> Self {
        Self::of_entries(names, Box::new(InMemory { records, next: 0 }), options)
    }

    fn of_entries(names: Names, entries: Box<dyn Entries>, options: &Options) -> Self {
        let document = Piece { id: names.stem.to_string(), ..Piece::default() };
        Self {
            names,
            options: options.clone(),
            entries,
            vocabulary: Vocabulary::default(),
            cleaner: None,
            items: VecDeque::new(),
            ended: false,
            document,
            pieces: 0,
        }
    }

    /// Lets cleaning look words up. Without a dictionary it knows only function words and the text's own, and so
    /// does worse with capitals, hyphens at the ends of lines, and short texts in other languages.
    pub fn with_dictionary(mut self, dictionary: Dictionary) -> Self {
        self.vocabulary.dictionary = Some(dictionary);
        self
    }

    /// The warning for the bytes so far that could not be decoded, if one is due.
    pub fn replaced(&self) -> Option<Replaced> {
        self.entries.replaced()
    }

    fn next_item(&mut self) -> Result<Option<Item>, Error> {
        while self.items.is_empty() && !self.ended {
            match self.entries.next() {
                Ok(Some(entry)) => self.take(entry),
                Ok(None) => self.ended = true,
                Err(error) if error.is_of_one_record() && !self.options.strict => {
                    self.items.push_back(Item::Skipped(error))
                }
                Err(error) => {
                    self.ended = true;
                    return Err(error);
                }
            }
        }
        Ok(self.items.pop_front())
    }

    /// Cleans an entry and queues its passages.
    fn take(&mut self, entry: Entry) {
        match entry {
            Entry::Block { line, offset, text, markup } => {
                let mut text = Aligned::new(text, offset);
                let lines = LineStarts::of(&text, line);
                self.cleaner.get_or_insert_with(|| Cleaner::new(markup)).clean(&mut text, &self.vocabulary);
                match self.reason_to_leave_out(text.text()) {
                    None => self.items.extend(passages(&text, &lines).into_iter().map(Item::Passage)),
                    Some(reason) if offset == 0 => self.leave_out(self.names.given.to_string(), reason),
                    Some(Reason::NoText) => {}
                    Some(reason) => self.leave_out(format!("{}:{line}", self.names.given), reason),
                }
            }
            Entry::Record { line, place, record } => {
                let mut text = Aligned::new(record.text.unwrap_or_default(), 0);
                Cleaner::new(Markup::Plain).clean(&mut text, &self.vocabulary);
                if let Some(reason) = self.reason_to_leave_out(text.text()) {
                    return self.leave_out(format!("{}:{line}", self.names.given), reason);
                }
                let id = record.id.map(|id| id.split_whitespace().collect::<Vec<_>>().join(" "));
                let id = id.filter(|id| !id.is_empty()).unwrap_or_else(|| format!("{}-{place}", self.names.stem));
                self.items.push_back(Item::Start(Piece { id, fields: record.fields, ..Piece::default() }));
                self.items.extend(passages(&text, &LineStarts::single(line)).into_iter().map(Item::Passage));
            }
        }
    }

    fn reason_to_leave_out(&self, cleaned: &str) -> Option<Reason> {
        if cleaned.trim().is_empty() {
            Some(Reason::NoText)
        } else if !is_english(cleaned, &self.vocabulary) {
            Some(Reason::NotEnglish)
        } else {
            None
        }
    }

    fn leave_out(&mut self, place: String, reason: Reason) {
        self.items.push_back(Item::LeftOut(LeftOut { place, reason }));
    }

    fn next_batch(&mut self) -> Result<Option<Batch>, Error> {
        let file = self.names.relative.clone();
        let mut batch = Batch { file, pieces: Vec::new(), skipped: Vec::new(), left_out: Vec::new() };
        let mut bytes = 0;
        let mut piece_is_open = false;
        while let Some(item) = self.next_item()? {
            let splits_a_story = self.options.whole_documents && piece_is_open && matches!(item, Item::Passage(_));
            let limit = if splits_a_story { MAX_STORY_BYTES + BATCH_BYTES } else { BATCH_BYTES };
            if bytes >= limit {
                self.items.push_front(item);
                break;
            }
            bytes += size_of::<Passage>();
            match item {
                Item::Start(document) => {
                    self.document = document;
                    self.pieces = 0;
                    piece_is_open = false;
                }
                Item::Skipped(error) => batch.skipped.push(error),
                Item::LeftOut(document) => batch.left_out.push(document),
                Item::Passage(passage) => {
                    bytes += passage.text().len();
                    if !piece_is_open {
                        batch.pieces.push(self.next_piece());
                        piece_is_open = true;
                    }
                    batch.pieces.last_mut().expect("a piece is open").passages.push(passage);
                }
            }
        }
        Ok((bytes > 0).then_some(batch))
    }

    /// An empty piece of the document being read.
    fn next_piece(&mut self) -> Piece {
        self.pieces += 1;
        let mut piece = self.document.clone();
        if self.pieces > 1 && self.options.whole_documents {
            piece.id = format!("{}#{}", piece.id, self.pieces);
        } else {
            piece.continued = self.pieces > 1;
        }
        piece
    }
}

impl Iterator for Reader {
    type Item = Result<Batch, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_batch().transpose()
    }
}
