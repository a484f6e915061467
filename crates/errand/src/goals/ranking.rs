//! Answers a set of questions by any [`Method`], with the work that methods share done once.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

use errand_artifacts::Profile;
use errand_goal_acts::{Answers, GoalRanker, Question, Rankers, Ranking, RankingInput, Resources};
use errand_labelprop::Stop;
use errand_places::DefaultRanker;

use super::{Lexicon, Method, Settings, Vectors};
use crate::{Context, Error};

/// What is said of vectors, after their name, that the default ranker could not use.
pub(super) const USELESS_VECTORS: &str = "has no vector for the places or for the verbs of this corpus";

/// A profile and some questions, ready to be answered.
pub(super) struct AllRankers<'a> {
    profile: &'a Profile,
    resources: Resources<'a>,
    settings: Settings,
    questions: &'a [Question<'a>],
    paper: Rankers<'a>,
    default: OnceCell<DefaultRanker<'a>>,
    default_on_matrix: OnceCell<DefaultRanker<'a>>,
}

impl<'a> AllRankers<'a> {
    pub fn new(profile: &'a Profile, resources: Resources<'a>, settings: Settings, questions: &'a [Question]) -> Self {
        let paper = Rankers::new(profile, resources, settings.paper, questions);
        Self {
            profile,
            resources,
            settings,
            questions,
            paper,
            default: OnceCell::new(),
            default_on_matrix: OnceCell::new(),
        }
    }

    /// The name of the vectors that `method` used, for the record. If they were of no use, it warns and says so.
    pub fn vectors_used(&self, context: &Context, method: &Method, lexicon: &Lexicon) -> Result<String, Error> {
        if !method.takes_vectors() {
            return Ok(Vectors::None.name());
        }
        if self.vectors_are_useless(method)? {
            context.warn(format!("{} {USELESS_VECTORS}", lexicon.vectors()));
            return Ok(format!("none, as {} {USELESS_VECTORS}", lexicon.vectors()));
        }
        Ok(lexicon.vectors().into())
    }

    /// Whether `method` is the default ranker and was given vectors that it could not use.
    pub fn vectors_are_useless(&self, method: &Method) -> Result<bool, Error> {
        let was_given = method.is_default_ranker() && self.resources.embedder.is_some();
        Ok(was_given && !self.default_ranker(method)?.uses_vectors())
    }

    /// The default ranker, prepared for the pairs that `method` reads.
    pub fn default_ranker(&self, method: &Method) -> Result<&DefaultRanker<'a>, Error> {
        let cell = if method.reads_matrix() { &self.default_on_matrix } else { &self.default };
        if let Some(ranker) = cell.get() {
            return Ok(ranker);
        }
        let ranker = DefaultRanker::new(method.pairs_of(self.profile), self.resources.embedder, self.settings.parts)?;
        Ok(cell.get_or_init(|| ranker))
    }

    /// Answers every question by `method`.
    pub fn rank(&self, method: &Method) -> Result<Answers, Error> {
        let rankings = match method {
            Method::Paper(paper) => return self.paper.rank(*paper).map_err(|error| failure(method, error)),
            Method::Similarity(own) => return self.paper.rank_with_own(&**own).map_err(|error| failure(method, error)),
            Method::Default | Method::DefaultOnMatrix => {
                let ranker = self.default_ranker(method)?;
                self.questions.iter().map(|question| ranker.rank(question, self.settings.paper.depth)).collect()
            }
            Method::Unseeded => self.rank_without_seeds(self.default_ranker(method)?),
            Method::Ranker(own) => self.rank_by_own(&**own)?,
            Method::Predictions(predictions) => predictions.rankings(self.questions)?,
        };
        Ok(Answers { rankings, ..Answers::default() })
    }

    /// Without seeds a place has one ranking, however many questions ask for it.
    fn rank_without_seeds(&self, ranker: &DefaultRanker) -> Vec<Vec<Ranking>> {
        let places: BTreeSet<&str> = self.questions.iter().flat_map(|question| question.places.clone()).collect();
        let all = Question { seeds: Vec::new(), places: places.iter().copied().collect() };
        let ranked: BTreeMap<_, _> = places.into_iter().zip(ranker.rank(&all, self.settings.paper.depth)).collect();
        let answer = |question: &Question| question.places.iter().map(|place| ranked[place].clone()).collect();
        self.questions.iter().map(answer).collect()
    }

    fn rank_by_own(&self, ranker: &dyn GoalRanker) -> Result<Vec<Vec<Ranking>>, Error> {
        let input = RankingInput { profile: self.profile, resources: self.resources, depth: self.settings.paper.depth };
        let fault = |why: String| Error::GoalMethod { method: ranker.name(), why };
        let mut answers = Vec::new();
        for question in self.questions {
            let mut rankings = ranker.rank(input, question).map_err(|error| fault(error.to_string()))?;
            let (given, asked) = (rankings.len(), question.places.len());
            if given != asked {
                return Err(fault(format!("it gave {given} ranking(s) for {asked} place(s); give one for each")));
            }
            for ranking in &mut rankings {
                ranking.activities.truncate(input.depth);
            }
            answers.push(rankings);
        }
        Ok(answers)
    }
}

/// The steps that were taken, whether they converged, and the error of A.
pub(super) fn exactness(answers: &Answers, settings: &Settings) -> Option<String> {
    let outcome = answers.outcome?;
    let loops = if settings.paper.schedule.self_loops { " with self-loops" } else { "" };
    let steps = match settings.paper.schedule.stop {
        Stop::After(_) => format!("stopped after {} steps{loops}, as set", outcome.steps),
        Stop::Within(_) if outcome.converged => format!("converged in {} steps{loops}", outcome.steps),
        Stop::Within(_) => format!("was capped at {} steps{loops} and did not converge", outcome.steps),
    };
    let residual = format!(
        "residual (share of a profile not yet from a seed) {:.2e} at most, {:.2e} on average",
        outcome.residual, outcome.mean_residual
    );
    let weights = answers.weights.map(|(kept, error)| format!("; A keeps {kept} weights, each row within {error:.1e}"));
    Some(format!("{steps}; {residual}{}", weights.unwrap_or_default()))
}

/// The error for a method of the paper whose graph is too large, or whose resources are faulty.
fn failure(method: &Method, error: errand_goal_acts::Error) -> Error {
    let why = match error {
        errand_goal_acts::Error::Vectors(error) => return error.into(),
        errand_goal_acts::Error::Propagation(errand_labelprop::Error::TooManyNodes(_)) => {
            format!("{error}; raise --min-location in `errand profile`")
        }
        other => other.to_string(),
    };
    Error::GoalMethod { method: method.name(), why }
}
