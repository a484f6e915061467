//! Ranks the built-in knowledge from three sources: the default ranker on a corpus, a language model, and the
//! model-written list of everyday places.
//!
//! Each source proposes activities for a place. A logistic regression on what all three say of an activity gives the
//! chance that it matches people's answers exactly:
//!
//! ```text
//! score(activity | place) = σ(w · features(activity, place))
//! ```
//!
//! Many places lack a source, so there is one w for each set of sources. All are fitted on the model-labelled places,
//! each time that the knowledge is built.

use std::collections::BTreeMap;

use errand_artifacts::{Activity, GoldPlace, RankedActivity};
use errand_metrics::matching::Match;
use foldhash::HashMap;

use crate::logistic::{Example, L2Penalty, Logistic};

/// Added to a probability before its logarithm. It is about the least that the beam search keeps.
const FLOOR: f32 = 2e-4;

/// The language model proposes an activity from this probability on.
const LEAST_PROPOSED: f32 = 2e-3;

/// Only the weights are fitted: all examples share one bias, which the penalty holds at 0.
const PENALTY: L2Penalty = L2Penalty { weights: 1.0, biases: 1e6 };

/// What the sources say of one place. Any of them may be empty.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    /// The default ranker's answers, with their evidence.
    pub ranker: Vec<RankedActivity>,
    /// The language model's activities, each scored by its probability. They need not all be real ones.
    pub language_model: Vec<RankedActivity>,
    /// Those of them that may be offered although no other source has them.
    pub plausible: Vec<Activity>,
    /// The model-written answers, the most usual first.
    pub written: Vec<RankedActivity>,
}

/// Which of the two sources that a place can lack it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Available {
    ranker: bool,
    written: bool,
}

impl Sources {
    fn available(&self) -> Available {
        Available { ranker: !self.ranker.is_empty(), written: !self.written.is_empty() }
    }
}

/// What one source says of one activity: the sum of its scores for the activity, for its verb and for its noun.
#[derive(Clone, Copy, Default)]
struct Support {
    whole: f32,
    verb: f32,
    noun: f32,
}

impl Support {
    fn of<'a>(activity: &Activity, scored: impl Iterator<Item = (&'a Activity, f32)>) -> Self {
        let mut support = Self::default();
        for (other, score) in scored {
            support.whole += if other == activity { score } else { 0.0 };
            support.verb += if other.verb == activity.verb { score } else { 0.0 };
            support.noun += if other.noun.is_some() && other.noun == activity.noun { score } else { 0.0 };
        }
        if activity.noun.is_none() {
            support.noun = support.whole;
        }
        support
    }
}

/// All that is known of one activity at one place.
struct ActivityEvidence {
    is_bare: bool,
    purposes: f32,
    mentions: f32,
    ranker: Support,
    language_model: Support,
    /// The language model's mean probability of it over all places.
    usual_probability: f32,
    /// An answer's score here is 1 / its rank.
    written: Support,
}

type Formula = fn(&ActivityEvidence) -> f32;

const FEATURES: [(&str, Formula); 15] = [
    ("constant", |_| 1.0),
    ("bare", |activity| f32::from(activity.is_bare)),
    ("purposes", |activity| activity.purposes.ln_1p()),
    ("mentions", |activity| activity.mentions.ln_1p()),
    ("ranker", |activity| log_probability(activity.ranker.whole)),
    ("ranker_verb", |activity| log_probability(activity.ranker.verb)),
    ("ranker_noun", |activity| log_probability(activity.ranker.noun)),
    ("language_model", |activity| log_probability(activity.language_model.whole)),
    ("language_model_verb", |activity| log_probability(activity.language_model.verb)),
    ("language_model_noun", |activity| log_probability(activity.language_model.noun)),
    ("language_model_anywhere", |activity| log_probability(activity.usual_probability)),
    ("written", |activity| f32::from(activity.written.whole > 0.0)),
    ("written_reciprocal_rank", |activity| activity.written.whole),
    ("written_verb", |activity| f32::from(activity.written.verb > 0.0)),
    ("written_noun", |activity| f32::from(activity.written.noun > 0.0)),
];

/// The logarithm, shifted so that a probability of 0 gives 0.
fn log_probability(probability: f32) -> f32 {
    (probability / FLOOR).ln_1p()
}

type FeatureVector = [f32; FEATURES.len()];

/// The fitted weights.
pub struct Blend {
    models: BTreeMap<Available, Logistic<{ FEATURES.len() }>>,
    usual_probabilities: HashMap<Activity, f32>,
}

