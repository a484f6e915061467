//! Counts how the matches at one location word it.

use errand_artifacts::{Determiner, Preposition, Usage};

use super::pages::Seen;

/// The usage of the location whose matches are `row`.
pub(super) fn of(row: &[Seen]) -> Usage {
    let mut usage = Usage::default();
    let mut trips = Vec::new();
    for seen in row.iter().filter(|seen| seen.is_stated()) {
        if seen.pattern.finds_locations() {
            trips.push(seen);
        } else if seen.sighting.phrase.preposition == Some(Preposition::At) {
            usage.stays_at += 1;
        } else {
            usage.stays_in += 1;
        }
    }
    // A trip has a match for each of its purposes.
    trips.sort_by_key(|seen| (seen.sighting.origin, seen.sighting.line, seen.text));
    trips.dedup_by_key(|seen| (seen.sighting.origin, seen.sighting.line, seen.text));
    usage.documents = trips.chunk_by(|a, b| a.sighting.origin == b.sighting.origin).count() as u32;
    for seen in trips {
        let phrase = seen.sighting.phrase;
        usage.trips_with_purpose += u32::from(seen.activity.is_some());
        usage.trips_without_purpose += u32::from(seen.activity.is_none());
        usage.trips_into += u32::from(phrase.preposition == Some(Preposition::Into));
        usage.proper += u32::from(phrase.proper);
        match phrase.determiner {
            Determiner::None => usage.bare += 1,
            Determiner::Definite => usage.definite += 1,
            Determiner::Indefinite => usage.indefinite += 1,
            Determiner::Possessive => usage.possessed += 1,
            Determiner::Other => {}
        }
    }
    usage
}
