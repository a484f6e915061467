//! What a source is called.
//!
//! A message must lead the user to the file, so it gives the path as typed. A result may be published, so it names
//! the file relative to the input and says nothing of the machine.

use std::collections::{BTreeSet, HashMap};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

/// The names of one source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Names {
    /// The path as the user gave it, for messages.
    pub given: Arc<str>,
    /// The path relative to the input, with `/` between its parts, for results.
    pub relative: Arc<str>,
    /// What its documents are named after. No other file of the same input has it.
    pub stem: Arc<str>,
}

impl Names {
    /// The names of a source that is the whole input.
    pub fn new(given: &str) -> Self {
        let file = Path::new(given).file_name().and_then(|name| name.to_str()).unwrap_or(given);
        Self { given: given.into(), relative: file.into(), stem: stem(given).into() }
    }

    /// The folder that holds it, relative to the input. A file at the top has none.
    pub fn folder(&self) -> Option<&str> {
        self.relative.rsplit_once('/').map(|(folder, _)| folder)
    }
}

/// The file's name without a compression suffix.
pub fn unpacked(file: &str) -> &Path {
    Path::new([".gz", ".zst", ".bz2", ".xz"].iter().find_map(|suffix| file.strip_suffix(suffix)).unwrap_or(file))
}

/// A file's name without its folder or extension: `tales/mill.txt.gz` gives `mill`, and `<stdin>` gives `stdin`.
pub fn stem(file: &str) -> &str {
    unpacked(file).file_stem().and_then(|stem| stem.to_str()).unwrap_or(file).trim_matches(['<', '>'])
}

/// The parts of a path, with `.` and `..` worked out and no root.
pub(crate) fn parts(path: &Path) -> Vec<String> {
    let mut parts = Vec::new();
    for component in path.components() {
        match component {
            Component::Normal(part) => parts.push(part.to_string_lossy().into_owned()),
            Component::ParentDir => _ = parts.pop(),
            Component::Prefix(_) | Component::RootDir | Component::CurDir => {}
        }
    }
    parts
}

/// For each of the absolute `folders`, the last parts of its path: as few as tell them all apart. So one folder has
/// none, and `/data/dentist` and `/data/bus` have one each.
pub(crate) fn distinguishing_parts(folders: &[PathBuf]) -> Vec<Vec<String>> {
    let paths: Vec<Vec<String>> = folders.iter().map(|folder| parts(folder)).collect();
    let shared = match paths.split_first() {
        Some((first, others)) => {
            (0..first.len()).take_while(|&at| others.iter().all(|other| other.get(at) == first.get(at))).count()
        }
        None => 0,
    };
    let tails = |length: usize| paths.iter().map(move |path| &path[path.len().saturating_sub(length).max(shared)..]);
    let distinct = paths.iter().collect::<BTreeSet<_>>().len();
    let mut length = 1;
    while tails(length).collect::<BTreeSet<_>>().len() < distinct {
        length += 1;
    }
    tails(length).map(<[String]>::to_vec).collect()
}

/// Lengthens the stems that several files share: first by their folders, then by their extensions.
pub(crate) fn make_stems_distinct(files: &mut [Names]) {
    let with_folder = |names: &Names| match names.folder() {
        Some(folder) => format!("{folder}/{}", names.stem).into(),
        None => names.stem.clone(),
    };
    lengthen_shared_stems(files, with_folder);
    lengthen_shared_stems(files, |names| names.relative.clone());
}

fn lengthen_shared_stems(files: &mut [Names], longer: impl Fn(&Names) -> Arc<str>) {
    let mut uses = HashMap::<Arc<str>, usize>::new();
    for names in files.iter() {
        *uses.entry(names.stem.clone()).or_default() += 1;
    }
    for names in files {
        if uses[&names.stem] > 1 {
            names.stem = longer(names);
        }
    }
}
