//! Learns everyday knowledge from text: why people go to places, and what happens there in what order.
//!
//! ```
//! let texts = ["I went to the bakery to buy bread. I paid and left.", "We went to the bakery to buy bread."];
//! let found = errand::learn(texts)?; // or a path, such as Path::new("stories")
//! println!("{}", found.summary()); // the main scenarios, and the main places with their goals
//! # assert_eq!(found.summary().places, 1);
//! # let out = tempfile::tempdir().unwrap();
//! found.save(&out)?; // the folder that `errand run` writes, with every script
//! # Ok::<(), errand::Error>(())
//! ```
//!
//! The command line, the Python package and `cargo xtask` get every result from this crate. Results are owned and
//! serialisable, and every failure is an [`Error`]. Nothing is printed: progress goes to the listener of a [`Context`].
//!
//! [`learn_with`] takes [`Settings`], which is also where a pattern, resolver, embedder, ranker or cloze model of your
//! own plugs in. Each stage of a run is a function too: [`pairs::mine`], [`goals::learn`], [`chains::extract`],
//! [`scripts::learn`] and [`cloze::score`].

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
