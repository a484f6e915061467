//! The types that pass between errand's stages, and their file envelope.
//!
//! Stages meet only in these plain types, so any one of them can be replaced. The cost is that this crate
//! holds no algorithm: it can store, load and join what the stages make, and nothing else.
//!
//! ```
//! use errand_artifacts::{Chains, ChainsBuilder, Event, Provenance, Stored, Story};
//!
//! let mut builder = ChainsBuilder::default();
//! let chain = ["sit->nsubj", "eat->nsubj"].map(|name| Event::bare(builder.event(name)));
//! builder.push(Story::new("dinner", vec![chain.into_iter().collect()]));
//!
//! let bytes = Stored::new(builder.finish(), Provenance::default()).to_bytes()?;
//! let chains = Stored::<Chains>::from_bytes(&bytes)?.value;
//! assert_eq!(chains.events, ["eat->nsubj", "sit->nsubj"]);
//! # Ok::<(), errand_artifacts::EnvelopeError>(())
//! ```

#![forbid(unsafe_code)]

mod activity;
mod atomic;
mod chains;
mod cloze;
mod document;
mod envelope;
mod gold;
mod labels;
mod narrative;
mod pairs;
mod profile;
mod provenance;
mod rankings;
mod reading;
mod script;
mod status;
mod tree;
mod vocabulary;

pub use activity::*;
pub use atomic::*;
pub use chains::*;
pub use cloze::*;
pub use document::*;
pub use envelope::*;
pub use gold::*;
pub use labels::*;
pub use narrative::*;
pub use pairs::*;
pub use profile::*;
pub use provenance::*;
pub use rankings::*;
pub use reading::*;
pub use script::*;
pub use status::*;
pub use tree::*;
pub use vocabulary::*;
