//! `errand inspect`.

use std::fmt::Write as _;
use std::path::PathBuf;

use anyhow::Result;
use errand::inspect::{Loaded, Summary};

use crate::ui::Ui;

/// Say what an artifact is, how large it is and how it was made
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  errand inspect blogs.pairs\n  errand inspect blogs.goals --json")]
pub struct Args {
    /// An artifact or its text form
    file: PathBuf,
}

pub fn run(args: Args, ui: &Ui) -> Result<()> {
    let loaded = Loaded::read(&ui.context, &args.file)?;
    let summary = loaded.summary();
    if ui.json {
        return ui.print_json(&serde_json::to_value(summary)?);
    }
    let Summary { kind, format_version, sizes, inputs, shard, settings, .. } = summary;
    let mut text = match format_version {
        Some(version) => format!("{kind} artifact of format version {version}, from `{}`\n", loaded.kind.made_by()),
        None => format!("{kind} as text, which has no record of how it was made\n"),
    };
    sizes.iter().try_for_each(|(what, size)| writeln!(text, "{size:>11} {what}"))?;
    inputs.iter().try_for_each(|inputs| writeln!(text, "digest of the inputs: {inputs}"))?;
    shard.iter().try_for_each(|shard| writeln!(text, "shard: {shard}"))?;
    let settings: String = settings.iter().map(|(name, value)| format!("  {name} = {value}\n")).collect();
    for (heading, lines) in [("settings", settings), ("steps", loaded.provenance.funnel.to_string())] {
        if !lines.is_empty() {
            write!(text, "{heading}:\n{lines}")?;
        }
    }
    ui.print(text)
}
