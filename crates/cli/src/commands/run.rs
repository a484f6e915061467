//! `errand run`.

use std::path::PathBuf;

use anyhow::Result;
use errand::Settings;
use errand::run::GoalSettings;
use serde_json::json;

use super::goals::flags::VectorFlags;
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
    /// Use only the input's own coreference, never the built-in resolver
    #[arg(long)]
    no_coref: bool,
    /// Quote no sentence and name no file, so that the results can be shared without the corpus
    #[arg(long)]
    no_text: bool,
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
            ..Default::default()
        },
        no_text: args.no_text,
        ..Settings::default()
    };
    let found = errand::learn_with(&ui.context, args.input.paths, &settings)?;
    found.save(&args.output)?;
    let page = found.page();
    page.funnels.iter().for_each(|(stage, funnel)| ui.summary(format_args!("{stage}\n{funnel}")));
    let notes: Vec<_> = page.place_notes.iter().chain(&page.script_notes).collect();
    notes.iter().for_each(|note| ui.context.note(note));
    let report = args.output.join("report.html");
    match ui.json {
        true => ui.print_json(&json!({ "report": report.to_string_lossy(), "notes": notes, "tables": page.tables })),
        false => ui.print(format_args!("{}\n", report.display())),
    }
}
