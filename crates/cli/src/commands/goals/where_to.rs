//! `errand goals where`.

use anyhow::Result;
use errand::goals::{self, Destination};

use super::flags::{ModelFlag, print_lines, width_of};
use super::show::rests_on;
use crate::ui::Ui;

/// Show where people go to do something
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  errand goals where \"buy stamps\"
  errand goals where get my bike mended --top 3 --json
  errand goals where dance --model out/goals.errand")]
pub struct Args {
    /// What is to be done, in your own words
    #[arg(required = true)]
    activity: Vec<String>,
    #[command(flatten)]
    model: ModelFlag,
    /// Show N places
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..))]
    top: u16,
}

pub fn run(args: Args, ui: &Ui) -> Result<()> {
    let found = goals::where_to(&args.model.load(ui)?, &args.activity.join(" "), args.top.into())?;
    if ui.json {
        return ui.print_json(&serde_json::to_value(&found)?);
    }
    let place_width = width_of(found.places.iter().map(|found| &found.place)).max("place".len());
    let wording_width = width_of(found.places.iter().map(|found| &found.wording)).max("to".len());
    let mut lines = vec![
        format!("Where people go to: {}\n", found.activity),
        format!("     {:place_width$}  {:wording_width$}  purpose  mention   score  rests on", "place", "to"),
    ];
    for (rank, Destination { place, score, wording, basis, purposes, mentions }) in (1..).zip(&found.places) {
        let figures = format!("{purposes:>7}  {mentions:>7}  {score:>6.3}");
        lines.push(format!(
            "{rank:>3}  {place:place_width$}  {wording:wording_width$}  {figures}  {}",
            rests_on(*basis)
        ));
    }
    print_lines(ui, lines)
}
