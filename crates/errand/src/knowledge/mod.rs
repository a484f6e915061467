//! What errand knows straight after install, as `cargo xtask knowledge` [builds](build) it.
//!
//! The counts are mined from the Blog Authorship Corpus (Schler, Koppel, Argamon and Pennebaker 2006). They hold no
//! sentence, and no pair that was seen in fewer than [`MIN_BLOGS`] blogs. The rankings also draw on a language model
//! and on a model-written list of everyday places, and each answer says what it rests on.

mod build;
mod proposals;

use errand_artifacts::{Artifact, Goals, Pairs, Stored};
use errand_goal_acts::{GoalRanker, Question, RankerError, Ranking, RankingInput};
use errand_lexicon::CorpusSpellings;
use errand_places::look_up::{find_place, stand_in};
use errand_source::Source;

pub use self::build::{Continuations, Ingredients, Knowledge, LanguageModel, WordTables, build, word_tables};
use crate::Error;
use crate::corpus::{bad_artifact, decode};
use crate::inspect::Loaded;

/// The fewest blogs that a shipped pair was seen in.
pub const MIN_BLOGS: u32 = 3;

/// One file of the built-in knowledge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// See [`goals`].
    Goals,
    /// See [`pairs`].
    Pairs,
}

impl Part {
    /// Every part.
    pub const ALL: [Self; 2] = [Self::Goals, Self::Pairs];

    /// Its name as a flag's value.
    pub fn name(self) -> &'static str {
        match self {
            Self::Goals => "goals",
            Self::Pairs => "pairs",
        }
    }

    /// The part as any artifact is read, for exporting.
    pub fn load(self) -> Result<Loaded, Error> {
        let source = self.source();
        Ok(Loaded::of_artifact(&source.open()?.read_all()?).map_err(|error| bad_artifact(&source, error))?)
    }

    fn source(self) -> Source {
        let packed: &[u8] = match self {
            Self::Goals => include_bytes!("../../knowledge/goals.errand.zst"),
            Self::Pairs => include_bytes!("../../knowledge/pairs.errand.zst"),
        };
        Source::memory("the built-in knowledge", packed)
    }

    fn unpack<T: Artifact>(self) -> Result<Stored<T>, Error> {
        let source = self.source();
        Ok(decode(&source, &source.open()?.read_all()?)?)
    }
}

/// The counts of the shipped pairs.
pub fn pairs() -> Result<Stored<Pairs>, Error> {
    Part::Pairs.unpack()
}

/// Why people go to each of some thousands of places.
pub fn goals() -> Result<Stored<Goals>, Error> {
    Part::Goals.unpack()
}

/// A ranker that ignores its corpus and its seeds, and answers as `errand goals show --no-merge` does from these
/// rankings. It lets the built-in knowledge be scored like any method.
pub struct LookUpRanker(pub Goals);

impl GoalRanker for LookUpRanker {
    fn name(&self) -> String {
        "built-in".into()
    }

    fn rank(&self, input: RankingInput<'_>, question: &Question<'_>) -> Result<Vec<Ranking>, RankerError> {
        // Gold answers are spelt as the corpus is.
        let spellings = CorpusSpellings::new(&input.profile.all);
        let rank = |name: &&str| {
            let known = find_place(&self.0, name).map(|at| self.0.place(at).ranked);
            let answers = known.or_else(|| Some(stand_in(&self.0, name)?.answers)).unwrap_or_default();
            crate::goals::as_ranking(answers, &spellings)
        };
        Ok(question.places.iter().map(rank).collect())
    }
}
