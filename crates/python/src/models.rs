//! Python functions as errand's cloze model, goal ranker and embedder.
//!
//! `errand._models` has wrapped each user's object in a function of the plain values used here.

use std::collections::{BTreeMap, HashMap};

use errand::artifacts::{Chain, Event};
use errand::cloze::{Fold, Grader, Learner, Outcome, Test};
use errand::goals::{
    Activity, Embedder, EmbedderError, Embeddings, GoalRanker, GoldPlace, Question, RankerError, Ranking, RankingInput,
};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::job::call_python;

/// The gaps that a cloze model is asked about at once.
const GAPS_IN_A_BATCH: usize = 1024;

/// Scores by name, as a model gives them for one gap or place.
type Scores = HashMap<String, f64>;

/// A function with the name of its row in tables.
#[derive(FromPyObject)]
pub struct Named(pub String, pub Py<PyAny>);

/// Checks that a model gave `answers` to all that it was `asked`.
fn one_each<T>(name: &str, answers: Vec<T>, asked: usize) -> PyResult<Vec<T>> {
    if answers.len() != asked {
        return Err(PyValueError::new_err(format!(
            "{name} gave {} answers where {asked} were asked for",
            answers.len()
        )));
    }
    Ok(answers)
}

/// `train(stories)` returns `predict(gaps)`.
impl Learner for Named {
    fn name(&self) -> String {
        self.0.clone()
    }

    fn train_and_test(&self, fold: &Fold) -> Outcome {
        let events = &fold.training.chains.events;
        let names =
            |chain: &[Event]| chain.iter().map(|event| events[event.kind as usize].as_str()).collect::<Vec<_>>();
        let of_story = |chains: &[Chain]| chains.iter().map(|chain| names(&chain.events)).collect::<Vec<_>>();
        let stories: Vec<_> = fold.training.stories.iter().map(|story| of_story(&story.chains)).collect();
        let predict = call_python(|python| self.1.call1(python, (stories,)));

        let grader = Grader::new(&fold.training, &fold.tests, fold.choices.as_ref());
        let mut grades = Vec::new();
        for batch in fold.tests.chunks(GAPS_IN_A_BATCH) {
            let gaps: Vec<_> =
                batch.iter().map(Test::gap).map(|gap| (names(gap.before()), names(gap.after()))).collect();
            let answers: Vec<Scores> =
                call_python(|python| one_each(&self.0, predict.call1(python, (gaps,))?.extract(python)?, batch.len()));
            for scores in answers {
                // As for a model in Rust, NaN is the lowest score.
                let known = |(name, score): (String, f64)| {
                    Some((events.binary_search(&name).ok()? as u32, score.max(f64::NEG_INFINITY)))
                };
                grades.push(grader.grade_scores(grades.len(), &scores.into_iter().filter_map(known).collect()));
            }
        }
        let ranks = grades.iter().map(|grade| grade.rank).collect();
        Outcome::new(fold, ranks, grades.iter().filter_map(|grade| grade.credit).collect())
    }

    /// One Python object is trained for every fold, so the folds take turns.
    fn cross_validate(&self, folds: &[Fold], fold_done: &(dyn Fn() + Sync)) -> Outcome {
        folds.iter().map(|fold| self.train_and_test(fold)).inspect(|_| fold_done()).collect()
    }
}

/// `rank(pairs, seeds, places)` returns the scores of activities for each place.
impl GoalRanker for Named {
    fn name(&self) -> String {
        self.0.clone()
    }

    fn rank(&self, input: RankingInput, question: &Question) -> Result<Vec<Ranking>, RankerError> {
        let all = &input.profile.all;
        let activities: Vec<String> = all.activities.iter().map(Activity::to_string).collect();
        let pairs = all.pairs.iter().map(|pair| {
            let (place, activity) = (&all.locations[pair.location as usize], &activities[pair.activity as usize]);
            (place, activity, pair.counts.total(), pair.counts.documents)
        });
        let votes = |seed: &GoldPlace| -> BTreeMap<String, u32> {
            seed.answers.iter().map(|(activity, votes)| (activity.to_string(), *votes)).collect()
        };
        let seeds: BTreeMap<_, _> = question.seeds.iter().map(|seed| (&seed.location, votes(seed))).collect();
        let answers: Vec<Scores> = call_python(|python| {
            let answers = self.1.call1(python, (pairs.collect::<Vec<_>>(), seeds, &question.places))?;
            one_each(&self.0, answers.extract(python)?, question.places.len())
        });

        let known: HashMap<&String, &Activity> = activities.iter().zip(&all.activities).collect();
        let activity = |name: &String| known.get(name).copied().cloned().or_else(|| errand::lexicon::activity(name));
        let scored = |(name, score): (String, f64)| Some((activity(&name)?, score)).filter(|_| score.is_finite());
        Ok(answers.into_iter().map(|scores| Ranking::of(scores.into_iter().filter_map(scored))).collect())
    }
}

/// `embed(phrases)` returns the length of a vector, and the bytes of all the vectors as 32-bit floats.
impl Embedder for Named {
    fn embed(&self, phrases: &[&str]) -> Result<Embeddings, EmbedderError> {
        if phrases.is_empty() {
            return Ok(Embeddings::default());
        }
        let (dimension, bytes): (usize, pyo3::pybacked::PyBackedBytes) =
            call_python(|python| self.1.call1(python, (phrases,))?.extract(python));
        let numbers: Vec<f32> = bytes.as_chunks().0.iter().copied().map(f32::from_ne_bytes).collect();
        let mut embeddings = Embeddings::new(dimension);
        numbers.chunks(dimension).for_each(|vector| embeddings.push(vector));
        Ok(embeddings)
    }
}
