//! `errand scripts`.

mod best_chain;
mod cloze;
mod flags;
mod grid;
mod learn;
mod predict;
mod read;
mod scenario_flags;
mod show;

use anyhow::Result;

pub use self::scenario_flags::ScenarioFlags;
use crate::ui::Ui;

/// Learn, look up and score what happens in stories, and in what order
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  errand chains stories/ -o stories.chains
  errand scripts learn stories.chains -o restaurant.script
  errand scripts show restaurant.script
  errand scripts predict restaurant.script sit order _ pay")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Learn(learn::Args),
    Show(show::Args),
    Read(read::Args),
    Predict(predict::Args),
    Cloze(cloze::Args),
    Grid(grid::Args),
    BestChain(best_chain::Args),
}

pub fn run(args: Args, ui: &Ui) -> Result<()> {
    match args.command {
        Command::Learn(args) => learn::run(args, ui),
        Command::Show(args) => show::run(args, ui),
        Command::Read(args) => read::run(args, ui),
        Command::Predict(args) => predict::run(args, ui),
        Command::Cloze(args) => cloze::run(args, ui),
        Command::Grid(args) => grid::run(args, ui),
        Command::BestChain(args) => best_chain::run(args, ui),
    }
}

/// "did you mean a or b?", or `otherwise` if nothing is near.
fn suggestion(near: &[&str], otherwise: &str) -> String {
    if near.is_empty() { otherwise.into() } else { format!("did you mean {}?", near.join(" or ")) }
}

/// `text` without the control characters that a terminal would act on.
fn plain(text: &str) -> String {
    text.replace(char::is_control, " ")
}
