//! Events and people as a user gets them: status, names, the cast and a table of aliases.

use serde_json::{Value, json};

use crate::support::Folder;

fn rows(folder: &Folder, command: &str) -> Vec<Value> {
    folder.ok(&format!("{command} --json")).out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Each chain as `participant: verb verb`, of the verbs whose subject it is.
fn deeds(folder: &Folder, command: &str) -> Vec<String> {
    let mut rows = rows(folder, command);
    rows.retain(|row| row["event"].as_str().unwrap().ends_with("->nsubj"));
    let chain = |rows: &[Value]| {
        let verbs: Vec<_> = rows.iter().map(|row| row["event"].as_str().unwrap().replace("->nsubj", "")).collect();
        format!("{}: {}", rows[0]["participant"].as_str().unwrap(), verbs.join(" "))
    };
    rows.chunk_by(|a, b| a["chain"] == b["chain"]).map(chain).collect()
}

#[test]
fn conditional_as_fact() {
    let (folder, command) = (Folder::new(), "chains @fixtures/cases/conditional-as-fact/story.txt");
    // Some versions of the parser's model take the story's last word, "left", for an adjective.
    let edwins = |command: &str| deeds(&folder, command).join("; ").trim_end_matches(" leave").to_owned();
    assert_eq!(edwins(command), "Edwin: enter order pay");
    assert_eq!(edwins(&format!("{command} --all-events")), "Edwin: enter order win buy pay");
}

#[test]
fn character_names() {
    let folder = Folder::new();
    assert_eq!(deeds(&folder, "chains @fixtures/cases/character-names/speaker.txt"), ["Clara: sit want say drink"]);
    assert_eq!(
        deeds(&folder, "chains @fixtures/cases/character-names/family.txt"),
        ["Alice Harcourt: laugh leave", "Mrs. Harcourt: faint recover", "Mr. Harcourt: frown shrug"]
    );
}

#[test]
fn negated_trip() {
    let (folder, command) = (Folder::new(), "chains @fixtures/cases/negated-trip/diary.txt");
    assert!(
        rows(&folder, command).iter().all(|row| ["Nadia", "library"].contains(&row["participant"].as_str().unwrap()))
    );
    let all = rows(&folder, &format!("{command} --all-events"));
    let trips: Vec<_> = all.iter().filter(|row| row["event"] == "go->nsubj").map(|row| &row["status"]).collect();
    assert_eq!(trips, ["happened", "happened", "denied", "denied", "denied"]);
}

#[test]
fn a_row_points_into_the_text_and_carries_the_other_columns() {
    let folder = Folder::new();
    folder.write("visits.csv", "id,status,text\nv1,new,Mia met Tom at café. She thanked him.\n");
    let found = rows(&folder, "chains visits.csv");
    let thanks = found.iter().find(|row| row["event"] == "thank->dobj").unwrap();
    let expected = json!({
        "document": "v1", "chain": 2, "participant": "Tom", "position": 2, "event": "thank->dobj", "relevant": null,
        "sentence": 2, "token": 2, "status": "happened", "start": 25, "end": 32, "particle": null,
        "arguments": [{"role": "nsubj", "head": "she", "participant": "Mia"}],
        "text": "She thanked him.", "document_status": "new",
    });
    assert_eq!(*thanks, expected);

    folder.ok("chains visits.csv -o visits.chains");
    assert_eq!(rows(&folder, "export visits.chains"), found);
    assert!(folder.ok("export visits.chains").out.contains("\thappened\t25\t32\t\tnsubj:she\tShe thanked him.\tnew\n"));
}

const SISTERS: &str = "Elizabeth Bennet opened the door. Lizzy laughed. Miss Bennet fainted. She recovered. \
    Jane smiled. Elizabeth left.";

#[test]
fn the_cast_lists_each_person_with_their_other_names() {
    let folder = Folder::new();
    folder
        .write("visit.txt", "Elizabeth Bennet walked to London. Lizzy laughed. I greeted Elizabeth. Mr. Darcy bowed.");
    assert_eq!(
        rows(&folder, "cast visit.txt"),
        [
            json!({"document": "visit", "name": "Elizabeth Bennet", "mentions": 3, "other_names": ["Lizzy", "Elizabeth"]}),
            json!({"document": "visit", "name": "i", "mentions": 1, "other_names": []}),
            json!({"document": "visit", "name": "Mr. Darcy", "mentions": 1, "other_names": []}),
        ]
    );
}

#[test]
fn aliases_join_and_part_people() {
    let folder = Folder::new();
    folder.write("sisters.txt", SISTERS);
    folder.write("aliases.csv", "name,alias\nJane Bennet,miss bennet; Jane\nNobody Known,Ghost\n");
    assert_eq!(
        deeds(&folder, "chains sisters.txt --aliases aliases.csv"),
        ["Elizabeth Bennet: open laugh leave", "Jane Bennet: faint recover smile"]
    );
    let cast = folder.ok("cast sisters.txt --aliases aliases.csv");
    assert!(
        cast.out.contains("Jane Bennet\t3\t") && cast.err.contains("fits no mention of Nobody Known"),
        "{}",
        cast.err
    );

    folder.write("elsewhere.csv", "document,name,alias\nanother,Jane Bennet,Lizzy\n");
    assert_eq!(deeds(&folder, "chains sisters.txt --aliases elsewhere.csv"), deeds(&folder, "chains sisters.txt"));
}

#[test]
fn a_cast_can_be_edited_into_a_table_of_aliases() {
    let folder = Folder::new();
    folder.write("sisters.txt", SISTERS);
    folder.write("cast.tsv", folder.ok("cast sisters.txt").out);
    assert_eq!(deeds(&folder, "chains sisters.txt --aliases cast.tsv"), deeds(&folder, "chains sisters.txt"));
}

#[test]
fn an_alias_of_two_people_is_refused_with_its_line() {
    let folder = Folder::new();
    folder.write("sisters.txt", SISTERS);
    folder.write("aliases.csv", "name,alias\nJane,Miss Bennet\nElizabeth,Miss Bennet\n");
    folder.fails("cast sisters.txt --aliases aliases.csv", "aliases.csv:3");
}

#[test]
fn a_run_writes_its_events_and_cast_under_the_users_names() {
    let folder = Folder::new();
    folder.write("sisters.txt", SISTERS);
    folder.write("aliases.csv", "name,alias\nJane Bennet,Miss Bennet\n");
    folder.write("vectors.txt", "door 1 0\nlaugh 0 1\n");
    folder.ok("run sisters.txt --aliases aliases.csv --vectors vectors.txt -o out");
    let table = |name: &str| String::from_utf8(folder.read(&format!("out/tables/{name}.jsonl"))).unwrap();
    assert_eq!(table("events"), folder.ok("chains sisters.txt --aliases aliases.csv --json").out);
    assert_eq!(table("cast"), folder.ok("cast sisters.txt --aliases aliases.csv --json").out);
}
