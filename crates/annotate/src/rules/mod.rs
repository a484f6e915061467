//! The two components that follow the network and have no weights.

mod attributes;
mod grammar;
mod lemmas;

pub(crate) use attributes::{Facts, Ruler};
pub(crate) use lemmas::Lemmatizer;
