//! Raw text as people have it, cut into passages for a parser.
//!
//! A story, a hard-wrapped book, one document a line, JSON Lines and a table's column all become the same
//! thing: paragraphs on one line, which remember the lines of the file that they came from. No sentence
//! crosses a passage, so passages can be parsed on any thread, at the cost of cutting a paragraph that is
//! longer than [`MAX_PASSAGE_BYTES`] at what only looks like a sentence's end.
//!
//! ```
//! use errand_prose::{Options, Reader};
//! use errand_source::{Source, UTF_8};
//!
//! let text = Source::memory("tale.txt", &b"She went to\nthe _mill_.\n\nThe end."[..]).open()?.text(UTF_8);
//! let batch = Reader::new(text, &Options::default())?.next().unwrap()?;
//! let passage = &batch.pieces[0].passages[0];
//! assert_eq!(passage.text(), "She went to the mill.");
//! assert_eq!(passage.origins().of(16..20), 17..21);
//! assert_eq!(passage.line_of(17), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod aligned;
mod clean;
mod layout;
mod lines;
mod passage;
mod reader;
mod records;
mod sentences;

use std::sync::Arc;

pub use aligned::Origins;
pub use lines::MAX_LINE_BYTES;
pub use passage::{MAX_PASSAGE_BYTES, Passage};
pub use reader::{Batch, LeftOut, MAX_STORY_BYTES, Piece, Reader, Reason};
pub use records::Record;
pub use sentences::sentences;

/// How raw text is read.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Each line of plain text is a document. Otherwise each file is one.
    pub doc_per_line: bool,
    /// The JSON field or table column that holds the text, if it is not `text`.
    pub field: Option<String>,
    /// Keep a document in one [`Piece`], as coreference needs.
    pub whole_documents: bool,
    /// Fail at a record that cannot be read. Otherwise it is listed in [`Batch::skipped`].
    pub strict: bool,
}

/// Text that cannot be read as prose.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The bytes could not be read.
    #[error(transparent)]
    Source(#[from] errand_source::Error),
    /// The table could not be read.
    #[error(transparent)]
    Table(#[from] errand_formats::Error),
    /// The file is in a format that holds no prose that errand can reach.
    #[error("{file}: this is {found}; {remedy}")]
    NotProse {
        /// The file's name.
        file: Arc<str>,
        /// What it looks like.
        found: &'static str,
        /// What to do.
        remedy: &'static str,
    },
    /// A record lacks the text.
    #[error("{file}:{line}: no text under {field:?} among {names:?}; name the field with --text-field")]
    NoField {
        /// The file's name.
        file: Arc<str>,
        /// The line of the record.
        line: u64,
        /// The name looked for.
        field: String,
        /// The names that are there.
        names: Vec<String>,
    },
    /// A line of JSON Lines is not a JSON object.
    #[error("{file}:{line}: not a JSON object ({cause}); write one whole object on each line")]
    Json {
        /// The file's name.
        file: Arc<str>,
        /// The line.
        line: u64,
        /// What the JSON parser said.
        cause: String,
    },
    /// A line is past [`MAX_LINE_BYTES`].
    #[error("{file}:{line}: the line is longer than {} MiB; break it between documents or paragraphs", MAX_LINE_BYTES >> 20)]
    LongLine {
        /// The file's name.
        file: Arc<str>,
        /// The line.
        line: u64,
    },
}

impl Error {
    /// Whether the fault is confined to one record, so that the rest of the file can be read.
    pub fn is_of_one_record(&self) -> bool {
        matches!(self, Self::Json { .. } | Self::NoField { .. })
    }
}
