//! The output folder of a run, whose files belong together and are never a user's own.
//!
//! A hidden manifest lists the files that errand wrote, each as `<hash>\t<path>`. A later run replaces or deletes only
//! what still has the listed content, and refuses to start if any other file is in its way.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use errand_artifacts::{Artifact, AtomicFile, Envelope, Stored};
use xxhash_rust::xxh3::Xxh3Default;

use super::{goals, scripts};
use crate::Error;
use crate::corpus::RUN_MANIFEST as MANIFEST;
use crate::output::Refusal;

pub(super) const REPORT: &str = "report.html";

/// Every file that a run can write.
pub(super) fn names() -> impl DoubleEndedIterator<Item = &'static str> {
    [&[REPORT, crate::trips::TABLE], goals::FILES, scripts::FILES, super::events::FILES].into_iter().flatten().copied()
}

/// Checks that a run's results can be saved in the folder `out`, so that a refusal need not wait for the run.
pub fn check_folder(out: &Path) -> Result<(), Error> {
    earlier_files(out).map(drop)
}

/// The manifest's lines for the results of an earlier run that are in `folder`.
fn earlier_files(folder: &Path) -> Result<BTreeSet<String>, Error> {
    if folder.exists() && !folder.is_dir() {
        return Err(Refusal::NotAFolder(folder.into()).into());
    }
    let manifest = fs::read_to_string(folder.join(MANIFEST)).ok();
    let is_format_1_run = manifest.is_none() && is_format_1_run(folder);
    let mut lines = BTreeSet::new();
    for name in names().filter(|name| folder.join(name).exists()) {
        let path = folder.join(name);
        let mut hasher = Hashing::new(io::sink());
        let hashed = fs::File::open(&path).and_then(|mut file| io::copy(&mut file, &mut hasher));
        hashed.map_err(|error| Error::Write(path.clone(), error))?;
        let line = hasher.manifest_line(name);
        let is_listed = manifest.iter().flat_map(|manifest| manifest.lines()).any(|listed| listed == line);
        if !(is_listed || (is_format_1_run && FORMAT_1_NAMES.split(' ').any(|old| name.starts_with(old)))) {
            return Err(Refusal::NotOfARun(path).into());
        }
        lines.insert(line);
    }
    Ok(lines)
}

/// How the names of the files of a format 1 run start.
const FORMAT_1_NAMES: &str = "report.html pairs.errand profile.errand goals.errand chains.errand script.errand script.dot \
    tables/pairs.tsv tables/goals.tsv tables/script.tsv tables/goal-scores. tables/cloze-scores.";

/// Runs of format 1 left no manifest, but always errand's page beside an artifact of pairs.
fn is_format_1_run(folder: &Path) -> bool {
    let has_page = fs::read_to_string(folder.join(REPORT)).is_ok_and(|page| page.contains(" · errand</title>"));
    has_page && fs::read(folder.join("pairs.errand")).is_ok_and(|bytes| Envelope::open(&bytes).is_ok())
}

/// Where the files of a run go.
pub(super) enum Folder {
    Disk(OnDisk),
    Memory(BTreeMap<String, Vec<u8>>),
}

impl Folder {
    /// Writes the file `name`, which must be in one of the lists of `FILES`.
    pub(super) fn write(
        &mut self,
        name: &str,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        debug_assert!(names().any(|known| known == name), "{name} is not listed");
        match self {
            Self::Disk(disk) => disk.write(name, write),
            Self::Memory(files) => write(files.entry(name.into()).or_default()).map_err(Error::Output),
        }
    }

    pub(super) fn text(&mut self, name: &str, text: &str) -> Result<(), Error> {
        self.write(name, |out| out.write_all(text.as_bytes()))
    }

    pub(super) fn artifact<T: Artifact>(&mut self, name: &str, stored: &Stored<T>) -> Result<(), Error> {
        self.write(name, |out| out.write_all(&stored.to_bytes().map_err(io::Error::other)?))
    }

    /// Writes `rows` as JSON Lines.
    pub(super) fn rows(
        &mut self,
        name: &str,
        rows: impl IntoIterator<Item = impl serde::Serialize>,
    ) -> Result<(), Error> {
        self.write(name, |out| {
            rows.into_iter().try_for_each(|row| {
                serde_json::to_writer(&mut *out, &row)?;
                writeln!(out)
            })
        })
    }

    /// Puts the files on disk in place, or returns those in memory.
    pub(super) fn finish(self) -> Result<BTreeMap<String, Vec<u8>>, Error> {
        match self {
            Self::Disk(disk) => disk.commit().map(|()| BTreeMap::new()),
            Self::Memory(files) => Ok(files),
        }
    }
}

/// The files of one run, which are hidden until [`commit`](Self::commit).
pub(super) struct OnDisk {
    path: PathBuf,
    earlier: BTreeSet<String>,
    lines: BTreeSet<String>,
    written: Vec<AtomicFile>,
}

impl OnDisk {
    pub(super) fn new(path: &Path) -> Result<Self, Error> {
        Ok(Self { path: path.into(), earlier: earlier_files(path)?, lines: BTreeSet::new(), written: Vec::new() })
    }

    fn write(&mut self, name: &str, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
        let path = self.path.join(name);
        let failed = |error| Error::Write(path.clone(), error);
        let mut out = io::BufWriter::with_capacity(1 << 16, Hashing::new(AtomicFile::create(&path).map_err(failed)?));
        write(&mut out).map_err(failed)?;
        let hashed = out.into_inner().map_err(|error| failed(error.into_error()))?;
        self.lines.insert(hashed.manifest_line(name));
        self.written.push(hashed.inner);
        Ok(())
    }

    /// Deletes the earlier run's files, the report first, and puts this run's in place, the report last. So even a
    /// process that is killed outright never leaves files of two runs together, nor a report without its tables.
    fn commit(self) -> Result<(), Error> {
        let failed = |error| Error::Write(self.path.clone(), error);
        let manifest =
            |lines: &mut dyn Iterator<Item = &String>| lines.map(|line| format!("{line}\n")).collect::<String>();
        // Until the exchange is over, the files of both runs are errand's to replace.
        let manifest_path = self.path.join(MANIFEST);
        AtomicFile::write(&manifest_path, manifest(&mut self.earlier.union(&self.lines))).map_err(failed)?;
        let is_earlier = |name: &&str| self.earlier.iter().any(|line| line.split('\t').nth(1) == Some(name));
        let earlier: Vec<PathBuf> = names().filter(is_earlier).map(|name| self.path.join(name)).collect();
        AtomicFile::exchange(&earlier, self.written).map_err(failed)?;
        AtomicFile::write(&manifest_path, manifest(&mut self.lines.iter())).map_err(failed)
    }
}

/// A writer that also hashes what passes through it.
struct Hashing<W> {
    inner: W,
    hasher: Xxh3Default,
}

impl<W> Hashing<W> {
    fn new(inner: W) -> Self {
        Self { inner, hasher: Xxh3Default::new() }
    }

    fn manifest_line(&self, name: &str) -> String {
        format!("{:016x}\t{name}", self.hasher.digest())
    }
}

impl<W: Write> Write for Hashing<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.inner.write(bytes)?;
        self.hasher.update(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}
