//! `cargo xtask bench`: times whole commands beside their peers, and writes the tables of `docs/speed.md`.

mod commands;
mod goals;
mod parser;
mod python;
mod reading;
mod scripts;
mod stories;
mod timing;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use errand_artifacts::AtomicFile;

use self::timing::{Line, Results};
use crate::experiment::root;

/// Time errand beside its peers, and write the tables of docs/speed.md
#[derive(clap::Args)]
pub struct Args {
    /// The data, laid out as docs/reproduce.md says
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
    /// A checkout of NaChos
    #[arg(long, value_name = "DIR")]
    nachos: Option<PathBuf>,
    /// A Python 2.7 with numpy and dill, for NaChos
    #[arg(long, value_name = "FILE", default_value = "python2.7")]
    nachos_python: PathBuf,
    /// A Python with the peers that docs/speed.md lists, and errand's own package
    #[arg(long, value_name = "FILE")]
    python: Option<PathBuf>,
    /// The raw Blog Authorship Corpus, for the part `corpus`
    #[arg(long, value_name = "DIR")]
    raw_blogs: Option<PathBuf>,
    /// Run these parts only
    #[arg(long, value_delimiter = ',')]
    only: Vec<Part>,
    /// Print the tables and leave the docs alone
    #[arg(long)]
    no_write: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Nachos,
    Reading,
    Parser,
    Corpus,
    Goals,
    Stories,
    Commands,
    Python,
}

/// What the parts share.
struct Bench {
    args: Args,
    errand: PathBuf,
    /// Inputs and outputs of the timed commands.
    work: PathBuf,
}

const NO_PYTHON: &str = "give --python, a Python with spaCy and NumPy";

/// Makes a release build of what `arguments` select.
fn build(arguments: &[&str]) -> Result<()> {
    let mut cargo = std::process::Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    ensure!(cargo.args(["build", "--release"]).args(arguments).status()?.success(), "errand does not build");
    Ok(())
}

pub fn run(args: Args) -> Result<()> {
    build(&["-p", "errand-cli"])?;
    let errand = std::env::current_exe()?.with_file_name("errand");
    let bench = Bench { args, errand, work: std::path::absolute(root().join("out/bench"))? };
    fs::create_dir_all(&bench.work)?;
    for part in
        Part::value_variants().iter().filter(|part| bench.args.only.is_empty() || bench.args.only.contains(part))
    {
        let mut results = Results::default();
        match part {
            Part::Nachos => scripts::nachos(&bench, &mut results),
            Part::Reading => reading::run(&bench, &mut results),
            Part::Parser => parser::parser(&bench, &mut results),
            Part::Corpus => parser::corpus(&bench, &mut results),
            Part::Goals => goals::run(&bench, &mut results),
            Part::Stories => stories::run(&bench, &mut results),
            Part::Python => python::run(&bench, &mut results),
            Part::Commands => commands::run(&bench, &mut results),
        }?;
        let table = results.markdown();
        println!("{table}");
        if !bench.args.no_write && results.has_timings() {
            let name = part.to_possible_value().expect("no part is skipped");
            replace_section(&root().join("docs/speed.md"), name.get_name(), &table)?;
        }
    }
    Ok(())
}

impl Bench {
    /// An `errand` command with these words, to which more may be added.
    fn errand(&self, words: &str) -> Line {
        Line::new(&self.errand, &self.work).words("--quiet").words(words)
    }

    /// Python with one of the scripts in `xtask/peers`, if a Python was given.
    fn peer(&self, script: &str) -> Option<Line> {
        Some(self.python()?.path(root().join("xtask/peers").join(script)))
    }

    fn python(&self) -> Option<Line> {
        Some(Line::new(self.args.python.as_ref()?, &self.work))
    }

    fn data(&self, relative: &str) -> Result<PathBuf> {
        let path = self.args.data.join(relative);
        ensure!(path.exists(), "{} is missing; leave out the parts that need it with --only", path.display());
        Ok(path)
    }

    /// The files in `relative`, decompressed and joined into the work file `name`.
    fn unpacked(&self, relative: &str, name: &str) -> Result<PathBuf> {
        let path = self.work.join(name);
        let mut file = fs::File::create(&path)?;
        for source in errand_source::expand(&[self.data(relative)?])? {
            std::io::copy(&mut source.open()?, &mut file)?;
        }
        // Otherwise the system would still be writing it out while a command is timed.
        file.sync_all()?;
        Ok(path)
    }
}

/// Puts `text` between the marks of section `name`.
fn replace_section(page: &Path, name: &str, text: &str) -> Result<()> {
    let (old, open, close) = (fs::read_to_string(page)?, format!("<!-- bench {name} -->\n"), "<!-- end -->");
    let missing = || format!("{} has no section marked {open:?}", page.display());
    let (before, rest) = old.split_once(&open).with_context(missing)?;
    let (_, after) = rest.split_once(close).with_context(missing)?;
    Ok(AtomicFile::write(page, format!("{before}{open}{text}{close}{after}"))?)
}
