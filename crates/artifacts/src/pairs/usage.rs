//! How a corpus uses the name of a location, which is evidence of whether it names a place.

use serde::{Deserialize, Serialize};

/// The prepositions that can introduce a location.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Preposition {
    /// "to"
    To,
    /// "into"
    Into,
    /// "in"
    In,
    /// "at"
    At,
    /// "by"
    By,
}

/// What stands before the name of a location.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Determiner {
    /// Nothing: "to school".
    #[default]
    None,
    /// "the"
    Definite,
    /// "a" or "an"
    Indefinite,
    /// "my", "Ann's"
    Possessive,
    /// "this", "some", "every"
    Other,
}

/// How one sentence words a location.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PlacePhrase {
    /// Its preposition. "Went home" has none.
    pub preposition: Option<Preposition>,
    /// Its determiner.
    pub determiner: Determiner,
    /// Whether its head is tagged as a proper noun.
    pub proper: bool,
}

/// The matches at one location, counted by how they word it. Denied ones and near-duplicates are included, and a
/// trip with several purposes counts once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usage {
    /// Trips there with a purpose.
    pub trips_with_purpose: u32,
    /// Trips there with none.
    pub trips_without_purpose: u32,
    /// The trips that go "into" it.
    pub trips_into: u32,
    /// Stays "at" it.
    pub stays_at: u32,
    /// Stays "in" it.
    pub stays_in: u32,
    /// The trips in which it follows "the".
    pub definite: u32,
    /// The trips in which it follows "a" or "an".
    pub indefinite: u32,
    /// The trips in which it follows a possessive.
    pub possessed: u32,
    /// The trips in which it has no determiner.
    pub bare: u32,
    /// The trips in which it is tagged as a proper noun.
    pub proper: u32,
    /// The documents with a trip there.
    pub documents: u32,
}

impl Usage {
    /// All trips there.
    pub fn trips(&self) -> u32 {
        self.trips_with_purpose.saturating_add(self.trips_without_purpose)
    }

    /// All stays there.
    pub fn stays(&self) -> u32 {
        self.stays_at.saturating_add(self.stays_in)
    }
}
