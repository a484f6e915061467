//! Text forms of errand's artifacts: tables, NaChos files and exports.
//!
//! Readers take a [`Text`](errand_source::Text) and writers take an [`std::io::Write`], so compression and
//! encodings are settled elsewhere. A text form keeps less than its artifact does.

#![forbid(unsafe_code)]

pub mod export;
pub mod nachos;
pub mod tables;

/// A text form that cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The bytes could not be read.
    #[error(transparent)]
    Source(#[from] errand_source::Error),
    /// A table has no header, or a row that cannot be cut into its cells.
    #[error(transparent)]
    Table(#[from] errand_source::TableError),
    /// One line is wrong.
    #[error("{file}:{line}: {problem}; {remedy}")]
    Line {
        /// The file's name.
        file: String,
        /// The line, counted from 1.
        line: u64,
        /// What is wrong with it.
        problem: String,
        /// What to do.
        remedy: &'static str,
    },
    /// The file holds nothing of the kind asked for.
    #[error("{file}: found no {wanted}; {remedy}")]
    Nothing {
        /// The file's name.
        file: String,
        /// What was looked for.
        wanted: &'static str,
        /// What to do.
        remedy: &'static str,
    },
}
