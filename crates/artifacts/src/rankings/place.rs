//! One place's answers, and why a location is not a place.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Activity, Counts, Evidence, Pattern};

/// The best activities of one place.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlaceGoals {
    /// The place.
    pub location: String,
    /// Its other spellings, whose sentences are counted here.
    pub spellings: Vec<String>,
    /// Its activities, in the [order](super::GoalsKind) of the whole list.
    pub ranked: Vec<RankedActivity>,
    /// The most similar places, as positions in [`Goals`](super::Goals) with their similarity, best first.
    pub similar: Vec<(u32, f32)>,
    /// The method propagates from seeds, and no chain of shared activities links this place to one.
    pub unsupported: bool,
    /// How much the corpus says of it.
    pub totals: PlaceTotals,
    /// The names of the scripts that happen there, the most typical first.
    pub scripts: Vec<String>,
}

/// How much a corpus says of a place, whatever the activity. What is not known is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlaceTotals {
    /// The trips there, with or without a purpose.
    pub trips: u64,
    /// The documents with such a trip.
    pub documents: u64,
    /// The times that a purpose for going there is stated.
    pub purposes: u64,
    /// The times that something is only said to be done there.
    pub mentions: u64,
}

/// One answer with the evidence for it.
#[derive(Clone, Debug, PartialEq)]
pub struct RankedActivity {
    /// The activity.
    pub activity: Activity,
    /// The activity as English: "wash clothes".
    pub wording: String,
    /// The ranker's score; higher is better.
    pub score: f64,
    /// How often it was seen with this place. All are zero if the ranker inferred it.
    pub counts: Counts,
    /// A few of the sentences that state it.
    pub samples: Vec<Evidence>,
    /// Whether errand's model-written list of everyday places gives it. Only the built-in knowledge uses that list.
    pub model_written: bool,
}

/// What an answer rests on, from the firmest ground down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(into = "&str")]
pub enum Basis {
    /// A sentence gives it as the reason for going there.
    Stated,
    /// Sentences only say that it was done there.
    Mentioned,
    /// No sentence has it, and the model-written list of everyday places does.
    ModelWritten,
    /// No sentence has it, and a model inferred it.
    Guessed,
}

/// Its name in tables and in JSON.
impl From<Basis> for &'static str {
    fn from(basis: Basis) -> Self {
        match basis {
            Basis::Stated => "stated",
            Basis::Mentioned => "mentioned",
            Basis::ModelWritten => "model-written",
            Basis::Guessed => "guess",
        }
    }
}

impl Counts {
    /// The sentences that give the activity as the reason for a trip. "Went to the shop and bought milk" does not.
    pub fn purposes(&self) -> u64 {
        let states_purpose = |pattern: &Pattern| pattern.finds_locations() && *pattern != Pattern::GoAnd;
        Pattern::ALL.into_iter().filter(states_purpose).map(|pattern| u64::from(self.get(pattern))).sum()
    }

    /// The other sentences, which only put the activity at the place.
    pub fn mentions(&self) -> u64 {
        self.total() - self.purposes()
    }
}

impl RankedActivity {
    /// An answer with no evidence, worded as its lemmas.
    pub fn new(activity: Activity, score: f64) -> Self {
        let wording = activity.to_string();
        Self { activity, wording, score, counts: Counts::default(), samples: Vec::new(), model_written: false }
    }

    /// What it rests on.
    pub fn basis(&self) -> Basis {
        if self.counts.purposes() > 0 {
            Basis::Stated
        } else if self.counts.total() > 0 {
            Basis::Mentioned
        } else if self.model_written {
            Basis::ModelWritten
        } else {
            Basis::Guessed
        }
    }

    /// Adds the evidence of another wording or spelling. Their documents and files may overlap, so of those counts the
    /// larger is kept.
    pub fn add_evidence(&mut self, counts: &Counts, samples: &[Evidence]) {
        for (sum, count) in self.counts.by_pattern.iter_mut().zip(counts.by_pattern) {
            *sum = sum.saturating_add(count);
        }
        self.counts.documents = self.counts.documents.max(counts.documents);
        self.counts.files = self.counts.files.max(counts.files);
        self.samples.extend_from_slice(samples);
    }
}

/// A location of the corpus that has no answers, because it does not count as a place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LeftOut {
    /// The location.
    pub location: String,
    /// The times that the corpus links it to an activity.
    pub sentences: u64,
    /// Why it was left out.
    pub reason: NotAPlace,
}

/// Why a location does not count as a place. `Display` gives the reason as a clause.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NotAPlace {
    /// It is on the list of cities and regions.
    ListedRegion,
    /// WordNet knows it as a town or a region, or the text uses it as the name of one.
    Town,
    /// WordNet knows it as another kind of thing: "food".
    OtherKind(String),
    /// It could be a place, but the text does not use it as one.
    NotUsedAsOne,
    /// It could be a place, but its vector is not near those of places.
    UnlikePlaces,
}

impl fmt::Display for NotAPlace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ListedRegion => f.write_str("it is on the list of cities and regions"),
            Self::Town => f.write_str("it seems to be a town or a region"),
            Self::OtherKind(kind) => write!(f, "WordNet files it under \"{kind}\""),
            Self::NotUsedAsOne => f.write_str("the text does not use it as the name of a place"),
            Self::UnlikePlaces => f.write_str("its vector is not near those of places"),
        }
    }
}
