//! The default goal ranker.
//!
//! People word one goal in many ways, and most pairs are seen once or never, so the ranker judges words and not
//! whole activities. Three logistic models give the chance that a word occurs in people's answers for a place: as a
//! verb, as a noun, or as a verb on its own. Then, over the activities that the corpus states anywhere,
//!
//! ```text
//! score(verb noun | place) = P(verb | place) · P(noun | place) · discount(verb, noun, place)
//! score(verb | place)      = P(bare verb | place) · discount(verb, place)
//! P(word | place)          = σ(w · features(word, place) + b[word])
//! ```
//!
//! The built-in w and b are the prior, and seeds move them towards their own style. Features do not depend on seeds,
//! so a place's are computed once, when it is first asked for.
//!
//! | To see | Read |
//! |---|---|
//! | How pairs become counts of words | `counts.rs` |
//! | Which words are scored for a place | `candidates.rs`, with `neighbours.rs` and `vectors.rs` |
//! | Each feature and its formula | `features.rs` |
//! | How w and b are fitted and stored | `fitting.rs`, `weights.rs` |
//! | How words become a list of activities | `compose.rs` |
//!
//! Unless its comment says otherwise, a constant in these files was chosen by cross-validation on the model-labelled
//! places of `data/labels.tsv`.

mod candidates;
mod compose;
mod counts;
mod features;
mod fitting;
mod neighbours;
mod vectors;
mod weights;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

use errand_artifacts::{GoldPlace, Pairs};
use errand_goal_acts::{Question, Ranking};
use errand_lexicon::Embedder;
use rayon::prelude::*;

use self::candidates::Candidates;
use self::counts::WordCounts;
pub use self::fitting::labelled_places;
use self::neighbours::NeighbourIndex;
use self::vectors::CentredVectors;
use self::weights::TrainingSet;
pub use self::weights::{Weights, WeightsError};

/// The parts of the ranker, each of which an ablation can switch off. Vectors and seeds are off when none are given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parts {
    /// Counts from the patterns beyond the paper's two.
    pub further_patterns: bool,
    /// Evidence borrowed from similar places.
    pub similar_places: bool,
    /// One set of counts for all spellings of a place.
    pub variants: bool,
    /// The built-in leaning towards some words and against others, whatever the place.
    pub word_priors: bool,
    /// A discount on answers that repeat a word of a better answer.
    pub variety: bool,
}

impl Default for Parts {
    fn default() -> Self {
        Self { further_patterns: true, similar_places: true, variants: true, word_priors: true, variety: true }
    }
}

/// The ranker, prepared for one corpus.
pub struct DefaultRanker<'a> {
    pairs: &'a Pairs,
    parts: Parts,
    counts: WordCounts,
    vectors: CentredVectors,
    neighbours: NeighbourIndex,
    weights: Weights,
    /// By place number.
    candidates: Vec<OnceLock<Candidates>>,
}

impl<'a> DefaultRanker<'a> {
    /// Prepares to rank from `pairs`. It does best with every pattern, and without the paper's filters.
    pub fn new(pairs: &'a Pairs, embedder: Option<&dyn Embedder>, parts: Parts) -> Result<Self, errand_lexicon::Error> {
        let counts = WordCounts::new(pairs, parts);
        let vectors = match embedder {
            Some(embedder) => CentredVectors::new(&counts, embedder)?,
            None => CentredVectors::default(),
        };
        let mut weights = if vectors.is_useful() { Weights::with_vectors() } else { Weights::without_vectors() };
        if !parts.word_priors {
            weights.forget_words();
        }
        let candidates = counts.places.iter().map(|_| OnceLock::new()).collect();
        Ok(Self { pairs, parts, neighbours: NeighbourIndex::new(&counts), counts, vectors, weights, candidates })
    }

    /// Uses `weights` in place of the built-in ones.
    pub fn set_weights(&mut self, weights: Weights) {
        self.weights = weights;
    }

    /// The best `depth` activities of each place of `question`, with scores between 0 and 1. A place that the corpus
    /// lacks under any spelling has none. The question needs no seeds, and their order does not matter.
    pub fn rank(&self, question: &Question, depth: usize) -> Vec<Ranking> {
        let mut seeds: Vec<&GoldPlace> = question.seeds.clone();
        seeds.sort_by_key(|seed| &seed.location);

        let place_and_training = |name: &&str| {
            let place = self.counts.find(name)?;
            Some((place, self.weights.training_set_without(&[name, &self.counts.places[place].name])))
        };
        let asked: Vec<Option<(usize, TrainingSet)>> = question.places.iter().map(place_and_training).collect();
        let needed: BTreeSet<TrainingSet> = asked.iter().flatten().map(|&(_, training)| training).collect();
        let models: BTreeMap<_, _> =
            needed.into_iter().map(|training| (training, fitting::adapt_to_seeds(self, training, &seeds))).collect();

        let rank = |asked: Option<(usize, TrainingSet)>| match asked {
            Some((place, training)) => compose::ranking(self, &models[&training], place, depth),
            None => Ranking::default(),
        };
        asked.into_par_iter().map(rank).collect()
    }

    /// The locations whose counts are pooled as `place`, commonest first: "wal-mart", "walmart", "wal mart".
    pub fn spellings(&self, place: &str) -> Vec<&'a str> {
        let locations = self.counts.find(place).map_or(&[][..], |place| &self.counts.places[place].locations);
        locations.iter().map(|&location| self.pairs.locations[location].as_str()).collect()
    }

    /// Whether it has vectors for some of the corpus's places and verbs. If not, it uses weights fitted without any.
    pub fn uses_vectors(&self) -> bool {
        self.vectors.is_useful()
    }

    fn candidates(&self, place: usize) -> &Candidates {
        self.candidates[place].get_or_init(|| Candidates::new(self, place))
    }
}
