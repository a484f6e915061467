//! Reruns only what changed: an output is kept for as long as its inputs, its settings and the output itself
//! have the content that they had when it was made.

use std::fs;
use std::path::{Path, PathBuf};

use errand_artifacts::AtomicFile;
use xxhash_rust::xxh3::xxh3_128;

use crate::{Error, digest};

/// A folder of outputs, each with a hidden stamp of what it was made from.
#[derive(Clone, Debug)]
pub struct Cache {
    folder: PathBuf,
    program: u128,
}

/// An output that is up to date.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Output {
    /// Where it is.
    pub path: PathBuf,
    /// Whether it was there already.
    pub reused: bool,
}

impl Cache {
    /// A cache in `folder` for the running program. What another build of it made is not reused.
    pub fn new(folder: impl Into<PathBuf>) -> Result<Self, Error> {
        let program = std::env::current_exe().map_err(|error| errand_source::Error::io("the program", error))?;
        Ok(Self { folder: folder.into(), program: digest::of_paths(&[program])? })
    }

    /// Brings the file `name` up to date, calling `make` with its path unless it was last made from the same
    /// `inputs` (files or folders) and `settings`.
    pub fn update<E: From<Error>>(
        &self,
        name: &str,
        inputs: &[&Path],
        settings: &str,
        make: impl FnOnce(&Path) -> Result<(), E>,
    ) -> Result<Output, E> {
        let path = self.folder.join(name);
        let stamp_path = self.folder.join(format!(".{name}.stamp"));
        let made_from = [self.program, digest::of_paths(inputs).map_err(Error::from)?, xxh3_128(settings.as_bytes())];
        let stamp = || digest::of_paths(&[&path]).map(|output| format!("{made_from:x?} {output:x}\n"));
        let reused = fs::read_to_string(&stamp_path).is_ok_and(|old| stamp().is_ok_and(|new| old == new));
        if !reused {
            fs::create_dir_all(&self.folder).map_err(|error| Error::Write(self.folder.clone(), error))?;
            make(&path)?;
            AtomicFile::write(&stamp_path, stamp().map_err(Error::from)?)
                .map_err(|error| Error::Write(stamp_path, error))?;
        }
        Ok(Output { path, reused })
    }
}
