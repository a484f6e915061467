//! The flags and the printing that the `goals` commands share.

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use errand::goals::{self, Cells, Goals, Kernel, Lexicon, MAX_STEPS, Method, Schedule, Settings, Stop, Vectors, paper};

use crate::commands::profile::share;
use crate::ui::Ui;

#[derive(clap::Args)]
pub struct ModelFlag {
    /// The output of `errand goals learn`, or its table [default: errand's built-in knowledge]
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
}

impl ModelFlag {
    pub fn load(&self, ui: &Ui) -> Result<Goals> {
        Ok(match &self.model {
            Some(path) => goals::load_goals(&ui.context, path)?.value,
            None => errand::knowledge::goals()?.value,
        })
    }
}

/// The width of a column of `texts`. A very long one may overflow it.
pub fn width_of<'a>(texts: impl Iterator<Item = &'a String>) -> usize {
    texts.map(|text| text.chars().count()).max().unwrap_or(0).min(40)
}

/// Prints `lines`. A corpus's control characters must not reach the terminal as commands.
pub fn print_lines(ui: &Ui, lines: Vec<String>) -> Result<()> {
    let printable =
        |line: &String| line.trim_end_matches(' ').replace(|c: char| c.is_control() && c != '\n', "\u{fffd}");
    ui.print(lines.iter().map(|line| printable(line) + "\n").collect::<String>())
}

#[derive(clap::Args)]
pub struct VectorFlags {
    /// Word vectors in GloVe or word2vec format [default: all-MiniLM-L6-v2, downloaded on first use]
    #[arg(long, value_name = "FILE")]
    vectors: Option<PathBuf>,
    /// Use no vectors, and download nothing
    #[arg(long, conflicts_with = "vectors")]
    no_vectors: bool,
}

impl VectorFlags {
    pub fn choice(&self) -> Vectors {
        let default = if self.no_vectors { Vectors::None } else { Vectors::MiniLm };
        self.vectors.clone().map_or(default, Vectors::File)
    }
}

#[derive(clap::Args)]
pub struct MethodFlags {
    #[command(flatten)]
    vectors: VectorFlags,
    /// WordNet's dict folder, for the similarity O [default: that of Debian's wordnet-base]
    #[arg(long, value_name = "DIR")]
    wordnet: Option<PathBuf>,
    /// The width of the kernel that turns similarities into weights
    #[arg(long, value_name = "X", default_value = "0.03", value_parser = kernel, help_heading = AP)]
    sigma2: Kernel,
    /// The steps of propagation
    #[arg(long, value_name = "N", default_value_t = paper::Settings::STEPS as u16, help_heading = AP)]
    #[arg(value_parser = clap::value_parser!(u16).range(0..=MAX_STEPS as i64))]
    steps: u16,
    /// Take steps until the residual is at most X, or else 1000
    #[arg(long, value_name = "X", conflicts_with = "steps", value_parser = share, help_heading = AP)]
    tolerance: Option<f64>,
    /// Run `ap` in steps too (Algorithm 1), and not by solving Equation 5
    #[arg(long, help_heading = AP)]
    iterate: bool,
    /// Keep the self-loops of W in each step, as the paper prints it
    #[arg(long, help_heading = AP)]
    self_loops: bool,
    /// Rank all activities, and not only those seen with the place
    #[arg(long, help_heading = AP)]
    all_activities: bool,
}

const AP: &str = "The ap methods";

fn kernel(text: &str) -> Result<Kernel> {
    Ok(Kernel::new(text.parse()?)?)
}

pub fn method() -> impl TypedValueParser<Value = Method> {
    let names = PossibleValuesParser::new(Method::all().into_iter().map(|method| &*method.name().leak()));
    names.try_map(|name| Method::all().into_iter().find(|method| method.name() == name).ok_or("unknown"))
}

impl MethodFlags {
    pub fn lexicon(&self, ui: &Ui, methods: &[Method]) -> Result<Lexicon> {
        Ok(Lexicon::load(&ui.context, &self.vectors.choice(), self.wordnet.as_deref(), methods)?)
    }

    pub fn settings(&self) -> Settings {
        let stop = self.tolerance.map_or(Stop::After(self.steps.into()), |tolerance| Stop::Within(tolerance as f32));
        let paper = paper::Settings {
            kernel: self.sigma2,
            schedule: Schedule { stop, self_loops: self.self_loops },
            iterate: self.iterate,
            candidates: if self.all_activities { Cells::All } else { Cells::Own },
            ..paper::Settings::default()
        };
        Settings { paper, ..Settings::default() }
    }
}
