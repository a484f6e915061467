//! Training: group the stories, count them, and fit the weights.

use errand_narrative_chains::Corpus;
use rayon::prelude::*;

use super::counts::Counts;
use super::features::{FEATURES, Feature, Source};
use super::fit::{self, Network};
use super::scenario::{self, ScenarioClassifier};
use super::stored::Statistics;
use super::units::Units;
use super::{Part, Ranker, examples};

/// What a verb such as "want" or "start" loses, so that it must be some four times as likely as an action to beat it.
/// It was chosen on InScript's development stories.
pub(super) const BACKGROUND_VERB_PENALTY: f32 = 1.3;

/// Of a larger corpus, evenly spaced stories with about this many events are counted. It bounds memory.
const MOST_COUNTED_EVENTS: usize = 1_000_000;

impl Ranker {
    /// Learns from `training`. The stories of `prior`, from other scenarios, add evidence but no candidates.
    ///
    /// The result depends a little on the order of the stories; [`Corpus::distinct`] settles that.
    pub fn train(training: &Corpus, prior: &[Corpus]) -> Self {
        Self::train_without(training, prior, &[])
    }

    /// The same, with some parts left out.
    pub fn train_without(training: &Corpus, prior: &[Corpus], without: &[Part]) -> Self {
        let counted = training.sample(MOST_COUNTED_EVENTS);
        let scenarios =
            if without.contains(&Part::Scenarios) { vec![counted.clone()] } else { scenario::group(&counted) };
        let mut background: Vec<Corpus> = prior.iter().map(|corpus| corpus.sample(MOST_COUNTED_EVENTS)).collect();
        let mut features: Vec<&Feature> = FEATURES.iter().filter(|feature| !feature.is_in_any(without)).collect();
        if scenarios.len() > 1 {
            background.push(counted);
        } else {
            features.retain(|feature| !feature.needs_scenarios);
        }

        let units = Units::new(&training.chains.events);
        let count = |corpora: &[Corpus], source| Counts::new(corpora, &units, &Feature::cues_of(&features, source));
        let count_scenario = |stories: &Corpus| count(std::slice::from_ref(stories), Source::Scenario);
        let (scenario_counts, background) = rayon::join(
            || scenarios.par_iter().map(count_scenario).collect(),
            || count(&background, Source::Background),
        );
        let statistics = Statistics {
            events: training.chains.events.clone(),
            frequencies: training.frequencies(),
            classifier: ScenarioClassifier::new(&scenarios, !without.contains(&Part::Story)),
            scenarios: scenario_counts,
            background,
            background_verb_penalty: if without.contains(&Part::Actions) { 0.0 } else { BACKGROUND_VERB_PENALTY },
        };
        features.retain(|feature| statistics.has_counts_for(feature));

        let initial_weights = features.iter().map(|feature| feature.initial_weight).collect();
        let unfitted = Self::new(statistics, units, features, initial_weights, None);
        let examples = examples::of(&unfitted, &scenarios);
        let weights = fit::linear(&unfitted.weights, &examples);
        let network = (!without.contains(&Part::Network)).then(|| Network::fit(&weights, examples));
        Self::new(unfitted.statistics, unfitted.units, unfitted.features, weights, network)
    }
}
