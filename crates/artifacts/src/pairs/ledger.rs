//! Every match in a corpus, with its sentence.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::PlacePhrase;
use crate::{Activity, Offsets, Pattern, Status};

/// Which sentences about one pair count as copies of each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Duplicates {
    /// None do.
    Off,
    /// Those that share five tokens in a row once the pattern's own words are left out.
    #[default]
    OutsidePattern,
    /// Those that share any five tokens in a row.
    Literal,
}

/// The settings that pairs are mined with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mining {
    /// Accept a purpose clause only as `xcomp`, as the paper words it, and not as `advcl`.
    pub xcomp_only: bool,
    /// The near-duplicate filter.
    pub duplicates: Duplicates,
}

/// Every match in a corpus. The duplicate filter and the choice of locations look at the whole corpus, so a merge
/// starts again from these.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ledger {
    /// How the matches were found.
    pub settings: Mining,
    /// The documents read.
    pub documents: u64,
    /// The sentences read.
    pub sentences: u64,
    /// Locations that count as found whether or not a trip leads to them.
    pub known: BTreeSet<String>,
    /// The names of the user's own patterns, in the order in which they were given.
    pub finders: Vec<String>,
    /// Every location matched, sorted.
    pub locations: Vec<String>,
    /// Every activity matched, sorted.
    pub activities: Vec<Activity>,
    /// The travellers and the wordings of activities, sorted.
    pub phrases: Vec<String>,
    /// Every document with a match, sorted.
    pub origins: Vec<Origin>,
    /// The matched sentences, end to end. A space or [`Ledger::JOINER`] follows each token.
    pub text: String,
    /// The matches.
    pub sightings: Vec<Sighting>,
}

impl Ledger {
    /// Ends a token that no space follows.
    pub const JOINER: char = '\x1f';

    /// Whether every index of every match is in range.
    pub(super) fn is_consistent(&self) -> bool {
        fn within<T>(index: Option<u32>, list: &[T]) -> bool {
            index.is_none_or(|index| (index as usize) < list.len())
        }
        self.sightings.iter().all(|sighting| {
            let words = sighting.words.start as usize..sighting.words.end as usize;
            within(Some(sighting.location), &self.locations)
                && within(sighting.activity, &self.activities)
                && within(sighting.wording, &self.phrases)
                && within(sighting.traveller, &self.phrases)
                && within(sighting.finder, &self.finders)
                && within(Some(sighting.origin), &self.origins)
                && self.text.get(sighting.text.clone()).and_then(|text| text.get(words)).is_some()
        })
    }
}

/// A document that has a match.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Origin {
    /// The file that it came from.
    pub file: Arc<str>,
    /// Its name.
    pub id: String,
    /// What else the input says about it.
    pub fields: BTreeMap<String, String>,
}

/// Which of the two extractions a match belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Extraction {
    /// Both find it.
    Both,
    /// Only the paper's, which takes an idiom for a trip and "have my hair cut" for `have hair`.
    Paper,
    /// Only errand's.
    Default,
}

/// One match of one pattern. Its indices point into its [`Ledger`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sighting {
    /// An index into the locations.
    pub location: u32,
    /// An index into the activities; `None` if the sentence only says that someone goes or is there.
    pub activity: Option<u32>,
    /// The activity as the sentence words it, as an index into the phrases.
    pub wording: Option<u32>,
    /// Who goes or is there, as an index into the phrases.
    pub traveller: Option<u32>,
    /// The pattern that matched. With no activity it is [`Pattern::MoveTo`] for a trip and [`Pattern::BeAt`] for a stay.
    pub pattern: Pattern,
    /// For [`Pattern::Custom`], an index into the finders.
    pub finder: Option<u32>,
    /// The extractions that find it.
    pub extraction: Extraction,
    /// What the sentence claims of the trip or stay. Format 1 did not record it.
    pub status: Option<Status>,
    /// How the location is worded.
    pub phrase: PlacePhrase,
    /// An index into the origins.
    pub origin: u32,
    /// The line on which the sentence starts.
    pub line: u64,
    /// Where the sentence stands in its document, if the input says.
    pub offsets: Option<Offsets>,
    /// The sentence's bytes within the text.
    pub text: Range<usize>,
    /// The pattern's own bytes within the sentence.
    pub words: Range<u32>,
}
