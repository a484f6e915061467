//! What is written for other tools is valid Universal Dependencies, and keeps offsets and fields.

use errand_artifacts::Document;
use errand_depparse_io::{UniqueIds, conform};
use serde_json::json;

use crate::support::*;

fn valid(input: &str) -> String {
    let documents: Vec<Document> =
        read(input).documents.iter().map(|document| conform(document).into_owned()).collect();
    UniqueIds::default().rename(&written(&documents)).into_owned()
}

fn offsets(document: &Document) -> Vec<(u64, u64)> {
    document
        .sentences
        .iter()
        .flat_map(|sentence| &sentence.offsets)
        .map(|offsets| (offsets.start, offsets.end))
        .collect()
}

#[test]
fn blank_words_go_and_mentions_and_offsets_follow() {
    let token =
        |start, end, tag, dep, head| json!({ "start": start, "end": end, "tag": tag, "dep": dep, "head": head });
    let doc = json!({
        "id": "a/b c", "meta": { "genre": "diary", "year": 1999 }, "text": "\nZoe\u{308}\nate\n",
        "tokens": [token(0, 1, "_SP", "dep", 1), token(1, 5, "NNP", "nsubj", 2), token(5, 6, "_SP", "dep", 3), token(6, 9, "VBD", "ROOT", 3), token(9, 10, "_SP", "dep", 3)],
        "spans": { "coref_clusters_1": [{ "start": 0, "end": 6 }] },
    });
    let text = valid(&doc.to_string());
    assert!(text.contains("# sent_id = a_b_c-1\n# text = Zoë ate\n"), "{text}");
    let again = try_read(&text, STRICT).unwrap();
    assert_eq!(trees(&again), ["Zoë/2/nsubj ate/0/root"]);
    let document = &again.documents[0];
    assert_eq!(chains(document), ["[Zoë]"]);
    assert_eq!(offsets(document), [(1, 5), (6, 9)]);
    assert_eq!((&*document.id, &*document.fields["genre"], &*document.fields["year"]), ("a/b c", "diary", "1999"));
}

#[test]
fn a_tree_gets_one_root_and_known_labels() {
    let text = valid(&conllu("Go/VB/0/root now/ZZ/1/odd stop/VB/0/root !/./_/_"));
    assert_eq!(trees(&read(&text)), ["Go/0/root now/1/dep stop/1/dep !/1/punct"]);
    assert!(text.contains("\tX\tZZ\t_\t1\tdep\t_\tRelation=odd\n"));
}

#[test]
fn comments_and_features_are_mended() {
    let rows = "1\tGo\tgo\tVERB\tVB\tVerbForm=Inf|odd|Mood=Imp\t0\troot\t_\t_\n2\t!\t!\tPUNCT\t.\t_\t1\tpunct\t_\tSpaceAfter=No\n\n";
    let text = valid(&format!("# sent_id = a/1\n# text = Go!\n{rows}# sent_id = a/1\n# text = Stop!\n{rows}"));
    let comments: Vec<&str> =
        text.lines().filter(|line| line.starts_with("# text") || line.starts_with("# sent_id")).collect();
    assert_eq!(comments, ["# text = Go!", "# sent_id = a_1", "# sent_id = a_1~2", "# text = Go !"]);
    assert!(
        text.contains("\tMood=Imp|VerbForm=Inf\t0\troot\t_\tSpaceAfter=No\n") && text.ends_with("\tpunct\t_\t_\n\n")
    );
}

#[test]
fn no_two_documents_share_an_id_or_an_entity() {
    let story = |id: &str| {
        format!("# newdoc id = {id}\n{}", conllu("Tom/NNP/2/nsubj/coref_chains=unit-repr-id0 ate/VBD/0/root"))
    };
    let text = valid(&["a/1", "a_1", "a/1", "b"].map(story).concat());
    let ids: Vec<String> = read(&text).documents.into_iter().map(|document| document.id).collect();
    assert_eq!(ids, ["a/1", "a_1", "a/1~2", "b"]);
    let entities: Vec<&str> = text.lines().filter_map(|line| line.split("Entity=(").nth(1)).collect();
    assert_eq!(entities, ["a%2F1.e1--1)", "a_1.e1--1)", "a%2F1%7E2.e1--1)", "b.e1--1)"]);
}

#[test]
fn when_as_an_adverbial_is_an_adverb() {
    let text = valid("1\twhen\twhen\tSCONJ\tWRB\t_\t2\tadvmod\t_\t_\n2\tasked\task\tVERB\tVBN\t_\t0\tROOT\t_\t_\n");
    assert!(text.contains("\twhen\tADV\tWRB\t"));
}

#[test]
fn offsets_are_code_points_in_every_format() {
    let stanza = conllu("😀/SYM/2/dep/start_char=0|end_char=1 go/VB/0/root/start_char=2|end_char=4");
    let udpipe = conllu("😀/SYM/2/dep/TokenRange=0:1 go/VB/0/root/TokenRange=2:4");
    let mut sentence = corenlp_sentence("😀/SYM go/VB", "basicDependencies", "ROOT(0,2) dep(2,1)");
    for (token, (begin, end)) in [(0, 2), (3, 5)].into_iter().enumerate() {
        sentence["tokens"][token]["characterOffsetBegin"] = begin.into();
        sentence["tokens"][token]["characterOffsetEnd"] = end.into();
    }
    for input in [stanza, udpipe, json!({ "sentences": [sentence] }).to_string()] {
        assert_eq!(offsets(&try_read(&input, TREES).unwrap().documents[0]), [(0, 1), (2, 4)], "{input}");
        assert_eq!(offsets(&read(&valid(&input)).documents[0]), [(0, 1), (2, 4)], "{input}");
    }
    assert_eq!(offsets(&read(&conllu("We/PRP/2/nsubj go/VB/0/root/TokenRange=3:5")).documents[0]), []);
}

#[test]
fn every_piece_of_a_long_document_has_its_fields() {
    let pieces = try_read(&format!("# newdoc id = a\n# meta::genre = diary\n{}", birds().repeat(20_000)), TREES)
        .unwrap()
        .documents;
    assert!(pieces.len() > 1 && pieces.iter().all(|piece| piece.fields["genre"] == "diary"));
}
