//! errand's default cloze model: a log-linear ranker over smoothed counts, with nothing to tune.
//!
//! P(e | gap) ∝ exp(w · f(e, gap) + g(f(e, gap))), where f are the features, w their weights, and g a small network
//! that is applied to the best candidates only. Labels of relevance are never read.
//!
//! | Step | Module |
//! |---|---|
//! | Group the training stories by scenario, and tell which of them a gap is in | `scenario` |
//! | Describe a gap by its cues, such as the events before it | `cues` |
//! | Count which events fill the gaps that have each cue, in each scenario and in the background | `counts`, `table` |
//! | Turn counts into the values of named features | `features`, `evidence` |
//! | Fit w and g on the training stories, each left out of the counts in turn | `examples`, `fit` |
//!
//! The *background* is the stories of the prior and, if there are several scenarios, all the training stories.

mod counts;
mod cues;
mod evidence;
mod examples;
mod features;
mod fit;
mod learner;
mod parts;
mod scenario;
mod stored;
mod table;
mod train;
mod units;
mod verbs;
mod version_1;

use std::cell::RefCell;
use std::sync::OnceLock;

use errand_kernels::top_k;
use errand_narrative_chains::{ClozeModel, Gap, verb_and_role};

use self::counts::{CountsView, Totals};
use self::evidence::{Evidence, Sources};
use self::features::{Feature, Formula, Source};
use self::fit::{Network, softmax};
pub use self::learner::DefaultLearner;
pub use self::parts::Part;
use self::scenario::ScenarioChoice;
use self::stored::Statistics;
use self::units::Units;
pub(crate) use self::verbs::is_background;
pub use self::version_1::RankerVersion1;

/// How many of the best candidates the network reorders.
const SHORTLIST: usize = 128;

/// The default cloze model. It reads a gap by its events' names, so the gap may come from any chains; its scores are
/// for [`Ranker::events`].
#[derive(Clone, Debug)]
pub struct Ranker {
    statistics: Statistics,
    /// The features in use, and the linear weight of each.
    features: Vec<&'static Feature>,
    weights: Vec<f32>,
    network: Option<Network>,
    units: Units,
    background_totals: Vec<Totals>,
    /// For each scenario, worked out when a gap first falls in it.
    prepared: Vec<OnceLock<PreparedScenario>>,
}

/// What all the gaps of one scenario share.
#[derive(Clone, Debug)]
struct PreparedScenario {
    totals: Vec<Totals>,
    /// For each unit, the part of its score that does not depend on the gap; −∞ for an event that is no candidate.
    base_scores: Vec<f32>,
}

impl Ranker {
    fn new(
        statistics: Statistics,
        units: Units,
        features: Vec<&'static Feature>,
        weights: Vec<f32>,
        network: Option<Network>,
    ) -> Self {
        let background_totals = statistics.background.dense_totals(&units);
        let prepared = vec![OnceLock::new(); statistics.scenarios.len()];
        Self { statistics, features, weights, network, units, background_totals, prepared }
    }

    /// The vocabulary that it was trained over, sorted.
    pub fn events(&self) -> &[String] {
        &self.statistics.events
    }

    /// How often the event at `index` of [`Self::events`] occurred in training.
    pub fn frequency(&self, index: u32) -> u32 {
        self.statistics.frequencies[index as usize]
    }

    /// The number of scenarios whose counts it keeps apart.
    pub fn scenarios(&self) -> usize {
        self.statistics.scenarios.len()
    }

    /// The `count` likeliest events for `gap` with their probabilities, the likeliest first.
    pub fn predict(&self, gap: &Gap, count: usize) -> Vec<(&str, f32)> {
        let mut scores = vec![0.0; self.events().len()];
        self.score(gap, &mut scores);
        let events = best_candidates(&scores, count);
        softmax(&mut scores);
        events.into_iter().map(|event| (self.events()[event as usize].as_str(), scores[event as usize])).collect()
    }

