//! The values of the features in one gap.
//!
//! For a cue with keys k of weights wₖ that sum to 1, the chance of a unit u is
//! p(u) = Σₖ wₖ · C(k, u) / (C(k) + 20), so that a key that was seldom seen says little. Its lift is
//! ln(1 + 2 · p(u) · N / (C(u) + 8)), where N counts the events in chains. Most units have none, so values are sparse.

use errand_narrative_chains::Gap;

use super::cues::{Cue, Reading, Seen};
use super::features::{Feature, Value};
use super::memory::Recall;
use super::table::Weighted;
use super::units::{Level, Units};

const KEY_SMOOTHING: f32 = 20.0;
const UNIT_SMOOTHING: f32 = 8.0;

/// How many events a hop goes on from.
const HOP_WIDTH: usize = 20;

/// Below this, a sum is what rounding left of a forgotten story.
const NOISE: f32 = 1e-7;

/// The number of features that a candidate has in every gap.
pub(super) const STANDING: usize = 8;

/// The number of features that describe the gap alone. Only the network can use them.
pub(super) const SHAPE: usize = 6;

/// Where the values come from.
#[derive(Clone, Copy)]
pub(super) struct Sources<'a> {
    pub units: &'a Units,
    pub features: &'a [Feature],
    pub own: Recall<'a>,
    pub prior: Recall<'a>,
}

impl Sources<'_> {
    /// The frequencies of `event` and its parts.
    pub fn standing(&self, event: u32) -> [f32; STANDING] {
        let [own, verb, role] = self.units.of(event).map(|unit| self.own.totals(unit));
        let [prior, prior_verb, _] = self.units.of(event).map(|unit| self.prior.totals(unit).chained);
        let log = |count: u32| (count as f32 + 0.5).ln();
        let alone = f32::from(own.stories == 1);
        [
            log(own.chained),
            log(own.occurrences),
            log(own.stories),
            alone,
            log(verb.occurrences),
            log(role.chained),
            log(prior),
            log(prior_verb),
        ]
    }

    /// The number of features in all.
    pub fn width(&self) -> usize {
        STANDING + SHAPE + self.features.len()
    }
}

/// The values in one gap, and the space in which they are worked out.
#[derive(Default)]
pub(super) struct Evidence {
    /// A unit, the index of a feature among all, and its value.
    pub values: Vec<(u32, u32, f32)>,
    shape: [f32; SHAPE],
    reading: Reading,
    sums: Sums,
    /// For [`Self::rows`]; all 0 between calls.
    slots: Vec<u32>,
}

impl Evidence {
    pub fn gather(&mut self, sources: &Sources, gap: &Gap) {
        let Self { values, reading, sums, .. } = self;
        reading.read(gap);
        sums.values.resize(sources.units.count, 0.0);
        values.clear();
        for (index, feature) in ((STANDING + SHAPE) as u32..).zip(sources.features) {
            let recall = if feature.is_prior() { sources.prior } else { sources.own };
            if let Value::Lift { cue, hops, .. } = feature.value {
                sums.walk(sources.units, recall, cue, &reading.keys[cue as usize], hops, feature.level);
            } else {
                let reach = if feature.value == Value::Adjacent { 1 } else { usize::MAX };
                let context = reading.sides.iter().flat_map(|side| side.iter().take(reach));
                let unit = |seen: &Seen| sources.units.find([seen.event, seen.verb, seen.role][feature.level as usize]);
                context.filter_map(unit).for_each(|unit| sums.add(unit, 1.0));
            }
            let (length, all) = ((reading.sides[0].len() + reading.sides[1].len()) as f32, recall.chained() as f32);
            values.extend(sums.drain().map(|(unit, sum)| {
                let totals = recall.totals(unit);
                let value = match feature.value {
                    Value::Lift { .. } => (1.0 + 2.0 * sum * all / (totals.chained as f32 + UNIT_SMOOTHING)).ln(),
                    Value::Present | Value::Adjacent => sum.ln_1p(),
                    Value::PresentFrequency => 0.3 * (totals.chained as f32 + 0.5).ln(),
                    Value::PresentBurstiness => 2.0 + totals.burstiness(),
                    Value::Share => (10.0 * sum / length).ln_1p(),
                };
                (unit, index, value)
            }));
        }
        let (before, after) = (gap.before().len() as f32, gap.after().len() as f32);
        let [first, last, pair] = [before == 0.0, after == 0.0, before + after == 1.0].map(f32::from);
        let length = (before + after).min(50.0).ln_1p();
        self.shape = [length, (before + 0.5) / (before + after + 1.0), first, last, pair, reading.agency];
    }

