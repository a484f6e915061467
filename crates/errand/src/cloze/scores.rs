//! From each test's result to means, bootstrap intervals and paired tests. Whole stories are resampled.

use errand_metrics::bootstrap::{Group, estimate, paired_p};
use errand_metrics::ranks::Metric;
use errand_narrative_chains::{Fold, Learner, Outcome};
use rayon::prelude::*;
use serde::Serialize;

use crate::{Context, Event};

/// What a row of results is tested against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowKind {
    /// Nothing. The others are tested against the best such row.
    Baseline,
    /// The best baseline.
    Contender,
    /// The best baseline. This is errand's default model.
    Default,
    /// The best baseline, and the default model if it has a row.
    Own,
}

/// A model's result on each test, as a row to be compared with others.
#[derive(Clone, Debug, PartialEq)]
pub struct Scored {
    /// The model's name.
    pub name: String,
    /// What it is tested against.
    pub kind: RowKind,
    /// Its results.
    pub outcome: Outcome,
}

impl Scored {
    /// Trains and tests `learner` on each of `folds`, and tells the listener how far it is.
    pub fn run(context: &Context, learner: &dyn Learner, kind: RowKind, folds: &[Fold]) -> Self {
        let name = learner.name();
        context.tell(Event::BeginSteps { task: &format!("scoring {name}"), steps: folds.len() as u64 });
        let outcome = learner.cross_validate(folds, &|| context.tell(Event::Advance(1)));
        context.tell(Event::End);
        Self { name, kind, outcome }
    }

    /// The same row under another name.
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }
}

/// A value for each measure of the narrative cloze.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Measures<T> {
    /// The mean rank of the answer.
    pub avg_rank: T,
    /// The mean reciprocal rank.
    pub mrr: T,
    /// The share of answers in the first 10.
    pub recall_at_10: T,
    /// The share of answers in the first 50.
    pub recall_at_50: T,
    /// The mean credit as multiple choice, if that was run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accuracy: Option<T>,
}

/// One of [`Measures`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Measure {
    OfRanks(Metric),
    Accuracy,
}

impl<T> Measures<T> {
    /// `value` of each measure; `None` if it gives none for a measure of ranks.
    fn collect(value: impl Fn(Measure) -> Option<T>) -> Option<Self> {
        Some(Self {
            avg_rank: value(Measure::OfRanks(Metric::AverageRank))?,
            mrr: value(Measure::OfRanks(Metric::Mrr))?,
            recall_at_10: value(Measure::OfRanks(Metric::RecallAt10))?,
            recall_at_50: value(Measure::OfRanks(Metric::RecallAt50))?,
            accuracy: value(Measure::Accuracy),
        })
    }

    pub(super) fn get(&self, measure: Measure) -> Option<&T> {
        match measure {
            Measure::OfRanks(Metric::AverageRank) => Some(&self.avg_rank),
            Measure::OfRanks(Metric::Mrr) => Some(&self.mrr),
            Measure::OfRanks(Metric::RecallAt10) => Some(&self.recall_at_10),
            Measure::OfRanks(Metric::RecallAt50) => Some(&self.recall_at_50),
            Measure::Accuracy => self.accuracy.as_ref(),
        }
    }
}

/// A model's figures. One story gives nothing to resample, and so no intervals and no p-values.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Scores {
    /// The model's name.
    pub model: String,
    /// Whether the others are tested against it.
    pub baseline: bool,
    /// The means over all tests.
    #[serde(flatten)]
    pub means: Measures<f64>,
    /// Their 95% bootstrap intervals.
    pub intervals: Option<Measures<[f64; 2]>>,
    /// The p-values of paired tests against the best baseline on each measure.
    pub p_baseline: Option<Measures<f64>>,
    /// For a model of your own, the same against the default model.
    pub p_default: Option<Measures<f64>>,
    /// The number of tests.
    pub tests: usize,
    /// The number of stories that they come from.
    pub stories: usize,
    /// The number of answers that did not occur in training.
    pub unseen: usize,
}

/// The figures of `rows`, which must be results on the same tests.
pub fn compare(rows: &[Scored]) -> Vec<Scores> {
    let of_kind = |kind: RowKind| rows.iter().filter(move |row| row.kind == kind).map(|row| &row.outcome);
    let best_baseline = |measure: Measure| {
        of_kind(RowKind::Baseline).min_by(|a, b| match measure {
            Measure::OfRanks(metric) => metric.better_first(metric.mean(&a.ranks), metric.mean(&b.ranks)),
            Measure::Accuracy => b.credits.iter().sum::<f64>().total_cmp(&a.credits.iter().sum()),
        })
    };
    let default = of_kind(RowKind::Default).next();
    let scores = |Scored { name, kind, outcome }: &Scored| {
        let interval = |measure| estimate(&by_story(outcome, measure)?).map(|found| [found.low, found.high]);
        let p_value = |other: &Outcome, measure| paired_p(&by_story(outcome, measure)?, &by_story(other, measure)?);
        let (baseline, own) = (*kind == RowKind::Baseline, *kind == RowKind::Own);
        Scores {
            model: name.clone(),
            baseline,
            means: means(outcome),
            intervals: Measures::collect(interval),
            p_baseline: Measures::collect(|measure| p_value(best_baseline(measure).filter(|_| !baseline)?, measure)),
            p_default: Measures::collect(|measure| p_value(default.filter(|_| own)?, measure)),
            tests: outcome.ranks.len(),
            stories: outcome.stories.len(),
            unseen: outcome.unseen,
        }
    };
    rows.par_iter().map(scores).collect()
}

fn means(outcome: &Outcome) -> Measures<f64> {
    let (summary, credits) = (outcome.summary(), &outcome.credits);
    Measures {
        avg_rank: summary.avg_rank,
        mrr: summary.mrr,
        recall_at_10: summary.recall_at_10,
        recall_at_50: summary.recall_at_50,
        accuracy: (!credits.is_empty()).then(|| credits.iter().sum::<f64>() / credits.len() as f64),
    }
}

/// The tests' values on `measure`, summed by story; `None` if it was not measured, or on fewer than two stories.
fn by_story(outcome: &Outcome, measure: Measure) -> Option<Vec<Group>> {
    let values: Vec<f64> = match measure {
        Measure::OfRanks(metric) => outcome.ranks.iter().map(|&rank| metric.of(rank)).collect(),
        Measure::Accuracy => outcome.credits.clone(),
    };
    if values.is_empty() || outcome.stories.len() < 2 {
        return None;
    }
    let mut values = values.into_iter();
    let group = |&tests: &usize| Group { sum: values.by_ref().take(tests).sum(), items: tests as u32 };
    Some(outcome.stories.iter().map(group).collect())
}