    fn prepared(&self, scenario: usize) -> &PreparedScenario {
        self.prepared[scenario].get_or_init(|| {
            let totals = self.statistics.scenarios[scenario].dense_totals(&self.units);
            PreparedScenario { base_scores: self.base_scores(&totals), totals }
        })
    }

    fn base_scores(&self, scenario_totals: &[Totals]) -> Vec<f32> {
        let mut scores = vec![0.0; self.units.count()];
        for (feature, weight) in self.features.iter().zip(&self.weights) {
            let Formula::OfTotals { source, level, value } = feature.formula else { continue };
            let totals = if source == Source::Scenario { scenario_totals } else { &self.background_totals };
            // Most units are absent from any one scenario.
            let if_absent = value(Totals::default());
            for (unit, (score, &totals)) in (0..).zip(scores.iter_mut().zip(totals)) {
                if self.units.level(unit) == level {
                    *score += weight * if totals.occurrences == 0 { if_absent } else { value(totals) };
                }
            }
        }
        for ((score, name), &frequency) in scores.iter_mut().zip(self.events()).zip(&self.statistics.frequencies) {
            if frequency == 0 {
                *score = f32::NEG_INFINITY;
            } else if is_background(verb_and_role(name).0) {
                *score -= self.statistics.background_verb_penalty;
            }
        }
        scores
    }

    /// All the counts, for a gap in `scenario`.
    fn sources(&self, scenario: usize) -> Sources<'_> {
        Sources {
            units: &self.units,
            features: &self.features,
            scenario: CountsView::new(&self.statistics.scenarios[scenario], &self.prepared(scenario).totals),
            background: CountsView::new(&self.statistics.background, &self.background_totals),
        }
    }

    /// Sets each event's score to w · f. The features of the gap alone are left out, as they move all scores alike.
    fn score_linearly(&self, scenario: usize, evidence: &Evidence, unit_scores: &mut Vec<f32>, scores: &mut [f32]) {
        unit_scores.clone_from(&self.prepared(scenario).base_scores);
        for found in &evidence.values {
            unit_scores[found.unit as usize] += self.weights[found.feature as usize] * found.value;
        }
        for (event, score) in (0..self.events().len() as u32).zip(scores) {
            let [event, verb, role] = self.units.of(event).map(|unit| unit_scores[unit as usize]);
            *score = event + verb + role;
        }
    }
}

impl ClozeModel for Ranker {
    fn score(&self, gap: &Gap, scores: &mut [f32]) {
        // Both are as long as the vocabulary, so they are kept from one gap to the next.
        thread_local!(static WORKSPACE: RefCell<(Evidence, Vec<f32>)> = RefCell::default());
        WORKSPACE.with_borrow_mut(|(evidence, unit_scores)| {
            let choice: ScenarioChoice = self.statistics.classifier.choose(gap, None);
            let sources = self.sources(choice.scenario);
            evidence.gather(&sources, gap, choice);
            self.score_linearly(choice.scenario, evidence, unit_scores, scores);

            let Some(network) = &self.network else { return };
            let shortlist = best_candidates(scores, SHORTLIST);
            let corrections = network.corrections(&evidence.rows(&sources, &shortlist));
            // The candidates off the list are taken to need what its last quarter needs on average.
            let last_quarter = &corrections[corrections.len() * 3 / 4..];
            let off_the_list = last_quarter.iter().sum::<f32>() / last_quarter.len() as f32;
            for (&event, correction) in shortlist.iter().zip(&corrections) {
                scores[event as usize] += correction - off_the_list;
            }
        });
    }
}

/// The candidates with the `count` highest scores, the highest first.
fn best_candidates(scores: &[f32], count: usize) -> Vec<u32> {
    let candidates = (0_u32..).zip(scores.iter().copied()).filter(|&(_, score)| score > f32::NEG_INFINITY);
    top_k(candidates, count).into_iter().map(|(event, _)| event).collect()
}
