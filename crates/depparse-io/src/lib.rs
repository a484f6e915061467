//! Any dependency parser's output as documents with one label scheme.
//!
//! Reading has two steps, so that one large file can use every core. A [`Reader`] only finds where documents and
//! sentences end, and hands out [`Batch`]es of text. A batch is parsed on any thread, and each of its trees is
//! brought to Universal Dependencies v2 by [`normalize`]. The cost is that a document is held whole as text
//! before it is parsed; [`limits`] bounds that.
//!
//! ```
//! use errand_artifacts::Rel;
//!
//! // spaCy's labels, in which the preposition is the head of its noun.
//! let documents = errand_depparse_io::read_str(
//!     "1\tGo\tgo\tVERB\tVB\t_\t0\tROOT\t_\t_\n\
//!      2\tto\tto\tADP\tIN\t_\t1\tprep\t_\t_\n\
//!      3\tbed\tbed\tNOUN\tNN\t_\t2\tpobj\t_\t_\n",
//! )?;
//! let sentence = &documents[0].sentences[0];
//! assert_eq!((sentence.head(2), sentence.words[2].rel), (Some(0), Rel::Obl));
//! assert_eq!((sentence.head(1), sentence.words[1].rel), (Some(2), Rel::Case));
//! # Ok::<(), errand_depparse_io::Error>(())
//! ```

#![forbid(unsafe_code)]

mod batch;
mod booknlp;
mod conform;
mod conllu;
mod corenlp;
mod detect;
mod dispatch;
mod error;
mod format;
mod graph;
mod inscript;
mod intake;
mod json;
pub mod limits;
mod mentions;
mod names;
mod normalize;
mod options;
mod reader;
mod report;
mod scan;
mod spacy;
mod xml;

pub use batch::{Batch, Parsed};
pub use conform::conform;
pub use conllu::{UniqueIds, write_conllu};
pub use detect::{detect, sniff};
pub use error::{Error, Problem};
pub use format::Format;
pub use normalize::normalize;
pub use options::Options;
pub use reader::{Reader, read_str};
pub use report::Report;
