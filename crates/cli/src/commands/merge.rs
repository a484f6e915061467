//! `errand merge`.

use std::path::PathBuf;

use anyhow::Result;

use crate::ui::Ui;

/// Join the shards of annotate, pairs or chains; missing, repeated or mismatched shards are refused
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  errand pairs parses/ --shard 1/2 -o shards/1.pairs
  errand pairs parses/ --shard 2/2 -o shards/2.pairs
  errand merge shards/ -o all.pairs")]
pub struct Args {
    /// The shards, or a folder of them
    #[arg(required = true, value_name = "SHARD")]
    shards: Vec<PathBuf>,
    /// The file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

pub fn run(args: Args, ui: &Ui) -> Result<()> {
    errand::output::check_merge(&args.output, &args.shards)?;
    ui.stream(Some(&args.output), |out| errand::merge::merge(&ui.context, &args.shards, out))
}
