//! Location/activity counts before the frequency filters.
//!
//! A corpus is counted twice. [`Pairs::pairs`] holds what the text gives as a reason or states as done. The paper
//! counts every match of its two patterns, denied or not, and [`Pairs::paper`] holds those counts for its methods.

mod ledger;
mod trip;
mod usage;
mod version_1;
mod wordings;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use self::ledger::{Duplicates, Extraction, Ledger, Mining, Origin, Sighting};
pub use self::trip::Trip;
pub use self::usage::{Determiner, PlacePhrase, Preposition, Usage};
pub use self::version_1::PairsVersion1;
pub use self::wordings::Wordings;
use crate::{Activity, Artifact, Body, Counts, EnvelopeError, Evidence, Kind, Pattern};

/// Every location/activity pair of a corpus.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pairs {
    /// The locations, in lower case and sorted.
    pub locations: Vec<String>,
    /// The activities, sorted.
    pub activities: Vec<Activity>,
    /// The pairs, sorted by location and then activity.
    pub pairs: Vec<Pair>,
    /// How the text words the activities, where that is known. See [`Pairs::wording`].
    pub wordings: Option<Wordings>,
    /// How the text uses the name of each location. Text forms have none.
    pub usage: BTreeMap<String, Usage>,
    /// For each of a user's own patterns, by name, its share of the [`Pattern::Custom`] count of each pair.
    pub own_patterns: BTreeMap<String, BTreeMap<(String, Activity), u32>>,
    /// What the paper's extraction counts in the same corpus. Text forms and filtered copies have none.
    pub paper: Option<PaperPairs>,
    /// Every match with its sentence, which a merge and a list of trips need. Text forms and filtered copies have none.
    pub ledger: Option<Ledger>,
}

/// One location with one activity.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pair {
    /// An index into the locations.
    pub location: u32,
    /// An index into the activities.
    pub activity: u32,
    /// How often it was seen.
    pub counts: Counts,
    /// A few of the sentences that state it.
    pub samples: Vec<Evidence>,
}

/// The counts of Jiang and Riloff's two patterns, with nothing left out for being denied or an idiom.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PaperPairs {
    /// The locations, in lower case and sorted.
    pub locations: Vec<String>,
    /// The activities, sorted.
    pub activities: Vec<Activity>,
    /// The pairs, sorted by location and then activity. They have no samples.
    pub pairs: Vec<Pair>,
}

impl Pairs {
    /// A table of the given pairs, which index the given sorted names. Names that no pair uses are left out.
    pub fn compact(locations: &[String], activities: &[Activity], mut pairs: Vec<Pair>) -> Self {
        let locations = renumber(locations, &mut pairs, |pair| &mut pair.location);
        let activities = renumber(activities, &mut pairs, |pair| &mut pair.activity);
        Self { locations, activities, pairs, ..Self::default() }
    }

    /// A copy with only the pairs that `keep` accepts, and with their wordings, usage and counts by own pattern.
    pub fn filtered(&self, mut keep: impl FnMut(&Pair) -> bool) -> Self {
        let pairs = self.pairs.iter().filter(|pair| keep(pair)).cloned().collect();
        let mut kept = Self::compact(&self.locations, &self.activities, pairs);
        kept.wordings = self.wordings.as_ref().map(|wordings| wordings.of(&kept));
        kept.usage = kept.locations.iter().filter_map(|name| Some((name.clone(), *self.usage.get(name)?))).collect();
        let mut own_patterns = self.own_patterns.clone();
        for counts in own_patterns.values_mut() {
            counts.retain(|(location, activity), _| kept.get(location, activity).is_some());
        }
        Self { own_patterns, ..kept }
    }

