//! From one row of summed similarities to its few large weights.
//!
//! Every pass over the row is free of branches, so that it runs on the widest vectors that the processor has.

use std::array;
use std::f32::consts::LOG2_E;

use errand_kernels::{Arch, vectorised};

use crate::{ActivityWeights, Error, Kernel};

/// The most weights that are kept, shared evenly among the rows: 256 MiB with their indices.
const MAX_WEIGHTS: usize = 1 << 25;

/// A row that is down to one part in `CHEAP` of its allowance costs little, and may lose only `FINE`.
const CHEAP: usize = 32;
const FINE: f32 = 1e-6;

/// The cut between kept and lost weights is found to the top bits of its `f32`: eight steps to a doubling.
const STEP_SHIFT: u32 = 20;

/// The values that are summed side by side. The number is fixed, so that every processor rounds alike.
const LANES: usize = 32;

/// The columns and weights kept, and a bound on the row's error.
type Row = (Vec<(u32, f32)>, f32);

pub(crate) struct Pruner {
    /// The sum of the similarities between an activity and itself.
    full: f32,
    /// Multiplies a difference from `full` into a logarithm of a weight.
    scale: f32,
    most_weights: usize,
}

impl Pruner {
    pub(crate) fn new(activities: usize, similarities: usize, kernel: Kernel) -> Self {
        let full = similarities.max(1) as f32;
        let most_weights = (MAX_WEIGHTS / activities.max(1)).max(1);
        Self { full, scale: 1.0 / (kernel.sigma2() as f32 * full), most_weights }
    }

    /// Prunes the row of activity `own`, which it overwrites.
    pub(crate) fn row(&self, own: usize, sums: &mut [f32]) -> Result<Row, Error> {
        vectorised(
            Arch::new(),
            #[inline(always)]
            || self.prune(own, sums),
        )
    }

    #[inline(always)]
    fn prune(&self, own: usize, row: &mut [f32]) -> Result<Row, Error> {
        row[own] = self.full;
        let is_wrong = |sum: f32| sum.is_nan() | (sum > self.full * 1.001);
        if row.iter().fold(false, |any, &sum| any | is_wrong(sum)) {
            let other = row.iter().position(|&sum| is_wrong(sum)).unwrap_or(own);
            return Err(Error::Similarity(own, other, row[other] / self.full));
        }
        for value in row.iter_mut() {
            *value = exp((*value - self.full) * self.scale);
        }
        let total = total(row);
        let (cut, mut lost, count) = self.cut(row, total);
        let mut kept = at_least(row, cut, count);

        let mut scale = 1.0 / total;
        if kept.len() > self.most_weights {
            // The largest weights stand for them all. Among equals each row prefers different ones, starting with its own.
            let order = |&(other, weight): &(u32, f32)| (!weight.to_bits(), other.wrapping_sub(own as u32));
            kept.select_nth_unstable_by_key(self.most_weights, order);
            let sum = |weights: &[(u32, f32)]| weights.iter().map(|entry| f64::from(entry.1)).sum::<f64>();
            let (largest, rest) = (sum(&kept[..self.most_weights]), sum(&kept[self.most_weights..]));
            (scale, lost) = (scale * (1.0 + rest / largest), lost + 2.0 * rest);
            kept.truncate(self.most_weights);
            kept.sort_unstable_by_key(|entry| entry.0);
            kept.shrink_to_fit();
        }
        kept.iter_mut().for_each(|(_, weight)| *weight *= scale as f32);
        Ok((kept, (lost / total) as f32))
    }

