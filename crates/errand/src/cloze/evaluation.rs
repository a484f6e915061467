//! Models beside the unigram baseline, on held-out stories or on a file of tests.

use std::path::PathBuf;
use std::sync::Arc;

use errand_artifacts::Chains;
use errand_narrative_chains::paper::{self, Counting, Method, Skip};
use errand_narrative_chains::{Corpus, Fold, Learner, is_labelled, thinned};
use errand_report::Table;
use errand_scripts::cloze::DefaultLearner;
use serde::Serialize;

use super::items::{ItemNames, ItemRank, item_ranks};
use super::{Copies, Data, RowKind, Scored, Scores, choice_table, compare, predictions, rank_table};
use crate::{Context, Error};

/// The usual number of folds when stories are held out in turn.
pub const FOLDS: usize = 10;

/// [`evaluate`] needs this many stories with tests. It holds out one in `HELD_OUT_ONE_IN`, up to the limits.
const FEWEST_STORIES: usize = 10;
const HELD_OUT_ONE_IN: usize = 5;
const MOST_TESTED_STORIES: usize = 200;
const MOST_TESTS: usize = 2000;
const MOST_TRAINING_EVENTS: usize = 200_000;

/// Models of your own, to be scored beside errand's.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Each gets a row, with paired tests against the baseline and against the default model.
    pub models: Vec<Arc<dyn Learner>>,
}

/// Which of errand's models to score.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Model {
    /// errand's own.
    #[default]
    Default,
    /// One of the paper's. The unigram is always scored.
    Paper(paper::Settings),
}

/// What [`score`] scores, and how.
#[derive(Clone, Debug)]
pub struct Settings {
    /// errand's model.
    pub model: Model,
    /// Your own models.
    pub options: Options,
    /// A file of another program's answers to the [`items`](super::items()).
    pub predictions: Option<PathBuf>,
    /// The number of folds, if stories are held out in turn.
    pub folds: usize,
    /// Whether each test is also scored as a choice among five events.
    pub multiple_choice: bool,
    /// The seed that the wrong choices are drawn with.
    pub seed: u64,
}

impl Default for Settings {
    fn default() -> Self {
        let (model, options) = Default::default();
        Self { model, options, predictions: None, folds: FOLDS, multiple_choice: false, seed: 1 }
    }
}

/// The figures of several models on the same tests.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Evaluation {
    /// The last of [`Self::models`]: the one that was asked about.
    #[serde(flatten)]
    pub last: Scores,
    /// The first of [`Self::models`].
    pub unigram: Scores,
    /// Every model, in the table's order.
    pub models: Vec<Scores>,
    /// What they were trained and tested on.
    pub data: String,
    /// The number of folds.
    pub folds: usize,
    /// The stories that were left out as copies.
    pub copies: Copies,
    /// What else a reader must know.
    pub notes: Vec<String>,
    /// Each model's result on each test. They are too many for a summary, so they are not serialised with it.
    #[serde(skip)]
    pub per_item: Vec<ItemRank>,
}

impl Evaluation {
    /// `rows` start with the unigram.
    fn new(rows: &[Scored], folds: &[Fold], data: &str, copies: Copies) -> Self {
        let models = compare(rows);
        Self {
            last: models[models.len() - 1].clone(),
            unigram: models[0].clone(),
            models,
            data: data.into(),
            folds: folds.len(),
            copies,
            notes: Vec::new(),
            per_item: item_ranks(folds, rows),
        }
    }

    /// The rank metrics as a table.
    pub fn table(&self) -> Table {
        let mut table = rank_table("cloze-scores", "Narrative cloze", &self.data, &self.models);
        table.notes.extend_from_slice(&self.notes);
        table.note(self.copies.to_string());
        table
    }

    /// The accuracy as a table, if the tests were run as multiple choice.
    pub fn choice_table(&self) -> Option<Table> {
        self.last.means.accuracy.map(|_| choice_table("choice", "Multiple-choice cloze", &self.data, &self.models))
    }
}

