//! The script models against plain versions of their equations, against NaChos's output, and on long chains.

mod cloze;
mod copies;
mod nachos;
mod paper;
mod support;

use errand_artifacts::*;
use errand_narrative_chains::Experiment;
use proptest::prelude::*;

use self::support::*;
