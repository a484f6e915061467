//! Groups of stories as they differ from stories in general.
//!
//! Let m(A, B) be the mean cosine of a story of A and another story of B. A group's coherence is m(A, A), and a story
//! s fits it by m(s, A) / m(A, A). Two groups are alike by m(A, B) / √(m(A, A) m(B, B)), which is Spearman's correction
//! for attenuation: it is about 1 for two samples of one scenario, whatever their sizes and however varied its stories.
//! Each measure is the mean of its values for the terms and for the vectors.

use errand_kernels::dot;
use foldhash::HashMap;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::LEAST_FIT;
use super::topic::{Point, Term};
use crate::linkage::greatest;
use crate::matrix::{Matrix, add_scaled};

/// Two groups that are this alike are one scenario. With a higher value, scenarios of InScript come apart; with a lower
/// one, scenarios of everyday-dev join. Terms alone give lower values than vectors do.
const ALIKE_BY_TERMS: f32 = 0.72;
const ALIKE_BY_VECTORS: f32 = 0.88;

/// The median coherence of everyday-dev's scenarios.
const USUAL_TERM_COHERENCE: f32 = 0.17;
const USUAL_VECTOR_COHERENCE: f32 = 0.59;

/// A group is a scenario if it has this share of the usual coherence. The loosest of everyday-dev has 0.6.
const LEAST_COHERENCE: f32 = 0.5;

/// Stories whose terms are more alike than this are variants of one telling, and do not show how their scenario varies.
const MOST_TERM_COHERENCE: f32 = 0.6;

/// The heaviest terms that a centroid keeps.
const MOST_TERMS: usize = 1000;

/// A coherence is taken to be at least this, so that it can be divided by.
const TINY: f32 = 0.01;

/// The mean point of some stories.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Centroid {
    terms: Vec<(Term, f32)>,
    vector: Vec<f32>,
    term_coherence: f32,
    vector_coherence: f32,
    stories: f32,
}

impl Centroid {
    pub fn of(stories: &[usize], points: &[Point]) -> Self {
        let count = stories.len() as f32;
        let mut sums: HashMap<Term, f32> = HashMap::default();
        let mut vector = vec![0.0; stories.first().map_or(0, |&story| points[story].vector.len())];
        for point in stories.iter().map(|&story| &points[story]) {
            point.terms.iter().for_each(|&(term, weight)| *sums.entry(term).or_default() += weight / count);
            add_scaled(&mut vector, &point.vector, 1.0 / count);
        }
        let mut terms: Vec<(Term, f32)> = sums.into_iter().collect();
        terms.sort_unstable_by_key(|&(term, _)| term);
        // The squared length of a mean of n unit vectors is (1 + (n - 1) m) / n. A lone story is taken to be usual.
        let coherence = |squared_length: f32, usual: f32| {
            if count > 1.0 { ((count * squared_length - 1.0) / (count - 1.0)).max(TINY) } else { usual }
        };
        Self {
            term_coherence: coherence(terms.iter().map(|(_, weight)| weight * weight).sum(), USUAL_TERM_COHERENCE),
            vector_coherence: coherence(dot(&vector, &vector), USUAL_VECTOR_COHERENCE),
            terms,
            vector,
            stories: count,
        }
    }

    /// The same without its lightest terms.
    pub fn trimmed(mut self) -> Self {
        self.terms = errand_kernels::top_k(self.terms, MOST_TERMS);
        self.terms.sort_unstable_by_key(|&(term, _)| term);
        self
    }

    /// The mean of a measure's values for terms and for vectors, or the first where there are no vectors.
    fn mean_of(&self, by_terms: f32, by_vectors: f32) -> f32 {
        if self.vector.is_empty() { by_terms } else { f32::midpoint(by_terms, by_vectors) }
    }

    /// Whether its stories are alike enough to be one scenario.
    pub fn is_scenario(&self) -> bool {
        self.mean_of(self.term_coherence / USUAL_TERM_COHERENCE, self.vector_coherence / USUAL_VECTOR_COHERENCE)
            >= LEAST_COHERENCE
    }

    /// How well a story fits, given its dot products with this centroid. Stories that are nearly copies of each other
    /// must not shut out an ordinary one, so a coherence counts as no more than the usual one.
    fn fit_of_dots(&self, (by_terms, by_vectors): (f32, f32)) -> f32 {
        self.mean_of(
            by_terms / self.term_coherence.min(USUAL_TERM_COHERENCE),
            by_vectors / self.vector_coherence.min(USUAL_VECTOR_COHERENCE),
        )
    }

