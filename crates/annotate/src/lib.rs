//! Raw English text to tagged, lemmatised dependency trees.
//!
//! This crate runs spaCy's `en_core_web_sm` without Python, and is built to give spaCy's answers: the same
//! tokens, sentences, tags, lemmas, heads and labels. Sizes, rules and labels come from the model's folder.
//! The cost is that it runs this one architecture, and refuses any other by name.
//!
//! ```
//! use errand_annotate::Parser;
//!
//! # let folder = errand_testkit::parser_dir();
//! let parser = Parser::load(&folder)?;
//! let texts = parser.worker().parse(&["We went to the library. It was closed."]);
//! let first = &texts[0][0].sentence;
//! assert_eq!((first.form(1), first.lemma(1), first.tag(1)), ("went", "go", "VBD"));
//! assert_eq!((first.head(0), first.str(first.words[0].label)), (Some(1), "nsubj"));
//! assert_eq!(texts[0][1].offset, 24);
//! # Ok::<(), errand_annotate::ModelError>(())
//! ```

#![forbid(unsafe_code)]

mod error;
mod folder;
mod glob;
mod locate;
mod network;
mod parser;
mod pattern;
mod rules;
mod sentences;
mod tokens;
mod tree;

pub use error::ModelError;
pub use locate::{Locator, locate};
pub use parser::{Parser, Worker};
pub use sentences::Parsed;
pub use tokens::MAX_CHUNK_BYTES;
pub use tree::MAX_SENTENCE_TOKENS;
