//! Fits weights so that each example's answer is likely under a softmax over its candidates.
//!
//! The optimiser is Adam (Kingma and Ba 2015) on one thread, in a seeded order, so a fit is the same on every run.

use serde::{Deserialize, Serialize};

const BATCH: usize = 16;
const HIDDEN: usize = 16;

/// One gap. The first candidate is the answer.
pub(super) struct Example {
    /// The features of each candidate, row after row.
    pub rows: Vec<f32>,
    /// What is added to each candidate's score: the logarithm of how many it stands for.
    pub offsets: Vec<f32>,
}

/// Fits linear weights, drawn back to `start`.
pub(super) fn linear(start: &[f32], examples: &[Example]) -> Vec<f32> {
    let mut weights = start.to_vec();
    descend(
        &mut weights,
        start,
        Schedule { epochs: 6, rate: 0.03, pull: 40.0 },
        examples,
        |weights, example, slope| {
            let rows = || example.rows.chunks(start.len());
            for (row, error) in rows().zip(errors(rows().map(|row| dot(row, weights)), example)) {
                slope.iter_mut().zip(row).for_each(|(slope, value)| *slope += error * value);
            }
        },
    );
    weights
}

/// One layer of rectified units that corrects the linear score, for what features mean together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Network {
    /// The hidden units' weights for each feature, then their biases, then their output weights.
    parameters: Vec<f32>,
}

impl Network {
    /// Fits what the linear `weights` leave unexplained.
    pub fn fit(weights: &[f32], mut examples: Vec<Example>) -> Self {
        let width = weights.len();
        let (mut means, count) =
            (vec![0.0; width], examples.iter().map(|example| example.offsets.len()).sum::<usize>());
        for example in &mut examples {
            for (row, offset) in example.rows.chunks(width).zip(&mut example.offsets) {
                *offset += dot(row, weights);
                means.iter_mut().zip(row).for_each(|(mean, value)| *mean += value / count as f32);
            }
        }
        for row in examples.iter_mut().flat_map(|example| example.rows.chunks_mut(width)) {
            row.iter_mut().zip(&means).for_each(|(value, mean)| *value -= mean);
        }

        let mut random = fastrand::Rng::with_seed(1);
        let zeros = vec![0.0; (width + 2) * HIDDEN];
        let mut parameters = zeros.clone();
        parameters[..width * HIDDEN].fill_with(|| 0.4 * (random.f32() - 0.5));
        let schedule = Schedule { epochs: 8, rate: 0.01, pull: 15.0 };
        descend(&mut parameters, &zeros, schedule, &examples, |parameters, example, slope| {
            let (layers, slope) = (parameters.as_chunks().0, slope.as_chunks_mut::<HIDDEN>().0);
            let hidden: Vec<_> = example.rows.chunks(width).map(|row| activate(layers, row)).collect();
            let errors = errors(hidden.iter().map(|units| dot(units, &layers[width + 1])), example);
            // Most candidates are all but ruled out, and their slopes are not worth working out.
            for ((row, units), error) in
                example.rows.chunks(width).zip(&hidden).zip(errors).filter(|x| x.1.abs() > 0.002)
            {
                let back = std::array::from_fn(|at| if units[at] > 0.0 { error * layers[width + 1][at] } else { 0.0 });
                slope.iter_mut().zip(row).for_each(|(slope, &value)| add_scaled(slope, value, &back));
                add_scaled(&mut slope[width], 1.0, &back);
                add_scaled(&mut slope[width + 1], error, units);
            }
        });
        // The means move into the biases, so that features can be given as they are.
        let (inputs, rest) = parameters.as_chunks_mut::<HIDDEN>().0.split_at_mut(width);
        inputs.iter().zip(means).for_each(|(weights, mean)| add_scaled(&mut rest[0], -mean, weights));
        Self { parameters }
    }

    /// What to add to the score of a candidate with these features.
    pub fn correction(&self, row: &[f32]) -> f32 {
        let layers = self.parameters.as_chunks().0;
        dot(&activate(layers, row), &layers[row.len() + 1])
    }

    pub fn fits(&self, width: usize) -> bool {
        self.parameters.len() == (width + 2) * HIDDEN
    }
}

fn activate(layers: &[[f32; HIDDEN]], row: &[f32]) -> [f32; HIDDEN] {
    let mut units = layers[row.len()];
    layers.iter().zip(row).for_each(|(weights, &value)| add_scaled(&mut units, value, weights));
    units.map(|unit| unit.max(0.0))
}

fn add_scaled(sums: &mut [f32; HIDDEN], scale: f32, values: &[f32; HIDDEN]) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += scale * value);
}

/// The slope of the loss in each candidate's score: its probability, less 1 for the answer.
fn errors(scores: impl Iterator<Item = f32>, example: &Example) -> Vec<f32> {
    let mut errors: Vec<f32> = scores.zip(&example.offsets).map(|(score, offset)| score + offset).collect();
    softmax(&mut errors);
    errors[0] -= 1.0;
    errors
}

/// Turns scores into probabilities.
pub(super) fn softmax(scores: &mut [f32]) {
    let highest = scores.iter().copied().fold(f32::MIN, f32::max);
    scores.iter_mut().for_each(|score| *score = (*score - highest).exp());
    let sum: f32 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= sum);
}

struct Schedule {
    epochs: usize,
    /// The first step's size. It falls in a straight line to 0.
    rate: f32,
    /// The precision of the Gaussian prior on each parameter.
    pull: f32,
}

fn descend(
    parameters: &mut [f32],
    centre: &[f32],
    Schedule { epochs, rate, pull }: Schedule,
    examples: &[Example],
    add_slope: impl Fn(&[f32], &Example, &mut [f32]),
) {
    let (mut slope, mut moments) = (vec![0.0; centre.len()], vec![(0.0, 0.0); centre.len()]);
    let (mut order, mut random) = (Vec::from_iter(examples), fastrand::Rng::with_seed(1));
    let (mut step, steps) = (0, epochs * examples.len().div_ceil(BATCH));
    for _ in 0..epochs {
        random.shuffle(&mut order);
        for batch in order.chunks(BATCH) {
            slope.fill(0.0);
            batch.iter().for_each(|example| add_slope(parameters, example, &mut slope));
            step += 1;
            let unbiased = (1.0 - 0.99_f32.powi(step)).sqrt() / (1.0 - 0.9_f32.powi(step));
            let rate = rate * (1.0 - step as f32 / steps as f32) * unbiased;
            for (at, (parameter, (mean, square))) in parameters.iter_mut().zip(&mut moments).enumerate() {
                let slope = slope[at] / BATCH as f32 + pull / examples.len() as f32 * (*parameter - centre[at]);
                // The floor keeps a parameter that has died out from reaching the subnormal numbers, which are slow.
                let slope = if slope.abs() < 1e-12 { 1e-12 } else { slope };
                (*mean, *square) = (0.9 * *mean + 0.1 * slope, 0.99 * *square + 0.01 * slope * slope);
                *parameter -= rate * *mean / (f32::sqrt(*square) + 1e-4);
            }
        }
    }
}

/// Eight running sums, which the compiler keeps in vector registers.
pub(super) fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let mut sums = [0.0; 8];
    a.iter().zip(b).for_each(|(a, b)| (0..8).for_each(|lane| sums[lane] += a[lane] * b[lane]));
    sums.iter().sum::<f32>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f32>()
}
