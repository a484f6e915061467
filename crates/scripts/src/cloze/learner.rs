//! The default model as a row of the cloze's tables.

use errand_narrative_chains::{Fold, Learner, Outcome};

use super::{Part, Ranker};

/// Trains a [`Ranker`] on each fold.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DefaultLearner {
    /// The parts to leave out.
    pub without: Vec<Part>,
}

impl Learner for DefaultLearner {
    fn name(&self) -> String {
        "default".into()
    }

    fn train_and_test(&self, fold: &Fold) -> Outcome {
        let mut without = self.without.clone();
        // Weights that were fitted with the story in view would mislead on gaps that come without one.
        if !fold.tests.iter().any(|test| test.gap().has_story()) {
            without.extend(Part::BEYOND_THE_CHAIN);
        }
        Outcome::of(&Ranker::train_without(&fold.training, &fold.prior, &without), fold)
    }
}
