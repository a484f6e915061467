//! A corpus's trips as the sentences behind the answers of a report.

use std::cmp::Reverse;
use std::collections::HashMap;

use errand_artifacts::{Counts, Goals, Pattern, Status};
use errand_report::{Answer, Page, Quote};

use super::quotes::{self, Quoter};
use crate::trips::{Trip, Trips};

/// Gives each answer on `page`, whose places are those of `goals`, all its sentences. They lead to the page's stories.
pub(crate) fn add_trips(page: &mut Page, goals: &Goals, trips: &Trips) {
    let mut all = sentences_by_claim(goals, trips, &Quoter::new(&page.stories));
    for place in &mut page.places {
        let Some(at) = goals.position(&place.name) else { continue };
        let sentences = &mut all[at];
        let mut quote = |answers: &mut [Answer], claim: fn(String) -> Claim| {
            for answer in answers {
                let claims = answer.keys.iter().cloned().map(claim);
                answer.quotes = claims.filter_map(|claim| sentences.remove(&claim)).flatten().collect();
                quotes::spread(&mut answer.quotes);
            }
        };
        quote(&mut place.purposes, Claim::Purpose);
        quote(&mut place.mentions, Claim::Mention);
        place.visits = visits(sentences);
    }
}

/// What a sentence says of a place. An activity is in lemmas.
#[derive(PartialEq, Eq, Hash)]
enum Claim {
    Purpose(String),
    Mention(String),
    Trip,
    Stay,
}

impl Claim {
    /// `None` if the sentence is behind no count, being a denial or a copy.
    fn of(trip: &Trip) -> Option<Self> {
        let Some(activity) = trip.activity.clone() else {
            let claim = if trip.pattern == "stay" { Self::Stay } else { Self::Trip };
            return (trip.status != Some(Status::Denied)).then_some(claim);
        };
        let pattern = Pattern::ALL.into_iter().find(|it| it.name() == trip.pattern).unwrap_or(Pattern::Custom);
        let is_purpose = Counts::of(pattern, 1).purposes() > 0;
        trip.counted.then_some(if is_purpose { Self::Purpose(activity) } else { Self::Mention(activity) })
    }
}

/// The sentences about one place.
type Sentences = HashMap<Claim, Vec<Quote>>;

/// The sentences about each place of `goals`, under any of its spellings.
fn sentences_by_claim(goals: &Goals, trips: &Trips, quoter: &Quoter) -> Vec<Sentences> {
    let mut positions = HashMap::new();
    let mut sentences = Vec::new();
    for (at, name) in goals.names().enumerate() {
        positions.extend(goals.spellings(at).chain([name]).map(|spelling| (spelling, at)));
        sentences.push(Sentences::new());
    }
    for trip in trips.rows() {
        if let Some(&at) = positions.get(trip.place.as_str())
            && let Some(claim) = Claim::of(&trip)
        {
            let byte = |code_points| trip.sentence.chars().take(code_points).map(char::len_utf8).sum::<usize>();
            let marked = byte(trip.match_start)..byte(trip.match_end);
            sentences[at].entry(claim).or_default().push(quoter.quote(
                &trip.document,
                trip.line,
                trip.sentence,
                marked,
            ));
        }
    }
    sentences
}

fn visits(sentences: &mut Sentences) -> Vec<Answer> {
    let mut visits = Vec::new();
    for (claim, activity) in [(Claim::Trip, "going there"), (Claim::Stay, "being there")] {
        if let Some(mut quotes) = sentences.remove(&claim) {
            quotes::spread(&mut quotes);
            visits.push(Answer { activity: activity.into(), count: quotes.len() as u64, quotes, ..Answer::default() });
        }
    }
    visits.sort_by_key(|answer| Reverse(answer.count));
    visits
}