    /// What these patterns alone would have counted: the others' counts are zero, and a location stays only if one of
    /// these patterns finds it. Document and file counts and samples are not narrowed.
    ///
    /// `only(&Pattern::PAPER)` is the paper's extraction: the paper's patterns on their own are counted as the paper
    /// counts them, from [`Pairs::paper`]. The result may then have pairs that `self` lacks.
    pub fn only(&self, patterns: &[Pattern]) -> Self {
        let (locations, activities, pairs) = match &self.paper {
            Some(paper) if patterns.iter().all(|pattern| Pattern::PAPER.contains(pattern)) => {
                (&paper.locations, &paper.activities, &paper.pairs)
            }
            _ => (&self.locations, &self.activities, &self.pairs),
        };
        let finds = |pair: &Pair| patterns.iter().any(|&p| p.finds_locations() && pair.counts.get(p) > 0);
        let restrict = |pair: &Pair| {
            let by_pattern = Pattern::ALL.map(|p| if patterns.contains(&p) { pair.counts.get(p) } else { 0 });
            let counts = Counts { by_pattern, ..pair.counts };
            (counts.total() > 0).then(|| Pair { counts, ..pair.clone() })
        };
        let rows = pairs.chunk_by(|a, b| a.location == b.location).filter(|row| row.iter().any(finds));
        Self::compact(locations, activities, rows.flatten().filter_map(restrict).collect())
    }

    /// An activity as English, for showing: "wash clothes" for `wash clothe`.
    ///
    /// This is its commonest wording at `location`, or anywhere if it was not seen there. Pairs that know no wordings
    /// give its lemmas.
    pub fn wording(&self, location: &str, activity: &Activity) -> String {
        let known = self.wordings.as_ref().and_then(|wordings| wordings.get(location, activity));
        known.map_or_else(|| activity.to_string(), String::from)
    }

    /// The pairs of each location that has any.
    pub fn rows(&self) -> impl Iterator<Item = &[Pair]> {
        self.pairs.chunk_by(|a, b| a.location == b.location)
    }

    /// The pair of this location and activity, if it was seen.
    pub fn get(&self, location: &str, activity: &Activity) -> Option<&Pair> {
        let location = self.locations.binary_search_by(|name| name.as_str().cmp(location)).ok()? as u32;
        let activity = self.activities.binary_search(activity).ok()? as u32;
        let at = self.pairs.binary_search_by_key(&(location, activity), |pair| (pair.location, pair.activity));
        at.ok().map(|at| &self.pairs[at])
    }
}

/// The names that `pairs` use, with the pairs renumbered to match.
fn renumber<T: Clone>(names: &[T], pairs: &mut [Pair], index: fn(&mut Pair) -> &mut u32) -> Vec<T> {
    let mut numbers = vec![None; names.len()];
    pairs.iter_mut().for_each(|pair| numbers[*index(pair) as usize] = Some(0));
    let mut used = Vec::new();
    for (name, number) in names.iter().zip(&mut numbers).filter(|(_, number)| number.is_some()) {
        *number = Some(used.len() as u32);
        used.push(name.clone());
    }
    for index in pairs.iter_mut().map(index) {
        *index = numbers[*index as usize].unwrap_or_default();
    }
    used
}

/// Checks that `pairs` index the names, and that all three are sorted.
fn validate_table(locations: &[String], activities: &[Activity], pairs: &[Pair]) -> Result<(), &'static str> {
    let in_range =
        |pair: &Pair| (pair.location as usize) < locations.len() && (pair.activity as usize) < activities.len();
    if !pairs.iter().all(in_range) {
        return Err("a pair is out of range");
    }
    let sorted = locations.is_sorted_by(|a, b| a < b)
        && activities.is_sorted_by(|a, b| a < b)
        && pairs.is_sorted_by(|a, b| (a.location, a.activity) < (b.location, b.activity));
    if sorted { Ok(()) } else { Err("its pairs are not sorted") }
}

impl Artifact for Pairs {
    const KIND: Kind = Kind::Pairs;

    fn validate(&self) -> Result<(), &'static str> {
        validate_table(&self.locations, &self.activities, &self.pairs)?;
        if let Some(paper) = &self.paper {
            validate_table(&paper.locations, &paper.activities, &paper.pairs)?;
        }
        if self.ledger.as_ref().is_none_or(Ledger::is_consistent) { Ok(()) } else { Err("a match is out of range") }
    }

    fn from_version_1(body: Body<'_>) -> Result<Self, EnvelopeError> {
        Ok(body.decode::<PairsVersion1>()?.into())
    }
}
