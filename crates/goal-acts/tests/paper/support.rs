//! Small corpora, for the tests and the bench.

use std::collections::{BTreeMap, BTreeSet};

use errand_artifacts::{Activity, Counts, GoldPlace, Pair, Pairs, Pattern, Profile};

pub fn activity(phrase: &str) -> Activity {
    let (verb, noun) = phrase.split_once(' ').map_or((phrase, None), |(verb, noun)| (verb, Some(noun.into())));
    Activity { verb: verb.into(), noun }
}

/// The profile of these locations, activities and counts, with nothing filtered.
pub fn profile<S: AsRef<str>>(rows: impl IntoIterator<Item = (S, S, u32)>) -> Profile {
    let named = |(place, phrase, count): (S, S, u32)| ((place.as_ref().to_owned(), activity(phrase.as_ref())), count);
    let cells: BTreeMap<_, _> = rows.into_iter().map(named).collect();
    let (locations, activities): (BTreeSet<_>, BTreeSet<_>) = cells.keys().cloned().unzip();
    let (locations, activities) = (Vec::from_iter(locations), Vec::from_iter(activities));
    let pair = |((location, activity), &count): (&(String, Activity), _)| Pair {
        location: locations.binary_search(location).unwrap() as u32,
        activity: activities.binary_search(activity).unwrap() as u32,
        counts: Counts::of(Pattern::GoTo, count),
        samples: Vec::new(),
    };
    let all = Pairs::compact(&locations, &activities, cells.iter().map(pair).collect());
    Profile { kept: all.clone(), all, ..Profile::default() }
}

pub fn gold(location: &str, answers: &[(&str, u32)]) -> GoldPlace {
    let answers = answers.iter().map(|&(phrase, votes)| (activity(phrase), votes)).collect();
    GoldPlace { location: location.into(), answers, errors: 0 }
}

/// Random counts in which every fifth place is alike, and an answer for each place.
pub fn random(places: usize, activities: usize, draws: usize) -> (Profile, Vec<GoldPlace>) {
    let mut random = fastrand::Rng::with_seed(1);
    let mut phrase = |place: usize| {
        let number = (random.f64().powi(2) * activities as f64) as usize + place % 5 * activities / 5;
        format!("verb{} noun{}", number % activities % 23, number % activities / 23)
    };
    let name = |place: usize| format!("place{}", place % places);
    let rows: Vec<_> = (0..draws).map(|draw| (name(draw), phrase(draw % places), 1 + draw as u32 % 7)).collect();
    (profile(rows), (0..places).map(|place| gold(&name(place), &[(&phrase(place), 2), (&phrase(place), 1)])).collect())
}
