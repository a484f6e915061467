//! Scenarios, roles, steps and their order, and errand's own cloze model.
//!
//! [`learn`] cuts documents into stories, groups the stories by scenario, and induces a script for each. It reads each
//! sentence with an encoder once, and everything after that works on those vectors. The cost is that the vectors of
//! all the stories are in memory together, about 15 kB a story.
//!
//! ```
//! use errand_artifacts::{ChainsBuilder, Event, Story};
//! use errand_scripts::{Encoder, Scenarios, learn};
//!
//! let mut builder = ChainsBuilder::default();
//! for (day, verbs) in [("monday", "sit order eat pay"), ("friday", "sit order pay"), ("sunday", "order eat pay")] {
//!     let chain = verbs.split(' ').map(|verb| Event::bare(builder.event(&format!("{verb}->nsubj")))).collect();
//!     builder.push(Story::new(day, vec![chain]));
//! }
//! let (found, _reader) = learn(&builder.finish(), &Scenarios::One, Encoder::None)?;
//! let steps: Vec<&str> = found.scripts[0].steps.iter().map(|step| step.label.as_str()).collect();
//! assert_eq!(steps, ["sit", "order", "eat", "pay"]);
//! # Ok::<(), errand_scripts::Error>(())
//! ```

#![forbid(unsafe_code)]

mod classifier;
pub mod cloze;
mod contrast;
mod describe;
mod induce;
pub mod labelled;
mod learn;
mod linkage;
pub mod lookup;
mod matrix;
mod mentions;
mod model;
mod packed;
mod prototypes;
mod reader;
pub mod scenarios;
mod stories;
mod tally;
mod weights;
mod words;

pub use learn::{Scenarios, learn, learn_with};
pub use model::ScriptModel;
pub use reader::{NewStories, Reader, VectorSource};
pub use stories::{ContextEncoder, Encoder, Progress, SentenceSpans, has_text};
pub use weights::Weights;

/// Why scripts cannot be learned or used.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The encoder failed.
    #[error(transparent)]
    Vectors(#[from] errand_lexicon::Error),
    /// Words were to be read in context, and there is none.
    #[error("these chains hold no text to read; make them from the stories with `errand chains -o`")]
    NoText,
    /// No document has the field that names the scenarios.
    #[error("no document has a field {field:?}; {}", known_fields(known))]
    NoSuchField {
        /// The field asked for.
        field: String,
        /// The fields that there are.
        known: Vec<String>,
    },
    /// No story is about the scenario asked for.
    #[error("no story or passage is about {0:?}; try the word that the texts would use")]
    NothingAbout(String),
    /// New stories were encoded in another way than those that the scripts came from.
    #[error("the scripts were learned with other vectors; give the same --vectors as then")]
    OtherVectors,
}

fn known_fields(known: &[String]) -> String {
    if known.is_empty() {
        "fields are the other columns of a table or of JSON Lines, or `folder` for files in subfolders".into()
    } else {
        format!("there are only {}", known.join(", "))
    }
}
