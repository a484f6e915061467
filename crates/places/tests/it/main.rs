//! Tests of the default goal ranker, of what counts as a place, and of look-ups.

mod blend;
mod display;
mod look_up;
mod placehood;
mod ranking;

use std::collections::{BTreeMap, BTreeSet};

use errand_artifacts::{Activity, Counts, Gold, GoldPlace, Pair, Pairs, Pattern};
use errand_goal_acts::{Question, Ranking};
use errand_lexicon::{Embedder, Embeddings, Error};
use errand_places::DefaultRanker;

type Row<'a> = (&'a str, &'a str, Pattern, u32);

fn activity(text: &str) -> Activity {
    errand_lexicon::activity(text).unwrap()
}

fn pairs(rows: &[Row]) -> Pairs {
    let cell =
        |&(location, name, pattern, count): &Row| ((location.to_owned(), activity(name)), Counts::of(pattern, count));
    let cells: BTreeMap<_, _> = rows.iter().map(cell).collect();
    let locations = Vec::from_iter(cells.keys().map(|key| key.0.clone()).collect::<BTreeSet<_>>());
    let activities = Vec::from_iter(cells.keys().map(|key| key.1.clone()).collect::<BTreeSet<_>>());
    let pair = |((location, activity), counts)| Pair {
        location: locations.binary_search(&location).unwrap() as u32,
        activity: activities.binary_search(&activity).unwrap() as u32,
        counts,
        samples: Vec::new(),
    };
    Pairs::compact(&locations, &activities, cells.into_iter().map(pair).collect())
}

fn gold<'a>(answers: impl IntoIterator<Item = (&'a str, &'a str)>) -> Gold {
    let place = |(location, answer): (&str, &str)| GoldPlace {
        location: location.into(),
        answers: vec![(activity(answer), 1)],
        errors: 0,
    };
    Gold { places: answers.into_iter().map(place).collect() }
}

fn rank(ranker: &DefaultRanker, seeds: &Gold, places: &[&str], depth: usize) -> Vec<Ranking> {
    ranker.rank(&Question { seeds: seeds.accepted().collect(), places: places.into() }, depth)
}

fn ranked(ranker: &DefaultRanker, seeds: &Gold, place: &str) -> Vec<String> {
    rank(ranker, seeds, &[place], 10)[0].activities.iter().map(|(activity, _)| activity.to_string()).collect()
}

/// Phrases of one topic are close, and all others far apart.
struct Topics(&'static [&'static [&'static str]]);

impl Embedder for Topics {
    fn embed(&self, phrases: &[&str]) -> Result<Embeddings, Error> {
        let mut rows = Embeddings::new(64);
        for phrase in phrases {
            let mut random =
                fastrand::Rng::with_seed(phrase.bytes().fold(0, |seed, byte| seed % 9973 * 31 + u64::from(byte)));
            let mut vector: Vec<_> = (0..64).map(|_| random.f32() - 0.5).collect();
            self.0.iter().position(|topic| topic.contains(phrase)).into_iter().for_each(|topic| vector[topic] += 5.0);
            rows.push(&vector);
        }
        Ok(rows)
    }
}
