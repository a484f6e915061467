//! Chains from InScript's XML against a frozen extraction made by another program.

use std::collections::BTreeMap;
use std::fs::read_to_string;
use std::path::PathBuf;

use errand_extract::chains::{Settings, merge_prepositions};

use crate::notation::{extract, lines};

/// For each event of each story: how often it is in the frozen chains, and how often in ours.
fn counts(settings: Settings) -> BTreeMap<(String, String), [usize; 2]> {
    let data = PathBuf::from(std::env::var_os("ERRAND_DATA").expect("ERRAND_DATA is set"));
    let mut counts = BTreeMap::<_, [usize; 2]>::new();
    for scenario in data.join("cloze/inscript").read_dir().unwrap().map(Result::unwrap) {
        let frozen = read_to_string(scenario.path().join("train.chains")).unwrap();
        for story in frozen.split("<DOCNAME> ").skip(1) {
            let (id, chains) = story.split_once('\n').unwrap();
            let path = data.join("inscript/corpus").join(scenario.file_name()).join(format!("{id}.xml"));
            let document = errand_depparse_io::read_str(&read_to_string(path).unwrap()).unwrap().remove(0);
            let ours = lines(&merge_prepositions(extract(&document, settings.clone()))).join(" ");
            for (side, text) in [chains, &ours].into_iter().enumerate() {
                for event in text.split_whitespace().filter(|word| word.contains("->")) {
                    counts.entry((id.to_owned(), event.to_owned())).or_default()[side] += 1;
                }
            }
        }
    }
    counts
}

#[test]
#[ignore = "needs ERRAND_DATA"]
fn the_training_stories_give_nearly_the_frozen_events() {
    for (settings, least_shared_of_ours) in [(Settings::LITERAL, 0.99), (Settings::PAPER, 0.75)] {
        let counts = counts(settings.clone());
        let sum = |count: fn(&[usize; 2]) -> usize| counts.values().map(count).sum::<usize>() as f64;
        let (frozen, ours, shared) = (sum(|both| both[0]), sum(|both| both[1]), sum(|both| both[0].min(both[1])));
        println!("{settings:?}: {frozen} frozen events, {ours} of ours, {shared} shared");
        assert!(shared > 0.97 * frozen && shared > least_shared_of_ours * ours);
    }
}
