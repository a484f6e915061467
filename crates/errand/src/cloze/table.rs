//! Results as tables, with bootstrap intervals and paired tests over stories.

use errand_metrics::bootstrap::{Group, estimate, paired_p};
use errand_metrics::ranks::Metric;
use errand_narrative_chains::CHOICES;
use errand_narrative_chains::paper::{Method, Tuned};
use errand_report::{Cell, Table};

use super::Outcome;

/// A row of results.
#[derive(Clone, Debug, PartialEq)]
pub struct Scored {
    /// The model's name.
    pub name: String,
    /// Its results.
    pub outcome: Outcome,
    /// Whether it is among the rows that the others are tested against.
    pub baseline: bool,
}

impl Scored {
    /// A row that others are tested against.
    pub fn baseline(name: impl Into<String>, outcome: Outcome) -> Self {
        Self { name: name.into(), outcome, baseline: true }
    }

    /// A row that is tested against the best baseline.
    pub fn contender(name: impl Into<String>, outcome: Outcome) -> Self {
        Self { baseline: false, ..Self::baseline(name, outcome) }
    }
}

/// The rank metrics of `rows`, which must be results on the same tests. The MRR is plotted.
pub fn rank_table(id: &str, title: &str, data: &str, rows: &[Scored]) -> Table {
    let columns = ["Model", "Average rank", "MRR", "R@10", "R@50", "p, rank", "p, MRR", "p, R@50"];
    let mut table = Table { plot: Some(2), ..Table::new(id, title, data, columns) };
    let groups =
        |row: &Scored, metric: Metric| row.outcome.groups(row.outcome.ranks.iter().map(|&rank| metric.of(rank)));
    let best = Metric::PAPER.map(|metric| {
        let better = |a: &&Scored, b: &&Scored| {
            metric.better_first(metric.mean(&a.outcome.ranks), metric.mean(&b.outcome.ranks))
        };
        (metric, rows.iter().filter(|row| row.baseline).min_by(better).map(|row| groups(row, metric)))
    });
    for row in rows {
        let shown = [(Metric::AverageRank, 1), (Metric::Mrr, 3), (Metric::RecallAt10, 3), (Metric::RecallAt50, 3)];
        let figures = shown.map(|(metric, digits)| interval(&groups(row, metric), digits));
        let tests = best.iter().map(|(metric, best)| p_value(row, &groups(row, *metric), best.as_deref()));
        table.row([row.name.as_str().into()].into_iter().chain(figures).chain(tests));
    }
    describe(&mut table, rows);
    table
}

/// The multiple-choice accuracy of `rows`.
pub fn choice_table(id: &str, title: &str, data: &str, rows: &[Scored]) -> Table {
    let mut table = Table { plot: Some(1), ..Table::new(id, title, data, ["Model", "Accuracy", "p"]) };
    let groups = |row: &Scored| row.outcome.groups(row.outcome.credits.iter().copied());
    let total = |row: &&Scored| row.outcome.credits.iter().sum::<f64>();
    let best = rows.iter().filter(|row| row.baseline).max_by(|a, b| total(a).total_cmp(&total(b))).map(groups);
    for row in rows {
        table.row([row.name.as_str().into(), interval(&groups(row), 3), p_value(row, &groups(row), best.as_deref())]);
    }
    describe(&mut table, rows);
    table.note(format!("Each test has {CHOICES} choices; the wrong ones are drawn by their frequency in training."));
    table
}

/// The settings of `tuned`, laid out as the paper's Figure 3.
pub fn settings_table(id: &str, title: &str, data: &str, tuned: &[Tuned]) -> Table {
    let mut table = Table::new(id, title, data, ["Model", "Skip", "T", "D", "Chains", "Discount"]);
    for row @ Tuned { settings, .. } in tuned {
        let discount = match (settings.discount, settings.method) {
            (false, _) => "no",
            (true, Method::Bigram) => "absolute",
            (true, _) => "PMI",
        };
        table.row([
            row.to_string().into(),
            settings.counting.skip.to_string().into(),
            (settings.threshold as usize).into(),
            (settings.docmin as usize).into(),
            settings.counting.chains.to_string().into(),
            discount.into(),
        ]);
    }
    table
}

fn interval(groups: &[Group], digits: usize) -> Cell {
    let cell = |found: errand_metrics::bootstrap::Estimate| match groups.len() {
        1 => Cell::number(found.mean, digits),
        _ => Cell::interval(found.mean, found.low, found.high, digits),
    };
    estimate(groups).map_or(Cell::Empty, cell)
}

/// One story gives nothing to resample, so it gets no test.
fn p_value(row: &Scored, groups: &[Group], best: Option<&[Group]>) -> Cell {
    Cell::p_value(best.filter(|_| !row.baseline && groups.len() > 1).and_then(|best| paired_p(groups, best)))
}

fn describe(table: &mut Table, rows: &[Scored]) {
    let Some(Scored { name, outcome, .. }) = rows.iter().find(|row| row.baseline) else { return };
    let (tests, stories, unseen) = (outcome.ranks.len(), outcome.stories.len(), outcome.unseen);
    let against = match rows.iter().filter(|row| row.baseline).count() {
        1 => format!("\"{name}\""),
        _ => "the best baseline on that measure".into(),
    };
    table.note(format!(
        "{tests} tests in {stories} stories; {unseen} answers were not seen in training and rank last. Brackets are 95% \
         bootstrap intervals over stories; p is a paired bootstrap test against {against}."
    ));
}