    /// The highest cut that loses no more than is allowed, the weight below it, and the number of weights left.
    #[inline(always)]
    fn cut(&self, row: &[f32], total: f64) -> (f32, f64, usize) {
        // Weights below the first step cannot add up to `FINE`, and the activity's own is on the last.
        let step_of = |weight: f32| weight.to_bits() >> STEP_SHIFT;
        let (mut low, mut high) = (step_of(FINE / row.len() as f32) - 1, step_of(1.0) + 1);
        let (mut best, mut next) = ((0.0, 0.0, row.len()), None);
        let allowed = |left: usize| {
            total * f64::from(if left > self.most_weights / CHEAP { ActivityWeights::TOLERANCE } else { FINE })
        };
        while high - low > 1 {
            let step = low.midpoint(high);
            let cut = f32::from_bits(step << STEP_SHIFT);
            let (lost, count) = below(row, cut);
            let tried = (cut, lost, row.len() - count);
            if lost <= allowed(tried.2) {
                (low, best) = (step, tried);
            } else {
                (high, next) = (step, Some(tried));
            }
        }
        // The step that makes a row cheap is allowed as much as those before it, since it may drop a thousand ties.
        next.filter(|next| next.1 <= allowed(best.2)).unwrap_or(best)
    }
}

/// eˣ for x up to 0, to within 3 parts in 10⁷. It is never less than e⁻⁸⁰. The standard library's takes no vectors.
#[inline(always)]
fn exp(x: f32) -> f32 {
    // Adding this rounds to a whole number, which is then in the lowest bits.
    const ROUND: f32 = (3 << 22) as f32;
    // ln 2 in two parts, of which the first has an exact product with the power.
    const LN_2: [f32; 2] = [355.0 / 512.0, -2.121_944_4e-4];
    const TAYLOR: [f32; 7] = [1.0 / 720.0, 1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0];
    let x = x.clamp(-80.0, 0.0);
    let rounded = x * LOG2_E + ROUND;
    let power = rounded - ROUND;
    let rest = x - power * LN_2[0] - power * LN_2[1];
    let near_one = TAYLOR[1..].iter().fold(TAYLOR[0], |sum, term| sum * rest + term);
    f32::from_bits(near_one.to_bits().wrapping_add(rounded.to_bits() << 23))
}

#[inline(always)]
fn total(row: &[f32]) -> f64 {
    let ((chunks, rest), mut sums) = (row.as_chunks::<LANES>(), [0.0; LANES]);
    for chunk in chunks {
        sums = array::from_fn(|lane| sums[lane] + f64::from(chunk[lane]));
    }
    sums.into_iter().chain(rest.iter().map(|&weight| f64::from(weight))).sum()
}

/// The sum and the number of the weights below `cut`.
#[inline(always)]
fn below(row: &[f32], cut: f32) -> (f64, usize) {
    let ((chunks, rest), mut sums) = (row.as_chunks::<LANES>(), [0.0; LANES]);
    let lost = |weight: f32| if weight < cut { weight } else { 0.0 };
    for chunk in chunks {
        for (sum, &weight) in sums.iter_mut().zip(chunk) {
            *sum += lost(weight);
        }
    }
    let count = row.iter().fold(0, |count, &weight| count + u32::from(weight < cut));
    (sums.into_iter().chain(rest.iter().map(|&weight| lost(weight))).map(f64::from).sum(), count as usize)
}

/// The `count` weights that reach `cut`, with their columns.
#[inline(always)]
fn at_least(row: &[f32], cut: f32, count: usize) -> Vec<(u32, f32)> {
    let mut kept = Vec::with_capacity(count);
    for (first, chunk) in (0..).step_by(64).zip(row.chunks(64)) {
        let mut mask = chunk.iter().enumerate().fold(0, |mask, (at, &weight)| mask | u64::from(weight >= cut) << at);
        while mask != 0 {
            kept.push((first + mask.trailing_zeros(), chunk[mask.trailing_zeros() as usize]));
            mask &= mask - 1;
        }
    }
    kept
}

#[cfg(test)]
#[test]
fn exp_agrees_with_the_standard_librarys() {
    for x in (0..=800_000).map(|step| step as f32 * -1e-4) {
        assert!((f64::from(exp(x)) / f64::from(x).exp() - 1.0).abs() < 3e-7, "{x}");
    }
    assert_eq!([exp(0.0), exp(0.01), exp(f32::NEG_INFINITY)], [1.0, 1.0, exp(-80.0)]);
}
