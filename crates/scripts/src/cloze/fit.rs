//! Fits weights so that each example's answer is likely under a softmax over its candidates.
//!
//! The optimiser is Adam (Kingma and Ba 2015) on one thread, in a seeded order, so a fit is the same on every run. The
//! schedules were chosen on InScript's development stories.

use errand_kernels::{Arch, dot_inline, vectorised};

const LINEAR_SCHEDULE: Schedule = Schedule { epochs: 6, learning_rate: 0.03, l2_penalty: 40.0 };
const NETWORK_SCHEDULE: Schedule = Schedule { epochs: 8, learning_rate: 0.01, l2_penalty: 15.0 };
const BATCH: usize = 16;

/// Adam's β₁, β₂ and ε.
const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.99;
const EPSILON: f32 = 1e-4;

/// A floor on gradients, which keeps a parameter that has died out from reaching the slow subnormal numbers.
const SMALLEST_GRADIENT: f32 = 1e-12;

/// Most candidates are all but ruled out. Below this error, one is not worth propagating back through the network.
const NEGLIGIBLE_ERROR: f32 = 0.002;

/// The network's input weights start evenly spread over a range of this width around 0.
const INITIAL_RANGE: f32 = 0.4;

/// A value for each of the network's hidden units.
pub(super) type Layer = [f32; 16];

/// One gap. The first candidate is the answer.
pub(super) struct Example {
    /// The features of each candidate, row after row.
    pub rows: Vec<f32>,
    /// What is added to each candidate's score: the logarithm of how many candidates it stands for.
    pub offsets: Vec<f32>,
}

impl Example {
    /// The gradient of the loss in each candidate's score: its probability, less 1 for the answer.
    fn errors(&self, mut scores: Vec<f32>) -> Vec<f32> {
        scores.iter_mut().zip(&self.offsets).for_each(|(score, offset)| *score += offset);
        softmax(&mut scores);
        scores[0] -= 1.0;
        scores
    }
}

/// Turns scores into probabilities.
pub(super) fn softmax(scores: &mut [f32]) {
    let highest = scores.iter().copied().fold(f32::MIN, f32::max);
    scores.iter_mut().for_each(|score| *score = (*score - highest).exp());
    let sum: f32 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= sum);
}

/// Fits linear weights, with an L2 penalty on their distance from `initial`.
pub(super) fn linear(initial: &[f32], examples: &[Example]) -> Vec<f32> {
    let mut weights = initial.to_vec();
    LINEAR_SCHEDULE.minimise(&mut weights, initial, examples, |weights, example, gradient| {
        vectorised(
            Arch::new(),
            #[inline(always)]
            || add_linear_gradient(weights, example, gradient),
        );
    });
    weights
}

#[inline(always)]
fn add_linear_gradient(weights: &[f32], example: &Example, gradient: &mut [f32]) {
    let mut scores = Vec::with_capacity(example.offsets.len());
    for row in example.rows.chunks(weights.len()) {
        scores.push(dot_inline(row, weights));
    }
    for (row, error) in example.rows.chunks(weights.len()).zip(example.errors(scores)) {
        add_scaled(gradient, error, row);
    }
}

/// One hidden layer of rectified linear units. It corrects the linear score for what features mean together.
#[derive(Clone, Debug)]
pub(super) struct Network {
    /// The input weights of each feature, then the biases, then the output weights.
    layers: Vec<Layer>,
}

impl Network {
    pub fn new(inputs: impl Iterator<Item = Layer>, biases: Layer, outputs: Layer) -> Self {
        Self { layers: inputs.chain([biases, outputs]).collect() }
    }

    pub fn inputs(&self) -> &[Layer] {
        &self.layers[..self.layers.len() - 2]
    }

    pub fn biases(&self) -> &Layer {
        &self.layers[self.layers.len() - 2]
    }

    pub fn outputs(&self) -> &Layer {
        &self.layers[self.layers.len() - 1]
    }

    /// Fits what the linear `weights` leave unexplained.
    pub fn fit(weights: &[f32], mut examples: Vec<Example>) -> Self {
        let width = weights.len();
        for example in &mut examples {
            for (row, offset) in example.rows.chunks(width).zip(&mut example.offsets) {
                *offset += dot_inline(row, weights);
            }
        }
        let means = centre(&mut examples, width);

        let zeros = vec![Layer::default(); width + 2];
        let (mut layers, mut random) = (zeros.clone(), fastrand::Rng::with_seed(1));
        layers[..width].as_flattened_mut().fill_with(|| INITIAL_RANGE * (random.f32() - 0.5));
        let add_gradient = |parameters: &[f32], example: &Example, gradient: &mut [f32]| {
            vectorised(
                Arch::new(),
                #[inline(always)]
                || add_network_gradient(parameters.as_chunks().0, example, gradient.as_chunks_mut().0),
            );
        };
        NETWORK_SCHEDULE.minimise(layers.as_flattened_mut(), zeros.as_flattened(), &examples, add_gradient);

        // The means move into the biases, so that features can be given as they are.
        let (inputs, biases_and_outputs) = layers.split_at_mut(width);
        for (weights, mean) in inputs.iter().zip(means) {
            add_scaled(&mut biases_and_outputs[0], -mean, weights);
        }
        Self { layers }
    }

    /// What to add to the score of each candidate, given their features row after row.
    pub fn corrections(&self, rows: &[f32]) -> Vec<f32> {
        let activations = vectorised(
            Arch::new(),
            #[inline(always)]
            || activations(self.inputs(), self.biases(), rows),
        );
        activations.iter().map(|hidden| dot_inline(hidden, self.outputs())).collect()
    }
}

