//! errand's own answers to why people go to places: the default [ranker], and what makes its lists readable.

#![forbid(unsafe_code)]

pub mod ranker;
mod similar;
mod spellings;
mod synonyms;

pub use ranker::DefaultRanker;
pub use similar::similar_places;
pub use synonyms::{Merged, merge_synonyms, near_synonyms};
