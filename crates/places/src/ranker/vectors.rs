//! Vectors of the places, verbs and nouns.
//!
//! Each of the three is centred on its own mean, and features are z-scores of cosines, so that the same weights serve
//! embedders whose cosines have different scales.

use std::ops::Range;

use errand_kernels::dot;
use errand_lexicon::{Embedder, Embeddings, Error};
use rayon::prelude::*;

use super::counts::{ByClass, WordCounts};

/// This many of the commonest words are embedded. Rarer ones are judged by their counts.
const EMBEDDED: ByClass<usize> = ByClass { verbs: 3000, nouns: 5000 };

/// The scale of a vector's cosines is measured on this many of the commonest words or places.
pub(super) const REFERENCE_SAMPLE: usize = 300;

/// An imagined weight at the origin, which keeps a class of one or two vectors from cancelling itself out.
const ORIGIN_WEIGHT: f32 = 5.0;

/// The mean and standard deviation of some cosines. A cosine of exactly 0 stands for an unknown phrase.
#[derive(Clone, Copy)]
pub(super) struct CosineScale {
    mean: f32,
    pub deviation: f32,
}

impl CosineScale {
    pub fn of(cosines: impl Iterator<Item = f32>) -> Self {
        // One imagined cosine of a usual size keeps a tiny corpus from giving huge scores.
        let (mut count, mut sum, mut squares) = (1.0, 0.0, 0.01);
        for cosine in cosines.filter(|&cosine| cosine != 0.0) {
            count += 1.0;
            sum += cosine;
            squares += cosine * cosine;
        }
        let mean: f32 = sum / count;
        Self { mean, deviation: (squares / count - mean * mean).max(1e-6).sqrt() }
    }

    /// `cosine` in standard deviations from the mean, with outliers clipped.
    pub fn z_score(self, cosine: f32) -> f32 {
        if cosine == 0.0 { 0.0 } else { ((cosine - self.mean) / self.deviation).clamp(-4.0, 6.0) }
    }
}

/// The default has no vectors at all.
#[derive(Default)]
pub(super) struct CentredVectors {
    pub places: Embeddings,
    pub words: ByClass<Embeddings>,
    /// For each embedded word, the scale of its cosines with places.
    pub place_scales: ByClass<Vec<CosineScale>>,
}

impl CentredVectors {
    pub fn new(counts: &WordCounts, embedder: &dyn Embedder) -> Result<Self, Error> {
        // One call embeds everything, since each call may read a whole file.
        let mut phrases: Vec<_> = counts.places.iter().map(|place| place.name.as_str()).collect();
        let mut weights: Vec<_> = counts.places.iter().map(|place| place.seen.weight().ln_1p()).collect();
        let place_rows = 0..phrases.len();
        let word_rows = ByClass::from_fn(|class| {
            let (start, words) = (phrases.len(), &counts.words[class]);
            phrases.extend(words.names.iter().take(EMBEDDED[class]).map(String::as_str));
            weights.extend(words.seen.iter().take(EMBEDDED[class]).map(|seen| seen.weight().ln_1p()));
            start..phrases.len()
        });
        let all = embedder.embed(&phrases)?;

        let place_mean = mean(&all, place_rows.clone(), &weights);
        let places = centred(&all, place_rows, &place_mean);
        let words = ByClass::from_fn(|class| {
            centred(&all, word_rows[class].clone(), &mean(&all, word_rows[class].clone(), &weights))
        });
        let place_scales = ByClass::from_fn(|class| {
            let with_places = |word| cosines(&places, words[class].get(word).unwrap_or_default());
            let scale = |word| CosineScale::of(with_places(word).take(REFERENCE_SAMPLE));
            (0..words[class].len()).into_par_iter().map(scale).collect()
        });
        Ok(Self { places, words, place_scales })
    }

    /// Whether any place and any verb have a vector.
    pub fn is_useful(&self) -> bool {
        let has_any = |rows: &Embeddings| (0..rows.len()).any(|row| rows.get(row).is_some());
        has_any(&self.places) && has_any(&self.words.verbs)
    }
}

/// The weighted mean of the known vectors among `rows`.
fn mean(all: &Embeddings, rows: Range<usize>, weights: &[f32]) -> Vec<f32> {
    let known: f32 = rows.clone().filter(|&row| all.get(row).is_some()).map(|row| weights[row]).sum();
    weighted_sum(all, rows.map(|row| (row, weights[row] / (ORIGIN_WEIGHT + known))))
}

/// These rows less `mean`. An unknown row stays unknown.
fn centred(all: &Embeddings, rows: Range<usize>, mean: &[f32]) -> Embeddings {
    let mut centred = Embeddings::new(all.dimension());
    for row in rows {
        let vector = all.get(row).unwrap_or(mean);
        centred.push(&vector.iter().zip(mean).map(|(x, mean)| x - mean).collect::<Vec<_>>());
    }
    centred
}

/// Σ weight · row, over the rows that are known.
fn weighted_sum(rows: &Embeddings, weights: impl Iterator<Item = (usize, f32)>) -> Vec<f32> {
    let mut sum = vec![0.0; rows.dimension()];
    for (row, weight) in weights {
        for (sum, x) in sum.iter_mut().zip(rows.get(row).unwrap_or_default()) {
            *sum += weight * x;
        }
    }
    sum
}

/// The unit vector in the direction of [`weighted_sum`].
pub(super) fn direction(rows: &Embeddings, weights: impl Iterator<Item = (usize, f32)>) -> Vec<f32> {
    let sum = weighted_sum(rows, weights);
    let length = dot(&sum, &sum).sqrt().max(f32::MIN_POSITIVE);
    sum.into_iter().map(|x| x / length).collect()
}

/// The cosine of a row with the unit vector `query`; 0 if the row is unknown or the query is empty.
pub(super) fn cosine(rows: &Embeddings, row: usize, query: &[f32]) -> f32 {
    rows.get(row).map_or(0.0, |vector| dot(vector, query))
}

/// The [`cosine`] of each row.
pub(super) fn cosines(rows: &Embeddings, query: &[f32]) -> impl Iterator<Item = f32> {
    (0..rows.len()).map(|row| cosine(rows, row, query))
}
