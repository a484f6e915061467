//! The files in `tests/cases`, each with an `EXPECT.txt`. Here they are followed as far as their documents.

use errand_artifacts::Upos;
use errand_depparse_io::{Error, Options, Parsed};
use errand_source::Source;

use crate::support::*;

fn try_case(name: &str, options: Options) -> Result<Parsed, Error> {
    read_source(&Source::new(format!("{}/tests/cases/{name}", env!("CARGO_MANIFEST_DIR"))), options)
}

fn case(name: &str) -> Parsed {
    try_case(name, LENIENT).unwrap()
}

fn errand(place: &str, verb: &str, clause: &str, object: &str) -> String {
    format!("We/2/nsubj went/0/root to/5/case the/5/det {place}/2/obl to/7/mark {verb}/2/{clause} {object}/7/obj")
}

#[test]
fn byte_order_marks_and_crlf_leave_no_trace() {
    for name in ["conllu-bom-crlf/input.conllu", "conllu-bom-crlf/utf16.conllu"] {
        let parsed = try_case(name, STRICT).unwrap();
        assert_eq!(parsed.documents[0].id, "tale");
        assert_eq!(chains(&parsed.documents[0]), ["[He] | [He]"]);
        assert!(!written(&parsed.documents).contains(['\r', '\u{feff}']));
    }
}

#[test]
fn cycles_and_heads_out_of_range_are_reported_with_lines() {
    let parsed = case("conllu-head-cycle/input.conllu");
    assert_eq!(trees(&parsed), ["", "", &errand("well", "draw", "advcl", "water")]);
    assert_eq!((parsed.report.skipped, lines(&parsed.report.first_skipped)), (2, vec![1, 5]));
}

#[test]
fn ranges_are_not_words() {
    let parsed = try_case("conllu-multiword-range/input.conllu", STRICT).unwrap();
    let tree = "We/3/nsubj 'll/3/aux go/0/root to/6/case the/6/det mill/3/obl to/8/mark grind/3/advcl corn/8/obj";
    assert_eq!(trees(&parsed), [tree]);
    assert_eq!(parsed.documents[0].sentences[0].text(), "We'll go to the mill to grind corn");
    let degenerate = try_case("conllu-multiword-range/degenerate.conllu", STRICT).unwrap();
    assert_eq!(trees(&degenerate), [errand("mill", "grind", "advcl", "corn")]);
}

#[test]
fn only_tabs_split_columns() {
    let parsed = try_case("conllu-space-in-form/input.conllu", STRICT).unwrap();
    assert_eq!(trees(&parsed), [errand("town hall", "pay", "advcl", "tax") + "  /8/dep"]);
}

#[test]
fn missing_heads_and_lemmas_are_counted() {
    let report = case("conllu-unparsed/no-heads.conllu").report;
    assert_eq!((report.sentences, report.without_heads, report.without_lemmas), (1, 1, 0));
    let parsed = case("conllu-unparsed/no-lemmas.conllu");
    assert_eq!((parsed.report.without_heads, parsed.report.without_lemmas), (0, 1));
    assert_eq!([1, 4, 6, 7].map(|at| parsed.documents[0].sentences[0].lemma(at)), ["go", "bakery", "buy", "bread"]);
}

#[test]
fn brackets_close_last_opened_first() {
    let parsed = case("corefud-nested/input.conllu");
    assert_eq!(chains(&parsed.documents[0]), ["The [miller] , our old friend | our old [friend] | [She]", "[our]"]);
}

#[test]
fn corenlp_mentions_count_from_one() {
    for name in ["input.json", "no-head.json", "input.xml"] {
        let parsed = case(&format!("corenlp-coref-indices/{name}"));
        assert_eq!(chains(&parsed.documents[0]), ["The [cook] | [him]"], "{name}");
    }
}

#[test]
fn raw_control_characters_in_json_are_harmless() {
    let parsed = try_case("corenlp-json-control-char/input.json", STRICT).unwrap();
    assert_eq!(trees(&parsed), [errand("bakery", "buy", "advcl", "bread")]);
}

