//! `errand scripts read`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use errand::chains;
use errand::scripts::{self, ReadStories};

use super::plain;
use crate::commands::goals::flags::VectorFlags;
use crate::input::{Input, RawText};
use crate::ui::Ui;

/// Read new stories against a model: their scenarios, their steps, and what they leave unsaid
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  errand scripts read out/script.errand new-story.txt
  errand scripts read out/script.errand diaries.csv --json")]
pub struct Args {
    /// The output of `errand scripts learn`, or a run's script.errand
    #[arg(value_name = "FILE")]
    model: PathBuf,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    vectors: VectorFlags,
    #[command(flatten)]
    raw: RawText,
}

pub fn run(args: Args, ui: &Ui) -> Result<()> {
    let model = scripts::saved_model(&args.model)?.value;
    let corpus = args.input.corpus(&args.raw, false, None, None)?;
    let chains = chains::extract(&ui.context, &corpus, chains::Settings::default())?.value;
    let read = scripts::read(&ui.context, &model, &chains, &args.vectors.choice())?;
    if ui.json { ui.print_json(&serde_json::to_value(&read)?) } else { ui.write(None, |out| Ok(list(&read, out)?)) }
}

fn list(read: &ReadStories, out: &mut dyn Write) -> io::Result<()> {
    for scripts::ReadStory { story, steps, .. } in &read.stories {
        let passage = story.start.zip(story.end).filter(|&(start, _)| start > 0);
        let place = passage.map(|(start, end)| format!(" [{start}:{end}]")).unwrap_or_default();
        let (document, scenario) = (plain(&story.document), plain(&story.scenario));
        writeln!(out, "{document}{place}: {scenario} (typicality {:.2})", story.typicality)?;
        for step in steps.iter().filter(|step| !step.optional || !step.told.is_empty()) {
            let unsaid = if step.told.is_empty() { " (unsaid)" } else { "" };
            writeln!(out, "{:>4}. {}{unsaid}", step.step, plain(&step.sentence))?;
            step.told.iter().try_for_each(|sentence| writeln!(out, "        {}", plain(sentence)))?;
        }
        writeln!(out)?;
    }
    read.unplaced.iter().try_for_each(|document| writeln!(out, "{}: fits no scenario", plain(document)))
}
