//! Fits a log-linear model of choices, in which "none of the options" scores zero.
//!
//! It minimises the sum over choices of -ln P(a right option), plus `l2_penalty` / 2 times the squared weights, by
//! Adam on the whole batch. A choice with one option is logistic regression.

use std::collections::BTreeMap;

const STEPS: i32 = 300;
const LEARNING_RATE: f64 = 0.15;

/// The choices to fit, with their features numbered.
#[derive(Default)]
pub struct Choices {
    numbers: BTreeMap<String, usize>,
    choices: Vec<Choice>,
}

struct Choice {
    weight: f64,
    options: Vec<Alternative>,
}

struct Alternative {
    features: Vec<(usize, f64)>,
    is_right: bool,
}

impl Choices {
    /// Adds a choice that counts `weight` times. Each option has its named features and whether it is right.
    pub fn add<'a>(&mut self, weight: f64, options: impl Iterator<Item = (Vec<(&'a str, f32)>, bool)>) {
        let mut number = |name: &str| {
            let next = self.numbers.len();
            self.numbers.get(name).copied().unwrap_or_else(|| *self.numbers.entry(name.to_owned()).or_insert(next))
        };
        let options = options.map(|(features, is_right)| Alternative {
            features: features.into_iter().map(|(name, value)| (number(name), value.into())).collect(),
            is_right,
        });
        let options = options.collect();
        self.choices.push(Choice { weight, options });
    }

    /// The fitted weight of each feature.
    pub fn fit(&self, l2_penalty: f64) -> BTreeMap<String, f32> {
        let mut weights = vec![0.0; self.numbers.len()];
        let (mut mean, mut mean_square) = (weights.clone(), weights.clone());
        for step in 1..=STEPS {
            let mut gradient: Vec<f64> = weights.iter().map(|weight| l2_penalty * weight).collect();
            let mut odds = Vec::new();
            for choice in &self.choices {
                choice.add_gradient(&weights, &mut gradient, &mut odds);
            }
            let rate = LEARNING_RATE * f64::from(STEPS + 1 - step) / f64::from(STEPS);
            for (feature, gradient) in gradient.into_iter().enumerate() {
                mean[feature] = 0.9 * mean[feature] + 0.1 * gradient;
                mean_square[feature] = 0.9 * mean_square[feature] + 0.1 * gradient * gradient;
                let unbiased = 1.0 - 0.9_f64.powi(step);
                weights[feature] -= rate * mean[feature] / unbiased / ((mean_square[feature] / unbiased).sqrt() + 1e-8);
            }
        }
        self.numbers.iter().map(|(name, &feature)| (name.clone(), weights[feature] as f32)).collect()
    }
}

impl Choice {
    /// `odds` is working space.
    fn add_gradient(&self, weights: &[f64], gradient: &mut [f64], odds: &mut Vec<f64>) {
        let score = |option: &Alternative| option.features.iter().map(|&(at, value)| weights[at] * value).sum::<f64>();
        odds.clear();
        odds.extend(self.options.iter().map(|option| score(option).exp()));
        let total = 1.0 + odds.iter().sum::<f64>();
        let right: f64 = self.options.iter().zip(&*odds).filter(|(option, _)| option.is_right).map(|(_, it)| it).sum();
        for (option, odds) in self.options.iter().zip(&*odds) {
            let error = odds / total - if option.is_right { odds / right } else { 0.0 };
            for &(feature, value) in &option.features {
                gradient[feature] += self.weight * error * value;
            }
        }
    }
}
