//! Answer matching, rank metrics and confidence intervals.

#![forbid(unsafe_code)]

pub mod bootstrap;
pub mod matching;
pub mod ranks;
