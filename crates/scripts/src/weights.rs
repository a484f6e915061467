//! The fitted part of script induction, which `cargo xtask fit-scripts` writes to `weights.json`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::classifier::Classifier;

/// Everything that is fitted. [`labelled::fit`](crate::labelled::fit) makes it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Weights {
    pub(crate) steps: Judges,
    pub(crate) roles: Judges,
    pub(crate) everyday: EverydayCounts,
}

/// The two questions that are asked of the verbs, or of the participants, of one scenario's stories.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Judges {
    /// Is this one part of the script?
    pub relevance: Classifier,
    /// If these two are, are they the same step or role?
    pub sameness: Classifier,
}

/// What everyday stories are like.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct EverydayCounts {
    pub stories: u32,
    /// The mean of their vectors.
    pub mean: Vec<f32>,
    /// The number of them that have each common term.
    pub frequencies: BTreeMap<String, u32>,
}

impl Weights {
    /// The weights that come with errand.
    pub fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<Weights> = LazyLock::new(|| {
            serde_json::from_str(include_str!("weights.json")).expect("the built-in weights are valid")
        });
        &BUILT_IN
    }
}
