//! Whether the text says that an event took place.
//!
//! [`Cues`] are read from one sentence's tree. [`of_document`] turns them into a [`Status`] for every verb.

mod cues;
mod words;

use errand_artifacts::{Document, Status, Tree};

pub use cues::{Cues, Modal};

/// The status of every verb of one document.
#[derive(Clone, Debug)]
pub struct Statuses {
    by_sentence: Vec<Vec<Option<Status>>>,
}

impl Statuses {
    /// The status of word number `word` of sentence number `sentence`; `None` if that is not a verb.
    pub fn get(&self, sentence: usize, word: usize) -> Option<Status> {
        *self.by_sentence.get(sentence)?.get(word)?
    }
}

/// The status of every verb of `document`, in time linear in its words.
pub fn of_document(document: &Document) -> Statuses {
    let by_sentence = document.sentences.iter().map(|sentence| {
        let tree = Tree::new(sentence);
        let cues = Cues::of_words(&tree);
        (0..tree.len()).map(|word| tree.is_verb(word).then(|| of_word(&tree, word, cues[word]))).collect()
    });
    Statuses { by_sentence: by_sentence.collect() }
}

/// The status of the clause headed by `verb`, whose cues are `cues`.
pub fn of_word(tree: &Tree, verb: usize, cues: Cues) -> Status {
    if cues.is_hypothetical() {
        Status::Supposed
    } else if cues.negated {
        Status::Denied
    } else if cues.modal.is_some() || cues.intended || cues.purpose {
        Status::Supposed
    } else if cues.habitual || cues.imperative || matches!(tree.tag(verb), "VBZ" | "VBP") {
        Status::Habit
    } else {
        Status::Happened
    }
}
