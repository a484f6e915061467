//! `errand export`.

use std::path::PathBuf;

use anyhow::{Context as _, Result};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use errand::export::{self, Format};
use errand::inspect::Loaded;
use errand::knowledge::Part;
use errand::output::{self, Form};

use crate::ui::Ui;

/// Write an artifact in a form that other tools open
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// An artifact or its text form
    #[arg(required_unless_present = "built_in")]
    file: Option<PathBuf>,
    /// Export this part of errand's built-in knowledge in place of a file
    #[arg(long, value_name = "PART", conflicts_with = "file", value_parser = part())]
    built_in: Option<Part>,
    /// The form to write [default: by the output's extension, else tsv]
    #[arg(long, short, ignore_case = true, value_parser = format())]
    format: Option<Format>,
    /// Write only the script of the scenario with these words in its name
    #[arg(long, value_name = "NAME")]
    scenario: Option<String>,
    /// The file to write [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

const EXAMPLES: &str = "\
Examples:
  errand export blogs.goals -o goals.csv
  errand export --built-in goals -o goals.csv
  errand export blogs.profile --format mtx -o counts.mtx
  errand export out/script.errand --scenario restaurant -o script.svg
  errand export held-out.chains --format cloze";

fn format() -> impl TypedValueParser<Value = Format> {
    let value = |format: Format| PossibleValue::new(format.names()[0]).aliases(format.names()).help(format.about());
    PossibleValuesParser::new(Format::ALL.map(value)).try_map(|name| Format::named(&name).ok_or("unknown"))
}

fn part() -> impl TypedValueParser<Value = Part> {
    let names = PossibleValuesParser::new(Part::ALL.map(Part::name));
    names.try_map(|name| Part::ALL.into_iter().find(|part| part.name() == name).ok_or("unknown"))
}

pub fn run(args: Args, ui: &Ui) -> Result<()> {
    let by_extension = || Format::named(args.output.as_ref()?.extension()?.to_str()?);
    let format = args.format.or_else(by_extension).unwrap_or(if ui.json { Format::Jsonl } else { Format::Tsv });
    if let Some(path) = &args.output {
        output::check_form(path, Form::Text(format.extensions()))?;
    }
    let (Loaded { kind, provenance, content, .. }, name) = match (&args.file, args.built_in) {
        (Some(file), _) => (Loaded::read(&ui.context, file)?, file.display().to_string()),
        (None, part) => (part.context("name a file")?.load()?, "the built-in knowledge".into()),
    };
    if let Some(shard) = provenance.shard {
        ui.context.warn(format!("{name} is only shard {shard}; `errand merge` joins them all"));
    }
    let content = match &args.scenario {
        Some(name) => export::one_scenario(&content, name)?,
        None => content,
    };
    ui.write(args.output.as_deref(), |out| {
        export::write(&content, format, out).with_context(|| format!("cannot export the {kind} in {name}"))
    })
}