/// Subtracts from each feature its mean over all candidates, and returns the means.
fn centre(examples: &mut [Example], width: usize) -> Vec<f32> {
    let candidates: usize = examples.iter().map(|example| example.offsets.len()).sum();
    let mut means = vec![0.0; width];
    for row in examples.iter().flat_map(|example| example.rows.chunks(width)) {
        add_scaled(&mut means, 1.0 / candidates as f32, row);
    }
    for row in examples.iter_mut().flat_map(|example| example.rows.chunks_mut(width)) {
        add_scaled(row, -1.0, &means);
    }
    means
}

/// The hidden units' values for each of `rows`.
#[inline(always)]
fn activations(inputs: &[Layer], biases: &Layer, rows: &[f32]) -> Vec<Layer> {
    let mut all = Vec::with_capacity(rows.len() / inputs.len());
    for row in rows.chunks(inputs.len()) {
        all.push(weighted_sum(*biases, row.iter().copied(), inputs));
    }
    for unit in all.as_flattened_mut() {
        *unit = unit.max(0.0);
    }
    all
}

/// Backpropagation for one example. `gradient` is laid out as the `layers` of a [`Network`] are.
#[inline(always)]
fn add_network_gradient(layers: &[Layer], example: &Example, gradient: &mut [Layer]) {
    let [inputs @ .., biases, outputs] = layers else { return };
    let [input_gradients @ .., bias_gradient, output_gradient] = gradient else { return };
    let activations = activations(inputs, biases, &example.rows);
    let scores = activations.iter().map(|hidden| dot_inline(hidden, outputs)).collect();
    // The rows that are propagated back, and the gradient of the loss in the hidden units of each.
    let (mut rows, mut hidden_errors) = (Vec::new(), Vec::new());
    for ((row, hidden), error) in example.rows.chunks(inputs.len()).zip(&activations).zip(example.errors(scores)) {
        if error.abs() > NEGLIGIBLE_ERROR {
            add_scaled(output_gradient, error, hidden);
            rows.push(row);
            let mut errors = Layer::default();
            for unit in 0..errors.len() {
                errors[unit] = error * outputs[unit] * f32::from(hidden[unit] > 0.0);
            }
            hidden_errors.push(errors);
        }
    }
    for (feature, gradient) in input_gradients.iter_mut().enumerate() {
        *gradient = weighted_sum(*gradient, rows.iter().map(|row| row[feature]), &hidden_errors);
    }
    *bias_gradient = weighted_sum(*bias_gradient, std::iter::repeat(1.0), &hidden_errors);
}

/// `sum` plus each of `layers` times its weight. In this form each layer takes one vector instruction.
#[inline(always)]
fn weighted_sum(mut sum: Layer, weights: impl Iterator<Item = f32>, layers: &[Layer]) -> Layer {
    for (weight, layer) in weights.zip(layers) {
        add_scaled(&mut sum, weight, layer);
    }
    sum
}

#[inline(always)]
fn add_scaled(sums: &mut [f32], scale: f32, values: &[f32]) {
    for (sum, value) in sums.iter_mut().zip(values) {
        *sum += scale * value;
    }
}

struct Schedule {
    epochs: usize,
    /// The first step's size. It falls in a straight line to 0.
    learning_rate: f32,
    /// The precision of the Gaussian prior on each parameter.
    l2_penalty: f32,
}

impl Schedule {
    /// Minimises the loss on `examples`, plus the L2 penalty on the distance of `parameters` from `prior_means`.
    /// `add_gradient` adds one example's gradient at the given parameters to its last argument.
    fn minimise(
        &self,
        parameters: &mut [f32],
        prior_means: &[f32],
        examples: &[Example],
        add_gradient: impl Fn(&[f32], &Example, &mut [f32]),
    ) {
        let size = parameters.len();
        let (mut gradients, mut means, mut squares) = (vec![0.0; size], vec![0.0; size], vec![0.0_f32; size]);
        let (mut order, mut random) = (Vec::from_iter(examples), fastrand::Rng::with_seed(1));
        let penalty = self.l2_penalty / examples.len() as f32;
        let (mut step, steps) = (0, self.epochs * examples.len().div_ceil(BATCH));
        for _ in 0..self.epochs {
            random.shuffle(&mut order);
            for batch in order.chunks(BATCH) {
                gradients.fill(0.0);
                for example in batch {
                    add_gradient(parameters, example, &mut gradients);
                }
                step += 1;
                let bias_correction = (1.0 - SQUARE_DECAY.powi(step)).sqrt() / (1.0 - MEAN_DECAY.powi(step));
                let rate = self.learning_rate * (1.0 - step as f32 / steps as f32) * bias_correction;
                for at in 0..size {
                    let gradient = gradients[at] / BATCH as f32 + penalty * (parameters[at] - prior_means[at]);
                    let gradient = if gradient.abs() < SMALLEST_GRADIENT { SMALLEST_GRADIENT } else { gradient };
                    means[at] = MEAN_DECAY * means[at] + (1.0 - MEAN_DECAY) * gradient;
                    squares[at] = SQUARE_DECAY * squares[at] + (1.0 - SQUARE_DECAY) * gradient * gradient;
                    parameters[at] -= rate * means[at] / (squares[at].sqrt() + EPSILON);
                }
            }
        }
    }
}
