//! The narrative cloze, and the event chain models of Rudinger et al. (2015).
//!
//! [`paper`] has the paper's models. Any other model joins in through [`ClozeModel`], which has one method: see
//! `examples/own_model.rs`. Models see a test only as a [`Gap`], so none can look at its answer. A [`Learner`] trains
//! such a model on each [`Fold`].
//!
//! ```
//! use errand_artifacts::{ChainsBuilder, Event, Story};
//! use errand_narrative_chains::paper::{Method, Scorer, Settings};
//! use errand_narrative_chains::Corpus;
//!
//! let mut builder = ChainsBuilder::default();
//! for day in 0..10 {
//!     let chain = ["sit", "order", "eat", "pay"].map(|verb| Event::bare(builder.event(&format!("{verb}->nsubj"))));
//!     builder.push(Story::new(format!("day {day}"), vec![chain.into_iter().collect()]));
//! }
//! let chains = builder.finish();
//! let (held_out, training) = Corpus::new(&chains).split(|story, _| story == 0);
//! let tests = held_out.tests();
//!
//! assert_eq!(Scorer::evaluate(&training, &Settings::new(Method::Unigram), &tests), [2.5; 4]);
//! ```

#![forbid(unsafe_code)]

mod choice;
mod cloze;
pub mod copies;
mod corpus;
mod experiment;
mod folds;
mod gap;
mod learner;
mod nachos;
pub mod paper;

pub use choice::{CHOICES, Choices};
pub use cloze::{ClozeModel, Grade, Grader, ranks, unseen};
pub use corpus::{Corpus, is_labelled, thinned, verb_and_role};
pub use experiment::{Experiment, TestSet};
pub use folds::{Fold, FoldError};
pub use gap::{Gap, Test, position};
pub use learner::{Learner, Outcome, learner};
pub use nachos::{NachosModel, NachosRow, NachosTable};