/// Scores the unigram, errand's model, your own and another program's answers on the same folds of `data`.
pub fn score(context: &Context, data: &Data, settings: &Settings) -> Result<Evaluation, Error> {
    let mut folds = data.folds(settings.folds)?;
    if settings.multiple_choice {
        Fold::draw_choices(&mut folds, settings.seed);
    }
    // A slip in this file should not wait for the models to be trained.
    let read = |path: &PathBuf| predictions::grade(context, path, &folds, &ItemNames::new(&folds));
    let predicted = settings.predictions.as_ref().map(read).transpose()?;

    let run = |learner: &dyn Learner, kind| Scored::run(context, learner, kind, &folds);
    let has_own = predicted.is_some() || !settings.options.models.is_empty();
    let mut rows = vec![run(&paper::Settings::new(Method::Unigram), RowKind::Baseline)];
    match settings.model {
        Model::Default => rows.push(run(&DefaultLearner::default(), RowKind::Default)),
        Model::Paper(model) if model.method == Method::Unigram => {}
        Model::Paper(model) => rows.push(run(&model, if has_own { RowKind::Baseline } else { RowKind::Contender })),
    }
    rows.extend(settings.options.models.iter().map(|learner| run(learner.as_ref(), RowKind::Own)));
    rows.extend(predicted.map(|outcome| Scored { name: "predictions".into(), kind: RowKind::Own, outcome }));

    let mut evaluation = Evaluation::new(&rows, &folds, &data.description, data.copies);
    if folds.len() > 1 {
        evaluation.notes.push(format!("Each story is tested in one of {} folds.", folds.len()));
    }
    Ok(evaluation)
}

/// A quick look at the default model, the paper's and your own, on a fifth of the stories of `chains`. `data` heads
/// the table.
///
/// So that it stays quick on any corpus, it takes at most 2,000 tests from 200 stories, trains on stories with at most
/// about 200,000 events, and searches no grid.
pub fn evaluate(context: &Context, chains: &Chains, options: &Options, data: &str) -> Result<Evaluation, Error> {
    let stories = Corpus::new(chains).distinct();
    let copies = Copies { training: chains.stories.len() - stories.stories.len(), ..Copies::default() };
    let testable = stories.testable_stories(FEWEST_STORIES)?;
    let count = testable.len().div_ceil(HELD_OUT_ONE_IN).min(MOST_TESTED_STORIES);
    let mut fold = Fold::holding_out(&stories, &thinned(testable, count));
    fold.tests = thinned(fold.tests, MOST_TESTS);
    let available = fold.training.stories.len();
    fold.training = fold.training.sample(MOST_TRAINING_EVENTS);
    let trained_on = fold.training.stories.len();
    let folds = [fold];

    let run = |learner: &dyn Learner, kind| Scored::run(context, learner, kind, &folds);
    let mut rows = vec![run(&paper::Settings::new(Method::Unigram), RowKind::Baseline)];
    // Settings that do well on InScript's development stories.
    let counting = Counting { skip: Skip::UpTo(3), ..Counting::default() };
    for method in [Method::UnorderedPmi, Method::OrderedPmi, Method::Bigram] {
        let model = paper::Settings { counting, docmin: 3, discount: true, ..paper::Settings::new(method) };
        rows.push(run(&model, RowKind::Baseline));
    }
    rows.push(run(&DefaultLearner::default(), RowKind::Default));
    rows.extend(options.models.iter().map(|learner| run(learner.as_ref(), RowKind::Own)));

    let mut evaluation = Evaluation::new(&rows, &folds, &format!("held-out stories of {data}"), copies);
    let tested = if is_labelled(chains) {
        "Only events labelled as part of the script are tested."
    } else {
        "Any event may be tested, as none is labelled."
    };
    let unequal = "The paper's models see only the events of the gap's chain, while the default also sees the story \
                   around it. They are not tuned here; `errand scripts grid` tunes them.";
    evaluation.notes = vec![tested.into(), unequal.into()];
    if trained_on < available {
        let note = format!(
            "The models were trained on {trained_on} of the other {available} stories; `errand scripts cloze` takes all."
        );
        evaluation.notes.push(note);
    }
    Ok(evaluation)
}
