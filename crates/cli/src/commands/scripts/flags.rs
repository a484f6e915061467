//! The flags that `cloze` and `grid` share.

use std::path::PathBuf;

use errand::cloze::Files;
use errand::cloze::paper::{Conventions, Marginals};

#[derive(clap::Args)]
pub struct DataFlags {
    /// The chains to train on: artifacts, NaChos chain files, or folders of them
    #[arg(long, value_name = "CHAINS", required = true, num_args = 1..)]
    train: Vec<PathBuf>,
    /// A NaChos cloze file, or chains whose events are tested in turn [default: the training stories, held out in turn]
    #[arg(long, value_name = "FILE")]
    tests: Option<PathBuf>,
    /// Test only the verbs that most votes call part of the script: a table of document, sentence, token and vote
    #[arg(long, value_name = "FILE")]
    votes: Option<PathBuf>,
    /// In the paper's models, sum an event's count over both positions of a pair, as NaChos does
    #[arg(long)]
    pub nachos_marginals: bool,
}

impl DataFlags {
    pub fn files(&self) -> Files {
        Files { train: self.train.clone(), tests: self.tests.clone(), votes: self.votes.clone(), ..Files::default() }
    }

    pub fn conventions(&self) -> Conventions {
        let marginals = if self.nachos_marginals { Marginals::BothPositions } else { Marginals::Directional };
        Conventions { marginals, ..Conventions::default() }
    }
}
