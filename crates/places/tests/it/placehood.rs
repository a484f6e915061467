//! What counts as a place.

use errand_artifacts::{NotAPlace, Usage};
use errand_lexicon::{Embedder, Embeddings, Error};
use errand_places::{Location, judge_places};

fn verdict(name: &str, usage: Option<Usage>, embedder: Option<&dyn Embedder>) -> Option<NotAPlace> {
    judge_places(&[Location { name, usage }], false, embedder).unwrap().remove(0)
}

/// The usage of a name that ten trips lead to.
fn name_with_stays(stays_at: u32, stays_in: u32) -> Option<Usage> {
    Some(Usage { trips_without_purpose: 10, proper: 10, bare: 10, stays_at, stays_in, ..Usage::default() })
}

#[test]
fn places_and_events_count_and_other_nouns_say_what_they_are() {
    for name in ["bakery", "parsonage", "wedding", "dentist", "swamp", "kite shop", "village post office"] {
        assert_eq!(verdict(name, None, None), None, "{name}");
    }
    for (name, class) in [("onion", "plant"), ("husband", "person"), ("red onion", "plant"), ("idea", "cognition")] {
        assert_eq!(verdict(name, None, None), Some(NotAPlace::OtherKind(class.into())), "{name}");
    }
}

#[test]
fn a_name_is_judged_by_how_the_text_uses_it() {
    assert_eq!(verdict("netherfield", name_with_stays(8, 0), None), None);
    assert_eq!(verdict("meryton", name_with_stays(1, 6), None), Some(NotAPlace::Town));
    for person in ["bingley", "john"] {
        assert_eq!(verdict(person, name_with_stays(0, 0), None), Some(NotAPlace::NotUsedAsOne));
    }
}

#[test]
fn towns_can_be_kept() {
    let towns = [Location { name: "ramsgate", usage: name_with_stays(0, 4) }, Location { name: "oslo", usage: None }];
    assert_eq!(judge_places(&towns, false, None).unwrap(), [Some(NotAPlace::Town), Some(NotAPlace::Town)]);
    assert_eq!(judge_places(&towns, true, None).unwrap(), [None, None]);
}

/// Puts some words for people in one direction, and all else in another.
struct TwoDirections;

impl Embedder for TwoDirections {
    fn embed(&self, phrases: &[&str]) -> Result<Embeddings, Error> {
        let mut vectors = Embeddings::new(2);
        for phrase in phrases {
            vectors.push(if ["ppl", "guy", "dude", "someone"].contains(phrase) { &[1.0, 0.0] } else { &[0.0, 1.0] });
        }
        Ok(vectors)
    }
}

#[test]
fn vectors_decide_a_word_that_is_not_known() {
    assert_eq!(verdict("zorbarium", None, Some(&TwoDirections)), None);
    assert_eq!(verdict("ppl", None, Some(&TwoDirections)), Some(NotAPlace::UnlikePlaces));
}
