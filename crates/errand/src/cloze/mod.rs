//! Scores of models on the narrative cloze: errand's, the paper's, and your own.
//!
//! A model of your own implements [`ClozeModel`], and [`learner`] says how to train it. It is then scored on the same
//! tests as ours, with intervals and paired tests. The same [`Options`] go into the settings of a whole run.
//!
//! ```
//! use errand::cloze::{self, ClozeModel, Corpus, Data, Gap, Settings};
//! # use errand_artifacts::{ChainsBuilder, Event, Story};
//!
//! /// Prefers the events that are rare in training.
//! struct Rare(Vec<u32>);
//!
//! impl ClozeModel for Rare {
//!     fn score(&self, _: &Gap, scores: &mut [f32]) {
//!         for (score, &count) in scores.iter_mut().zip(&self.0) {
//!             *score = -(count as f32);
//!         }
//!     }
//! }
//!
//! # let mut builder = ChainsBuilder::default();
//! # for day in 0..10 {
//! #     let chain = ["sit", "order", "eat", "pay"].map(|verb| Event::bare(builder.event(&format!("{verb}->nsubj"))));
//! #     builder.push(Story::new(format!("day {day}"), vec![chain.into_iter().collect()]));
//! # }
//! # let chains = builder.finish();
//! let mut settings = Settings::default();
//! settings.options.models.push(cloze::learner("rare", |training: &Corpus| Rare(training.frequencies())));
//! let found = cloze::score(&errand::Context::default(), &Data::of_stories(chains, "dinners"), &settings)?;
//!
//! assert!(found.models.iter().map(|scores| &scores.model).eq(["unigram", "default", "rare"]));
//! assert!(found.models[2].p_default.as_ref().is_some_and(|p| p.mrr < 0.01));
//! # Ok::<(), errand::Error>(())
//! ```

mod best_chain;
mod data;
mod evaluation;
mod grid;
mod items;
mod nachos;
mod predictions;
mod scores;
mod table;

pub use errand_narrative_chains::{
    ClozeModel, Corpus, Fold, FoldError, Gap, Grader, Learner, NachosModel, NachosTable, Outcome, Test, TestSet,
    learner, paper,
};
pub use errand_scripts::cloze::{DefaultLearner, Part, Ranker};

pub use self::best_chain::{ChosenEvent, StoryChain, best_chain};
pub use self::data::{Copies, Data, Files, drop_copies};
pub use self::evaluation::{Evaluation, FOLDS, Model, Options, Settings, evaluate, score};
pub use self::grid::{
    DEVELOPMENT_STORIES, GridCell, GridScores, GridSettings, MOST_HELD_OUT_TESTS, TunedScores, baselines, grid,
    grid_cells, leave_one_out, tune,
};
pub use self::items::{Item, ItemRank, Items, TrainingStory, items};
pub use self::nachos::{nachos_model, nachos_tests};
pub use self::scores::{Measures, RowKind, Scored, Scores, compare};
pub use self::table::{choice_table, rank_table, settings_table};
