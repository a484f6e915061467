//! What `errand scripts learn` writes.

use errand_artifacts::{Artifact, Body, EnvelopeError, Kind, ScriptVersion1, Scripts};
use serde::{Deserialize, Serialize};

use crate::Reader;
use crate::cloze::{Ranker, RankerVersion1};

/// All that is learned from a set of stories.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScriptModel {
    /// What usually happens.
    pub scripts: Scripts,
    /// What finds the scripts in new stories. A model of format version 1 has none.
    pub reader: Option<Reader>,
    /// What fits a gap in a chain.
    pub ranker: Ranker,
}

impl Artifact for ScriptModel {
    const KIND: Kind = Kind::Script;

    fn validate(&self) -> Result<(), &'static str> {
        if self.reader.as_ref().is_some_and(|reader| !reader.fits(&self.scripts.scripts)) {
            return Err("its reader is not that of its scripts");
        }
        self.scripts.validate()
    }

    fn from_version_1(body: Body<'_>) -> Result<Self, EnvelopeError> {
        let (script, ranker): (ScriptVersion1, RankerVersion1) = body.decode()?;
        Ok(Self { scripts: script.into(), reader: None, ranker: ranker.into() })
    }
}
