//! The activity profile methods (section 3.3): seeds' answers spread over a graph of similar places.
//!
//! A place starts from its own counts f̄, scaled to sum to 1. A seed is held at (f̄ + h̄) / 2, where h̄ is the share of
//! votes for each gold answer that the matrix has a column for.

use std::collections::BTreeMap;

use errand_artifacts::GoldPlace;
use errand_labelprop::{Cells, Diffusion, Graph, Harmonic, Schedule, Sparse, Walk};
use errand_profile_matrix::{Kernel, RowCosines, linked_rows};
use rayon::prelude::*;

use crate::grid::Grid;
use crate::{Error, Question, Ranking};

/// How much of the seeds the paper's matrix can hold. A place that seeds several questions counts once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SeedUse {
    /// The seeds that have a row.
    pub places: usize,
    /// Their answers.
    pub answers: usize,
    /// Those of the answers that have a column. The rest are dropped.
    pub answers_kept: usize,
}

/// What the activity profile methods share.
pub(crate) struct Propagation {
    graph: Graph,
    /// The profile that each seed is held at, by row.
    clamped: BTreeMap<usize, Vec<(usize, f64)>>,
    folds: Vec<Fold>,
    pub(crate) seed_use: SeedUse,
}

/// A question in rows.
struct Fold {
    seeds: Vec<usize>,
    places: Vec<Option<usize>>,
    linked: Vec<bool>,
}

impl Propagation {
    pub(crate) fn new(grid: &Grid, kernel: Kernel, questions: &[Question]) -> Result<Self, Error> {
        let cosines = RowCosines::new(grid.counts.clone());
        let graph = Graph::from_log_weights(grid.counts.rows(), |row, weights| {
            cosines.add(row, weights);
            weights.iter_mut().for_each(|weight| *weight = kernel.log_weight(*weight));
        })?;
        let (mut clamped, mut seed_use) = (BTreeMap::new(), SeedUse::default());
        for seed in questions.iter().flat_map(|question| &question.seeds) {
            if let Some(row) = grid.row_of(&seed.location) {
                clamped.entry(row).or_insert_with(|| seed_profile(grid, row, seed, &mut seed_use));
            }
        }
        let fold = |question: &Question| {
            let seeds: Vec<_> = question.seeds.iter().filter_map(|seed| grid.row_of(&seed.location)).collect();
            let places = question.places.iter().map(|place| grid.row_of(place)).collect();
            Fold { linked: linked_rows(&grid.counts, &seeds), seeds, places }
        };
        Ok(Self { graph, clamped, folds: questions.par_iter().map(fold).collect(), seed_use })
    }

    /// Equation 5.
    pub(crate) fn solve(&self, grid: &Grid, cells: Cells) -> Result<Vec<Vec<Ranking>>, Error> {
        let solve = |fold: &Fold| {
            let solved = (!fold.seeds.is_empty()).then(|| Harmonic::solve(&self.graph, &fold.seeds)).transpose()?;
            Ok(self.rankings(grid, fold, |row| {
                let mut profile = vec![0.0; grid.counts.cols()];
                for (seed, share) in fold.seeds.iter().zip(solved.as_ref()?.mix(row)) {
                    self.clamped[seed].iter().for_each(|&(column, value)| profile[column] += share * value);
                }
                Some(match cells {
                    Cells::Own => grid.rank(row, grid.cells(row).map(|(column, _)| (column, profile[column]))),
                    Cells::All => grid.rank(row, profile.into_iter().enumerate()),
                })
            }))
        };
        self.each_fold(solve).into_iter().collect()
    }

    /// A walk for each question that has a seed.
    pub(crate) fn walks(&self, schedule: Schedule) -> Result<Vec<Walk>, Error> {
        let walk = |fold: &Fold| {
            let mut targets: Vec<_> = fold.places.iter().flatten().copied().collect();
            targets.sort_unstable();
            (!fold.seeds.is_empty()).then(|| Walk::new(&self.graph, &fold.seeds, &targets, schedule))
        };
        Ok(self.each_fold(walk).into_iter().flatten().collect::<Result<_, _>>()?)
    }

