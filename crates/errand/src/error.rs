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
    /// Goals cannot be learned or scored.
    #[error(transparent)]
    Goals(Box<crate::goals::Error>),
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

impl From<crate::goals::Error> for Error {
    fn from(error: crate::goals::Error) -> Self {
        Self::Goals(Box::new(error))
    }
}
