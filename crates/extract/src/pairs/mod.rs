//! Location/activity pairs: who goes where to do what.
//!
//! A sentence is read in three steps. The patterns match its syntax, as the paper's do. Screens then leave out idioms
//! and other matches that only have the shape of a trip, and what is left gets a status, so that a denied trip is no
//! reason. The paper's two patterns are also counted without the last two steps, for the paper's methods.
//!
//! A [`Miner`] only records matches. The near-duplicate filter and the choice of locations look at the whole corpus,
//! so they run once, at the end, over matches sorted by content. The result therefore does not depend on how the
//! corpus was divided among threads or shards. The cost is that each matched sentence is kept until then.
//!
//! ```
//! use errand_artifacts::{Document, Head, Mining, Rel, Sentence, Upos, Word};
//! use errand_extract::pairs::Miner;
//!
//! let mut sentence = Sentence::default();
//! for (form, upos, head, rel) in [
//!     ("We", Upos::Pron, Head::Word(1), Rel::Nsubj),
//!     ("went", Upos::Verb, Head::Root, Rel::Root),
//!     ("to", Upos::Adp, Head::Word(3), Rel::Case),
//!     ("church", Upos::Noun, Head::Word(1), Rel::Obl),
//!     ("to", Upos::Part, Head::Word(5), Rel::Mark),
//!     ("pray", Upos::Verb, Head::Word(1), Rel::Advcl),
//! ] {
//!     let form = sentence.store(form);
//!     sentence.words.push(Word { form, upos, head, rel, ..Word::default() });
//! }
//!
//! let mut miner = Miner::new(Mining::default());
//! miner.add(&Document { sentences: vec![sentence], ..Document::default() });
//! let (pairs, _funnel) = miner.finish();
//! assert_eq!(pairs.locations, ["church"]);
//! assert_eq!(pairs.activities[0].to_string(), "pray");
//! ```

mod activity;
mod clauses;
mod duplicates;
mod excerpt;
mod explain;
mod finder;
mod lists;
mod miner;
mod miss;
mod motion;
mod pages;
mod patterns;
mod place;
mod prefilter;
mod recorder;
mod screens;
mod spelling;
mod statements;
mod tally;
mod traveller;
mod trips;
mod usage;
mod wordings;

pub use errand_artifacts::Tree;
pub use explain::{Explanation, explain};
pub use finder::{Finder, Match};
pub use miner::{MergeError, Miner, destinations, merge};
pub use miss::Miss;
pub use prefilter::{Prefilter, Wanted};
pub use trips::trips;
