//! `errand profile`.

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use errand::goals::{self, Filters};
use errand::load;
use errand_artifacts::Pattern;

use crate::ui::Ui;

/// Filter location/activity counts into the matrix that goals are learned from
///
/// The thresholds follow the size of the corpus unless you set them, and the summary prints them. They apply to the
/// paper's methods; the default ranker reads every pair outside the list of regions.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  errand profile blogs.pairs -o blogs.profile
  errand profile counts.tsv --min-location 10 --min-activity 3 -o blogs.profile
  errand profile blogs.pairs --paper-thresholds --regions cities.txt -o blogs.profile")]
pub struct Args {
    /// The output of `errand pairs`, or a table with the columns location, activity and count
    pairs: PathBuf,
    /// Write the profile here
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Keep locations seen at least N times [default: 1 to 30, by corpus size]
    #[arg(long, value_name = "N")]
    min_location: Option<u64>,
    /// Keep activities seen at least N times [default: 1 to 30, by corpus size]
    #[arg(long, value_name = "N")]
    min_activity: Option<u64>,
    /// Drop activities seen with more than this share of the locations [default: 0.2, but never under 10 locations]
    #[arg(long, value_name = "SHARE", value_parser = share)]
    max_share: Option<f64>,
    /// Default to the paper's 30, 30 and 0.2, whatever the size of the corpus
    #[arg(long)]
    paper_thresholds: bool,
    /// Cities and regions to leave out, one a line, in place of the built-in list
    #[arg(long, value_name = "FILE")]
    regions: Option<PathBuf>,
    /// Keep cities and regions as places
    #[arg(long, conflicts_with = "regions")]
    keep_towns: bool,
    /// The patterns counted in the matrix
    #[arg(long, value_name = "NAMES", value_delimiter = ',', default_value = "go_to,in_at", value_parser = pattern())]
    patterns: Vec<Pattern>,
}

/// Reads a number above 0 and at most 1.
pub fn share(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|&share| share > 0.0 && share <= 1.0).ok_or("give a number above 0 and at most 1")
}

fn pattern() -> impl TypedValueParser<Value = Pattern> {
    let names = Pattern::ALL.map(|pattern| PossibleValue::new(pattern.name()).help(pattern.to_string()));
    PossibleValuesParser::new(names)
        .try_map(|name| Pattern::ALL.into_iter().find(|p| p.name() == name).ok_or("unknown"))
}

pub fn run(args: Args, ui: &Ui) -> Result<()> {
    let base = if args.paper_thresholds { Filters::paper() } else { Filters::default() };
    let base = if args.keep_towns { base.keeping_towns() } else { base };
    let filters = Filters {
        patterns: args.patterns,
        min_location: args.min_location.or(base.min_location),
        min_activity: args.min_activity.or(base.min_activity),
        max_share: args.max_share.or(base.max_share),
        regions: args.regions.map_or(Ok(base.regions), |path| goals::load_regions(&ui.context, &path))?,
    };
    let profile = goals::profile(load::pairs(&ui.context, &args.pairs)?, &filters)?;
    if profile.value.kept.pairs.is_empty() {
        ui.context.warn("the filters left the paper's matrix empty, so only the default ranker can use this profile");
    }
    ui.save(&profile, &args.output)
}
