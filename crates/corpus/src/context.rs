//! What every stage needs from its caller: how files are decoded, and somewhere to say what is happening.

use std::path::Path;
use std::sync::Arc;

use errand_artifacts::{Artifact, ArtifactError, EnvelopeError, MAGIC, Provenance, Stored};
use errand_hub::Progress;
use errand_source::{Encoding, SNIFFED_BYTES, Source, Text, UTF_8};

use crate::{Error, digest};

/// Something that happened in a stage.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// A long task starts.
    Begin {
        /// What it does: "reading".
        task: &'a str,
        /// The bytes that it will get through, if known.
        bytes: Option<u64>,
    },
    /// A long task of a known number of steps starts.
    BeginSteps {
        /// What it does: "searching the grid".
        task: &'a str,
        /// The steps that it will take.
        steps: u64,
    },
    /// The task got through this many more bytes or steps.
    Advance(u64),
    /// The task is over.
    End,
    /// A fact that the user may want to know.
    Note(&'a str),
    /// Part of the input was not used as it stood.
    Warning(&'a str),
}

/// The caller's side of a run. The default reads UTF-8 and ignores events.
#[derive(Clone)]
pub struct Context {
    /// The encoding of text that has no byte-order mark.
    pub encoding: &'static Encoding,
    /// Hears every [`Event`], from any thread.
    pub listener: Arc<dyn Fn(Event<'_>) + Send + Sync>,
}

impl Default for Context {
    fn default() -> Self {
        Self { encoding: UTF_8, listener: Arc::new(|_| ()) }
    }
}

/// A file that may be an artifact or its text form.
pub enum Opened {
    /// The bytes of an artifact.
    Artifact(Vec<u8>),
    /// Anything else.
    Text(Box<Text>),
}

impl Context {
    /// Tells the listener.
    pub fn tell(&self, event: Event<'_>) {
        (self.listener)(event);
    }

    /// Passes on a [`Event::Note`].
    pub fn note(&self, note: impl AsRef<str>) {
        self.tell(Event::Note(note.as_ref()));
    }

    /// Passes on a [`Event::Warning`].
    pub fn warn(&self, warning: impl AsRef<str>) {
        self.tell(Event::Warning(warning.as_ref()));
    }

    /// The same context, deaf to warnings.
    pub fn without_warnings(&self) -> Self {
        let listener = self.listener.clone();
        let listener = move |event: Event<'_>| {
            if !matches!(event, Event::Warning(_)) {
                listener(event);
            }
        };
        Self { listener: Arc::new(listener), ..*self }
    }

    /// A callback that tells the listener how the download of a model is going.
    pub fn downloads(&self) -> impl FnMut(Progress<'_>) {
        |progress| match progress {
            Progress::Note(note) => self.note(note),
            Progress::Begin { file, size } => self.tell(Event::Begin { task: file, bytes: size }),
            Progress::Advance(bytes) => self.tell(Event::Advance(bytes)),
            Progress::End => self.tell(Event::End),
        }
    }

    /// Opens `source` and tells an artifact from text by its first bytes.
    pub fn open(&self, source: &Source) -> Result<Opened, Error> {
        let mut bytes = source.open()?;
        Ok(match bytes.peek(MAGIC.len())? == MAGIC {
            true => Opened::Artifact(bytes.read_all()?),
            false => Opened::Text(Box::new(bytes.text(self.encoding))),
        })
    }

    /// Reads the text file at `path` with `read`, and warns of bytes that could not be decoded.
    pub fn text<T, E>(&self, path: &Path, read: impl FnOnce(&mut Text) -> Result<T, E>) -> Result<T, Error>
    where
        Error: From<E>,
    {
        let source = Source::new(path);
        match self.open(&source)? {
            Opened::Text(text) => self.decoded(*text, read),
            Opened::Artifact(_) => Err(Error::UnexpectedArtifact(source.name().clone())),
        }
    }

    /// Reads the artifact at `path`, which has no text form.
    pub fn artifact<T: Artifact>(&self, path: &Path) -> Result<Stored<T>, Error> {
        let source = Source::new(path);
        decode(&source, &source.open()?.read_all()?)
    }

    /// Reads `source` as an artifact, or with `read` as its text form.
    pub fn artifact_or_text<T: Artifact, E>(
        &self,
        source: &Source,
        read: impl FnOnce(&mut Text) -> Result<T, E>,
    ) -> Result<Stored<T>, Error>
    where
        Error: From<E>,
    {
        match self.open(source)? {
            Opened::Artifact(bytes) => decode(source, &bytes),
            Opened::Text(text) => {
                let value = self.decoded(*text, read)?;
                Ok(Stored::new(value, Provenance { inputs: digest::of_sources([source])?, ..Provenance::default() }))
            }
        }
    }

    /// Reads `text` with `read` unless it is binary, and warns of bytes that could not be decoded.
    pub fn decoded<T, E>(&self, mut text: Text, read: impl FnOnce(&mut Text) -> Result<T, E>) -> Result<T, Error>
    where
        Error: From<E>,
    {
        if is_binary(text.peek(SNIFFED_BYTES)?) {
            return Err(Error::Binary(text.name().clone()));
        }
        let result = read(&mut text);
        text.replaced().inspect(|replaced| self.warn(replaced.to_string()));
        Ok(result?)
    }
}

/// Whether over a fifth of `head` is undecodable or control characters, which a wrong encoding does not do to English.
pub(crate) fn is_binary(head: &str) -> bool {
    let sample = head.chars().take(1024);
    let odd = sample.clone().filter(|&c| c == '\u{fffd}' || (c.is_control() && !c.is_whitespace()));
    odd.count() * 5 > sample.count()
}

/// The artifact in `bytes`, which were read from `source`.
pub fn decode<T: Artifact>(source: &Source, bytes: &[u8]) -> Result<Stored<T>, Error> {
    Stored::from_bytes(bytes).map_err(|error| bad_artifact(source, error))
}

/// The error for a `source` whose envelope is wrong.
pub fn bad_artifact(source: &Source, error: EnvelopeError) -> Error {
    ArtifactError::Envelope(source.name().as_ref().into(), error).into()
}
