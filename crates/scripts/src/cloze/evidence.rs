//! The values of the features in one gap.
//!
//! For a cue with keys k, whose weights wₖ are scaled to sum to 1, the probability of a unit u is
//!
//! p(u) = Σₖ wₖ · C(k, u) / (C(k) + 20),
//!
//! so that a key that was seldom seen says little. Its lift is ln(1 + 2 · p(u) / q(u)), where q(u) = (C(u) + 8) / N is
//! its smoothed share of the N events in chains. Most units have no lift, so the values are sparse.
//!
//! The constants were chosen on InScript's development stories.

use errand_kernels::top_k;
use errand_narrative_chains::Gap;

use super::counts::CountsView;
use super::cues::{Cue, CueSet, GapCues};
use super::features::{Feature, Formula, GapShape, Reach, Repetition, Source};
use super::scenario::ScenarioChoice;
use super::table::Weighted;
use super::units::{Level, Units};

/// What is added to the count of a key, C(k).
const KEY_SMOOTHING: f32 = 20.0;

/// What is added to the count of a unit, C(u).
const UNIT_SMOOTHING: f32 = 8.0;

/// What multiplies p(u) / q(u) in a lift.
const LIFT_SCALE: f32 = 2.0;

/// How many events a hop goes on from, and what is added to an event's count in choosing them.
const HOP_WIDTH: usize = 20;
const HOP_SMOOTHING: f32 = 4.0;

/// Below this, a sum is what rounding left of a story that was subtracted.
const ROUNDING_ERROR: f32 = 1e-7;

/// Where the values come from.
pub(super) struct Sources<'a> {
    pub units: &'a Units,
    pub features: &'a [&'static Feature],
    pub scenario: CountsView<'a>,
    pub background: CountsView<'a>,
}

impl<'a> Sources<'a> {
    fn counts(&self, source: Source) -> &CountsView<'a> {
        match source {
            Source::Scenario => &self.scenario,
            Source::Background => &self.background,
        }
    }
}

/// The value that one unit has for one feature.
#[derive(Clone, Copy)]
pub(super) struct FeatureValue {
    pub unit: u32,
    /// An index into [`Sources::features`].
    pub feature: u32,
    pub value: f32,
}

/// The values in one gap, and the space in which they are worked out.
#[derive(Default)]
pub(super) struct Evidence {
    /// The values that depend on both the gap and the candidate. All others of that kind are 0.
    pub values: Vec<FeatureValue>,
    shape: GapShape,
    cues: GapCues,
    sums: SparseSums,
    /// For [`Self::rows`]: where each unit's values are collected. All 0 between calls.
    slots: Vec<u32>,
}

impl Evidence {
    /// Works out the values in `gap`.
    pub fn gather(&mut self, sources: &Sources, gap: &Gap, choice: ScenarioChoice) {
        let Self { values, cues, sums, .. } = self;
        cues.read(gap, &CueSet::ALL);
        sums.resize(sources.units.count());
        values.clear();
        for (feature, Feature { formula, .. }) in (0..).zip(sources.features) {
            match *formula {
                Formula::Lift { source, level, cue, hops } => {
                    let counts = sources.counts(source);
                    sums.add_probabilities(sources.units, counts, cue, &cues.keys[cue as usize], hops, level);
                    let scale = LIFT_SCALE * counts.events_in_chains() as f32;
                    values.extend(sums.drain().map(|(unit, probability)| {
                        let count = counts.totals(unit).in_chains as f32 + UNIT_SMOOTHING;
                        FeatureValue { unit, feature, value: (1.0 + scale * probability / count).ln() }
                    }));
                }
                Formula::OfChain { reach, level, value } => {
                    let each_side = if reach == Reach::Adjacent { 1 } else { usize::MAX };
                    let nearby = cues.before.iter().take(each_side).chain(cues.after.iter().take(each_side));
                    sums.add(nearby.filter_map(|event| Some((sources.units.find(event.at(level))?, 1.0))));
                    let events = (cues.before.len() + cues.after.len()) as f32;
                    values.extend(sums.drain().map(|(unit, times)| {
                        let repetition = Repetition { times, events, totals: sources.scenario.totals(unit) };
                        FeatureValue { unit, feature, value: value(&repetition) }
                    }));
                }
                Formula::OfTotals { .. } | Formula::OfGap(_) => {}
            }
        }
        self.shape = GapShape {
            before: gap.before().len() as f32,
            after: gap.after().len() as f32,
            subject_share: cues.subject_share,
            scenario_margin: choice.margin,
        };
    }

