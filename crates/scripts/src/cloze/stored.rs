//! What a file holds of the model. Weights are stored under their features' names, so features can be added or
//! reordered without changing what an older file means.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Ranker;
use super::counts::Counts;
use super::features::{Feature, Source};
use super::fit::{Layer, Network};
use super::scenario::ScenarioClassifier;
use super::units::Units;

/// All that is counted in the training stories.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Statistics {
    /// The vocabulary.
    pub events: Vec<String>,
    /// How often each event occurred. Those that did are the candidates.
    pub frequencies: Vec<u32>,
    pub classifier: ScenarioClassifier,
    /// The counts of each scenario. There is at least one.
    pub scenarios: Vec<Counts>,
    pub background: Counts,
    /// What is taken from the score of a verb such as "want".
    pub background_verb_penalty: f32,
}

impl Statistics {
    /// Whether each cue that `feature` looks up was ever seen. Chains from a text form have no arguments, for example.
    pub fn has_counts_for(&self, feature: &Feature) -> bool {
        let mut in_scenarios = feature.cues(Source::Scenario);
        in_scenarios.all(|cue| self.scenarios.iter().any(|counts| !counts.table(cue).is_empty()))
            && feature.cues(Source::Background).all(|cue| !self.background.table(cue).is_empty())
    }

    fn are_consistent(&self, units: &Units) -> bool {
        self.frequencies.len() == self.events.len()
            && self.classifier.chooses_among(self.scenarios.len())
            && self.scenarios.iter().chain([&self.background]).all(|counts| counts.are_consistent(units))
    }
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Weights {
    pub features: Vec<FeatureWeights>,
    /// The biases of the network's hidden units and their output weights, if there is a network.
    pub network: Option<(Layer, Layer)>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct FeatureWeights {
    pub name: String,
    pub linear: f32,
    /// Its weight in each hidden unit of the network.
    pub hidden: Layer,
}

impl Ranker {
    /// The model that was stored, or what is wrong with it.
    pub(super) fn from_stored(statistics: Statistics, weights: Weights) -> Result<Self, String> {
        let units = Units::new(&statistics.events);
        if !statistics.are_consistent(&units) {
            return Err("its counts do not fit together".into());
        }
        let mut features = Vec::new();
        for FeatureWeights { name, .. } in &weights.features {
            features.push(Feature::named(name).ok_or_else(|| format!("it has an unknown feature, {name:?}"))?);
        }
        if features.is_empty() {
            return Err("it has no features".into());
        }
        let linear = weights.features.iter().map(|feature| feature.linear).collect();
        let inputs = weights.features.iter().map(|feature| feature.hidden);
        let network = weights.network.map(|(biases, outputs)| Network::new(inputs, biases, outputs));
        Ok(Self::new(statistics, units, features, linear, network))
    }

    fn named_weights(&self) -> Weights {
        let of_feature = |(index, feature): (usize, &&Feature)| FeatureWeights {
            name: feature.name.into(),
            linear: self.weights[index],
            hidden: self.network.as_ref().map(|network| network.inputs()[index]).unwrap_or_default(),
        };
        Weights {
            features: self.features.iter().enumerate().map(of_feature).collect(),
            network: self.network.as_ref().map(|network| (*network.biases(), *network.outputs())),
        }
    }
}

impl PartialEq for Ranker {
    fn eq(&self, other: &Self) -> bool {
        self.statistics == other.statistics && self.named_weights() == other.named_weights()
    }
}

impl Serialize for Ranker {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.statistics, self.named_weights()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Ranker {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (statistics, weights) = Deserialize::deserialize(deserializer)?;
        Self::from_stored(statistics, weights).map_err(serde::de::Error::custom)
    }
}
