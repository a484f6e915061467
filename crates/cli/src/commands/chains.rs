//! `errand chains`.

use anyhow::Result;
use errand::chains::{self, Settings};
use errand::{Corpus, Job};
use errand_formats::export::Sheet;

use super::cast::AliasFlag;
use crate::input::{Input, Output, RawText};
use crate::ui::Ui;

/// List the events of each person or thing in order, as NaChos chains or, with -o, an artifact
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  errand chains stories/
  errand chains novel.txt --all-events --json > events.jsonl
  errand chains corenlp-output/ -o stories.chains")]
pub struct Args {
    #[command(flatten)]
    pub input: Input,
    #[command(flatten)]
    pub output: Output,
    /// Use only the input's own coreference, never the built-in resolver
    #[arg(long)]
    no_coref: bool,
    /// List all events, with only the subjects that a tree states, and keep the narrator's "we" apart from "I"
    #[arg(long)]
    literal: bool,
    /// Also list the events that the text denies or only supposes, as the paper did
    #[arg(long)]
    all_events: bool,
    #[command(flatten)]
    aliases: AliasFlag,
    #[command(flatten)]
    raw: RawText,
}

impl Args {
    fn settings(&self, ui: &Ui) -> Result<Settings> {
        let base = if self.literal {
            Settings::LITERAL
        } else if self.all_events {
            Settings::PAPER
        } else {
            Settings::default()
        };
        Ok(Settings { aliases: self.aliases.load(ui)?, ..base })
    }

    fn corpus(&self) -> Result<Corpus> {
        self.input.corpus(&self.raw, self.no_coref, self.output.path.as_deref(), self.output.shard)
    }

    pub fn job(&self, ui: &Ui) -> Result<(Job, Corpus)> {
        Ok((Job::Chains(self.settings(ui)?), self.corpus()?))
    }
}

pub fn run(args: Args, ui: &Ui) -> Result<()> {
    let (settings, corpus) = (args.settings(ui)?, args.corpus()?);
    if args.output.is_finished(&Job::Chains(settings.clone()), &corpus, ui)? {
        return Ok(());
    }
    let chains = chains::extract(&ui.context, &corpus, settings)?;
    if let Some(path) = &args.output.path {
        return ui.save(&chains, path);
    }
    if ui.json {
        ui.write(None, |out| Ok(Sheet::of_chains(&chains.value).write_json_lines(out)?))?;
    } else {
        ui.write(None, |out| Ok(errand_formats::nachos::write_chains(&chains.value, out)?))?;
    }
    ui.summary(chains.provenance.funnel);
    Ok(())
}
