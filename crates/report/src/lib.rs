//! Result tables, figures of scripts, and the HTML report.
//!
//! This crate lays results out and knows nothing of how they were computed.
//!
//! ```
//! use errand_report::{Cell, Table};
//!
//! let mut table = Table::new("scores", "Scores", "two stories", ["Method", "MRR"]);
//! table.row(["FREQ".into(), Cell::number(0.414, 2)]);
//! assert!(table.markdown().contains("| FREQ   | 0.41 |"));
//! ```

#![forbid(unsafe_code)]

mod count;
mod page;
mod script;
mod table;

pub use count::{counted, thousands};
pub use page::{Answer, Character, MAX_BYTES, Mark, Marked, Page, Place, Quote, Sentence, Story, StoryLink};
pub use script::{Role, Scenario, Step, latex, svg};
pub use table::{Cell, Row, Table};
