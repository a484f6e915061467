//! Learned goals as the places of a report.

use std::cmp::Reverse;

use errand_artifacts::{Goals, PlaceGoals};
use errand_report::{Answer, Page, Place, Quote};

use crate::goals::{Merged, merge_synonyms};

/// The most guesses shown for a place.
const GUESSES: usize = 5;

/// The text says why people go to a place once it has given this many reasons.
const ENOUGH_REASONS: u64 = 10;

/// A corpus is about places once it has this many with enough reasons.
const ENOUGH_PLACES: usize = 10;

/// Puts the places of `goals` on `page`, those with the most stated reasons first.
pub fn add_places(page: &mut Page, goals: &Goals) {
    page.places = goals.places().map(|ranking| place(goals, ranking)).collect();
    page.places.sort_by_key(|place| Reverse((place.stated, place.mentioned)));
    if page.places.iter().filter(|place| place.stated >= ENOUGH_REASONS).count() < ENOUGH_PLACES {
        page.place_notes.push(
            "This corpus is too small to say why people go to places in general, so read these as examples. \
             `errand goals show PLACE` answers from millions of sentences."
                .into(),
        );
    }
}

fn place(goals: &Goals, ranking: PlaceGoals) -> Place {
    let similar = ranking.similar.iter().map(|&(at, _)| goals.name(at as usize).into()).collect();
    let mut place = Place { name: ranking.location, similar, ..Place::default() };
    for Merged { answer, also } in merge_synonyms(ranking.ranked) {
        let (stated, mentioned) = (answer.counts.purposes(), answer.counts.mentions());
        place.stated += stated;
        place.mentioned += mentioned;
        let shown = |count| Answer {
            activity: answer.wording.clone(),
            also: also.iter().map(|other| other.wording.clone()).collect(),
            count,
            quotes: answer.samples.iter().take(count as usize).map(Quote::from).collect(),
        };
        if stated > 0 {
            place.purposes.push(shown(stated));
        }
        if mentioned > 0 {
            place.mentions.push(shown(mentioned));
        }
        if answer.counts.total() == 0 && place.guesses.len() < GUESSES {
            place.guesses.push(answer.wording.clone());
        }
    }
    place.purposes.sort_by_key(|answer| Reverse(answer.count));
    place.mentions.sort_by_key(|answer| Reverse(answer.count));
    place
}
