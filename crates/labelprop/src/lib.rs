//! Harmonic solve and label propagation on any weighted graph (Zhu and Ghahramani 2002; Zhu et al. 2003).
//!
//! Every result here is a mix of rows: a node's labels are a weighted sum of the seeds' labels and, before
//! convergence, of the other nodes' first guesses. The crate finds those weights without looking at the labels,
//! so the table of nodes × labels is never held. The cost is that the graph is dense: see [`MAX_NODES`].
//!
//! - [`Harmonic`] solves for the fixed point directly.
//! - [`Walk`] takes a number of steps towards it, and [`Diffusion`] applies walks to labels that may also
//!   flow into each other.
//!
//! ```
//! use errand_labelprop::{Graph, Harmonic};
//!
//! // A wire of four nodes with its ends held at 0 and 9 volts.
//! let wire = Graph::from_edges(4, [(0, 1, 1.0), (1, 2, 1.0), (2, 3, 1.0)])?;
//! let solved = Harmonic::solve(&wire, &[0, 3])?;
//! let volts = |node| solved.mix(node)[1] * 9.0;
//! assert!((volts(1) - 3.0).abs() < 1e-12 && (volts(2) - 6.0).abs() < 1e-12);
//! # Ok::<(), errand_labelprop::Error>(())
//! ```

#![forbid(unsafe_code)]

mod dense;
mod diffusion;
mod graph;
mod harmonic;
mod lanes;
mod walk;

pub use diffusion::{Cells, Diffusion};
pub use graph::{Graph, MAX_NODES};
pub use harmonic::Harmonic;
pub use walk::{MAX_STEPS, Outcome, Schedule, Stop, Walk};

/// A sparse table of weights.
pub type Sparse = sprs::CsMatI<f32, u32, usize>;

/// A graph or a request that cannot be used.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    /// The graph is larger than [`MAX_NODES`].
    #[error("the graph has {0} nodes, and the limit is {MAX_NODES}")]
    TooManyNodes(usize),
    /// The steps or cells asked for would not fit in memory.
    #[error("the propagation would hold {0} values at once; ask for fewer steps, seeds or cells")]
    TooLarge(usize),
    /// More steps were asked for than [`MAX_STEPS`].
    #[error("{0} steps were asked for, and the limit is {MAX_STEPS}")]
    TooManySteps(usize),
    /// A node's number is not below the number of nodes.
    #[error("the graph has no node {0}")]
    NoSuchNode(usize),
    /// A weight is negative, infinite or not a number.
    #[error("an edge of node {0} has a weight that is negative, infinite or not a number")]
    BadWeight(usize),
    /// There is nothing to propagate from.
    #[error("there are no seeds")]
    NoSeeds,
    /// A seed is listed twice.
    #[error("node {0} is a seed twice")]
    RepeatedSeed(usize),
    /// The tables given to a [`Diffusion`] do not fit each other or its walks.
    #[error("the label tables must be stored by rows, with a row for each node and a column for each label")]
    Shape,
}

/// The most values that one table may hold: 2 GiB of `f32`.
const MAX_VALUES: usize = 1 << 29;

fn fits(values: usize) -> Result<(), Error> {
    if values <= MAX_VALUES { Ok(()) } else { Err(Error::TooLarge(values)) }
}
