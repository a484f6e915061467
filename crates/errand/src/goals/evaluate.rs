//! Cross-validates methods against gold answers.

use std::collections::{BTreeMap, BTreeSet};

use errand_artifacts::{Gold, Profile};
use errand_goal_acts::{CrossValidation, PlaceScores, Ranking, Splits};
use errand_metrics::matching::Scores;
use serde::{Serialize, Serializer};

use super::ranking::{AllRankers, USELESS_VECTORS, exactness};
use super::{Lexicon, Method, Predictions, Settings, holds};
use crate::Error;

/// What is evaluated, and how.
#[derive(Clone, Debug, PartialEq)]
pub struct Protocol {
    /// The rows.
    pub methods: Vec<Method>,
    /// How the methods run.
    pub settings: Settings,
    /// How the gold places are divided.
    pub splits: Splits,
    /// Score only the gold places that the paper's matrix holds, as the paper does. Otherwise a place that a method
    /// does not know scores 0.
    pub held_only: bool,
}

impl Default for Protocol {
    fn default() -> Self {
        Self { methods: Method::usual(), settings: Settings::default(), splits: Splits::default(), held_only: false }
    }
}

impl Protocol {
    /// Adds a row for another program's rankings, and one for the default ranker, which they are tested against.
    pub fn add_predictions(&mut self, predictions: Predictions) {
        if !self.methods.contains(&Method::Default) {
            self.methods.push(Method::Default);
        }
        self.methods.push(Method::Predictions(predictions.into()));
    }

    /// The places that are scored, in their folds.
    pub fn cross_validation<'a>(&self, profile: &Profile, gold: &'a Gold) -> CrossValidation<'a> {
        let places = gold.accepted().filter(|place| !self.held_only || holds(&profile.kept, place));
        CrossValidation::new(places.collect(), self.splits)
    }
}

/// The result of one method.
#[derive(Clone, Debug, Serialize)]
pub struct MethodScores {
    /// The method.
    #[serde(skip)]
    pub method: Method,
    /// The means over the places.
    #[serde(flatten)]
    pub mean: Scores,
    /// The 95% bootstrap interval of each mean, by its name: `mrr_e`.
    pub intervals: BTreeMap<String, [f64; 2]>,
    /// The p-value of a paired test of MRR_P against the best baseline, if that is another method.
    pub p: Option<f64>,
    /// The same against the default ranker.
    pub p_default: Option<f64>,
    /// If it took steps, how far they got.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub propagation: Option<String>,
    /// The number of places for which it gave no answer.
    pub unanswered: usize,
    /// Each place's mean over the folds that score it.
    pub places: BTreeMap<String, Scores>,
    /// Its ranking for each place, from a fold in which the place was scored.
    #[serde(skip)]
    pub examples: BTreeMap<String, Ranking>,
}

impl MethodScores {
    /// The p-value of a paired test that its MRR_P equals that of `other`, unless that is the same method.
    pub fn p_value(&self, other: &Self) -> Option<f64> {
        let by_place = |scores: &Self| PlaceScores(scores.places.values().copied().collect());
        by_place(self).p_value(&by_place(other)).filter(|_| self.method != other.method)
    }
}

/// The result of a cross-validation. It serialises as `errand goals eval --json` prints it.
#[derive(Clone, Debug, Serialize)]
pub struct Evaluation {
    /// The number of gold places that were scored.
    pub locations: usize,
    /// How many of them the paper's matrix holds.
    pub in_matrix: usize,
    /// How many of them have any pair.
    pub in_corpus: usize,
    /// The number of divisions into four folds.
    pub splits: usize,
    /// The name of the vectors, or "none".
    pub vectors: String,
    /// The name of the best baseline, which `p` tests against.
    pub baseline: Option<String>,
    /// The result of each method that ran.
    #[serde(serialize_with = "by_name")]
    pub methods: Vec<MethodScores>,
    /// For the name of each other method, what it lacks and how to get it.
    pub missing: BTreeMap<String, String>,
    /// What a reader of the figures must know.
    pub notes: Vec<String>,
    /// The methods that were asked for, in order.
    #[serde(skip)]
    pub rows: Vec<Method>,
}

