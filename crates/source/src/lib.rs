//! Files, folders and pipes as decompressed, decoded text.
//!
//! Every reader in errand gets its bytes here, so compression, byte-order marks and encodings work alike for
//! all of them. Compression is recognised by content, because a pipe has no name.
//!
//! ```
//! use errand_source::{Source, UTF_8};
//!
//! let source = Source::memory("story.txt", &b"\xef\xbb\xbfcaf\xc3\xa9 \xff"[..]);
//! let mut text = source.open()?.text(UTF_8);
//! assert_eq!(text.read_all()?, "café \u{fffd}");
//! assert_eq!(text.replaced().map(|replaced| replaced.count), Some(1));
//! # Ok::<(), errand_source::Error>(())
//! ```

#![forbid(unsafe_code)]

mod bytes;
mod cells;
mod list;
mod names;
mod source;
mod table;
mod text;

pub use bytes::Bytes;
pub use encoding_rs::{Encoding, UTF_8};
pub use list::{distinguish, expand};
pub use names::{Names, stem, unpacked};
pub use source::Source;
pub use table::{Column, Row, Table, TableError};
pub use text::{Replaced, SNIFFED_BYTES, Text};

/// A source that cannot be listed or read.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The system or a decompressor failed.
    #[error("{name}: {error}")]
    Io {
        /// The source's name.
        name: String,
        /// The failure.
        error: std::io::Error,
    },
    /// A folder holds no file.
    #[error("{0}: the folder has no files")]
    EmptyFolder(String),
}

impl Error {
    /// A failure to read the source called `name`.
    pub fn io(name: impl ToString, error: std::io::Error) -> Self {
        Self::Io { name: name.to_string(), error }
    }
}
