//! Puts the batches of CoNLL-U shards back in reading order.

use std::io::{self, BufRead, BufReader, Read, Write};

use errand_artifacts::Provenance;
use errand_source::{Bytes, Source};

use super::Refusal;
use crate::Error;
use crate::conllu::{BATCH_MARK, SHARD_MARK};

/// No mark is longer than this.
const MARK_BYTES: u64 = 1 << 16;

pub(super) struct Shard(BufReader<Bytes>);

impl Shard {
    pub(super) fn open(source: &Source) -> Result<Self, Error> {
        Ok(Self(BufReader::new(source.open()?)))
    }

    fn line(&mut self) -> Result<String, Error> {
        let mut line = Vec::new();
        let read = self.0.by_ref().take(MARK_BYTES).read_until(b'\n', &mut line);
        read.map_err(|error| errand_source::Error::io(self.0.get_ref().name(), error))?;
        Ok(String::from_utf8_lossy(&line).into())
    }

    fn damaged(&self) -> Error {
        Refusal::Damaged(self.0.get_ref().name().clone()).into()
    }

    /// Reads the first line; `None` if it is not a shard's.
    pub(super) fn provenance(&mut self) -> Result<Option<Provenance>, Error> {
        Ok(self.line()?.strip_prefix(SHARD_MARK).and_then(|json| serde_json::from_str(json).ok()))
    }

    /// Reads the next mark: the numbers of the file and the batch, and the batch's length.
    fn mark(&mut self) -> Result<Option<[u64; 3]>, Error> {
        let line = self.line()?;
        if line.is_empty() {
            return Ok(None);
        }
        let numbers =
            |mark: &str| mark.split_whitespace().map(|number| number.parse().ok()).collect::<Option<Vec<_>>>();
        let mark = line.strip_prefix(BATCH_MARK).and_then(numbers).and_then(|numbers| numbers.try_into().ok());
        mark.map(Some).ok_or_else(|| self.damaged())
    }
}

pub(super) fn interleave(sources: &[&Source], out: &mut dyn Write) -> Result<(), Error> {
    let mut shards = Vec::new();
    for source in sources {
        let mut shard = Shard::open(source)?;
        shard.provenance()?;
        shards.push((shard.mark()?, shard));
    }
    while let Some((mark, shard)) = shards.iter_mut().filter(|(mark, _)| mark.is_some()).min_by_key(|(mark, _)| *mark) {
        let length = mark.map_or(0, |[_, _, length]| length);
        if io::copy(&mut shard.0.by_ref().take(length), out).map_err(Error::Output)? != length {
            return Err(shard.damaged());
        }
        *mark = shard.mark()?;
    }
    Ok(())
}
