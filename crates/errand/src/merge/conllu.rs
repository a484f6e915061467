//! Shards of CoNLL-U, and how their batches go back into reading order.
//!
//! A shard's first comment holds its provenance. A comment before each batch gives the numbers of its file and of
//! the batch, its length, a checksum of the shard so far, and whether more follow:
//!
//! ```text
//! # errand_batch = 3 0 18211 9f2c61d07be0a4c5 last
//! ```

use std::io::{self, BufRead, BufReader, Read, Write};

use errand_artifacts::Provenance;
use errand_depparse_io::UniqueIds;
use errand_source::{Bytes, Source};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::Refusal;
use crate::Error;
use crate::corpus::Order;

const SHARD_MARK: &str = "# errand_shard = ";
const BATCH_MARK: &str = "# errand_batch = ";

/// No mark is longer than this.
const MARK_BYTES: u64 = 1 << 16;

/// The comment before a batch.
#[derive(Clone, Copy, Default)]
struct Mark {
    order: Order,
    length: u64,
    checksum: u64,
    is_last: bool,
}

impl Mark {
    /// The mark of `text`, in a shard whose checksum so far is `before`.
    fn new(order: Order, text: &[u8], is_last: bool, before: u64) -> Self {
        let mark = Self { order, length: text.len() as u64, checksum: before, is_last };
        Self { checksum: xxh3_64_with_seed(text, xxh3_64(mark.line().as_bytes())), ..mark }
    }

    fn line(&self) -> String {
        let Self { order: Order { file, batch }, length, checksum, is_last } = *self;
        format!("{BATCH_MARK}{file} {batch} {length} {checksum:016x} {}\n", if is_last { "last" } else { "more" })
    }

    fn parse(line: &str) -> Option<Self> {
        let parts: Vec<&str> = line.strip_prefix(BATCH_MARK)?.split_whitespace().collect();
        let [file, batch, length, checksum, end @ ("last" | "more")] = parts[..] else { return None };
        Some(Self {
            order: Order { file: file.parse().ok()?, batch: batch.parse().ok()? },
            length: length.parse().ok()?,
            checksum: u64::from_str_radix(checksum, 16).ok()?,
            is_last: end == "last",
        })
    }
}

/// Writes a shard. Each batch waits for the next, because its mark says whether it is the last.
pub(crate) struct ShardWriter<'a> {
    out: &'a mut (dyn Write + Send),
    /// The first line, until it is written.
    head: String,
    checksum: u64,
    waiting: Option<(Order, String)>,
}

impl<'a> ShardWriter<'a> {
    pub fn new(provenance: &Provenance, out: &'a mut (dyn Write + Send)) -> Self {
        let json = serde_json::to_string(provenance).expect("provenance has only string keys");
        let head = format!("{SHARD_MARK}{json}\n");
        Self { out, checksum: xxh3_64(head.as_bytes()), head, waiting: None }
    }

    pub fn add(&mut self, order: Order, text: String) -> io::Result<()> {
        if text.is_empty() {
            return Ok(());
        }
        match self.waiting.replace((order, text)) {
            Some((order, text)) => self.write(order, &text, false),
            None => Ok(()),
        }
    }

    pub fn finish(mut self) -> io::Result<()> {
        let (order, text) = self.waiting.take().unwrap_or_default();
        self.write(order, &text, true)
    }

    fn write(&mut self, order: Order, text: &str, is_last: bool) -> io::Result<()> {
        let mark = Mark::new(order, text.as_bytes(), is_last, self.checksum);
        self.checksum = mark.checksum;
        self.out.write_all((std::mem::take(&mut self.head) + &mark.line()).as_bytes())?;
        self.out.write_all(text.as_bytes())
    }
}

/// Reads a shard, and refuses one that is not as it was written.
pub(super) struct ShardReader {
    input: BufReader<Bytes>,
    checksum: u64,
    /// The mark of the batch that comes next; `None` after the last.
    next: Option<Mark>,
    pub provenance: Provenance,
}

impl ShardReader {
    pub fn open(source: &Source) -> Result<Self, Error> {
        let input = BufReader::new(source.open()?);
        let mut shard = Self { input, checksum: 0, next: None, provenance: Provenance::default() };
        let head = shard.line()?;
        let json = head.strip_prefix(SHARD_MARK).ok_or_else(|| Refusal::NotAShard(source.name().clone()))?;
        shard.provenance = serde_json::from_str(json).map_err(|_| shard.damaged())?;
        shard.checksum = xxh3_64(head.as_bytes());
        shard.next = Some(shard.mark()?);
        Ok(shard)
    }

    /// The text of the next batch.
    pub fn batch(&mut self) -> Result<Option<String>, Error> {
        let Some(mark) = self.next.take() else { return Ok(None) };
        let mut text = Vec::new();
        self.input.by_ref().take(mark.length).read_to_end(&mut text).map_err(|error| self.failed(error))?;
        self.checksum = Mark::new(mark.order, &text, mark.is_last, self.checksum).checksum;
        if self.checksum != mark.checksum || (mark.is_last && !self.line()?.is_empty()) {
            return Err(self.damaged());
        }
        if !mark.is_last {
            self.next = Some(self.mark()?);
        }
        String::from_utf8(text).map(Some).map_err(|_| self.damaged())
    }

    fn mark(&mut self) -> Result<Mark, Error> {
        Mark::parse(&self.line()?).ok_or_else(|| self.damaged())
    }

    fn line(&mut self) -> Result<String, Error> {
        let mut line = Vec::new();
        self.input.by_ref().take(MARK_BYTES).read_until(b'\n', &mut line).map_err(|error| self.failed(error))?;
        Ok(String::from_utf8_lossy(&line).into())
    }

    fn failed(&self, error: io::Error) -> Error {
        errand_source::Error::io(self.input.get_ref().name(), error).into()
    }

    fn damaged(&self) -> Error {
        Refusal::Damaged(self.input.get_ref().name().clone()).into()
    }
}

/// Writes the batches of `sources` to `out` in reading order.
pub(super) fn interleave(sources: &[&Source], ids: &mut UniqueIds, out: &mut dyn Write) -> Result<(), Error> {
    let mut shards: Vec<ShardReader> =
        sources.iter().map(|source| ShardReader::open(source)).collect::<Result<_, _>>()?;
    loop {
        let unfinished = shards.iter_mut().filter_map(|shard| Some((shard.next?.order, shard)));
        let Some((_, earliest)) = unfinished.min_by_key(|(order, _)| *order) else { return Ok(()) };
        let text = earliest.batch()?.unwrap_or_default();
        out.write_all(ids.rename(&text).as_bytes()).map_err(Error::Output)?;
    }
}
