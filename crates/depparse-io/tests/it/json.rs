//! How JSON documents stand in a file, and spaCy's own traps.

use serde_json::{Value, json};

use crate::support::*;

fn spacy_doc() -> Value {
    let token = |start: u8, end: u8, tag: &str, dep: &str, head: u8| json!({ "start": start, "end": end, "tag": tag, "dep": dep, "head": head });
    json!({
        "text": "Zoë sings.\nShe hums",
        "sents": [{ "start": 0, "end": 11 }, { "start": 11, "end": 19 }],
        "tokens": [
            token(0, 3, "NNP", "nsubj", 1), token(4, 9, "VBZ", "ROOT", 1), token(9, 10, ".", "punct", 1),
            token(10, 11, "_SP", "dep", 2), token(11, 14, "PRP", "nsubj", 5), token(15, 19, "VBZ", "ROOT", 5),
        ],
    })
}

const ZOE: [&str; 2] = ["Zoë/2/nsubj sings/0/root ./2/punct  /3/dep", "She/2/nsubj hums/0/root"];

#[test]
fn documents_may_be_lines_a_list_or_joined_files() {
    let (line, pretty) = (corenlp_line(), format!("{:#}", serde_json::from_str::<Value>(&corenlp_line()).unwrap()));
    let flush = pretty.lines().map(str::trim).collect::<Vec<_>>().join("\n");
    let layouts = [
        format!("{line}\n{line}\n"),
        format!("{line}\r\n\r\n{line}"),
        format!("{line}{line}"),
        format!("[{line},\n{pretty}]"),
        format!("{pretty}\n\u{feff}{pretty}"),
        format!("{flush}\n{flush}"),
    ];
    for text in layouts {
        let parsed = try_read(&text, STRICT).unwrap();
        assert_eq!(trees(&parsed), [BIRDS; 2]);
        assert_eq!([&parsed.documents[0].id, &parsed.documents[1].id], ["in", "in:2"]);
    }
}

#[test]
fn a_line_cut_anywhere_costs_only_itself() {
    let line = corenlp_line();
    for cut in 1..line.len() {
        let text = format!("{line}\n{}\n{line}\n", &line[..cut]);
        let parsed = read(&text);
        assert_eq!(
            (trees(&parsed), lines(&parsed.report.first_skipped)),
            (vec![BIRDS.to_owned(); 2], vec![2]),
            "{cut}"
        );
        assert!(error(&text, STRICT).starts_with("in.txt:2: "));
    }
    for junk in ["[main] INFO done", "null", "{\"error\": 1}"] {
        let parsed = read(&format!("{line}\n{junk}\n{line}\n"));
        assert_eq!((parsed.report.sentences, parsed.report.skipped), (2, 1), "{junk}");
    }
}

#[test]
fn a_file_cut_short_is_an_error() {
    let pretty = format!("{:#}", spacy_doc());
    let cut = &pretty[..pretty.len() - 20];
    assert!(error(cut, LENIENT).starts_with(&format!("in.txt:{}: this is not valid spaCy JSON", cut.lines().count())));
    assert!(error(&format!("[{pretty},"), LENIENT).contains("cut short"));
}

#[test]
fn brackets_quotes_and_forbidden_escapes_in_strings() {
    for (written, form) in [
        (r#"}]\"{"#, "}]\"{"),
        (r"\\", "\\"),
        (r"\ud83d", "\u{fffd}"),
        (r"\ud83d\ude42\u0010", "🙂\u{10}"),
        ("a\nb", "a b"),
    ] {
        // Every alignment to the blocks in which the text is scanned.
        for padding in 0..64 {
            let line = corenlp_line().replace("Birds", written).replacen(':', &format!(":{}", " ".repeat(padding)), 1);
            let expected = format!("{form}/2/nsubj sing/0/root");
            assert_eq!(trees(&try_read(&format!("{line}\n{line}"), STRICT).unwrap()), [&*expected; 2]);
        }
    }
}

#[test]
fn spacy_sentences_come_from_sents_or_from_the_trees() {
    let mut doc = spacy_doc();
    let parsed = read(&doc.to_string());
    assert_eq!(trees(&parsed), ZOE);
    assert_eq!(parsed.documents[0].sentences[0].text(), "Zoë sings. ");
    doc.as_object_mut().unwrap().remove("sents");
    assert_eq!(trees(&read(&doc.to_string())), ZOE);
}

#[test]
fn a_bad_spacy_token_costs_its_sentence() {
    for (field, value) in [("head", 1), ("head", -1), ("head", 99), ("end", 99), ("end", 0)] {
        let mut doc = spacy_doc();
        doc["tokens"][4][field] = value.into();
        assert_eq!(trees(&read(&doc.to_string())), [ZOE[0], ""], "{field} {value}");
    }
}

#[test]
fn spacy_clusters_features_and_names_are_kept() {
    let mut doc = spacy_doc();
    doc["spans"] = json!({ "coref_clusters_1": [{ "start": 11, "end": 14 }, { "start": 0, "end": 3 }], "sc": [{ "start": 4, "end": 9 }] });
    doc["ents"] = json!([{ "start": 0, "end": 3, "label": "PERSON" }]);
    doc["tokens"][0]["morph"] = "Number=Sing".into();
    let parsed = read(&doc.to_string());
    assert_eq!(chains(&parsed.documents[0]), ["[Zoë] | [She]"]);
    assert!(
        written(&parsed.documents)
            .contains("\tNumber=Sing\t2\tnsubj\t_\tEntity=(in.e1--1)|NER=PERSON|TokenRange=0:3\n")
    );
}

#[test]
fn spacy_tokens_are_found_after_a_long_text() {
    let tokens = json!([{ "start": 0, "end": 2, "dep": "ROOT", "head": 0 }]);
    let text = format!("{{\"text\": \"Hi{}\", \"tokens\": {tokens}}}", " é".repeat(200_000));
    assert_eq!(trees(&read(&text)), ["Hi/0/root"]);
}
