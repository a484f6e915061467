//! The resolver on model-written stories, on arbitrary trees and on annotated corpora.

#[path = "../../examples/support/corpora.rs"]
mod corpora;
mod people;
mod quality;
mod robustness;
#[allow(dead_code, reason = "shared with the examples")]
#[path = "../../examples/support/score.rs"]
mod score;
mod status;
mod stories;
