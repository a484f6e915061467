//! Figures 2 and 3 and section 5.2 of the paper, with InScript in place of Dinners from Hell.

use anyhow::Result;
use errand::Context;
use errand::cloze::{self, ChosenEvent, Fold, RowKind};
use errand_narrative_chains::Corpus;
use errand_narrative_chains::paper::{Conventions, Tuned};
use errand_report::{Cell, Row, Table};

use super::inscript::InScript;

pub const TITLE: &str = "Figure 2 of Rudinger et al.: narrative cloze by leave-one-out";

/// The average rank, MRR and recall at 50 in each row of the published Figure 2.
const PUBLISHED_SCORES: [[f64; 3]; 13] = [
    [298.13, 0.062, 0.50],
    [276.88, 0.063, 0.36],
    [376.25, 0.058, 0.33],
    [400.36, 0.050, 0.50],
    [284.68, 0.061, 0.32],
    [381.44, 0.054, 0.25],
    [401.69, 0.047, 0.50],
    [281.07, 0.077, 0.38],
    [378.06, 0.066, 0.30],
    [271.78, 0.084, 0.43],
    [283.01, 0.077, 0.38],
    [378.10, 0.067, 0.30],
    [271.62, 0.089, 0.43],
];

/// The skip, T, D, chains and discount in each row of the published Figure 3.
const PUBLISHED_SETTINGS: [&str; 12] = [
    "0, 1, 3, all, PMI",
    "1, 3, 5, long, no",
    "1, 5, 4, longest, PMI",
    "0, 1, 3, all, PMI",
    "3, 5, 5, long, no",
    "0, 3, 4, longest, PMI",
    "all, 1, 3, all, no",
    "3, 5, 5, long, no",
    "all, 1, 5, all, no",
    "all, 1, 3, all, absolute",
    "3, 5, 5, long, absolute",
    "all, 1, 5, all, absolute",
];

const PUBLISHED: &str = "The \"Paper's\" figures are those that Rudinger et al. (2015) published for their 143 Dinners from Hell \
                         stories. They were not computed here and are not comparable with ours.";

/// The settings that are best on the development stories of all scenarios together, and each scenario's other stories.
pub fn tune<'a>(context: &Context, inscript: &'a InScript) -> Result<(Vec<Tuned>, Vec<Corpus<'a>>)> {
    let (development, rest) = inscript.parts(&inscript.split.dev);
    let folds: Vec<_> = rest.iter().zip(development).map(|(rest, own)| Fold::new(rest.clone(), own.tests())).collect();
    Ok((cloze::tune(context, &folds, Conventions::default())?.tuned(), rest))
}

pub fn tables(context: &Context, inscript: &InScript) -> Result<Vec<Table>> {
    let (tuned, rest) = tune(context, inscript)?;
    let mut rows = cloze::baselines(context, &tuned, |settings| cloze::leave_one_out(&rest, settings));
    rows[1..].iter_mut().for_each(|row| row.kind = RowKind::Contender);
    let mut scores = cloze::rank_table("figure-2", TITLE, &inscript.head, &cloze::compare(&rows));
    let published = PUBLISHED_SCORES
        .map(|[rank, mrr, recall]| [Cell::number(rank, 2), Cell::number(mrr, 3), Cell::number(recall, 2)]);
    add_published(&mut scores, ["Paper's rank", "Paper's MRR", "Paper's R@50"], published);
    scores
        .note("Each story is left out of its own scenario in turn. The development stories only choose the settings.");

    let title = "Figure 3 of Rudinger et al.: the settings chosen on the development stories";
    let mut settings = cloze::settings_table("figure-3", title, &inscript.head, &tuned);
    add_published(&mut settings, ["Paper's settings"], PUBLISHED_SETTINGS.map(|row| [row.into()]));
    Ok(vec![scores, settings, best_chains(inscript)])
}

fn add_published<const N: usize>(table: &mut Table, columns: [&str; N], rows: impl IntoIterator<Item = [Cell; N]>) {
    table.columns.extend(columns.map(String::from));
    for (row, published) in table.rows.iter_mut().zip(rows) {
        if let Row::Cells(cells) = row {
            cells.extend(published);
        }
    }
    table.note(PUBLISHED);
}

fn best_chains(inscript: &InScript) -> Table {
    let title = "Section 5.2 of Rudinger et al.: the best chain of three events";
    let mut table = Table::new("best-chains", title, &inscript.head, ["Story", "Events", "Best three", "Probability"]);
    for scenario in &inscript.scenarios {
        let names = scenario.chains.stories.iter().map(|story| story.id.as_str()).zip(0..);
        let Some((name, story)) = names.filter(|(name, _)| inscript.split.test.contains(*name)).min() else {
            continue;
        };
        let Some(found) = cloze::best_chain(&scenario.chains, story) else {
            table.missing(name, "no three of its events are each in five other stories; add stories");
            continue;
        };
        let shown = |ChosenEvent { name, arguments, .. }: &ChosenEvent| match arguments.is_empty() {
            true => name.clone(),
            false => format!("{name} ({})", arguments.join(", ")),
        };
        let events = found.events.each_ref().map(shown).join("; ");
        table.row([name.into(), found.length.into(), events.into(), Cell::number(found.probability, 4)]);
    }
    table
        .note("The longest chain of each scenario's first test story, under the paper's row 12 trained on the others.");
    table.note("The model does not see the arguments in brackets.");
    table
}
