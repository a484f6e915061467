//! What can be scored on folds: anything that trains a model on a fold and ranks the answers of its tests.

use std::fmt;
use std::sync::Arc;

use errand_metrics::ranks::Summary;
use rayon::prelude::*;

use crate::{ClozeModel, Corpus, Fold, Grader, Test, unseen};

/// A way of training cloze models. [`learner`] makes one from a function.
pub trait Learner: Send + Sync {
    /// The model's name in tables.
    fn name(&self) -> String;

    /// Trains a model on the fold's training stories, and gives its results on the fold's tests. That is usually
    /// `Outcome::of(&model, fold)`.
    fn train_and_test(&self, fold: &Fold) -> Outcome;

    /// The results on all `folds` in turn. `fold_done` is called after each, from any thread.
    fn cross_validate(&self, folds: &[Fold], fold_done: &(dyn Fn() + Sync)) -> Outcome {
        let outcomes = folds.par_iter().map(|fold| self.train_and_test(fold)).inspect(|_| fold_done());
        outcomes.collect::<Vec<_>>().into_iter().collect()
    }
}

impl fmt::Debug for dyn Learner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Learner").field(&self.name()).finish()
    }
}

/// The learner that calls `train` on the training stories of each fold.
pub fn learner<Model: ClozeModel>(
    name: impl Into<String>,
    train: impl Fn(&Corpus) -> Model + Send + Sync + 'static,
) -> Arc<dyn Learner> {
    Arc::new(FromFunction { name: name.into(), train })
}

struct FromFunction<Train> {
    name: String,
    train: Train,
}

impl<Model: ClozeModel, Train: Fn(&Corpus) -> Model + Send + Sync> Learner for FromFunction<Train> {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn train_and_test(&self, fold: &Fold) -> Outcome {
        Outcome::of(&(self.train)(&fold.training), fold)
    }
}

/// A model's result on each test of one fold, or of several in turn.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome {
    /// The rank of each answer.
    pub ranks: Vec<f64>,
    /// The credit for each multiple-choice test, if those were run.
    pub credits: Vec<f64>,
    /// The number of tests of each story in turn.
    pub stories: Vec<usize>,
    /// The number of answers that did not occur in training.
    pub unseen: usize,
}

impl Outcome {
    /// The results of `model`, which was trained on `fold`.
    pub fn of(model: &impl ClozeModel, fold: &Fold) -> Self {
        let grades = Grader::new(&fold.training, &fold.tests, fold.choices.as_ref()).grade_model(model);
        let ranks = grades.iter().map(|grade| grade.rank).collect();
        Self::new(fold, ranks, grades.iter().filter_map(|grade| grade.credit).collect())
    }

    /// Results that were worked out in another way: a rank for each test of `fold`, and a credit if it has choices.
    pub fn new(fold: &Fold, ranks: Vec<f64>, credits: Vec<f64>) -> Self {
        let stories = fold.tests.chunk_by(Test::shares_story_with).map(<[_]>::len).collect();
        Self { ranks, credits, stories, unseen: unseen(&fold.training, &fold.tests) }
    }

    /// The metrics of the ranks.
    pub fn summary(&self) -> Summary {
        Summary::of(&self.ranks)
    }
}

impl FromIterator<Outcome> for Outcome {
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        let mut all = Self::default();
        for part in parts {
            all.ranks.extend(part.ranks);
            all.credits.extend(part.credits);
            all.stories.extend(part.stories);
            all.unseen += part.unseen;
        }
        all
    }
}
