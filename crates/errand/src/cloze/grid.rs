//! The paper's protocol: choose settings on development tests, then score them on others.

use errand_metrics::ranks::Summary;
use errand_narrative_chains::paper::{self, Conventions, Grid, Method, Settings, Tuned};
use errand_narrative_chains::{Corpus, Fold, FoldError, Learner, Outcome, thinned};
use errand_report::Table;
use rayon::prelude::*;
use serde::Serialize;

use super::{Copies, Data, RowKind, Scored, Scores, compare, rank_table, settings_table};
use crate::{Context, Error, Event};

/// The number of stories that the paper sets aside to choose settings on.
pub const DEVELOPMENT_STORIES: usize = 10;

/// The usual limit on the tests of a leave-one-out. Each takes time in proportion to the vocabulary, so testing all of
/// a large corpus grows faster than its size. The paper had about 2,300.
pub const MOST_HELD_OUT_TESTS: usize = 20_000;

/// One of the paper's models, under the names of the flags that select it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct GridSettings {
    /// The model's name.
    pub model: &'static str,
    /// The most events between the two of a pair, or `all`.
    pub skip: String,
    /// The chains that are counted.
    pub coref: String,
    /// T, the count threshold.
    pub threshold: u32,
    /// D, the document threshold.
    pub docmin: u32,
    /// Whether it is discounted.
    pub discount: bool,
}

impl From<&Settings> for GridSettings {
    fn from(settings: &Settings) -> Self {
        Self {
            model: settings.model_name(),
            skip: settings.counting.skip.to_string(),
            coref: settings.counting.chains.to_string(),
            threshold: settings.threshold,
            docmin: settings.docmin,
            discount: settings.discount,
        }
    }
}

/// One setting's scores on the development tests.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct GridCell {
    /// The setting.
    pub settings: GridSettings,
    /// Its scores.
    pub scores: Summary,
}

/// The best setting of one model for one metric, with its scores on the final tests.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TunedScores {
    /// The setting.
    pub settings: GridSettings,
    /// The metric that it was chosen for.
    pub tuned_for: String,
    /// Its scores.
    pub scores: Scores,
}

/// The paper's Figures 2 and 3 for some stories.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct GridScores {
    /// The baseline.
    pub unigram: Scores,
    /// Four models, each tuned for three metrics.
    pub models: Vec<TunedScores>,
    /// What they were trained and tested on.
    pub data: String,
    /// The number of tests that the settings were chosen on.
    pub development_tests: usize,
    /// The stories that were left out as copies.
    pub copies: Copies,
    /// What else a reader must know.
    pub notes: Vec<String>,
    #[serde(skip)]
    tuned: Vec<Tuned>,
}

impl GridScores {
    /// The scores, and the settings.
    pub fn tables(&self) -> [Table; 2] {
        let mut rows = vec![self.unigram.clone()];
        rows.extend(self.models.iter().map(|model| model.scores.clone()));
        let mut scores = rank_table("grid", "Narrative cloze", &self.data, &rows);
        scores.notes.extend_from_slice(&self.notes);
        scores.note(self.copies.to_string());
        [scores, settings_table("settings", "Settings chosen on the development tests", &self.data, &self.tuned)]
    }
}

