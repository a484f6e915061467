//! The paper's protocol: choose settings on development tests, then score them on others.

use errand_artifacts::Chains;
use errand_narrative_chains::paper::{self, Conventions, Counting, Grid, Method, Settings, Skip, Tuned};
use errand_narrative_chains::{Corpus, is_labelled};
use errand_report::Table;
use rayon::prelude::*;

use super::score::require_stories;
use super::{Fold, Model, Outcome, Scored, rank_table};
use crate::Error;

/// The number of stories that the paper sets aside to choose settings on.
pub const DEVELOPMENT_STORIES: usize = 10;

/// The most stories and tests that [`evaluate`] takes.
const TESTED_STORIES: usize = 200;
const TESTS: usize = 5000;

/// The grid of the paper's settings, pooled over the `development` folds.
pub fn tune(development: &[Fold], conventions: Conventions) -> Result<Grid, Error> {
    let grids: Vec<_> =
        development.par_iter().map(|fold| Grid::search(&fold.training, &fold.tests, conventions)).collect();
    Grid::pooled(&grids).filter(|grid| grid.tests > 0).ok_or(Error::NoTests)
}

/// A model's results by leave-one-out within each of `corpora`.
pub fn leave_one_out(corpora: &[Corpus], settings: &Settings) -> Outcome {
    let of_corpus = |corpus: &Corpus| {
        let by_story = paper::leave_one_out(corpus, settings);
        let stories = by_story.iter().map(Vec::len).filter(|&tests| tests > 0).collect();
        Outcome {
            ranks: by_story.concat(),
            credits: Vec::new(),
            stories,
            unseen: paper::unseen_by_leave_one_out(corpus),
        }
    };
    corpora.iter().map(of_corpus).collect()
}

/// The unigram and each of `tuned`, as rows. Settings that are the best for several metrics are scored once.
pub fn baselines(tuned: &[Tuned], score: impl Fn(&Settings) -> Outcome) -> Vec<Scored> {
    let mut rows = vec![Scored::baseline("unigram", score(&Settings::new(Method::Unigram)))];
    for (at, row @ Tuned { settings, .. }) in tuned.iter().enumerate() {
        let earlier = tuned[..at].iter().position(|other| other.settings == *settings);
        let outcome = earlier.map_or_else(|| score(settings), |row| rows[1 + row].outcome.clone());
        rows.push(Scored::baseline(row.to_string(), outcome));
    }
    rows
}

/// A quick look at the default model beside the paper's, on every fifth story of `chains`. `data` heads the table.
///
/// So that it stays quick on any corpus, it takes at most 200 stories and 5,000 tests, and searches no grid.
pub fn evaluate(chains: &Chains, data: &str) -> Result<Table, Error> {
    let all = Corpus::new(chains);
    let tests = all.tests_by_story();
    let stride = require_stories(&tests, 10)?.div_ceil(TESTED_STORIES).max(5);
    let held_out: Vec<usize> = (0..tests.len()).filter(|&story| !tests[story].is_empty()).step_by(stride).collect();
    let (tested, training) = all.split(|story, _| held_out.binary_search(&story).is_ok());
    let tests = tested.tests();
    let folds = [Fold::new(training, tests.iter().step_by(tests.len().div_ceil(TESTS)).cloned().collect())];

    let counting = Counting { skip: Skip::UpTo(3), ..Counting::default() };
    let usual = |method| Settings { counting, docmin: 3, discount: true, ..Settings::new(method) };
    let paper =
        [Settings::new(Method::Unigram), usual(Method::UnorderedPmi), usual(Method::OrderedPmi), usual(Method::Bigram)];
    let mut rows = Vec::from(
        paper.map(|settings| Scored::baseline(settings.to_string(), Model::Paper(settings).score(&folds, None))),
    );
    rows.push(Scored::contender("default", Model::Default(Vec::new()).score(&folds, None)));
    let mut table = rank_table("cloze", "Narrative cloze on held-out stories", data, &rows);
    table.note(match is_labelled(chains) {
        true => "Only events labelled as part of the script are tested.",
        false => "Any event may be tested, as none is labelled.",
    });
    table.note("The paper's models are not tuned here; `errand scripts grid` tunes them.");
    Ok(table)
}
