//! Each pattern, the names that it gives, and its explanations.

use errand_artifacts::{Mining, Pattern, Tree};
use errand_extract::pairs::{Finder, Match, Miner, Miss, explain};

use crate::{document, lines, mine, sentence, trip};

/// Checks every match in the sentence, as explained and as mined.
#[track_caller]
fn check(words: &str, expected: &[&str]) {
    let mut found = Vec::new();
    for explanation in explain(&sentence(words), Mining::default()) {
        for (location, activity) in explanation.outcome.unwrap_or_default() {
            found.push(format!("{location}, {activity}, {}", explanation.pattern.name()));
        }
    }
    assert_eq!(found, expected);
    let mined = lines(&mine(Mining::default(), &[words.into(), trip("shop", "yodel", "")]));
    assert!(expected.iter().all(|line| mined.contains(&format!("{line}, 1"))), "{mined:?}");
    assert_eq!(mined.len(), expected.len() + 1);
}

const WENT: &str = "We/PRON/2/nsubj went=go/VERB/0/root to/ADP/4/case shop/NOUN/2/obl";

#[test]
fn an_activity_is_verb_particle_and_noun() {
    let pick = format!("{WENT} to/PART/6/mark pick/VERB/2/advcl up/ADP/6/compound:prt");
    check(&format!("{pick} Keys=key/NOUN/6/obj"), &["shop, pick up key, go_to"]);
    check(&format!("{pick} them/PRON/6/obj"), &["shop, pick up, go_to"]);
    check(&format!("{WENT} to/PART/6/mark go/VERB/2/advcl fishing=fish/VERB/6/xcomp"), &["shop, fish, go_to"]);
}

#[test]
fn a_location_keeps_compounds_and_hyphens() {
    let named = |place: &str, expected: &str| {
        let words = format!("We/PRON/2/nsubj went/VERB/0/root to/ADP/6/case {place} to/PART/8/mark eat/VERB/2/advcl");
        check(&words, &[&format!("{expected}, eat, go_to")]);
    };
    named("big/ADJ/6/amod dining=dine/VERB/6/compound Rooms=Room/NOUN/2/obl", "dining room");
    named("the/DET/6/det big/ADJ/6/amod Cafe\u{301}/NOUN/2/obl", "café");
    named("Wal+/PROPN/6/compound -+/PUNCT/6/punct Mart/PROPN/2/obl", "wal-mart");
    named("there/ADV/2/advmod -/PUNCT/6/punct CAFÉ/PROPN/2/obl", "café");
    let flat = "We/PRON/2/nsubj went/VERB/0/root to/ADP/4/case Taco/PROPN/2/obl Bell/PROPN/4/flat";
    check(&format!("{flat} to/PART/7/mark eat/VERB/2/advcl"), &["taco bell, eat, go_to"]);
}

#[test]
fn a_conjoined_go_inherits_its_subject() {
    let rest = "and/CCONJ/4/cc went/VERB/2/conj to/ADP/6/case shop/NOUN/4/obl to/PART/8/mark eat/VERB/4/advcl";
    check(&format!("We/PRON/2/nsubj woke/VERB/0/root {rest}"), &["shop, eat, go_to"]);
    check(&format!("Then/ADV/2/advmod woke/VERB/0/root {rest}"), &["shop, eat, move_to"]);
}

#[test]
fn further_purposes_are_counted_apart() {
    check(&trip("shop", "eat", "").replace("went", "drove"), &["shop, eat, move_to"]);
    check(&trip("shop", "eat", "").replace("2/advcl", "4/acl"), &["shop, eat, move_to"]);
    check(&trip("shop", "eat", "").replace("went", "stopped").replace("to/ADP", "by/ADP"), &["shop, eat, move_to"]);
    check(&trip("shop", "eat", "and/CCONJ/8/cc talk/VERB/6/conj"), &["shop, eat, go_to", "shop, talk, move_to"]);
    for order in [
        "in/ADP/8/mark order/NOUN/5/fixed to/PART/8/mark eat/VERB/2/advcl",
        "in/ADP/6/case order/NOUN/2/obl to/PART/8/mark eat/VERB/6/acl",
    ] {
        let mined = lines(&mine(Mining::default(), &[format!("{WENT} {order}")]));
        assert_eq!(mined, ["shop, eat, in_order_to, 1"]);
    }
    check(&format!("{WENT} for/ADP/6/case lunch/NOUN/2/obl"), &["shop, go for lunch, go_for"]);
    check(&format!("{WENT} and/CCONJ/6/cc ate=eat/VERB/2/conj"), &["shop, eat, go_and"]);
}

#[test]
fn stays_are_counted() {
    let bought = "We/PRON/2/nsubj bought=buy/VERB/0/root tea/NOUN/2/obj in/ADP/5/case";
    check(&format!("{bought} shops=shop/NOUN/2/obl"), &["shop, buy tea, in_at"]);
    check(&format!("{bought} shops=shop/NOUN/3/nmod"), &["shop, buy tea, object_at"]);
    let was = "I/PRON/4/nsubj was/AUX/4/cop at/ADP/4/case shop/NOUN/0/root reading=read/VERB/4/advcl";
    check(was, &["shop, read, be_at"]);
}

#[test]
fn other_constructions_do_not_match() {
    check(&format!("{WENT} for/ADP/6/case hours=hour/NOUN/2/obl"), &[]);
    check(&format!("{WENT} and/CCONJ/7/cc he/PRON/7/nsubj slept/VERB/2/conj"), &[]);
    check(&format!("{WENT} only/ADV/7/advmod to/PART/7/mark find/VERB/2/advcl"), &[]);
    check(&trip("shop", "eat", "").replace("went", "wrote"), &[]);
    check(&trip("***", "eat", ""), &[]);
}

#[test]
fn the_failed_condition_is_named() {
    let miss = |words: &str, xcomp_only| {
        explain(&sentence(words), Mining { xcomp_only, ..Mining::default() })[Pattern::GoTo as usize].outcome.clone()
    };
    let good = trip("shop", "eat", "");
    assert_eq!(miss(&good, true), Err(Miss::NotXcomp));
    assert_eq!(miss(WENT, false), Err(Miss::NoPurpose));
    assert_eq!(miss(&good.replace("went", "ran"), false), Err(Miss::NotGo));
    assert_eq!(miss(&good.replace("nsubj", "dep"), false), Err(Miss::NoSubject));
    assert_eq!(miss(&good.replace("NOUN", "PRON"), false), Err(Miss::NotNoun));
    assert_eq!(miss("going/VERB/0/root to/PART/3/mark eat/VERB/1/xcomp", false), Err(Miss::NoPreposition));
    let line = explain(&sentence(&good), Mining::default())[0].to_string();
    assert_eq!(line, "go to X to Y               yes: (shop, eat)");
}

#[test]
fn a_users_pattern_is_counted_and_cannot_crash_the_miner() {
    struct Ends;
    impl Finder for Ends {
        fn name(&self) -> &str {
            "ends"
        }

        fn find(&self, tree: &Tree, found: &mut Vec<Match>) {
            let last = tree.len() - 1;
            found.extend([last, last, last + 1].map(|location| Match { location, activity: 0 }));
        }
    }
    let mut miner = Miner::new(Mining::default()).with(Ends);
    miner.add(&document("file", "story", &["swim/VERB near lakes=lake/NOUN".into()]));
    assert_eq!(lines(&miner.finish().0), ["lake, swim, custom, 1"]);
}
