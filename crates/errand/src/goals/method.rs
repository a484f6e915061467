//! Every way of ranking goals: the paper's, errand's own, and a user's.

use std::fmt;
use std::sync::Arc;

use errand_artifacts::{Pairs, Profile};
use errand_goal_acts::{ActivitySimilarity, GoalRanker, Method as PaperMethod};
use errand_places::ranker::Parts;

use super::Predictions;

/// A way to rank a place's activities. Two methods are equal if their [names](Method::name) are.
#[derive(Clone, Default)]
pub enum Method {
    /// errand's own ranker.
    #[default]
    Default,
    /// The same, with the seeds withheld.
    Unseeded,
    /// The same, with only the counts that the paper's methods get: its patterns, after its filters.
    DefaultOnMatrix,
    /// One of Jiang and Riloff's.
    Paper(PaperMethod),
    /// Their Algorithm 2 with a similarity of your own.
    Similarity(Arc<dyn ActivitySimilarity>),
    /// A ranker of your own.
    Ranker(Arc<dyn GoalRanker>),
    /// The answers that another program gave.
    Predictions(Arc<Predictions>),
}

impl Method {
    /// The paper's baseline EMBED.
    pub const EMBED: Self = Self::Paper(PaperMethod::Embed);
    /// The paper's baseline PMI.
    pub const PMI: Self = Self::Paper(PaperMethod::Pmi);
    /// The paper's baseline FREQ.
    pub const FREQ: Self = Self::Paper(PaperMethod::Freq);
    /// The paper's activity profiles.
    pub const AP: Self = Self::Paper(PaperMethod::Ap);
    /// The paper's best method, AP+A^(L+E).
    pub const AP_LE: Self = Self::Paper(PaperMethod::AP_LE);

    const OURS: [Self; 3] = [Self::DefaultOnMatrix, Self::Unseeded, Self::Default];

    /// The rows of the paper's Table 3.
    pub fn paper() -> Vec<Self> {
        PaperMethod::PAPER.map(Self::Paper).into()
    }

    /// The rows of errand's table of scores: the paper's, then the default ranker in its three forms.
    pub fn usual() -> Vec<Self> {
        Self::paper().into_iter().chain(Self::OURS).collect()
    }

    /// Every built-in method.
    pub fn all() -> Vec<Self> {
        PaperMethod::all().map(Self::Paper).chain(Self::OURS).collect()
    }

    /// Its name as a flag or a key: `ap-le`.
    pub fn name(&self) -> String {
        match self {
            Self::Default => "default".into(),
            Self::Unseeded => "default-no-seeds".into(),
            Self::DefaultOnMatrix => "default-on-matrix".into(),
            Self::Paper(method) => method.name(),
            Self::Similarity(similarity) => format!("ap-{}", similarity.name()),
            Self::Ranker(ranker) => ranker.name(),
            Self::Predictions(_) => "predictions".into(),
        }
    }

    /// Whether it is one of the paper's three baselines.
    pub fn is_baseline(&self) -> bool {
        matches!(self, Self::Paper(method) if method.is_baseline())
    }

    /// Whether it is the default ranker in any form.
    pub fn is_default_ranker(&self) -> bool {
        matches!(self, Self::Default | Self::Unseeded | Self::DefaultOnMatrix)
    }

    /// Whether it propagates from seeds, and so has nothing to go on without them.
    pub fn needs_seeds(&self) -> bool {
        matches!(self, Self::Similarity(_)) || matches!(self, Self::Paper(method) if method.needs_seeds())
    }

    /// Whether it is given vectors, if there are any.
    pub(super) fn takes_vectors(&self) -> bool {
        self.needs_vectors() || self.is_default_ranker() || matches!(self, Self::Ranker(_))
    }

    pub(super) fn needs_vectors(&self) -> bool {
        matches!(self, Self::Paper(method) if method.uses_vectors())
    }

    pub(super) fn needs_wordnet(&self) -> bool {
        matches!(self, Self::Paper(method) if method.uses_wordnet())
    }

    /// The pairs of `profile` that it reads.
    pub(super) fn pairs_of<'a>(&self, profile: &'a Profile) -> &'a Pairs {
        if self.reads_matrix() { &profile.kept } else { &profile.all }
    }

    /// Whether it reads only the paper's matrix, and not all the pairs.
    pub(super) fn reads_matrix(&self) -> bool {
        matches!(self, Self::Paper(_) | Self::Similarity(_) | Self::DefaultOnMatrix)
    }
}

impl PartialEq for Method {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl fmt::Debug for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name())
    }
}

/// Its name in a table: `AP+A^L+E`.
impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Default => f.pad("Default"),
            Self::Unseeded => f.pad("Default, no seeds"),
            Self::DefaultOnMatrix => f.pad("Default, on the paper's matrix"),
            Self::Paper(method) => fmt::Display::fmt(method, f),
            Self::Similarity(similarity) => f.pad(&format!("AP+A^{}", similarity.name())),
            Self::Ranker(ranker) => f.pad(&ranker.name()),
            Self::Predictions(_) => f.pad("Your predictions"),
        }
    }
}

/// How the built-in methods run.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Settings {
    /// The paper's methods. Its `depth`, the number of activities kept for a place, applies to every method.
    pub paper: errand_goal_acts::Settings,
    /// The parts of the default ranker.
    pub parts: Parts,
    /// When learning, keep the default ranker's own order, in which a guess can come before what the corpus states.
    pub by_score: bool,
    /// When learning, keep the locations that do not seem to be places.
    pub all_locations: bool,
}

impl Settings {
    /// These settings, keeping `depth` activities for each place.
    pub fn with_depth(mut self, depth: usize) -> Self {
        self.paper.depth = depth;
        self
    }
}
