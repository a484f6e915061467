//! People's answers to "why do people go there?", used as seeds or for scoring.

use crate::Activity;

/// The answers for a set of places, sorted by place.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Gold {
    /// The places.
    pub places: Vec<GoldPlace>,
}

/// The answers for one place.
#[derive(Clone, Debug, PartialEq)]
pub struct GoldPlace {
    /// The place, normalised as extracted locations are.
    pub location: String,
    /// Each lemmatised answer with its votes, most votes first.
    pub answers: Vec<(Activity, u32)>,
    /// The votes for "this is not a place".
    pub errors: u32,
}

impl Gold {
    /// A place with this many votes for "this is not a place" is neither a seed nor scored.
    pub const MAX_ERRORS: u32 = 3;

    /// The places that have an answer and fewer than [`Gold::MAX_ERRORS`] error votes.
    pub fn accepted(&self) -> impl Iterator<Item = &GoldPlace> {
        self.places.iter().filter(|place| place.errors < Self::MAX_ERRORS && !place.answers.is_empty())
    }
}

/// The rules that rewrite what people type as extraction would write it. Readers of tables are given them, and so need
/// to know no English. `errand_lexicon::LEMMATISER` has errand's.
#[derive(Clone, Copy, Debug)]
pub struct Lemmatiser {
    /// The location that a name gives: "The Bakeries" is "bakery".
    pub location: fn(&str) -> String,
    /// The activity that an answer names, if it has a word: "bought loaves" is "buy loaf".
    pub activity: fn(&str) -> Option<Activity>,
}
