//! What a run reads: files and folders, or texts in memory.

use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};

use errand_source::Source;
use tempfile::TempPath;

use crate::{Context, Corpus, Error, Event, corpus};

/// The texts to learn from.
#[derive(Clone, Debug)]
pub enum Input {
    /// Files and folders of raw text or parser output; `-` is standard input.
    Paths(Vec<PathBuf>),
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
    /// A name for headings. It holds the last part of each path and nothing of where that lies.
    pub(super) fn title(&self) -> String {
        let name = |path: &PathBuf| match std::path::absolute(path).ok().as_deref().and_then(Path::file_name) {
            _ if path == Path::new("-") => "Standard input".into(),
            Some(name) => name.to_string_lossy().into_owned(),
            None => "Your texts".into(),
        };
        let Self::Paths(paths) = self;
        match &paths[..] {
            [first, _, _, ..] => format!("{} and {} more", name(first), paths.len() - 1),
            _ => paths.iter().map(name).collect::<Vec<_>>().join(" and "),
        }
    }

    /// The corpus, with streams copied so that they can be read again. The copies last as long as the second value.
    pub(super) fn open(self, options: corpus::Options) -> Result<(Corpus, Vec<TempPath>), Error> {
        let Self::Paths(paths) = self;
        let mut sources: Vec<Source> = errand_source::expand(&paths)?;
        let mut copies = Vec::new();
        for source in sources.iter_mut().filter(|source| source.size().is_none()) {
            let copy = corpus::spool(source.name(), source.raw()?)?;
            *source = source.copied_to(copy.to_path_buf());
            copies.push(copy);
        }
        Ok((Corpus::of_sources(sources, options), copies))
    }
}

/// A context like `context` whose warnings can also be collected, so that none is lost when nobody listens.
pub(super) fn recording_warnings(context: &Context) -> (Context, mpsc::Receiver<String>) {
    let (sender, warnings) = mpsc::channel();
    let mut recording = context.clone();
    let listener = context.listener.clone();
    recording.listener = Arc::new(move |event| {
        if let Event::Warning(warning) = event {
            // Sending fails only when the run is over.
            let _ = sender.send(warning.to_owned());
        }
        listener(event);
    });
    (recording, warnings)
}