fn by_name<S: Serializer>(methods: &[MethodScores], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(methods.iter().map(|scores| (scores.method.name(), scores)))
}

/// Scores the methods of `protocol` by four-fold cross-validation on the accepted places of `gold`.
pub fn evaluate(profile: &Profile, gold: &Gold, lexicon: &Lexicon, protocol: &Protocol) -> Result<Evaluation, Error> {
    let validation = protocol.cross_validation(profile, gold);
    let held_by = |pairs| validation.places().iter().filter(|place| holds(pairs, place)).count();
    let mut evaluation = Evaluation {
        locations: validation.places().len(),
        in_matrix: held_by(&profile.kept),
        in_corpus: held_by(&profile.all),
        splits: protocol.splits.count,
        vectors: lexicon.vectors().into(),
        baseline: None,
        methods: Vec::new(),
        missing: BTreeMap::new(),
        notes: Vec::new(),
        rows: protocol.methods.clone(),
    };
    if evaluation.in_corpus == 0 {
        return Err(Error::NoGoldPlaces(gold.accepted().count()));
    }

    let rankers = AllRankers::new(profile, lexicon.resources(), protocol.settings, validation.questions());
    let (mut seed_use, mut names) = (None, BTreeSet::new());
    for method in &protocol.methods {
        if !names.insert(method.name()) {
            let why = "two methods in the table have this name; name each once".into();
            return Err(Error::GoalMethod { method: method.name(), why });
        }
        if let Some(why) = lexicon.lacks(method) {
            evaluation.missing.insert(method.name(), why);
            continue;
        }
        let answers = rankers.rank(method)?;
        if rankers.vectors_are_useless(method)? {
            evaluation.notes.push(format!("{method} ran without vectors, as {} {USELESS_VECTORS}.", lexicon.vectors()));
        }
        seed_use = answers.seed_use.or(seed_use);
        let propagation = exactness(&answers, &protocol.settings);
        evaluation.methods.push(MethodScores { propagation, ..score(method, &validation, answers.rankings) });
    }

    let baseline = evaluation.best(Method::is_baseline).cloned();
    let default = evaluation.scores(&Method::Default).cloned();
    for scores in &mut evaluation.methods {
        scores.p = baseline.as_ref().and_then(|baseline| scores.p_value(baseline));
        scores.p_default = default.as_ref().and_then(|default| scores.p_value(default));
    }
    evaluation.baseline = baseline.map(|baseline| baseline.method.name());
    evaluation.notes.splice(..0, super::table::notes(&evaluation, seed_use));
    Ok(evaluation)
}

/// The figures of one method, as yet without tests.
fn score(method: &Method, validation: &CrossValidation, rankings: Vec<Vec<Ranking>>) -> MethodScores {
    let names = || validation.places().iter().map(|place| place.location.clone());
    let scores = validation.score(&rankings);
    let mut intervals = BTreeMap::new();
    for (at, figure) in Scores::NAMES.iter().enumerate() {
        if let Some(estimate) = scores.estimate(|scores| scores.values()[at]) {
            intervals.insert(figure.to_lowercase(), [estimate.low, estimate.high]);
        }
    }
    let examples = validation.first_rankings(rankings);
    MethodScores {
        method: method.clone(),
        mean: scores.mean(),
        intervals,
        p: None,
        p_default: None,
        propagation: None,
        unanswered: examples.iter().filter(|ranking| ranking.activities.is_empty()).count(),
        places: names().zip(scores.0).collect(),
        examples: names().zip(examples).collect(),
    }
}

impl Evaluation {
    /// The scores of `method`, if it ran.
    pub fn scores(&self, method: &Method) -> Option<&MethodScores> {
        self.methods.iter().find(|scores| scores.method == *method)
    }

    /// The scores with the highest MRR_P, among the methods that ran and that `among` accepts.
    pub fn best(&self, among: impl Fn(&Method) -> bool) -> Option<&MethodScores> {
        self.methods.iter().filter(|scores| among(&scores.method)).max_by(|a, b| a.mean.mrr_p.total_cmp(&b.mean.mrr_p))
    }
}
