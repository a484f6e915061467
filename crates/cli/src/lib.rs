//! The `errand` command: flags to library calls, progress and messages.
//!
//! It is a library so that the Python package can install the same command.

#![deny(unsafe_code)]

mod commands;
mod guard;
mod input;
mod signals;
mod ui;

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser};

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

/// Runs the command with these `arguments`, and returns its exit status. It takes over the process's signals.
///
/// `launcher` is the words that start the command on a cluster's nodes, if that is not the running program alone.
pub fn main(launcher: Option<Vec<PathBuf>>, arguments: Vec<OsString>) -> u8 {
    match run(launcher, arguments) {
        Ok(()) => 0,
        Err(error) if is_closed_pipe(&error) => 0,
        Err(error) => {
            ui::say(format_args!("error: {error:#}\n"));
            1
        }
    }
}

fn run(launcher: Option<Vec<PathBuf>>, arguments: Vec<OsString>) -> Result<()> {
    let mut cli = Cli::checked(["errand".into()].into_iter().chain(arguments))?;
    if let commands::Command::Slurm(args) = &mut cli.command {
        args.launcher = launcher;
    }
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
