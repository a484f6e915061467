//! A dense layer `x Wᵀ + b` in 8-bit integers, which processors multiply up to four times as fast as floats.
//!
//! Each output's weights are rounded to `w ≈ weight_step · q`, and each token's inputs to `x ≈ least + step · p`. Then
//!
//! `x · w = weight_step · (step · Σ p q + least · Σ q)`.
//!
//! The integer sum is exact and each token has its own step, so a token's result does not depend on its batch.
//!
//! A few of a token's inputs are far larger than the rest, and would make its step coarse. So each input is first
//! divided, and its weights multiplied, by `√(usual size of the input / largest of its weights)`: SmoothQuant
//! (Xiao et al. 2023). That halves the error.

use errand_kernels::{Arch, vectorised};
use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix};
use rten_simd::SimdOp;
use rten_tensor::NdTensorView;
use rten_vecmath::MinMax;

type Gemm = GemmExecutor<u8, i8, i32>;

/// The largest rounded weight. Without VNNI, x86 adds pairs of products in 16 bits, which leaves weights only 7.
pub(super) fn weight_limit() -> f32 {
    if Gemm::new().may_saturate() { 63.0 } else { 127.0 }
}

pub(super) struct Dense {
    weights: PackedBMatrix<i8>,
    /// What each input is multiplied by before it is rounded.
    smoothing: Vec<f32>,
    /// For each output: `weight_step`, `weight_step · Σ q` and `b`.
    steps: Vec<f32>,
    sums: Vec<f32>,
    bias: Vec<f32>,
}

/// Memory that one thread reuses from layer to layer.
#[derive(Default)]
pub(super) struct Scratch {
    smoothed: Vec<f32>,
    rounded: Vec<u8>,
    /// `least` and `step` of each token.
    ranges: Vec<(f32, f32)>,
    products: Vec<i32>,
}

impl Dense {
    /// The layer with these `weights`, a row for each output, and the usual size of each input where that is known.
    pub(super) fn new(mut weights: Vec<f32>, bias: Vec<f32>, input_sizes: Option<&[f32]>) -> Self {
        let (inputs, limit) = (weights.len() / bias.len(), weight_limit());
        let mut smoothing = vec![1.0; inputs];
        if let Some(sizes) = input_sizes {
            let mut largest = vec![f32::MIN_POSITIVE; inputs];
            for row in weights.chunks(inputs) {
                largest.iter_mut().zip(row).for_each(|(largest, weight)| *largest = weight.abs().max(*largest));
            }
            smoothing = largest.iter().zip(sizes).map(|(largest, size)| (largest / size).sqrt()).collect();
            for row in weights.chunks_mut(inputs) {
                row.iter_mut().zip(&smoothing).for_each(|(weight, factor)| *weight /= factor);
            }
        }
        let (mut rounded, mut steps, mut sums) = (Vec::with_capacity(weights.len()), Vec::new(), Vec::new());
        for row in weights.chunks(inputs) {
            let (least, greatest) = MinMax::new(row).dispatch();
            let step = greatest.max(-least).max(f32::MIN_POSITIVE) / limit;
            rounded.extend(row.iter().map(|weight| low_byte(weight / step) as i8));
            steps.push(step);
            sums.push(step * rounded[rounded.len() - inputs..].iter().map(|&q| i32::from(q)).sum::<i32>() as f32);
        }
        let matrix = NdTensorView::from_data([bias.len(), inputs], &rounded[..]);
        let weights = Gemm::new().prepack_b(rten_tensor::AsView::transposed(&matrix));
        Self { weights, smoothing, steps, sums, bias }
    }

    /// Sets `y` to the layer's outputs for the tokens in `x`.
    pub(super) fn apply(&self, x: &[f32], y: &mut Vec<f32>, scratch: &mut Scratch) {
        let (inputs, outputs) = (self.smoothing.len(), self.bias.len());
        let tokens = x.len() / inputs;
        let Scratch { smoothed, rounded, ranges, products } = scratch;
        smoothed.resize(inputs, 0.0);
        rounded.resize(rounded.len().max(x.len()), 0);
        products.resize(products.len().max(tokens * outputs), 0);
        y.resize(tokens * outputs, 0.0);
        let (rounded, products) = (&mut rounded[..x.len()], &mut products[..tokens * outputs]);

        ranges.clear();
        for (row, rounded) in x.chunks(inputs).zip(rounded.chunks_mut(inputs)) {
            vectorised(
                Arch::new(),
                #[inline(always)]
                || smoothed.iter_mut().zip(row).zip(&self.smoothing).for_each(|((own, x), factor)| *own = x * factor),
            );
            let (least, greatest) = MinMax::new(smoothed).dispatch();
            let step = ((greatest - least) / 255.0).max(f32::MIN_POSITIVE);
            ranges.push((least, step));
            vectorised(
                Arch::new(),
                #[inline(always)]
                || {
                    let per_step = step.recip();
                    rounded.iter_mut().zip(&*smoothed).for_each(|(p, x)| *p = low_byte((x - least) * per_step));
                },
            );
        }

        // Packing them here saves packing them again for each block of outputs.
        let gemm = Gemm::new();
        let rounded = gemm.prepack_a(NdTensorView::from_data([tokens, inputs], &*rounded));
        gemm.gemm(products, GemmInputA::Packed(&rounded), GemmInputB::Packed(&self.weights), GemmOptions::default())
            .expect("the shapes agree");

        for ((y, products), &(least, step)) in y.chunks_mut(outputs).zip(products.chunks(outputs)).zip(&*ranges) {
            vectorised(
                Arch::new(),
                #[inline(always)]
                || {
                    let constants = self.steps.iter().zip(&self.sums).zip(&self.bias);
                    for ((y, &product), ((weight_step, sum), bias)) in y.iter_mut().zip(products).zip(constants) {
                        *y = weight_step * step * product as f32 + least * sum + bias;
                    }
                },
            );
        }
    }
}

/// The low byte of the integer nearest to `x`. Adding 1.5 · 2²³ leaves that integer in the float's last bits; unlike
/// `as`, which must saturate, this compiles to vector instructions.
#[inline(always)]
fn low_byte(x: f32) -> u8 {
    (x + 12_582_912.0).to_bits() as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outputs_are_near_those_of_floats() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut numbers = |count| (0..count).map(|_| random.f32() * 2.0 - 1.0).collect::<Vec<_>>();
        for (tokens, inputs, outputs) in [(1, 32, 5), (9, 384, 33), (70, 1536, 64)] {
            let (x, weights, bias) = (numbers(tokens * inputs), numbers(outputs * inputs), numbers(outputs));
            let mut y = Vec::new();
            let sizes: Vec<f32> = numbers(inputs).iter().map(|size| size + 2.0).collect();
            Dense::new(weights.clone(), bias.clone(), Some(&sizes)).apply(&x, &mut y, &mut Scratch::default());
            for (at, found) in y.iter().enumerate() {
                let pairs = x[at / outputs * inputs..].iter().zip(&weights[at % outputs * inputs..]).take(inputs);
                let plain = pairs.map(|(x, weight)| x * weight).sum::<f32>() + bias[at % outputs];
                assert!((found - plain).abs() < 0.015 * (inputs as f32).sqrt(), "{found} for {plain}");
            }
        }
    }
}
