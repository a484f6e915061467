//! What a program needs to fit the resolver's [`Weights`]: the choices that it faces in a labelled text.

use errand_artifacts::Document;
use foldhash::HashMap;

use crate::resolution::Resolution;
use crate::text::Text;
use crate::tree::LowerTree;
pub use crate::weights::{Cue, Decision, Weights, read_weights};

/// One choice that the resolver faced. If no candidate is right, the right answer is a new entity.
#[derive(Clone, Debug)]
pub struct Example {
    /// What was being chosen.
    pub decision: Decision,
    /// The entities that it chose from.
    pub candidates: Vec<Candidate>,
}

/// One of the entities in an [`Example`].
#[derive(Clone, Debug)]
pub struct Candidate {
    /// Its cues, but for those whose value is zero.
    pub cues: Vec<Cue>,
    /// Whether most of its labelled mentions so far have the label of the phrase in question.
    pub is_right: bool,
}

/// Whose answers the resolver goes on from while it collects examples.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum History {
    /// Those of the labels, wherever there is one.
    Corrected,
    /// Its own, so that it also learns what to do after a mistake.
    Own,
}

/// The choices that the resolver faces in `document`, at every phrase whose head has a `label`. That function is
/// given the numbers of a sentence and of a word in it, and returns the number of the true entity.
pub fn examples(
    document: &Document,
    label: impl Fn(usize, usize) -> Option<usize>,
    weights: &Weights,
    history: History,
) -> Vec<Example> {
    let trees: Vec<_> = document.sentences.iter().map(LowerTree::new).collect();
    let text = Text::new(document, &trees);
    let labels = text.phrases.all.iter().enumerate().map(|(index, phrase)| {
        // A coordination shares its head with its first part, whose label that is.
        label(phrase.sentence, phrase.head).filter(|_| text.phrases.at(phrase.sentence, phrase.head) == Some(index))
    });
    let mut teacher = Teacher { labels: labels.collect(), history, seen: HashMap::default(), examples: Vec::new() };
    Resolution::run(&text, Chooser { weights, teacher: Some(&mut teacher) });
    teacher.examples
}

/// What a choice finds the entity of. A teacher knows the right answer from its label.
#[derive(Clone, Copy)]
pub(crate) enum Subject {
    Phrase(usize),
    Entity(usize),
    /// The speaker or addressee of a quotation that has no "I" or "you".
    Unspoken,
}

/// Picks the candidate with the highest score above zero, and shows the choice to the teacher if there is one.
pub(crate) struct Chooser<'a> {
    pub weights: &'a Weights,
    pub teacher: Option<&'a mut Teacher>,
}

impl Chooser<'_> {
    /// The best of `candidates`, which are entities with their cues.
    pub fn choose<const CUES: usize>(
        &mut self,
        decision: Decision,
        subject: Subject,
        candidates: impl Iterator<Item = (usize, [Cue; CUES])>,
    ) -> Option<usize> {
        let label = self.teacher.as_ref().and_then(|teacher| match subject {
            Subject::Phrase(phrase) => teacher.labels[phrase],
            Subject::Entity(entity) => teacher.label_of(entity),
            Subject::Unspoken => None,
        });
        let mut best = Best { entity: None, score: decision.score_of_none() };
        let mut best_right = Best { entity: None, score: f32::NEG_INFINITY };
        let mut shown = Vec::new();
        for (entity, cues) in candidates {
            let score = self.weights.score(decision, &cues);
            best.consider(entity, score);
            if let (Some(teacher), Some(label)) = (&self.teacher, label) {
                let is_right = teacher.label_of(entity) == Some(label);
                if is_right {
                    best_right.consider(entity, score);
                }
                shown.push(Candidate { cues: cues.into_iter().filter(|cue| cue.1 != 0.0).collect(), is_right });
            }
        }
        let Some(teacher) = self.teacher.as_mut().filter(|_| !shown.is_empty()) else { return best.entity };
        if decision == Decision::Addressee && best_right.entity.is_none() {
            return best.entity;
        }
        teacher.examples.push(Example { decision, candidates: shown });
        if teacher.history == History::Corrected { best_right.entity } else { best.entity }
    }

    /// Whether a teacher has put the true answer for `phrase` in place of the model's.
    pub fn is_corrected(&self, phrase: usize) -> bool {
        self.teacher.as_ref().is_some_and(|it| it.history == History::Corrected && it.labels[phrase].is_some())
    }

    /// Tells the teacher that `phrase` has been given to `entity`.
    pub fn observe(&mut self, phrase: usize, entity: usize) {
        if let Some(teacher) = &mut self.teacher
            && let Some(label) = teacher.labels[phrase]
        {
            *teacher.seen.entry(entity).or_default().entry(label).or_default() += 1;
        }
    }
}

/// The first candidate with the highest score so far.
struct Best {
    entity: Option<usize>,
    score: f32,
}

impl Best {
    fn consider(&mut self, entity: usize, score: f32) {
        if score > self.score {
            *self = Self { entity: Some(entity), score };
        }
    }
}

pub(crate) struct Teacher {
    /// The true entity of each phrase.
    labels: Vec<Option<usize>>,
    history: History,
    /// For each of the resolver's entities, how many of its mentions have each label.
    seen: HashMap<usize, HashMap<usize, usize>>,
    examples: Vec<Example>,
}

impl Teacher {
    fn label_of(&self, entity: usize) -> Option<usize> {
        self.seen.get(&entity)?.iter().max_by_key(|&(label, count)| (count, label)).map(|(&label, _)| label)
    }
}
