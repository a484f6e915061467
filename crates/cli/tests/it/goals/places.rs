//! What `errand goals` says of a user's own corpus, and the scoring of another program's answers.

use std::fmt::Write;

use serde_json::Value;

use crate::goals::{activities, json};
use crate::support::Folder;

/// Many markets make "buy food" the ranker's best answer for the one where only other things are said.
fn learned(flags: &str) -> Folder {
    let mut table = String::from("location\tactivity\tgo_to\tin_at\n");
    for kind in ["fish", "night", "street", "flea", "town", "corn", "hay", "meat"] {
        writeln!(table, "{kind} market\tbuy food\t60\t0\n{kind} market\thaggle\t1\t0").unwrap();
    }
    table += "market\thaggle\t1\t0\nmarket\tsing\t0\t5\nonion\tcry\t3\t0\nparis\tsee tower\t2\t0\n";
    let folder = Folder::new();
    folder.write("pairs.tsv", table);
    folder.ok(&format!("profile pairs.tsv -o profile {flags}"));
    folder.ok("goals learn profile --no-vectors -o goals");
    folder
}

#[test]
fn what_the_text_states_leads_and_guesses_are_marked_in_tables_too() {
    let folder = learned("");
    let reply = json(&folder, "goals show market --model goals");
    assert_eq!(activities(&reply), ["haggle", "sing", "buy food"]);
    let bases: Vec<_> = reply["activities"].as_array().unwrap().iter().map(|answer| &answer["basis"]).collect();
    assert_eq!(bases, ["stated", "mentioned", "guess"]);
    assert_eq!((&reply["purposes"], &reply["mentions"]), (&1.into(), &5.into()));
    let text = folder.ok("goals show market --model goals").out;
    assert!(text.split_once("Guesses").unwrap().1.contains("buy food"), "{text}");
    assert!(folder.ok("export goals").out.contains("\tbuy\tfood\tbuy food\tguess\t0\t0\n"));

    folder.ok("goals learn profile --no-vectors --by-score -o by-score");
    let reply = json(&folder, "goals show market --model by-score");
    let scores: Vec<_> =
        reply["activities"].as_array().unwrap().iter().map(|answer| answer["score"].as_f64()).collect();
    assert!(scores.is_sorted_by(|a, b| a >= b), "{reply}");

    let found = json(&folder, "goals where singing --model goals");
    assert!(found["places"][0]["place"] == "market" && found["places"][0]["basis"] == "mentioned", "{found}");
}

#[test]
fn a_location_that_is_left_out_says_why_and_can_be_kept() {
    let folder = learned("");
    folder.fails("goals show onions --model goals", "WordNet files it under \"plant\"; keep it with --all-locations");
    folder.fails("goals show Paris --model goals", "keep it with --keep-towns");
    let left_out = &json(&folder, "goals list --model goals --left-out")["left_out"];
    assert!(left_out[0]["location"] == "onion" && left_out[1]["location"] == "paris" && left_out[2].is_null());
    folder.ok("goals learn profile --no-vectors --all-locations -o all");
    assert_eq!(activities(&json(&folder, "goals show onion --model all"))[0], "cry");
    assert_eq!(activities(&json(&learned("--keep-towns"), "goals show paris --model goals"))[0], "see tower");
}

#[test]
fn another_programs_answers_are_scored_on_the_same_folds() {
    let folder = learned("");
    let gold = "location,activity\nfish market,buy food\nmarket,sing\nonion,peel\nhay market,haggle\nmoon,jump\n";
    folder.write("gold.csv", gold);
    let eval = "goals eval profile --gold gold.csv --no-vectors --splits 2";
    folder.ok("goals learn profile --method freq -o freq");

    // FREQ's answers, given for each fold as a program that read the folds would give them.
    let mut predictions = String::from("fold\tlocation\tactivity\trank\n");
    let folds = folder.ok(&format!("{eval} --write-folds")).out;
    let rows = folder.ok("export freq --format jsonl").out;
    let parse = |line| serde_json::from_str::<Value>(line).unwrap();
    for fold in folds.lines().map(parse) {
        let places = fold["places"].as_array().unwrap();
        assert!(fold["seeds"].as_array().unwrap().iter().all(|seed| !places.contains(&seed["location"])));
        for row in rows.lines().map(parse).filter(|row| places.contains(&row["location"])) {
            let [location, activity] = ["location", "activity"].map(|key| row[key].as_str().unwrap());
            writeln!(predictions, "{}\t{location}\t{activity}\t{}", fold["fold"], row["rank"]).unwrap();
        }
    }
    folder.write("mine.tsv", predictions);
    let found = json(&folder, &format!("{eval} --methods freq --predictions mine.tsv"));
    let (mine, freq) = (&found["methods"]["predictions"], &found["methods"]["freq"]);
    assert_eq!((folds.lines().count(), &mine["places"], &mine["p_default"]), (8, &freq["places"], &freq["p_default"]));
    assert!(mine["places"]["market"]["mrr_e"] == 1.0 && mine["p_default"].is_number() && mine["unanswered"] == 1);
    folder.fails("goals eval profile --gold gold.csv --no-vectors --predictions mine.tsv", "no row for fold 9 of 40");

    let mut reversed: Vec<_> = gold.lines().collect();
    reversed[1..].reverse();
    folder.write("gold.csv", reversed.join("\n"));
    assert_eq!(json(&folder, &format!("{eval} --methods freq --predictions mine.tsv")), found);
}

#[test]
fn vectors_that_cannot_be_had_or_used_are_never_passed_over() {
    let folder = learned("");
    let mut command = folder.command("goals learn profile -o other");
    let output =
        command.env("HF_HUB_OFFLINE", "1").env("ERRAND_CACHE", "empty").env("HF_HUB_CACHE", "empty").output().unwrap();
    let error = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && error.contains("--no-vectors"), "{error}");

    folder.write("vectors.txt", "zebra 1 0\n");
    folder.ok("goals learn profile --vectors vectors.txt -o other");
    assert!(folder.ok("inspect other").out.contains("vectors = none, as vectors.txt has no vector"));
}
