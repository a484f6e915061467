//! The paper's evaluation: a grid search on development documents, then leave-one-out on the rest.

use std::fmt;

use errand_artifacts::Story;
use errand_metrics::ranks::{Metric, Summary};
use rayon::prelude::*;

use super::{ChainFilter, Conventions, Counting, Counts, Marginals, Method, Scorer, Settings, Skip};
use crate::corpus::thinned;
use crate::{Corpus, Outcome, Test};

/// The grid is searched on at most this many tests, evenly spaced. The paper had about 170.
pub const MAX_DEVELOPMENT_TESTS: usize = 1000;

const DOCMINS: [u32; 5] = [5, 4, 3, 2, 1];

/// The score of each of the paper's 3,150 settings: three models × skip (all, 0 to 5) × chains (all, long, longest)
/// × T (1 to 5) × D (1 to 5) × discount (no, yes).
#[derive(Clone, Debug)]
pub struct Grid {
    /// Every setting with its metrics.
    pub cells: Vec<(Settings, Summary)>,
    /// The number of tests that they were measured on.
    pub tests: usize,
}

/// The best settings of one model for one metric: a row of the paper's Figures 2 and 3.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tuned {
    /// The settings.
    pub settings: Settings,
    /// What they were chosen for.
    pub metric: Metric,
}

impl fmt::Display for Tuned {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let marginals = match self.settings.conventions.marginals {
            Marginals::Directional => "",
            Marginals::BothPositions | Marginals::Occurrences => " with NaChos's marginals",
        };
        write!(f, "{}{marginals}, tuned for {}", self.settings.model_name(), self.metric)
    }
}

impl Grid {
    /// The number of steps of a search: one for each way of counting.
    pub const STEPS: usize = 7 * ChainFilter::ALL.len();

    /// Trains every setting on `training` and scores it on the development `tests`.
    pub fn search(training: &Corpus, tests: &[Test], conventions: Conventions) -> Self {
        Self::search_with_progress(training, tests, conventions, &|| ())
    }

    /// The same. `step_done` is called after each of the [`Self::STEPS`], from any thread.
    pub fn search_with_progress(
        training: &Corpus,
        tests: &[Test],
        conventions: Conventions,
        step_done: &(dyn Fn() + Sync),
    ) -> Self {
        let tests = thinned(tests.to_vec(), MAX_DEVELOPMENT_TESTS);
        let skips = [Skip::All].into_iter().chain((0..=5).map(Skip::UpTo));
        let countings: Vec<_> =
            skips.flat_map(|skip| ChainFilter::ALL.map(|chains| Counting { skip, chains })).collect();
        let cells_of = |&counting: &Counting| {
            let counts = Counts::new(training, counting);
            let mut cells = Vec::new();
            for method in [Method::UnorderedPmi, Method::OrderedPmi, Method::Bigram] {
                for (threshold, discount) in (1..=5).flat_map(|threshold| [(threshold, false), (threshold, true)]) {
                    let settings = Settings { counting, threshold, discount, conventions, ..Settings::new(method) };
                    let ranks =
                        Scorer::build(&training.chains.events, &counts, None, &settings, &DOCMINS).ranks(&tests);
                    for (band, &docmin) in DOCMINS.iter().enumerate().rev() {
                        let ranks: Vec<f64> = ranks.iter().copied().skip(band).step_by(DOCMINS.len()).collect();
                        cells.push((Settings { docmin, ..settings }, Summary::of(&ranks)));
                    }
                }
            }
            step_done();
            cells
        };
        Self { cells: countings.par_iter().flat_map_iter(cells_of).collect(), tests: tests.len() }
    }

    /// The grid over the tests of all `grids` together; `None` if there are none.
    pub fn pooled(grids: &[Grid]) -> Option<Self> {
        let pool = |cell: usize| Summary::pooled(grids.iter().map(|grid| (grid.cells[cell].1, grid.tests)));
        let cells = grids.first()?.cells.iter().enumerate().map(|(cell, &(settings, _))| (settings, pool(cell)));
        Some(Self { cells: cells.collect(), tests: grids.iter().map(|grid| grid.tests).sum() })
    }

    /// The best for `metric` of the settings that are `allowed`. Of those that tie, the one with the best MRR wins,
    /// and then the first.
    pub fn best(&self, metric: Metric, allowed: impl Fn(&Settings) -> bool) -> Option<Tuned> {
        let value = |summary: &Summary| match metric {
            Metric::AverageRank => summary.avg_rank,
            Metric::Mrr => summary.mrr,
            Metric::RecallAt10 => summary.recall_at_10,
            Metric::RecallAt50 => summary.recall_at_50,
        };
        let cells = self.cells.iter().filter(|(settings, _)| allowed(settings));
        let best = cells.min_by(|(_, a), (_, b)| metric.better_first(value(a), value(b)).then(b.mrr.total_cmp(&a.mrr)));
        best.map(|&(settings, _)| Tuned { settings, metric })
    }

    /// The twelve rows of the paper's Figure 3: four models, each tuned for three metrics.
    pub fn tuned(&self) -> Vec<Tuned> {
        let rows = |model| Metric::PAPER.map(|metric| self.best(metric, |settings| settings.model_name() == model));
        ["unordered-pmi", "ordered-pmi", "bigram", "bigram-discount"].into_iter().flat_map(rows).flatten().collect()
    }
}

/// The results on the stories at the rising positions `held_out`, each under a model trained on all the other stories.
///
/// A story's counts are subtracted from the whole, which equals retraining: the vocabulary and both thresholds are
/// those of each fold.
pub fn leave_one_out(corpus: &Corpus, held_out: &[usize], settings: &Settings) -> Outcome {
    let (names, counts) = (&corpus.chains.events, Counts::new(corpus, settings.counting));
    let tested = corpus.split(|story, _| held_out.binary_search(&story).is_ok()).0;
    let fold = |(&story, tests): (&&Story, Vec<Test>)| {
        if tests.is_empty() {
            return Outcome::default();
        }
        let own = Counts::of(&[story], names.len(), settings.counting);
        let is_unseen = |test: &&Test| counts.tallies[test.answer() as usize].all.documents == 1;
        Outcome {
            ranks: Scorer::build(names, &counts, Some(&own), settings, &[settings.docmin]).ranks(&tests),
            credits: Vec::new(),
            stories: vec![tests.len()],
            unseen: tests.iter().filter(is_unseen).count(),
        }
    };
    tested.stories.par_iter().zip(tested.tests_by_story()).map(fold).collect::<Vec<_>>().into_iter().collect()
}
