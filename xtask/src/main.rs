//! `cargo xtask`: runs errand's stages and lays out tables. It holds no logic of the product.

#![forbid(unsafe_code)]

mod bench;
mod experiment;
mod fetch;
mod goals;
mod knowledge;
mod output;
mod replace;
mod scenarios;
mod scripts;

use anyhow::Result;
use clap::Parser;

use crate::experiment::Experiment;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "Reproduce and extend the tables of errand's two papers")]
enum Verb {
    /// Compute the papers' tables
    Reproduce(experiment::Args),
    /// Vary one setting at a time, with a table for each
    Ablate(experiment::Args),
    Fetch(fetch::Args),
    Bench(bench::Args),
    Knowledge(knowledge::Args),
    /// Fit the weights of script induction to labelled stories
    FitScripts(scenarios::Args),
    /// Learn the built-in scripts
    BuiltInScripts(scenarios::Args),
}

fn main() -> std::process::ExitCode {
    let result = match Verb::parse() {
        Verb::Reproduce(args) => tables("reproduce", args, goals::reproduce, scripts::reproduce, scenarios::reproduce),
        Verb::Ablate(args) => tables("ablate", args, goals::ablate, scripts::ablate, scenarios::ablate),
        Verb::Bench(args) => bench::run(args),
        Verb::Knowledge(args) => knowledge::run(args),
        Verb::FitScripts(args) => scenarios::fit(args),
        Verb::BuiltInScripts(args) => scenarios::build(args),
        Verb::Fetch(args) => fetch::run(args),
    };
    result.inspect_err(|error| eprintln!("error: {error:#}")).map_or(std::process::ExitCode::FAILURE, |()| 0.into())
}

type Half = fn(&Experiment) -> Result<Vec<errand_report::Table>>;

fn tables(verb: &str, args: experiment::Args, goals: Half, scripts: Half, scenarios: Half) -> Result<()> {
    let experiment = Experiment::new(args)?;
    let mut tables = Vec::new();
    for (paper, half) in [(experiment::Paper::Goals, goals), (experiment::Paper::Scripts, scripts)] {
        if experiment.only.is_none_or(|only| only == paper) {
            tables.extend(half(&experiment)?);
        }
    }
    if experiment.only.is_none_or(|only| only == experiment::Paper::Scripts) {
        tables.extend(scenarios(&experiment)?);
    }
    experiment.replacements.check_all_used(&Vec::from_iter(experiment.stages().into_keys()))?;
    output::write(&experiment, verb, &tables)
}
