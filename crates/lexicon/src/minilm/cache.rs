//! Computed phrase vectors on disk, as records of one size that are only ever appended.
//!
//! | Bytes | Field, little-endian |
//! |---|---|
//! | 16 | XXH3-128 of the phrase |
//! | 8 | XXH3-64 of the vector's bytes, seeded with the phrase's hash |
//! | 1536 | the vector |
//!
//! A record that is torn or fails its checksum is ignored, so readers need no lock.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::Path;

use foldhash::HashMap;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed, xxh3_128};

use super::Vector;

const RECORD: usize = 24 + size_of::<Vector>();

/// A file larger than this, which is 690,000 phrases, is started afresh.
const SIZE_LIMIT: u64 = 1 << 30;

fn key(phrase: &str) -> [u8; 16] {
    xxh3_128(phrase.as_bytes()).to_le_bytes()
}

fn checksum_of(key: &[u8], numbers: &[u8]) -> [u8; 8] {
    xxh3_64_with_seed(numbers, xxh3_64(key)).to_le_bytes()
}

/// The vectors that the file has for `phrases`.
pub(super) fn read<'a>(path: &Path, phrases: &[&'a str]) -> io::Result<HashMap<&'a str, Vector>> {
    let wanted: HashMap<[u8; 16], &str> = phrases.iter().map(|&phrase| (key(phrase), phrase)).collect();
    let mut file = BufReader::with_capacity(1 << 18, File::open(path)?);
    let (mut found, mut record) = (HashMap::default(), [0; RECORD]);
    while found.len() < wanted.len() && file.read_exact(&mut record).is_ok() {
        let (key, checksum, numbers) = (&record[..16], &record[16..24], &record[24..]);
        if let Some(&phrase) = wanted.get(key).filter(|_| checksum == checksum_of(key, numbers)) {
            found.insert(phrase, std::array::from_fn(|at| f32::from_le_bytes(numbers.as_chunks().0[at])));
        }
    }
    Ok(found)
}

pub(super) fn append(path: &Path, vectors: &[(&str, Vector)]) -> io::Result<()> {
    std::fs::create_dir_all(path.parent().unwrap_or(path))?;
    let mut file = File::options().create(true).write(true).truncate(false).open(path)?;
    // Where the file system has no locks, writers may tear each other's records, which readers then ignore.
    let _ = file.lock();
    let size = file.metadata()?.len();
    let whole = if size > SIZE_LIMIT { 0 } else { size - size % RECORD as u64 };
    file.set_len(whole)?;
    file.seek(SeekFrom::Start(whole))?;
    let mut file = BufWriter::with_capacity(1 << 18, file);
    for (phrase, vector) in vectors {
        let numbers = vector.map(f32::to_le_bytes);
        let numbers = numbers.as_flattened();
        file.write_all(&[&key(phrase)[..], &checksum_of(&key(phrase), numbers), numbers].concat())?;
    }
    file.flush()
}
