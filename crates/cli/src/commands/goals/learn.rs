//! `errand goals learn`.

use std::path::PathBuf;

use anyhow::Result;
use errand::goals::{self, Method, Settings};

use super::flags::{MethodFlags, method};
use crate::ui::Ui;

/// Rank activities for every place
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  errand goals learn blogs.profile -o blogs.goals
  errand goals learn blogs.profile --seeds places.tsv -o blogs.goals
  errand goals learn counts.tsv --seeds places.tsv --method ap-le --vectors glove.txt -o paper.goals")]
pub struct Args {
    /// The output of `errand profile`, or a table of pairs, which gets the default filters
    profile: PathBuf,
    /// Write the rankings here
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Known goals of some places: a table with the columns location, activity and, if you like, count
    #[arg(long, value_name = "FILE")]
    seeds: Option<PathBuf>,
    /// The ranker; those that start with `ap` are the paper's and need seeds
    #[arg(long, value_name = "NAME", default_value = "default", value_parser = method())]
    method: Method,
    /// Keep N activities for each place
    #[arg(long, value_name = "N", default_value_t = goals::DEPTH as u16, value_parser = clap::value_parser!(u16).range(1..=1000))]
    top: u16,
    /// Keep the default ranker's own order, in which a guess can come before what the corpus states
    #[arg(long)]
    by_score: bool,
    /// Keep the locations that do not seem to be places
    #[arg(long)]
    all_locations: bool,
    #[command(flatten)]
    flags: MethodFlags,
}

pub fn run(args: Args, ui: &Ui) -> Result<()> {
    let profile = goals::load_profile(&ui.context, &args.profile)?;
    let seeds = args.seeds.map(|path| goals::load_gold(&ui.context, &path, &profile.value)).transpose()?;
    let lexicon = args.flags.lexicon(ui, std::slice::from_ref(&args.method))?;
    let settings = Settings { by_score: args.by_score, all_locations: args.all_locations, ..args.flags.settings() }
        .with_depth(args.top.into());
    let learned = goals::learn(&ui.context, &profile, &seeds.unwrap_or_default(), &lexicon, &args.method, settings)?;
    ui.save(&learned, &args.output)
}
