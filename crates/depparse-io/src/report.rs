//! The counts that let a summary say what was read and what was not.

use std::collections::BTreeSet;

use crate::Problem;

/// What reading found. Reports merged in the order of their batches equal the report of one batch.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// The documents begun. Later pieces of a document do not count again.
    pub documents: u64,
    /// The documents that have an entity.
    pub with_coreference: u64,
    /// The documents that have no words, and are left out.
    pub without_text: u64,
    /// The sentences read.
    pub sentences: u64,
    /// The words in them.
    pub words: u64,
    /// The sentences left out as malformed. A damaged line of JSON Lines counts as one.
    pub skipped: u64,
    /// Where and why, for the first [`Report::SHOWN`] of them.
    pub first_skipped: Vec<Problem>,
    /// The sentences that break their format's rules but were read all the same.
    pub repaired: u64,
    /// Where and why, for the first [`Report::SHOWN`] of them.
    pub first_repaired: Vec<Problem>,
    /// The sentences read in which no word has both a head and a known relation.
    pub without_heads: u64,
    /// The sentences read in which a noun or a verb has no lemma, or no word has one.
    pub without_lemmas: u64,
    /// The words whose relation is in none of the known schemes.
    pub unknown_labels: u64,
    /// The first [`Report::SHOWN`] such relations in alphabetical order.
    pub unknown_label_names: BTreeSet<String>,
}

impl Report {
    /// How many examples of each kind of fault are kept.
    pub const SHOWN: usize = 5;

    /// Adds the report of later input.
    pub fn merge(&mut self, later: Report) {
        self.documents += later.documents;
        self.with_coreference += later.with_coreference;
        self.without_text += later.without_text;
        self.sentences += later.sentences;
        self.words += later.words;
        self.skipped += later.skipped;
        self.repaired += later.repaired;
        self.without_heads += later.without_heads;
        self.without_lemmas += later.without_lemmas;
        self.unknown_labels += later.unknown_labels;
        keep_first(&mut self.first_skipped, later.first_skipped);
        keep_first(&mut self.first_repaired, later.first_repaired);
        later.unknown_label_names.into_iter().for_each(|name| self.name_label(name));
    }

    pub(crate) fn name_label(&mut self, name: String) {
        self.unknown_label_names.insert(name);
        if self.unknown_label_names.len() > Self::SHOWN {
            self.unknown_label_names.pop_last();
        }
    }
}

pub(crate) fn keep_first(kept: &mut Vec<Problem>, later: impl IntoIterator<Item = Problem>) {
    let room = Report::SHOWN.saturating_sub(kept.len());
    kept.extend(later.into_iter().take(room));
}
