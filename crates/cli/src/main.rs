//! The `errand` command: flags to library calls, progress and messages.

#![deny(unsafe_code)]

mod commands;
mod guard;
mod input;
mod signals;
mod ui;

use std::ffi::OsString;
use std::io;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser};

/// Reading allocates for every sentence on every thread, which this allocator does faster than the system's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Learn from text why people go to places, and what happens there in what order.
#[derive(Parser)]
#[command(name = "errand", version, args_override_self = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
    #[command(flatten)]
    flags: ui::Flags,
}

impl Cli {
    /// The command line `words`, unless its output would destroy a file. A slip in them ends the process with help.
    fn checked(words: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> Result<Self> {
        let matches = Self::command().get_matches_from(words);
        guard::check(&matches)?;
        Ok(Self::from_arg_matches(&matches)?)
    }
}

const EXAMPLES: &str = "\
Examples:
  errand goals show library      Why do people go there? Needs no input.
  errand run stories/ -o out     Everything that a folder of stories allows, with out/report.html
  errand pairs parses.conllu     Location/activity counts as a table
  errand help scripts cloze      The options of one command";

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            ui::say(format_args!("error: {error:#}\n"));
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<()> {
    let cli = Cli::checked(std::env::args_os())?;
    signals::install()?;
    if let Some(threads) = cli.flags.threads {
        rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global()?;
    }
    cli.command.run(&ui::Ui::new(&cli.flags))
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
