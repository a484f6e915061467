//! Scenarios and scripts from the mixed stories of the fixtures.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::support::Folder;

const STORIES: &str = "@fixtures/stories/everyday.jsonl";

fn rows(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn table(folder: &Folder, name: &str) -> Vec<Value> {
    rows(&String::from_utf8(folder.read(&format!("out/tables/{name}.jsonl"))).unwrap())
}

fn fixture() -> Vec<Value> {
    rows(include_str!("../../../../fixtures/stories/everyday.jsonl"))
}

#[track_caller]
fn assert_in_order(shown: &str, steps: &[&str]) {
    let places: Vec<usize> =
        steps.iter().map(|step| shown.find(step).unwrap_or_else(|| panic!("{step}: {shown}"))).collect();
    assert!(places.is_sorted(), "{shown}");
}

#[test]
fn mixed_stories_give_named_scripts_that_read_and_predict() {
    let folder = Folder::new();
    folder.ok(&format!("run {STORIES} -o out"));
    let pairs =
        table(&folder, "stories").into_iter().map(|row| format!("{} {}", row["scenario"], row["document_scenario"]));
    assert_eq!(pairs.collect::<BTreeSet<_>>().len(), 5, "each scenario is one of the fixture's");
    let dentist = folder.ok("scripts show out/script.errand --about teeth").out;
    assert!(dentist.starts_with("going to the dentist (10 stories)"), "{dentist}");
    assert_in_order(
        &dentist,
        &["protagonist waits", "hygienist calls name", "dentist examines teeth", "protagonist pays"],
    );

    let texts: BTreeMap<String, String> =
        fixture().iter().map(|story| (story["id"].to_string(), story["text"].as_str().unwrap().into())).collect();
    for row in table(&folder, "mentions") {
        let [start, end] = ["start", "end"].map(|column| row[column].as_u64().unwrap() as usize);
        assert_eq!(row["word"], texts[&row["document"].to_string()][start..end]);
    }

    folder.write(
        "new/trip.txt",
        "We drove to the airport and went through security. We boarded the plane. It landed at six.",
    );
    folder
        .write("new/tax.txt", "The senate debated the budget. Critics attacked the tariff, and the minister resigned.");
    let read = folder.ok("scripts read out/script.errand new").out;
    assert_in_order(&read, &["taking a flight", "We [boarded] the plane.", "takes off (unsaid)", "fits no scenario"]);
    let predicted = folder.ok("scripts predict out/script.errand --about flight boarded _ landed").out;
    assert!(predicted.lines().take(3).any(|line| line.ends_with("plane takes off")), "{predicted}");
}

#[test]
fn scenarios_can_be_given_and_copies_count_once() {
    let folder = Folder::new();
    let copied =
        fixture().into_iter().take(10).map(|story| format!("{}\n", serde_json::json!({ "text": story["text"] })));
    folder.write("copies.jsonl", copied.collect::<String>());
    folder.ok(&format!("chains {STORIES} -o chains"));
    folder.ok(&format!("chains copies.jsonl {STORIES} -o with-copies"));
    let listed = |arguments: &str| {
        folder.ok(&format!("scripts learn {arguments} --no-vectors -o model"));
        folder.ok("scripts show model --list").out
    };
    assert_eq!(listed("with-copies"), listed("chains"));
    assert!(listed("chains --by scenario").contains("10 stories  doing the laundry"));
    assert_eq!(listed("chains --about dentist").trim(), "10 stories  dentist");
    assert!(listed("chains --one-scenario").trim().starts_with("50 stories  all stories"));
    folder.fails("scripts learn chains --by topic --no-vectors -o model", "there are only");
}

#[test]
fn a_long_document_is_cut_into_passages() {
    let folder = Folder::new();
    folder.write(
        "diary.txt",
        fixture().iter().map(|story| format!("{}\n\n", story["text"].as_str().unwrap())).collect::<String>(),
    );
    folder.ok("run diary.txt --about airport -o out");
    let shown = folder.ok("scripts show out/script.errand").out;
    assert_in_order(&shown, &["security", "boards plane", "lands"]);
    assert!(!shown.contains("cake"), "the next entry is another occasion: {shown}");
    assert!(table(&folder, "stories").len() >= 5);
}

#[test]
fn the_built_in_scripts_answer_with_no_input() {
    let folder = Folder::new();
    assert!(folder.ok("scripts show --list").out.lines().count() >= 150);
    assert!(folder.ok("scripts show --about dentist").out.starts_with("going to the dentist"));
    folder.fails("scripts show --about zymurgy", "no script is about");
}
