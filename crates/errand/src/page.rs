//! Learned goals and scripts as the parts of a report, with what a reader must know about their support.

use std::cmp::Reverse;

use errand_artifacts::{Goals, PlaceGoals, Script};
use errand_report::{Answer, Page, Place};

use crate::goals::{Merged, merge_synonyms};

/// The most places on a page, which keeps it to a few megabytes.
const MAX_PLACES: usize = 3000;

const ANSWERS: usize = 10;
const SAMPLES: usize = 3;

/// A place's ranking rests on too little below this many sentences.
const ENOUGH_SENTENCES: u64 = 10;

/// A script rests on too little below this many stories.
const ENOUGH_STORIES: u32 = 20;

/// Puts the places of `goals` on `page`, those with the most evidence first.
pub fn add_places(page: &mut Page, goals: &Goals) {
    // Trips say that somewhere is a place to go, and "in the end" does not.
    let trips = |place: &PlaceGoals| {
        let patterns = errand_artifacts::Pattern::ALL.into_iter().filter(|pattern| pattern.finds_locations());
        patterns
            .flat_map(|pattern| place.ranked.iter().map(move |answer| u64::from(answer.counts.get(pattern))))
            .sum::<u64>()
    };
    let mut places: Vec<_> = goals.places().map(|place| (trips(&place), shown(goals, place))).collect();
    places.sort_by_key(|(trips, place)| Reverse((*trips, place.sentences)));
    let (all, firm) = (places.len(), places.iter().filter(|(_, place)| !place.thin).count());
    if firm < 10 {
        page.place_notes.push(format!(
            "This corpus is too small to say why people go to places (places with {ENOUGH_SENTENCES} or more \
             sentences behind their answers: {firm} of {all}). Read the lists as examples from these texts. \
             `errand goals show PLACE` answers from millions of sentences."
        ));
    }
    if all > MAX_PLACES {
        page.place_notes.push(format!(
            "This page holds the {MAX_PLACES} places that are gone to most, of {all}. \
             `errand goals show PLACE --model FILE` has them all."
        ));
    }
    page.places = places.into_iter().take(MAX_PLACES).map(|(_, place)| place).collect();
}

fn shown(goals: &Goals, place: PlaceGoals) -> Place {
    let answer = |Merged { answer, also }: Merged| Answer {
        activity: answer.activity.to_string(),
        also: also.iter().map(ToString::to_string).collect(),
        score: answer.score,
        sentences: answer.counts.total(),
        samples: answer.samples.into_iter().take(SAMPLES).collect(),
    };
    let answers: Vec<Answer> = merge_synonyms(place.ranked).into_iter().take(ANSWERS).map(answer).collect();
    let sentences = answers.iter().map(|answer| answer.sentences).sum();
    let similar = place.similar.iter().map(|&(at, _)| goals.name(at as usize).into()).collect();
    Place { name: place.location, sentences, thin: sentences < ENOUGH_SENTENCES, answers, similar }
}

/// Puts `script` on `page`, or says why there is none.
pub fn add_script(page: &mut Page, name: &str, script: Script) {
    if script.steps.is_empty() {
        return page.script_notes.push(format!(
            "{name}: no event recurs in enough of the {} stories to make a script. A script needs some \
             {ENOUGH_STORIES} or more stories about one kind of occasion.",
            script.stories
        ));
    }
    if script.stories < ENOUGH_STORIES {
        page.script_notes.push(format!(
            "{name}: {} stories are too few to support a script; it needs some {ENOUGH_STORIES} or more. Read \
             this one as a summary of these texts.",
            script.stories
        ));
    }
    page.scripts.push((name.into(), script));
}
