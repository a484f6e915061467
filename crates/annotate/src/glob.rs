//! Paths with `*` at the end of a part, as in `lib/python3*/site-packages`.

use std::fs;
use std::path::{Path, PathBuf};

/// The paths under `root` that fit `pattern`, later names first.
pub(crate) fn expand(root: &Path, pattern: &str) -> Vec<PathBuf> {
    pattern.split('/').fold(vec![root.to_owned()], |paths, part| {
        let Some(stem) = part.strip_suffix('*') else { return paths.iter().map(|path| path.join(part)).collect() };
        let entries = paths.iter().flat_map(fs::read_dir).flatten().flatten();
        let fitting = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(stem));
        let mut found: Vec<PathBuf> = fitting.map(|entry| entry.path()).collect();
        found.sort_by(|a, b| b.cmp(a));
        found
    })
}
