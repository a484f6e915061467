use std::collections::BTreeMap;

use errand_artifacts::{Activity, Counts, Pair, Pairs, Pattern};
use errand_formats::tables::{read_pairs, write_pairs};
use errand_lexicon::LEMMATISER;
use proptest::prelude::*;

use crate::{seeded, text, variants};

#[test]
fn a_users_table_is_lemmatised_and_added_up() {
    let plain = "location\tactivity\tcount\nLibraries\tBorrowed Books\t1 200\n\
        library\tborrow book\t3.0\ngym\twork out\t4E+00\n";
    for variant in variants(plain) {
        let pairs = read_pairs(&mut text(variant), LEMMATISER).unwrap();
        assert_eq!(pairs.locations, ["gym", "library"]);
        let borrow = Activity { verb: "borrow".into(), noun: Some("book".into()) };
        assert_eq!(pairs.get("library", &borrow).unwrap().counts, Counts::of(Pattern::GoTo, 1203));
    }
}

#[test]
fn wordings_are_read_for_each_place() {
    let table = "location,activity,count,wording\nclub,listen,5,listen to music\nchurch,listen,1,listen to a sermon\n";
    let pairs = read_pairs(&mut text(table), LEMMATISER).unwrap();
    let worded = ["club", "church", "park"].map(|place| pairs.wording(place, &pairs.activities[0]));
    assert_eq!(worded, ["listen to music", "listen to a sermon", "listen to music"]);
}

#[test]
fn a_count_that_contradicts_its_patterns_is_refused() {
    let error = read_pairs(&mut text("location,activity,count,go_to,in_at\ninn,rest,9,1,2\n"), LEMMATISER).unwrap_err();
    assert!(error.to_string().starts_with("t:2: the count is 9 but the patterns' counts add up to 3"));
}

fn pairs() -> impl Strategy<Value = Pairs> {
    let word = || "[a-zé=+@'\",;\\\\-]{1,3}( up|s|ed)?";
    let activity = (word(), prop::option::of(word())).prop_map(|(verb, noun)| Activity { verb, noun });
    let counts = (prop::array::uniform(0..3u32), 0..9u32, 0..9u32)
        .prop_map(|(by_pattern, documents, files)| Counts { by_pattern, documents, files })
        .prop_filter("a pair has been seen", |counts| counts.total() > 0);
    let names = (prop::collection::btree_set(word(), 4), prop::collection::btree_set(activity, 4));
    (names, prop::collection::btree_map((0..4u32, 0..4u32), counts, 1..9)).prop_map(
        |((locations, activities), cells): (_, BTreeMap<_, _>)| {
            let pair = |((location, activity), counts)| Pair { location, activity, counts, samples: Vec::new() };
            Pairs::compact(
                &Vec::from_iter(locations),
                &Vec::from_iter(activities),
                cells.into_iter().map(pair).collect(),
            )
        },
    )
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn writing_then_reading_is_the_identity(pairs in pairs(), separator in prop::sample::select(&['\t', ','][..])) {
        let mut table = Vec::new();
        write_pairs(&pairs, separator, &mut table).unwrap();
        prop_assert!(table.starts_with("location,activity,count,".replace(',', &separator.to_string()).as_bytes()));
        prop_assert_eq!(read_pairs(&mut text(table), LEMMATISER).unwrap(), pairs);
    }
}
