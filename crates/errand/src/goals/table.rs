//! An evaluation laid out as the paper's Table 3.

use errand_goal_acts::SeedUse;
use errand_metrics::matching::Scores;
use errand_report::{Cell, Table};

use super::{Evaluation, Method, MethodScores};

impl MethodScores {
    /// A cell for each of the five figures, with its interval.
    pub fn cells(&self) -> [Cell; 5] {
        std::array::from_fn(|at| match self.intervals.get(&Scores::NAMES[at].to_lowercase()) {
            Some(&[low, high]) => Cell::interval(self.mean.values()[at], low, high, 3),
            None => Cell::Empty,
        })
    }
}

impl Evaluation {
    /// A row for each method. `data` names the corpus and the gold answers.
    pub fn table(&self, data: impl Into<String>) -> Table {
        let columns = ["Method"].into_iter().chain(Scores::NAMES).chain(["p", "p (Default)"]);
        let mut table = Table::new("goals", "Goal activities by cross-validation", data, columns);
        table.plot = Some(2);
        for method in &self.rows {
            if let Some(scores) = self.scores(method) {
                let tests = [scores.p, scores.p_default].map(Cell::p_value);
                table.row([method.to_string().into()].into_iter().chain(scores.cells()).chain(tests));
            } else if let Some(why) = self.missing.get(&method.name()) {
                table.missing(method.to_string(), why);
            }
        }
        table.notes.clone_from(&self.notes);
        for scores in &self.methods {
            if let Some(propagation) = &scores.propagation {
                table.note(format!("{} {propagation}.", scores.method));
            }
        }
        table
    }
}

/// The sentences below the table.
pub(super) fn notes(evaluation: &Evaluation, seed_use: Option<SeedUse>) -> Vec<String> {
    let Evaluation { locations, in_matrix, in_corpus, splits, vectors, .. } = evaluation;
    let mut notes = vec![format!(
        "{locations} gold places scored, of which the paper's matrix holds {in_matrix} and the corpus {in_corpus}; a \
         missing place scores 0. Four folds, one of them the seeds, over {splits} split(s). Vectors: {vectors}."
    )];

    let mut statistics = String::from("Brackets are 95% bootstrap intervals over places.");
    if let Some(baseline) = evaluation.best(Method::is_baseline) {
        statistics += &format!(" p is a paired test of MRR_P against {}.", baseline.method);
    }
    if evaluation.scores(&Method::Default).is_some() {
        statistics += " p (Default) is a paired test of MRR_P against Default.";
    }
    notes.push(statistics);

    if evaluation.best(Method::is_default_ranker).is_some() {
        notes.push(format!(
            "The default ranker's weights are fitted on {} model-labelled places, which the paper's methods do not \
             get. It also reads more patterns, unfiltered, except in the row \"{}\".",
            errand_places::ranker::labelled_places().places.len(),
            Method::DefaultOnMatrix
        ));
    }
    if let Some(paper) = evaluation.best(|method| matches!(method, Method::Paper(_)))
        && paper.mean.mrr_p > 0.0
    {
        for ours in [Method::Default, Method::DefaultOnMatrix].iter().filter_map(|method| evaluation.scores(method)) {
            let (ratio, p) = (ours.mean.mrr_p / paper.mean.mrr_p, Cell::p_value(ours.p_value(paper)));
            notes.push(format!(
                "{}: MRR_P is {ratio:.2} times that of the best paper method, {} (p {p}).",
                ours.method, paper.method
            ));
        }
    }
    if let Some(SeedUse { answers, answers_kept, .. }) = seed_use {
        notes.push(format!("As seeds of the AP methods, {answers_kept} of {answers} gold answers have a column."));
    }
    for MethodScores { method, unanswered, .. } in &evaluation.methods {
        if *unanswered > 0 && matches!(method, Method::Ranker(_) | Method::Predictions(_)) {
            notes.push(format!("{method}: no answer for {unanswered} of the {locations} places."));
        }
    }
    notes
}
