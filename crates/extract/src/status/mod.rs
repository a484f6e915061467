//! Whether the text says that an event took place.
//!
//! Rules read the [`Cues`] of a clause from its sentence's tree, and these alone make it denied or supposed. A fitted
//! model then tells the events that happened from habits and states. [`of_document`] does both for every verb.

mod clause;
mod cues;
mod happened;
mod scope;
mod words;

use errand_artifacts::{Document, Status, Tree};
use errand_coref::Quotations;

pub use cues::{Cues, Modal};
pub use happened::{Occurrence, Weights};

/// The least log odds at which a verb has `happened`. This and the next three gave the best F1 in cross-validation on
/// LitBank's training novels.
const MIN_LOG_ODDS: f32 = -0.7;

/// Events come in scenes, and habits in descriptions. So a verb's log odds rise by this much times the excess of the
/// mean probability of the verbs within `SCENE` sentences over `USUAL_PROBABILITY`.
const WEIGHT_OF_SCENE: f32 = 2.0;
const SCENE: usize = 3;
const USUAL_PROBABILITY: f32 = 0.4;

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
    of_document_with(document, Weights::built_in())
}

/// [`of_document`] with weights of your own.
pub fn of_document_with(document: &Document, weights: &Weights) -> Statuses {
    let mut by_sentence: Vec<_> = document.sentences.iter().map(|sentence| vec![None; sentence.words.len()]).collect();
    let mut open = Vec::new();
    for_each_verb(document, |sentence, found| match found.status_by_rule() {
        Some(status) => by_sentence[sentence][found.verb] = Some(status),
        None => open.push(OpenVerb { sentence, word: found.verb, cues: found.cues, log_odds: weights.log_odds(found) }),
    });

    let mut sums = vec![0.0];
    for verb in &open {
        sums.push(sums[sums.len() - 1] + f64::from(probability(verb.log_odds)));
    }
    for verb in &open {
        let start = open.partition_point(|other| other.sentence + SCENE < verb.sentence);
        let end = open.partition_point(|other| other.sentence <= verb.sentence + SCENE);
        // The usual probability takes the verb's own place, so that a verb alone is judged as it stands.
        let total = (sums[end] - sums[start]) as f32 - probability(verb.log_odds) + USUAL_PROBABILITY;
        let scene = WEIGHT_OF_SCENE * (total / (end - start) as f32 - USUAL_PROBABILITY);
        by_sentence[verb.sentence][verb.word] = Some(status_by_odds(verb.log_odds + scene, verb.cues));
    }
    Statuses { by_sentence }
}

/// The status of the clause headed by `word`, whose cues are `cues`, in a sentence that is read on its own.
pub fn of_word(tree: &Tree, word: usize, cues: Cues) -> Status {
    let found = Occurrence { tree, verb: word, cues, is_quoted: false };
    found.status_by_rule().unwrap_or_else(|| status_by_odds(Weights::built_in().log_odds(&found), cues))
}

/// A verb whose status the rules leave open.
struct OpenVerb {
    sentence: usize,
    word: usize,
    cues: Cues,
    log_odds: f32,
}

fn probability(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

fn status_by_odds(log_odds: f32, cues: Cues) -> Status {
    if log_odds >= MIN_LOG_ODDS {
        Status::Happened
    } else if cues.purpose {
        Status::Supposed
    } else {
        Status::Habit
    }
}

/// Shows `visit` each verb of `document`, with the number of its sentence.
pub fn for_each_verb(document: &Document, mut visit: impl FnMut(usize, &Occurrence)) {
    let quotations = Quotations::find(document);
    for (index, sentence) in document.sentences.iter().enumerate() {
        let tree = Tree::new(sentence);
        let cues = Cues::of_words(&tree);
        for verb in (0..tree.len()).filter(|&word| tree.is_verb(word)) {
            let is_quoted = quotations.around(index, verb).is_some();
            visit(index, &Occurrence { tree: &tree, verb, cues: cues[verb], is_quoted });
        }
    }
}

impl Occurrence<'_> {
    /// Its status, if its cues settle that.
    fn status_by_rule(&self) -> Option<Status> {
        let Self { tree, verb, cues, is_quoted } = *self;
        // "Rinse the rice", "you will then rinse it". In speech these are requests.
        let is_instruction = cues.imperative || cues.addressed && cues.modal.is_some_and(Modal::may_instruct);
        let status = if cues.is_hypothetical() {
            Status::Supposed
        } else if cues.negated {
            Status::Denied
        } else if is_instruction {
            if is_quoted { Status::Supposed } else { Status::Habit }
        } else if cues.intended || cues.modal.is_some_and(|modal| !(cues.habitual && modal == Modal::Hypothetical)) {
            Status::Supposed
        } else if cues.habitual {
            Status::Habit
        } else if !tree.is_verb(verb) {
            if words::is_past(tree, verb) { Status::Happened } else { Status::Habit }
        } else if let Some(trip) = words::trip_of_errand(tree, verb).filter(|_| cues.purpose) {
            // A story that says "I went to the bakery to buy bread" does not also say that I bought it.
            if words::is_past(tree, trip) { Status::Happened } else { Status::Habit }
        } else {
            return None;
        };
        Some(status)
    }
}
