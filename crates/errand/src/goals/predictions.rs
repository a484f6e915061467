//! A cross-validation with a program in any language: the folds go out, and its answers come back.

use std::collections::BTreeMap;
use std::path::Path;

use errand_artifacts::{Goals, Gold, GoldPlace, Profile, RankedActivity};
use errand_formats::tables;
use errand_goal_acts::{Question, Ranking};
use errand_lexicon::{CorpusSpellings, LEMMATISER};
use errand_source::Source;
use serde::Serialize;

use super::Protocol;
use crate::{Context, Error, Opened};

/// One question of a cross-validation.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Fold {
    /// Its number, from 1.
    pub fold: usize,
    /// The answers that may be learned from.
    pub seeds: Vec<SeedAnswer>,
    /// The places to rank activities for.
    pub places: Vec<String>,
}

/// One gold answer of a seed place.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SeedAnswer {
    /// The place.
    pub location: String,
    /// The answer, as lemmas.
    pub activity: String,
    /// Its votes.
    pub count: u32,
}

/// The folds on which [`evaluate`](super::evaluate) scores every method, given the same arguments.
pub fn folds(profile: &Profile, gold: &Gold, protocol: &Protocol) -> Vec<Fold> {
    let mut folds = Vec::new();
    for (fold, question) in (1..).zip(protocol.cross_validation(profile, gold).questions()) {
        let mut seeds = Vec::new();
        for GoldPlace { location, answers, .. } in &question.seeds {
            for (activity, count) in answers {
                seeds.push(SeedAnswer { location: location.clone(), activity: activity.to_string(), count: *count });
            }
        }
        folds.push(Fold { fold, seeds, places: question.places.iter().map(|&place| place.into()).collect() });
    }
    folds
}

/// Finished rankings, to be scored as [`Method::Predictions`](super::Method::Predictions).
#[derive(Clone, Debug, PartialEq)]
pub struct Predictions {
    /// What errors call them.
    name: String,
    /// The rankings of each fold by place. Under `None` are rankings that hold for every fold.
    by_fold: BTreeMap<Option<u32>, BTreeMap<String, Ranking>>,
}

impl Predictions {
    /// The same rankings for every fold. Whatever made them must not have seen the gold answers.
    pub fn of(goals: &Goals, profile: &Profile) -> Self {
        Self { name: "the rankings".into(), by_fold: [(None, as_the_corpus_spells(goals, profile))].into() }
    }

    /// Reads a goals artifact, or a table of goals. With a column `fold`, the table has rankings for each of [`folds`].
    pub fn load(context: &Context, path: &Path, profile: &Profile) -> Result<Self, Error> {
        let source = Source::new(path);
        let by_fold: BTreeMap<_, Goals> = match context.open(&source)? {
            Opened::Artifact(bytes) => [(None, crate::corpus::decode(&source, &bytes)?.value)].into(),
            Opened::Text(text) => context.decoded(*text, |text| tables::read_goals_by_fold(text, LEMMATISER))?,
        };
        let by_fold = by_fold.iter().map(|(&fold, goals)| (fold, as_the_corpus_spells(goals, profile))).collect();
        Ok(Self { name: source.name().to_string(), by_fold })
    }

    /// The ranking for each place of each question. A place without one gets an empty ranking.
    pub(super) fn rankings(&self, questions: &[Question]) -> Result<Vec<Vec<Ranking>>, Error> {
        let fault = |problem: String| Error::GoalPredictions { file: self.name.clone(), problem };
        let count = questions.len() as u32;
        if let Some(fold) = self.by_fold.keys().flatten().find(|fold| !(1..=count).contains(fold)) {
            return Err(fault(format!("it has a fold {fold}, and the folds are 1 to {count}")));
        }
        let mut answers = Vec::new();
        for (fold, question) in (1..).zip(questions) {
            let Some(given) = self.by_fold.get(&Some(fold)).or(self.by_fold.get(&None)) else {
                return Err(fault(format!("it has no row for fold {fold} of {count}")));
            };
            answers.push(question.places.iter().map(|&place| given.get(place).cloned().unwrap_or_default()).collect());
        }
        if answers.iter().flatten().all(|ranking: &Ranking| ranking.activities.is_empty()) {
            return Err(fault("it has none of the places that are scored".into()));
        }
        Ok(answers)
    }
}

/// The rankings by place. They get the corpus's spellings just as the gold answers do, so that the two can match.
fn as_the_corpus_spells(goals: &Goals, profile: &Profile) -> BTreeMap<String, Ranking> {
    let spellings = CorpusSpellings::new(&profile.all);
    let mut rankings = BTreeMap::new();
    for mut place in goals.places() {
        spellings.correct_place(&mut place.location);
        rankings.insert(place.location, as_ranking(place.ranked, &spellings));
    }
    rankings
}

/// `answers` in their order, spelt as the corpus is.
pub(crate) fn as_ranking(answers: Vec<RankedActivity>, spellings: &CorpusSpellings) -> Ranking {
    let mut ranking = Ranking::default();
    for RankedActivity { mut activity, score, .. } in answers {
        spellings.correct_activity(&mut activity);
        ranking.activities.push((activity, score));
    }
    ranking
}
