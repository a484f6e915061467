//! What errand knows straight after install: counts and rankings mined from the Blog Authorship Corpus
//! (Schler, Koppel, Argamon and Pennebaker 2006) by `cargo xtask knowledge`. They hold no sentence, and nothing
//! that was seen in fewer than [`MIN_BLOGS`] blogs.

use errand_artifacts::{Artifact, Goals, Pairs, Stored};
use errand_source::Source;

use crate::Error;
use crate::corpus::decode;

/// The fewest blogs that a shipped pair was seen in.
pub const MIN_BLOGS: u32 = 3;

/// The counts of the shipped pairs.
pub fn pairs() -> Result<Stored<Pairs>, Error> {
    unpack(include_bytes!("../knowledge/pairs.errand.zst"))
}

/// The default ranker's answers for those pairs, learned with no seeds.
pub fn goals() -> Result<Stored<Goals>, Error> {
    unpack(include_bytes!("../knowledge/goals.errand.zst"))
}

fn unpack<T: Artifact>(packed: &[u8]) -> Result<Stored<T>, Error> {
    let source = Source::memory("the built-in knowledge", packed);
    Ok(decode(&source, &source.open()?.read_all()?)?)
}
