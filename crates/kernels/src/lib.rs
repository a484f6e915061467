//! The three inner loops that errand's models share: a dot product, a top-k selection, and a way to run plain loops
//! on the processor's widest vectors.
//!
//! Each gives the same result on every processor. The cost is that [`dot`] does not fuse its multiplications with its
//! additions, which a matrix product should.
//!
//! ```
//! use errand_kernels::{dot, top_k};
//!
//! let rows = [[1.0, 0.0], [0.6, 0.8], [0.0, 1.0]];
//! let cosines = rows.iter().map(|row| dot(row, &[0.0, 1.0]));
//! assert_eq!(top_k(cosines.enumerate(), 2), [(2, 1.0), (1, 0.8)]);
//! ```

#![forbid(unsafe_code)]

pub use pulp::Arch;
use pulp::{Simd, WithSimd};

/// The separate sums of a dot product. Sixteen fill the widest vectors.
const LANES: usize = 16;

/// Runs `work` compiled for `arch`, so that its plain loops use that processor's vectors. `Arch::new()` is the best
/// that this processor has.
///
/// The closure, and each function that it calls, must be marked `#[inline(always)]`.
#[inline(always)]
pub fn vectorised<T>(arch: Arch, work: impl FnMut() -> T) -> T {
    // `Arch::dispatch` takes a closure too, but calls it through a shim that is not inlined.
    struct Work<F>(F);

    impl<T, F: FnMut() -> T> WithSimd for Work<F> {
        type Output = T;

        #[inline(always)]
        fn with_simd<S: Simd>(mut self, _: S) -> T {
            self.0()
        }
    }
    arch.dispatch(Work(work))
}

/// The dot product of two vectors of one length. It is 0 if either is empty.
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    vectorised(
        Arch::new(),
        #[inline(always)]
        || dot_inline(a, b),
    )
}

/// The same sum as [`dot`], for a loop that already runs inside [`vectorised`].
#[inline(always)]
pub fn dot_inline(a: &[f32], b: &[f32]) -> f32 {
    let ((a_blocks, a_rest), (b_blocks, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let mut sums = [0.0; LANES];
    for (a, b) in a_blocks.iter().zip(b_blocks) {
        for lane in 0..LANES {
            sums[lane] += a[lane] * b[lane];
        }
    }
    a_rest.iter().zip(b_rest).map(|(a, b)| a * b).chain(sums).sum()
}

/// The `k` items with the highest scores, highest first. Of equal scores the lesser item comes first, so the order of
/// `scored` never matters. It takes linear time, and memory for 2k items.
pub fn top_k<T: Ord, S: Copy + Into<f64>>(scored: impl IntoIterator<Item = (T, S)>, k: usize) -> Vec<(T, S)> {
    let best_first = |a: &(T, S), b: &(T, S)| b.1.into().total_cmp(&a.1.into()).then_with(|| a.0.cmp(&b.0));
    let mut kept = Vec::new();
    // At least k items score this much, so a lower score cannot be among the best.
    let mut floor = f64::NEG_INFINITY;
    for (item, score) in scored {
        if score.into() < floor {
            continue;
        }
        kept.push((item, score));
        if kept.len() / 2 > k {
            floor = kept.select_nth_unstable_by(k, best_first).1.1.into();
            kept.truncate(k);
        }
    }
    kept.sort_unstable_by(best_first);
    kept.truncate(k);
    kept
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn dot_equals_the_plain_sum(pairs in prop::collection::vec((-9_i8..9, -9_i8..9), 0..70)) {
            let (a, b): (Vec<_>, Vec<_>) = pairs.iter().map(|&(a, b)| (f32::from(a), f32::from(b))).unzip();
            prop_assert_eq!(dot(&a, &b), a.iter().zip(&b).map(|(a, b)| a * b).sum::<f32>());
        }

        #[test]
        fn top_k_equals_a_full_sort(scored in prop::collection::vec((0_u8..50, -5_i8..5), 0..90), k in 0_usize..20) {
            let mut sorted = scored.clone();
            sorted.sort_by_key(|&(item, score)| (-score, item));
            sorted.truncate(k);
            prop_assert_eq!(top_k(scored, k), sorted);
        }
    }
}
