//! Files that appear whole or not at all, so that a failed run never replaces a good output.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

/// The temporary files now being written, for [`abandon_writes`].
static PENDING: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn pending() -> MutexGuard<'static, Vec<PathBuf>> {
    PENDING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Deletes the temporary file of every unfinished [`AtomicFile`], then runs `exit`, during which no new one
/// can start. For a signal handler, since no destructor runs when the process exits.
pub fn abandon_writes<T>(exit: impl FnOnce() -> T) -> T {
    let paths = pending();
    for path in paths.iter() {
        let _ = fs::remove_file(path);
    }
    exit()
}

/// A file written beside its destination and renamed by [`commit`](Self::commit). Dropping it leaves the
/// destination as it was. A destination that is a device or a pipe is written directly.
#[derive(Debug)]
pub struct AtomicFile {
    writer: BufWriter<File>,
    rename: Option<(TempPath, PathBuf)>,
}

impl AtomicFile {
    /// Starts writing `path`, creating its folder if need be.
    pub fn create(path: &Path) -> io::Result<Self> {
        let buffered = |file| BufWriter::with_capacity(1 << 16, file);
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|found| !found.is_file()) {
            let file = File::options().write(true).open(path)?;
            return Ok(Self { writer: buffered(file), rename: None });
        }
        // Resolving the path keeps a symbolic link and replaces what it points to.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().unwrap_or(&path);
        fs::create_dir_all(folder)?;
        let mut paths = pending();
        let (file, temporary) =
            tempfile::Builder::new().prefix(".errand-").make_in(folder, |path| File::create_new(path))?.into_parts();
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        paths.push(temporary.to_path_buf());
        Ok(Self { writer: buffered(file), rename: Some((temporary, path)) })
    }

    /// Puts the finished file in place.
    pub fn commit(self) -> io::Result<()> {
        Self::exchange(&[], vec![self])
    }

    /// Deletes the files `old` and then puts the finished files `new` in place, each in the order given.
    /// [`abandon_writes`] waits for all of it, so a signal leaves either the old files or the new.
    pub fn exchange(old: &[PathBuf], mut new: Vec<Self>) -> io::Result<()> {
        new.iter_mut().try_for_each(Write::flush)?;
        let renames: Vec<_> = new.iter_mut().filter_map(|file| file.rename.take()).collect();
        let mut paths = pending();
        paths.retain(|own| !renames.iter().any(|(temporary, _)| *own == **temporary));
        // Resolving a path keeps a symbolic link, as `create` does.
        old.iter().try_for_each(|path| fs::remove_file(fs::canonicalize(path)?))?;
        renames.into_iter().try_for_each(|(temporary, path)| Ok(temporary.persist(path)?))
    }

    /// Writes a whole file at once.
    pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
        let mut file = Self::create(path)?;
        file.write_all(bytes.as_ref())?;
        file.commit()
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

impl Drop for AtomicFile {
    fn drop(&mut self) {
        if let Some((temporary, _)) = &self.rename {
            pending().retain(|own| *own != **temporary);
        }
    }
}
