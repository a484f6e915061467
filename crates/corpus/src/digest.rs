//! Digests of inputs, by which an artifact records what it was made from and a rerun knows what changed.

use std::io::{self, Write};
use std::path::Path;

use errand_source::Source;
use rayon::prelude::*;
use xxhash_rust::xxh3::{Xxh3Default, xxh3_128};

use crate::{Error, Record};

/// The digest of the names and stored bytes of `sources`. It is a sum, so the digests of shards add up to
/// that of the whole. A stream, which can be read only once, counts by its name alone.
pub fn of_sources<'a>(sources: impl IntoParallelIterator<Item = &'a Source>) -> Result<u128, Error> {
    let one = |source: &Source| {
        let mut hasher = Hasher(Xxh3Default::new());
        hasher.0.update(&xxh3_128(source.names().relative.as_bytes()).to_le_bytes());
        if source.size().is_some() {
            let mut bytes = io::BufReader::with_capacity(1 << 16, source.raw()?);
            io::copy(&mut bytes, &mut hasher).map_err(|error| errand_source::Error::io(source.name(), error))?;
        }
        Ok(hasher.0.digest128())
    };
    sources.into_par_iter().map(one).try_reduce(|| 0, |a, b| Ok(a.wrapping_add(b)))
}

/// The digest of the files and folders at `paths`.
pub fn of_paths(paths: &[impl AsRef<Path>]) -> Result<u128, Error> {
    of_sources(&errand_source::expand(paths)?)
}

/// The digest of texts in memory.
pub(crate) fn of_records(records: &[Record]) -> u128 {
    let mut hasher = Xxh3Default::new();
    for record in records {
        hasher.update(&(record.fields.len() as u64).to_le_bytes());
        let own = [&record.id, &record.text].map(|part| part.as_deref().unwrap_or_default());
        for part in own.into_iter().chain(record.fields.iter().flat_map(|(name, value)| [name.as_str(), value])) {
            hasher.update(&xxh3_128(part.as_bytes()).to_le_bytes());
        }
    }
    hasher.digest128()
}

struct Hasher(Xxh3Default);

impl Write for Hasher {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
