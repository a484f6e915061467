//! The stages that can be sharded, and whether a shard of one is finished.

use std::path::Path;

use errand_artifacts::Shard;
use errand_source::Source;

use crate::{Context, Corpus, Error, chains, conllu, merge, pairs};

/// A stage that reads a corpus, with its settings.
#[derive(Clone, Debug)]
pub enum Job {
    /// [`conllu::annotate`].
    Annotate(conllu::Labels),
    /// [`pairs::mine`].
    Pairs(pairs::Settings),
    /// [`chains::extract`].
    Chains(chains::Settings),
}

impl Job {
    /// Whether `path` already holds this shard of this job, made from the files as they are now.
    pub fn is_finished(&self, context: &Context, corpus: &Corpus, shard: Shard, path: &Path) -> Result<bool, Error> {
        if !path.is_file() {
            return Ok(false);
        }
        let settings = match self {
            Self::Annotate(labels) => conllu::record(corpus, *labels),
            Self::Pairs(settings) => settings.record(),
            Self::Chains(settings) => chains::record(corpus, settings),
        };
        let Ok(found) = merge::provenance(context, &Source::new(path)) else { return Ok(false) };
        Ok(corpus.has_made(context, found, &corpus.provenance(context, Some(shard), settings)?))
    }
}
