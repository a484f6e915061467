//! From the paths that a user types to the list of things to read.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::names::{distinguishing_parts, make_stems_distinct, parts};
use crate::{Error, Names, Source};

/// Lists what `paths` name, in the order given. A folder gives its files at any depth, sorted by name, without
/// hidden ones. A file that is named twice is listed once.
pub fn expand(paths: &[impl AsRef<Path>]) -> Result<Vec<Source>, Error> {
    let paths: Vec<&Path> = paths.iter().map(AsRef::as_ref).collect();
    let inputs: Vec<Input> =
        paths.iter().filter(|path| !is_stdin(path)).map(|path| Input::new(path)).collect::<Result<_, _>>()?;
    let folders: Vec<PathBuf> = inputs.iter().map(|input| input.folder.clone()).collect();
    let mut inputs = inputs.iter().zip(distinguishing_parts(&folders));

    let mut sources = Vec::new();
    for path in &paths {
        if is_stdin(path) {
            sources.push(Source::new(path));
        } else if let Some((input, prefix)) = inputs.next() {
            input.list(&prefix, &mut sources)?;
        }
    }
    if paths.len() > 1 {
        let mut seen = HashSet::new();
        sources.retain(|source| seen.insert(source.path().map(|path| fs::canonicalize(path).unwrap_or(path.into()))));
    }
    Ok(sources)
}

/// Gives each source a [stem](Names::stem) of its own, so that `a/1.txt` and `b/1.txt` name different documents.
pub fn distinguish(sources: Vec<&mut Source>) {
    let mut names: Vec<Names> = sources.iter().map(|source| source.names().clone()).collect();
    make_stems_distinct(&mut names);
    for (source, names) in sources.into_iter().zip(names) {
        source.names = names;
    }
}

fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// A path that the user gave.
struct Input<'a> {
    path: &'a Path,
    is_folder: bool,
    /// The absolute path of the folder that it is, or that holds it.
    folder: PathBuf,
}

impl<'a> Input<'a> {
    fn new(path: &'a Path) -> Result<Self, Error> {
        let failed = |error| Error::io(path.display(), error);
        let is_folder = fs::metadata(path).map_err(failed)?.is_dir();
        let mut folder = std::path::absolute(path).map_err(failed)?;
        if !is_folder {
            folder.pop();
        }
        Ok(Self { path, is_folder, folder })
    }

    /// Adds its files to `sources`, with relative names that start with `prefix`.
    fn list(&self, prefix: &[String], sources: &mut Vec<Source>) -> Result<(), Error> {
        let source = |path: &Path, within: &Path| {
            let mut source = Source::new(path);
            source.names.relative = [prefix, &parts(within)].concat().join("/").into();
            source.in_folder = self.is_folder;
            source
        };
        if !self.is_folder {
            sources.push(source(self.path, Path::new(self.path.file_name().unwrap_or_default())));
            return Ok(());
        }
        let before = sources.len();
        let is_visible =
            |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
        for entry in WalkDir::new(self.path).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_visible)
        {
            let entry = entry.map_err(|error| Error::io(self.path.display(), error.into()))?;
            if entry.file_type().is_file() {
                sources.push(source(entry.path(), entry.path().strip_prefix(self.path).unwrap_or(entry.path())));
            }
        }
        if sources.len() == before {
            return Err(Error::EmptyFolder(self.path.display().to_string()));
        }
        Ok(())
    }
}
