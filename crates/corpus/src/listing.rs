//! The files that lie among a user's stories and are none of them: backups, and errand's own results.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use errand_source::Source;

/// The file in which a run lists what it wrote to its folder, as lines of a hash, a tab and a relative path.
pub const RUN_MANIFEST: &str = ".errand-run";

/// What editors and other tools add to the name of a file's old or unfinished copy.
const BACKUP_SUFFIXES: [&str; 8] = ["~", ".bak", ".backup", ".orig", ".old", ".swp", ".tmp", ".save"];

/// Removes the clutter from `sources`, and returns a line about each thing removed.
pub(crate) fn drop_clutter(sources: &mut Vec<Source>) -> Vec<String> {
    let listed: HashSet<Arc<str>> = sources.iter().map(|source| source.name().clone()).collect();
    let mut runs = Runs::default();
    let mut ignored = Vec::new();
    let mut reported_runs = HashSet::new();
    sources.retain(|source| {
        if is_backup(source, &listed) {
            ignored.push(format!("{}: it is a backup; to read it, name it alone", source.name()));
            return false;
        }
        let Some(run) = source.path().filter(|_| source.in_folder()).and_then(|path| runs.that_wrote(path)) else {
            return true;
        };
        if reported_runs.insert(run.to_owned()) {
            ignored.push(format!("the results of an earlier run in {}", run.display()));
        }
        false
    });
    ignored
}

/// A file that the user named is a backup only if its original is `listed` too, as when a shell expands `*`.
fn is_backup(source: &Source, listed: &HashSet<Arc<str>>) -> bool {
    let name = source.name();
    let lower = name.to_ascii_lowercase();
    if let Some(suffix) = BACKUP_SUFFIXES.iter().find(|suffix| lower.ends_with(*suffix)) {
        return source.in_folder() || listed.contains(&name[..name.len() - suffix.len()]);
    }
    // Word's lock files, Emacs' autosaves, and the metadata that macOS puts in archives.
    let relative = &source.names().relative;
    let file = relative.rsplit('/').next().unwrap_or_default();
    source.in_folder()
        && (file.starts_with("~$") || (file.starts_with('#') && file.ends_with('#')) || relative.contains("__MACOSX/"))
}

/// For each folder looked at, the files that a run wrote to it, relative to it.
#[derive(Default)]
struct Runs(HashMap<PathBuf, Vec<PathBuf>>);

impl Runs {
    /// The output folder of the run that wrote `file`, if one did.
    fn that_wrote<'a>(&mut self, file: &'a Path) -> Option<&'a Path> {
        file.ancestors().skip(1).find(|&folder| {
            let written = self.0.entry(folder.into()).or_insert_with(|| results_in(folder));
            written.iter().any(|result| file.strip_prefix(folder) == Ok(result))
        })
    }
}

fn results_in(folder: &Path) -> Vec<PathBuf> {
    if let Ok(manifest) = fs::read_to_string(folder.join(RUN_MANIFEST)) {
        return manifest.lines().filter_map(|line| Some(line.split_once('\t')?.1.into())).collect();
    }
    if !(folder.join("report.html").is_file() && folder.join("pairs.errand").is_file()) {
        return Vec::new();
    }
    // Runs of format 1 have no manifest, and always used these names.
    let artifacts = ["pairs", "profile", "goals", "chains", "script"].map(|name| format!("{name}.errand"));
    let tables = ["pairs", "goals", "script"].map(|name| format!("tables/{name}.tsv"));
    let scores = ["md", "csv", "tex"].map(|form| ["goal", "cloze"].map(|task| format!("tables/{task}-scores.{form}")));
    let others = ["report.html", "script.dot"].map(String::from);
    [&artifacts, &tables[..], scores.as_flattened(), &others].concat().into_iter().map(PathBuf::from).collect()
}
