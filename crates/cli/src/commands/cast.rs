//! `errand cast`.

use std::path::PathBuf;

use anyhow::Result;
use errand::cast::{self, Aliases};
use errand_formats::export::Sheet;

use crate::input::{Input, RawText};
use crate::ui::Ui;

/// List the people of each document, with their other names
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  errand cast novel.txt
  errand cast novel.txt --aliases aliases.csv")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    aliases: AliasFlag,
    /// Use only the input's own coreference, never the built-in resolver
    #[arg(long)]
    no_coref: bool,
    #[command(flatten)]
    raw: RawText,
}

#[derive(clap::Args)]
pub struct AliasFlag {
    /// A table with the columns name and alias, which overrides who is taken to be whom
    #[arg(long, value_name = "FILE")]
    aliases: Option<PathBuf>,
}

impl AliasFlag {
    pub fn load(&self, ui: &Ui) -> Result<Aliases> {
        Ok(cast::load_aliases(&ui.context, self.aliases.as_deref())?)
    }
}

pub fn run(args: Args, ui: &Ui) -> Result<()> {
    let aliases = args.aliases.load(ui)?;
    let corpus = args.input.corpus(&args.raw, args.no_coref, None, None)?;
    let cast = cast::find(&ui.context, &corpus, &aliases)?;
    ui.write(None, |out| {
        let sheet = Sheet::of_cast(&cast);
        Ok(if ui.json { sheet.write_json_lines(out) } else { sheet.write_table('\t', out) }?)
    })
}
