//! Trains a model on each of several folds and pools its results on their tests.

use errand_metrics::bootstrap::Group;
use errand_metrics::ranks::Summary;
use errand_narrative_chains::paper::{Counts, Scorer, Settings, development_split};
use errand_narrative_chains::{Choices, Corpus, Experiment, Test, ranks, unseen};
use errand_scripts::cloze::{Part, Ranker};
use foldhash::HashSet;
use rayon::prelude::*;

use crate::Error;

/// Up to this many stories with tests, cross-validation leaves out one at a time. Beyond, it makes ten folds.
const LEAVE_ONE_OUT_LIMIT: usize = 150;

/// A model to be trained.
#[derive(Clone, Debug, PartialEq)]
pub enum Model {
    /// One of the paper's.
    Paper(Settings),
    /// errand's own, without these parts.
    Default(Vec<Part>),
}

/// What a model is trained on and then tested on.
#[derive(Clone, Debug)]
pub struct Fold<'a> {
    /// The training stories.
    pub training: Corpus<'a>,
    /// Stories of other scenarios, for the default model.
    prior: Vec<Corpus<'a>>,
    /// The tests, those of one story together.
    pub tests: Vec<Test<'a>>,
}

impl<'a> Fold<'a> {
    /// A fold with no prior.
    pub fn new(training: Corpus<'a>, tests: Vec<Test<'a>>) -> Self {
        Self { training, prior: Vec::new(), tests }
    }

    /// The one fold of `experiment`.
    pub fn of(experiment: &'a Experiment) -> Result<Self, Error> {
        Some(Self::new(experiment.training(), experiment.tests()))
            .filter(|fold| !fold.tests.is_empty())
            .ok_or(Error::NoTests)
    }

    /// The fold that sets up to `count` stories of `corpus` aside, to choose settings on.
    pub fn development(corpus: &Corpus<'a>, count: usize) -> Result<Self, Error> {
        require_stories(&corpus.tests_by_story(), 3)?;
        let (development, rest) = development_split(corpus, count);
        Ok(Self::new(rest, development.tests()))
    }

    /// Adds `corpora` to the prior, without any story that has the name of a tested one and so may hold its answers.
    pub fn add_prior(&mut self, corpora: impl IntoIterator<Item = Corpus<'a>>) {
        let tested: HashSet<&str> = self.tests.iter().map(Test::document).collect();
        self.prior
            .extend(corpora.into_iter().map(|corpus| corpus.split(|_, story| tested.contains(story.id.as_str())).1));
    }

    /// Folds that test each story of `corpus` once: one a story, or ten if there are over 150 stories.
    pub fn by_story(corpus: &Corpus<'a>) -> Result<Vec<Self>, Error> {
        let tests = corpus.tests_by_story();
        let tested = require_stories(&tests, 2)?;
        let count = if tested > LEAVE_ONE_OUT_LIMIT { 10 } else { tested };
        let (mut held_out, mut fold_of) = (vec![Vec::new(); count], vec![None; tests.len()]);
        let tested = tests.into_iter().enumerate().filter(|(_, tests)| !tests.is_empty());
        for (fold, (story, tests)) in (0..count).cycle().zip(tested) {
            fold_of[story] = Some(fold);
            held_out[fold].extend(tests);
        }
        let fold = |(fold, tests)| Self::new(corpus.split(|story, _| fold_of[story] == Some(fold)).1, tests);
        Ok(held_out.into_iter().enumerate().map(fold).collect())
    }
}

/// The number of stories that have tests, if it is at least `needed`.
pub fn require_stories(tests: &[Vec<Test>], needed: usize) -> Result<usize, Error> {
    match tests.iter().filter(|tests| !tests.is_empty()).count() {
        0 => Err(Error::NoTests),
        found if found < needed => Err(Error::TooFewStories { found, needed }),
        found => Ok(found),
    }
}

/// A model's result on each test.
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
    /// The metrics of the ranks.
    pub fn summary(&self) -> Summary {
        Summary::of(&self.ranks)
    }

    /// `values`, one a test, summed by story.
    pub(super) fn groups(&self, mut values: impl Iterator<Item = f64>) -> Vec<Group> {
        self.stories
            .iter()
            .map(|&tests| Group { sum: values.by_ref().take(tests).sum(), items: tests as u32 })
            .collect()
    }
}

impl FromIterator<Outcome> for Outcome {
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        parts.into_iter().fold(Self::default(), |mut all, part| {
            all.ranks.extend(part.ranks);
            all.credits.extend(part.credits);
            all.stories.extend(part.stories);
            all.unseen += part.unseen;
            all
        })
    }
}

impl Model {
    /// Trains and tests on each fold. With a seed, the tests are also run as multiple choice.
    pub fn score(&self, folds: &[Fold], choice_seed: Option<u64>) -> Outcome {
        let of_fold = |(Fold { training, prior, tests }, number): (&Fold, usize)| {
            let choices =
                choice_seed.map(|seed| Choices::draw(training, tests, seed.wrapping_add((number as u64) << 32)));
            let (ranks, credits) = match self {
                Self::Paper(settings) => {
                    let counts = Counts::new(training, settings.counting);
                    let scorer = Scorer::new(training, &counts, settings);
                    (scorer.ranks(tests), choices.map(|choices| scorer.credits(&choices, tests)))
                }
                Self::Default(without) => {
                    let mut without = without.clone();
                    if !tests.iter().any(|test| test.gap().has_story()) {
                        without.extend(Part::BEYOND_THE_CHAIN);
                    }
                    let ranker = Ranker::train_without(training, prior, &without);
                    (ranks(&ranker, training, tests), choices.map(|choices| choices.credits(&ranker, tests)))
                }
            };
            let stories = tests.chunk_by(|a, b| a.document() == b.document()).map(<[_]>::len).collect();
            Outcome { ranks, credits: credits.unwrap_or_default(), stories, unseen: unseen(training, tests) }
        };
        folds.par_iter().zip(0..folds.len()).map(of_fold).collect::<Vec<_>>().into_iter().collect()
    }
}
