//! The output folder of a run, whose files are all put in place at the end, so that they belong together.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use errand_artifacts::{Artifact, AtomicFile, Stored};
use errand_source::Source;
use tempfile::TempPath;

use crate::Error;

/// Every file that a run can write.
const NAMES: [&str; 16] = [
    "report.html",
    "pairs.errand",
    "profile.errand",
    "goals.errand",
    "chains.errand",
    "script.errand",
    "script.dot",
    "tables/pairs.tsv",
    "tables/goals.tsv",
    "tables/script.tsv",
    "tables/goal-scores.md",
    "tables/goal-scores.csv",
    "tables/goal-scores.tex",
    "tables/cloze-scores.md",
    "tables/cloze-scores.csv",
    "tables/cloze-scores.tex",
];

pub(super) struct Folder {
    path: PathBuf,
    written: Vec<(PathBuf, AtomicFile)>,
}

impl Folder {
    pub(super) fn new(path: &Path) -> Result<Self, Error> {
        if path.exists() && !path.is_dir() {
            return Err(Error::Write(path.into(), io::Error::other("this is a file; give a folder for the results")));
        }
        Ok(Self { path: path.into(), written: Vec::new() })
    }

    /// The sources in `paths` but for an earlier run's results, with streams copied so that they can be read
    /// again. The copies last as long as the second value.
    pub(super) fn inputs(&self, paths: &[PathBuf]) -> Result<(Vec<Source>, Vec<TempPath>), Error> {
        let own: Vec<PathBuf> = NAMES.iter().filter_map(|name| self.path.join(name).canonicalize().ok()).collect();
        let is_own = |path: &Path| !own.is_empty() && path.canonicalize().is_ok_and(|path| own.contains(&path));
        let mut sources = errand_source::expand(paths)?;
        sources.retain(|source| !source.path().is_some_and(is_own));
        let mut copies = Vec::new();
        for source in sources.iter_mut().filter(|source| source.size().is_none()) {
            let copy = crate::corpus::spool(source.name(), source.raw()?)?;
            *source = source.copied_to(copy.to_path_buf());
            copies.push(copy);
        }
        Ok((sources, copies))
    }

    pub(super) fn write(
        &mut self,
        name: &str,
        write: impl FnOnce(&mut AtomicFile) -> io::Result<()>,
    ) -> Result<(), Error> {
        debug_assert!(NAMES.contains(&name));
        let path = self.path.join(name);
        let file = AtomicFile::create(&path).and_then(|mut file| write(&mut file).map(|()| file));
        self.written.push((path.clone(), file.map_err(|error| Error::Write(path, error))?));
        Ok(())
    }

    pub(super) fn text(&mut self, name: &str, text: &str) -> Result<(), Error> {
        self.write(name, |out| out.write_all(text.as_bytes()))
    }

    pub(super) fn artifact<T: Artifact>(&mut self, name: &str, stored: &Stored<T>) -> Result<(), Error> {
        self.write(name, |out| out.write_all(&stored.to_bytes().map_err(io::Error::other)?))
    }

    /// Puts the files in place, and deletes those of an earlier run that this one had no result for.
    pub(super) fn commit(self) -> Result<(), Error> {
        let mut stale = NAMES.map(|name| self.path.join(name)).to_vec();
        let was_a_run = self.path.join("report.html").is_file() && self.path.join("pairs.errand").is_file();
        for (path, file) in self.written {
            stale.retain(|other| *other != path);
            file.commit().map_err(|error| Error::Write(path, error))?;
        }
        for path in stale.into_iter().filter(|path| was_a_run && path.is_file()) {
            std::fs::remove_file(&path).map_err(|error| Error::Write(path, error))?;
        }
        Ok(())
    }
}
