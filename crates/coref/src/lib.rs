//! Coreference for English stories.
//!
//! [`resolve`] first sorts a parsed document's names by who bears them, and then reads it once, left to right. Rules
//! narrow each phrase's choice to a few earlier entities, and a log-linear model picks one or starts a new one. So
//! time is linear in the document and the result depends on nothing else. The
//! cost is that it knows only syntax and a few word lists: it will not see that "the goop" is "the batter".
//!
//! ```
//! use errand_artifacts::{Document, Head, Rel, Sentence, Upos, Word};
//!
//! let clause = |subject: &str, upos, verb: &str| {
//!     let mut sentence = Sentence::default();
//!     let (subject, verb) = (sentence.store(subject), sentence.store(verb));
//!     sentence.words = vec![
//!         Word { form: subject, upos, head: Head::Word(1), rel: Rel::Nsubj, ..Word::default() },
//!         Word { form: verb, upos: Upos::Verb, head: Head::Root, rel: Rel::Root, ..Word::default() },
//!     ];
//!     sentence
//! };
//! let sentences =
//!     vec![clause("Mary", Upos::Propn, "waved"), clause("John", Upos::Propn, "sat"), clause("She", Upos::Pron, "left")];
//! let mut document = Document { sentences, ..Document::default() };
//!
//! errand_coref::resolve(&mut document);
//! let mary: Vec<u32> = document.entities[0].mentions.iter().map(|mention| mention.sentence).collect();
//! assert_eq!(mary, [0, 2]);
//! ```

#![forbid(unsafe_code)]

mod aliases;
mod cast;
mod conversation;
mod description;
mod entities;
mod mentions;
mod merging;
mod names;
mod noun_cues;
mod nouns;
mod pleonastic;
mod pronouns;
mod quotes;
mod resolution;
mod resolver;
mod speech_cues;
mod text;
pub mod training;
mod tree;
mod turns;
mod weights;
mod words;

use errand_artifacts::Document;

pub use crate::aliases::Aliases;
pub use crate::cast::{Cast, NARRATOR, NameKind, Naming};
pub use crate::quotes::Quotations;
use crate::resolution::Resolution;
pub use crate::resolver::{BuiltIn, Resolver};
use crate::text::Text;
use crate::training::{Chooser, Weights};
use crate::tree::LowerTree;

/// Replaces the entities of `document`, whose trees have the shape of Universal Dependencies v2.
///
/// Entities are in order of first mention. One that is mentioned once is kept only if it has a name or is a subject, which may
/// take part in several events: "a waiter came and took our order".
pub fn resolve(document: &mut Document) {
    resolve_with(document, Weights::built_in());
}

/// [`resolve`] with weights of your own, such as those that `examples/fit` fits to other labelled texts.
pub fn resolve_with(document: &mut Document, weights: &Weights) {
    let trees: Vec<_> = document.sentences.iter().map(LowerTree::new).collect();
    let entities = Resolution::run(&Text::new(document, &trees), Chooser { weights, teacher: None });
    document.entities = entities;
}
