//! `errand nachos`.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::{Args as _, Parser as _};
use errand::cloze;
use errand::cloze::paper::{ChainFilter, Conventions, Counting, Marginals, Method, Settings, Skip};

use super::Command;
use crate::Cli;
use crate::ui::Ui;

/// Run NaChos, the second paper's program, with its flags, files and table
///
/// Flags may have one dash, as in NaChos, or two.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  errand nachos -file_list files.txt -cloze_file tests.cloze
  errand nachos -file_list files.txt -cloze_file tests.cloze -model bigram -docmin 5 -model_out bigram.nachos
  errand nachos -model_in bigram.nachos -cloze_file tests.cloze")]
pub struct Args {
    /// A file that lists the chain files to train on, one a line
    #[arg(long = "file_list", value_name = "FILE", default_value = "../sample_data/file_list")]
    file_list: PathBuf,
    /// The cloze tests
    #[arg(long = "cloze_file", value_name = "FILE", default_value = "../sample_data/cloze_tests/sample_cloze")]
    cloze_file: PathBuf,
    /// Use a model that -model_out wrote, with the flags that it was made with
    #[arg(long = "model_in", value_name = "FILE")]
    model_in: Option<PathBuf>,
    /// Write the model as an errand artifact
    #[arg(long = "model_out", value_name = "FILE")]
    model_out: Option<PathBuf>,
    /// The model; unordered_pmi needs -sym
    #[arg(long, default_value = "ordered_pmi")]
    model: Model,
    /// Count pairs in either order
    #[arg(long)]
    sym: bool,
    /// The most events between the two of a pair; -1 is any number
    #[arg(long, value_name = "N", default_value = "-1", allow_negative_numbers = true)]
    skip: Skip,
    /// The chains to count: all, long (five events or more) or longest
    #[arg(long, value_name = "CHAINS", default_value = "all")]
    coref: ChainFilter,
    /// Count a pair seen fewer than N times as never seen
    #[arg(long, value_name = "N", default_value_t = 1)]
    threshold: u32,
    /// Rank an event in fewer than N documents last
    #[arg(long, value_name = "N", default_value_t = 1)]
    docmin: u32,
    /// Take an event's count from its occurrences, not from its pairs
    #[arg(long = "naive_uni")]
    naive_uni: bool,
    /// Keep only nsubj and dobj events
    #[arg(long)]
    so: bool,
    /// Do not discount
    #[arg(long)]
    nodisc: bool,
    /// The bigram's absolute discount, above 0 and at most 1
    #[arg(long, value_name = "X", default_value_t = 0.9)]
    discfactor: f64,
    /// Accepted and, as in NaChos, unused
    #[arg(long, value_name = "N", hide = true)]
    v: Option<u32>,
    /// The same
    #[arg(long, value_name = "N", hide = true)]
    k: Option<u32>,
    /// The first flag with one dash and all that follows it, which clap cannot read as they stand
    #[arg(hide = true, allow_hyphen_values = true, trailing_var_arg = true)]
    unread: Vec<OsString>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
#[value(rename_all = "snake_case")]
enum Model {
    OrderedPmi,
    UnorderedPmi,
    Bigram,
}

pub fn run(args: Args, ui: &Ui) -> Result<()> {
    if args.unread.is_empty() {
        return evaluate(args, ui);
    }
    // Read the command line again with two dashes on NaChos's flags. Global flags may be among the unread words.
    let own = Args::augment_args(clap::Command::new("nachos"));
    let doubled = |word: OsString| {
        let name = word.to_str().and_then(|word| word.strip_prefix('-')?.split('=').next());
        let known = name.is_some() && own.get_arguments().any(|flag| flag.get_long() == name);
        if known { [OsString::from("-"), word].join("".as_ref()) } else { word }
    };
    let Cli { command: Command::Nachos(args), flags } = Cli::parse_from(std::env::args_os().map(doubled)) else {
        unreachable!("the subcommand is the same on a second reading")
    };
    if let Some(word) = args.unread.first() {
        bail!("NaChos has no flag {word:?}; `errand help nachos` lists them");
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(flags.threads.map_or(0, usize::from)).build()?;
    pool.install(|| evaluate(args, &Ui::new(&flags)))
}

fn evaluate(args: Args, ui: &Ui) -> Result<()> {
    let context = &ui.context;
    let model = match &args.model_in {
        Some(path) => context.artifact(path)?,
        None => cloze::nachos_model(context, &args.file_list, args.settings()?, args.so)?,
    };
    let tests = cloze::nachos_tests(context, &args.cloze_file)?;
    if let Some(path) = &args.model_out {
        ui.save(&model, path)?;
    }
    let table = model.value.evaluate(tests);
    ensure!(!table.ranks.is_empty(), "-so leaves none of the tests in {}; run without it", args.cloze_file.display());
    if ui.json { ui.print_json(&serde_json::to_value(table)?) } else { ui.print(table) }
}

impl Args {
    fn settings(&self) -> Result<Settings> {
        ensure!(
            self.sym == (self.model == Model::UnorderedPmi),
            "give -sym and -model unordered_pmi together or not at all"
        );
        ensure!(self.discfactor > 0.0 && self.discfactor <= 1.0, "-discfactor must be above 0 and at most 1");
        let marginals = if self.naive_uni { Marginals::Occurrences } else { Marginals::BothPositions };
        Ok(Settings {
            method: match self.model {
                Model::OrderedPmi => Method::OrderedPmi,
                Model::UnorderedPmi => Method::UnorderedPmi,
                Model::Bigram => Method::Bigram,
            },
            counting: Counting { skip: self.skip, chains: self.coref },
            threshold: self.threshold,
            docmin: self.docmin,
            discount: !self.nodisc,
            absolute_discount: self.discfactor,
            conventions: Conventions { marginals, ..Conventions::NACHOS },
        })
    }
}
