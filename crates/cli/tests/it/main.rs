//! The `errand` command, run as a user runs it.

mod built_in;
mod cloze;
mod compatibility;
mod corpus;
mod events;
mod goals;
mod lexicon;
mod outputs;
mod scenarios;
mod scripts;
#[cfg(unix)]
mod signals;
#[cfg(unix)]
mod slurm;
mod support;
mod trips;
