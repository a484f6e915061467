//! Learned goals as the places of a report.

use std::cmp::Reverse;

use errand_artifacts::Goals;
use errand_report::{Answer, Page, Place, Quote};

use crate::goals::{self, PlaceSummary, Showing, ShownAnswer};

/// The most guesses shown for a place.
const GUESSES: usize = 5;

/// The text says why people go to a place once it has given this many reasons.
const ENOUGH_REASONS: u64 = 10;

/// A corpus is about places once it has this many with enough reasons.
const ENOUGH_PLACES: usize = 10;

/// Puts the places of `goals` on `page`, those with the most stated reasons first. Their answers quote the few
/// sentences that `goals` keeps.
pub fn add_places(page: &mut Page, goals: &Goals) {
    let everything = Showing { top: usize::MAX, ..Showing::default() };
    page.places = (0..goals.names().len()).map(|at| place(goals::summary(goals, at, &everything))).collect();
    page.places.sort_by_key(|place| Reverse((place.stated, place.mentioned)));

    let mut left_out = goals::left_out(goals);
    left_out.sort_by_key(|row| Reverse(row.sentences));
    page.not_places = left_out.into_iter().map(|row| (row.location, row.reason)).collect();

    let well_known = page.places.iter().filter(|place| place.stated >= ENOUGH_REASONS).count();
    if !page.places.is_empty() && well_known < ENOUGH_PLACES {
        page.place_notes.push(
            "This corpus is too small to say why people go to places in general, so read these as examples. \
             `errand goals show PLACE` answers from millions of sentences."
                .into(),
        );
    }
}

fn place(summary: PlaceSummary) -> Place {
    let purposes = answers(&summary, |shown| shown.purposes);
    let mentions = answers(&summary, |shown| shown.mentions);
    let guesses = summary.activities.into_iter().filter(|shown| shown.count == 0);
    Place {
        name: summary.place,
        stated: summary.purposes,
        mentioned: summary.mentions,
        purposes,
        mentions,
        visits: Vec::new(),
        guesses: guesses.take(GUESSES).map(|shown| shown.wording).collect(),
        similar: summary.similar.into_iter().map(|similar| similar.place).collect(),
    }
}

/// The answers that have sentences of the kind that `count_of` counts, the commonest first.
fn answers(summary: &PlaceSummary, count_of: fn(&ShownAnswer) -> u64) -> Vec<Answer> {
    let mut answers = Vec::new();
    for shown in summary.activities.iter().filter(|shown| count_of(shown) > 0) {
        let count = count_of(shown);
        // Samples do not say whether they state a purpose, so they serve only where all or none do.
        let samples = if count == shown.count { &shown.evidence[..] } else { &[] };
        answers.push(Answer {
            activity: shown.wording.clone(),
            also: shown.also.clone(),
            keys: shown.keys.iter().map(ToString::to_string).collect(),
            count,
            quotes: samples.iter().map(Quote::from).collect(),
        });
    }
    answers.sort_by_key(|answer| Reverse(answer.count));
    answers
}
