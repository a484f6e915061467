//! The paper's rankers by name.

use std::fmt;

/// A way to rank a place's activities.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// By the cosine between the vectors of the place and the activity.
    Embed,
    /// By pointwise mutual information.
    Pmi,
    /// By count.
    Freq,
    /// Activity profiles: Equation 5, the fixed point of Algorithm 1.
    Ap,
    /// Activity profiles that also flow between similar activities: Algorithm 2.
    ApWith(Measures),
}

/// The similarities between activities that are averaged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Measures {
    /// L: they are seen at the same locations.
    pub location: bool,
    /// O: their words overlap.
    pub overlap: bool,
    /// E: their embeddings are close.
    pub embedding: bool,
}

impl Method {
    /// The paper's best method, AP+A^(L+E).
    pub const AP_LE: Self = Self::ap(true, false, true);

    /// The rows of the paper's Table 3.
    pub const PAPER: [Self; 8] = [
        Self::Embed,
        Self::Pmi,
        Self::Freq,
        Self::Ap,
        Self::ap(true, false, false),
        Self::ap(false, true, false),
        Self::ap(false, false, true),
        Self::AP_LE,
    ];

    /// Every method: the paper's, and the other combinations of its similarities.
    pub fn all() -> impl Iterator<Item = Self> {
        let combinations = [Self::ap(true, true, false), Self::ap(false, true, true), Self::ap(true, true, true)];
        Self::PAPER.into_iter().chain(combinations)
    }

    const fn ap(location: bool, overlap: bool, embedding: bool) -> Self {
        Self::ApWith(Measures { location, overlap, embedding })
    }

    /// Its name as a flag or a key: `ap-le`.
    pub fn name(self) -> String {
        match self {
            Self::ApWith(measures) => format!("ap-{}", measures.letters().concat().to_lowercase()),
            other => other.to_string().to_lowercase(),
        }
    }

    /// Whether it is one of the paper's three baselines.
    pub fn is_baseline(self) -> bool {
        matches!(self, Self::Embed | Self::Pmi | Self::Freq)
    }

    /// Whether it has nothing to go on without seeds.
    pub fn needs_seeds(self) -> bool {
        matches!(self, Self::Ap | Self::ApWith(_))
    }

    /// Whether it compares vectors.
    pub fn uses_vectors(self) -> bool {
        matches!(self, Self::Embed | Self::ApWith(Measures { embedding: true, .. }))
    }

    /// Whether it needs WordNet.
    pub fn uses_wordnet(self) -> bool {
        matches!(self, Self::ApWith(Measures { overlap: true, .. }))
    }
}

impl Measures {
    fn letters(self) -> Vec<&'static str> {
        let all = [(self.location, "L"), (self.overlap, "O"), (self.embedding, "E")];
        all.into_iter().filter_map(|(used, letter)| used.then_some(letter)).collect()
    }
}

/// Its name in a table: `AP+A^L+E`.
impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Self::Embed => "EMBED".into(),
            Self::Pmi => "PMI".into(),
            Self::Freq => "FREQ".into(),
            Self::Ap => "AP".into(),
            Self::ApWith(measures) => format!("AP+A^{}", measures.letters().join("+")),
        })
    }
}
