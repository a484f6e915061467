//! What a story records besides the names of its events.

use errand_artifacts::{Artifact, Head, Rel};
use errand_extract::chains::{Settings, event_mentions, funnel, merge_prepositions};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::notation::{check, document, extract, lines};

const VISIT: &str = "we/PRP/2/nsubj/0 sit/VBD/0/root down/RP/2/compound:prt at/IN/5/case bar/NN/2/obl/1
                     nice/X/0/root
                     my/PRP/2/nmod:poss/2 turn/NN/0/root
                     I/PRP/2/nsubj/2 sit/VBD/0/root on/IN/4/case it/PRP/2/obl/1
                     we/PRP/2/nsubj/0 pay/VBD/0/root";

#[test]
fn the_narrator_takes_part_in_what_we_do() {
    check(VISIT, &["bar: sit->prep_at sit->prep_on", "i: sit->nsubj sit->nsubj pay->nsubj"]);
    let apart = lines(&extract(&document(VISIT), Settings::LITERAL));
    assert_eq!(apart, ["we: sit->nsubj pay->nsubj", "bar: sit->prep_at sit->prep_on", "i: sit->nsubj"]);
}

#[test]
fn a_character_who_says_i_is_not_the_narrator() {
    check(
        "Ann/NN/2/nsubj/0 come/VBD/0/root
         I/PRP/2/nsubj/0 eat/VB/5/ccomp she/PRP/5/nsubj/0 then/X/5/advmod say/VBD/0/root",
        &["Ann: come->nsubj eat->nsubj say->nsubj"],
    );
}

#[test]
fn a_rare_i_beside_quoted_speech_is_not_a_narrator() {
    let speech = "“/X/3/punct I/PRP/3/nsubj/2 go/VB/0/root ”/X/3/punct\n".repeat(3);
    let stray = "I/PRP/2/nsubj/0 eat/VB/0/root\nwe/PRP/2/nsubj/1 pay/VB/0/root\n";
    check(
        &(speech + stray + &"rain/VBD/0/root\n".repeat(40)),
        &["speaker: eat->nsubj", "we: pay->nsubj", "speaker: go->nsubj go->nsubj go->nsubj"],
    );
}

#[test]
fn events_keep_their_verb_label_and_sentence() {
    let mut document = document(VISIT);
    document.sentences[0].words[1].relevant = Some(true);
    let chains = extract(&document, Settings::PAPER);
    let story = &chains.stories[0];
    let word = |id: u32| &*chains.words[id as usize];

    let events = &story.chains[1].events;
    assert_eq!([events[0].relevant, events[1].relevant], [Some(true), None]);
    let verb = events[0].verb.as_deref().unwrap();
    assert_eq!((verb.sentence, verb.word, verb.particle.map(word)), (0, 1, Some("down")));
    let arguments: Vec<_> = verb.arguments.iter().map(|&(role, head)| (word(role), word(head))).collect();
    assert_eq!(arguments, [("prep_at", "bar")]);

    let sentences: Vec<_> = story.sentences.iter().map(|at| (at.index, at.line, &*at.text)).collect();
    assert_eq!(sentences, [(0, 1, "we sit down at bar"), (3, 4, "I sit on it"), (4, 5, "we pay")]);
    assert_eq!((&*story.id, &*story.file), ("story", "story.conllu"));
    let counts: Vec<_> = funnel(&document, story).steps.iter().map(|step| (step.kept, step.of)).collect();
    assert_eq!(counts, [(3, Some(5)), (3, None), (2, Some(2)), (5, None)]);
}

#[test]
fn a_possessor_yields_no_event() {
    assert_eq!(event_mentions(&document(VISIT)), [(0, 0), (0, 1), (1, 0), (1, 1), (2, 1)]);
}

#[test]
fn prepositions_merge_in_events_and_arguments() {
    let chains = merge_prepositions(extract(&document(VISIT), Settings::PAPER));
    assert_eq!(chains.validate(), Ok(()));
    assert_eq!(chains.events, ["pay->nsubj", "sit->nsubj", "sit->prep"]);
    assert_eq!(lines(&chains)[0], "bar: sit->prep sit->prep");
    let (role, _) = chains.stories[0].chains[1].events[0].verb.as_ref().unwrap().arguments[0];
    assert_eq!(chains.words[role as usize], "prep");
}

#[test]
fn long_chains_and_long_sentences_are_extracted_whole() {
    let length = |trees: &str| extract(&document(trees), Settings::PAPER).stories[0].chains[0].events.len();
    assert_eq!(length(&"he/PRP/2/nsubj/0 run/VBD/0/root\n".repeat(50_000)), 50_000);
    let nested: String = (2..50_001).map(|head| format!(" run/VBD/{head}/conj")).collect();
    assert_eq!(length(&format!("he/PRP/2/nsubj/0 run/VBD/0/root{nested}")), 50_000);
}

const RELATIONS: [&str; 12] =
    ["nsubj", "nsubj:pass", "obj", "iobj", "obl", "case", "conj", "xcomp", "advcl", "acl", "acl:relcl", "aux:pass"];
const WORDS: [&str; 7] = ["run/VBD", "see/VBN", "be/VBD", "dog/NN", "that/WP", "he/PRP", "by/IN"];

/// One sentence whose words hang, in a random order, each from an earlier one in that order.
fn tree() -> impl Strategy<Value = String> {
    let order = (2..14_usize).prop_flat_map(|length| Just((0..length).collect::<Vec<_>>()).prop_shuffle());
    let choices = prop::collection::vec((0..WORDS.len(), 0..RELATIONS.len(), 0..99_usize, 0..3), 14);
    (order, choices).prop_map(|(order, choices)| {
        let mut words = vec![String::new(); order.len()];
        for (rank, (word, relation, head, entity)) in choices.into_iter().enumerate().take(order.len()) {
            let head = if rank == 0 { 0 } else { order[head % rank] + 1 };
            words[order[rank]] = format!("{}/{head}/{}/{entity}", WORDS[word], RELATIONS[relation]);
        }
        words.join(" ")
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn chains_are_in_verb_order_and_hold_every_stated_subject(tree in tree()) {
        let document = document(&tree);
        let chains = extract(&document, Settings::PAPER);
        prop_assert_eq!(chains.validate(), Ok(()));
        let mut verbs = Vec::new();
        for chain in &chains.stories[0].chains {
            let own: Vec<u32> = chain.events.iter().map(|event| event.verb.as_ref().unwrap().word).collect();
            prop_assert!(own.is_sorted_by(|a, b| a < b));
            verbs.extend(own);
        }
        let sentence = &document.sentences[0];
        for word in sentence.words.iter().filter(|word| word.rel == Rel::Nsubj) {
            if let Head::Word(head) = word.head {
                prop_assert_eq!(verbs.contains(&head), ["run", "see"].contains(&sentence.form(head as usize)));
            }
        }
    }
}
