//! The default model: a log-linear ranker over smoothed counts, with nothing to tune.
//!
//! P(e | gap) ∝ exp(w · f(e, gap) + g(f(e, gap))). The features f are frequencies and the lifts of `evidence`; w is
//! fitted on the training stories, each left out of the counts in turn; and g is a small network that is applied to
//! the best candidates only. Labels of relevance are never read.

mod cues;
mod evidence;
mod features;
mod fit;
mod learner;
mod memory;
mod table;
mod train;
mod units;
mod verbs;

use std::cell::RefCell;

use errand_narrative_chains::{ClozeModel, Corpus, Gap, verb_and_role};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use self::evidence::{Evidence, SHAPE, STANDING, Sources};
pub use self::features::Part;
use self::features::{FEATURES, Feature};
use self::fit::{Network, dot};
pub use self::learner::DefaultLearner;
use self::memory::{Memory, Recall};
use self::units::Units;
pub(crate) use self::verbs::is_background;

/// How many candidates the network reorders.
const SHORTLIST: usize = 128;

/// What a verb such as "want" or "start" loses, so that it must be some four times as likely as an action to beat it.
const BACKGROUND_PENALTY: f32 = 1.3;

/// The weights of [`Sources::standing`] before fitting.
const STANDING_START: [f32; STANDING] = [0.7, 0.0, 0.0, -0.2, 0.1, 0.0, 0.0, 0.0];

/// The default script model. It reads a gap by its events' names, so the gap may come from any chains; its scores are
/// for [`Ranker::events`].
#[derive(Clone, Debug, PartialEq)]
pub struct Ranker {
    learned: Learned,
    units: Units,
    features: Vec<Feature>,
    /// The part of each event's score that is the same in every gap; −∞ if it is no candidate.
    standing: Vec<f32>,
}

/// What a file holds. The rest of a [`Ranker`] follows from it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Learned {
    events: Vec<String>,
    own: Memory,
    prior: Memory,
    without: Vec<Part>,
    weights: Vec<f32>,
    network: Option<Network>,
}

impl Ranker {
    /// Learns from `training`. The stories of `prior`, from other scenarios, add evidence but no candidates.
    pub fn train(training: &Corpus, prior: &[Corpus]) -> Self {
        Self::train_without(training, prior, &[])
    }

    /// The same, with some parts left out.
    pub fn train_without(training: &Corpus, prior: &[Corpus], without: &[Part]) -> Self {
        let (events, without) = (training.chains.events.clone(), without.to_vec());
        let units = Units::new(&events);
        let count = |corpora: &[Corpus], prior: bool| {
            Memory::new(
                corpora,
                &units,
                FEATURES.iter().filter(|f| f.is_prior() == prior && !without.contains(&f.part)),
            )
        };
        let (own, prior) = rayon::join(|| count(std::slice::from_ref(training), false), || count(prior, true));
        let mut learned = Learned { events, own, prior, without, weights: Vec::new(), network: None };
        let features = learned.features();
        learned.weights =
            STANDING_START.into_iter().chain([0.0; SHAPE]).chain(features.iter().map(|f| f.start)).collect();
        let unfitted = Self::new(learned, units);
        let examples = train::examples(&unfitted, training);
        let Self { mut learned, units, .. } = unfitted;
        learned.weights = fit::linear(&learned.weights, &examples);
        learned.network = (!learned.without.contains(&Part::Network)).then(|| Network::fit(&learned.weights, examples));
        Self::new(learned, units)
    }

    fn new(learned: Learned, units: Units) -> Self {
        let mut ranker = Self { features: learned.features(), learned, units, standing: Vec::new() };
        let (sources, Learned { events, weights, without, .. }) = (ranker.sources(), &ranker.learned);
        let standing = |(event, name): (u32, &String)| {
            let penalised = !without.contains(&Part::Actions) && is_background(verb_and_role(name).0);
            match sources.own.totals(event).occurrences {
                0 => f32::NEG_INFINITY,
                _ => dot(&sources.standing(event), &weights[..STANDING]) - BACKGROUND_PENALTY * f32::from(penalised),
            }
        };
        ranker.standing = (0..).zip(events).map(standing).collect();
        ranker
    }

    /// The vocabulary that it was trained over, sorted.
    pub fn events(&self) -> &[String] {
        &self.learned.events
    }

