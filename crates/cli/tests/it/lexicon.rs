//! `errand export` and `errand inspect`.

use errand_artifacts::{Pairs, Provenance, Shard, Stored};
use errand_formats::tables::read_pairs;
use errand_source::{Source, UTF_8};
use serde_json::Value;

use crate::support::Folder;

const PAIRS: &str = "location,activity,count\nbakery,buy loaves,3\n=inn,rest,2\n";
const CHAINS: &str = "<DOCNAME>dinner\nsit->nsubj eat->nsubj\n";

/// A folder with the second of two shards as the artifact `pairs`.
fn with_artifact() -> Folder {
    let pairs: Pairs =
        read_pairs(&mut Source::memory("", PAIRS.as_bytes()).open().unwrap().text(UTF_8), errand::goals::LEMMATISER)
            .unwrap();
    let mut provenance = Provenance { inputs: 0xab, shard: Some(Shard { index: 2, count: 2 }), ..Default::default() };
    provenance.settings.insert("duplicates".into(), "off".into());
    provenance.funnel.filter("matches", 5, 7);
    let folder = Folder::new();
    folder.write("pairs", Stored::new(pairs, provenance).to_bytes().unwrap());
    folder
}

#[test]
fn inspect_shows_sizes_settings_and_steps() {
    let folder = with_artifact();
    let text = folder.ok("inspect pairs").out;
    for part in
        ["pairs artifact", " 2 locations\n", "shard: 2/2\n", "duplicates = off\n", " 5 of 7 matches\n", "00ab\n"]
    {
        assert!(text.contains(part), "{part:?} in {text}");
    }
    let json: Value = serde_json::from_str(&folder.ok("inspect pairs --json").out).unwrap();
    assert!(json["kind"] == "pairs" && json["sizes"]["pairs"] == 2 && json["steps"][0]["of"] == 7, "{json}");
    assert!(folder.piped("inspect -", CHAINS).out.starts_with("chains as text"));
    assert!(folder.piped("inspect -", "place,activity,rank\ninn,rest,1").out.starts_with("goals as text"));
}

#[test]
fn the_extension_picks_the_format_and_tables_come_back() {
    let folder = with_artifact();
    assert!(folder.ok("export pairs -o pairs.CSV").err.contains("only shard 2/2"));
    assert!(folder.read("pairs.CSV").starts_with(b"location,activity,count,"));
    let table = folder.ok("export pairs").out;
    assert!(table.contains("\n'=inn\trest\t2\t"));
    assert_eq!(folder.ok("export pairs.CSV").out, table);
    assert!(folder.ok("export pairs --format mtx").out.ends_with("2 2 2\n1 2 2\n2 1 3\n"));
}

#[test]
fn chains_become_nachos_files() {
    let folder = Folder::new();
    assert!(folder.piped("export - --format chains", CHAINS).out.contains("\nsit->nsubj eat->nsubj\n"));
    assert_eq!(folder.piped("export - --format cloze", CHAINS).out.matches("<ANSWER>").count(), 2);
    folder.write("novel", format!("<DOCNAME>novel\n{}\n", "say->nsubj ".repeat(50_000)));
    folder.fails("export novel --format cloze", "cut the longest documents");
}

#[test]
fn a_failed_export_says_why_and_replaces_nothing() {
    let folder = with_artifact();
    folder.write("good.dot", "good");
    folder.write("cut", &folder.read("pairs")[..40]);
    folder.write("story", "I went to the inn.");
    folder.fails("export pairs -o good.dot", "only goals and scripts are graphs");
    folder.fails("export cut -o good.dot", "cut: the artifact is damaged");
    folder.fails("export pairs --format cloze", "give the output of `errand chains`");
    folder.fails("export pairs -o ./pairs", "both an input and the output");
    folder.fails("inspect story", "story: this is not an intact errand artifact");
    assert_eq!(folder.read("good.dot"), b"good");
}
