//! `errand scripts learn`.

use std::path::PathBuf;

use anyhow::Result;
use errand::{load, scripts};

use crate::ui::Ui;

/// Induce the script of some stories and train the default model on them
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  errand scripts learn restaurant.chains -o restaurant.script
  errand scripts learn bus.chains --prior train.chains flight.chains -o bus.script")]
pub struct Args {
    /// The output of `errand chains`, NaChos chain files, or folders of them
    #[arg(value_name = "CHAINS", required = true)]
    chains: Vec<PathBuf>,
    /// Chains of other scenarios, which add evidence about the same events
    #[arg(long, value_name = "CHAINS", num_args = 1..)]
    prior: Vec<PathBuf>,
    /// Where to write the model
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
}

pub fn run(args: Args, ui: &Ui) -> Result<()> {
    let chains = load::chains(&ui.context, &args.chains)?;
    let prior = (!args.prior.is_empty()).then(|| load::chains(&ui.context, &args.prior)).transpose()?;
    ui.save(&scripts::learn(&chains, prior.as_slice())?, &args.output)
}
