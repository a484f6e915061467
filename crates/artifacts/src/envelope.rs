//! The file around every artifact. This is the only module that names bincode.
//!
//! | Bytes | Field |
//! |---|---|
//! | 8 | [`MAGIC`] |
//! | 1 | [`Kind`] |
//! | 2 | [`FORMAT_VERSION`], little-endian |
//! | … | [`Provenance`], then the body, in bincode's standard encoding |
//! | 8 | XXH3-64 of all that precedes, little-endian |

use std::fmt;
use std::io;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use crate::{AtomicFile, Provenance};

/// The first bytes of every artifact. The first is not valid UTF-8, so no text file starts this way.
pub const MAGIC: &[u8; 8] = b"\x89errand\n";

/// The version of the layout of the envelope and of every body.
pub const FORMAT_VERSION: u16 = 2;

const HEAD: usize = MAGIC.len() + 3;

/// What an artifact holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Location/activity counts before the frequency filters.
    Pairs = 1,
    /// The filtered count matrix.
    Profile = 2,
    /// Ranked activities for every place.
    Goals = 3,
    /// Event chains.
    Chains = 4,
    /// A script model.
    Script = 5,
    /// The counts of `errand nachos -model_out`.
    Nachos = 6,
}

impl Kind {
    const ALL: [Kind; 6] = [Self::Pairs, Self::Profile, Self::Goals, Self::Chains, Self::Script, Self::Nachos];

    /// The command that writes this kind.
    pub fn made_by(self) -> &'static str {
        match self {
            Self::Pairs => "errand pairs",
            Self::Profile => "errand profile",
            Self::Goals => "errand goals learn",
            Self::Chains => "errand chains",
            Self::Script => "errand scripts learn",
            Self::Nachos => "errand nachos -model_out",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Pairs => "pairs",
            Self::Profile => "profile",
            Self::Goals => "goals",
            Self::Chains => "chains",
            Self::Script => "script",
            Self::Nachos => "nachos",
        })
    }
}

/// A value that can be stored in an envelope.
pub trait Artifact: Serialize + DeserializeOwned {
    /// The kind written in the envelope.
    const KIND: Kind;

    /// Checks what the types cannot, such as that indices are in range, and names the first fault.
    /// Loading calls this, so that no stage panics on a file that another program wrote.
    fn validate(&self) -> Result<(), &'static str>;

    /// Reads a body of format version 1. A type whose layout has changed since then decodes its old layout here,
    /// and converts it.
    fn from_version_1(body: Body<'_>) -> Result<Self, EnvelopeError> {
        body.decode()
    }
}

/// The body of an artifact, still encoded.
#[derive(Clone, Copy, Debug)]
pub struct Body<'a>(&'a [u8]);

impl Body<'_> {
    /// The value that it holds, given the layout that it was written in.
    pub fn decode<T: DeserializeOwned>(self) -> Result<T, EnvelopeError> {
        let (value, rest) = decode(self.0)?;
        if rest.is_empty() { Ok(value) } else { Err(damaged("bytes follow its body")) }
    }
}

/// Why bytes are not the artifact asked for.
#[derive(Debug, thiserror::Error)]
pub enum EnvelopeError {
    /// There are no bytes.
    #[error("the file is empty; make it again")]
    Empty,
    /// The magic bytes are missing.
    #[error("this is not an errand artifact; give a file that an errand command wrote with -o")]
    Foreign,
    /// It is another kind of artifact.
    #[error("expected a {expected} artifact but found a {found} artifact; make one with `{}`", expected.made_by())]
    WrongKind {
        /// The kind asked for.
        expected: Kind,
        /// The kind in the file.
        found: Kind,
    },
    /// A later release wrote it.
    #[error("expected format version {FORMAT_VERSION} or older but found {0}; upgrade errand")]
    Newer(u16),
    /// It was cut short or changed.
    #[error("the artifact is damaged ({0}); copy it again or rerun the command that made it")]
    Damaged(String),
    /// The value cannot be written.
    #[error("cannot encode the artifact: {0}")]
    Encode(String),
}

/// A failure to load or save the artifact at a path.
#[derive(Debug, thiserror::Error)]
pub enum ArtifactError {
    /// The file could not be read or written.
    #[error("{}: {}", .0.display(), .1)]
    Io(PathBuf, io::Error),
    /// The file's content is wrong.
    #[error("{}: {}", .0.display(), .1)]
    Envelope(PathBuf, EnvelopeError),
}

/// An artifact with the record of how it was made.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Stored<T> {
    /// The body.
    pub value: T,
    /// How it was made.
    pub provenance: Provenance,
}

