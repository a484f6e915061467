//! Logistic regression with a small hidden layer beside it, whose weights are stored by the names of their features.
//!
//! For features x and a word vector v, the log-odds are b + w·x + u·v + Σₕ oₕ max(0, cₕ + Wₕ·x).

use std::collections::BTreeMap;

use errand_kernels::dot;
use serde::{Deserialize, Serialize};

use crate::matrix::{Matrix, add_scaled};

/// The hidden units.
const HIDDEN: usize = 16;

/// Values with their names. Every example of one classifier has the same names in the same order.
pub(crate) type Features = Vec<(&'static str, f32)>;

/// 1 if `condition` holds, else 0.
pub(crate) fn flag(condition: bool) -> f32 {
    f32::from(u8::from(condition))
}

/// A fitted classifier.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Classifier {
    bias: f32,
    hidden_bias: [f32; HIDDEN],
    output: [f32; HIDDEN],
    features: BTreeMap<String, FeatureWeights>,
    /// The weights of the word vector; empty if it reads none.
    vector: Vec<f32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct FeatureWeights {
    linear: f32,
    hidden: [f32; HIDDEN],
}

/// A classifier with its weights in the order of some features.
pub(crate) struct Scorer<'a> {
    classifier: &'a Classifier,
    weights: Vec<FeatureWeights>,
}

impl Classifier {
    /// The scorer of examples whose features are named as `example`'s are.
    pub fn scorer(&self, example: &Features) -> Scorer<'_> {
        debug_assert!(example.iter().all(|(name, _)| self.features.contains_key(*name)), "fit the weights again");
        let weights = example.iter().map(|(name, _)| self.features.get(*name).copied().unwrap_or_default());
        Scorer { classifier: self, weights: weights.collect() }
    }
}

impl Scorer<'_> {
    /// The probability that the example is positive.
    pub fn probability(&self, features: &Features, vector: &[f32]) -> f32 {
        let values = features.iter().map(|&(_, value)| value);
        forward(self.classifier, &self.weights, values, vector).0
    }
}

/// The probability, and the hidden units' activations.
#[inline]
fn forward(
    classifier: &Classifier,
    weights: &[FeatureWeights],
    values: impl Iterator<Item = f32>,
    vector: &[f32],
) -> (f32, [f32; HIDDEN]) {
    let (mut log_odds, mut hidden) = (classifier.bias, classifier.hidden_bias);
    for (value, weights) in values.zip(weights) {
        log_odds += weights.linear * value;
        add_scaled(&mut hidden, &weights.hidden, value);
    }
    let hidden = hidden.map(|unit| unit.max(0.0));
    log_odds += hidden.iter().zip(classifier.output).map(|(unit, weight)| unit * weight).sum::<f32>();
    if !vector.is_empty() {
        log_odds += dot(&classifier.vector, vector);
    }
    (1.0 / (1.0 + (-log_odds).exp()), hidden)
}

/// One labelled example.
pub(crate) struct Example {
    pub features: Features,
    pub vector: Vec<f32>,
    pub is_positive: bool,
}

/// The L2 penalties on the mean log-loss.
#[derive(Clone, Copy)]
pub(crate) struct Penalties {
    pub features: f32,
    pub vector: f32,
}

impl Classifier {
    /// Fits standardised `examples` by stochastic gradient descent with a falling rate. The result is always the same.
    pub fn fit(examples: &[&Example], penalties: Penalties) -> Self {
        const UPDATES: usize = 12_000;
        const BATCH: usize = 32;
        const FIRST_RATE: f32 = 0.2;
        /// A unit vector's entries are some twenty times smaller than standardised features, so they need longer steps.
        const VECTOR_RATE: f32 = 10.0;

        let Some(first) = examples.first() else { return Self::default() };
        let width = first.features.len();
        let columns = Matrix::from_fn(width, examples.len(), |feature, at| examples[at].features[feature].1);
        let scales: Vec<(f32, f32)> = columns.rows().map(mean_and_deviation).collect();
        let standardised = Matrix::from_fn(examples.len(), width, |at, feature| {
            (examples[at].features[feature].1 - scales[feature].0) / scales[feature].1
        });

        let mut random = fastrand::Rng::with_seed(1);
        let mut small = || std::array::from_fn(|_| (random.f32() - 0.5) / 2.0);
        let mut weights: Vec<_> = (0..width).map(|_| FeatureWeights { linear: 0.0, hidden: small() }).collect();
        let mut model = Self { output: small(), vector: vec![0.0; first.vector.len()], ..Self::default() };
        for update in 0..UPDATES {
            let rate = FIRST_RATE * (1.0 - update as f32 / UPDATES as f32);
            for _ in 0..BATCH {
                let at = random.usize(..examples.len());
                let (values, example) = (standardised.row(at), examples[at]);
                let (probability, hidden) = forward(&model, &weights, values.iter().copied(), &example.vector);
                let step = rate / BATCH as f32 * (flag(example.is_positive) - probability);
                let hidden_steps: [f32; HIDDEN] =
                    std::array::from_fn(|at| step * model.output[at] * flag(hidden[at] > 0.0));
                model.bias += step;
                add_scaled(&mut model.output, &hidden, step);
                add_scaled(&mut model.hidden_bias, &hidden_steps, 1.0);
                add_scaled(&mut model.vector, &example.vector, VECTOR_RATE * step);
                for (weights, &value) in weights.iter_mut().zip(values) {
                    weights.linear += step * value;
                    add_scaled(&mut weights.hidden, &hidden_steps, value);
                }
            }
            let penalised = weights.iter_mut().flat_map(|it| it.hidden.iter_mut().chain([&mut it.linear]));
            penalised.chain(&mut model.output).for_each(|weight| *weight *= 1.0 - rate * penalties.features);
            model.vector.iter_mut().for_each(|weight| *weight *= 1.0 - VECTOR_RATE * rate * penalties.vector);
        }

        // The weights take the standardisation in, so that they apply to the features as they come.
        for ((&(name, _), weights), (mean, deviation)) in first.features.iter().zip(weights).zip(scales) {
            let (linear, hidden) = (weights.linear / deviation, weights.hidden.map(|weight| weight / deviation));
            model.bias -= linear * mean;
            add_scaled(&mut model.hidden_bias, &hidden, -mean);
            model.features.insert(name.into(), FeatureWeights { linear, hidden });
        }
        model
    }
}

fn mean_and_deviation(values: &[f32]) -> (f32, f32) {
    /// Keeps the weights of a feature that hardly varies from growing without bound.
    const LEAST_DEVIATION: f64 = 0.02;
    let count = values.len() as f64;
    let mean = values.iter().map(|&value| f64::from(value)).sum::<f64>() / count;
    let variance = values.iter().map(|&value| (f64::from(value) - mean).powi(2)).sum::<f64>() / count;
    (mean as f32, variance.sqrt().max(LEAST_DEVIATION) as f32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_learns_exclusive_or_and_finds_its_weights_by_name() {
        let example = |(a, b): (bool, bool)| Example {
            features: vec![("a", 10.0 + flag(a)), ("b", 5.0 * flag(b))],
            vector: Vec::new(),
            is_positive: a != b,
        };
        let examples = [(false, false), (false, true), (true, false), (true, true)].map(example);
        let classifier = Classifier::fit(&examples.each_ref(), Penalties { features: 1e-3, vector: 0.0 });
        for Example { mut features, is_positive, .. } in examples {
            features.reverse();
            let probability = classifier.scorer(&features).probability(&features, &[]);
            assert!((probability - flag(is_positive)).abs() < 0.1, "{features:?}: {probability}");
        }
    }
}
