//! `errand trips`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use errand::pairs::Settings;
use errand::trips::{self, Query, Trips};
use errand_formats::export::Sheet;

use crate::input::{Input, RawText};
use crate::ui::Ui;

/// List who goes where, and every sentence behind a count, from text, a pairs artifact or a run's folder
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  errand trips diary.txt
  errand trips results/ --place library --activity \"borrow books\"
  errand trips corpus.pairs --json > trips.jsonl")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Only trips to this place; may be repeated
    #[arg(long, value_name = "PLACE")]
    place: Vec<String>,
    /// Only trips with this activity; may be repeated
    #[arg(long, value_name = "ACTIVITY")]
    activity: Vec<String>,
    /// Only the sentences that `errand pairs` counts: none that is denied, a near-duplicate or without an activity
    #[arg(long)]
    counted: bool,
    #[command(flatten)]
    raw: RawText,
    /// Leave travellers as the text words them, which saves parsing most of it
    #[arg(long)]
    no_coref: bool,
    /// A table of people's names and aliases, which overrides the resolver
    #[arg(long, value_name = "FILE", conflicts_with = "no_coref")]
    aliases: Option<PathBuf>,
}

pub fn run(args: Args, ui: &Ui) -> Result<()> {
    let query = Query { places: args.place, activities: args.activity, only_counted: args.counted };
    let stored = match &args.input.paths[..] {
        [path] => trips::load(&ui.context, path, &query)?,
        _ => None,
    };
    ensure!(stored.is_none() || args.aliases.is_none(), "these travellers are already named; give --aliases the text");
    let trips = match stored {
        Some(trips) => trips,
        None => {
            let corpus = args.input.corpus(&args.raw, args.no_coref, None, None)?;
            let aliases = errand::cast::load_aliases(&ui.context, args.aliases.as_deref())?;
            let settings = Settings { name_travellers: !args.no_coref, aliases, ..Settings::default() };
            Trips::find(&ui.context, &corpus, &settings)?.select(&query)
        }
    };
    ui.write(None, |out| {
        let sheet = Sheet::of_trips(&trips);
        Ok(if ui.json { sheet.write_json_lines(out) } else { sheet.write_table('\t', out) }?)
    })?;
    let counted = trips.iter().filter(|trip| trip.counted).count();
    ui.summary(format_args!("{} trips and stays, of which {counted} are counted in pairs\n", trips.len()));
    Ok(())
}
