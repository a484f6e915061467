//! What a text claims of an event: a verb alone does not say that anything took place.

use serde::{Deserialize, Serialize};

/// Whether an event took place, according to the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// It took place: "I paid".
    Happened,
    /// It is a habit, an instruction or a state: "I always pay".
    Habit,
    /// It did not take place: "I never paid".
    Denied,
    /// It is wished, asked, conditional or yet to come: "I would have paid".
    Supposed,
}

impl Status {
    /// Whether the text asserts the event, once or as a habit.
    pub fn is_asserted(self) -> bool {
        matches!(self, Self::Happened | Self::Habit)
    }

    /// Its name in tables.
    pub fn name(self) -> &'static str {
        match self {
            Self::Happened => "happened",
            Self::Habit => "habit",
            Self::Denied => "denied",
            Self::Supposed => "supposed",
        }
    }
}
