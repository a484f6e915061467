//! Exports that open in other tools.
//!
//! An artifact is first laid out in one of three shapes, and each shape knows its formats, so the number of
//! writers does not grow with the number of artifacts.
//!
//! | Shape | Made of | Written as |
//! |---|---|---|
//! | [`Sheet`] | pairs, goals, chains, a script | TSV, CSV, JSON Lines, LaTeX |
//! | [`Matrix`] | pairs, goals, chains, a script | Matrix Market |
//! | [`Graph`] | goals, a script | DOT, GraphML |
//!
//! ```
//! use errand_formats::{export::Sheet, tables::read_pairs};
//! use errand_source::{Source, UTF_8};
//!
//! let table = Source::memory("places.csv", &b"Place;Activity\nBakeries;Buy Loaves\n"[..]);
//! let pairs = read_pairs(&mut table.open()?.text(UTF_8), errand_lexicon::LEMMATISER)?;
//! let mut json = Vec::new();
//! Sheet::of_pairs(&pairs).write_json_lines(&mut json)?;
//! assert!(json.starts_with(br#"{"location":"bakery","activity":"buy loaf","count":1,"#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod events;
mod graph;
mod matrix;
mod rows;
mod scripts;
mod sheet;
mod trips;

pub use errand_escape as escape;
pub use graph::Graph;
pub use matrix::Matrix;
pub use sheet::Sheet;
