//! Cross-validates methods against gold answers and lays the scores out as the paper's Table 3.

use errand_artifacts::{Goals, Gold, Profile};
use errand_goal_acts::{CrossValidation, Method, PlaceScores, Rankers, Ranking, Settings, Splits};
use errand_metrics::matching::Scores;
use errand_report::{Cell, Table};
use serde_json::{Map, Value, json};

use super::{Error, Lexicon, holds, remarks};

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
        let methods = Method::PAPER.into_iter().chain([Method::Unseeded, Method::Default]).collect();
        Self { methods, settings: Settings::default(), splits: Splits::default(), held_only: false }
    }
}

/// The result of one method.
#[derive(Clone, Debug)]
pub struct Scored {
    /// Its scores, or what it lacks and how to get it.
    pub scores: Result<PlaceScores, String>,
    /// If it took steps, how far they got.
    pub exactness: Option<String>,
    /// Its ranking for each place, from a fold in which the place was scored.
    pub examples: Vec<Ranking>,
}

/// The result of a cross-validation.
#[derive(Clone, Debug)]
pub struct Evaluation {
    /// The gold places that were scored, in the order of each method's scores.
    pub places: Vec<String>,
    /// How many of them the paper's matrix holds.
    pub in_matrix: usize,
    /// How many of them have any pair.
    pub in_corpus: usize,
    /// The result of each method.
    pub methods: Vec<(Method, Scored)>,
    splits: usize,
    vectors: String,
    /// The seeds' answers that have a column, and all of them.
    seed_answers: Option<(usize, usize)>,
}

/// Scores the methods of `protocol` by four-fold cross-validation on the accepted places of `gold`.
pub fn evaluate(profile: &Profile, gold: &Gold, lexicon: &Lexicon, protocol: &Protocol) -> Result<Evaluation, Error> {
    let places = gold.accepted().filter(|place| !protocol.held_only || holds(&profile.kept, place));
    let validation = CrossValidation::new(places.collect(), protocol.splits);
    let held_by = |pairs| validation.places().iter().filter(|place| holds(pairs, place)).count();
    let mut evaluation = Evaluation {
        places: validation.places().iter().map(|place| place.location.clone()).collect(),
        in_matrix: held_by(&profile.kept),
        in_corpus: held_by(&profile.all),
        methods: Vec::new(),
        splits: protocol.splits.count,
        vectors: lexicon.vectors().into(),
        seed_answers: None,
    };
    if evaluation.in_corpus == 0 {
        return Err(Error::NothingToScore(gold.accepted().count()));
    }
    let rankers = Rankers::new(profile, lexicon.resources(), protocol.settings, validation.questions());
    for &method in &protocol.methods {
        let scored = match lexicon.lacks(method) {
            Some(why) => Scored { scores: Err(why), exactness: None, examples: Vec::new() },
            None => {
                let answers = rankers.rank(method).map_err(|error| remarks::failure(method, error))?;
                let used = answers.seed_use.map(|used| (used.answers_kept, used.answers));
                evaluation.seed_answers = used.or(evaluation.seed_answers);
                let exactness = remarks::exactness(&answers, &protocol.settings);
                let scores = Ok(validation.score(&answers.rankings));
                Scored { scores, exactness, examples: validation.first_rankings(answers.rankings) }
            }
        };
        evaluation.methods.push((method, scored));
    }
    Ok(evaluation)
}

/// The scores of finished rankings, such as another program's, on every accepted place of `gold`.
pub fn score(goals: &Goals, gold: &Gold) -> PlaceScores {
    let scores = gold.accepted().map(|place| {
        let ranked = goals.position(&place.location).map(|at| goals.place(at).ranked).unwrap_or_default();
        Scores::of(ranked.iter().map(|answer| &answer.activity), &place.answers)
    });
    PlaceScores(scores.collect())
}

impl Evaluation {
    /// The scores of `method`, if it ran.
    pub fn scores(&self, method: Method) -> Option<&PlaceScores> {
        self.methods.iter().find(|row| row.0 == method)?.1.scores.as_ref().ok()
    }

