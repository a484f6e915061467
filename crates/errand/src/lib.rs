//! errand's stages in order, with caching and shards, for the command line and `cargo xtask` alike.
//!
//! A stage is a function from paths or artifacts to an artifact. It prints nothing and reads no flags: what
//! it has to say goes to the listener of its [`Context`].

#![forbid(unsafe_code)]

pub mod cache;
pub mod cast;
pub mod chains;
pub mod cloze;
pub mod conllu;
mod error;
pub mod explain;
pub mod export;
pub mod goals;
pub mod inspect;
mod job;
pub mod knowledge;
pub mod load;
pub mod merge;
pub mod output;
pub mod page;
pub mod pairs;
pub mod run;
pub mod scripts;
pub mod slurm;
pub mod tokens;
pub mod trips;

pub use errand_artifacts as artifacts;
pub use errand_corpus::{self as corpus, Context, Corpus, Event, Opened, digest};
pub use errand_lexicon as lexicon;
pub use error::Error;
pub use job::Job;
pub use run::{Found, Input, Results, Settings, learn, learn_with};