#[test]
fn every_version_of_corenlp_gives_one_tree() {
    let xcomp = ["sd-basic.xml", "ud1.json", "ud1-hyphen-key.json"].map(|name| (name, "xcomp"));
    let advcl = ["sd-collapsed.xml", "ud2.json", "ud2-enhanced.json"].map(|name| (name, "advcl"));
    for (name, clause) in xcomp.into_iter().chain(advcl) {
        let parsed = case(&format!("corenlp-label-versions/{name}"));
        assert_eq!(trees(&parsed), [errand("bakery", "buy", clause, "bread")], "{name}");
        let words = &parsed.documents[0].sentences[0].words;
        assert_eq!([1, 2, 4, 5].map(|at| words[at].upos), [Upos::Verb, Upos::Adp, Upos::Noun, Upos::Part]);
    }
}

#[test]
fn documents_without_coreference_are_counted() {
    for name in ["input.conllu", "input.xml"] {
        let parsed = case(&format!("corenlp-no-coref/{name}"));
        assert_eq!(trees(&parsed), [errand("bakery", "buy", "advcl", "bread")]);
        assert_eq!((parsed.report.documents, parsed.report.with_coreference), (1, 0));
    }
}

#[test]
fn a_line_break_as_a_word_is_repaired() {
    let name = "spacy-conll-newline-token/input.conllu";
    let parsed = case(name);
    let expected = [errand("forge", "mend", "advcl", "tools") + "  /8/dep", errand("well", "draw", "advcl", "water")];
    assert_eq!(trees(&parsed), expected);
    let sentences = &parsed.documents[0].sentences;
    assert_eq!((sentences[0].lemma(0), sentences[1].line), ("we", 13));
    assert_eq!((parsed.report.skipped, lines(&parsed.report.first_repaired)), (0, vec![9]));
    assert!(try_case(name, STRICT).unwrap_err().to_string().contains("input.conllu:9: "));
}

#[test]
fn spacy_heads_and_offsets() {
    let tree = "🙂/3/punct We/3/nsubj went/0/root to/6/case the/6/det café/3/obl to/8/mark mend/3/advcl tools/8/obj";
    assert_eq!(trees(&case("spacy-json-heads/to_json.json")), [tree]);
    assert_eq!(trees(&case("spacy-json-heads/training-v2.json")), [errand("café", "mend", "advcl", "tools")]);
}

#[test]
fn stanza_chains_under_either_key() {
    for name in ["input.conllu", "ner-key.conllu"] {
        assert_eq!(chains(&case(&format!("stanza-coref-misc/{name}")).documents[0]), ["The grey [fox] | [It]"]);
    }
}

#[test]
fn booknlp_gives_trees_and_offsets() {
    let parsed = try_case("booknlp-tokens/novel.tokens", STRICT).unwrap();
    let tree = "Mira/2/nsubj went/0/root to/5/case the/5/det bakery/2/obl to/7/mark buy/2/advcl bread/7/obj ./2/punct";
    assert_eq!(trees(&parsed)[0], tree);
    let second = &parsed.documents[0].sentences[1];
    assert_eq!((second.text().as_str(), second.offsets[1].start), ("She went to the library to borrow books.", 42));

    let java = "paragraphId\tsentenceID\ttokenId\tbeginOffset\tendOffset\theadTokenId\toriginalWord\tlemma\tpos\tdeprel\n\
        0\t0\t0\t0\t5\t1\tBirds\tbird\tNNS\tnsubj\n0\t0\t1\t6\t10\t-1\tsing\tsing\tVBP\tnull\n0\t1\t2\t11\n";
    assert_eq!(trees(&read(java)), [BIRDS, ""]);
}

#[test]
fn a_stream_from_stanza_does_not_join_its_texts() {
    assert_eq!(chains(&case("stanza-stream/input.conllu").documents[0]), ["[Tom] | [He]", "[Mary] | [She]"]);
    // Where there are offsets, they show a new text even before its first representative mention.
    let clause = |subject: &str, mark: &str| {
        conllu(&format!(
            "{subject}/PRP/2/nsubj/start_char=0|end_char=3|coref_chains={mark} ate/VBD/0/root/start_char=4|end_char=7"
        ))
    };
    assert_eq!(
        chains(&read(&(clause("Tom", "unit-repr-id0") + &clause("She", "unit-id0"))).documents[0]),
        ["[Tom]", "[She]"]
    );
}