    /// How often the event at `index` of [`Self::events`] occurred in training.
    pub fn frequency(&self, index: u32) -> u32 {
        self.sources().own.totals(index).occurrences
    }

    /// The `count` likeliest events for `gap` with their probabilities, the likeliest first.
    pub fn predict(&self, gap: &Gap, count: usize) -> Vec<(&str, f32)> {
        let mut scores = vec![0.0; self.events().len()];
        self.score(gap, &mut scores);
        let events = best(&scores, count);
        fit::softmax(&mut scores);
        events.into_iter().map(|event| (self.events()[event as usize].as_str(), scores[event as usize])).collect()
    }

    fn sources(&self) -> Sources<'_> {
        let [own, prior] = [&self.learned.own, &self.learned.prior].map(|all| Recall { all, forgotten: None });
        Sources { units: &self.units, features: &self.features, own, prior }
    }

    fn score_linearly(&self, evidence: &Evidence, by_unit: &mut Vec<f32>, scores: &mut [f32]) {
        by_unit.clear();
        by_unit.resize(self.units.count, 0.0);
        for &(unit, feature, value) in &evidence.values {
            by_unit[unit as usize] += self.learned.weights[feature as usize] * value;
        }
        let events = self.standing.iter().zip(&*by_unit).zip(&self.units.parts);
        for (score, ((standing, own), &[verb, role])) in scores.iter_mut().zip(events) {
            *score = standing + own + by_unit[verb as usize] + by_unit[role as usize];
        }
    }
}

impl Learned {
    /// The features that have something to go on.
    fn features(&self) -> Vec<Feature> {
        let usable = |feature: &&Feature| {
            let memory = if feature.is_prior() { &self.prior } else { &self.own };
            !self.without.contains(&feature.part) && feature.cues().all(|cue| !memory.tables[cue as usize].is_empty())
        };
        FEATURES.iter().filter(usable).copied().collect()
    }
}

impl ClozeModel for Ranker {
    fn score(&self, gap: &Gap, scores: &mut [f32]) {
        thread_local!(static SPACE: RefCell<(Evidence, Vec<f32>)> = RefCell::default());
        SPACE.with_borrow_mut(|(evidence, by_unit)| {
            let sources = self.sources();
            evidence.gather(&sources, gap);
            self.score_linearly(evidence, by_unit, scores);
            let Some(network) = &self.learned.network else { return };
            let shortlist = best(scores, SHORTLIST);
            let rows = evidence.rows(&sources, &shortlist);
            let corrections: Vec<f32> = rows.chunks(sources.width()).map(|row| network.correction(row)).collect();
            // The candidates off the list are taken to need what its last quarter needs on average.
            let last = &corrections[corrections.len() * 3 / 4..];
            let level = last.iter().sum::<f32>() / last.len() as f32;
            shortlist.iter().zip(&corrections).for_each(|(&event, more)| scores[event as usize] += more - level);
        });
    }
}

impl Serialize for Ranker {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.learned.serialize(to)
    }
}

impl<'de> Deserialize<'de> for Ranker {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let learned = Learned::deserialize(from)?;
        let (units, width) = (Units::new(&learned.events), STANDING + SHAPE + learned.features().len());
        let weights = learned.weights.len() == width && learned.network.as_ref().is_none_or(|net| net.fits(width));
        match weights && learned.own.fits(&units) && learned.prior.fits(&units) {
            true => Ok(Self::new(learned, units)),
            false => Err(serde::de::Error::custom("its counts and weights do not fit together")),
        }
    }
}

/// The candidates with the `count` highest scores, the highest first. The earlier wins a tie.
fn best(scores: &[f32], count: usize) -> Vec<u32> {
    let order = |a: &u32, b: &u32| scores[*b as usize].total_cmp(&scores[*a as usize]).then(a.cmp(b));
    let (mut kept, mut floor) = (Vec::new(), f32::NEG_INFINITY);
    for (event, &score) in (0..).zip(scores) {
        if score > floor {
            kept.push(event);
            if kept.len() / 3 > count {
                floor = scores[*kept.select_nth_unstable_by(count, order).1 as usize];
                kept.truncate(count);
            }
        }
    }
    kept.sort_unstable_by(order);
    kept.truncate(count);
    kept
}
