//! What can stop the reading of a corpus. Each message names the file and the remedy.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

/// A failure to read a corpus or an artifact.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file cannot be listed or read.
    #[error(transparent)]
    Source(#[from] errand_source::Error),
    /// An artifact cannot be loaded or saved.
    #[error(transparent)]
    Artifact(#[from] errand_artifacts::ArtifactError),
    /// A table or a NaChos file is wrong.
    #[error(transparent)]
    Format(#[from] errand_formats::Error),
    /// A parser's output is malformed.
    #[error(transparent)]
    Parsed(#[from] errand_depparse_io::Error),
    /// Raw text cannot be read.
    #[error(transparent)]
    Raw(#[from] errand_prose::Error),
    /// The parser's model cannot be had.
    #[error(transparent)]
    Model(Arc<errand_annotate::ModelError>),
    /// The output stream cannot be written.
    #[error("cannot write the output")]
    Output(#[source] io::Error),
    /// A file cannot be written.
    #[error("{}: {}", .0.display(), .1)]
    Write(PathBuf, io::Error),
    /// An artifact was given where text is read.
    #[error("{0}: expected text but found an errand artifact; `errand inspect` says what it is")]
    UnexpectedArtifact(Arc<str>),
    /// A file is neither text nor an artifact.
    #[error(
        "{0}: this is neither text nor an intact errand artifact; save it as plain text or make it again \
         (for UTF-16 with no byte-order mark, pass --encoding utf-16le)"
    )]
    Binary(Arc<str>),
    /// A stream was given where a file must be read more than once.
    #[error("{0} can be read only once, and shards need it again; save it to a file")]
    ShardedStream(Arc<str>),
    /// Raw text was given where only a parser's output is read.
    #[error("{0}: this is not the output of a known parser; `errand annotate` parses raw text")]
    NotParsed(Arc<str>),
    /// No sentence could be read.
    #[error(
        "{0} has no sentence that can be read; give English text, or a parser's output as CoNLL-U, CoreNLP JSON or XML, or spaCy JSON"
    )]
    NothingRead(String),
    /// No sentence has heads.
    #[error("the input has no dependency parse; run your parser with its dependency step, or give errand the raw text")]
    NoParse,
}

impl Error {
    /// Whether a file is sound, but of a kind that is no part of a corpus.
    pub fn is_other_content(&self) -> bool {
        match self {
            Self::UnexpectedArtifact(_) | Self::Binary(_) | Self::NotParsed(_) => true,
            Self::Raw(error) => error.is_other_content(),
            _ => false,
        }
    }
}
