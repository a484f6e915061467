//! What can stop a stage. Each message names the file and the remedy.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

/// Why errand could not do what it was asked.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A corpus, a table or an artifact cannot be read.
    #[error(transparent)]
    Read(#[from] errand_corpus::Error),
    /// An output would replace a file that it must not, or is named for another format.
    #[error(transparent)]
    Refused(#[from] crate::output::Refusal),
    /// Vectors or WordNet cannot be read, or an embedder failed.
    #[error(transparent)]
    Lexicon(#[from] errand_lexicon::Error),
    /// The default vectors cannot be had, for this reason.
    #[error(
        "cannot get the vectors of all-MiniLM-L6-v2 ({0}); give a GloVe or word2vec file with --vectors, or do without \
         with --no-vectors"
    )]
    NoDefaultVectors(String),
    /// A way of ranking goals cannot run.
    #[error("cannot run {method}: {why}")]
    GoalMethod {
        /// Its name.
        method: String,
        /// The cause and the remedy.
        why: String,
    },
    /// Another program's rankings do not fit the folds.
    #[error("{file}: {problem}; answer the folds that --write-folds gives with the same flags")]
    GoalPredictions {
        /// Where they came from.
        file: String,
        /// What is wrong.
        problem: String,
    },
    /// A place is not known, and nothing apt can be guessed.
    #[error("{typed:?} is not among the {known} places known; {remedy}")]
    UnknownPlace {
        /// What was asked for.
        typed: String,
        /// The number of known places.
        known: usize,
        /// What to try.
        remedy: String,
    },
    /// A location was left out of the rankings.
    #[error("{typed:?} does not count as a place, because {reason}; {remedy}")]
    NotAPlace {
        /// What was asked for.
        typed: String,
        /// Why it was left out.
        reason: errand_artifacts::NotAPlace,
        /// What to try.
        remedy: String,
    },
    /// No place has an answer like this errand.
    #[error("no place is known for {0:?}; try a verb and its object in common words, such as \"buy stamps\"")]
    UnknownErrand(String),
    /// The filters left no location/activity pair.
    #[error("no pair is left; give more text, or a shorter list of regions. The steps kept:\n{}", .0.to_string().trim_end())]
    NoPairs(Box<errand_artifacts::Funnel>),
    /// A table of gold answers or seeds has no usable place.
    #[error("{0}: every place has no answer, or three or more ERROR votes; add answers such as \"buy bread\"")]
    NoGoldAnswers(String),
    /// None of this many gold places can be scored.
    #[error("none of the {0} gold places is in the profile; check their spelling, or lower --min-location")]
    NoGoldPlaces(usize),
    /// An artifact cannot be written in the format asked for.
    #[error(transparent)]
    Export(#[from] crate::export::Unfit),
    /// Jobs were not submitted to Slurm.
    #[error(transparent)]
    Slurm(#[from] crate::slurm::Refusal),
    /// A file is none that errand writes.
    #[error(
        "{0}: this is not an intact errand artifact, a chain file or a table of locations and activities; give a file \
         that an errand command wrote"
    )]
    UnknownKind(Arc<str>),
    /// A folder holds no results.
    #[error("{}: this folder holds no results; give one that `errand run -o` or `save` wrote", .0.display())]
    NotARun(PathBuf),
    /// Files are not the shards of one job.
    #[error(transparent)]
    Shards(#[from] crate::merge::Refusal),
    /// Shards of pairs cannot be joined.
    #[error(transparent)]
    Merge(#[from] errand_extract::pairs::MergeError),
    /// The output stream cannot be written.
    #[error("cannot write the output")]
    Output(#[source] io::Error),
    /// A file cannot be written.
    #[error("{}: {}", .0.display(), .1)]
    Write(PathBuf, io::Error),
    /// One shard was given where the whole is read.
    #[error("{0} is only shard {1}; join all the shards with `errand merge` first")]
    Partial(Arc<str>, errand_artifacts::Shard),
    /// A user's pattern has a name that cannot head a column.
    #[error("a pattern cannot be called {0:?}; give it a name of letters, digits and `_` that no other column has")]
    PatternName(String),
    /// A result has counts but not the sentences behind them.
    #[error(
        "{0} holds no sentences; give the folder of a run made without --no-text, an artifact of `errand pairs -o`, or the text"
    )]
    NoTrips(Arc<str>),
    /// A line of a run's table of trips cannot be read.
    #[error("{file}:{line}: this is not a trip ({error}); make the folder again with `errand run`")]
    BadTrip {
        /// The table.
        file: Arc<str>,
        /// The line, counted from 1.
        line: u64,
        /// What is wrong with it.
        error: serde_json::Error,
    },
    /// No document has coreference, and the resolver is off.
    #[error(
        "no document has coreference; leave out --no-coref to use the built-in resolver, or add it with your parser"
    )]
    NoCoreference,
    /// No entity takes part in an event.
    #[error(
        "no person or thing in the input is the subject or object of a verb, so it has no chains; give narrative text"
    )]
    NoChains,
    /// Scripts cannot be learned or used.
    #[error(transparent)]
    Scripts(#[from] errand_scripts::Error),
    /// No script has a step.
    #[error("no step recurs across these stories; learn from more stories of one kind, or try --one-scenario")]
    NoSteps,
    /// No script is about the user's words.
    #[error("no script is about {0:?}; `errand scripts show --list` names the scenarios")]
    NoScriptAbout(String),
    /// No step of a script is like the user's words.
    #[error("the script of {scenario:?} has no step like {text:?}; `errand scripts show` lists its steps")]
    NoSuchStep {
        /// The user's words.
        text: String,
        /// The script's name.
        scenario: String,
    },
    /// A model of format version 1 was asked to read stories.
    #[error("this model is of an earlier release and cannot read stories; learn it again from the stories")]
    OldScriptModel,
    /// No chain has two events.
    #[error("no chain has two or more events, so there is no order to learn; give stories of several sentences")]
    NoSequences,
    /// Stories cannot be split into training and tests.
    #[error(transparent)]
    Folds(#[from] errand_narrative_chains::FoldError),
    /// Nothing is left of these stories once those that copy a tested story are dropped.
    #[error(
        "every {0} story is a copy of one that is tested, so the answers would be known; give other stories, or leave \
         out the file of tests to hold stories out in turn"
    )]
    OnlyCopies(&'static str),
    /// The cloze items are too large to be written out.
    #[error(
        "the items would repeat {0} events, as each holds its whole chain; cut the longest documents into chapters"
    )]
    ItemsTooLong(usize),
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

impl From<errand_source::Error> for Error {
    fn from(error: errand_source::Error) -> Self {
        Self::Read(error.into())
    }
}

impl From<errand_formats::Error> for Error {
    fn from(error: errand_formats::Error) -> Self {
        Self::Read(error.into())
    }
}

impl From<errand_artifacts::ArtifactError> for Error {
    fn from(error: errand_artifacts::ArtifactError) -> Self {
        Self::Read(error.into())
    }
}
