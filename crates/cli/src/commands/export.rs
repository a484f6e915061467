//! `errand export`.

use std::path::PathBuf;

use anyhow::{Context as _, Result};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use errand::export::{self, Format};
use errand::inspect::Loaded;
use errand::output::{self, Form};

use crate::ui::Ui;

/// Write an artifact in a form that other tools open
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// An artifact or its text form
    file: PathBuf,
    /// The form to write [default: by the output's extension, else tsv]
    #[arg(long, short, ignore_case = true, value_parser = format())]
    format: Option<Format>,
    /// The file to write [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

const EXAMPLES: &str = "\
Examples:
  errand export blogs.goals -o goals.csv
  errand export blogs.profile --format mtx -o counts.mtx
  errand export restaurant.script --format dot | dot -Tsvg > script.svg
  errand export held-out.chains --format cloze";

fn format() -> impl TypedValueParser<Value = Format> {
    let value = |format: Format| PossibleValue::new(format.names()[0]).aliases(format.names()).help(format.about());
    PossibleValuesParser::new(Format::ALL.map(value)).try_map(|name| Format::named(&name).ok_or("unknown"))
}

pub fn run(args: Args, ui: &Ui) -> Result<()> {
    let by_extension = || Format::named(args.output.as_ref()?.extension()?.to_str()?);
    let format = args.format.or_else(by_extension).unwrap_or(if ui.json { Format::Jsonl } else { Format::Tsv });
    if let Some(path) = &args.output {
        output::check_form(path, Form::Text(format.extensions()))?;
    }
    let Loaded { kind, provenance, content, .. } = Loaded::read(&ui.context, &args.file)?;
    if let Some(shard) = provenance.shard {
        ui.context.warn(format!("{} is only shard {shard}; `errand merge` joins them all", args.file.display()));
    }
    ui.write(args.output.as_deref(), |out| {
        export::write(&content, format, out)
            .with_context(|| format!("cannot export the {kind} in {}", args.file.display()))
    })
}
