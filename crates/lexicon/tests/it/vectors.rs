use std::collections::BTreeMap;

use errand_lexicon::{Embedder, VectorFile, WordVectors};
use errand_source::Source;
use proptest::array::uniform3;
use proptest::prelude::*;

use crate::{case, seeded};

fn memory(bytes: impl AsRef<[u8]>) -> Source {
    Source::memory("v", bytes.as_ref())
}

fn error(bytes: impl AsRef<[u8]>) -> String {
    WordVectors::read(&memory(bytes), ["buy"]).unwrap_err().to_string()
}

#[test]
fn keys_may_hold_spaces_and_capitals() {
    for file in ["glove-spaces/glove.txt", "glove-spaces/with-header.vec"] {
        let wanted = ["buy", "bread", "buy now", ". . .", ".\u{a0}.\u{a0}.", "1990"];
        let vectors = WordVectors::read(&Source::new(case(file)), wanted).unwrap();
        assert_eq!((vectors.entries, vectors.dimension), (7, 3));
        let expected = [[1., 1., 0.], [1., 0., 0.], [0., 0., 1.], [0., 1., 0.], [0., 1., 1.], [0.01, 0., 1.]];
        for (word, vector) in wanted.into_iter().zip(expected) {
            assert_eq!(vectors.get(word), Some(&vector[..]), "{word} in {file}");
        }
    }
}

#[test]
fn binary_files_are_read_with_or_without_line_ends() {
    for file in ["word2vec-binary/newline.bin", "word2vec-binary/no-newline.bin"] {
        let vectors = WordVectors::read(&Source::new(case(file)), ["bread", "buy"]).unwrap();
        assert_eq!(vectors.get("bread"), Some(&[1.0, 0.0][..]));
        assert_eq!(vectors.get("buy"), Some(&[1.0, 1.0][..]));
        assert_eq!(vectors.broken_keys, 1);
    }
    assert!(
        error(std::fs::read(case("word2vec-binary/cut.bin")).unwrap()).contains("3 entries were promised and 2 found")
    );
}

#[test]
fn a_capitalised_key_serves_only_where_the_word_itself_is_absent() {
    let source = memory("\u{feff}Route 66 9 9\r\nBread 2 2\r\n\r\nbread\t1\t0\r\nIkea 0 1\r\nIKEA 5 5\r\nbread 7 7");
    let vectors = WordVectors::read(&source, ["bread", "ikea", "route"]).unwrap();
    assert_eq!(vectors.get("bread"), Some(&[1.0, 0.0][..]));
    assert_eq!(vectors.get("ikea"), Some(&[0.0, 1.0][..]));
    assert_eq!(vectors.get("route"), None);
}

#[test]
fn a_phrase_is_the_direction_of_its_known_words() {
    let file = VectorFile(memory("wal 3 0\nmart 0 4\nx-ray 0 2\nray 9 9\nnil 0 0\n"));
    let found = file.embed(&["wal-mart", "get x-ray", "nil", "", "zebra"]).unwrap();
    assert_eq!(found.rows(), [0.6, 0.8, 0., 1., 0., 0., 0., 0., 0., 0.]);
    assert_eq!((0..5).filter(|&at| found.get(at).is_some()).count(), 2);
}

#[test]
fn bad_files_give_the_line_and_a_remedy() {
    assert!(error("").starts_with("v:1: found no word followed by a vector; give vectors"));
    assert!(error("<html>\n<body>\n").starts_with("v:1: found no word"));
    assert!(error("2 99999999999\nbuy 1\n").starts_with("v:1: found no word"));
    assert!(error("a 1 2\nb 1 2\nbuy 1\n").starts_with("v:3: expected a word and 2 finite numbers"));
    assert!(error("2 2\na 1 2\nbuy 1 nan\n").starts_with("v:3: expected a word and 2 finite numbers"));
    assert!(error("a 1 2\nb 1 2\nc 1").starts_with("v:3: expected"));
    assert!(error("3 2\na 1 2\nb 1 2\n").contains("3 entries were promised and 2 found"));
    assert!(error(format!("a 1 2\nb 1 2\n{}", "x".repeat(3 << 20))).starts_with("v:3: the entry is longer"));
}

#[test]
fn entries_survive_the_edges_of_the_buffer() {
    let (mut text, mut binary) = (String::new(), b"9000 100\n".to_vec());
    let words: Vec<String> = (0..9000).map(|number| format!("w{number}")).collect();
    for (number, word) in words.iter().enumerate() {
        text += &format!("{word}{}\n", format!(" {number}").repeat(100));
        binary.extend([word.as_bytes(), b" ", &(number as f32).to_le_bytes().repeat(100)].concat());
    }
    for source in [memory(text), memory(binary)] {
        let vectors = WordVectors::read(&source, words.iter().map(String::as_str)).unwrap();
        assert!(words.iter().enumerate().all(|(number, word)| vectors.get(word) == Some(&[number as f32; 100])));
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_format_gives_the_wanted_entries(
        entries in prop::collection::btree_map("[a-zé.]{1,6}", (any::<bool>(), uniform3(-9f32..9.0)), 1..9),
    ) {
        let entries: BTreeMap<String, (bool, [f32; 3])> = entries;
        let header = format!("{} 3\n", entries.len());
        let text: String = entries.iter().map(|(word, (_, [x, y, z]))| format!("{word} {x} {y} {z}\n")).collect();
        let mut binary = header.clone().into_bytes();
        for (word, (_, vector)) in &entries {
            binary.extend([word.as_bytes(), b" ", vector.map(f32::to_le_bytes).as_flattened(), b"\n"].concat());
        }
        for source in [memory(&text), memory(header + &text), memory(binary)] {
            let wanted = entries.iter().filter(|(_, (wanted, _))| *wanted).map(|(word, _)| word.as_str());
            let vectors = WordVectors::read(&source, wanted).unwrap();
            for (word, (wanted, vector)) in &entries {
                prop_assert_eq!(vectors.get(word), wanted.then_some(&vector[..]));
            }
        }
    }

    #[test]
    fn any_bytes_give_vectors_or_a_named_error(header in "(2 [0-3]\n)?", body in "[ab01 .\n\t\u{0}é]{0,40}") {
        match VectorFile(memory(header + &body)).embed(&["a", "b 0"]) {
            Ok(found) => prop_assert_eq!(found.len(), 2),
            Err(error) => prop_assert!(error.to_string().starts_with("v:")),
        }
    }
}

#[test]
fn a_phrase_that_is_a_key_gets_that_keys_vector() {
    let file = "deposit 1 0\nmoney 1 0\npost 1 0\ndeposit money 0 1\nPost_Office 0 -1\n";
    let vectors = VectorFile(Source::memory("vectors.txt", file.as_bytes()));
    let found = vectors.embed(&["deposit money", "post office", "post money"]).unwrap();
    assert_eq!(found.rows(), [0.0, 1.0, 0.0, -1.0, 1.0, 0.0]);
}