    /// All the features of each of `events`, row after row.
    pub fn rows(&mut self, sources: &Sources, events: &[u32]) -> Vec<f32> {
        let (width, slots) = (sources.width(), &mut self.slots);
        slots.resize(sources.units.count, 0);
        // Each unit of these events gets a row of `by_unit`. Row 0 takes the values of all other units.
        let units = || events.iter().flat_map(|&event| sources.units.of(event));
        units().zip(1..).for_each(|(unit, slot)| slots[unit as usize] = slot);
        let mut by_unit = vec![0.0; (3 * events.len() + 1) * width];
        for &(unit, feature, value) in &self.values {
            by_unit[slots[unit as usize] as usize * width + feature as usize] = value;
        }
        let mut rows = vec![0.0; events.len() * width];
        for (row, &event) in rows.chunks_mut(width).zip(events) {
            row[..STANDING].copy_from_slice(&sources.standing(event));
            row[STANDING..][..SHAPE].copy_from_slice(&self.shape);
            for unit in sources.units.of(event) {
                let values = &by_unit[slots[unit as usize] as usize * width..];
                row.iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
            }
        }
        units().for_each(|unit| slots[unit as usize] = 0);
        rows
    }
}

/// A sparse vector over the units.
#[derive(Default)]
struct Sums {
    values: Vec<f32>,
    touched: Vec<u32>,
}

impl Sums {
    fn add(&mut self, unit: u32, amount: f32) {
        let value = &mut self.values[unit as usize];
        if *value == 0.0 {
            self.touched.push(unit);
        }
        *value += amount;
    }

    fn drain(&mut self) -> impl Iterator<Item = (u32, f32)> {
        let taken = self.touched.drain(..).map(|unit| (unit, std::mem::take(&mut self.values[unit as usize])));
        taken.filter(|&(_, sum)| sum > NOISE)
    }

    /// Adds p(u) for the units at `level`, after following `hops`.
    fn walk(&mut self, units: &Units, recall: Recall, cue: Cue, keys: &[(u64, f32)], hops: &[Cue], level: Level) {
        let reached = if hops.is_empty() { level } else { Level::Event };
        let all: f32 = keys.iter().map(|key| key.1).sum();
        for &(key, weight) in keys {
            let (total, [entries, forgotten]) = recall.row(cue, key);
            let scale = weight / all / (total + KEY_SMOOTHING);
            for (entries, scale) in [(entries, scale), (forgotten, -scale)] {
                for &Weighted(entry, count) in entries {
                    if let Some(unit) = units.at(reached, entry) {
                        self.add(unit, scale * count);
                    }
                }
            }
        }
        if let [next, hops @ ..] = hops {
            // The events that are both likely and likelier than usual.
            let favour = |(event, p): (u32, f32)| {
                (units.hashes[event as usize], p * p / (recall.totals(event).chained as f32 + 4.0))
            };
            let mut keys: Vec<_> = self.drain().map(favour).collect();
            if keys.len() > HOP_WIDTH {
                keys.select_nth_unstable_by(HOP_WIDTH, |a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
                keys.truncate(HOP_WIDTH);
            }
            self.walk(units, recall, *next, &keys, hops, level);
        }
    }
}
