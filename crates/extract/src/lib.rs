//! Location/activity pairs and event chains from parsed documents.

#![forbid(unsafe_code)]

pub mod chains;
mod narrative;
pub mod pairs;
pub mod status;
