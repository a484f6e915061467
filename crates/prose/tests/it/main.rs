//! Raw text in, passages out.

mod cleaning;
mod files;

use std::sync::LazyLock;

use errand_annotate::Parser;
use errand_prose::{Batch, Error, MAX_PASSAGE_BYTES, MAX_STORY_BYTES, Options, Reader, sentences};
use errand_source::{Source, UTF_8};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn batches(name: &str, text: &str, options: &Options) -> Result<Vec<Batch>, Error> {
    static PARSER: LazyLock<Parser> = LazyLock::new(|| Parser::load(&errand_testkit::parser_dir()).unwrap());
    let reader = Reader::new(Source::memory(name, text.as_bytes()).open()?.text(UTF_8), options)?;
    reader.with_dictionary(std::sync::Arc::new(|word| PARSER.knows(word))).collect()
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

fn line_at(passage: &errand_prose::Passage, byte: usize) -> u64 {
    passage.line_of(passage.origins().of(byte..byte).start)
}

/// Each passage as `document:line: text`.
fn read_with(name: &str, text: &str, options: &Options) -> Vec<String> {
    let pieces = batches(name, text, options).unwrap().into_iter().flat_map(|batch| batch.pieces);
    let show = |id: &str, passage: &errand_prose::Passage| format!("{id}:{}: {}", line_at(passage, 0), passage.text());
    pieces.flat_map(|piece| piece.passages.iter().map(|passage| show(&piece.id, passage)).collect::<Vec<_>>()).collect()
}

fn read(name: &str, text: &str) -> Vec<String> {
    read_with(name, text, &Options::default())
}

#[test]
fn line_ends_are_spaces_and_blank_lines_divide() {
    for end in ["\n", "\r\n", "\r"] {
        let text = ["CHAPTER I", " \t", "  She went to Wal-", "Mart at", "noon --", "twice."].join(end);
        assert_eq!(
            read("a/tale.txt.gz", &text),
            ["tale:1: CHAPTER I", "tale:3: She went to Wal-Mart at noon -- twice."]
        );
    }
}

#[test]
fn only_paired_underscores_are_italics() {
    let text = "The _old\nmill_, \"_so!_\" a_b _ ___ __init__ _open";
    assert_eq!(read("t.txt", text), ["t:1: The old mill, \"so!\" a_b _ ___ __init__ _open"]);
}

#[test]
fn every_layout_gives_the_same_documents() {
    let per_line = Options { doc_per_line: true, ..Options::default() };
    assert_eq!(read_with("t.txt", "One, two.\n\nThree.\n", &per_line), ["t-1:1: One, two.", "t-3:3: Three."]);
    let json = "{\"Text\": \"One,\\ntwo.\"}\n\n{\"id\": 7, \"text\": \"Three.\"}\n";
    assert_eq!(read("t", json), ["t-1:1: One, two.", "7:3: Three."]);
    let table = "My stories\nID;Story\na;\"One,\ntwo.\"\n;\nb;Three.\n";
    let field = Options { field: Some("story".into()), ..Options::default() };
    assert_eq!(read_with("t.csv", table, &field), ["a:3: One, two.", "b:6: Three."]);
}

#[test]
fn a_bad_record_is_skipped_unless_strict() {
    let json = "{\"text\": \"One.\"}\n{\"text\": \n{\"body\": \"Two.\"}\n";
    let batch = batches("t.jsonl", json, &Options::default()).unwrap().remove(0);
    assert_eq!(batch.pieces.len(), 1);
    assert!(batch.skipped[0].to_string().starts_with("t.jsonl:2: not a JSON object"));
    assert!(batch.skipped[1].to_string().contains("among [\"body\"]; name the field with --text-field"));
    let strict = Options { strict: true, ..Options::default() };
    assert!(matches!(batches("t.jsonl", json, &strict), Err(Error::Json { line: 2, .. })));
}

#[test]
fn a_document_is_cut_only_where_coreference_allows() {
    let names = |paragraphs: usize, whole_documents| {
        let text = format!("{}\n\n", "It rained. ".repeat(1000)).repeat(paragraphs);
        let batches = batches("t", &text, &Options { whole_documents, ..Options::default() }).unwrap();
        batches.into_iter().flat_map(|batch| batch.pieces).map(|piece| (piece.id, piece.continued)).collect::<Vec<_>>()
    };
    assert_eq!(names(10, false), [("t".into(), false), ("t".into(), true)]);
    assert_eq!(names(MAX_STORY_BYTES / 11_100, true), [("t".into(), false)]);
    assert_eq!(names(MAX_STORY_BYTES / 10_000, true), [("t".into(), false), ("t#2".into(), false)]);
}

#[test]
fn abbreviations_end_no_sentence() {
    let text = "Mrs. Lee met J. K. at 3.30. \"Why?\" so...what";
    let found: Vec<_> = sentences(text).map(|range| &text[range]).collect();
    assert_eq!(found, ["Mrs. Lee met J. K. at 3.30. ", "\"Why?\" ", "so...", "what"]);
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn no_character_is_lost_or_moved_to_another_line(lines in prop::collection::vec(("the (the |é|\\. |!”){0,4}", 1..6000usize), 1..12)) {
        let lines: Vec<String> = lines.iter().map(|(part, times)| part.repeat(*times)).collect();
        let written = (1..).zip(&lines).flat_map(|(number, line)| line.chars().map(move |c| (number, c)));
        let mut found = Vec::new();
        for piece in batches("t", &lines.join("\n"), &Options::default()).unwrap().into_iter().flat_map(|batch| batch.pieces) {
            for passage in piece.passages {
                prop_assert!(passage.text().len() <= MAX_PASSAGE_BYTES);
                prop_assert_eq!(sentences(passage.text()).map(|range| range.len()).sum::<usize>(), passage.text().len());
                let mut origins = passage.origins();
                found.extend(passage.text().char_indices().map(|(at, c)| (passage.line_of(origins.of(at..at).start), c)));
            }
        }
        prop_assert!(found.into_iter().filter(|(_, c)| *c != ' ').eq(written.filter(|(_, c)| *c != ' ')));
    }
}
