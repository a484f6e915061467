//! Raw text as people have it, cut into passages for a parser.
//!
//! A story, a hard-wrapped book, a web page, subtitles, JSON and a table's column all become the same thing:
//! cleaned paragraphs on one line, which remember where each word stood in the original. No sentence crosses a
//! passage, so passages can be parsed on any thread, at the cost of cutting a paragraph that is longer than
//! [`MAX_PASSAGE_BYTES`] at what only looks like a sentence's end.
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
mod binary;
mod clean;
mod error;
mod language;
mod layout;
mod lines;
mod options;
mod passage;
mod reader;
mod records;
mod sentences;
mod words;

pub use aligned::Origins;
pub use binary::Container;
pub use error::{Error, MAX_LINE_BYTES, MAX_WHOLE_BYTES};
pub use options::Options;
pub use passage::{MAX_PASSAGE_BYTES, Passage};
pub use reader::{Batch, LeftOut, MAX_STORY_BYTES, Piece, Reader, Reason};
pub use records::Record;
pub use sentences::sentences;
pub use words::{Dictionary, is_unusable};
