//! `errand scripts show`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use errand::goals::Vectors;
use errand::scripts::{self, ShownScripts};
use errand_artifacts::{Script, Wording};
use errand_formats::export::Graph;

use super::plain;
use crate::commands::goals::flags::VectorFlags;
use crate::ui::Ui;

/// The other scenarios, and the pairs of steps in either order, that are listed under a script.
const MOST_OTHERS: usize = 12;
const MOST_PAIRS: usize = 8;

/// Print a script: its steps in order, how many stories tell of each, and its roles
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  errand scripts show --about dentist
  errand scripts show out/script.errand --list
  errand scripts show out/script.errand --about dentist --why
  errand scripts show restaurant.script --dot | dot -Tsvg > restaurant.svg")]
pub struct Args {
    /// The output of `errand scripts learn`, or chains to learn from now [default: the built-in scripts]
    #[arg(value_name = "FILE")]
    model: Option<PathBuf>,
    /// Print the script of the scenario nearest to this [default: that with the most stories]
    #[arg(long, value_name = "TEXT")]
    about: Option<String>,
    /// Print every script
    #[arg(long, conflicts_with = "about")]
    all: bool,
    /// Print only the scenarios' names, with their numbers of stories
    #[arg(long, conflicts_with_all = ["about", "all", "why", "dot"])]
    list: bool,
    /// Also print the sentences behind each step, with file and line, and the support of each link
    #[arg(long)]
    why: bool,
    /// Print the script as a graph for Graphviz
    #[arg(long, alias = "graph", conflicts_with_all = ["why", "json"])]
    dot: bool,
    #[command(flatten)]
    vectors: VectorFlags,
}

pub fn run(args: Args, ui: &Ui) -> Result<()> {
    // The built-in scripts are looked up by their words alone, so that nothing is downloaded.
    let vectors = if args.model.is_some() { args.vectors.choice() } else { Vectors::None };
    let settings = scripts::Settings { vectors, ..Default::default() };
    let found = match &args.model {
        Some(path) => scripts::scripts(&ui.context, path, &settings)?.scripts,
        None => scripts::built_in(),
    };
    let shown = scripts::show(&ui.context, found, args.about.as_deref(), &settings.vectors)?;
    let only_names = args.list || args.model.is_none() && args.about.is_none() && !args.all && !args.dot;
    if args.why && shown.script.steps.iter().all(|step| step.evidence.is_empty()) {
        ui.context.warn("this script holds no sentences; for --why, learn it from chains made by `errand chains -o`");
    }
    if ui.json {
        return ui.print_json(&serde_json::to_value(&shown)?);
    }
    let ShownScripts { script, mut others } = shown;
    others.insert(0, script);
    let (printed, rest) = others.split_at(if args.all { others.len() } else { 1 });
    ui.write(None, |out| {
        if only_names {
            return Ok(list_scenarios(&others, out)?);
        }
        if args.dot {
            return Ok(Graph::of_scripts(printed).write_dot(out)?);
        }
        for (at, script) in printed.iter().enumerate() {
            write!(out, "{}", if at > 0 { "\n" } else { "" })?;
            write_script(script, args.why, out)?;
        }
        if !rest.is_empty() {
            writeln!(out, "\nOther scenarios, for --about (--list names all {}):", others.len())?;
            list_scenarios(&rest[..rest.len().min(MOST_OTHERS)], out)?;
        }
        Ok(())
    })
}

fn list_scenarios(scripts: &[Script], out: &mut dyn Write) -> io::Result<()> {
    scripts.iter().try_for_each(|script| writeln!(out, "{:>6} stories  {}", script.stories, plain(&script.name)))
}

fn write_script(script: &Script, why: bool, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{} ({} stories)", plain(&script.name), script.stories)?;
    let width = script.steps.iter().map(|step| step.sentence.chars().count().min(48)).max().unwrap_or(0);
    for (at, step) in (0..).zip(&script.steps) {
        let optional = if step.optional { "optional" } else { "" };
        let verb = step.label.split(' ').next();
        let others = step.wordings.iter().filter(|(words, stories)| *stories > 1 && words.split(' ').next() != verb);
        let also = if step.wordings.is_empty() { names(&step.objects) } else { names(others.take(3)) };
        let line = format!("{:>4}. {:width$} {:>4} stories  {optional:8}  {also}", at + 1, step.sentence, step.stories);
        writeln!(out, "{}", plain(line.trim_end()))?;
        if why {
            for sentence in &step.evidence {
                writeln!(out, "        {}:{}: {}", plain(&sentence.file), sentence.line, plain(&sentence.text))?;
            }
            for link in script.links.iter().filter(|link| link.from == at) {
                let both = link.agree + link.disagree;
                writeln!(out, "        before {} in {} of the {both} stories that have both", link.to + 1, link.agree)?;
            }
        }
    }
    let pairs = script.either_order.iter().map(|pair| format!("{} and {}", pair.from + 1, pair.to + 1));
    let roles = script.roles.iter().map(|role| {
        let others =
            role.wordings.iter().skip(1).filter(|(word, stories)| *stories > 1 && !role.name.contains(word)).take(3);
        match names(others).as_str() {
            "" => role.name.clone(),
            others => format!("{} ({others})", role.name),
        }
    });
    let more = if script.either_order.len() > MOST_PAIRS { "…" } else { "" };
    let lines = [
        ("In either order", pairs.take(MOST_PAIRS).collect::<Vec<_>>().join("; ") + more),
        ("Roles", roles.collect::<Vec<_>>().join(", ")),
        ("Places", names(&script.places)),
    ];
    for (heading, text) in lines.iter().filter(|(_, text)| !text.is_empty()) {
        writeln!(out, "  {heading}: {}", plain(text))?;
    }
    Ok(())
}

fn names<'a>(wordings: impl IntoIterator<Item = &'a Wording>) -> String {
    wordings.into_iter().map(|(words, _)| words.as_str()).collect::<Vec<_>>().join(", ")
}
