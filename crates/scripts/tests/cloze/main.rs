//! errand's own cloze model.

mod ranker;
#[path = "../../../narrative-chains/tests/it/support.rs"]
mod support;
