//! Parsers' output in, documents out.

mod cases;
mod conform;
mod conllu;
mod coreference;
mod corenlp;
mod data;
mod detect;
mod inscript;
mod json;
mod limits;
mod schemes;
mod streaming;
mod support;
mod write;
