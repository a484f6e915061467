//! `errand goals`.

mod eval;
pub mod flags;
mod learn;
mod list;
mod show;
mod where_to;

use anyhow::Result;

use crate::ui::Ui;

/// Learn, look up and score why people go to places
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  errand goals show library
  errand goals where buy stamps
  errand goals learn blogs.profile -o blogs.goals
  errand goals eval blogs.profile --gold places.tsv")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Learn(learn::Args),
    Show(show::Args),
    Where(where_to::Args),
    List(list::Args),
    Eval(eval::Args),
}

pub fn run(args: Args, ui: &Ui) -> Result<()> {
    match args.command {
        Command::Learn(args) => learn::run(args, ui),
        Command::Show(args) => show::run(args, ui),
        Command::Where(args) => where_to::run(args, ui),
        Command::List(args) => list::run(args, ui),
        Command::Eval(args) => eval::run(args, ui),
    }
}
