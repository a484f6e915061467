//! Rankers of the activities that people go to a place for: the baselines and activity profiles of Jiang and Riloff
//! (2018), and their cross-validation. A ranker of your own implements [`GoalRanker`].
//!
//! Rankers take all their [`Question`]s at once. The cost is that a caller must gather them first; in return the
//! folds of a cross-validation share everything that does not depend on their seeds.
//!
//! ```
//! use errand_artifacts::{Activity, Counts, GoldPlace, Pair, Pairs, Pattern};
//! use errand_goal_acts::{Method, Question, Rankers, Resources, Settings};
//! use errand_profile_matrix::{Filters, profile};
//!
//! let locations = ["bakery", "stall"].map(String::from);
//! let activities = ["buy", "haggle"].map(|verb| Activity { verb: verb.into(), noun: None });
//! let pair = |(location, activity, n)| Pair { location, activity, counts: Counts::of(Pattern::GoTo, n), samples: vec![] };
//! let pairs = Pairs::compact(&locations, &activities, [(0, 0, 5), (1, 0, 3), (1, 1, 4)].map(pair).into());
//! let (profile, _funnel) = profile(pairs, &Filters::default());
//!
//! let seed = GoldPlace { location: "bakery".into(), answers: vec![(activities[0].clone(), 1)], errors: 0 };
//! let questions = [Question { seeds: vec![&seed], places: vec!["stall"] }];
//! let rankers = Rankers::new(&profile, Resources::default(), Settings::default(), &questions);
//! assert_eq!(rankers.rank(Method::Freq)?.rankings[0][0].activities[0].0.verb, "haggle");
//! assert_eq!(rankers.rank(Method::Ap)?.rankings[0][0].activities[0].0.verb, "buy");
//! # Ok::<(), errand_goal_acts::Error>(())
//! ```

#![forbid(unsafe_code)]

mod analysis;
mod baselines;
mod grid;
mod method;
mod own;
mod propagation;
mod rankers;
mod validation;

pub use analysis::{UpperBounds, agreement};
pub use method::{Measures, Method};
pub use own::{ActivitySimilarity, GoalRanker, RankerError, RankingInput};
pub use propagation::SeedUse;
pub use rankers::{Answers, Question, Rankers, Ranking, Resources, Settings};
pub use validation::{CrossValidation, PlaceScores, Splits};

/// Why a ranker cannot run.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The method compares vectors, and there is no embedder.
    #[error("it needs word vectors")]
    NoVectors,
    /// The method compares synonyms, and there is no WordNet.
    #[error("it needs WordNet")]
    NoWordNet,
    /// The vectors cannot be read.
    #[error(transparent)]
    Vectors(#[from] errand_lexicon::Error),
    /// The activities cannot be weighed.
    #[error(transparent)]
    Weights(#[from] errand_profile_matrix::Error),
    /// The propagation is too large.
    #[error(transparent)]
    Propagation(#[from] errand_labelprop::Error),
}
