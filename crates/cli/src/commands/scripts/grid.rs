//! `errand scripts grid`.

use std::path::PathBuf;

use anyhow::Result;
use errand::cloze::{self, Data, Files, GridCell, GridSettings};

use super::flags::DataFlags;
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
    data: DataFlags,
    /// The tests to choose settings on, in either form of --tests [default: ten training stories, set aside]
    #[arg(long, value_name = "FILE")]
    dev: Option<PathBuf>,
    /// Print every setting's development scores as TSV, and stop there
    #[arg(long, conflicts_with = "tests")]
    all: bool,
    /// In leave-one-out, hold out evenly spaced stories with at most about N tests in all
    #[arg(long, value_name = "N", default_value_t = cloze::MOST_HELD_OUT_TESTS as u32, conflicts_with = "tests")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    max_tests: u32,
}

pub fn run(args: Args, ui: &Ui) -> Result<()> {
    let data = Data::read(&ui.context, &Files { development: args.dev, ..args.data.files() })?;
    if args.all {
        return print_cells(&cloze::grid_cells(&ui.context, &data, args.data.conventions())?, ui);
    }
    let found = cloze::grid(&ui.context, &data, args.data.conventions(), args.max_tests as usize)?;
    if ui.json {
        return ui.print_json(&serde_json::to_value(&found)?);
    }
    ui.print(found.tables().map(|table| table.markdown()).join("\n"))
}

fn print_cells(cells: &[GridCell], ui: &Ui) -> Result<()> {
    if ui.json {
        return ui.print_json(&serde_json::to_value(cells)?);
    }
    ui.write(None, |out| {
        writeln!(out, "model\tskip\tcoref\tthreshold\tdocmin\tdiscount\tavg_rank\tmrr\trecall_at_10\trecall_at_50")?;
        for GridCell { settings, scores } in cells {
            let GridSettings { model, skip, coref, threshold, docmin, discount } = settings;
            write!(out, "{model}\t{skip}\t{coref}\t{threshold}\t{docmin}\t{discount}\t")?;
            write!(out, "{:.2}\t{:.4}\t", scores.avg_rank, scores.mrr)?;
            writeln!(out, "{:.4}\t{:.4}", scores.recall_at_10, scores.recall_at_50)?;
        }
        Ok(())
    })
}
