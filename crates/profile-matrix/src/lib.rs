//! The activity profile matrix of Jiang and Riloff (2018), its filters and its similarity matrices.
//!
//! Nothing here sees a gold answer. A similarity between activities is asked for a few rows at a time and only its
//! large weights are kept, so the square table over all activities is never held. The cost is an error, which
//! [`ActivityWeights`] bounds and reports.
//!
//! ```
//! use errand_artifacts::{Activity, Counts, Pair, Pairs, Pattern};
//! use errand_profile_matrix::{Filters, RowCosines, counts, profile};
//!
//! let locations = ["bakery", "paris", "stall"].map(String::from);
//! let activities = ["buy", "haggle"].map(|verb| Activity { verb: verb.into(), noun: None });
//! let pair = |(location, activity, n)| Pair { location, activity, counts: Counts::of(Pattern::GoTo, n), samples: vec![] };
//! let pairs = Pairs::compact(&locations, &activities, [(0, 0, 5), (1, 0, 9), (2, 0, 3), (2, 1, 4)].map(pair).into());
//!
//! let (profile, _funnel) = profile(pairs, &Filters::default());
//! assert_eq!(profile.kept.locations, ["bakery", "stall"]);
//!
//! let mut similar = [0.0; 2];
//! RowCosines::new(counts(&profile.kept)).add(0, &mut similar);
//! assert_eq!(similar, [1.0, 0.6]);
//! ```

#![forbid(unsafe_code)]

mod filters;
mod matrix;
mod pruner;
mod regions;
pub mod similarity;
mod weights;

pub use filters::{Filters, profile};
pub use matrix::{Matrix, RowCosines, counts, linked_rows};
pub use regions::Regions;
pub use weights::{ActivityWeights, Kernel};

/// A setting or a similarity that cannot be used.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    /// The width of the kernel is out of range.
    #[error("σ² must be between 0.000001 and 1000, not {0}; the paper uses 0.03")]
    Width(f64),
    /// A similarity is above 1 or not a number.
    #[error("the similarity of activities {0} and {1} is {2}; it must be a number no greater than 1")]
    Similarity(usize, usize, f32),
}
