//! The counts of a corpus: a table for each cue, and the totals of each unit.

use errand_narrative_chains::{Corpus, Test};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::cues::{CUES, Cue, Reading, Seen};
use super::features::Feature;
use super::table::{Observation, Table, UNKNOWN, Weighted};
use super::units::Units;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Memory {
    pub tables: [Table; CUES],
    /// Empty if there are no stories.
    totals: Vec<Totals>,
    /// The number of events that are not alone in their chain.
    chained: u32,
}

/// How often a unit occurs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Totals {
    pub occurrences: u32,
    /// Those that are not alone in their chain.
    pub chained: u32,
    /// Those that are not its first in their chain.
    pub repeats: u32,
    pub stories: u32,
}

impl Totals {
    /// The logarithm of how often it is a repeat.
    pub fn burstiness(&self) -> f32 {
        ((self.repeats as f32 + 0.3) / (self.chained as f32 + 2.0)).ln()
    }
}

impl Memory {
    /// Counts every event of `corpora` as the answer to its gap, for the cues that `features` look up. The corpora
    /// need not share a vocabulary with `units`.
    pub fn new<'a>(corpora: &[Corpus], units: &Units, features: impl Iterator<Item = &'a Feature>) -> Self {
        let mut wanted = [false; CUES];
        features.flat_map(Feature::cues).for_each(|cue| wanted[cue as usize] = true);
        let mut observations: [Vec<Observation>; CUES] = Default::default();
        let size = if corpora.is_empty() { 0 } else { units.count };
        let (mut totals, mut last) = (vec![Totals::default(); size], vec![[0; 2]; size]);
        let (mut reading, mut chained, mut chain) = (Reading::default(), 0, 0);
        let stories =
            corpora.iter().flat_map(|corpus| corpus.stories.iter().map(|&story| Test::all(corpus.chains, story)));
        for (story, tests) in (1_u32..).zip(stories) {
            for test in tests {
                let (gap, in_company) = (test.gap(), u32::from(!test.gap().is_bare()));
                chain += u32::from(gap.before().is_empty());
                chained += in_company;
                let event = units.find(Seen::new(gap.name(test.answer())).event);
                for unit in event.into_iter().flat_map(|event| units.of(event)) {
                    let [last_story, last_chain] = std::mem::replace(&mut last[unit as usize], [story, chain]);
                    let totals = &mut totals[unit as usize];
                    totals.occurrences += 1;
                    totals.chained += in_company;
                    totals.repeats += u32::from(last_chain == chain);
                    totals.stories += u32::from(last_story != story);
                }
                reading.read(gap);
                for (cue, keys) in reading.keys.iter().enumerate().filter(|&(cue, _)| wanted[cue]) {
                    observations[cue].extend(keys.iter().map(|&(key, weight)| (key, event.unwrap_or(UNKNOWN), weight)));
                }
            }
        }
        let mut tables: [Table; CUES] = Default::default();
        tables.par_iter_mut().zip(observations).for_each(|(table, seen)| *table = Table::new(seen, units));
        Self { tables, totals, chained }
    }

    pub fn fits(&self, units: &Units) -> bool {
        [0, units.count].contains(&self.totals.len()) && self.tables.iter().all(|table| table.fits(units))
    }
}

/// A memory, less one of its stories. Weights are fitted on gaps that the counts have not seen.
#[derive(Clone, Copy)]
pub(super) struct Recall<'a> {
    pub all: &'a Memory,
    pub forgotten: Option<&'a Memory>,
}

impl<'a> Recall<'a> {
    pub fn totals(&self, unit: u32) -> Totals {
        let of = |memory: &Memory| memory.totals.get(unit as usize).copied().unwrap_or_default();
        let (all, part) = (of(self.all), self.forgotten.map(of).unwrap_or_default());
        Totals {
            occurrences: all.occurrences - part.occurrences,
            chained: all.chained - part.chained,
            repeats: all.repeats - part.repeats,
            stories: all.stories - part.stories,
        }
    }

    pub fn chained(&self) -> u32 {
        self.all.chained - self.forgotten.map_or(0, |part| part.chained)
    }

    /// The total weight of `key`, the entries to add, and those to take away.
    pub fn row(&self, cue: Cue, key: u64) -> (f32, [&'a [Weighted]; 2]) {
        let (total, entries) = self.all.tables[cue as usize].row(key);
        let (less, own) = self.forgotten.map_or((0.0, &[][..]), |part| part.tables[cue as usize].row(key));
        ((total - less).max(0.0), [entries, own])
    }
}
