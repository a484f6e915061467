//! `errand pairs`.

use std::path::PathBuf;

use anyhow::Result;
use errand::pairs::{self, Search, Settings};
use errand::{Corpus, Job};
use errand_artifacts::{Duplicates, Mining};
use errand_formats::export::Sheet;

use crate::input::{Input, Output, RawText};
use crate::ui::Ui;

/// Count which activities go with which locations, as a table or, with -o, an artifact
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  errand pairs stories/ | head
  errand pairs parses.conllu.gz -o corpus.pairs")]
pub struct Args {
    #[command(flatten)]
    pub input: Input,
    #[command(flatten)]
    pub output: Output,
    /// Places known to be locations: a list, a table or a pairs artifact. Raw text is then read only once
    #[arg(long, value_name = "FILE")]
    locations: Option<PathBuf>,
    /// Which sentences count as copies of each other
    #[arg(long, value_enum, default_value = "near")]
    duplicates: Copies,
    /// Accept a purpose only as xcomp, as the paper words it, and not as advcl
    #[arg(long)]
    xcomp_only: bool,
    #[command(flatten)]
    raw: RawText,
    /// Parse only the sentences that can name a location, to make the file for --locations
    #[arg(long, conflicts_with_all = ["locations", "no_prefilter"])]
    find_locations: bool,
    /// Parse every sentence, not only those in which a pattern is likely to match
    #[arg(long)]
    no_prefilter: bool,
    /// Print the counts of Jiang and Riloff's two patterns, which keep denied trips and idioms. An artifact always has them
    #[arg(long, conflicts_with = "output")]
    paper: bool,
    /// Record travellers by name where coreference gives one, for `errand trips`; all raw text is then parsed
    #[arg(long, requires = "output", conflicts_with = "find_locations")]
    name_travellers: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Copies {
    /// Those with the same pair that share five words in a row outside the pattern
    Near,
    /// Those with the same pair that share any five words in a row
    Literal,
    /// None
    Off,
}

impl Args {
    fn settings(&self, ui: &Ui) -> Result<Settings> {
        let duplicates = match self.duplicates {
            Copies::Near => Duplicates::OutsidePattern,
            Copies::Literal => Duplicates::Literal,
            Copies::Off => Duplicates::Off,
        };
        let search = match (self.find_locations, self.no_prefilter) {
            (true, _) => Search::Locations,
            (_, true) => Search::Everything,
            _ => Search::Likely,
        };
        let locations = self.locations.as_deref().map(|path| pairs::locations(&ui.context, path)).transpose()?;
        let mining = Mining { xcomp_only: self.xcomp_only, duplicates };
        Ok(Settings { mining, locations, search, name_travellers: self.name_travellers, ..Settings::default() })
    }

    fn corpus(&self) -> Result<Corpus> {
        self.input.corpus(&self.raw, !self.name_travellers, self.output.path.as_deref(), self.output.shard)
    }

    pub fn job(&self, ui: &Ui) -> Result<(Job, Corpus)> {
        Ok((Job::Pairs(self.settings(ui)?), self.corpus()?))
    }
}

pub fn run(args: Args, ui: &Ui) -> Result<()> {
    let (settings, corpus) = (args.settings(ui)?, args.corpus()?);
    if args.output.is_finished(&Job::Pairs(settings.clone()), &corpus, ui)? {
        return Ok(());
    }
    if let Some(path) = &args.output.path {
        return ui.save(&pairs::mine(&ui.context, &corpus, &settings)?, path);
    }
    let count = if args.paper { pairs::count_as_paper } else { pairs::count };
    let (pairs, funnel) = count(&ui.context, &corpus, &settings)?;
    ui.write(None, |out| {
        let sheet = Sheet::of_pairs(&pairs);
        Ok(if ui.json { sheet.write_json_lines(out) } else { sheet.write_table('\t', out) }?)
    })?;
    ui.summary(funnel);
    // The process is about to end, and freeing millions of strings one by one would only delay that.
    std::mem::forget(pairs);
    Ok(())
}
