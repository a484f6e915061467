//! The three models' weights, by the names of features and words, and their text form.
//!
//! They say how much each kind of evidence counts and which words make good answers anywhere, and nothing about any
//! place. Even so, a labelled place is ranked with weights fitted on the half of the labels that lacks it, so that no
//! gold set is scored by a ranker that saw answers for the same place.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::str::FromStr;

use super::features::FEATURES;
use crate::spellings::lemma_key;

/// A way in which a word can occur in an answer. Each has its own model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Slot {
    Verb,
    Noun,
    BareVerb,
}

impl Slot {
    pub const ALL: [Self; 3] = [Self::Verb, Self::Noun, Self::BareVerb];

    fn name(self) -> &'static str {
        match self {
            Self::Verb => "verb",
            Self::Noun => "noun",
            Self::BareVerb => "bare",
        }
    }
}

/// The labelled places that some weights were fitted on. The parity of a checksum of its name puts a place in a half.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum TrainingSet {
    All,
    EvenHalf,
    OddHalf,
}

impl TrainingSet {
    pub const ALL: [Self; 3] = [Self::All, Self::EvenHalf, Self::OddHalf];

    fn name(self) -> &'static str {
        match self {
            Self::All => "all",
            Self::EvenHalf => "even",
            Self::OddHalf => "odd",
        }
    }

    /// The half that lacks the place with this [`lemma_key`].
    pub fn half_without(key: &str) -> Self {
        let checksum = key.bytes().fold(0, |sum, byte| sum ^ byte);
        if checksum % 2 == 0 { Self::OddHalf } else { Self::EvenHalf }
    }
}

/// One model's parameters.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct NamedWeights {
    /// A weight for the name of every feature.
    pub features: BTreeMap<&'static str, f32>,
    /// The biases that are not 0.
    pub words: BTreeMap<String, f32>,
}

/// Weights that suit any corpus.
///
/// As text, fields stand between tabs. A line is `labelled` and a place, or else: the labels fitted on (`all`, `even`
/// or `odd`), a model (`verb`, `noun` or `bare`), `feature` or `word`, a name and a weight.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    /// The [`lemma_key`] of each labelled place.
    pub(super) labelled: BTreeSet<String>,
    /// An entry for every training set and slot.
    pub(super) models: BTreeMap<(TrainingSet, Slot), NamedWeights>,
}

impl Weights {
    pub(super) fn with_vectors() -> Self {
        include_str!("../../data/with-vectors.tsv").parse().expect("the built-in weights are written by Display")
    }

    pub(super) fn without_vectors() -> Self {
        include_str!("../../data/without-vectors.tsv").parse().expect("the built-in weights are written by Display")
    }

    pub(super) fn forget_words(&mut self) {
        for model in self.models.values_mut() {
            model.words.clear();
        }
    }

    /// The training set whose weights may rank a place that goes by these `names`. That is all the labels, unless
    /// they include the place, which would then be ranked by weights that saw its answers.
    pub(super) fn training_set_without(&self, names: &[&str]) -> TrainingSet {
        let labelled = names.iter().map(|name| lemma_key(name)).find(|key| self.labelled.contains(key));
        labelled.map_or(TrainingSet::All, |key| TrainingSet::half_without(&key))
    }

    /// Takes in one line of the text form, or returns `None` if it is not one.
    fn read_line(&mut self, line: &str) -> Option<()> {
        if let Some(key) = line.strip_prefix("labelled\t") {
            self.labelled.insert(key.into());
            return Some(());
        }
        let [training, slot, kind, name, value] = line.split('\t').collect::<Vec<_>>()[..] else { return None };
        let training = TrainingSet::ALL.into_iter().find(|known| known.name() == training)?;
        let slot = Slot::ALL.into_iter().find(|known| known.name() == slot)?;
        let value = value.parse().ok().filter(|value: &f32| value.is_finite())?;
        let model = self.models.entry((training, slot)).or_default();
        match kind {
            "feature" => model.features.insert(FEATURES.iter().find(|feature| feature.name == name)?.name, value),
            "word" => model.words.insert(name.into(), value),
            _ => return None,
        };
        Some(())
    }
}

impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for key in &self.labelled {
            writeln!(f, "labelled\t{key}")?;
        }
        for ((training, slot), model) in &self.models {
            let (training, slot) = (training.name(), slot.name());
            for (name, weight) in &model.features {
                writeln!(f, "{training}\t{slot}\tfeature\t{name}\t{weight:.3}")?;
            }
            for (word, bias) in &model.words {
                writeln!(f, "{training}\t{slot}\tword\t{word}\t{bias:.2}")?;
            }
        }
        Ok(())
    }
}

/// Why a text is not the weights of this version of the ranker.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum WeightsError {
    /// The line with this number, counted from 1, cannot be read.
    #[error("line {0}: this is not a weight of the default ranker; fit the weights again")]
    Line(usize),
    /// A model has no weight for the feature with this name.
    #[error("the feature {0} has no weight; fit the weights again")]
    MissingFeature(&'static str),
}

impl FromStr for Weights {
    type Err = WeightsError;

    fn from_str(text: &str) -> Result<Self, WeightsError> {
        let mut weights = Self { labelled: BTreeSet::new(), models: BTreeMap::new() };
        for (number, line) in (1..).zip(text.lines()) {
            weights.read_line(line).ok_or(WeightsError::Line(number))?;
        }
        for training in TrainingSet::ALL {
            for slot in Slot::ALL {
                let model = weights.models.entry((training, slot)).or_default();
                if let Some(missing) = FEATURES.iter().find(|feature| !model.features.contains_key(feature.name)) {
                    return Err(WeightsError::MissingFeature(missing.name));
                }
            }
        }
        Ok(weights)
    }
}
