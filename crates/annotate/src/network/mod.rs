//! The neural network, with vector instructions chosen at run time.

mod convolution;
mod dense;
mod embed;
mod encoder;
mod floats;
pub(crate) mod maxout;

pub(crate) use dense::Dense;
pub(crate) use encoder::{Encoder, EncoderScratch, Stretch};
pub(crate) use floats::Floats;
use pulp::Arch;

use crate::error::Fault;
use crate::folder::Layer;

/// An affine layer of the model, which must have these numbers of inputs and, if given, outputs.
pub(crate) fn affine(arch: Arch, layer: Layer, outputs: Option<usize>, inputs: usize) -> Result<Dense, Fault> {
    let weights = layer.tensor("W", [outputs, Some(inputs)])?;
    let biases = layer.tensor("b", [Some(weights.shape[0])])?;
    Ok(Dense::new(arch, weights.shape, |o, i| weights.values[o * inputs + i], |o| biases.values[o]))
}

/// The position and value of the first of the greatest `scores`.
#[inline]
pub(crate) fn best(scores: &[f32]) -> (usize, f32) {
    let greater = |a: f32, b: f32| if b > a { b } else { a };
    let (blocks, tail) = scores.as_chunks::<8>();
    let lanes =
        blocks.iter().fold([f32::NEG_INFINITY; 8], |lanes, block| std::array::from_fn(|i| greater(lanes[i], block[i])));
    let top = lanes.iter().chain(tail).copied().fold(f32::NEG_INFINITY, greater);
    (scores.iter().position(|&score| score == top).unwrap_or(0), top)
}
