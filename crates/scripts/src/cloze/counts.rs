//! The counts of some stories: a table for each cue, and the totals of each unit.

use std::borrow::Cow;

use errand_narrative_chains::{Corpus, Test};
use foldhash::HashMap;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::cues::{CUES, Cue, CueSet, EventHashes, GapCues};
use super::table::{Observation, Row, Table, UNKNOWN_EVENT, merge_equal};
use super::units::Units;

/// Gaps are read in batches of this many, whose observations are merged at once to save memory.
const BATCH: usize = 8192;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Counts {
    /// In the order of [`Cue`].
    pub tables: [Table; CUES],
    /// The units that occur, in rising order.
    pub totals: Vec<(u32, Totals)>,
    /// The number of events that are not alone in their chain.
    pub events_in_chains: u32,
}

/// How often a unit occurs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Totals {
    pub occurrences: u32,
    /// The occurrences that are not alone in their chain.
    pub in_chains: u32,
    /// The occurrences that are not the unit's first in their chain.
    pub repeats: u32,
    /// The stories that it occurs in.
    pub stories: u32,
}

impl Counts {
    /// Counts every event of `corpora` as the answer to its gap, under each of `cues`. The corpora need not share a
    /// vocabulary with `units`.
    pub fn new(corpora: &[Corpus], units: &Units, cues: &CueSet) -> Self {
        let mut tests = Vec::new();
        for corpus in corpora {
            tests.extend(corpus.stories.iter().flat_map(|story| Test::all(corpus.chains, story)));
        }
        let mut observations: [Vec<Observation>; CUES] = Default::default();
        for batch in tests.par_chunks(BATCH).map(|batch| observe(batch, units, cues)).collect::<Vec<_>>() {
            observations.iter_mut().zip(batch).for_each(|(all, more)| all.extend(more));
        }
        Self {
            tables: observations.map(|observations| Table::new(observations, units)),
            totals: count_totals(&tests, units),
            events_in_chains: tests.iter().filter(|test| !test.gap().is_bare()).count() as u32,
        }
    }

    pub fn table(&self, cue: Cue) -> &Table {
        &self.tables[cue as usize]
    }

    /// How often `unit` occurs.
    pub fn occurrences(&self, unit: u32) -> u32 {
        self.totals.binary_search_by_key(&unit, |&(unit, _)| unit).map_or(0, |at| self.totals[at].1.occurrences)
    }

    /// The totals of every unit, for quick look-up.
    pub fn dense_totals(&self, units: &Units) -> Vec<Totals> {
        let mut dense = vec![Totals::default(); units.count()];
        for &(unit, totals) in &self.totals {
            dense[unit as usize] = totals;
        }
        dense
    }

    /// Whether every index is in range.
    pub fn are_consistent(&self, units: &Units) -> bool {
        self.totals.iter().all(|&(unit, _)| (unit as usize) < units.count())
            && self.tables.iter().all(|table| table.is_consistent(units))
    }
}

/// The unit of a test's answer, if that is in the vocabulary.
fn answer_unit(test: &Test, units: &Units) -> Option<u32> {
    units.find(EventHashes::new(test.gap().name(test.answer())).event)
}

/// For each cue, its keys in the gaps of `tests`, with their answers.
fn observe(tests: &[Test], units: &Units, cues: &CueSet) -> [Vec<Observation>; CUES] {
    let mut observations: [Vec<Observation>; CUES] = Default::default();
    let mut found = GapCues::default();
    for test in tests {
        found.read(test.gap(), cues);
        let event = answer_unit(test, units).unwrap_or(UNKNOWN_EVENT);
        for (observations, keys) in observations.iter_mut().zip(&found.keys) {
            observations.extend(keys.iter().map(|&(key, weight)| Observation { key, event, weight }));
        }
    }
    observations.map(merge_equal)
}

/// `tests` are all the events of some stories, chain by chain.
fn count_totals(tests: &[Test], units: &Units) -> Vec<(u32, Totals)> {
    #[derive(Default)]
    struct Running {
        totals: Totals,
        /// Where the unit last occurred. Stories and chains are numbered from 1.
        last_story: u32,
        last_chain: u32,
    }
    let mut by_unit: HashMap<u32, Running> = HashMap::default();
    let mut chain = 0;
    for (story, tests) in (1..).zip(tests.chunk_by(Test::shares_story_with)) {
        for test in tests {
            chain += u32::from(test.gap().before().is_empty());
            for unit in answer_unit(test, units).into_iter().flat_map(|event| units.of(event)) {
                let running = by_unit.entry(unit).or_default();
                running.totals.occurrences += 1;
                running.totals.in_chains += u32::from(!test.gap().is_bare());
                running.totals.repeats += u32::from(running.last_chain == chain);
                running.totals.stories += u32::from(running.last_story != story);
                (running.last_story, running.last_chain) = (story, chain);
            }
        }
    }
    let mut totals: Vec<_> = by_unit.into_iter().map(|(unit, running)| (unit, running.totals)).collect();
    totals.sort_unstable_by_key(|&(unit, _)| unit);
    totals
}

/// Counts, perhaps less those of one of their stories. Weights are fitted on gaps that the counts have not seen.
pub(super) struct CountsView<'a> {
    counts: &'a Counts,
    left_out: Option<&'a Counts>,
    totals: Cow<'a, [Totals]>,
}

impl<'a> CountsView<'a> {
    /// All of `counts`, whose [`Counts::dense_totals`] are `totals`.
    pub fn new(counts: &'a Counts, totals: &'a [Totals]) -> Self {
        Self { counts, left_out: None, totals: totals.into() }
    }

    /// Takes out `story`, which must be among the counted ones.
    pub fn leave_out(&mut self, story: &'a Counts) {
        self.left_out = Some(story);
        for &(unit, own) in &story.totals {
            let totals = &mut self.totals.to_mut()[unit as usize];
            totals.occurrences -= own.occurrences;
            totals.in_chains -= own.in_chains;
            totals.repeats -= own.repeats;
            totals.stories -= own.stories;
        }
    }

    pub fn totals(&self, unit: u32) -> Totals {
        self.totals[unit as usize]
    }

    pub fn events_in_chains(&self) -> u32 {
        self.counts.events_in_chains - self.left_out.map_or(0, |story| story.events_in_chains)
    }

    /// The row of `key` in all the stories, and the row that is to be subtracted from it.
    pub fn rows(&self, cue: Cue, key: u64) -> (Row<'a>, Row<'a>) {
        let left_out = self.left_out.map(|story| story.table(cue).row(key));
        (self.counts.table(cue).row(key), left_out.unwrap_or_default())
    }
}
