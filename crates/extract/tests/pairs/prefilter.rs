//! Which sentences of raw text are parsed.

use std::sync::Arc;

use errand_extract::pairs::{Finder, Match, Prefilter, Tree, Wanted};

#[test]
fn every_way_of_naming_a_destination_passes() {
    let filter = Prefilter::new(Wanted::Trips, &[], &[]);
    for trip in [
        "To buy stamps, I went to the post office.",
        "We drove all the way back into town.",
        "I went straight home.",
        "She stopped by the bank.",
        "They arrived at the inn.",
        "We visited two museums.",
        "I WENT TO BEST BUY.",
    ] {
        assert!(filter.passes(trip), "{trip}");
    }
    for other in ["It is going to be late.", "I visited her.", "We read in the library.", "He wrote to the bank."] {
        assert!(!filter.passes(other), "{other}");
    }
}

#[test]
fn a_location_is_found_however_its_letters_are_encoded() {
    let filter = Prefilter::new(Wanted::OnlyStays, &["café".into(), "office".into()], &[]);
    for text in
        ["We read in the café.", "WE READ IN THE CAFÉ.", "We read in the cafe\u{301}.", "We slept in the of\u{fb01}ce."]
    {
        assert!(filter.passes(text), "{text}");
    }
    assert!(!filter.passes("We read in the cafe."));
}

#[test]
fn a_users_pattern_gets_every_sentence_and_in_one_pass_only() {
    struct Greedy;
    impl Finder for Greedy {
        fn name(&self) -> &str {
            "greedy"
        }

        fn find(&self, _: &Tree, _: &mut Vec<Match>) {}
    }
    let passes = |wanted| Prefilter::new(wanted, &["inn".into()], &[Arc::new(Greedy)]).passes("We ate at the inn.");
    assert_eq!([Wanted::Trips, Wanted::OnlyStays, Wanted::Both].map(passes), [true, false, true]);
}
