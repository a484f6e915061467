//! One module a command, each with its `Args` and its `run`.

mod annotate;
mod cast;
mod chains;
mod completions;
mod convert;
mod explain;
mod export;
mod goals;
mod inspect;
mod merge;
mod nachos;
mod pairs;
mod profile;
mod run;
mod scripts;
mod slurm;
mod trips;

use anyhow::Result;

use crate::ui::Ui;

#[derive(clap::Subcommand)]
pub enum Command {
    Run(run::Args),
    Annotate(annotate::Args),
    Convert(convert::Args),
    Pairs(pairs::Args),
    Trips(trips::Args),
    Chains(chains::Args),
    Cast(cast::Args),
    Merge(merge::Args),
    Slurm(slurm::Args),
    Explain(explain::Args),
    Profile(profile::Args),
    Goals(goals::Args),
    Scripts(scripts::Args),
    Nachos(nachos::Args),
    Inspect(inspect::Args),
    Export(export::Args),
    Completions(completions::Args),
}

impl Command {
    pub fn run(self, ui: &Ui) -> Result<()> {
        match self {
            Self::Run(args) => run::run(args, ui),
            Self::Slurm(args) => slurm::run(args, ui),
            Self::Annotate(args) => annotate::run(args, ui),
            Self::Convert(args) => convert::run(args, ui),
            Self::Pairs(args) => pairs::run(args, ui),
            Self::Trips(args) => trips::run(args, ui),
            Self::Chains(args) => chains::run(args, ui),
            Self::Cast(args) => cast::run(args, ui),
            Self::Merge(args) => merge::run(args, ui),
            Self::Explain(args) => explain::run(args, ui),
            Self::Profile(args) => profile::run(args, ui),
            Self::Goals(args) => goals::run(args, ui),
            Self::Scripts(args) => scripts::run(args, ui),
            Self::Nachos(args) => nachos::run(args, ui),
            Self::Inspect(args) => inspect::run(args, ui),
            Self::Export(args) => export::run(args, ui),
            Self::Completions(args) => completions::run(args, ui),
        }
    }
}
