//! People's answers to "why do people go there?", one row for each answer or with a count.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use errand_artifacts::{Activity, Gold, GoldPlace, Lemmatiser};
use errand_source::Text;

use super::answers::{Answer, Answers, HEADER};
use crate::Error;

/// Reads gold answers or seeds. Places and answers are lemmatised, and equal ones are added up. The answer
/// `ERROR` is a vote that the place is not one.
pub fn read_gold(text: &mut Text, lemmatiser: Lemmatiser) -> Result<Gold, Error> {
    let mut table = Answers::open(text, lemmatiser)?;
    let mut places = BTreeMap::<String, BTreeMap<Activity, u32>>::new();
    while let Some(Answer { location, activity, count, .. }) = table.next_counted()? {
        let votes = places.entry(location).or_default().entry(activity).or_default();
        *votes = votes.saturating_add(count);
    }
    if places.is_empty() {
        return Err(table.table.nothing("answers", HEADER));
    }
    let error = Activity { verb: "error".into(), noun: None };
    let places = places.into_iter().map(|(location, mut votes)| {
        let errors = votes.remove(&error).unwrap_or(0);
        let mut answers: Vec<_> = votes.into_iter().collect();
        answers.sort_by_key(|&(_, votes)| Reverse(votes));
        GoldPlace { location, answers, errors }
    });
    Ok(Gold { places: places.collect() })
}
