//! The flags that `cloze` and `grid` share.

use std::path::{Path, PathBuf};

use anyhow::Result;
use errand::load;
use errand_artifacts::Chains;
use errand_formats::tables::{Votes, read_votes};
use errand_narrative_chains::paper::{Conventions, Marginals};

use crate::ui::Ui;

#[derive(clap::Args)]
pub struct Data {
    /// The chains to train on: artifacts, NaChos chain files, or folders of them
    #[arg(long, value_name = "CHAINS", required = true, num_args = 1..)]
    train: Vec<PathBuf>,
    /// A NaChos cloze file, or chains whose events are tested in turn [default: the training stories, held out in turn]
    #[arg(long, value_name = "FILE")]
    pub tests: Option<PathBuf>,
    /// Test only the verbs that most votes call part of the script: a table of document, sentence, token and vote
    #[arg(long, value_name = "FILE")]
    votes: Option<PathBuf>,
    /// In the paper's models, sum an event's count over both positions of a pair, as NaChos does
    #[arg(long)]
    pub nachos_marginals: bool,
}

impl Data {
    pub fn read(&self, ui: &Ui) -> Result<(Chains, Option<Votes>)> {
        let votes = self.votes.as_deref().map(|path| ui.context.text(path, read_votes)).transpose()?;
        Ok((load::chains(&ui.context, &self.train)?.value, votes))
    }

    pub fn conventions(&self) -> Conventions {
        let marginals = if self.nachos_marginals { Marginals::BothPositions } else { Marginals::Directional };
        Conventions { marginals, ..Conventions::default() }
    }

    /// The words for a table's head.
    pub fn describe(&self) -> String {
        let names: Vec<_> = self.train.iter().map(|path| path.to_string_lossy()).collect();
        let tests = self.tests.as_deref().map_or("its own stories, held out in turn".into(), Path::to_string_lossy);
        format!("{}, tested on {tests}", names.join(", "))
    }
}
