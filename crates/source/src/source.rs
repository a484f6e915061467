//! One thing to read, wherever its bytes are.

use std::fs::{self, File};
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use crate::{Bytes, Error, Names};

/// Something to read: a file, a pipe, standard input, or bytes in memory.
#[derive(Clone, Debug)]
pub struct Source {
    pub(crate) names: Names,
    pub(crate) in_folder: bool,
    place: Place,
}

#[derive(Clone, Debug)]
enum Place {
    Path(PathBuf),
    Stdin,
    Memory(Arc<[u8]>),
    Spool { file: Arc<Mutex<File>>, size: u64 },
}

impl Source {
    /// The file or pipe at `path`; standard input if it is `-`.
    pub fn new(path: impl AsRef<Path>) -> Self {
        let path = path.as_ref();
        if path == Path::new("-") {
            Self { names: Names::new("<stdin>"), in_folder: false, place: Place::Stdin }
        } else {
            Self { names: Names::new(&path.to_string_lossy()), in_folder: false, place: Place::Path(path.into()) }
        }
    }

    /// Bytes in memory, called `name` in messages.
    pub fn memory(name: &str, bytes: impl Into<Arc<[u8]>>) -> Self {
        Self { names: Names::new(name), in_folder: false, place: Place::Memory(bytes.into()) }
    }

    /// The same source, with its documents named after `stem`.
    pub fn with_stem(&self, stem: Arc<str>) -> Self {
        Self { names: Names { stem, ..self.names.clone() }, ..self.clone() }
    }

    /// The same source, read from a copy of `bytes` in a temporary file. The file has no name, so the system
    /// deletes it however the process ends.
    pub fn spooled(&self, mut bytes: impl Read) -> Result<Self, Error> {
        let (file, size) = self.copy_to_file(&mut bytes)?;
        Ok(Self { place: Place::Spool { file: Arc::new(Mutex::new(file)), size }, ..self.clone() })
    }

    /// What messages call it: its path as the user gave it.
    pub fn name(&self) -> &Arc<str> {
        &self.names.given
    }

    /// All its names.
    pub fn names(&self) -> &Names {
        &self.names
    }

    /// Its path, if it has one.
    pub fn path(&self) -> Option<&Path> {
        match &self.place {
            Place::Path(path) => Some(path),
            Place::Stdin | Place::Memory(_) | Place::Spool { .. } => None,
        }
    }

    /// Whether it was found in a folder, and not named by the user.
    pub fn in_folder(&self) -> bool {
        self.in_folder
    }

    /// Its size as stored. `None` means a stream, which can be read only once.
    pub fn size(&self) -> Option<u64> {
        match &self.place {
            Place::Path(path) => fs::metadata(path).ok().filter(|found| found.is_file()).map(|found| found.len()),
            Place::Stdin => None,
            Place::Memory(bytes) => Some(bytes.len() as u64),
            Place::Spool { size, .. } => Some(*size),
        }
    }

    /// Its bytes as stored.
    pub fn raw(&self) -> Result<Box<dyn Read + Send>, Error> {
        Ok(match &self.place {
            Place::Path(path) => Box::new(File::open(path).map_err(|error| Error::io(self.name(), error))?),
            Place::Stdin => Box::new(io::stdin()),
            Place::Memory(bytes) => Box::new(Cursor::new(bytes.clone())),
            Place::Spool { file, .. } => Box::new(SpoolReader { file: file.clone(), position: 0 }),
        })
    }

    /// Its decompressed bytes as a file, for formats that are not read from start to end.
    pub fn seekable(&self) -> Result<File, Error> {
        let mut bytes = self.open()?;
        match self.path() {
            Some(path) if self.size().is_some() && !bytes.is_compressed() => {
                File::open(path).map_err(|error| Error::io(self.name(), error))
            }
            _ => self.copy_to_file(&mut bytes).map(|(file, _)| file),
        }
    }

    /// A temporary file with no name that holds `bytes`, and its size.
    fn copy_to_file(&self, bytes: &mut dyn Read) -> Result<(File, u64), Error> {
        let mut file = tempfile::tempfile().map_err(|error| Error::io(std::env::temp_dir().display(), error))?;
        let size = io::copy(bytes, &mut file).map_err(|error| Error::io(self.name(), error))?;
        Ok((file, size))
    }

    /// Its bytes, decompressed.
    pub fn open(&self) -> Result<Bytes, Error> {
        Bytes::named(self.names.clone(), self.raw()?)
    }
}

/// A file with no name cannot be opened again, so its readers share it and each keeps its own position.
struct SpoolReader {
    file: Arc<Mutex<File>>,
    position: u64,
}

impl Read for SpoolReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.position))?;
        let count = file.read(buffer)?;
        self.position += count as u64;
        Ok(count)
    }
}
