//! The log-linear model behind every choice that the resolver makes.
//!
//! A candidate's score is the sum of its cues' values times their weights, and "none of them" scores zero. The weights
//! maximise the softmax probability of the right candidates in labelled texts; `examples/fit` fits them.

use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

/// A cue's name, and its value for one candidate.
pub type Cue = (&'static str, f32);

/// A kind of choice. Each has weights of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Decision {
    /// Who "he" or "she" is.
    HeOrShe,
    /// What "it" is.
    It,
    /// Who or what "they" are.
    They,
    /// Which entity, so far unnamed, a new name belongs to.
    Name,
    /// Who a noun for a person refers to.
    Person,
    /// What any other noun refers to.
    Thing,
    /// Who speaks a quotation that has no tag.
    Speaker,
    /// Who is spoken to.
    Addressee,
    /// Which earlier person, if any, a person turns out to be once the whole text is read.
    Merge,
}

impl Decision {
    /// Every kind of choice.
    pub const ALL: [Self; 9] = [
        Self::HeOrShe,
        Self::It,
        Self::They,
        Self::Name,
        Self::Person,
        Self::Thing,
        Self::Speaker,
        Self::Addressee,
        Self::Merge,
    ];

    /// The score of "none of them". Speech is always to someone, so any candidate is a better addressee than none.
    pub(crate) fn score_of_none(self) -> f32 {
        if self == Self::Addressee { f32::NEG_INFINITY } else { 0.0 }
    }

    /// The name under which the weight of `cue` is stored for this kind of choice.
    pub fn weight_name(self, cue: &str) -> String {
        format!("{self:?}: {cue}")
    }
}

/// The weight of each cue in each [`Decision`].
#[derive(Debug, Default)]
pub struct Weights {
    by_name: BTreeMap<String, f32>,
    /// Each decision's weights in the order of its cues, looked up by name when it is first made.
    in_cue_order: [OnceLock<Vec<f32>>; Decision::ALL.len()],
}

impl Weights {
    /// Weights under the names that [`Decision::weight_name`] gives. A cue that is left out weighs nothing.
    pub fn new(by_name: BTreeMap<String, f32>) -> Self {
        Self { by_name, ..Self::default() }
    }

    /// The weights that [`resolve`](crate::resolve) uses.
    pub fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<Weights> =
            LazyLock::new(|| Weights::new(read_weights(include_str!("../weights.tsv")).collect()));
        &BUILT_IN
    }

    /// The weights by name.
    pub fn by_name(&self) -> &BTreeMap<String, f32> {
        &self.by_name
    }

    /// The score of a candidate. All candidates of a `decision` list the same cues in the same order.
    pub(crate) fn score(&self, decision: Decision, cues: &[Cue]) -> f32 {
        let weight = |(cue, _): &Cue| self.by_name.get(&decision.weight_name(cue)).copied().unwrap_or(0.0);
        let weights = self.in_cue_order[decision as usize].get_or_init(|| cues.iter().map(weight).collect());
        cues.iter().zip(weights).map(|((_, value), weight)| value * weight).sum()
    }
}

/// The names and weights in a file that `examples/fit` wrote. Lines of any other form are comments.
pub fn read_weights(file: &str) -> impl Iterator<Item = (String, f32)> {
    let cells = file.lines().filter_map(|line| line.split_once('\t'));
    cells.filter_map(|(name, weight)| Some((name.to_owned(), weight.parse().ok()?)))
}

/// The value of a cue that holds or does not.
pub(crate) fn holds(condition: bool) -> f32 {
    f32::from(condition)
}

/// The value of a count or a distance: it grows by one at each doubling, up to `most`. The limit keeps a whole novel
/// within the range of the short texts that the weights are fitted on.
pub(crate) fn doublings(count: usize, most: u32) -> f32 {
    count.saturating_add(1).ilog2().min(most) as f32
}
