//! The flags of the commands that read a corpus.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use errand::{Corpus, Job, corpus};
use errand_artifacts::{MAGIC, Shard};
use errand_source::Source;

use crate::ui::Ui;

#[derive(clap::Args)]
pub struct Input {
    /// Files or folders of raw text or parser output, compressed or not; - is standard input
    #[arg(required = true, value_name = "INPUT")]
    pub paths: Vec<PathBuf>,
    /// Stop at the first malformed sentence, instead of skipping it
    #[arg(long)]
    pub strict: bool,
}

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Raw text")]
pub struct RawText {
    /// Read each line of a plain text file as a document
    #[arg(long)]
    doc_per_line: bool,
    /// The JSON Lines field or CSV column that holds the text [default: text]
    #[arg(long, value_name = "NAME", alias = "text-column")]
    text_field: Option<String>,
    /// A folder that holds spaCy's en_core_web_sm [default: an installed copy, else downloaded once]
    #[arg(long, value_name = "DIR")]
    parser: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Output {
    /// Write to this file instead of standard output
    #[arg(id = "output", short = 'o', long = "output", value_name = "FILE")]
    pub path: Option<PathBuf>,
    /// Do only part i of n, counted from 1, for `errand merge`; a finished shard is not redone
    #[arg(long, value_name = "i/n", requires = "output")]
    pub shard: Option<Shard>,
}

impl Input {
    pub fn options(&self, raw: &RawText, no_coref: bool, shard: Option<Shard>) -> corpus::Options {
        corpus::Options {
            strict: self.strict,
            parser: raw.parser.clone(),
            doc_per_line: raw.doc_per_line,
            text_field: raw.text_field.clone(),
            no_coref,
            shard,
            ..corpus::Options::default()
        }
    }

    /// The corpus, which must not include the file that the command will replace.
    pub fn corpus(&self, raw: &RawText, no_coref: bool, output: Option<&Path>, shard: Option<Shard>) -> Result<Corpus> {
        if let Some(output) = output.filter(|_| shard.is_some()) {
            self.check_outside(output)?;
        }
        let mut sources = errand_source::expand(&self.paths)?;
        if let Some(output) = output.filter(|output| output.is_file()) {
            let output = output.canonicalize()?;
            let is_output = |source: &Source| {
                source.path().is_some_and(|path| path.canonicalize().is_ok_and(|path| path == output))
            };
            if let Some(at) = sources.iter().position(is_output) {
                // An artifact from an earlier run may lie in the input folder. Anything else is the user's own.
                let source = sources.remove(at);
                let is_earlier = source.in_folder() && source.open()?.peek(MAGIC.len())? == MAGIC;
                ensure!(is_earlier, "{} is both an input and the output; choose another -o", source.name());
            }
        }
        Ok(Corpus::of_sources(sources, self.options(raw, no_coref, shard)))
    }

    /// Refuses a shard inside an input folder, where it would change what the other shards read.
    pub fn check_outside(&self, output: &Path) -> Result<()> {
        let output = std::path::absolute(output)?;
        let place = output.ancestors().skip(1).find_map(|folder| folder.canonicalize().ok()).unwrap_or_default();
        for input in &self.paths {
            let inside = input.canonicalize().is_ok_and(|input| place.starts_with(input));
            ensure!(!inside, "shards would become part of the input {}; choose an -o outside it", input.display());
        }
        Ok(())
    }
}

impl Output {
    /// Whether this is a shard that is already made, which the user is told.
    pub fn is_finished(&self, job: &Job, corpus: &Corpus, ui: &Ui) -> Result<bool> {
        let (Some(path), Some(shard)) = (&self.path, self.shard) else { return Ok(false) };
        let finished = job.is_finished(&ui.context, corpus, shard, path)?;
        if finished {
            ui.context.note(format!("{} already holds shard {shard}", path.display()));
        }
        Ok(finished)
    }
}
