//! `errand scripts learn`.

use std::path::PathBuf;

use anyhow::Result;
use errand::{load, scripts};

use super::ScenarioFlags;
use crate::commands::goals::flags::VectorFlags;
use crate::ui::Ui;

/// Find the scenarios of some stories, induce a script for each, and train the default cloze model
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  errand scripts learn stories.chains -o stories.script
  errand scripts learn novel.chains --about ball -o ball.script
  errand scripts learn bus.chains --prior train.chains flight.chains -o bus.script")]
pub struct Args {
    /// The output of `errand chains`, NaChos chain files, or folders of them
    #[arg(value_name = "CHAINS", required = true)]
    chains: Vec<PathBuf>,
    /// Chains of other scenarios, which add evidence about the same events to the cloze model
    #[arg(long, value_name = "CHAINS", num_args = 1..)]
    prior: Vec<PathBuf>,
    /// Where to write the model
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    vectors: VectorFlags,
    #[command(flatten)]
    scenarios: ScenarioFlags,
}

pub fn run(args: Args, ui: &Ui) -> Result<()> {
    let chains = load::chains(&ui.context, &args.chains)?;
    let prior = (!args.prior.is_empty()).then(|| load::chains(&ui.context, &args.prior)).transpose()?;
    let settings = scripts::Settings { scenarios: args.scenarios.choice(), vectors: args.vectors.choice() };
    ui.save(&scripts::learn(&ui.context, &chains, prior.as_slice(), &settings)?, &args.output)
}
