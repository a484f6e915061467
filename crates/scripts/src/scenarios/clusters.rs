//! Fine clusters of stories, in a space that is fitted to the corpus.
//!
//! A story is its TF-IDF vector, reduced by latent semantic analysis, beside its centred vector. Each is replaced by
//! the mean of itself and its nearest neighbours, those are clustered by average linkage, and k-means refines the
//! result. The constants were chosen on everyday-dev, on InScript and on parts of both.

use errand_kernels::top_k;
use foldhash::HashMap;

use super::background::normalise_terms;
use super::topic::{Term, Topic};
use crate::linkage::{average_linkage, greatest, members};
use crate::matrix::{Matrix, add_scaled, mean};

/// The latent space has one dimension for this many stories, within these bounds.
const STORIES_PER_DIMENSION: usize = 10;
const FEWEST_DIMENSIONS: usize = 12;
const MOST_DIMENSIONS: usize = 300;
const SUBSPACE_ITERATIONS: usize = 4;

/// The weight of the vector, beside 1 for the terms.
const VECTOR_WEIGHT: f32 = 0.6;

const NEIGHBOURS: usize = 6;

/// A neighbour counts if it has this share of the nearest one's similarity, which lets a scenario have fewer stories
/// than [`NEIGHBOURS`].
const NEIGHBOUR_SHARE: f32 = 0.6;

const LINKAGE_THRESHOLD: f32 = 0.8;
const K_MEANS_ROUNDS: usize = 4;

/// A story moves only to a cluster with this many other stories.
const FEWEST_OTHERS: f32 = 2.0;

/// A unit vector for each story.
pub(super) struct Space(Matrix);

impl Space {
    pub fn new(topics: &[&Topic]) -> Self {
        let terms = latent_terms(topics);
        let vectors = Matrix::from_rows(topics[0].vector.len(), topics.iter().map(|topic| &topic.vector)).centred();
        let joined = terms.rows().zip(vectors.rows()).map(|(terms, vector)| -> Vec<f32> {
            terms.iter().copied().chain(vector.iter().map(|value| VECTOR_WEIGHT * value)).collect()
        });
        Self(Matrix::from_rows(terms.columns() + vectors.columns(), joined).normalised())
    }

    /// The stories of each cluster.
    pub fn clusters(&self) -> Vec<Vec<usize>> {
        let clusters = average_linkage(self.smoothed().gram(), LINKAGE_THRESHOLD);
        members(self.refine(clusters).into_iter().map(Some))
    }

    fn smoothed(&self) -> Matrix {
        let similarities = self.0.gram();
        let smoothed = similarities.rows().enumerate().map(|(story, similarities)| {
            let others = similarities.iter().copied().enumerate().filter(|&(other, _)| other != story);
            let nearest = top_k(others, NEIGHBOURS);
            let near = nearest.iter().filter(|(_, similarity)| *similarity > NEIGHBOUR_SHARE * nearest[0].1.abs());
            mean(self.0.columns(), near.map(|&(other, _)| other).chain([story]).map(|at| self.0.row(at)))
        });
        Matrix::from_rows(self.0.columns(), smoothed).normalised()
    }

    /// Moves each story to the cluster whose other stories' mean is nearest.
    pub fn refine(&self, mut clusters: Vec<usize>) -> Vec<usize> {
        let count = clusters.iter().max().map_or(0, |last| last + 1);
        for _ in 0..K_MEANS_ROUNDS {
            let sums = self.0.group_sums(&clusters, count);
            let squared_lengths: Vec<f32> = sums.rows().map(|sum| errand_kernels::dot(sum, sum)).collect();
            let mut sizes = vec![0.0; count];
            clusters.iter().for_each(|&cluster| sizes[cluster] += 1.0);
            for (own, dots) in clusters.iter_mut().zip(self.0.dots(&sums).rows()) {
                let cosines = (0..count).map(|cluster| {
                    // The story itself, a unit vector, is taken out of its own cluster's sum.
                    let itself = f32::from(u8::from(cluster == *own));
                    let squared_length = squared_lengths[cluster] - itself * (2.0 * dots[cluster] - 1.0);
                    let is_open = sizes[cluster] - itself >= FEWEST_OTHERS && squared_length > 0.0;
                    if is_open { (dots[cluster] - itself) / squared_length.sqrt() } else { 0.0 }
                });
                *own = greatest(cosines).filter(|&(_, cosine)| cosine > 0.0).map_or(*own, |(cluster, _)| cluster);
            }
        }
        clusters
    }
}

/// Each story's TF-IDF vector, projected on the leading singular vectors of all of them. Those are found by subspace
/// iteration from a random start (Halko, Martinsson and Tropp 2011).
fn latent_terms(topics: &[&Topic]) -> Matrix {
    let (rows, vocabulary) = tf_idf(topics);
    let dimensions = (topics.len() / STORIES_PER_DIMENSION).clamp(FEWEST_DIMENSIONS, MOST_DIMENSIONS);
    let to_terms = |by_story: &Matrix| {
        let mut by_term = Matrix::zeros(vocabulary, dimensions);
        for (row, values) in rows.iter().zip(by_story.rows()) {
            row.iter().for_each(|&(term, weight)| add_scaled(by_term.row_mut(term), values, weight));
        }
        by_term
    };
    let to_stories = |by_term: &Matrix| {
        let mut by_story = Matrix::zeros(rows.len(), dimensions);
        for (story, row) in rows.iter().enumerate() {
            row.iter().for_each(|&(term, weight)| add_scaled(by_story.row_mut(story), by_term.row(term), weight));
        }
        by_story
    };
    let orthonormal_columns = |matrix: Matrix| matrix.transposed().orthonormalised().transposed();

    let mut random = fastrand::Rng::with_seed(1);
    let mut basis = Matrix::from_fn(rows.len(), dimensions, |_, _| random.f32() - 0.5);
    for _ in 0..SUBSPACE_ITERATIONS {
        basis = orthonormal_columns(to_stories(&to_terms(&basis)));
    }
    to_stories(&orthonormal_columns(to_terms(&basis))).normalised()
}

/// The unit TF-IDF vector of each story over the terms that two or more have, and the number of those.
fn tf_idf(topics: &[&Topic]) -> (Vec<Vec<(usize, f32)>>, usize) {
    let mut terms: Vec<Term> = topics.iter().flat_map(|topic| &topic.terms).map(|&(term, _)| term).collect();
    terms.sort_unstable();
    let shared = terms.chunk_by(|a, b| a == b).filter(|same| same.len() > 1).enumerate();
    let inverse_frequency = |stories: usize| ((topics.len() + 1) as f32 / stories as f32).ln();
    let columns: HashMap<Term, (usize, f32)> =
        shared.map(|(column, same)| (same[0], (column, inverse_frequency(same.len())))).collect();
    let row = |topic: &&Topic| {
        let weighted = |(term, weight): &(Term, f32)| columns.get(term).map(|&(column, idf)| (column, weight * idf));
        let mut row: Vec<(usize, f32)> = topic.terms.iter().filter_map(weighted).collect();
        normalise_terms(&mut row);
        row
    };
    (topics.iter().map(row).collect(), columns.len())
}