impl Blend {
    /// Fits the weights on `labelled` places. `all` are the sources of every place, labelled or not.
    pub fn fit(all: &[Sources], labelled: &[(&Sources, &GoldPlace)]) -> Self {
        let mut blend = Self { models: BTreeMap::new(), usual_probabilities: HashMap::default() };
        for answer in all.iter().flat_map(|sources| &sources.language_model) {
            *blend.usual_probabilities.entry(answer.activity.clone()).or_default() +=
                answer.score as f32 / all.len() as f32;
        }
        for (ranker, written) in [(false, false), (false, true), (true, false), (true, true)] {
            // A place that has more sources is an example too, with those hidden.
            let mut rows = Vec::new();
            for &(sources, labels) in labelled {
                let mut sources = sources.clone();
                sources.ranker.retain(|_| ranker);
                sources.written.retain(|_| written);
                if sources.available() == (Available { ranker, written }) {
                    for (answer, features) in blend.candidates(&sources) {
                        rows.push((features, Match::of(&answer.activity, &labels.answers) == Match::Exact));
                    }
                }
            }
            let examples: Vec<_> =
                rows.iter().map(|(features, answered)| Example { word: 0, features, answered: *answered }).collect();
            let model = Logistic { weights: FeatureVector::default(), biases: vec![0.0] }.fitted(&examples, PENALTY);
            blend.models.insert(Available { ranker, written }, model);
        }
        blend
    }

    /// The weights for places with and without each source, as text, for the record of how the knowledge was made.
    pub fn describe(&self) -> Vec<(String, String)> {
        let describe = |(available, model): (&Available, &Logistic<{ FEATURES.len() }>)| {
            let weights = FEATURES.iter().zip(model.weights).filter(|&(_, weight)| weight != 0.0);
            let weights: Vec<_> = weights.map(|((name, _), weight)| format!("{name} {weight:.2}")).collect();
            let with = |has| if has { "with" } else { "without" };
            (
                format!("weights {} sentences, {} list", with(available.ranker), with(available.written)),
                weights.join(", "),
            )
        };
        self.models.iter().map(describe).collect()
    }

    /// Every activity that a source proposes for the place, best first.
    pub fn rank(&self, sources: &Sources) -> Vec<RankedActivity> {
        let model = &self.models[&sources.available()];
        let scored = |(answer, features)| RankedActivity { score: model.probability(0, &features).into(), ..answer };
        let mut ranked: Vec<_> = self.candidates(sources).into_iter().map(scored).collect();
        ranked.sort_by(|a, b| b.score.total_cmp(&a.score));
        ranked
    }

    fn candidates(&self, sources: &Sources) -> Vec<(RankedActivity, FeatureVector)> {
        // The ranker's answer has the evidence, and the written one has the best wording.
        let mut answers: BTreeMap<&Activity, RankedActivity> = BTreeMap::new();
        let proposed = (sources.language_model.iter())
            .filter(|answer| answer.score as f32 >= LEAST_PROPOSED && sources.plausible.contains(&answer.activity));
        for answer in proposed.chain(&sources.ranker) {
            answers.insert(&answer.activity, answer.clone());
        }
        for written in sources.written.iter().rev() {
            let answer = answers.entry(&written.activity).or_insert_with(|| written.clone());
            answer.wording.clone_from(&written.wording);
            answer.model_written = true;
        }

        fn by_score(answers: &[RankedActivity]) -> impl Iterator<Item = (&Activity, f32)> {
            answers.iter().map(|answer| (&answer.activity, answer.score as f32))
        }
        let with_features = |answer: RankedActivity| {
            let by_rank =
                (1_u8..).zip(&sources.written).map(|(rank, answer)| (&answer.activity, f32::from(rank).recip()));
            let evidence = ActivityEvidence {
                is_bare: answer.activity.noun.is_none(),
                purposes: answer.counts.purposes() as f32,
                mentions: answer.counts.mentions() as f32,
                ranker: Support::of(&answer.activity, by_score(&sources.ranker)),
                language_model: Support::of(&answer.activity, by_score(&sources.language_model)),
                usual_probability: self.usual_probabilities.get(&answer.activity).copied().unwrap_or(0.0),
                written: Support::of(&answer.activity, by_rank),
            };
            (answer, FEATURES.map(|(_, formula)| formula(&evidence)))
        };
        answers.into_values().map(with_features).collect()
    }
}
