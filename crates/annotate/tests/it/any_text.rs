use std::iter;

use errand_annotate::{MAX_CHUNK_BYTES, MAX_SENTENCE_TOKENS, Parsed};
use errand_testkit::parser;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::texts;

/// The words spell the text, each sentence starts where it says, and each is one tree.
fn check(text: &str, sentences: &[Parsed]) {
    let blank = |c: char| c.is_whitespace() || ('\x1c'..='\x1f').contains(&c);
    let mut rest = text.trim_start_matches(blank);
    for Parsed { offset, extents, sentence } in sentences {
        assert!(
            extents
                .iter()
                .map(|bytes| &text[bytes.clone()])
                .eq((0..sentence.words.len()).map(|word| sentence.form(word)))
        );
        let length = sentence.words.len();
        assert_eq!(*offset, text.len() - rest.len());
        assert!(length <= MAX_SENTENCE_TOKENS);
        assert_eq!((0..length).filter(|&word| sentence.head(word).is_none()).count(), 1);
        for (index, word) in sentence.words.iter().enumerate() {
            rest = rest.strip_prefix(sentence.form(index)).unwrap();
            assert_eq!(word.no_space_after, rest.starts_with(|c| !blank(c)));
            rest = rest.trim_start_matches(blank);
            assert_eq!(sentence.head(index).is_none(), sentence.str(word.label) == "ROOT");
            assert!(iter::successors(Some(index), |&word| sentence.head(word)).nth(length).is_none(), "a cycle");
        }
    }
    assert_eq!(rest, "");
}

fn any_text() -> impl Strategy<Value = String> {
    let words: Vec<String> = texts().concat().split_inclusive(' ').map(str::to_owned).collect();
    let piece = prop_oneof![6 => prop::sample::select(words), 2 => "[ -/:-@ \n\t]{1,4}", 1 => "(?s).{1,3}"];
    prop::collection::vec(piece, 0..60).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_gives_trees_that_do_not_depend_on_the_batch(texts in prop::collection::vec(any_text(), 0..24)) {
        let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
        let batch = parser().worker().parse(&texts);
        prop_assert_eq!(batch.len(), texts.len());
        for (text, sentences) in texts.iter().zip(&batch) {
            check(text, sentences);
            prop_assert_eq!(&parser().worker().parse(&[text])[0], sentences);
        }
    }
}

#[test]
fn a_long_text_does_not_depend_on_its_batch_or_on_what_the_worker_has_seen() {
    let long = texts().join(" ").repeat(3);
    let alone = parser().worker().parse(&[&long]).remove(0);
    check(&long, &alone);

    // Enough distinct words to make the worker forget its vectors, and enough tokens to forget its chunks.
    let many: String = (0..35_000).map(|number| format!("({number})! ")).collect();
    let mut worker = parser().worker();
    let batch = worker.parse(&["One more.", &long, &many, "", &long]);
    check(&many, &batch[2]);
    assert!(batch[1] == alone && batch[4] == alone);
}

#[test]
fn a_huge_chunk_is_one_token() {
    for unit in ["a", "!", "a-", ":@", "é."] {
        let chunk = unit.repeat(100_000);
        let text = format!("I typed {chunk} twice.");
        let sentences = parser().worker().parse(&[&text]).remove(0);
        check(&text, &sentences);
        assert_eq!(sentences.iter().map(|parsed| parsed.sentence.words.len()).sum::<usize>(), 5);
    }
}

#[test]
fn texts_without_sentence_ends_or_at_the_chunk_limit_give_trees() {
    let chunks = ["!", ".", "a.", "a-", ":@", "(", "'s"].map(|unit| unit.repeat(MAX_CHUNK_BYTES / unit.len()));
    let runs = ["the ", "cats and ", "very ", ", ", "of the house ", "\n \t"].map(|unit| unit.repeat(1_500));
    for text in chunks.iter().chain(&runs) {
        check(text, &parser().worker().parse(&[text])[0]);
    }
}
