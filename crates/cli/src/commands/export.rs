//! `errand export`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context as _, Result, bail, ensure};
use clap::ValueEnum;
use errand_artifacts::Chains;
use errand_formats::export::{Graph, Matrix, Sheet};
use errand_formats::nachos;
use errand_narrative_chains::{Corpus, Test};

use super::inspect::{Content, Loaded};
use crate::ui::Ui;

/// Write an artifact in a form that other tools open
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// An artifact or its text form
    file: PathBuf,
    /// The form to write [default: by the output's extension, else tsv]
    #[arg(long, short, ignore_case = true)]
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

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// A table with tabs
    Tsv,
    /// A table with commas
    Csv,
    /// JSON Lines: an object for each row of the table
    #[value(aliases = ["json", "json-lines", "ndjson"])]
    Jsonl,
    /// The table's main columns as a LaTeX longtable
    #[value(alias = "tex")]
    Latex,
    /// A sparse matrix in Matrix Market format, with row and column names as comments
    #[value(aliases = ["matrix-market", "mm"])]
    Mtx,
    /// A script, or the nearest places of goals, for Graphviz
    #[value(alias = "gv")]
    Dot,
    /// The same graph for networkx and Gephi
    Graphml,
    /// Chains as a NaChos chain file
    #[value(alias = "nachos")]
    Chains,
    /// The cloze tests of chains as a NaChos cloze file
    Cloze,
}

impl Format {
    /// The extensions that a file of this format may have, the usual one first.
    fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Tsv => &["tsv", "tab", "txt"],
            Self::Csv => &["csv", "txt"],
            Self::Jsonl => &["jsonl", "ndjson", "txt"],
            Self::Latex => &["tex", "latex", "txt"],
            Self::Mtx => &["mtx", "mm", "txt"],
            Self::Dot => &["dot", "gv", "txt"],
            Self::Graphml => &["graphml", "xml"],
            Self::Chains => &["chains", "txt"],
            Self::Cloze => &["cloze", "txt"],
        }
    }
}

/// The most events in a cloze file, some 20 GB. Each test repeats its whole chain.
const CLOZE_LIMIT: usize = 1_000_000_000;

pub fn run(args: Args, ui: &Ui) -> Result<()> {
    let by_extension = || Format::from_str(args.output.as_ref()?.extension()?.to_str()?, true).ok();
    let format = args.format.or_else(by_extension).unwrap_or(if ui.json { Format::Jsonl } else { Format::Tsv });
    if let Some(path) = &args.output {
        errand::output::check_form(path, errand::output::Form::Text(format.extensions()))?;
    }
    let Loaded { kind, provenance, content, .. } = Loaded::read(&args.file, ui)?;
    if let Some(shard) = provenance.shard {
        ui.context.warn(format!("{} is only shard {shard}; `errand merge` joins them all", args.file.display()));
    }
    ui.write(args.output.as_deref(), |out| {
        write(&content, format, out).with_context(|| format!("cannot export the {kind} in {}", args.file.display()))
    })
}

fn write(content: &Content, format: Format, out: &mut dyn Write) -> Result<()> {
    let sheet = || match content {
        Content::Pairs(pairs) => Sheet::of_pairs(pairs),
        Content::Goals(goals) => Sheet::of_goals(goals),
        Content::Chains(chains) => Sheet::of_chains(chains),
        Content::Script(script) => Sheet::of_script(script),
    };
    let matrix = || match content {
        Content::Pairs(pairs) => Matrix::of_pairs(pairs),
        Content::Goals(goals) => Matrix::of_goals(goals),
        Content::Chains(chains) => Matrix::of_chains(chains),
        Content::Script(script) => Matrix::of_script(script),
    };
    let graph = || match content {
        Content::Goals(goals) if goals.places().all(|place| place.similar.is_empty()) => {
            bail!("it links no places; a table of goals never does, so give the artifact of `errand goals learn`")
        }
        Content::Goals(goals) => Ok(Graph::of_goals(goals)),
        Content::Script(script) => Ok(Graph::of_script(script)),
        _ => bail!("only goals and scripts are graphs; run `errand goals learn` or `errand scripts learn` first"),
    };
    let chains = || match content {
        Content::Chains(chains) => Ok(chains),
        _ => bail!("NaChos's files hold chains; give the output of `errand chains`"),
    };
    Ok(match format {
        Format::Tsv => sheet().write_table('\t', out),
        Format::Csv => sheet().write_table(',', out),
        Format::Jsonl => sheet().write_json_lines(out),
        Format::Latex => sheet().write_latex(out),
        Format::Mtx => matrix().write(out),
        Format::Dot => graph()?.write_dot(out),
        Format::Graphml => graph()?.write_graphml(out),
        Format::Chains => nachos::write_chains(chains()?, out),
        Format::Cloze => nachos::write_cloze(cloze_tests(chains()?)?.iter().map(Test::to_cloze), out),
    }?)
}

fn cloze_tests(chains: &Chains) -> Result<Vec<Test<'_>>> {
    let lengths = chains.stories.iter().flat_map(|story| &story.chains).map(|chain| chain.events.len());
    let events: usize = lengths.map(|length| length * length).sum();
    ensure!(events <= CLOZE_LIMIT, "its tests would repeat {events} events; cut the longest documents into chapters");
    let tests = Corpus::new(chains).tests();
    ensure!(!tests.is_empty(), "no chain has an event to test; a test needs a chain of two events");
    Ok(tests)
}
