//! Multiple-choice cloze (Granroth-Wilding and Clark 2016): pick the hidden event from five.
//!
//! The four wrong choices are distinct events drawn from the training stories in proportion to their frequency, so
//! that frequency alone is of little help. A model earns 1 if it picks the answer, 1/n if the answer ties with n − 1
//! others for first place, and otherwise 0. An answer that was never seen earns 0.

use crate::{Corpus, Test};

/// The number of choices, the answer among them.
pub const CHOICES: usize = 5;

/// The wrong choices of each of a list of tests.
#[derive(Clone, Debug)]
pub struct Choices {
    wrong: Vec<Vec<u32>>,
    frequencies: Vec<u32>,
}

impl Choices {
    /// Draws the wrong choices. There are fewer only if `training` has too few event types.
    pub fn draw(training: &Corpus, tests: &[Test], seed: u64) -> Self {
        let frequencies = training.frequencies();
        let size = |kind: u32| u64::from(frequencies[kind as usize]);
        // All occurrences lie on one line, event by event. Those of event e start at `starts[e]`.
        let mut starts = vec![0];
        for kind in 0..frequencies.len() {
            starts.push(starts[kind] + size(kind as u32));
        }
        let mut random = fastrand::Rng::with_seed(seed);
        let mut draw = |answer: u32| {
            let mut taken = vec![answer];
            let mut left = starts[frequencies.len()] - size(answer);
            while taken.len() < CHOICES && left > 0 {
                // A point among the occurrences that are left, moved past those of each event already taken.
                let mut point = random.u64(..left);
                for &kind in &taken {
                    if point >= starts[kind as usize] {
                        point += size(kind);
                    }
                }
                let kind = starts.partition_point(|&start| start <= point) as u32 - 1;
                left -= size(kind);
                taken.insert(taken.partition_point(|&other| other < kind), kind);
            }
            taken.retain(|&kind| kind != answer);
            taken
        };
        Self { wrong: tests.iter().map(|test| draw(test.answer())).collect(), frequencies }
    }

    /// The wrong choices of the test at `index`.
    pub fn wrong(&self, index: usize) -> &[u32] {
        &self.wrong[index]
    }

    /// What a model with these scores earns on the test at `index`.
    pub(crate) fn credit(&self, index: usize, test: &Test, score: impl Fn(u32) -> f64) -> f64 {
        let (answer, wrong) = (score(test.answer()), self.wrong(index));
        if self.frequencies[test.answer() as usize] == 0 || wrong.iter().any(|&kind| score(kind) > answer) {
            return 0.0;
        }
        1.0 / (1 + wrong.iter().filter(|&&kind| score(kind) == answer).count()) as f64
    }
}
