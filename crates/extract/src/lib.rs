//! Location/activity pairs and event chains from parsed documents.

pub mod chains;
mod narrative;
pub mod pairs;
pub mod status;
