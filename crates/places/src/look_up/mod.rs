//! Look-ups in both directions, in the user's own words: from a place to its goals, and from an errand to its places.

mod errand;
mod unknown;

use errand_artifacts::Goals;

pub use self::errand::{Destination, destinations};
pub use self::unknown::{Nearness, StandIn, stand_in, stand_in_by_meaning};
use crate::spellings;

/// The position of the place with this name, allowing for case, an article, a plural, spaces and punctuation.
pub fn find_place(goals: &Goals, typed: &str) -> Option<usize> {
    let lemma = errand_lexicon::location(typed);
    if let Some(at) = goals.position(&typed.trim().to_lowercase()).or_else(|| goals.position(&lemma)) {
        return Some(at);
    }
    // Finding a lemma takes time, and no spelling differs in its first two letters.
    let key = spellings::key(&lemma);
    let start: String = lemma.chars().take_while(|c| c.is_alphanumeric()).take(2).collect();
    let is_spelling = |name: &str| name.starts_with(&start) && !key.is_empty() && spellings::lemma_key(name) == key;
    (0..goals.names().len()).find(|&at| is_spelling(goals.name(at)) || goals.spellings(at).any(is_spelling))
}
