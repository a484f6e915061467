//! The files that are not text, known by their first bytes: those that hold prose, and those that are refused.

use std::sync::Arc;

use crate::Error;

/// A kind of file that is not text but may hold some.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Container {
    /// A Parquet table.
    Parquet,
    /// A zip archive, which may be an EPUB book or a Word document.
    Zip,
}

/// A format that is refused, and the bytes that it has at `offset`.
struct Refused {
    offset: usize,
    signatures: &'static [&'static [u8]],
    found: &'static str,
    remedy: &'static str,
}

const SAVE_AS_TABLE: &str = "save its table as CSV, JSON Lines or Parquet";
pub(crate) const UNPACK: &str = "unpack it and give the folder";

const REFUSED: [Refused; 10] = [
    Refused {
        offset: 0,
        signatures: &[b"%PDF-"],
        found: "a PDF document",
        remedy: "extract its text, as `pdftotext FILE` does",
    },
    Refused {
        offset: 0,
        // A DocBin is a zlib stream, which no other input is.
        signatures: &[b"\x78\x9c", b"\x78\xda\xed", b"\x78\x01"],
        found: "spaCy's DocBin (or other zlib data)",
        remedy: "write `json.dumps(doc.to_json())` for each of its documents, one a line",
    },
    Refused { offset: 257, signatures: &[b"ustar\0", b"ustar  \0"], found: "a tar archive", remedy: UNPACK },
    Refused {
        offset: 0,
        signatures: &[b"7z\xbc\xaf\x27\x1c", b"Rar!\x1a\x07"],
        found: "a 7-Zip or RAR archive",
        remedy: UNPACK,
    },
    Refused {
        offset: 0,
        signatures: &[b"\xd0\xcf\x11\xe0"],
        found: "an old or encrypted Word or Excel file",
        remedy: "save it as .docx, CSV or plain text",
    },
    Refused {
        offset: 0,
        signatures: &[b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05"],
        found: "a Python pickle",
        remedy: SAVE_AS_TABLE,
    },
    Refused {
        offset: 0,
        signatures: &[b"ARROW1\0", b"\xff\xff\xff\xff"],
        found: "an Arrow or Feather file",
        remedy: SAVE_AS_TABLE,
    },
    Refused {
        offset: 0,
        signatures: &[b"X\n\0\0\0", b"RDX2\nX", b"RDX3\nX"],
        found: "one of R's data files",
        remedy: SAVE_AS_TABLE,
    },
    Refused { offset: 0, signatures: &[b"SQLite format 3\0"], found: "an SQLite database", remedy: SAVE_AS_TABLE },
    Refused { offset: 60, signatures: &[b"BOOKMOBI"], found: "a Kindle book", remedy: "convert it to EPUB" },
];

impl Container {
    /// How many of a file's first bytes [`Container::of`] needs.
    pub const HEAD_BYTES: usize = 512;

    /// The container that starts with `head`, or `None` if that may be text. Other known formats are refused by name.
    pub fn of(file: &Arc<str>, head: &[u8]) -> Result<Option<Self>, Error> {
        let has = |refused: &&Refused| {
            let bytes = head.get(refused.offset..).unwrap_or_default();
            refused.signatures.iter().any(|signature| bytes.starts_with(signature))
        };
        // The first page of a Parquet file starts with this byte, which keeps a story about "PAR1" a story.
        if head.starts_with(b"PAR1\x15") {
            Ok(Some(Self::Parquet))
        } else if head.starts_with(b"PK\x03\x04") {
            Ok(Some(Self::Zip))
        } else if let Some(&Refused { found, remedy, .. }) = REFUSED.iter().find(has) {
            Err(Error::NotProse { file: file.clone(), found, remedy })
        } else {
            Ok(None)
        }
    }
}