    /// Algorithm 2, or without `mixing` Algorithm 1.
    pub(crate) fn diffuse(
        &self,
        grid: &Grid,
        walks: &[Walk],
        mixing: Option<&Sparse>,
        cells: Cells,
    ) -> Result<Vec<Vec<Ranking>>, Error> {
        let start = table(grid, |row| grid.shares(row));
        let clamped = table(grid, |row| self.clamped.get(&row).into_iter().flatten().copied());
        let profiles = Diffusion { start: &start, clamped: &clamped, mixing }.run(walks, cells)?;
        let mut results = walks.iter().zip(&profiles);
        let rankings = |fold: &Fold| {
            let result = if fold.seeds.is_empty() { None } else { results.next() };
            self.rankings(grid, fold, |row| {
                let (walk, profiles) = result?;
                let profile = profiles.outer_view(walk.targets().binary_search(&row).ok()?)?;
                Some(grid.rank(row, profile.iter().map(|(column, &value)| (column, value.into()))))
            })
        };
        Ok(self.folds.iter().map(rankings).collect())
    }

    /// Small graphs are worked on side by side. A large one uses every core by itself, and much memory.
    fn each_fold<T: Send>(&self, work: impl Fn(&Fold) -> T + Sync) -> Vec<T> {
        match self.graph.nodes() {
            ..2000 => self.folds.par_iter().map(&work).collect(),
            _ => self.folds.iter().map(work).collect(),
        }
    }

    /// A seed keeps its profile. Without seeds, `propagated` gives nothing and a place keeps its counts.
    fn rankings(&self, grid: &Grid, fold: &Fold, propagated: impl Fn(usize) -> Option<Ranking> + Sync) -> Vec<Ranking> {
        let rank = |row: usize| {
            let ranking = if fold.seeds.contains(&row) {
                grid.rank(row, self.clamped[&row].iter().copied())
            } else {
                propagated(row).unwrap_or_else(|| grid.rank(row, grid.shares(row)))
            };
            Ranking { unsupported: !fold.linked[row], ..ranking }
        };
        fold.places.par_iter().map(|row| row.map(rank).unwrap_or_default()).collect()
    }
}

fn seed_profile(grid: &Grid, row: usize, seed: &GoldPlace, seed_use: &mut SeedUse) -> Vec<(usize, f64)> {
    let voted: Vec<_> = (seed.answers.iter().filter(|(_, votes)| *votes > 0))
        .filter_map(|(answer, votes)| Some((grid.pairs.activities.binary_search(answer).ok()?, f64::from(*votes))))
        .collect();
    seed_use.places += 1;
    seed_use.answers += seed.answers.len();
    seed_use.answers_kept += voted.len();

    let own = if voted.is_empty() { 1.0 } else { 0.5 };
    let mut profile: BTreeMap<_, _> = grid.shares(row).map(|(column, share)| (column, own * share)).collect();
    let total: f64 = voted.iter().map(|(_, votes)| votes).sum();
    voted.iter().for_each(|&(column, votes)| *profile.entry(column).or_default() += 0.5 * votes / total);
    profile.into_iter().collect()
}

/// A table shaped like the matrix, from the cells of each row.
fn table<I: Iterator<Item = (usize, f64)>>(grid: &Grid, cells: impl Fn(usize) -> I) -> Sparse {
    let (mut ends, mut entries) = (vec![0], (Vec::new(), Vec::new()));
    for row in 0..grid.counts.rows() {
        entries.extend(cells(row).map(|(column, value)| (column as u32, value as f32)));
        ends.push(entries.0.len());
    }
    Sparse::new(grid.counts.shape(), ends, entries.0, entries.1)
}
