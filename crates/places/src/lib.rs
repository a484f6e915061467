//! errand's own answers to why people go to places.
//!
//! | Question | See |
//! |---|---|
//! | Is this location a place at all? | [`judge_places`] |
//! | Why do people go there, by this corpus? | [`DefaultRanker`] |
//! | What does the corpus state, and what is a guess? | [`evidence_first`] |
//! | Which place does the user mean, and where is this errand run? | [`look_up`] |
//! | How is the built-in knowledge ranked? | [`blend`] |
//!
//! Nothing here reads a file or needs a download. The cost is about two megabytes of [words] in the program.

#![forbid(unsafe_code)]

pub mod blend;
mod evidence;
mod logistic;
pub mod look_up;
mod placehood;
pub mod ranker;
mod scripts;
mod similar;
mod spellings;
mod synonyms;
pub mod words;

pub use evidence::{by_evidence, evidence_first};
pub use placehood::{Location, judge_places};
pub use ranker::DefaultRanker;
pub use scripts::link_scripts;
pub use similar::similar_places;
pub use spellings::lemma_key;
pub use synonyms::{Merged, merge_synonyms, near_synonyms};
