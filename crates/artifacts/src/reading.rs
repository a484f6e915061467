//! How much of a corpus was read, as counts that programs can test and that add up over shards.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

/// How many items passed a step, of how many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kept {
    /// Those that passed.
    pub kept: u64,
    /// All of them.
    pub of: u64,
}

impl Kept {
    /// Counts one more item.
    pub fn count(&mut self, is_kept: bool) {
        *self += Self { kept: is_kept.into(), of: 1 };
    }
}

impl AddAssign for Kept {
    fn add_assign(&mut self, other: Self) {
        self.kept = self.kept.saturating_add(other.kept);
        self.of = self.of.saturating_add(other.of);
    }
}

/// What was read of a corpus.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reading {
    /// The files that were read, of those listed.
    pub files: Kept,
    /// The sentences of parser output that were well formed.
    pub sentences: Kept,
    /// Of those, the ones with a dependency tree.
    pub trees: Kept,
    /// The raw documents that have any text.
    pub texts: Kept,
    /// Of those, the ones in English.
    pub english: Kept,
    /// The bytes of cleaned raw text that were parsed.
    pub raw_bytes: Kept,
    /// The documents that came with coreference. Counted only by stages that read it.
    pub own_coreference: Kept,
    /// Of the other documents, the ones that a resolver worked on.
    pub resolved: Kept,
}

impl Reading {
    /// The usual length of a sentence as text.
    const SENTENCE_BYTES: u64 = 100;

    /// Whether any document has coreference.
    pub fn has_coreference(&self) -> bool {
        self.own_coreference.kept > 0 || self.resolved.kept > 0
    }

    /// The size of the corpus as raw text. That of parser output is estimated from its sentences.
    pub fn text_bytes(&self) -> u64 {
        self.raw_bytes.of.saturating_add(self.sentences.kept.saturating_mul(Self::SENTENCE_BYTES))
    }
}

impl AddAssign for Reading {
    fn add_assign(&mut self, other: Self) {
        self.files += other.files;
        self.sentences += other.sentences;
        self.trees += other.trees;
        self.texts += other.texts;
        self.english += other.english;
        self.raw_bytes += other.raw_bytes;
        self.own_coreference += other.own_coreference;
        self.resolved += other.resolved;
    }
}
