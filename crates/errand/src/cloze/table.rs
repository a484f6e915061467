//! Figures as tables.

use errand_metrics::ranks::Metric;
use errand_narrative_chains::CHOICES;
use errand_narrative_chains::paper::{Method, Tuned};
use errand_report::{Cell, Table};

use super::scores::{Measure, Measures, Scores};

/// The rank metrics of `rows`. The MRR is plotted.
pub fn rank_table(id: &str, title: &str, data: &str, rows: &[Scores]) -> Table {
    let columns = ["Model", "Average rank", "MRR", "R@10", "R@50", "p, rank", "p, MRR", "p, R@50"];
    let mut table = Table { plot: Some(2), ..Table::new(id, title, data, columns) };
    let against_default = rows.iter().any(|row| row.p_default.is_some());
    if against_default {
        table.columns.push("p, MRR against default".into());
    }
    let decimals = [(Metric::AverageRank, 1), (Metric::Mrr, 3), (Metric::RecallAt10, 3), (Metric::RecallAt50, 3)];
    for row in rows {
        let mut cells = vec![row.model.as_str().into()];
        cells.extend(decimals.map(|(metric, digits)| figure(row, Measure::OfRanks(metric), digits)));
        cells.extend(Metric::PAPER.map(|metric| p_value(&row.p_baseline, Measure::OfRanks(metric))));
        if against_default {
            cells.push(p_value(&row.p_default, Measure::OfRanks(Metric::Mrr)));
        }
        table.row(cells);
    }
    describe(&mut table, rows);
    table
}

/// The multiple-choice accuracy of `rows`.
pub fn choice_table(id: &str, title: &str, data: &str, rows: &[Scores]) -> Table {
    let mut table = Table { plot: Some(1), ..Table::new(id, title, data, ["Model", "Accuracy", "p"]) };
    let against_default = rows.iter().any(|row| row.p_default.is_some());
    if against_default {
        table.columns.push("p against default".into());
    }
    for row in rows {
        let mut cells = vec![row.model.as_str().into(), figure(row, Measure::Accuracy, 3)];
        cells.push(p_value(&row.p_baseline, Measure::Accuracy));
        if against_default {
            cells.push(p_value(&row.p_default, Measure::Accuracy));
        }
        table.row(cells);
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

fn figure(row: &Scores, measure: Measure, digits: usize) -> Cell {
    let interval = row.intervals.as_ref().and_then(|intervals| intervals.get(measure));
    match (row.means.get(measure), interval) {
        (Some(&mean), Some(&[low, high])) => Cell::interval(mean, low, high, digits),
        (Some(&mean), None) => Cell::number(mean, digits),
        (None, _) => Cell::Empty,
    }
}

fn p_value(values: &Option<Measures<f64>>, measure: Measure) -> Cell {
    Cell::p_value(values.as_ref().and_then(|values| values.get(measure)).copied())
}

fn describe(table: &mut Table, rows: &[Scores]) {
    let baselines: Vec<&Scores> = rows.iter().filter(|row| row.baseline).collect();
    let Some(Scores { model, tests, stories, unseen, .. }) = baselines.first() else { return };
    let against = match baselines.len() {
        1 => format!("\"{model}\""),
        _ => "the best baseline on that measure".into(),
    };
    table.note(format!(
        "{tests} tests in {stories} stories; {unseen} answers were not seen in training and rank last. Brackets are 95% \
         bootstrap intervals over stories; p is a paired bootstrap test against {against}."
    ));
}
