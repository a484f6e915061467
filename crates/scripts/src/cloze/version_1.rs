//! The model as format version 1 stored it: one scenario, and weights by position.

use serde::{Deserialize, Deserializer};

use super::counts::{Counts, Totals};
use super::cues::CUES;
use super::features::Feature;
use super::fit::Layer;
use super::scenario::ScenarioClassifier;
use super::stored::{FeatureWeights, Statistics, Weights};
use super::table::Table;
use super::{Part, Ranker};

/// The features in the order of their weights. A model has those that it did not leave out and has counts for.
const FEATURE_NAMES: [&str; 68] = [
    "event in chains",
    "event occurrences",
    "event stories",
    "event in one story",
    "verb occurrences",
    "role in chains",
    "background event in chains",
    "background verb in chains",
    "chain length",
    "place in chain",
    "first in chain",
    "last in chain",
    "one of a pair",
    "share as subject",
    "event given between",
    "event given previous two",
    "event given earlier",
    "event given later",
    "verb given earlier verb",
    "verb given later verb",
    "event given near",
    "verb given near verb",
    "event given near, then near",
    "event given earlier, then later, then earlier",
    "event given later, then earlier, then later",
    "event given roles",
    "role given roles",
    "role given near",
    "share of role in chain",
    "role next to gap",
    "event given position",
    "verb given position",
    "event in chain already",
    "verb in chain already",
    "event next to gap",
    "verb next to gap",
    "frequency of repeated event",
    "burstiness of repeated event",
    "event given previous frame",
    "event given next frame",
    "event given participant",
    "role given participant",
    "event given participant, then near",
    "event given participant previous",
    "event given participant next",
    "event given participant position",
    "event given story words",
    "verb given story words",
    "event given story previous",
    "verb given story previous",
    "event given story next",
    "verb given story next",
    "verb given story earlier",
    "verb given story later",
    "event given story position",
    "verb given story position",
    "role given story roles",
    "background event given earlier",
    "background event given later",
    "background event given near",
    "background event given position",
    "background event given participant",
    "background verb given story words",
    "background event given story previous",
    "background event given story next",
    "background verb given story earlier",
    "background verb given story later",
    "background verb given story position",
];

/// The parts, by the numbers that they were stored as.
const PARTS: [Part; 11] = {
    use Part::*;
    [Order, Company, Similarity, Verbs, Roles, Position, Repetition, Arguments, Story, Network, Actions]
};

/// What was taken from the score of a verb such as "want".
const BACKGROUND_VERB_PENALTY: f32 = 1.3;

/// A [`Ranker`] that is decoded from the layout of format version 1.
#[derive(Clone, Debug)]
pub struct RankerVersion1(Ranker);

impl From<RankerVersion1> for Ranker {
    fn from(old: RankerVersion1) -> Self {
        old.0
    }
}

impl<'de> Deserialize<'de> for RankerVersion1 {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Layout::deserialize(deserializer)?.convert().map(Self).map_err(serde::de::Error::custom)
    }
}

#[derive(Deserialize)]
struct Layout {
    events: Vec<String>,
    own: CountsLayout,
    prior: CountsLayout,
    without: Vec<u32>,
    weights: Vec<f32>,
    /// The hidden units' weights for each feature, then their biases, then their output weights.
    network: Option<Vec<f32>>,
}

#[derive(Deserialize)]
struct CountsLayout {
    tables: [Table; CUES],
    /// One for each unit, or none.
    totals: Vec<Totals>,
    events_in_chains: u32,
}

impl From<CountsLayout> for Counts {
    fn from(CountsLayout { tables, totals, events_in_chains }: CountsLayout) -> Self {
        let totals = (0..).zip(totals).filter(|(_, totals)| totals.occurrences > 0).collect();
        Self { tables, totals, events_in_chains }
    }
}

impl Layout {
    fn convert(self) -> Result<Ranker, String> {
        let without: Vec<Part> = self.without.iter().filter_map(|&part| PARTS.get(part as usize).copied()).collect();
        let statistics = Statistics {
            frequencies: self.own.totals.iter().take(self.events.len()).map(|totals| totals.occurrences).collect(),
            events: self.events,
            classifier: ScenarioClassifier::default(),
            scenarios: vec![self.own.into()],
            background: self.prior.into(),
            background_verb_penalty: if without.contains(&Part::Actions) { 0.0 } else { BACKGROUND_VERB_PENALTY },
        };
        let all = FEATURE_NAMES.into_iter().filter_map(Feature::named);
        let features: Vec<&Feature> =
            all.filter(|feature| !feature.is_in_any(&without) && statistics.has_counts_for(feature)).collect();

        let count = features.len();
        let layers: Option<&[Layer]> = self.network.as_ref().map(|parameters| parameters.as_chunks().0);
        if self.weights.len() != count || layers.is_some_and(|layers| layers.len() != count + 2) {
            return Err("its counts and weights do not fit together".into());
        }
        let of_feature = |index: usize| FeatureWeights {
            name: features[index].name.into(),
            linear: self.weights[index],
            hidden: layers.map(|layers| layers[index]).unwrap_or_default(),
        };
        let network = layers.map(|layers| (layers[count], layers[count + 1]));
        Ranker::from_stored(statistics, Weights { features: (0..count).map(of_feature).collect(), network })
    }
}
