//! Look-ups in both directions, and the order of a corpus's answers.

use errand_artifacts::{Basis, Counts, Goals, GoalsKind, Pattern, PlaceGoals, RankedActivity, Script};
use errand_places::look_up::{Nearness, destinations, find_place, stand_in};
use errand_places::{evidence_first, link_scripts};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::activity;

fn goals() -> Goals {
    let rows: [(&str, &[&str]); 14] = [
        ("art museum", &["see art"]),
        ("bank", &["deposit money"]),
        ("bike shop", &["buy a bike", "fix a bike"]),
        ("food bank", &["get food"]),
        ("gas station", &["buy gas"]),
        ("library", &["borrow books", "read"]),
        ("museum", &["see exhibits"]),
        ("police station", &["report a crime"]),
        ("post office", &["mail a letter", "buy stamps", "send a package"]),
        ("science museum", &["see experiments"]),
        ("station", &["catch a train"]),
        ("swamp", &["see alligators"]),
        ("theater", &["see a play"]),
        ("toy shop", &["buy toys"]),
    ];
    let answer = |wording: &&str| RankedActivity {
        wording: wording.to_string(),
        counts: Counts::of(Pattern::GoTo, 3),
        ..RankedActivity::new(activity(wording), 1.0)
    };
    let place = |(name, answers): (&str, &[&str])| PlaceGoals {
        location: name.into(),
        ranked: answers.iter().map(answer).collect(),
        ..PlaceGoals::default()
    };
    Goals::new(GoalsKind::ByScore, &rows.map(place), &[])
}

#[test]
fn a_place_is_found_as_people_type_it() {
    let goals = goals();
    for (typed, name) in [("The Libraries", "library"), ("postoffice", "post office"), ("theatres", "theater")] {
        assert_eq!(find_place(&goals, typed).map(|at| goals.name(at)), Some(name));
    }
    assert_eq!([find_place(&goals, ""), find_place(&goals, "banking")], [None, None]);
}

#[test]
fn an_unknown_place_gets_an_apt_guess_or_none() {
    let goals = goals();
    for (name, by, first) in [
        ("libary", Nearness::Spelling, "borrow books"),
        ("village library", Nearness::LastWords, "borrow books"),
        ("wax museum", Nearness::LastWords, "see exhibits"),
        ("stamp shop", Nearness::OwnWords, "buy stamps"),
    ] {
        let guess = stand_in(&goals, name).unwrap();
        assert_eq!((guess.by, guess.answers[0].wording.as_str()), (by, first), "{name}");
        assert!(guess.answers.iter().all(|answer| answer.basis() == Basis::Guessed && answer.score < 1.0));
    }
    for name in ["blood bank", "polling station", "stamp", "zzz"] {
        assert_eq!(stand_in(&goals, name), None, "{name}");
    }
}

#[test]
fn an_errand_is_matched_by_stems_and_related_words() {
    let goals = goals();
    for (typed, place, wording) in [
        ("Buying a stamp", "post office", "buy stamps"),
        ("I need to get my bicycle mended", "bike shop", "fix a bike"),
        ("send a parcel", "post office", "send a package"),
        ("borrowed books", "library", "borrow books"),
    ] {
        let found = destinations(&goals, typed, 3);
        assert_eq!((found[0].place.as_str(), found[0].wording.as_str()), (place, wording), "{typed}");
    }
    for typed in ["", "to the", "buy uranium"] {
        assert_eq!(destinations(&goals, typed, 3), [], "{typed}");
    }
}

proptest! {
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_can_be_looked_up(typed in "(\\PC| |shop|é|'){0,8}") {
        let goals = goals();
        let known = find_place(&goals, &typed).map(|at| goals.name(at));
        prop_assert!(known.is_none() || typed.len() >= 4);
        prop_assert!(stand_in(&goals, &typed).is_none_or(|guess| !guess.answers.is_empty()));
        prop_assert!(destinations(&goals, &typed, 3).iter().all(|found| (0.0..=1.0).contains(&found.score)));
    }

    #[test]
    fn what_is_stated_leads_and_no_kind_of_answer_is_crowded_out(
        counts in prop::collection::vec((0..3_u32, 0..3_u32), 0..40),
        length in 4..24_usize,
    ) {
        let answer = |(at, &(purposes, mentions)): (usize, &(u32, u32))| {
            let mut answer = RankedActivity::new(activity(&format!("verb{at}")), at as f64);
            answer.add_evidence(&Counts::of(Pattern::GoTo, purposes), &[]);
            answer.add_evidence(&Counts::of(Pattern::InAt, mentions), &[]);
            answer
        };
        let all: Vec<_> = counts.iter().enumerate().map(answer).collect();
        let kept = evidence_first(all.clone(), length);
        prop_assert_eq!(kept.len(), all.len().min(length));
        prop_assert!(kept.is_sorted_by_key(|answer| (answer.basis(), std::cmp::Reverse(answer.counts.purposes()))));
        prop_assert!(all.iter().all(|answer| kept.iter().any(|other| other.basis() == answer.basis())));
        prop_assert_eq!(evidence_first(all.into_iter().rev().collect(), length), kept);
    }
}

#[test]
fn a_place_names_the_scripts_that_happen_there() {
    let script = |name: &str, place: &str, stories| Script {
        name: name.into(),
        stories: 10,
        places: vec![(place.into(), stories)],
        ..Script::default()
    };
    let scripts = [script("moving house", "bank", 3), script("paying in", "banks", 9), script("flying", "airport", 9)];
    let linked = link_scripts(&goals(), &scripts);
    let named: Vec<_> = linked
        .places()
        .filter(|place| !place.scripts.is_empty())
        .map(|place| (place.location, place.scripts))
        .collect();
    assert_eq!(named, [("bank".to_owned(), vec!["paying in".to_owned(), "moving house".to_owned()])]);
}
