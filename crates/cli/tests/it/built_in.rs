//! What must work with nothing but the program: its knowledge, and the artifacts of every release.

use errand::knowledge;

use crate::support::Folder;

#[test]
fn a_place_is_answered_with_no_input() {
    let folder = Folder::new();
    let library = folder.ok("goals show library --top 3").out;
    assert!(library.contains("book"), "{library}");
    let unknown = folder.ok("goals show municipal seaside library").out;
    assert!(unknown.contains("is unknown") && unknown.contains("book"), "{unknown}");
}

#[test]
fn the_knowledge_holds_no_sentence_and_nothing_rare() {
    let (pairs, goals) = (knowledge::pairs().unwrap().value, knowledge::goals().unwrap().value);
    assert!(pairs.ledger.is_none() && pairs.pairs.len() > 4_000);
    assert!(pairs.pairs.iter().all(|pair| pair.samples.is_empty() && pair.counts.files >= knowledge::MIN_BLOGS));
    for answer in goals.places().flat_map(|place| place.ranked) {
        assert!(
            answer.samples.is_empty() && (answer.counts.total() == 0 || answer.counts.files >= knowledge::MIN_BLOGS)
        );
    }
}

#[test]
fn the_knowledge_answers_both_ways_and_can_be_listed_and_exported() {
    let folder = Folder::new();
    assert_eq!(crate::goals::json(&folder, "goals where buy stamps")["places"][0]["place"], "post office");
    folder.fails("goals show stamps", "errand goals where");
    let listed = crate::goals::json(&folder, "goals list");
    let names: Vec<_> = listed["places"].as_array().unwrap().iter().map(|row| row["place"].as_str().unwrap()).collect();
    assert!(names.contains(&"polling station") && ["onion", "ppl", "up"].iter().all(|word| !names.contains(word)));
    assert!(folder.ok("export --built-in goals").out.contains("\nairport\t1\t"));
}
