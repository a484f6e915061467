//! Scores of models on the narrative cloze.

mod best_chain;
mod input;
mod protocol;
mod score;
mod table;

pub use errand_scripts::cloze::{Part, Ranker};

pub use self::best_chain::{ChosenEvent, StoryChain, best_chain};
pub use self::input::{apply_votes, experiment};
pub use self::protocol::{DEVELOPMENT_STORIES, baselines, evaluate, leave_one_out, tune};
pub use self::score::{Fold, Model, Outcome, require_stories};
pub use self::table::{Scored, choice_table, rank_table, settings_table};
