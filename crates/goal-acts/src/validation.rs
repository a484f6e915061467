//! The paper's cross-validation (section 4.5): of four folds, one gives the seeds and the other three are scored.
//!
//! A ranker gets only [`Question`]s, which hold no answer for the places that they ask about. A place's score is its
//! mean over the questions that ask about it, so places are the independent items of intervals and tests.

use errand_artifacts::GoldPlace;
use errand_metrics::bootstrap::{Estimate, Group, estimate, paired_p};
use errand_metrics::matching::Scores;

use crate::{Question, Ranking};

const FOLDS: usize = 4;

/// How the gold places are divided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Splits {
    /// The number of random divisions into four folds.
    pub count: usize,
    /// The seed of the random numbers.
    pub random_seed: u64,
    /// Use at most this many of a fold's places as seeds. The rest of the fold is still not scored.
    pub most_seeds: Option<usize>,
}

impl Default for Splits {
    fn default() -> Self {
        Self { count: 10, random_seed: 1, most_seeds: None }
    }
}

/// The questions of a cross-validation, and the means to score their answers.
#[derive(Clone, Debug)]
pub struct CrossValidation<'a> {
    places: Vec<&'a GoldPlace>,
    questions: Vec<Question<'a>>,
    /// For each question, the positions of the places that it asks about.
    asked: Vec<Vec<usize>>,
}

impl<'a> CrossValidation<'a> {
    /// Divides `places`, each of which must be listed once. Their order does not matter.
    pub fn new(mut places: Vec<&'a GoldPlace>, splits: Splits) -> Self {
        places.sort_by_key(|place| &place.location);
        let (mut questions, mut asked) = (Vec::new(), Vec::new());
        let mut random = fastrand::Rng::with_seed(splits.random_seed);
        let mut order: Vec<_> = (0..places.len()).collect();
        for _ in 0..splits.count {
            // `shuffle` draws `usize`s, which differ between platforms.
            order.sort_by_cached_key(|_| random.u64(..));
            for fold in 0..FOLDS {
                let span = fold * order.len() / FOLDS..(fold + 1) * order.len() / FOLDS;
                let scored = [&order[..span.start], &order[span.end..]].concat();
                let seeds = order[span].iter().take(splits.most_seeds.unwrap_or(usize::MAX));
                questions.push(Question {
                    seeds: seeds.map(|&at| places[at]).collect(),
                    places: scored.iter().map(|&at| places[at].location.as_str()).collect(),
                });
                asked.push(scored);
            }
        }
        Self { places, questions, asked }
    }

    /// The gold places, sorted by name.
    pub fn places(&self) -> &[&'a GoldPlace] {
        &self.places
    }

    /// Four questions for each split.
    pub fn questions(&self) -> &[Question<'a>] {
        &self.questions
    }

    /// For each gold place, its ranking in the first question that asks about it.
    pub fn first_rankings(&self, rankings: Vec<Vec<Ranking>>) -> Vec<Ranking> {
        let mut first = vec![Ranking::default(); self.places.len()];
        for (asked, rankings) in self.asked.iter().zip(rankings).take(FOLDS).rev() {
            asked.iter().zip(rankings).for_each(|(&at, ranking)| first[at] = ranking);
        }
        first
    }

    /// Scores a ranking for each place of each question. An empty ranking scores 0.
    pub fn score(&self, rankings: &[Vec<Ranking>]) -> PlaceScores {
        let mut by_place = vec![Vec::new(); self.places.len()];
        for (&at, ranking) in self.asked.iter().zip(rankings).flat_map(|(asked, rankings)| asked.iter().zip(rankings)) {
            by_place[at].push(ranking.scores(self.places[at]));
        }
        PlaceScores(by_place.into_iter().map(Scores::mean).collect())
    }
}

/// One method's scores for each gold place.
#[derive(Clone, Debug, PartialEq)]
pub struct PlaceScores(pub Vec<Scores>);

impl PlaceScores {
    /// The mean over the places.
    pub fn mean(&self) -> Scores {
        Scores::mean(self.0.iter().copied())
    }

    /// The mean of one figure with its 95% bootstrap interval; `None` if there are no places.
    pub fn estimate(&self, figure: impl Fn(Scores) -> f64) -> Option<Estimate> {
        estimate(&self.groups(figure))
    }

    /// The p-value of a paired bootstrap test that MRR_P equals that of `baseline`, on the same places.
    pub fn p_value(&self, baseline: &Self) -> Option<f64> {
        paired_p(&self.groups(|scores| scores.mrr_p), &baseline.groups(|scores| scores.mrr_p))
    }

    fn groups(&self, figure: impl Fn(Scores) -> f64) -> Vec<Group> {
        self.0.iter().map(|&scores| figure(scores).into()).collect()
    }
}
