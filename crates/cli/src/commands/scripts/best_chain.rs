//! `errand scripts best-chain`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use errand::{cloze, load};

use super::suggestion;
use crate::ui::{Ui, near_names};

/// Print the likeliest three events of a story's longest chain
///
/// This is section 5.2 of Rudinger et al. (2015): its best model, a discounted bigram with skip-all and D = 5, is
/// trained on the other stories.
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  errand scripts best-chain stories.chains restaurant_001")]
pub struct Args {
    /// The output of `errand chains`, or a NaChos chain file
    #[arg(value_name = "CHAINS")]
    chains: PathBuf,
    /// The story's name, as `errand chains` prints it
    story: String,
}

pub fn run(args: Args, ui: &Ui) -> Result<()> {
    let chains = load::chains(&ui.context, &[&args.chains])?.value;
    let Some(story) = chains.stories.iter().position(|story| story.id == args.story) else {
        let near = near_names(&args.story, chains.stories.iter().map(|story| story.id.as_str()));
        let first = format!("the first is {:?}", chains.stories.first().map_or("", |story| &story.id));
        bail!("{} has no story {:?}; {}", args.chains.display(), args.story, suggestion(&near, &first));
    };
    let found = cloze::best_chain(&chains, story)
        .context("no three of its events are each in five other stories and linked there; add stories of its kind")?;
    if ui.json {
        return ui.print_json(&serde_json::to_value(found)?);
    }
    if found.copies > 0 {
        ui.summary(format_args!("{} exact or near copies of stories were left out\n", found.copies));
    }
    ui.summary(format_args!("3 of {} events, with probability {:.4}\n", found.length, found.probability));
    let line = |event: &cloze::ChosenEvent| {
        let line = format!("{:>4}. {}  {}", event.position + 1, event.name, event.arguments.join(", "));
        format!("{}\n", line.trim_end())
    };
    ui.print(found.events.iter().map(line).collect::<String>())
}
