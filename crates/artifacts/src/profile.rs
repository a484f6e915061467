//! The count matrix after the filters.

use serde::{Deserialize, Serialize};

use crate::{Artifact, Body, EnvelopeError, Kind, LeftOut, Pairs, PairsVersion1};

/// What the goal rankers learn from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    /// The paper's matrix F: the pairs that passed every filter, with a row for each location and a column for each
    /// activity. Only the chosen patterns are counted, so a cell is its pair's total. It has no samples.
    pub kept: Pairs,
    /// Every pair of every pattern with its samples, less the cities and regions. The default ranker reads these.
    pub all: Pairs,
    /// The cities and regions that were taken out of `all`.
    pub regions: Vec<LeftOut>,
    /// Whether a town that is still in `all` counts as a place. It does if the user gave a list of regions, or none.
    pub keeps_towns: bool,
}

impl Artifact for Profile {
    const KIND: Kind = Kind::Profile;

    fn validate(&self) -> Result<(), &'static str> {
        self.kept.validate()?;
        self.all.validate()
    }

    fn from_version_1(body: Body<'_>) -> Result<Self, EnvelopeError> {
        let (kept, all): (PairsVersion1, PairsVersion1) = body.decode()?;
        Ok(Self { kept: kept.into(), all: all.into(), ..Self::default() })
    }
}
