//! One place as it is shown: in the terminal, in JSON and in the report.

use std::collections::BTreeMap;

use errand_artifacts::{
    Activity, Basis, Evidence, Goals, GoalsKind, LeftOut, Pattern, PlaceGoals, PlaceTotals, RankedActivity,
};
use errand_places::{Merged, by_evidence, merge_synonyms};
use serde::Serialize;

/// How much of a place is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Showing {
    /// The most activities.
    pub top: usize,
    /// Whether near-synonyms share a line.
    pub merge: bool,
}

impl Default for Showing {
    fn default() -> Self {
        Self { top: 10, merge: true }
    }
}

/// Why people go to one place.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PlaceSummary {
    /// The place.
    pub place: String,
    /// The trips there, with or without a purpose; 0 if that is not known.
    pub trips: u64,
    /// The documents with such a trip.
    pub documents: u64,
    /// The times that a purpose for going there is stated.
    pub purposes: u64,
    /// The times that something is only said to be done there.
    pub mentions: u64,
    /// The method propagates from seeds, and no chain of shared activities links this place to one.
    pub unsupported: bool,
    /// Its answers, in the [order](GoalsKind) of the rankings that they come from.
    pub activities: Vec<ShownAnswer>,
    /// The places that people go to for the same things.
    pub similar: Vec<SimilarPlace>,
    /// The names of the scripts that happen there.
    pub scripts: Vec<String>,
}

/// One line of a [`PlaceSummary`]: an answer and its near-synonyms.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ShownAnswer {
    /// The activity as English: "wash clothes".
    pub wording: String,
    /// The activity as lemmas, as it is counted and scored.
    pub activity: String,
    /// What it rests on.
    pub basis: Basis,
    /// The sentences that give it as the reason for a trip.
    pub purposes: u64,
    /// The sentences that only say that it was done there.
    pub mentions: u64,
    /// The two together.
    pub count: u64,
    /// The ranker's score.
    pub score: f64,
    /// The sentences of each pattern, by its name.
    pub patterns: BTreeMap<&'static str, u32>,
    /// The near-synonyms whose sentences are counted with it, as English.
    pub also: Vec<String>,
    /// The activity and those near-synonyms, as they are counted.
    pub keys: Vec<Activity>,
    /// Some of the sentences.
    pub evidence: Vec<Evidence>,
}

/// A place that is like another.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SimilarPlace {
    /// The place.
    pub place: String,
    /// How alike they are, from 0 to 1.
    pub similarity: f32,
}

/// The summary of the place at position `at` of `goals`, which must be in range.
pub fn summary(goals: &Goals, at: usize, showing: &Showing) -> PlaceSummary {
    summarise(goals, goals.place(at), showing)
}

/// The summary of `place`, whose similar places are positions in `goals`.
pub(super) fn summarise(goals: &Goals, place: PlaceGoals, showing: &Showing) -> PlaceSummary {
    let mut lines = if showing.merge {
        merge_synonyms(place.ranked)
    } else {
        place.ranked.into_iter().map(|answer| Merged { answer, also: Vec::new() }).collect()
    };
    if goals.kind() == GoalsKind::EvidenceFirst {
        // Merging has added up counts.
        lines.sort_by(|a, b| by_evidence(&a.answer, &b.answer));
    }
    let similar = |&(at, similarity): &(u32, f32)| SimilarPlace { place: goals.name(at as usize).into(), similarity };
    let PlaceTotals { trips, documents, purposes, mentions } = place.totals;
    PlaceSummary {
        place: place.location,
        trips,
        documents,
        purposes,
        mentions,
        unsupported: place.unsupported,
        activities: lines.into_iter().take(showing.top).map(shown).collect(),
        similar: place.similar.iter().map(similar).collect(),
        scripts: place.scripts,
    }
}

fn shown(Merged { answer, also }: Merged) -> ShownAnswer {
    let basis = answer.basis();
    let RankedActivity { activity, wording, score, counts, samples, .. } = answer;
    let patterns = Pattern::ALL.into_iter().map(|pattern| (pattern.name(), counts.get(pattern)));
    let (other_keys, also): (Vec<_>, _) = also.into_iter().map(|other| (other.activity, other.wording)).unzip();
    ShownAnswer {
        wording,
        activity: activity.to_string(),
        basis,
        purposes: counts.purposes(),
        mentions: counts.mentions(),
        count: counts.total(),
        score,
        patterns: patterns.filter(|&(_, count)| count > 0).collect(),
        also,
        keys: [activity].into_iter().chain(other_keys).collect(),
        evidence: samples,
    }
}

/// One line of [`list`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ListedPlace {
    /// The place.
    pub place: String,
    /// How much the corpus says of it.
    #[serde(flatten)]
    pub totals: PlaceTotals,
    /// Its first answer, as English.
    pub wording: String,
    /// What that rests on.
    pub basis: Basis,
}

/// Every place of `goals` with its first answer, by name.
pub fn list(goals: &Goals) -> Vec<ListedPlace> {
    let line = |place: PlaceGoals| {
        let first = place.ranked.into_iter().next()?;
        Some(ListedPlace { place: place.location, totals: place.totals, basis: first.basis(), wording: first.wording })
    };
    goals.places().filter_map(line).collect()
}

/// One line of [`left_out`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct LeftOutRow {
    /// The location.
    pub location: String,
    /// The times that the corpus links it to an activity.
    pub sentences: u64,
    /// Why it does not count as a place, as a clause.
    pub reason: String,
}

/// Every location of the corpus that does not count as a place, by name.
pub fn left_out(goals: &Goals) -> Vec<LeftOutRow> {
    let row = |LeftOut { location, sentences, reason }| LeftOutRow { location, sentences, reason: reason.to_string() };
    goals.left_out().map(row).collect()
}
