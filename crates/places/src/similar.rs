//! Places that people go to for the same things, by the cosine between their rankings.
//!
//! An activity weighs ln(1 + places / places that rank it) / √rank. Rankings are used and not counts, so that every
//! method gets neighbours that agree with its answers.

use errand_artifacts::{Activity, Vocabulary};
use errand_goal_acts::Ranking;
use errand_kernels::top_k;
use errand_profile_matrix::{Matrix, RowCosines};
use rayon::prelude::*;

/// Below this two places share too little to be called similar.
const LEAST: f64 = 0.05;

/// A neighbour known from this many sentences counts half, so that "chapel" comes before a church named once.
const HALF_TRUSTED: f64 = 5.0;

/// For each of `rankings`, the positions of up to `count` others that are most like it, with their similarity.
/// `sentences` says how many each ranking rests on.
pub fn similar_places(rankings: &[Ranking], sentences: &[u64], count: usize) -> Vec<Vec<(u32, f32)>> {
    let mut vocabulary = Vocabulary::<Activity>::default();
    let (mut ends, mut cells) = (vec![0], Vec::new());
    for ranking in rankings {
        let ranked = ranking.activities.iter().zip(1..).map(|((activity, _), rank)| (vocabulary.id(activity), rank));
        cells.extend(ranked.collect::<std::collections::BTreeMap<u32, u32>>());
        ends.push(cells.len());
    }
    let mut places = vec![0.0; cells.iter().map(|&(column, _)| column as usize + 1).max().unwrap_or(0)];
    cells.iter().for_each(|&(column, _)| places[column as usize] += 1.0);
    let rarity = |column: u32| f64::ln_1p(rankings.len() as f64 / places[column as usize]);
    let (columns, weights) = cells.iter().map(|&(at, rank)| (at, rarity(at) / f64::from(rank).sqrt())).unzip();
    let cosines = RowCosines::new(Matrix::new((rankings.len(), places.len()), ends, columns, weights));

    let trust: Vec<_> = sentences.iter().map(|&count| count as f64 / (count as f64 + HALF_TRUSTED)).collect();
    let nearest = |row: usize| {
        let mut sums = vec![0.0; rankings.len()];
        cosines.add(row, &mut sums);
        sums[row] = 0.0;
        sums.iter_mut().zip(&trust).for_each(|(sum, trust)| *sum *= trust);
        let near = top_k((0..).zip(sums).filter(|&(_, cosine)| cosine >= LEAST), count);
        near.iter().map(|&(other, cosine)| (other, cosine as f32)).collect()
    };
    (0..rankings.len()).into_par_iter().map(nearest).collect()
}