    /// The method with the highest MRR_P of those that ran and that `among` accepts.
    pub fn best(&self, among: impl Fn(Method) -> bool) -> Option<(Method, &PlaceScores)> {
        let ran = self.methods.iter().filter_map(|(method, scored)| Some((*method, scored.scores.as_ref().ok()?)));
        ran.filter(|(method, _)| among(*method)).max_by(|a, b| a.1.mean().mrr_p.total_cmp(&b.1.mean().mrr_p))
    }

    /// The p-value of `scores` against the best baseline, unless they are its own.
    pub fn p_value(&self, scores: &PlaceScores) -> Option<f64> {
        let (_, baseline) = self.best(Method::is_baseline).filter(|best| !std::ptr::eq(best.1, scores))?;
        scores.p_value(baseline)
    }

    /// The cells of a [table](Self::table)'s row after its name: each figure with its interval, then the p-value.
    pub fn cells(&self, scores: &PlaceScores) -> Vec<Cell> {
        let figure = |at: usize| scores.estimate(|scores| scores.values()[at]);
        let cell = |at| figure(at).map_or(Cell::Empty, |found| Cell::interval(found.mean, found.low, found.high, 3));
        (0..Scores::NAMES.len()).map(cell).chain([Cell::p_value(self.p_value(scores))]).collect()
    }

    /// A row for each method. `data` names the corpus and the gold answers.
    pub fn table(&self, data: impl Into<String>) -> Table {
        let columns = ["Method"].into_iter().chain(Scores::NAMES).chain(["p"]);
        let mut table = Table::new("goals", "Goal activities by cross-validation", data, columns);
        table.plot = Some(2);
        for (method, scored) in &self.methods {
            match &scored.scores {
                Ok(scores) => table.row([method.to_string().into()].into_iter().chain(self.cells(scores))),
                Err(why) => table.missing(method.to_string(), why),
            }
        }
        table.note(format!(
            "{} gold places scored, of which the paper's matrix holds {} and the corpus {}; a missing place scores 0. \
             Four folds, one of them the seeds, over {} split(s). Vectors: {}.",
            self.places.len(),
            self.in_matrix,
            self.in_corpus,
            self.splits,
            self.vectors
        ));
        let test =
            self.best(Method::is_baseline).map(|(best, _)| format!(" p is a paired test of MRR_P against {best}."));
        table.note(format!("Brackets are 95% bootstrap intervals over places.{}", test.unwrap_or_default()));
        if let Some((default, (best, paper))) = self.scores(Method::Default).zip(self.best(|m| !m.reads_all_pairs()))
            && paper.mean().mrr_p > 0.0
        {
            let (ratio, p) = (default.mean().mrr_p / paper.mean().mrr_p, Cell::p_value(default.p_value(paper)));
            table.note(format!(
                "The default's MRR_P is {ratio:.2} times that of the best paper method, {best} (p {p})."
            ));
        }
        if let Some((kept, all)) = self.seed_answers {
            table.note(format!("As seeds of the AP methods, {kept} of {all} gold answers have a column."));
        }
        for (method, scored) in &self.methods {
            scored.exactness.iter().for_each(|exactness| table.note(format!("{method} {exactness}.")));
        }
        table
    }

    /// The same as JSON. A method that did not run is under `missing`, with the reason.
    pub fn json(&self) -> Value {
        let (mut methods, mut missing) = (Map::new(), Map::new());
        for (method, scored) in &self.methods {
            match &scored.scores {
                Err(why) => missing.insert(method.name(), why.as_str().into()),
                Ok(scores) => {
                    let mut row = json!(scores.mean());
                    for (at, name) in Scores::NAMES.iter().enumerate() {
                        let found = scores.estimate(|scores| scores.values()[at]);
                        row["intervals"][name.to_lowercase()] = json!(found.map(|found| [found.low, found.high]));
                    }
                    row["p"] = json!(self.p_value(scores));
                    scored.exactness.iter().for_each(|exactness| row["propagation"] = exactness.as_str().into());
                    methods.insert(method.name(), row)
                }
            };
        }
        json!({
            "locations": self.places.len(),
            "in_matrix": self.in_matrix,
            "in_corpus": self.in_corpus,
            "splits": self.splits,
            "vectors": self.vectors,
            "baseline": self.best(Method::is_baseline).map(|(best, _)| best.name()),
            "methods": methods,
            "missing": missing,
        })
    }
}
