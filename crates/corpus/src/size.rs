//! The size of a corpus, as a run judges it.

use errand_artifacts::{Reading, Shard};

use crate::Corpus;

/// How much a corpus holds.
#[derive(Clone, Copy)]
pub struct Size {
    /// The sentences of parser output.
    pub sentences: u64,
    /// The bytes of raw text.
    pub raw_bytes: u64,
    reading: Reading,
}

impl Size {
    /// The size of what was read.
    pub fn of(reading: &Reading) -> Self {
        Self { sentences: reading.sentences.kept, raw_bytes: reading.raw_bytes.of, reading: *reading }
    }

    /// Its size as raw text.
    pub fn text_bytes(self) -> u64 {
        self.reading.text_bytes()
    }
}

impl Corpus {
    /// Reads only a sample of the size of `shard` from now on.
    pub fn restrict(&mut self, shard: Shard) {
        self.sample(1.0 / f64::from(shard.count));
    }
}
