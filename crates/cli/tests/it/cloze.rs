//! `errand scripts cloze` and `grid`: copies, the order of files, and models in other languages.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::support::Folder;

/// A story of two chains and 18 events, which differs for each `number`.
fn story(name: &str, number: u64) -> String {
    let mut state = number;
    let mut event = |_| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        format!("v{}->nsubj ", (state >> 33) % 5 * ((state >> 43) % 7))
    };
    let [long, short] = [14, 4].map(|length| (0..length).map(&mut event).collect::<String>());
    format!("<DOCNAME> {name}\n{long}\n{short}\n")
}

fn stories(numbers: impl Iterator<Item = u64>) -> String {
    numbers.map(|number| story(&format!("story{number}"), number)).collect()
}

fn twelve_stories() -> Folder {
    let folder = Folder::new();
    folder.write("train", stories(0..12));
    folder
}

fn json(folder: &Folder, line: &str) -> Value {
    serde_json::from_str(&folder.ok(&format!("scripts {line} --json")).out).unwrap()
}

#[test]
fn copies_in_the_training_stories_the_prior_and_the_tests_count_once() {
    let folder = twelve_stories();
    folder.write("tests", stories(20..24));
    folder.write("prior", stories(30..34));
    let clean = json(&folder, "cloze --train train --tests tests --prior prior");

    let near_copy = story("edited", 21).replacen(" \n", " v0->dobj\n", 1);
    folder.write("train", stories(0..12) + &story("again", 3) + &near_copy);
    folder.write("tests", stories(20..24) + &story("again", 22));
    folder.write("prior", stories(30..34) + &story("a", 5) + &story("b", 20) + &story("c", 30));
    let copied = json(&folder, "cloze --train train --tests tests --prior prior");
    assert_eq!(copied["models"], clean["models"]);
    assert_eq!(copied["copies"], json!({ "tests": 1, "development": 0, "training": 2, "prior": 3 }));
    let text = folder.ok("scripts cloze --train train --tests tests --prior prior").out;
    assert!(text.contains("2 from the training stories, 1 from the tests, 3 from the prior"), "{text}");
    folder.fails("scripts cloze --train tests --tests tests", "every training story is a copy");
}

#[test]
fn a_story_behind_a_cloze_file_is_not_trained_on() {
    let folder = twelve_stories();
    folder.write("one", story("elsewhere", 7));
    folder.ok("export one --format cloze -o one.cloze");
    assert_eq!(json(&folder, "cloze --train train --tests one.cloze --model unigram")["copies"]["training"], 1);
}

#[test]
fn the_grid_is_the_same_for_reversed_renamed_and_copied_stories() {
    let folder = twelve_stories();
    folder.write("other", (0..12).rev().chain(2..5).map(|number| story("same name", number)).collect::<String>());
    let [first, second] = ["train", "other"].map(|file| json(&folder, &format!("grid --train {file}")));
    assert_eq!((&first["models"], &first["unigram"]), (&second["models"], &second["unigram"]));
    assert_eq!(second["copies"]["training"], 3);

    let some = json(&folder, "grid --train train --max-tests 36");
    assert!(some["unigram"]["stories"] == 2 && some["notes"][0].as_str().unwrap().starts_with("Of 8 stories, 2"));
}

/// For each item, a line that scores the events by their frequency in the fold's training stories.
fn unigram_answers(task: &Value) -> Vec<String> {
    let list = |value: &Value| value.as_array().unwrap().clone();
    let answer = |item: &Value| {
        let mut counts = BTreeMap::<String, u32>::new();
        for story in list(&task["stories"]).iter().filter(|story| story["fold"] != item["fold"]) {
            for event in list(&story["chains"]).iter().flat_map(list) {
                *counts.entry(event.as_str().unwrap().into()).or_default() += 1;
            }
        }
        json!({ "item": item["item"], "scores": counts }).to_string()
    };
    list(&task["items"]).iter().map(answer).collect()
}

#[test]
fn another_programs_unigram_equals_ours_item_for_item() {
    let folder = twelve_stories();
    folder.write("tests", stories(20..24));
    for data in ["--train train --folds 3", "--train train --tests tests"] {
        let task = json(&folder, &format!("cloze {data} --write-items -"));
        let item = &task["items"][0];
        assert!(item["choices"].as_array().is_some_and(|all| all.len() == 5 && all.contains(&item["answer"])));
        folder.write("answers", unigram_answers(&task).into_iter().rev().collect::<Vec<_>>().join("\n"));

        let found = json(&folder, &format!("cloze {data} --multiple-choice --predictions answers --per-item r.jsonl"));
        assert!(found["model"] == "predictions" && found["p_baseline"]["mrr"] == 1.0, "{found}");
        assert!(found["p_default"]["accuracy"].is_f64() && found["intervals"]["mrr"][0].is_f64(), "{found}");
        let rows = String::from_utf8(folder.read("r.jsonl")).unwrap();
        let of = |model: &str| -> Vec<String> {
            rows.lines().filter(|row| row.contains(model)).map(|row| row.replace(model, "")).collect()
        };
        assert_eq!(of("predictions"), of("unigram"));
        assert_eq!(of("predictions").len(), task["items"].as_array().unwrap().len());
    }
}

#[test]
fn a_ranking_is_scored_and_wrong_answers_are_refused() {
    let folder = twelve_stories();
    let task = json(&folder, "cloze --train train --write-items -");
    let second = |item: &Value| json!({ "item": item["item"], "ranking": ["unknown", item["answer"]] }).to_string();
    let lines: Vec<String> = task["items"].as_array().unwrap().iter().map(second).collect();
    let command = "cloze --train train --model unigram --predictions answers";
    folder.write("answers", lines.join("\n"));
    let found = json(&folder, command);
    assert!(found["unseen"] == 0 && found["mrr"] == 1.0, "{found}");

    let command = format!("scripts {command}");
    folder.fails(&format!("{command} --folds 3"), "answers:1: these folds have no item");
    folder.fails(&format!("{command} --per-item train"), "both an input and the output");
    for (text, cause) in [
        (lines[1..].join("\n"), "1 of 216 items have no answer"),
        (format!("{0}\n{0}", lines[0]), "answers:2: item"),
        (lines[0].replace("ranking", "rank"), "either scores or a ranking"),
        (r#"{"item": "a", "scores": {"b": NaN}}"#.into(), "finite numbers"),
        (lines.join("\n").replace("->nsubj", ""), "found no event of these stories"),
    ] {
        folder.write("answers", text);
        folder.fails(&command, cause);
    }
}
