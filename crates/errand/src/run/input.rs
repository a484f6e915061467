//! What a run reads: files and folders, or texts in memory.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, mpsc};

use errand_source::Source;

use crate::corpus::Record;
use crate::{Context, Corpus, Error, Event, corpus};

/// The texts to learn from.
#[derive(Clone, Debug)]
pub enum Input {
    /// Files and folders of raw text or parser output; `-` is standard input.
    Paths(Vec<PathBuf>),
    /// Raw texts in memory.
    Texts(Vec<Record>),
    /// A parser's output in memory, as the content of a file.
    Parsed(String),
}

impl<const N: usize> From<[&str; N]> for Input {
    fn from(texts: [&str; N]) -> Self {
        Self::texts(texts)
    }
}

impl From<Vec<&str>> for Input {
    fn from(texts: Vec<&str>) -> Self {
        Self::texts(texts)
    }
}

impl From<Vec<String>> for Input {
    fn from(texts: Vec<String>) -> Self {
        Self::texts(texts)
    }
}

impl From<PathBuf> for Input {
    fn from(path: PathBuf) -> Self {
        Self::Paths(vec![path])
    }
}

impl From<Vec<Record>> for Input {
    fn from(records: Vec<Record>) -> Self {
        Self::Texts(records)
    }
}

impl From<&Path> for Input {
    fn from(path: &Path) -> Self {
        Self::Paths(vec![path.into()])
    }
}

impl From<Vec<PathBuf>> for Input {
    fn from(paths: Vec<PathBuf>) -> Self {
        Self::Paths(paths)
    }
}

impl Input {
    /// These raw texts: strings, optional strings or [`Record`]s.
    pub fn texts(texts: impl IntoIterator<Item = impl Into<Record>>) -> Self {
        Self::Texts(texts.into_iter().map(Into::into).collect())
    }

    /// A name for headings. It holds the last part of each path and nothing of where that lies.
    pub(super) fn title(&self) -> String {
        let name = |path: &PathBuf| match std::path::absolute(path).ok().as_deref().and_then(Path::file_name) {
            _ if path == Path::new("-") => "Standard input".into(),
            Some(name) => name.to_string_lossy().into_owned(),
            None => "Your texts".into(),
        };
        let Self::Paths(paths) = self else { return "Your texts".into() };
        match &paths[..] {
            [first, _, _, ..] => format!("{} and {} more", name(first), paths.len() - 1),
            _ => paths.iter().map(name).collect::<Vec<_>>().join(" and "),
        }
    }

    /// The corpus, in a form that can be read more than once.
    pub(crate) fn open(self, options: corpus::Options) -> Result<Corpus, Error> {
        let mut corpus = match self {
            Self::Paths(paths) => Corpus::new(&paths, options)?,
            Self::Texts(records) => Corpus::of_texts(records, options),
            Self::Parsed(content) => Corpus::of_sources(vec![Source::memory("texts", content.into_bytes())], options),
        };
        corpus.make_rereadable()?;
        Ok(corpus)
    }
}

/// A context like `context` whose warnings can also be collected, so that none is lost when nobody listens. A run
/// reads its corpus more than once, so a note that it repeats is passed on only the first time.
pub(super) fn recording_warnings(context: &Context) -> (Context, mpsc::Receiver<String>) {
    let (sender, warnings) = mpsc::channel();
    let mut recording = context.clone();
    let listener = context.listener.clone();
    let notes = Mutex::new(HashSet::new());
    recording.listener = Arc::new(move |event| {
        if let Event::Note(note) = event
            && notes.lock().is_ok_and(|mut notes| !notes.insert(note.to_owned()))
        {
            return;
        }
        if let Event::Warning(warning) = event {
            // Sending fails only when the run is over.
            let _ = sender.send(warning.to_owned());
        }
        listener(event);
    });
    (recording, warnings)
}