    /// How well `point` fits, which is one of its own stories if `is_member`.
    pub fn fit(&self, point: &Point, is_member: bool) -> f32 {
        let (by_terms, by_vectors) = point.dots(&self.terms, &self.vector);
        let with_others = |mean: f32| {
            if is_member && self.stories > 1.0 { (self.stories * mean - 1.0) / (self.stories - 1.0) } else { mean }
        };
        self.fit_of_dots((with_others(by_terms), with_others(by_vectors)))
    }
}

/// Centroids with their terms indexed, so that a story is compared with all of them at once.
pub(crate) struct Centroids {
    centroids: Vec<Centroid>,
    by_term: HashMap<Term, Vec<(usize, f32)>>,
}

impl Centroids {
    pub fn of(groups: &[Vec<usize>], points: &[Point]) -> Self {
        Self::new(groups.par_iter().map(|stories| Centroid::of(stories, points).trimmed()).collect())
    }

    pub fn new(centroids: Vec<Centroid>) -> Self {
        let mut by_term: HashMap<Term, Vec<(usize, f32)>> = HashMap::default();
        for (at, centroid) in centroids.iter().enumerate() {
            centroid.terms.iter().for_each(|&(term, weight)| by_term.entry(term).or_default().push((at, weight)));
        }
        Self { centroids, by_term }
    }

    /// The dot products of these terms and this vector with each centroid's.
    fn dots(&self, terms: &[(Term, f32)], vector: &[f32]) -> Vec<(f32, f32)> {
        let mut dots: Vec<_> = self.centroids.iter().map(|centroid| (0.0, dot(&centroid.vector, vector))).collect();
        for (term, own) in terms {
            self.by_term.get(term).into_iter().flatten().for_each(|&(at, weight)| dots[at].0 += own * weight);
        }
        dots
    }

    /// The centroid that is nearest to `point` in direction, if `point` fits it by `least_fit`.
    pub fn nearest(&self, point: &Point, least_fit: f32) -> Option<usize> {
        let dots = self.dots(&point.terms, &point.vector);
        let cosines = self.centroids.iter().zip(&dots).map(|(centroid, (by_terms, by_vectors))| {
            centroid.mean_of(
                by_terms / (centroid.term_coherence * USUAL_TERM_COHERENCE).sqrt(),
                by_vectors / (centroid.vector_coherence * USUAL_VECTOR_COHERENCE).sqrt(),
            )
        });
        let (nearest, _) = greatest(cosines)?;
        (self.centroids[nearest].fit_of_dots(dots[nearest]) >= least_fit).then_some(nearest)
    }

    /// By how much each two are more alike than two scenarios are.
    fn excess_likeness(&self) -> Matrix {
        let row = |own: &Centroid| -> Vec<f32> {
            let dots = self.centroids.iter().zip(self.dots(&own.terms, &own.vector));
            let excess = dots.map(|(other, (by_terms, by_vectors))| {
                own.mean_of(
                    by_terms / (own.term_coherence * other.term_coherence).sqrt().min(MOST_TERM_COHERENCE)
                        - ALIKE_BY_TERMS,
                    by_vectors / (own.vector_coherence * other.vector_coherence).sqrt() - ALIKE_BY_VECTORS,
                )
            });
            excess.collect()
        };
        Matrix::from_rows(self.centroids.len(), self.centroids.par_iter().map(row).collect::<Vec<_>>())
    }
}

/// Joins the groups that are one scenario: in each round, those that are each other's most alike.
pub(super) fn join_alike(mut groups: Vec<Vec<usize>>, points: &[Point]) -> Vec<Vec<usize>> {
    loop {
        let excess = Centroids::of(&groups, points).excess_likeness();
        let most_alike = |own: usize| {
            let others = (0..groups.len()).map(|at| if at == own { 0.0 } else { excess.get(own.min(at), own.max(at)) });
            greatest(others).filter(|&(_, excess)| excess > 0.0).map(|(other, _)| other)
        };
        let partners: Vec<Option<usize>> = (0..groups.len()).map(most_alike).collect();
        for (own, partner) in partners.iter().enumerate() {
            if let Some(other) = partner.filter(|&other| own < other && partners[other] == Some(own)) {
                let stories = std::mem::take(&mut groups[other]);
                groups[own].extend(stories);
            }
        }
        groups.retain(|stories| !stories.is_empty());
        if groups.len() == partners.len() {
            return groups;
        }
    }
}

/// Those of `stories` that fit the others; none if they are under `fewest`, or too loose to be a scenario.
pub(super) fn fitting(mut stories: Vec<usize>, points: &[Point], fewest: usize) -> Vec<usize> {
    let centroid = Centroid::of(&stories, points);
    stories.retain(|&story| centroid.fit(&points[story], true) >= LEAST_FIT);
    if stories.len() < fewest || !Centroid::of(&stories, points).is_scenario() {
        stories.clear();
    }
    stories
}
