//! Who the people of model-written stories are, and what they are called.

use errand_artifacts::Alias;
use errand_coref::Aliases;

use crate::corpora::parse;

/// Each character as `name mentions`, under a table of `(name, alias)`.
fn cast_with(text: &str, table: &[(&str, &str)]) -> Vec<String> {
    let mut document = parse(&[text]).remove(0);
    errand_coref::resolve(&mut document);
    let row = |&(name, alias): &(&str, &str)| Alias { name: name.into(), alias: alias.into(), document: None };
    let (document, cast) = table.iter().map(row).collect::<Aliases>().apply(&document);
    cast.characters(&document).iter().map(|it| format!("{} {}", it.name, it.mentions)).collect()
}

fn cast(text: &str) -> Vec<String> {
    cast_with(text, &[])
}

#[test]
fn relatives_who_share_a_surname_are_different_people() {
    assert_eq!(
        cast("Tom Reed laughed. Mr. Reed frowned. Tom left. Mrs. Reed sighed. Miss Reed smiled."),
        ["Tom Reed 2", "Mr. Reed 1", "Mrs. Reed 1", "Miss Reed 1"]
    );
    assert_eq!(cast("Sir John Marsh bowed. Lady Marsh smiled. Sir John left."), ["Sir John Marsh 2", "Lady Marsh 1"]);
    assert_eq!(cast("Mrs. John Dale arrived. John Dale left."), ["Mrs. John Dale 1", "John Dale 1"]);
}

#[test]
fn the_forms_of_one_name_are_one_person() {
    assert_eq!(cast("John Smith came in. Mr. Smith sat down. Smith yawned."), ["John Smith 3"]);
    assert_eq!(cast("Darcy arrived. Mr. Darcy bowed. Miss Darcy smiled. Darcy left."), ["Mr. Darcy 3", "Miss Darcy 1"]);
    assert_eq!(cast("Margaret Hale sat down. Then Maggie yawned. Margaret slept."), ["Margaret Hale 3"]);
}

#[test]
fn a_husbands_wife_is_the_mrs_of_his_surname() {
    assert_eq!(cast("Mrs. Bell sat down. Mr. Bell kissed his wife."), ["Mrs. Bell 2", "Mr. Bell 2"]);
}

#[test]
fn only_the_narrator_is_i() {
    assert_eq!(cast(r#"Tom sat down. "I came, I saw and I paid," he said."#), ["Tom 5"]);
    assert_eq!(cast(r#"I met Holmes. "Sit down, Watson," said Holmes. I sat down."#), ["i 3", "Holmes 2"]);
}

#[test]
fn aliases_name_the_narrator_and_described_people() {
    let story = "I met the captain. He laughed. Later Ahab shouted.";
    assert_eq!(cast_with(story, &[("Ishmael", "I"), ("Ahab", "the captain")]), ["Ahab 3", "Ishmael 1"]);
}

#[test]
fn every_stored_weight_belongs_to_a_cue_and_a_decision() {
    use errand_coref::training::{Decision, Weights};
    let source = concat!(
        include_str!("../../src/pronouns.rs"),
        include_str!("../../src/noun_cues.rs"),
        include_str!("../../src/speech_cues.rs"),
        include_str!("../../src/merging.rs"),
    );
    let names = Weights::built_in().by_name();
    assert_eq!(names.len() + 1, include_str!("../../weights.tsv").lines().count());
    for name in names.keys() {
        let cue = name.split_once(": ").unwrap().1;
        assert!(
            Decision::ALL.iter().any(|it| it.weight_name(cue) == *name) && source.contains(&format!("{cue:?}")),
            "{name}"
        );
    }
}
