//! `errand convert`.

use std::path::PathBuf;

use anyhow::Result;

use crate::input::{Input, RawText};
use crate::ui::Ui;

/// Write any parser's output as CoNLL-U with Universal Dependencies v2 labels
#[derive(clap::Args)]
#[command(after_help = "Example:\n  errand convert corenlp-output/ -o stories.conllu")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: Args, ui: &Ui) -> Result<()> {
    let corpus = args.input.corpus(&RawText::default(), true, args.output.as_deref(), None)?;
    ui.stream(args.output.as_deref(), |out| errand::conllu::convert(&ui.context, &corpus, out))
}
