//! What can stop the reading of raw text. Each message names the file and the remedy.

use std::sync::Arc;

use errand_source::TableError;

/// Text that cannot be read as prose.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The bytes could not be read.
    #[error(transparent)]
    Source(#[from] errand_source::Error),
    /// The table could not be read.
    #[error(transparent)]
    Table(#[from] TableError),
    /// The file is in a format that holds no prose that errand can reach.
    #[error("{file}: this is {found}; {remedy}")]
    NotProse {
        /// The file's name.
        file: Arc<str>,
        /// What it looks like.
        found: &'static str,
        /// What to do.
        remedy: &'static str,
    },
    /// A record lacks the text.
    #[error("{file}:{line}: no text under {field:?} among {names:?}; name the field with --text-field")]
    NoField {
        /// The file's name.
        file: Arc<str>,
        /// The line of the record.
        line: u64,
        /// The name looked for.
        field: String,
        /// The names that are there.
        names: Vec<String>,
    },
    /// A line of JSON Lines is not a JSON object.
    #[error("{file}:{line}: not a JSON object ({cause}); write one whole object on each line")]
    Json {
        /// The file's name.
        file: Arc<str>,
        /// The line.
        line: u64,
        /// What the JSON parser said.
        cause: String,
    },
    /// A file that is read as a whole is broken.
    #[error("{file}: this {format} file cannot be read ({cause}); copy or save it again")]
    Damaged {
        /// The file's name.
        file: Arc<str>,
        /// The name of its format.
        format: &'static str,
        /// What its reader said.
        cause: String,
    },
    /// A line is past [`MAX_LINE_BYTES`].
    #[error("{file}:{line}: the line is longer than {} MiB; break it between documents or paragraphs", MAX_LINE_BYTES >> 20)]
    LongLine {
        /// The file's name.
        file: Arc<str>,
        /// The line.
        line: u64,
    },
    /// A file that is read as a whole is past [`MAX_WHOLE_BYTES`].
    #[error("{0}: it holds more than {size} MiB, which is too much to read at once; save its texts as JSON Lines", size = MAX_WHOLE_BYTES >> 20)]
    TooLarge(Arc<str>),
}

/// The longest line that is read, where each line is a document.
pub const MAX_LINE_BYTES: usize = 256 << 20;

/// The most that is read of a file which must be held whole: JSON other than JSON Lines, EPUB and .docx.
pub const MAX_WHOLE_BYTES: usize = 1 << 30;

impl Error {
    /// Whether the fault is confined to one record, so that the rest of the file can be read.
    pub fn is_of_one_record(&self) -> bool {
        matches!(self, Self::Json { .. } | Self::NoField { .. } | Self::Table(TableError::Ragged { .. }))
    }

    /// Whether a file that could not be opened is sound, but holds no prose.
    pub fn is_other_content(&self) -> bool {
        matches!(self, Self::NotProse { .. } | Self::NoField { .. } | Self::Table(TableError::NoHeader { .. }))
    }
}
