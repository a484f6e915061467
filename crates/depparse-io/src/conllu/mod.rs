//! CoNLL-U and its near relatives: one word a row, one sentence a block.

mod block;
mod brackets;
mod entities;
mod lines;
mod misc;
mod read;
mod split;
mod unique;
mod usual;
mod write;

use errand_artifacts::Span;

pub(crate) use entities::comment_value;
pub(crate) use lines::{comment, detect};
pub(crate) use read::read;
pub(crate) use split::{Context, Splitter};
pub use unique::UniqueIds;
pub use write::write_conllu;
pub(crate) use write::{sentence_id, surface_tokens};

/// The ten columns of a row.
type Row = [Span; 10];

const ID: usize = 0;
const FORM: usize = 1;
const LEMMA: usize = 2;
const UPOS: usize = 3;
const XPOS: usize = 4;
const FEATS: usize = 5;
const HEAD: usize = 6;
const DEPREL: usize = 7;
const DEPS: usize = 8;
const MISC: usize = 9;

/// The key of the comment that names the fields of `Entity=`.
const ENTITY_FIELDS: &str = "global.Entity";
/// The fields that are written, and assumed where a file names none.
const DEFAULT_FIELDS: &str = "eid-etype-head-other";
/// The key of the comment that keeps the places of sentences which were left out before this one.
const SKIPPED_BEFORE: &str = "skipped_before";

/// What starts the key of a comment that holds one of the document's fields, as in the GUM treebank.
const METADATA: &str = "meta::";

/// The item of MISC that holds a word's offsets, as UDPipe writes them: `TokenRange=4:9`.
const TOKEN_RANGE: &str = "TokenRange=";
const NO_SPACE: &str = "SpaceAfter=No";
const RELEVANT: &str = "Relevant=Yes";
const IRRELEVANT: &str = "Relevant=No";
