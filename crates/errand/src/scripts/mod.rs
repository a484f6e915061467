//! From chains to script models, and from models to their scores on the narrative cloze.

mod best_chain;
mod input;
mod protocol;
mod score;
mod table;

use errand_artifacts::{Chains, Provenance, Stored};
use errand_narrative_chains::{Corpus, Part, Ranker, ScriptModel, induce};

pub use best_chain::{ChosenEvent, StoryChain, best_chain};
pub use input::{apply_votes, experiment, ranker, script};
pub use protocol::{DEVELOPMENT_STORIES, baselines, evaluate, leave_one_out, tune};
pub use score::{Fold, Model, Outcome, require_stories};
pub use table::{Scored, choice_table, rank_table, settings_table};

/// What can stop a script stage.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file cannot be read.
    #[error(transparent)]
    Pipeline(#[from] crate::Error),
    /// No chain has two events.
    #[error("no chain has two or more events, so there is no order to learn; give stories of several sentences")]
    NoSequences,
    /// There are no cloze tests.
    #[error(
        "there are no cloze tests: a test needs a chain of two or more events, and where events are labelled, a relevant one"
    )]
    NoTests,
    /// Stories cannot be set aside.
    #[error(
        "only {found} story(ies) have cloze tests, and setting some aside needs {needed}; add stories or give a file of tests"
    )]
    TooFewStories {
        /// The stories with tests.
        found: usize,
        /// The fewest that would do.
        needed: usize,
    },
    /// No vote is for a verb of the chains.
    #[error(
        "no vote names the verb of an event; give chains made by `errand chains -o`, as text forms lose the positions, \
         and name documents as `errand chains` prints them, such as {0:?}"
    )]
    NoVoteMatches(String),
    /// Votes were given for tests that are already chosen.
    #[error("{0} is a file of cloze tests, which votes cannot select from; give the stories' chains instead")]
    VotesOnCloze(String),
}

impl From<errand_corpus::Error> for Error {
    fn from(error: errand_corpus::Error) -> Self {
        Self::Pipeline(error.into())
    }
}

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
