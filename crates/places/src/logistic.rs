//! Logistic regression with a bias for each word and a Gaussian prior, by Newton's method.
//!
//! ```text
//! minimise Σ −ln P(y | σ(w·x + b[word])) + λ/2 · |w − w₀|² + μ/2 · |b − b₀|²
//! ```
//!
//! The first feature must be the constant 1. The Hessian's block for b is diagonal, so each step eliminates b (a Schur complement) and solves only for w.

use errand_kernels::dot;
use faer::linalg::solvers::Solve;
use faer::{Mat, Side};

const MAX_STEPS: usize = 30;

/// The most that one step may change any log odds. Full steps overshoot when they start far away.
const MAX_CHANGE: f64 = 4.0;

/// The fit has converged when a step changes no log odds by this much.
const TOLERANCE: f64 = 0.01;

/// λ for the intercept, which only says how many answers a place has, and so follows the examples freely.
const INTERCEPT_PENALTY: f64 = 0.3;

/// A word's features at a place, and whether the place's answers have it.
pub(crate) struct Example<'a, const WIDTH: usize> {
    pub word: usize,
    pub features: &'a [f32; WIDTH],
    pub answered: bool,
}

/// How firmly the prior holds.
#[derive(Clone, Copy)]
pub(crate) struct L2Penalty {
    /// λ
    pub weights: f64,
    /// μ
    pub biases: f64,
}

#[derive(Clone)]
pub(crate) struct Logistic<const WIDTH: usize> {
    pub weights: [f32; WIDTH],
    pub biases: Vec<f32>,
}

/// The derivatives of the loss by one word's bias.
struct BiasDerivatives<const WIDTH: usize> {
    gradient: f64,
    /// Its entry on the Hessian's diagonal.
    second: f64,
    /// Its entries of the Hessian against the weights.
    with_weights: [f64; WIDTH],
}

/// The derivatives of the loss by the weights.
struct WeightDerivatives<const WIDTH: usize> {
    gradient: [f64; WIDTH],
    hessian: [[f64; WIDTH]; WIDTH],
}

impl<const WIDTH: usize> WeightDerivatives<WIDTH> {
    /// Adds first · x to the gradient and second · x xᵀ to the Hessian.
    fn add(&mut self, x: &[f64; WIDTH], first: f64, second: f64) {
        for i in 0..WIDTH {
            self.gradient[i] += first * x[i];
            for j in 0..WIDTH {
                self.hessian[i][j] += second * x[i] * x[j];
            }
        }
    }
}

impl<const WIDTH: usize> Logistic<WIDTH> {
    fn log_odds(&self, word: usize, features: &[f32; WIDTH]) -> f32 {
        dot(&self.weights, features) + self.biases[word]
    }

    pub fn probability(&self, word: usize, features: &[f32; WIDTH]) -> f32 {
        1.0 / (1.0 + (-self.log_odds(word, features)).exp())
    }

    /// The likeliest model given `examples`, with this one as the prior's mean.
    pub fn fitted(&self, examples: &[Example<WIDTH>], penalty: L2Penalty) -> Self {
        let mut model = self.clone();
        if examples.is_empty() {
            return model;
        }
        for _ in 0..MAX_STEPS {
            let Some(step) = model.newton_step(self, examples, penalty) else { break };
            let changes = examples.iter().map(|example| step.log_odds(example.word, example.features).abs());
            let largest_change = f64::from(changes.fold(0.0, f32::max));
            let step_size = (MAX_CHANGE / largest_change).min(1.0) as f32;
            let parameters = model.weights.iter_mut().chain(&mut model.biases);
            for (parameter, change) in parameters.zip(step.weights.iter().chain(&step.biases)) {
                *parameter -= step_size * change;
            }
            if largest_change < TOLERANCE {
                break;
            }
        }
        model
    }

    /// H⁻¹g, in the shape of a model; `None` if rounding has made H singular.
    fn newton_step(&self, prior: &Self, examples: &[Example<WIDTH>], penalty: L2Penalty) -> Option<Self> {
        let mut weights = WeightDerivatives { gradient: [0.0; WIDTH], hessian: [[0.0; WIDTH]; WIDTH] };
        for i in 0..WIDTH {
            let lambda = if i == 0 { INTERCEPT_PENALTY } else { penalty.weights };
            weights.hessian[i][i] = lambda;
            weights.gradient[i] = lambda * f64::from(self.weights[i] - prior.weights[i]);
        }
        let from_prior = |(bias, prior): (&f32, &f32)| BiasDerivatives {
            gradient: penalty.biases * f64::from(bias - prior),
            second: penalty.biases,
            with_weights: [0.0; WIDTH],
        };
        let mut biases: Vec<_> = self.biases.iter().zip(&prior.biases).map(from_prior).collect();

        for example in examples {
            let x = example.features.map(f64::from);
            let p = f64::from(self.probability(example.word, example.features));
            let (first, second) = (p - f64::from(example.answered), p * (1.0 - p));
            weights.add(&x, first, second);
            let bias = &mut biases[example.word];
            bias.gradient += first;
            bias.second += second;
            for (entry, x) in bias.with_weights.iter_mut().zip(x) {
                *entry += second * x;
            }
        }
        // Eliminates the biases. That of a word without examples is tied to no weight.
        for bias in biases.iter().filter(|bias| bias.with_weights != [0.0; WIDTH]) {
            weights.add(&bias.with_weights, -bias.gradient / bias.second, -1.0 / bias.second);
        }

        let cholesky = Mat::from_fn(WIDTH, WIDTH, |i, j| weights.hessian[i][j]).llt(Side::Lower).ok()?;
        let step = cholesky.solve(Mat::from_fn(WIDTH, 1, |i, _| weights.gradient[i]));
        let bias_step = |bias: &BiasDerivatives<WIDTH>| {
            let through_weights: f64 = (0..WIDTH).map(|i| bias.with_weights[i] * step[(i, 0)]).sum();
            ((bias.gradient - through_weights) / bias.second) as f32
        };
        Some(Self {
            weights: std::array::from_fn(|i| step[(i, 0)] as f32),
            biases: biases.iter().map(bias_step).collect(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WIDTH: usize = 22;

    #[test]
    fn the_gradient_vanishes_at_the_fit() {
        let mut random = fastrand::Rng::with_seed(1);
        let rows: Vec<[f32; WIDTH]> =
            (0..600).map(|_| std::array::from_fn(|i| if i == 0 { 1.0 } else { random.f32() * 4.0 })).collect();
        let example =
            |(at, features): (usize, _)| Example { word: at % 7, features, answered: random.f32() * 9.0 < rows[at][1] };
        let examples: Vec<_> = rows.iter().enumerate().map(example).collect();
        let prior = Logistic { weights: [0.2; WIDTH], biases: vec![-1.0; 8] };
        let model = prior.fitted(&examples, L2Penalty { weights: 2.0, biases: 3.0 });

        let error =
            |example: &Example<WIDTH>| model.probability(example.word, example.features) - f32::from(example.answered);
        for i in 1..WIDTH {
            let gradient: f32 = examples.iter().map(|example| error(example) * example.features[i]).sum();
            assert!((gradient + 2.0 * (model.weights[i] - 0.2)).abs() < 0.01, "weight {i}");
        }
        for word in 0..8 {
            let gradient: f32 = examples.iter().filter(|example| example.word == word).map(error).sum();
            assert!((gradient + 3.0 * (model.biases[word] + 1.0)).abs() < 0.01, "word {word}");
        }
    }
}
