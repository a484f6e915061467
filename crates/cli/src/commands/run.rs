//! `errand run`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::Result;
use errand::Settings;
use errand::run::{GoalSettings, ScriptSettings};
use serde_json::json;

use super::goals::flags::VectorFlags;
use super::scripts::ScenarioFlags;
use crate::input::{Input, RawText};
use crate::ui::Ui;

/// Learn all that the input allows, and write artifacts, tables and report.html
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  errand run stories/ -o out
  errand run parses/ --gold answers.tsv -o out")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// The folder for the results
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// A table of places and their goals to learn from
    #[arg(long, value_name = "FILE")]
    seeds: Option<PathBuf>,
    /// A table of places and their goals to score every method against
    #[arg(long, value_name = "FILE")]
    gold: Option<PathBuf>,
    #[command(flatten)]
    vectors: VectorFlags,
    /// WordNet's dict folder, for one row of the scores [default: Debian's wordnet-base]
    #[arg(long, value_name = "DIR")]
    wordnet: Option<PathBuf>,
    /// Keep cities and regions as places
    #[arg(long)]
    keep_towns: bool,
    /// Keep the locations that do not seem to be places
    #[arg(long)]
    all_locations: bool,
    /// Use only the input's own coreference, never the built-in resolver
    #[arg(long)]
    no_coref: bool,
    /// Quote no sentence and name no file, so that the results can be shared without the corpus
    #[arg(long)]
    no_text: bool,
    /// Also print how much each step kept
    #[arg(long, short)]
    verbose: bool,
    #[command(flatten)]
    aliases: super::cast::AliasFlag,
    #[command(flatten)]
    scenarios: ScenarioFlags,
    #[command(flatten)]
    raw: RawText,
}

pub fn run(args: Args, ui: &Ui) -> Result<()> {
    errand::run::check_folder(&args.output)?;
    let vectors = args.vectors.choice();
    let settings = Settings {
        reading: args.input.options(&args.raw, args.no_coref, None),
        goals: GoalSettings {
            seeds: args.seeds,
            gold: args.gold,
            vectors,
            wordnet: args.wordnet,
            keep_towns: args.keep_towns,
            all_locations: args.all_locations,
            ..Default::default()
        },
        scripts: ScriptSettings { scenarios: args.scenarios.choice(), ..Default::default() },
        chains: errand::chains::Settings { aliases: args.aliases.load(ui)?, ..Default::default() },
        no_text: args.no_text,
        ..Settings::default()
    };
    let found = errand::learn_with(&ui.context, args.input.paths, &settings)?;
    found.save(&args.output)?;
    let summary = found.summary();
    // The counts show at which step an empty result was lost.
    let stages =
        [("scenarios", summary.scenarios, &summary.scenario_counts), ("places", summary.places, &summary.place_counts)];
    for (stage, results, counts) in stages {
        if (args.verbose || results == 0) && !counts.steps.is_empty() {
            ui.summary(format_args!("Counts behind the {stage}:\n{counts}"));
        }
    }
    ui.summary(&summary);
    let report = args.output.join("report.html");
    ui.summary(format_args!("Open {} in a browser for the rest.\n", report.display()));
    if ui.json {
        let tables: Vec<_> = found.scores().collect();
        let report = report.to_string_lossy();
        return ui
            .print_json(&json!({ "report": report, "summary": summary, "notes": summary.notes, "tables": tables }));
    }
    // A program that runs errand reads the path here. A person has just seen it.
    if !io::stdout().is_terminal() {
        ui.print(format_args!("{}\n", report.display()))?;
    }
    Ok(())
}
