//! Word vectors, WordNet and phrase normalisation.
//!
//! Rankers see vectors only through [`Embedder`], which takes a whole batch. The cost is that a caller must
//! gather its phrases first; in return a file of any size is read once, and only the words needed are kept.
//!
//! ```
//! use errand_lexicon::{Embedder, VectorFile, activity};
//! use errand_source::Source;
//!
//! let answer = activity("Bought two Loaves").expect("it has a word").to_string();
//! assert_eq!(answer, "buy loaf");
//!
//! let vectors = VectorFile(Source::memory("vectors.txt", &b"buy 3 0\nloaf 0 4\n"[..]));
//! let found = vectors.embed(&[&answer, "juggle"])?;
//! assert_eq!(found.get(0), Some(&[0.6, 0.8][..]));
//! assert_eq!(found.get(1), None);
//! # Ok::<(), errand_lexicon::Error>(())
//! ```

#![forbid(unsafe_code)]

mod embedder;
mod hypernyms;
#[cfg(feature = "minilm")]
mod minilm;
mod phrases;
mod vectors;
mod wordnet;

pub use embedder::{Embedder, Embeddings};
pub use hypernyms::{Hierarchy, Synset};
#[cfg(feature = "minilm")]
pub use minilm::{Encoded, MiniLm};
pub use phrases::{CorpusSpellings, activity, location, noun, respell, verb};
pub use vectors::{VectorFile, WordVectors};
pub use wordnet::{PartOfSpeech, WordNet};

/// [`location`] and [`activity`], for the readers of tables.
pub const LEMMATISER: errand_artifacts::Lemmatiser = errand_artifacts::Lemmatiser { location, activity };

/// A lexical resource that cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The bytes could not be read.
    #[error(transparent)]
    Source(#[from] errand_source::Error),
    /// One line is wrong. In a binary file, each entry counts as a line.
    #[error("{file}:{line}: {problem}; {remedy}")]
    Line {
        /// The file's name.
        file: String,
        /// The line, counted from 1.
        line: u64,
        /// What is wrong with it.
        problem: String,
        /// What to do.
        remedy: &'static str,
    },
    /// A vector file does not hold as many entries as its header says.
    #[error(
        "{file}: {promised} entries were promised and {found} found; download the file again or correct its header"
    )]
    Count {
        /// The file's name.
        file: String,
        /// The number in the header.
        promised: u64,
        /// The number of whole entries.
        found: u64,
    },
    /// A folder lacks WordNet's files.
    #[error(
        "{0}: found no data.noun and data.verb; install Debian's wordnet-base, or name the `dict` folder of a WordNet"
    )]
    NoWordNet(String),
    /// An [`Embedder`] of another kind failed.
    #[error(transparent)]
    Model(Box<dyn std::error::Error + Send + Sync>),
}
