//! Files, pipes and strings as a stream of parsed, resolved documents, on all cores.
//!
//! This crate knows layouts, parsers and shards. It does not know what is looked for in the documents: a stage
//! brings a [`Visitor`], and a [`Selection`] if it can do without some sentences.

mod context;
mod corpus;
pub mod digest;
mod error;
mod open;
mod parse;
mod queue;
mod shard;
mod tally;

pub use context::{Context, Event, Opened, bad_artifact, decode};
pub use corpus::{Corpus, Options, Pass, Selection, Visitor};
pub use error::Error;
pub use open::{RawFiles, spool};
pub use parse::Labels;
pub use queue::Position;
pub use shard::{MODEL, Part, SHARDED};
pub use tally::{Size, Tally, check, has_coreference, is_reading_step};
