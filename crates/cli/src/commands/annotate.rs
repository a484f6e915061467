//! `errand annotate`.

use anyhow::Result;
use errand::conllu::{self, Labels};
use errand::{Corpus, Job};

use crate::input::{Input, Output, RawText};
use crate::ui::Ui;

/// Parse raw English text to CoNLL-U, with coreference as CorefUD Entity=
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  errand annotate stories/ -o stories.conllu
  errand annotate posts.jsonl --text-field body --no-coref")]
pub struct Args {
    #[command(flatten)]
    pub input: Input,
    #[command(flatten)]
    pub output: Output,
    /// The scheme of the trees
    #[arg(long, value_enum, default_value = "ud")]
    labels: Scheme,
    /// Do not resolve coreference
    #[arg(long)]
    no_coref: bool,
    #[command(flatten)]
    raw: RawText,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Scheme {
    /// Universal Dependencies v2
    Ud,
    /// The model's own tree and labels
    Spacy,
}

impl Args {
    fn labels(&self) -> Labels {
        match self.labels {
            Scheme::Ud => Labels::Universal,
            Scheme::Spacy => Labels::Spacy,
        }
    }

    pub fn job(&self) -> Result<(Job, Corpus)> {
        let corpus = self.input.corpus(&self.raw, self.no_coref, self.output.path.as_deref(), self.output.shard)?;
        Ok((Job::Annotate(self.labels()), corpus))
    }
}

pub fn run(args: Args, ui: &Ui) -> Result<()> {
    let (job, corpus) = args.job()?;
    if args.output.is_finished(&job, &corpus, ui)? {
        return Ok(());
    }
    ui.stream(args.output.path.as_deref(), |out| conllu::annotate(&ui.context, &corpus, args.labels(), out))
}
