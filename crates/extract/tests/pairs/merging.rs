//! Threads and shards give the bytes that one miner gives.

use errand_artifacts::{Document, Duplicates, Head, Mining, Pairs, Provenance, Stored};
use errand_extract::pairs::{MergeError, Miner, explain, merge, trips};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{document, lines, mine, miner, sentence, stay, trip};

fn bytes((pairs, funnel): (Pairs, errand_artifacts::Funnel)) -> Vec<u8> {
    Stored::new(pairs, Provenance { funnel, ..Provenance::default() }).to_bytes().unwrap()
}

const TAIL: &str = "((a|eightlet|eightletters) ){0,9}";

fn documents() -> impl Strategy<Value = Vec<Document>> {
    let words = (0..4, "shop|inn|mill", "eat|pay", TAIL)
        .prop_map(|(kind, place, verb, tail)| if kind == 0 { trip } else { stay }(&place, &verb, &tail));
    let one = ("[xy]", "[123]", prop::collection::vec(words, 0..4));
    prop::collection::vec(one.prop_map(|(file, id, sentences)| document(&file, &id, &sentences)), 0..20)
}

/// The length of the longest run of tokens that two sentences share.
fn longest_common_substring(a: &[&str], b: &[&str]) -> usize {
    let run = |i: usize, j: usize| a[i..].iter().zip(&b[j..]).take_while(|(x, y)| x == y).count();
    (0..a.len()).flat_map(|i| (0..b.len()).map(move |j| run(i, j))).max().unwrap_or(0)
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_division_gives_the_same_bytes(documents in documents(), size in 1..6_usize) {
        let settings = Mining::default();
        let whole = bytes(miner(settings, &documents).finish());
        let parts = || documents.chunks(size).rev().map(|part| miner(settings, part));
        prop_assert_eq!(&bytes(parts().fold(Miner::new(settings), Miner::merge).finish()), &whole);
        let shards = parts().map(|part| Stored::<Pairs>::from_bytes(&bytes(part.finish())).unwrap().value);
        prop_assert_eq!(&bytes(merge(shards).unwrap()), &whole);

        let counts = |pairs: Pairs| pairs.pairs.into_iter().map(|pair| pair.counts).collect::<Vec<_>>();
        let miner = miner(settings, &documents);
        prop_assert_eq!(counts(miner.clone().finish_counts().0), counts(miner.finish().0));
    }

    #[test]
    fn the_counted_trips_are_the_counts(documents in documents()) {
        let (pairs, _) = miner(Mining::default(), &documents).finish();
        let counted: Vec<_> = trips(pairs.ledger.as_ref().unwrap(), |_| true).filter(|trip| trip.counted).collect();
        for pair in &pairs.pairs {
            let (place, activity) = (&pairs.locations[pair.location as usize], &pairs.activities[pair.activity as usize]);
            let own = counted.iter().filter(|trip| trip.place == *place && trip.activity == Some(activity.to_string()));
            prop_assert_eq!(own.count() as u64, pair.counts.total());
        }
        prop_assert_eq!(counted.len() as u64, pairs.pairs.iter().map(|pair| pair.counts.total()).sum::<u64>());
    }

    #[test]
    fn no_tree_makes_the_reader_of_activities_panic(
        words in "((went|home|get|have|cut|ready|go|so|need|of|pair|a|-\\+|start|visit|shop|time)/(VERB|NOUN|PROPN|PRON)/[0-6]/(obj|obl|xcomp|advcl|advmod|nmod|nsubj|conj|cop|det|compound) ){1,8}",
    ) {
        let words = format!("{} {words}", trip("shop", "get", ""));
        let (pairs, _) = miner(Mining::default(), &[document("file", "story", &[words])]).finish();
        for trip in trips(pairs.ledger.as_ref().unwrap(), |_| true) {
            prop_assert!(trip.match_start < trip.match_end && trip.match_end <= trip.sentence.chars().count());
        }
    }

    #[test]
    fn the_filter_equals_comparing_every_two_sentences(mut tails in prop::collection::vec(TAIL, 1..30)) {
        let sentences: Vec<_> = tails.iter().map(|tail| trip("shop", "eat", tail)).collect();
        tails.sort_by_key(|tail| (tail.len(), tail.clone()));
        let mut kept: Vec<Vec<&str>> = Vec::new();
        for tail in &tails {
            let tokens: Vec<_> = ["we"].into_iter().chain(tail.split_whitespace()).collect();
            if kept.iter().all(|other| longest_common_substring(other, &tokens) < 5) {
                kept.push(tokens);
            }
        }
        prop_assert_eq!(mine(Mining::default(), &sentences).pairs[0].counts.total(), kept.len() as u64);
    }

    #[test]
    fn any_tree_is_mined_as_it_is_explained(
        words in "((went|to|to|at|-\\+|order|in|and|é\u{1f})/(VERB|NOUN)/[0-9]/(case|obl|mark|advcl|conj|cc|compound) ){0,9}",
    ) {
        let mut sentence = sentence(&words);
        sentence.words.iter_mut().take(1).for_each(|word| word.head = Head::Root);
        let explained = explain(&sentence, Mining::default());
        let trips = explained.iter().any(|it| it.pattern.finds_locations() && it.outcome.is_ok());
        let mined = miner(Mining::default(), &[Document { sentences: vec![sentence], ..Document::default() }]).finish();
        prop_assert_eq!(!mined.0.pairs.is_empty(), trips);
        prop_assert!(Stored::<Pairs>::from_bytes(&bytes(mined)).is_ok());
    }
}

#[test]
fn a_large_corpus_and_an_endless_sentence_are_counted() {
    let sentences: Vec<_> = (0..40_000).map(|at| trip(["inn", "mill"][at % 2], ["eat", "pay"][at % 2], "")).collect();
    assert_eq!(lines(&mine(Mining::default(), &sentences)), ["inn, eat, go_to, 20000", "mill, pay, go_to, 20000"]);
    let endless = mine(Mining::default(), &[trip("inn", "eat", &"and ".repeat(10_000))]);
    assert_eq!(endless.pairs[0].samples[0].text.split(' ').count(), 56);
}

#[test]
fn tables_and_other_settings_are_refused() {
    let part = |duplicates| mine(Mining { duplicates, ..Mining::default() }, &[trip("shop", "eat", "")]);
    assert_eq!(merge([part(Duplicates::Off), part(Duplicates::Literal)]), Err(MergeError::Settings(2)));
    assert_eq!(merge([part(Duplicates::Off).filtered(|_| true)]), Err(MergeError::NoLedger(1)));
}
