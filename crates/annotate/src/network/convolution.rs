//! One residual layer of the encoder: y[t] = x[t] + norm(maxout(W₀x[t−1] + W₁x[t] + W₂x[t+1] + b)).
//!
//! Four neighbouring outputs, a tile, need 12 products of a matrix and a vector if computed as written. Winograd's
//! F(4, 3) needs 6: Y = Aᵀ((GW) ⊙ (BᵀX)), which interpolates at 0, ±1, ±2 and ∞.
//! The result differs only by rounding.

use std::array;

use errand_kernels::{Arch, vectorised};

use super::maxout::Maxout;
use super::{Dense, Floats};
use crate::error::Fault;
use crate::folder::Layers;

/// The outputs of a tile.
pub(super) const TILE: usize = 4;
/// The rows that a tile reads, and the products that it needs.
const TERMS: usize = TILE + 2;
/// The tiles that are multiplied together: few enough that their products stay in the second-level cache.
const TILES_AT_ONCE: usize = 36;

const G: [[f32; 3]; TERMS] = [
    [1.0 / 4.0, 0.0, 0.0],
    [-1.0 / 6.0, -1.0 / 6.0, -1.0 / 6.0],
    [-1.0 / 6.0, 1.0 / 6.0, -1.0 / 6.0],
    [1.0 / 24.0, 1.0 / 12.0, 1.0 / 6.0],
    [1.0 / 24.0, -1.0 / 12.0, 1.0 / 6.0],
    [0.0, 0.0, 1.0],
];

/// The product that every output of a tile adds once, which therefore carries the bias.
const BIASED: usize = 1;

/// Bᵀx.
#[inline(always)]
fn spread([a, b, c, d, e, f]: [f32; TERMS]) -> [f32; TERMS] {
    let (p, q, r, s) = (e - 4.0 * c, d - 4.0 * b, e - c, 2.0 * (d - b));
    [4.0 * a - 5.0 * c + e, p + q, p - q, r + s, r - s, 4.0 * b - 5.0 * d + f]
}

/// Aᵀm.
#[inline(always)]
fn gather([a, b, c, d, e, f]: [f32; TERMS]) -> [f32; TILE] {
    let (p, q, r, s) = (b + c, b - c, d + e, d - e);
    [a + p + r, q + 2.0 * s, p + 4.0 * r, q + 8.0 * s + f]
}

/// Applies `transform` to each column of `N` rows of `from` and stores it in `M` rows of `to`. Each comes with
/// the distance between its rows.
#[inline(always)]
fn by_column<const N: usize, const M: usize>(
    width: usize,
    (from, from_step): (&[f32], usize),
    (to, to_step): (&mut [f32], usize),
    transform: impl Fn([f32; N]) -> [f32; M],
) {
    const LANES: usize = 8;
    let whole = width - width % LANES;
    for start in (0..whole).step_by(LANES) {
        let mut inputs = [[0.0; LANES]; N];
        for (row, input) in inputs.iter_mut().enumerate() {
            input.copy_from_slice(&from[row * from_step + start..][..LANES]);
        }
        let mut outputs = [[0.0; LANES]; M];
        for lane in 0..LANES {
            let column = transform(array::from_fn(|row| inputs[row][lane]));
            for row in 0..M {
                outputs[row][lane] = column[row];
            }
        }
        for (row, output) in outputs.iter().enumerate() {
            to[row * to_step + start..][..LANES].copy_from_slice(output);
        }
    }
    for column in whole..width {
        for (row, value) in transform(array::from_fn(|row| from[row * from_step + column])).into_iter().enumerate() {
            to[row * to_step + column] = value;
        }
    }
}

#[derive(Default)]
pub(super) struct Scratch {
    terms: Floats,
    products: Floats,
    pieces: Floats,
    update: Floats,
}

pub(super) struct Convolution {
    arch: Arch,
    width: usize,
    factors: [Dense; TERMS],
    maxout: Maxout,
}

