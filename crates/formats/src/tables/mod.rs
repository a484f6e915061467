//! Gold, seed, pair, goal and vote tables, as TSV or CSV.
//!
//! | Table | Required columns | Optional columns |
//! |---|---|---|
//! | [gold or seeds](read_gold) | `location`, `activity` | `count`, `noun` |
//! | [pairs](read_pairs) | `location`, `activity` | `count`, the rest of what [`write_pairs`] writes |
//! | [goals](read_goals) | `location`, `activity` | `rank`, `score`, and those of pairs |
//! | [votes](read_votes) | `document`, `sentence`, `token`, `vote` | `count` |

mod answers;
mod counts;
mod goals;
mod gold;
mod pairs;
mod table;
mod votes;

pub use answers::kind_of;
pub use goals::{read_goals, read_goals_by_fold};
pub use gold::read_gold;
pub use pairs::{read_pairs, write_pairs};
pub use table::{Column, Row, Table};
pub use votes::{Votes, read_votes};
