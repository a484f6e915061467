//! Sparse matrices in Matrix Market's coordinate format.
//!
//! The format has no place for names, so they stand in its comments, one a line as JSON strings: `%row "library"`
//! and `%column "borrow book"`. The export is then one file, which a pipe can carry.

use std::collections::BTreeMap;
use std::io::{self, Write};

use errand_artifacts::{Chains, Goals, Pairs, Script, Vocabulary};

/// An artifact as a sparse matrix with named rows and columns.
#[derive(Clone, Debug, PartialEq)]
pub struct Matrix {
    rows: Vec<String>,
    columns: Vec<String>,
    /// `integer` or `real`.
    field: &'static str,
    cells: Vec<(u32, u32, f64)>,
}

impl Matrix {
    /// Locations by activities, with counts.
    pub fn of_pairs(pairs: &Pairs) -> Self {
        Self {
            rows: pairs.locations.clone(),
            columns: pairs.activities.iter().map(ToString::to_string).collect(),
            field: "integer",
            cells: pairs.pairs.iter().map(|pair| (pair.location, pair.activity, pair.counts.total() as f64)).collect(),
        }
    }

    /// Places by their ranked activities, with scores.
    pub fn of_goals(goals: &Goals) -> Self {
        let (mut activities, mut cells) = (Vocabulary::default(), Vec::new());
        for (row, place) in (0..).zip(goals.places()) {
            cells.extend(place.ranked.iter().map(|answer| (row, activities.id(&answer.activity), answer.score)));
        }
        let (activities, positions) = activities.into_sorted();
        Self {
            rows: goals.names().map(String::from).collect(),
            columns: activities.iter().map(ToString::to_string).collect(),
            field: "real",
            cells: cells.into_iter().map(|(row, id, score)| (row, positions[id as usize], score)).collect(),
        }
    }

    /// Documents by event types, with counts.
    pub fn of_chains(chains: &Chains) -> Self {
        let mut cells = Vec::new();
        for (row, story) in (0..).zip(&chains.stories) {
            let mut counts = BTreeMap::new();
            for event in story.chains.iter().flat_map(|chain| &chain.events) {
                *counts.entry(event.kind).or_insert(0.0) += 1.0;
            }
            cells.extend(counts.into_iter().map(|(column, count)| (row, column, count)));
        }
        let rows = chains.stories.iter().map(|story| story.id.clone()).collect();
        Self { rows, columns: chains.events.clone(), field: "integer", cells }
    }

    /// Earlier steps by later steps, with the number of stories that agree with each link.
    pub fn of_scripts(scripts: &[Script]) -> Self {
        let names: Vec<_> = super::graph::named_steps(scripts).map(|(name, _)| name).collect();
        let cells = super::graph::links(scripts).map(|link| (link.from, link.to, link.agree.into())).collect();
        Self { rows: names.clone(), columns: names, field: "integer", cells }
    }

    /// Writes the file that `scipy.io.mmread` reads.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        writeln!(out, "%%MatrixMarket matrix coordinate {} general", self.field)?;
        for (axis, names) in [("row", &self.rows), ("column", &self.columns)] {
            names.iter().try_for_each(|name| writeln!(out, "%{axis} {}", serde_json::to_string(name)?))?;
        }
        writeln!(out, "{} {} {}", self.rows.len(), self.columns.len(), self.cells.len())?;
        self.cells.iter().try_for_each(|(row, column, value)| writeln!(out, "{} {} {value}", row + 1, column + 1))
    }
}