/// Tunes the paper's models on the development tests of `data`, or on ten training stories, and scores the best of
/// each on its tests, or by leave-one-out on the other stories. If those have more than `most_held_out_tests`, only
/// evenly spaced stories with about that many are held out.
pub fn grid(
    context: &Context,
    data: &Data,
    conventions: Conventions,
    most_held_out_tests: usize,
) -> Result<GridScores, Error> {
    let (development, grid) = search(context, data, conventions)?;
    let tuned = grid.tuned();
    let test_fold = data.tests.as_ref().map(Fold::of).transpose()?;
    let rest = development.training;
    let (mut held_out, mut notes) = (Vec::new(), Vec::new());
    if test_fold.is_none() {
        let testable = rest.testable_stories(2)?;
        let all = testable.len();
        held_out = thinned(testable, all.saturating_mul(most_held_out_tests).div_ceil(rest.tests().len()));
        if held_out.len() < all {
            let some = held_out.len();
            notes.push(format!("Of {all} stories, {some} were held out in turn; a higher --max-tests takes more."));
        }
    }
    let mut rows = baselines(context, &tuned, |settings| match &test_fold {
        Some(fold) => settings.train_and_test(fold),
        None => paper::leave_one_out(&rest, &held_out, settings),
    });
    rows[1..].iter_mut().for_each(|row| row.kind = RowKind::Contender);

    let mut scores = compare(&rows);
    let unigram = scores.remove(0);
    let model = |(tuned, scores): (&Tuned, Scores)| TunedScores {
        settings: (&tuned.settings).into(),
        tuned_for: tuned.metric.to_string(),
        scores,
    };
    Ok(GridScores {
        unigram,
        models: tuned.iter().zip(scores).map(model).collect(),
        data: data.description.clone(),
        development_tests: grid.tests,
        copies: data.copies,
        notes,
        tuned,
    })
}

/// Every setting of the paper's grid, with its scores on the development tests that [`grid`] uses.
pub fn grid_cells(context: &Context, data: &Data, conventions: Conventions) -> Result<Vec<GridCell>, Error> {
    let (_, grid) = search(context, data, conventions)?;
    context.note(data.copies.to_string());
    Ok(grid.cells.iter().map(|(settings, scores)| GridCell { settings: settings.into(), scores: *scores }).collect())
}

fn search<'a>(context: &Context, data: &'a Data, conventions: Conventions) -> Result<(Fold<'a>, Grid), Error> {
    let development = match &data.development {
        Some(experiment) => Fold::of(experiment)?,
        None => Fold::development(&Corpus::new(&data.training), DEVELOPMENT_STORIES)?,
    };
    let grid = tune(context, std::slice::from_ref(&development), conventions)?;
    context.note(format!("searched {} settings on {} development tests", grid.cells.len(), grid.tests));
    Ok((development, grid))
}

/// The grid of the paper's settings, pooled over the `development` folds.
pub fn tune(context: &Context, development: &[Fold], conventions: Conventions) -> Result<Grid, Error> {
    context.tell(Event::BeginSteps { task: "searching the grid", steps: (development.len() * Grid::STEPS) as u64 });
    let step_done = || context.tell(Event::Advance(1));
    let search = |fold: &Fold| Grid::search_with_progress(&fold.training, &fold.tests, conventions, &step_done);
    let grids: Vec<Grid> = development.par_iter().map(search).collect();
    context.tell(Event::End);
    Ok(Grid::pooled(&grids).filter(|grid| grid.tests > 0).ok_or(FoldError::NoTests)?)
}

/// A model's results by leave-one-out within each of `corpora`.
pub fn leave_one_out(corpora: &[Corpus], settings: &Settings) -> Outcome {
    let every_story = |corpus: &Corpus| (0..corpus.stories.len()).collect::<Vec<_>>();
    corpora.iter().map(|corpus| paper::leave_one_out(corpus, &every_story(corpus), settings)).collect()
}

/// The unigram and each of `tuned`, as baselines. Settings that are the best for several metrics are scored once.
pub fn baselines(context: &Context, tuned: &[Tuned], score: impl Fn(&Settings) -> Outcome) -> Vec<Scored> {
    context.tell(Event::BeginSteps { task: "scoring the tuned models", steps: tuned.len() as u64 });
    let row = |name: String, outcome| Scored { name, kind: RowKind::Baseline, outcome };
    let mut rows = vec![row("unigram".into(), score(&Settings::new(Method::Unigram)))];
    for (at, model) in tuned.iter().enumerate() {
        let outcome = match tuned[..at].iter().position(|earlier| earlier.settings == model.settings) {
            Some(earlier) => rows[1 + earlier].outcome.clone(),
            None => score(&model.settings),
        };
        rows.push(row(model.to_string(), outcome));
        context.tell(Event::Advance(1));
    }
    context.tell(Event::End);
    rows
}
