//! Scenarios, roles, steps and their order, and errand's own cloze model.

#![forbid(unsafe_code)]

pub mod cloze;
mod induce;

pub use induce::{ScriptModel, induce, script_graph};
