//! Files, pipes and strings as a stream of parsed, resolved documents, on all cores.
//!
//! This crate knows layouts, parsers and shards. It does not know what is looked for in the documents.
//!
//! ```
//! use errand_corpus::{Context, Corpus, Options};
//!
//! let options = Options::default();
//! # let options = Options { parser: Some(errand_testkit::parser_dir()), ..options };
//! let corpus = Corpus::of_texts(["Mira went to the bakery. She bought bread."], options);
//! corpus.for_each_document(&Context::default(), |document| {
//!     assert_eq!(document.sentences[1].lemma(1), "buy");
//!     assert_eq!(document.sentences[1].offsets[1].start, 29);
//!     assert_eq!(document.entities[0].mentions.len(), 2);
//! })?;
//! # Ok::<(), errand_corpus::Error>(())
//! ```
//!
//! That hands over the documents in order, on one thread at a time. A stage that wants every core calls
//! [`Corpus::fold`] with a [`Visitor`] for each thread, and a [`Pass`] that says what it can do without.

#![forbid(unsafe_code)]

mod companions;
mod context;
mod corpus;
pub mod digest;
mod error;
mod fold;
mod listing;
mod open;
mod parse;
mod pass;
mod queue;
mod recognise;
mod sample;
mod shard;
mod stream;
mod tally;
mod warnings;

pub use context::{Context, Event, Opened, bad_artifact, decode};
pub use corpus::{Corpus, Options};
pub use errand_coref::Resolver;
pub use errand_prose::Record;
pub use error::Error;
pub use listing::RUN_MANIFEST;
pub use pass::{Labels, Pass, RawFiles, Selection, Visitor};
pub use queue::{Order, Position};
pub use shard::{MODEL, SHARDED, shards_share_files};
pub use tally::Tally;
pub use warnings::check;
