//! `errand goals list`.

use anyhow::Result;
use errand::goals::{self, LeftOutRow, ListedPlace};

use super::flags::{ModelFlag, print_lines, width_of};
use super::show::rests_on;
use crate::ui::Ui;

/// List the known places, or the locations that do not count as places
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  errand goals list
  errand goals list --model out/goals.errand --left-out")]
pub struct Args {
    #[command(flatten)]
    model: ModelFlag,
    /// List the locations that were left out, each with the reason
    #[arg(long)]
    left_out: bool,
}

pub fn run(args: Args, ui: &Ui) -> Result<()> {
    let model = args.model.load(ui)?;
    if args.left_out { print_left_out(ui, &goals::left_out(&model)) } else { print_places(ui, &goals::list(&model)) }
}

fn print_places(ui: &Ui, places: &[ListedPlace]) -> Result<()> {
    if ui.json {
        return ui.print_json(&serde_json::json!({ "places": places }));
    }
    let width = width_of(places.iter().map(|listed| &listed.place)).max("place".len());
    let mut lines = vec![format!("{:width$}   trips  rests on       first answer", "place")];
    for ListedPlace { place, totals, wording, basis } in places {
        lines.push(format!("{place:width$}  {:>6}  {:13}  {wording}", totals.trips, rests_on(*basis)));
    }
    print_lines(ui, lines)
}

fn print_left_out(ui: &Ui, left_out: &[LeftOutRow]) -> Result<()> {
    if ui.json {
        return ui.print_json(&serde_json::json!({ "left_out": left_out }));
    }
    let width = width_of(left_out.iter().map(|left_out| &left_out.location)).max("location".len());
    let mut lines = vec![format!("{:width$}  sentences  why it was left out", "location")];
    for LeftOutRow { location, sentences, reason } in left_out {
        lines.push(format!("{location:width$}  {sentences:>9}  {reason}"));
    }
    print_lines(ui, lines)
}
