//! `errand scripts grid`.

use std::path::PathBuf;

use anyhow::Result;
use errand::cloze::{self, DEVELOPMENT_STORIES, Fold, Model};
use errand_narrative_chains::Corpus;
use errand_narrative_chains::paper::{Grid, Settings};
use serde_json::{Value, json};

use super::cloze::fields;
use super::flags::Data;
use crate::ui::Ui;

/// Tune the paper's models over its 3,150 settings, then score the best of each
///
/// Settings are chosen on development tests for each model and metric, as in Figures 2 and 3 of Rudinger et al.
/// (2015). Without --tests they are then scored by leave-one-out on the other stories.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  errand scripts grid --train stories.chains
  errand scripts grid --train train.chains --dev dev.cloze --tests test.cloze
  errand scripts grid --train train.chains --dev dev.cloze --all > grid.tsv")]
pub struct Args {
    #[command(flatten)]
    data: Data,
    /// The tests to choose settings on, in either form of --tests [default: ten training stories, set aside]
    #[arg(long, value_name = "FILE")]
    dev: Option<PathBuf>,
    /// Print every setting's development scores as TSV, and stop there
    #[arg(long, conflicts_with = "tests")]
    all: bool,
}

pub fn run(args: Args, ui: &Ui) -> Result<()> {
    let context = &ui.context;
    let (mut chains, votes) = args.data.read(ui)?;
    let read = |path: &PathBuf| cloze::experiment(context, chains.clone(), path, votes.as_ref());
    let (dev, tests) = (args.dev.as_ref().map(read).transpose()?, args.data.tests.as_ref().map(read).transpose()?);
    if let (Some(votes), true) = (&votes, dev.is_none() || tests.is_none()) {
        cloze::apply_votes(context, &mut chains, votes)?;
    }
    let development = match &dev {
        Some(dev) => Fold::of(dev)?,
        None => Fold::development(&Corpus::new(&chains), DEVELOPMENT_STORIES)?,
    };
    let grid = cloze::tune(std::slice::from_ref(&development), args.data.conventions())?;
    context.note(format!("searched {} settings on {} development tests", grid.cells.len(), grid.tests));
    if args.all {
        return print_all(&grid, ui);
    }

    let tuned = grid.tuned();
    let mut rows = match &tests {
        Some(tests) => {
            let folds = [Fold::of(tests)?];
            cloze::baselines(&tuned, |settings| Model::Paper(*settings).score(&folds, None))
        }
        None => {
            let rest = [if dev.is_some() { Corpus::new(&chains) } else { development.training }];
            cloze::require_stories(&rest[0].tests_by_story(), 2)?;
            cloze::baselines(&tuned, |settings| cloze::leave_one_out(&rest, settings))
        }
    };
    if ui.json {
        let models = tuned.iter().zip(&rows[1..]).map(|(tuned, row)| {
            json!({ "settings": settings(&tuned.settings), "tuned_for": tuned.metric.to_string(), "scores": fields(&row.outcome) })
        });
        return ui.print_json(&json!({ "unigram": fields(&rows[0].outcome), "models": models.collect::<Value>() }));
    }
    rows[1..].iter_mut().for_each(|row| row.baseline = false);
    let data = args.data.describe();
    let scores = cloze::rank_table("grid", "Narrative cloze", &data, &rows);
    let chosen = cloze::settings_table("settings", "Settings chosen on the development tests", &data, &tuned);
    ui.print(format_args!("{}\n{}", scores.markdown(), chosen.markdown()))
}

fn settings(settings: &Settings) -> Value {
    let Settings { counting, threshold, docmin, discount, .. } = settings;
    json!({
        "model": settings.model_name(), "skip": counting.skip.to_string(), "coref": counting.chains.to_string(),
        "threshold": threshold, "docmin": docmin, "discount": discount,
    })
}

fn print_all(grid: &Grid, ui: &Ui) -> Result<()> {
    if ui.json {
        return ui.print_json(
            &grid.cells.iter().map(|(cell, scores)| json!({ "settings": settings(cell), "scores": scores })).collect(),
        );
    }
    ui.write(None, |out| {
        writeln!(out, "model\tskip\tcoref\tthreshold\tdocmin\tdiscount\tavg_rank\tmrr\trecall_at_10\trecall_at_50")?;
        for (cell, scores) in &grid.cells {
            let Settings { counting, threshold, docmin, discount, .. } = cell;
            write!(
                out,
                "{}\t{}\t{}\t{threshold}\t{docmin}\t{discount}\t",
                cell.model_name(),
                counting.skip,
                counting.chains
            )?;
            writeln!(
                out,
                "{:.2}\t{:.4}\t{:.4}\t{:.4}",
                scores.avg_rank, scores.mrr, scores.recall_at_10, scores.recall_at_50
            )?;
        }
        Ok(())
    })
}
