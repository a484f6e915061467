//! Table 3, Figure 2 and the upper bounds of section 4.6, each beside the figures that the paper published.

use errand::goals::paper::{UpperBounds, agreement};
use errand::goals::{Evaluation, Method};
use errand_artifacts::{Gold, Profile};
use errand_metrics::matching::Scores;
use errand_report::{Cell, Row, Table};

/// The paper's Table 3, in the order of [`Method::paper`] and [`Scores::NAMES`].
const PUBLISHED: [[f64; 5]; 8] = [
    [0.02, 0.09, 0.05, 0.08, 0.12],
    [0.20, 0.33, 0.25, 0.36, 0.41],
    [0.23, 0.34, 0.23, 0.32, 0.40],
    [0.28, 0.38, 0.29, 0.41, 0.47],
    [0.28, 0.40, 0.32, 0.44, 0.49],
    [0.23, 0.33, 0.24, 0.35, 0.43],
    [0.25, 0.36, 0.28, 0.40, 0.47],
    [0.29, 0.42, 0.35, 0.44, 0.52],
];

const NOT_OURS: &str = "\"Published\" is what Jiang and Riloff (2018) report for their own corpus and crowd workers' \
    answers. It is context, and was not measured here.";

pub fn scores(evaluation: &Evaluation, id: &str, head: &str) -> Table {
    let mut table = Table { id: id.into(), title: "Table 3: goal activities".into(), ..evaluation.table(head) };
    table.columns.extend(Scores::NAMES.map(|name| format!("Published {name}")));
    for (row, method) in table.rows.iter_mut().zip(&evaluation.rows) {
        if let (Row::Cells(cells), Some(at)) = (row, Method::paper().iter().position(|paper| paper == method)) {
            cells.extend(PUBLISHED[at].map(|figure| Cell::number(figure, 2)));
        }
    }
    table.note(NOT_OURS);
    table
}

pub fn upper_bounds(profile: &Profile, gold: &Gold, head: &str) -> Table {
    let columns = ["Share of gold places with", "The paper's matrix", "All pairs", "Published"];
    let mut table = Table::new("upper-bounds", "Section 4.6: upper bounds", head, columns);
    type Figure = fn(UpperBounds) -> f64;
    let rows: [(&str, Figure, f64); 4] = [
        ("an activity identical to an answer", |bounds| bounds.identical, 0.36),
        ("an exact match", |bounds| bounds.exact, 0.73),
        ("an exact or partial match", |bounds| bounds.partial, 0.98),
        ("(the highest MRR_P possible)", UpperBounds::best_score, 0.86),
    ];
    let each_place = |pairs| gold.accepted().map(|place| UpperBounds::of(pairs, place)).collect::<Vec<_>>();
    let bounds = [&profile.kept, &profile.all].map(each_place);
    for (name, figure, published) in rows {
        let ours = bounds.iter().map(|places| mean(places.iter().map(|&bounds| figure(bounds))));
        table.row([name.into()].into_iter().chain(ours).chain([Cell::number(published, 2)]));
    }
    table.note("These bound a ranker that chooses among the activities seen with a place. Brackets are 95% intervals.");
    table.note(NOT_OURS);
    table
}

pub fn agreement_curve(gold: &Gold, head: &str) -> Table {
    let columns = ["Votes for one answer, at least", "Share of places", "Published"];
    let mut table = Table::new("agreement", "Figure 2 of the first paper: agreement on a goal", head, columns);
    table.plot = Some(1);
    for votes in 1..=10 {
        let published = match votes {
            3 => "nearly 0.80",
            5 => "0.40",
            10 => "1 place",
            _ => "",
        };
        let share = mean(gold.accepted().map(|place| f64::from(agreement(place) >= votes)));
        table.row([(votes as usize).into(), share, published.into()]);
    }
    table.note(format!(
        "The paper had ten voters for each place, and merged synonymous answers; here none are merged. {NOT_OURS}"
    ));
    table
}

/// The mean of a figure over the places, with its interval.
fn mean(places: impl Iterator<Item = f64>) -> Cell {
    let found = errand_metrics::bootstrap::estimate(&Vec::from_iter(places.map(Into::into)));
    found.map_or(Cell::Empty, |found| Cell::interval(found.mean, found.low, found.high, 2))
}
