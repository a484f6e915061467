//! What a researcher implements to try a ranker, or a similarity for Algorithm 2, beside the paper's.

use errand_artifacts::{Activity, Profile};

use crate::{Question, Ranking, Resources};

/// Whatever a [`GoalRanker`] wants to report.
pub type RankerError = Box<dyn std::error::Error + Send + Sync>;

/// What a [`GoalRanker`] ranks from.
#[derive(Clone, Copy)]
pub struct RankingInput<'a> {
    /// The counts: the paper's matrix, and all the pairs.
    pub profile: &'a Profile,
    /// The vectors and WordNet of the run, if it has them.
    pub resources: Resources<'a>,
    /// The activities that are wanted for each place. More are ignored.
    pub depth: usize,
}

/// A way to rank the activities of places.
///
/// A cross-validation asks one question for each fold. One fold's seeds are the answers for places of another, so a
/// ranker must not carry anything that it learned from seeds over to the next question.
pub trait GoalRanker: Send + Sync {
    /// Its name in tables and in JSON.
    fn name(&self) -> String;

    /// A ranking for each of the question's places, in their order. A place that it does not know gets an empty one.
    fn rank(&self, input: RankingInput<'_>, question: &Question<'_>) -> Result<Vec<Ranking>, RankerError>;
}

/// A measure of how alike two activities are, for the matrix A of Algorithm 2.
pub trait ActivitySimilarity: Send + Sync {
    /// A short name. The method is called AP+A^name in tables.
    fn name(&self) -> String;

    /// 1 for activities that are the same, and 0 or less for unrelated ones.
    fn between(&self, a: &Activity, b: &Activity) -> f32;
}