    /// All the features of each of `events`, row after row.
    pub fn rows(&mut self, sources: &Sources, events: &[u32]) -> Vec<f32> {
        let width = sources.features.len();
        let units = || events.iter().flat_map(|&event| sources.units.of(event));
        // Each unit of these events gets a row of `by_unit`. Row 0 takes the values of all other units.
        self.slots.resize(sources.units.count(), 0);
        for (unit, slot) in units().zip(1..) {
            self.slots[unit as usize] = slot;
        }
        let mut by_unit = vec![0.0; (3 * events.len() + 1) * width];
        for found in &self.values {
            by_unit[self.slots[found.unit as usize] as usize * width + found.feature as usize] = found.value;
        }

        // A feature has values at one level only, so the sum of an event's three rows holds each of them.
        let mut rows = vec![0.0; events.len() * width];
        for (row, &event) in rows.chunks_mut(width).zip(events) {
            for unit in sources.units.of(event) {
                let values = &by_unit[self.slots[unit as usize] as usize * width..];
                row.iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
            }
        }
        for unit in units() {
            self.slots[unit as usize] = 0;
        }

        for (column, feature) in sources.features.iter().enumerate() {
            let cells = rows.chunks_mut(width).map(|row| &mut row[column]);
            match feature.formula {
                Formula::OfTotals { source, level, value } => {
                    for (cell, &event) in cells.zip(events) {
                        *cell = value(sources.counts(source).totals(sources.units.of(event)[level as usize]));
                    }
                }
                Formula::OfGap(value) => {
                    let value = value(&self.shape);
                    cells.for_each(|cell| *cell = value);
                }
                Formula::Lift { .. } | Formula::OfChain { .. } => {}
            }
        }
        rows
    }
}

/// A sparse vector over the units.
#[derive(Default)]
struct SparseSums {
    values: Vec<f32>,
    /// The first `touched_count` are the units whose values may not be 0.
    touched: Vec<u32>,
    touched_count: usize,
    is_touched: Vec<bool>,
}

impl SparseSums {
    fn resize(&mut self, units: usize) {
        self.values.resize(units, 0.0);
        self.is_touched.resize(units, false);
        self.touched.resize(units + 1, 0);
    }

    /// Adds to each unit its amount. This is the model's innermost loop, and whether a unit is new cannot be
    /// predicted, so every unit is written to the list and only a new one moves its end.
    fn add(&mut self, amounts: impl Iterator<Item = (u32, f32)>) {
        let (values, is_touched, touched) = (&mut self.values[..], &mut self.is_touched[..], &mut self.touched[..]);
        let mut count = self.touched_count;
        for (unit, amount) in amounts {
            values[unit as usize] += amount;
            touched[count] = unit;
            count += usize::from(!is_touched[unit as usize]);
            is_touched[unit as usize] = true;
        }
        self.touched_count = count;
    }

    /// Takes out the positive sums, and leaves all at 0.
    fn drain(&mut self) -> impl Iterator<Item = (u32, f32)> {
        let touched = &self.touched[..std::mem::take(&mut self.touched_count)];
        let taken = touched.iter().map(|&unit| {
            self.is_touched[unit as usize] = false;
            (unit, std::mem::take(&mut self.values[unit as usize]))
        });
        taken.filter(|&(_, sum)| sum > ROUNDING_ERROR)
    }

    /// Adds p(u) for the units at `level`, given `keys` of `cue` and after following `hops`.
    fn add_probabilities(
        &mut self,
        units: &Units,
        counts: &CountsView,
        cue: Cue,
        keys: &[(u64, f32)],
        hops: &[Cue],
        level: Level,
    ) {
        let reached = if hops.is_empty() { level } else { Level::Event };
        let all_weights: f32 = keys.iter().map(|&(_, weight)| weight).sum();
        for &(key, weight) in keys {
            let (row, left_out) = counts.rows(cue, key);
            let scale = weight / all_weights / ((row.total - left_out.total).max(0.0) + KEY_SMOOTHING);
            for (entries, scale) in [(row.entries, scale), (left_out.entries, -scale)] {
                let amount = |entry: &Weighted| Some((units.at(reached, entry.index)?, scale * entry.weight));
                self.add(entries.iter().filter_map(amount));
            }
        }
        if let [next_cue, later_hops @ ..] = hops {
            // The next keys are the events that are both likely and likelier than usual: p times its ratio to the count.
            let favoured = self.drain().map(|(event, p)| {
                (units.event_hash(event), p * p / (counts.totals(event).in_chains as f32 + HOP_SMOOTHING))
            });
            let keys = top_k(favoured, HOP_WIDTH);
            self.add_probabilities(units, counts, *next_cue, &keys, later_hops, level);
        }
    }
}
