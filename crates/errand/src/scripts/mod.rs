//! From chains to script models.

mod input;

use errand_artifacts::{Chains, Provenance, Stored};
use errand_narrative_chains::Corpus;
pub use errand_scripts::ScriptModel;
use errand_scripts::cloze::{Part, Ranker};
use errand_scripts::induce;

pub use self::input::{ranker, script};
use crate::Error;

/// The script of `chains`, and the default model for gaps in a chain of event types. The stories of `prior`, from
/// other scenarios, add evidence to the model.
pub fn learn(chains: &Stored<Chains>, prior: &[Stored<Chains>]) -> Result<Stored<ScriptModel>, Error> {
    let corpus = Corpus::new(&chains.value);
    let narratives = corpus.narratives().stories.len();
    if narratives == 0 {
        return Err(Error::NoSequences);
    }
    let others: Vec<_> = prior.iter().map(|stored| Corpus::new(&stored.value)).collect();
    let (ranker, script) =
        rayon::join(|| Ranker::train_without(&corpus, &others, &Part::BEYOND_THE_CHAIN), || induce(&corpus));

    let mut provenance = Provenance { shard: None, ..chains.provenance.clone() };
    provenance.inputs = prior.iter().fold(provenance.inputs, |all, one| all.rotate_left(1) ^ one.provenance.inputs);
    let prior_stories: usize = others.iter().map(|corpus| corpus.stories.len()).sum();
    provenance
        .settings
        .extend([("stage".into(), "script".into()), ("prior stories".into(), prior_stories.to_string())]);
    let funnel = &mut provenance.funnel;
    funnel.filter("stories with a chain of two events or more", narratives as u64, corpus.stories.len() as u64);
    funnel.count("event types", chains.value.events.len() as u64);
    funnel.count("typical steps", script.steps.len() as u64);
    Ok(Stored::new(ScriptModel { script, ranker }, provenance))
}
