//! Location/activity pairs and event chains from parsed documents.

pub mod chains;
pub mod pairs;
pub mod status;