impl Convolution {
    /// The layer made of the `index`th maxout layer of the model.
    pub fn new(arch: Arch, layers: &Layers, index: usize, width: usize) -> Result<Self, Fault> {
        let (weights, maxout) = Maxout::read(layers, index, [width, 3 * width])?;
        let rows: Vec<&[f32]> = (0..weights.columns()).map(|column| weights.row(column)).collect();
        let factors = factors(arch, &rows, |column| weights.bias(column));
        Ok(Self { arch, width, factors, maxout })
    }

    /// Computes a tile at each of the rising `starts`, in place: the result for row `t + 1` replaces row `t`.
    pub fn apply(&self, rows: &mut [f32], starts: &[usize], scratch: &mut Scratch) {
        let (width, stride) = (self.width, self.factors[0].stride());
        let (pieces, update) = (scratch.pieces.resize(TILE * stride), scratch.update.resize(width));
        for starts in starts.chunks(TILES_AT_ONCE) {
            let (terms_step, products_step) = (starts.len() * width, starts.len() * stride);
            let terms = scratch.terms.resize(TERMS * terms_step);
            let products = scratch.products.resize(TERMS * products_step);
            vectorised(
                self.arch,
                #[inline(always)]
                || {
                    for (tile, start) in starts.iter().enumerate() {
                        let from = (&rows[start * width..], width);
                        by_column(width, from, (&mut terms[tile * width..], terms_step), spread);
                    }
                },
            );
            for (term, factor) in self.factors.iter().enumerate() {
                factor.apply(
                    &terms[term * terms_step..],
                    width,
                    &mut products[term * products_step..][..products_step],
                );
            }
            vectorised(
                self.arch,
                #[inline(always)]
                || {
                    for (tile, start) in starts.iter().enumerate() {
                        by_column(stride, (&products[tile * stride..], products_step), (pieces, stride), gather);
                        for (row, pieces) in (*start..).zip(pieces.chunks_exact(stride)) {
                            self.maxout.apply(pieces, update);
                            let (result, centre) = rows[row * width..].split_at_mut(width);
                            for ((result, centre), update) in result.iter_mut().zip(&*centre).zip(&*update) {
                                *result = centre + update;
                            }
                        }
                    }
                },
            );
        }
    }
}

/// GW, for weights whose `rows` each hold W₀, W₁ and W₂ side by side.
fn factors(arch: Arch, rows: &[&[f32]], bias: impl Fn(usize) -> f32) -> [Dense; TERMS] {
    let width = rows[0].len() / 3;
    array::from_fn(|term| {
        let [before, at, after] = G[term];
        let weight = |o: usize, i| before * rows[o][i] + at * rows[o][width + i] + after * rows[o][2 * width + i];
        Dense::new(arch, [rows.len(), width], weight, |o| if term == BIASED { bias(o) } else { 0.0 })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tile_is_the_plain_convolution() {
        let mut random = fastrand::Rng::with_seed(4);
        for width in [1, 8, 21, 96] {
            let outputs = 2 * width;
            let [w, b, x] = [outputs * 3 * width, outputs, TERMS * width]
                .map(|length| (0..length).map(|_| random.f32() - 0.5).collect::<Vec<_>>());
            let rows: Vec<&[f32]> = w.chunks(3 * width).collect();
            let factors = factors(Arch::new(), &rows, |o| b[o]);
            let stride = factors[0].stride();
            let [mut terms, mut products, mut y] = [width, stride, stride].map(|length| vec![0.0; TERMS * length]);
            by_column(width, (&x, width), (&mut terms, width), spread);
            for (term, products) in products.chunks_mut(stride).enumerate() {
                factors[term].apply(&terms[term * width..], width, products);
            }
            by_column(outputs, (&products, stride), (&mut y, stride), gather);
            for (t, o) in (0..TILE).flat_map(|t| (0..outputs).map(move |o| (t, o))) {
                let plain = b[o] + rows[o].iter().zip(&x[t * width..]).map(|(w, x)| w * x).sum::<f32>();
                assert!((y[t * stride + o] - plain).abs() < 1e-4);
            }
        }
    }
}
