//! The models of Rudinger et al. (2015): unigram, unordered PMI, ordered PMI and bigram probability.
//!
//! [`Counts`] holds the pair counts under one way of counting, and a [`Scorer`] applies a model to them. The paper
//! and its program NaChos differ in several details; [`Conventions`] says which to follow.

mod best_chain;
mod counts;
mod grid;
mod ranking;
mod scorer;
mod settings;
mod sweep;

pub use best_chain::{BestChain, best_chain};
pub use counts::Counts;
pub use grid::{Grid, MAX_DEVELOPMENT_TESTS, Tuned, leave_one_out};
pub use scorer::Scorer;
pub use settings::*;
