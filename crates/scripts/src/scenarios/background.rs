//! What stories in general are like, so that a story can be described by how it differs from them.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::topic::{Point, Term, Topic, term};
use crate::matrix::{direction_from, mean};
use crate::weights::Weights;

/// A term in fewer stories than this is not recorded.
const FEWEST_STORIES: usize = 4;

/// Added to each term's number of stories, which bounds the weight of one that was not recorded.
const SMOOTHING: f32 = 3.0;

/// The document frequencies and the mean vector of stories about many things.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Background {
    stories: u32,
    /// Each common term with its number of stories, sorted.
    frequencies: Vec<(Term, u32)>,
    mean: Vec<f32>,
}

impl Background {
    /// That of everyday stories, as counted when the weights were fitted.
    pub fn everyday() -> &'static Self {
        static EVERYDAY: LazyLock<Background> = LazyLock::new(|| {
            let counted = &Weights::built_in().everyday;
            let mut frequencies: Vec<_> =
                counted.frequencies.iter().map(|(text, &count)| (term(text), count)).collect();
            frequencies.sort_unstable();
            Background { stories: counted.stories, frequencies, mean: counted.mean.clone() }
        });
        &EVERYDAY
    }

    /// That of `topics` themselves, which must be about many things.
    pub fn of(topics: &[Topic]) -> Self {
        let mut terms: Vec<Term> = topics.iter().flat_map(|topic| &topic.terms).map(|&(term, _)| term).collect();
        terms.sort_unstable();
        let common = terms.chunk_by(|a, b| a == b).filter(|same| same.len() >= FEWEST_STORIES);
        Self {
            stories: topics.len() as u32,
            frequencies: common.map(|same| (same[0], same.len() as u32)).collect(),
            mean: mean(topics.first().map_or(0, |topic| topic.vector.len()), topics.iter().map(|topic| &topic.vector)),
        }
    }

    /// The share of stories that have `term`, smoothed so that it is above 0 and below 1.
    pub fn share(&self, term: Term) -> f32 {
        let found = self.frequencies.binary_search_by_key(&term, |entry| entry.0);
        let stories = found.map_or(0, |at| self.frequencies[at].1);
        (stories as f32 + SMOOTHING) / (self.stories as f32 + 2.0 * SMOOTHING)
    }

    /// `topic` with its terms weighted by inverse document frequency, and its vector centred.
    pub fn point(&self, topic: &Topic) -> Point {
        let mut terms: Vec<_> =
            topic.terms.iter().map(|&(term, weight)| (term, -weight * self.share(term).ln())).collect();
        normalise_terms(&mut terms);
        Point { terms, vector: direction_from(&self.mean, &topic.vector) }
    }
}

/// Scales a sparse vector to length 1, unless it is zero.
pub(super) fn normalise_terms<T>(terms: &mut [(T, f32)]) {
    let length = terms.iter().map(|(_, weight)| weight * weight).sum::<f32>().sqrt();
    if length > 0.0 {
        terms.iter_mut().for_each(|(_, weight)| *weight /= length);
    }
}
