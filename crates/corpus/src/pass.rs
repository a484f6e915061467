//! What a stage brings to one reading of a corpus.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use errand_artifacts::{Document, Shard};
use errand_source::Source;

use crate::{Error, Position};

/// What one pass over a corpus wants of it. Start from [`Corpus::pass`](crate::Corpus::pass).
#[derive(Clone, Copy)]
pub struct Pass<'a> {
    /// What the progress bar calls it.
    pub task: &'a str,
    /// Read the input's coreference.
    pub entities: bool,
    /// Resolve documents that have none.
    pub resolve: bool,
    /// The labels of the trees of raw text; `None` refuses raw text.
    pub raw: Option<Labels>,
    /// Parse only the sentences of raw text that this passes.
    pub prefilter: Option<&'a dyn Selection>,
    /// Record the raw files here, for a second pass.
    pub record: Option<&'a RawFiles>,
    /// Read only the raw files that a first pass recorded. Their documents count as continued.
    pub replay: Option<&'a RawFiles>,
    /// Deal the batches in reading order.
    pub in_order: bool,
    /// Read only this part of the corpus.
    pub shard: Option<Shard>,
}

/// The scheme of a parsed tree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Labels {
    /// Universal Dependencies v2, which every stage reads.
    #[default]
    Universal,
    /// The model's own tree and labels.
    Spacy,
}

/// Chooses the parts of raw text that are worth parsing.
pub trait Selection: Sync {
    /// The byte ranges of `paragraph` to parse, in order, each a whole number of sentences.
    fn select(&self, paragraph: &str) -> Vec<Range<usize>>;
}

/// One thread's share of a stage.
pub trait Visitor: Send {
    /// Takes in a document of the batch `at`. A batch's documents come in order; batches come in any.
    fn document(&mut self, at: Position, document: &Document);

    /// Follows a batch's documents, also where it has none or belongs to another shard.
    fn end_batch(&mut self, _: Position) -> Result<(), Error> {
        Ok(())
    }
}

/// The raw files that a first pass met, by number. A stream is held as a copy.
#[derive(Default)]
pub struct RawFiles(Mutex<BTreeMap<u32, Source>>);

impl RawFiles {
    /// Whether there were none, so that a second pass has nothing to do.
    pub fn is_empty(&self) -> bool {
        self.files().is_empty()
    }

    pub(crate) fn files(&self) -> MutexGuard<'_, BTreeMap<u32, Source>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
