//! Fits the three models: from nothing on labelled places, or from the built-in weights on a user's seeds.
//!
//! The example `refit` writes the built-in weights.

use std::collections::BTreeMap;

use errand_artifacts::{Activity, Gold, GoldPlace, Vocabulary};
use rayon::prelude::*;

use super::DefaultRanker;
use super::counts::WordClass;
use super::features::{FEATURES, FeatureVector};
use super::weights::{NamedWeights, Slot, TrainingSet, Weights};
use crate::logistic::{self, L2Penalty};
use crate::spellings::lemma_key;

type Logistic = logistic::Logistic<{ FEATURES.len() }>;
type Example<'a> = logistic::Example<'a, { FEATURES.len() }>;

/// For fitting from nothing on one corpus.
const FITTING_PENALTY: L2Penalty = L2Penalty { weights: 0.3, biases: 0.6 };

/// For adapting to seeds. A few dozen can settle which words are in favour, but not reweigh every feature.
const ADAPTING_PENALTY: L2Penalty = L2Penalty { weights: 30.0, biases: 2.0 };

/// Smaller word biases are not stored.
const LEAST_BIAS: f32 = 0.25;

/// The three models, with biases numbered as one corpus's words are.
pub(super) struct Models {
    pub verb: Logistic,
    pub noun: Logistic,
    pub bare_verb: Logistic,
}

impl Slot {
    fn class(self) -> WordClass {
        if self == Self::Noun { WordClass::Noun } else { WordClass::Verb }
    }

    /// The word with which `answer` fills this slot.
    fn word_of(self, answer: &Activity) -> Option<&String> {
        if self == Self::BareVerb && answer.noun.is_some() { None } else { self.class().word_of(answer) }
    }
}

/// The 290 model-labelled places that the built-in weights are fitted on.
pub fn labelled_places() -> Gold {
    let mut places = Vec::new();
    for (location, answers) in include_str!("../../data/labels.tsv").lines().filter_map(|line| line.split_once('\t')) {
        let answers = answers.split(", ").filter_map(errand_lexicon::activity).map(|answer| (answer, 1)).collect();
        places.push(GoldPlace { location: location.into(), answers, errors: 0 });
    }
    Gold { places }
}

impl Weights {
    /// Fits weights to `labels` from nothing. With rankers for several corpora or embedders, they suit all of them.
    pub fn fit(rankers: &[DefaultRanker], labels: &Gold) -> Self {
        let mut models = BTreeMap::new();
        for training in TrainingSet::ALL {
            let is_included = |place: &&GoldPlace| TrainingSet::half_without(&lemma_key(&place.location)) != training;
            let places: Vec<_> = labels.accepted().filter(is_included).collect();
            for slot in Slot::ALL {
                models.insert((training, slot), fit_from_nothing(rankers, &places, slot));
            }
        }
        Self { labelled: labels.places.iter().map(|place| lemma_key(&place.location)).collect(), models }
    }
}

fn fit_from_nothing(rankers: &[DefaultRanker], places: &[&GoldPlace], slot: Slot) -> NamedWeights {
    // Each ranker numbers its words in its own way, so the examples get one numbering, by name.
    let (mut vocabulary, mut all) = (Vocabulary::<String>::default(), Vec::new());
    for ranker in rankers {
        let names = &ranker.counts.words[slot.class()].names;
        for example in examples(ranker, places, slot) {
            all.push(Example { word: vocabulary.id(&names[example.word]) as usize, ..example });
        }
    }
    let (names, positions) = vocabulary.into_sorted();
    for example in &mut all {
        example.word = positions[example.word] as usize;
    }

    // Each ranker repeats every label, so the penalty grows with their number.
    let copies = rankers.len() as f64;
    let penalty = L2Penalty { weights: FITTING_PENALTY.weights * copies, biases: FITTING_PENALTY.biases * copies };
    let model = Logistic { weights: FeatureVector::default(), biases: vec![0.0; names.len()] }.fitted(&all, penalty);
    NamedWeights {
        features: FEATURES.iter().map(|feature| feature.name).zip(model.weights).collect(),
        words: names.into_iter().zip(model.biases).filter(|(_, bias)| bias.abs() >= LEAST_BIAS).collect(),
    }
}

/// The models that `seeds` give, with the ranker's weights from `training` as the prior.
pub(super) fn adapt_to_seeds(ranker: &DefaultRanker, training: TrainingSet, seeds: &[&GoldPlace]) -> Models {
    let adapted = |slot: Slot| {
        let (stored, words) = (&ranker.weights.models[&(training, slot)], &ranker.counts.words[slot.class()]);
        let weights = FEATURES.each_ref().map(|feature| stored.features[feature.name]);
        let mut prior = Logistic { weights, biases: vec![0.0; words.names.len()] };
        for (word, &bias) in &stored.words {
            if let Some(&number) = words.numbers.get(word) {
                prior.biases[number] = bias;
            }
        }
        prior.fitted(&examples(ranker, seeds, slot), ADAPTING_PENALTY)
    };
    Models { verb: adapted(Slot::Verb), noun: adapted(Slot::Noun), bare_verb: adapted(Slot::BareVerb) }
}

/// An example for every shortlisted word of each of `places` that the corpus has.
fn examples<'a>(ranker: &'a DefaultRanker, places: &[&GoldPlace], slot: Slot) -> Vec<Example<'a>> {
    let numbers = &ranker.counts.words[slot.class()].numbers;
    let of_place = |place: &&GoldPlace| {
        let Some(number) = ranker.counts.find(&place.location) else { return Vec::new() };
        let answered: Vec<_> =
            place.answers.iter().filter_map(|(answer, _)| numbers.get(slot.word_of(answer)?)).collect();
        let candidates = ranker.candidates(number).0[slot.class()].iter();
        candidates
            .map(|candidate| Example {
                word: candidate.word,
                features: &candidate.features,
                answered: answered.contains(&&candidate.word),
            })
            .collect()
    };
    places.par_iter().flat_map_iter(of_place).collect()
}
