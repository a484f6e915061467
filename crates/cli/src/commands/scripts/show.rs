//! `errand scripts show`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use errand::scripts;
use errand_artifacts::Script;
use errand_formats::export::Graph;

use crate::ui::Ui;

/// Print a script: each participant's typical steps in order, with their usual objects
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  errand scripts show restaurant.script
  errand scripts show restaurant.script --why
  errand scripts show restaurant.script --dot | dot -Tsvg > restaurant.svg")]
pub struct Args {
    /// The output of `errand scripts learn`, or chains to learn from now
    #[arg(value_name = "FILE")]
    model: PathBuf,
    /// Also print the sentences behind each step, with file and line
    #[arg(long)]
    why: bool,
    /// Print the script as a graph for Graphviz
    #[arg(long, alias = "graph", conflicts_with_all = ["why", "json"])]
    dot: bool,
}

pub fn run(args: Args, ui: &Ui) -> Result<()> {
    let script = scripts::script(&ui.context, &args.model)?;
    ensure!(
        !script.steps.is_empty(),
        "{}: no step recurs across its {} story(ies); learn from more stories of one kind",
        args.model.display(),
        script.stories
    );
    if args.why && script.steps.iter().all(|step| step.evidence.is_empty()) {
        ui.context.warn("a NaChos chain file holds no sentences; for --why, make the chains with `errand chains -o`");
    }
    match (ui.json, args.dot) {
        (true, _) => ui.print_json(&serde_json::to_value(&script)?),
        (_, true) => ui.write(None, |out| Ok(Graph::of_script(&script).write_dot(out)?)),
        _ => ui.write(None, |out| Ok(list(&script, args.why, out)?)),
    }
}

fn list(script: &Script, why: bool, out: &mut dyn Write) -> io::Result<()> {
    let width = script.steps.iter().map(|step| step.label.chars().count().min(40)).max().unwrap_or(0);
    for (number, participant) in (0..).zip(&script.participants) {
        let space = if number > 0 { "\n" } else { "" };
        writeln!(
            out,
            "{space}{} (in {} of {} stories)",
            plain(&participant.name),
            participant.stories,
            script.stories
        )?;
        for (at, step) in script.steps_of(number) {
            let objects: Vec<&str> = step.objects.iter().map(|(object, _)| object.as_str()).collect();
            let line =
                format!("{:>4}. {:width$} {:>4} stories  {}", at + 1, step.label, step.stories, objects.join(", "));
            writeln!(out, "{}", plain(line.trim_end()))?;
            for sentence in step.evidence.iter().filter(|_| why) {
                writeln!(out, "        {}:{}: {}", plain(&sentence.file), sentence.line, plain(&sentence.text))?;
            }
        }
    }
    Ok(())
}

/// `text` without the control characters that a terminal would act on.
fn plain(text: &str) -> String {
    text.replace(char::is_control, " ")
}
