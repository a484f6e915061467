//! Spelling variants, near-synonyms and similar places.

use errand_artifacts::Pattern::GoTo;
use errand_artifacts::{Counts, RankedActivity};
use errand_goal_acts::Ranking;
use errand_places::ranker::Parts;
use errand_places::{DefaultRanker, Merged, merge_synonyms, similar_places};

use crate::{activity, pairs};

#[test]
fn spellings_of_a_place_are_pooled_and_other_words_are_not() {
    let counts = [
        ("wal-mart", 5),
        ("walmart", 9),
        ("theater", 3),
        ("theatres", 1),
        ("restaurant", 40),
        ("resturant", 1),
        ("colombia", 1),
        ("columbia", 40),
        ("bus", 1),
        ("bu", 1),
        ("図書館", 1),
        ("病院", 1),
    ];
    let pairs = pairs(&counts.map(|(place, count)| (place, "eat", GoTo, count)));
    let spellings = |parts, place| {
        let ranker = DefaultRanker::new(&pairs, None, parts).unwrap();
        ranker.spellings(place)
    };
    let all = Parts::default();
    assert_eq!(spellings(all, "wal mart"), ["walmart", "wal-mart"]);
    assert_eq!(spellings(all, "theatre"), ["theater", "theatres"]);
    assert_eq!(spellings(all, "resturant"), ["restaurant", "resturant"]);
    for place in ["colombia", "bus", "病院"] {
        assert_eq!(spellings(all, place), [place]);
    }
    assert_eq!(spellings(Parts { variants: false, ..all }, "wal-mart"), ["wal-mart"]);
}

#[test]
fn near_synonyms_share_a_line_and_opposites_do_not() {
    let list = [
        "see movie",
        "buy ticket",
        "watch film",
        "sell ticket",
        "get ticket",
        "eat lunch",
        "have lunch",
        "have ticket",
    ];
    let answer = |name| RankedActivity { counts: Counts::of(GoTo, 2), ..RankedActivity::new(activity(name), 1.0) };
    let merged = merge_synonyms(list.map(answer));
    assert_eq!(merged[0].answer.counts.total(), 4);
    let line = |Merged { answer, also }: &Merged| {
        [answer].into_iter().chain(also).map(|answer| answer.wording.as_str()).collect::<Vec<_>>().join(", ")
    };
    let lines: Vec<_> = merged.iter().map(line).collect();
    assert_eq!(
        lines,
        ["see movie, watch film", "buy ticket, get ticket", "sell ticket", "eat lunch, have lunch", "have ticket"]
    );
}

#[test]
fn places_with_the_same_goals_are_similar() {
    let ranking = |names: &[&str]| Ranking::of(names.iter().map(|name| (activity(name), 1.0)));
    let rankings = [ranking(&["drink", "dance"]), ranking(&["lift"]), ranking(&["drink"])];
    let similar = similar_places(&rankings, &[3, 1, 1], 5);
    let positions: Vec<Vec<u32>> = similar.iter().map(|near| near.iter().map(|&(at, _)| at).collect()).collect();
    assert_eq!(positions, [vec![2], vec![], vec![0]]);
}
