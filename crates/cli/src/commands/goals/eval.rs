//! `errand goals eval`.

use std::path::PathBuf;

use anyhow::Result;
use errand::goals::{self, Method, Predictions, Protocol, Splits};

use super::flags::{MethodFlags, method};
use crate::ui::Ui;

/// Score the rankers against gold answers by cross-validation
///
/// Of four folds, one gives the seeds and three are scored. Every gold place counts, and one that a method does not
/// know scores 0.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  errand goals eval blogs.profile --gold places.tsv
  errand goals eval blogs.profile --gold places.tsv --vectors glove.txt --json
  errand goals eval blogs.profile --gold places.tsv --methods freq,ap,ap-l --held-only --splits 1
  errand goals eval blogs.profile --gold places.tsv --write-folds > folds.jsonl
  errand goals eval blogs.profile --gold places.tsv --predictions mine.tsv")]
pub struct Args {
    /// The output of `errand profile`, or a table of pairs, which gets the default filters
    profile: PathBuf,
    /// The gold answers: a table with the columns location, activity and, if you like, count
    #[arg(long, value_name = "FILE")]
    gold: PathBuf,
    /// The rows [default: the paper's eight, and the default ranker in three forms]
    #[arg(long, alias = "method", value_name = "NAMES", value_delimiter = ',', value_parser = method())]
    methods: Vec<Method>,
    /// Score only the gold places that the paper's matrix holds, as the paper does
    #[arg(long)]
    held_only: bool,
    /// Average over N random divisions into folds
    #[arg(long, value_name = "N", default_value_t = Splits::default().count as u8, value_parser = clap::value_parser!(u8).range(1..=100))]
    splits: u8,
    /// The seed of the random divisions
    #[arg(long, value_name = "N", default_value_t = Splits::default().random_seed)]
    random_seed: u64,
    /// Print the folds as JSON Lines, for another program to answer, and score nothing
    #[arg(long, conflicts_with_all = ["methods", "predictions"])]
    write_folds: bool,
    /// Also score these rankings: a table with the columns location and activity and, if you like, score or rank, and fold
    #[arg(long, value_name = "FILE")]
    predictions: Option<PathBuf>,
    #[command(flatten)]
    flags: MethodFlags,
}

pub fn run(args: Args, ui: &Ui) -> Result<()> {
    let profile = goals::load_profile(&ui.context, &args.profile)?;
    let gold = goals::load_gold(&ui.context, &args.gold, &profile.value)?;
    let mut protocol = Protocol {
        methods: if args.methods.is_empty() { Method::usual() } else { args.methods },
        settings: args.flags.settings(),
        splits: Splits { count: args.splits.into(), random_seed: args.random_seed, most_seeds: None },
        held_only: args.held_only,
    };
    if args.write_folds {
        return ui.write(None, |out| {
            for fold in goals::folds(&profile.value, &gold, &protocol) {
                writeln!(out, "{}", serde_json::to_string(&fold)?)?;
            }
            Ok(())
        });
    }
    if let Some(path) = &args.predictions {
        protocol.add_predictions(Predictions::load(&ui.context, path, &profile.value)?);
    }
    let lexicon = args.flags.lexicon(ui, &protocol.methods)?;
    ui.summary(&profile.provenance.funnel);
    let evaluation = goals::evaluate(&profile.value, &gold, &lexicon, &protocol)?;
    if ui.json {
        ui.print_json(&serde_json::to_value(&evaluation)?)
    } else {
        ui.print(evaluation.table(format!("{} and {}", args.profile.display(), args.gold.display())).markdown())
    }
}
