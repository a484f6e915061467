//! Splits of stories into those that a model learns from and those that it is tested on.
//!
//! A split follows the order of its corpus. Take [`Corpus::distinct`] first, so that no story is on both sides and the
//! order is not that of the files.

use crate::{Choices, Corpus, Experiment, Test, thinned};

/// Why stories cannot be split.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FoldError {
    /// There are no cloze tests.
    #[error(
        "there are no cloze tests: a test needs a chain of two or more events, and where events are labelled, a \
         relevant one"
    )]
    NoTests,
    /// Stories cannot be set aside.
    #[error(
        "only {found} distinct story(ies) have cloze tests, and setting some aside needs {needed}; add stories or give \
         a file of tests"
    )]
    TooFewStories {
        /// The stories with tests.
        found: usize,
        /// The fewest that would do.
        needed: usize,
    },
}

/// What a model is trained on and then tested on.
#[derive(Clone, Debug)]
pub struct Fold<'a> {
    /// The training stories. Their events are the candidates for every gap.
    pub training: Corpus<'a>,
    /// Stories of other scenarios, which a model may also learn from.
    pub prior: Vec<Corpus<'a>>,
    /// The tests, those of one story together.
    pub tests: Vec<Test<'a>>,
    /// The wrong choices, if the tests are also run as multiple choice.
    pub choices: Option<Choices>,
}

impl<'a> Fold<'a> {
    /// A fold with no prior and no multiple choice.
    pub fn new(training: Corpus<'a>, tests: Vec<Test<'a>>) -> Self {
        Self { training, prior: Vec::new(), tests, choices: None }
    }

    /// The one fold of `experiment`.
    pub fn of(experiment: &'a Experiment) -> Result<Self, FoldError> {
        let tests = experiment.tests();
        if tests.is_empty() {
            return Err(FoldError::NoTests);
        }
        Ok(Self::new(experiment.training(), tests))
    }

    /// Folds that test each story of `corpus` once. There are `count` of them, but at least two and at most one for
    /// each story that has tests.
    pub fn cross_validation(corpus: &Corpus<'a>, count: usize) -> Result<Vec<Self>, FoldError> {
        let testable = corpus.testable_stories(2)?;
        let count = count.clamp(2, testable.len());
        let fold = |first: usize| {
            let held_out: Vec<usize> = testable[first..].iter().copied().step_by(count).collect();
            Self::holding_out(corpus, &held_out)
        };
        Ok((0..count).map(fold).collect())
    }

    /// The fold that sets `count` evenly spaced stories aside, to choose settings on. It takes at most a third of the
    /// stories that have tests.
    pub fn development(corpus: &Corpus<'a>, count: usize) -> Result<Self, FoldError> {
        let testable = corpus.testable_stories(3)?;
        let count = count.clamp(1, testable.len() / 3);
        Ok(Self::holding_out(corpus, &thinned(testable, count)))
    }

    /// The fold that tests the stories at the rising positions `held_out` and trains on the others.
    pub fn holding_out(corpus: &Corpus<'a>, held_out: &[usize]) -> Self {
        let (tested, training) = corpus.split(|story, _| held_out.binary_search(&story).is_ok());
        Self::new(training, tested.tests())
    }

    /// Draws the wrong choices of all `folds`, so that their tests are also run as multiple choice.
    pub fn draw_choices(folds: &mut [Self], seed: u64) {
        for (number, fold) in (0_u64..).zip(folds) {
            fold.choices = Some(Choices::draw(&fold.training, &fold.tests, seed.wrapping_add(number << 32)));
        }
    }
}
