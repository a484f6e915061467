//! `errand scripts` and `errand nachos`.

use serde_json::Value;

use crate::support::Folder;

const TEST: &str = "<TEST>\n<ANSWER> eat->nsubj\n<INSERT_INDEX> 2\n<CLOZE> sit->nsubj order->nsubj pay->nsubj\n";

/// A folder with `train.chains`, twelve dinners; `test.cloze`, one test; and `list`, which names the first.
fn dinners() -> Folder {
    let folder = Folder::new();
    let story =
        |day| format!("<DOCNAME> day{day}\nsit->nsubj order->nsubj eat->nsubj pay->nsubj\nbring->dobj eat->dobj\n");
    folder.write("train.chains", (0..12).map(story).collect::<String>());
    folder.write("test.cloze", TEST);
    folder.write("list", "train.chains\n");
    folder
}

fn json(folder: &Folder, line: &str) -> Value {
    serde_json::from_str(&folder.ok(&format!("{line} --json")).out).unwrap()
}

#[test]
fn a_model_and_its_chains_give_the_same_answers() {
    let folder = dinners();
    assert!(folder.ok("scripts learn train.chains -o model").err.contains("4 typical steps"));
    for question in ["show {}", "show {} --dot", "predict {} sit Order _ pay->nsubj", "predict {} bring:dobj"] {
        let [model, chains] =
            ["model", "train.chains"].map(|file| folder.ok(&format!("scripts {}", question.replace("{}", file))));
        assert_eq!(model.out, chains.out);
    }
    assert_eq!(json(&folder, "scripts predict model sit order _ pay")[0]["event"], "eat->nsubj");
    assert_eq!(json(&folder, "scripts predict model bring")[0]["event"], "eat->dobj");
    assert_eq!(json(&folder, "scripts show model")["steps"][3]["label"], "pay");
    assert!(folder.ok("scripts show model --why").err.contains("holds no sentences"));
    folder.fails("scripts predict model oder _", "did you mean order?");
    folder.fails("scripts predict model ate _", "did you mean eat?");
    folder.fails("scripts predict model _ sit _", "2 gaps");
}

#[test]
fn every_model_ranks_an_unseen_answer_behind_the_vocabulary() {
    let folder = dinners();
    folder.write("unseen.cloze", TEST.replace("eat", "juggle"));
    for model in ["unigram", "unordered-pmi", "ordered-pmi", "bigram", "bigram-discount", "default"] {
        let found = json(&folder, &format!("scripts cloze --train train.chains --tests unseen.cloze --model {model}"));
        assert!(found["tests"] == 1 && found["unseen"] == 1 && found["avg_rank"] == 7.0, "{model}: {found}");
    }
    let found = json(&folder, "scripts cloze --train train.chains --tests test.cloze --multiple-choice");
    assert!(found["mrr"] == 1.0 && found["accuracy"] == 1.0 && found["unigram"]["avg_rank"] == 3.5, "{found}");
}

#[test]
fn the_grid_has_every_setting_and_leaves_its_development_stories_out() {
    let folder = dinners();
    assert_eq!(folder.ok("scripts grid --train train.chains --dev test.cloze --all").out.lines().count(), 1 + 3150);
    let found = json(&folder, "scripts grid --train train.chains");
    assert!(found["models"].as_array().unwrap().len() == 12 && found["unigram"]["tests"] == 8 * 6, "{found}");
    assert_eq!(json(&folder, "scripts best-chain train.chains day3")["events"][2]["name"], "pay->nsubj");
    folder.fails("scripts best-chain train.chains dya3", "did you mean day3?");
}

#[test]
fn votes_choose_the_tests_and_evidence_names_its_file() {
    let folder = Folder::new();
    folder.ok("chains @fixtures/inscript/corpus/restaurant -o chains");
    assert!(folder.ok("scripts show chains --why").out.contains(".xml:"));

    for (story, dish) in [("a", "soup"), ("b", "fish"), ("c", "rice")] {
        folder.write(&format!("stories/{story}.txt"), format!("I ordered {dish}. I paid the bill. I left."));
    }
    folder.ok("chains stories -o short");
    let ids: Vec<_> = folder
        .ok("chains stories")
        .out
        .lines()
        .filter_map(|line| line.strip_prefix("<DOCNAME> "))
        .map(String::from)
        .collect();
    let votes = "document,sentence,token,vote\nA,1,2,yes\nA,2,2,yes\nA,2,2,no\nA,2,2,no\nB,3,2,yes\n";
    folder.write("votes.csv", votes.replace('A', &ids[0]).replace("\nB", &format!("\n{}", ids[1])));
    assert_eq!(json(&folder, "scripts cloze --train short --model unigram")["tests"], 9);
    // "ordered" also makes an event for the soup, which is alone in its chain.
    assert_eq!(json(&folder, "scripts cloze --train short --model unigram --votes votes.csv")["tests"], 2);
    folder.fails("scripts cloze --train chains --votes votes.csv", "no vote names the verb of an event");
}

#[test]
fn nachos_takes_one_dash_and_keeps_its_flags_in_its_model() {
    let folder = dinners();
    let trained = folder
        .ok("nachos -file_list list -cloze_file test.cloze -model bigram -skip -1 -docmin=2 -model_out m --threads 1");
    assert!(
        trained.out.lines().last().unwrap().split_whitespace().eq("ALL 1.00 3.50 1.000 0.286 1.00 1.00 1".split(' '))
    );
    assert_eq!(folder.ok("nachos -model_in m -cloze_file test.cloze -docmin 99").out, trained.out);
    assert_eq!(
        json(&folder, "nachos --file_list list -cloze_file test.cloze -sym -model unordered_pmi")["lengths"][0],
        3
    );
    folder.fails("nachos -file_list list -cloze_file test.cloze -sym", "together");
    folder.fails("nachos -file_list list -modle bigram", "no flag \"-modle\"");
}

#[test]
fn a_wrong_file_gives_one_error_and_leaves_a_good_model_alone() {
    let folder = dinners();
    folder.ok("scripts learn train.chains -o model");
    let good = folder.read("model");
    folder.write("empty", "");
    folder.write("lone", "<DOCNAME> a\nsit->nsubj\n");
    folder.write("cut", &good[..good.len() / 2]);
    folder.fails("scripts learn absent -o model", "absent");
    folder.fails("scripts learn empty -o model", "found no event chains");
    folder.fails("scripts learn test.cloze -o model", "test.cloze:1: this is a file of cloze tests");
    folder.fails("scripts learn lone -o model", "no chain has two or more events");
    folder.fails("scripts show cut", "damaged");
    folder.fails("scripts show lone", "no step recurs");
    folder.fails("scripts cloze --train model --tests test.cloze", "expected a chains artifact");
    folder.fails("scripts cloze --train train.chains --tests lone", "there are no cloze tests");
    folder.fails("nachos -model_in model -cloze_file test.cloze", "expected a nachos artifact");
    assert_eq!(folder.read("model"), good);
}