impl<T: Artifact> Stored<T> {
    /// Joins a value and its record.
    pub fn new(value: T, provenance: Provenance) -> Self {
        Self { value, provenance }
    }

    /// The bytes of the file. Equal values give equal bytes.
    pub fn to_bytes(&self) -> Result<Vec<u8>, EnvelopeError> {
        let mut bytes = [&MAGIC[..], &[T::KIND as u8], &FORMAT_VERSION.to_le_bytes()].concat();
        bincode::serde::encode_into_std_write((&self.provenance, &self.value), &mut bytes, bincode::config::standard())
            .map_err(|error| EnvelopeError::Encode(error.to_string()))?;
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        Ok(bytes)
    }

    /// Checks and decodes the bytes of a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, EnvelopeError> {
        let Envelope { kind, version, provenance, body } = Envelope::open(bytes)?;
        if kind != T::KIND {
            return Err(EnvelopeError::WrongKind { expected: T::KIND, found: kind });
        }
        let value = if version == 1 { T::from_version_1(Body(body))? } else { Body(body).decode()? };
        value.validate().map_err(damaged)?;
        Ok(Self { value, provenance })
    }

    /// Reads the artifact at `path`.
    pub fn load(path: &Path) -> Result<Self, ArtifactError> {
        let bytes = std::fs::read(path).map_err(|error| ArtifactError::Io(path.into(), error))?;
        Self::from_bytes(&bytes).map_err(|error| ArtifactError::Envelope(path.into(), error))
    }

    /// Writes the artifact to `path`, whole or not at all.
    pub fn save(&self, path: &Path) -> Result<(), ArtifactError> {
        let bytes = self.to_bytes().map_err(|error| ArtifactError::Envelope(path.into(), error))?;
        AtomicFile::write(path, bytes).map_err(|error| ArtifactError::Io(path.into(), error))
    }
}

/// A checked artifact of any kind, with its body still encoded.
#[derive(Debug)]
pub struct Envelope<'a> {
    /// What it holds.
    pub kind: Kind,
    /// The format version that it was written in.
    pub version: u16,
    /// How it was made.
    pub provenance: Provenance,
    body: &'a [u8],
}

impl<'a> Envelope<'a> {
    /// The kind of artifact that a file says it is in its first bytes, which are not checked against the rest.
    pub fn kind_of(head: &[u8]) -> Option<Kind> {
        let number = *head.strip_prefix(MAGIC)?.first()?;
        Kind::ALL.into_iter().find(|kind| *kind as u8 == number)
    }

    /// Checks the magic, version and checksum, and decodes the provenance.
    pub fn open(bytes: &'a [u8]) -> Result<Self, EnvelopeError> {
        if bytes.is_empty() {
            return Err(EnvelopeError::Empty);
        }
        if !bytes.starts_with(MAGIC) {
            return Err(EnvelopeError::Foreign);
        }
        let (content, checksum) = bytes
            .split_last_chunk::<8>()
            .filter(|(content, _)| content.len() >= HEAD)
            .ok_or_else(|| damaged("it is cut short"))?;
        if xxh3_64(content) != u64::from_le_bytes(*checksum) {
            return Err(damaged("its checksum does not match"));
        }
        let version = u16::from_le_bytes([content[HEAD - 2], content[HEAD - 1]]);
        if version > FORMAT_VERSION {
            return Err(EnvelopeError::Newer(version));
        }
        let kind = Self::kind_of(content).ok_or_else(|| damaged("its kind is unknown"))?;
        let (provenance, body) = if version == 1 {
            let (old, body) = decode::<crate::provenance::version_1::Provenance>(&content[HEAD..])?;
            (old.into(), body)
        } else {
            decode(&content[HEAD..])?
        };
        Ok(Self { kind, version, provenance, body })
    }
}

fn damaged(why: impl ToString) -> EnvelopeError {
    EnvelopeError::Damaged(why.to_string())
}

/// Decodes one value and returns the bytes after it. bincode allocates a string's claimed length before it
/// reads the string, and its limit is a compile-time constant, so the limit is picked from the input's size.
fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<(T, &[u8]), EnvelopeError> {
    fn within<T: DeserializeOwned, const LIMIT: usize>(bytes: &[u8]) -> Result<(T, usize), EnvelopeError> {
        bincode::serde::decode_from_slice(bytes, bincode::config::standard().with_limit::<LIMIT>()).map_err(damaged)
    }
    // The limit counts decoded bytes: up to 16 for each encoded one.
    let (value, used) = match bytes.len() {
        ..0x100_0000 => within::<T, 0x1000_0000>(bytes),
        _ => within::<T, { (1_u64 << 38) as usize }>(bytes),
    }?;
    Ok((value, &bytes[used..]))
}
