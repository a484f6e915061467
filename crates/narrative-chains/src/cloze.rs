//! The narrative cloze (Chambers and Jurafsky 2008): where does a model rank the event that was taken out?
//!
//! Every model ranks the same candidates, the events seen in training. Ties take their average rank, and an answer
//! that was never seen ranks behind them all.

use std::collections::BTreeMap;

use errand_metrics::ranks::rank;
use rayon::prelude::*;

use crate::{Choices, Corpus, Gap, Test};

/// Anything that can say which events fit a gap.
pub trait ClozeModel: Sync {
    /// Sets `scores[kind]` for every event type in the vocabulary. Higher is likelier. On entry all are 0.
    fn score(&self, gap: &Gap, scores: &mut [f32]);
}

/// The rank that `model`, trained on `training`, gives to the answer of each test. A score of NaN counts as the lowest.
pub fn ranks(model: &impl ClozeModel, training: &Corpus, tests: &[Test]) -> Vec<f64> {
    Grader::new(training, tests, None).grade_model(model).iter().map(|grade| grade.rank).collect()
}

/// The number of tests whose answer does not occur in `training`.
pub fn unseen(training: &Corpus, tests: &[Test]) -> usize {
    let frequencies = training.frequencies();
    tests.iter().filter(|test| frequencies[test.answer() as usize] == 0).count()
}

/// How a model did on one test.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grade {
    /// The rank of the answer.
    pub rank: f64,
    /// Its credit as multiple choice, if the test has choices. See [`Choices`].
    pub credit: Option<f64>,
}

/// Turns a model's scores into grades.
#[derive(Debug)]
pub struct Grader<'a> {
    tests: &'a [Test<'a>],
    choices: Option<&'a Choices>,
    /// For each event of the vocabulary, whether it occurs in training.
    is_candidate: Vec<bool>,
    candidates: usize,
}

impl<'a> Grader<'a> {
    /// A grader of `tests`, for models that were trained on `training`.
    pub fn new(training: &Corpus, tests: &'a [Test<'a>], choices: Option<&'a Choices>) -> Self {
        let is_candidate: Vec<bool> = training.frequencies().iter().map(|&count| count > 0).collect();
        Self { tests, choices, candidates: is_candidate.iter().filter(|&&is| is).count(), is_candidate }
    }

    /// The grade of `model` on each test. A score of NaN counts as the lowest.
    pub fn grade_model(&self, model: &impl ClozeModel) -> Vec<Grade> {
        let grade = |scores: &mut Vec<f32>, (index, test): (usize, &Test)| {
            let answer = test.answer() as usize;
            if !self.is_candidate[answer] {
                return self.unseen_grade();
            }
            scores.fill(0.0);
            model.score(test.gap(), scores);
            // An event that is no candidate becomes NaN, which is neither above nor equal to the answer.
            for (score, &is_candidate) in scores.iter_mut().zip(&self.is_candidate) {
                *score = if is_candidate { score.max(f32::NEG_INFINITY) } else { f32::NAN };
            }
            let credit = self.choices.map(|choices| choices.credit(index, test, |kind| scores[kind as usize].into()));
            let answer_score = std::mem::replace(&mut scores[answer], f32::NAN);
            Grade { rank: rank(answer_score, scores.iter().copied()), credit }
        };
        self.tests.par_iter().enumerate().map_init(|| vec![0.0; self.is_candidate.len()], grade).collect()
    }

    /// The grade on the test at `index` of a model that gives `scores` to some events. The other candidates tie
    /// behind them.
    pub fn grade_scores(&self, index: usize, scores: &BTreeMap<u32, f64>) -> Grade {
        let test = &self.tests[index];
        if !self.is_candidate[test.answer() as usize] {
            return self.unseen_grade();
        }
        let score = |kind: u32| scores.get(&kind).copied().unwrap_or(f64::NEG_INFINITY);
        let is_rival = |&kind: &u32| kind != test.answer() && self.is_candidate[kind as usize];
        let mut rivals: Vec<f64> = scores.keys().copied().filter(is_rival).map(score).collect();
        rivals.resize(self.candidates - 1, f64::NEG_INFINITY);
        let credit = self.choices.map(|choices| choices.credit(index, test, score));
        Grade { rank: rank(score(test.answer()), rivals), credit }
    }

    fn unseen_grade(&self) -> Grade {
        Grade { rank: (self.candidates + 1) as f64, credit: self.choices.map(|_| 0.0) }
    }
}
