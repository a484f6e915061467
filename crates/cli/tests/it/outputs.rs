//! No command destroys a file of the user's, or writes one whose name promises another format.

use std::fs;

use crate::corpus::trip;
use crate::support::Folder;

const RUN: &str = "run in.conllu --no-vectors -o out";

/// A folder with a corpus, and the artifacts made from it.
fn corpus() -> Folder {
    let folder = Folder::new();
    folder.write("in.conllu", trip("bakery", "buy", "bread"));
    folder.ok("pairs in.conllu -o pairs");
    folder.ok("chains in.conllu -o chains");
    folder
}

/// Runs a command that must be refused because of `cause`, and must leave the file `kept` as it was.
fn refused(folder: &Folder, line: &str, kept: &str, cause: &str) {
    let before = folder.read(kept);
    folder.fails(line, cause);
    assert_eq!(folder.read(kept), before, "{line}");
}

#[test]
fn an_input_is_never_replaced() {
    let folder = corpus();
    folder.write("gold", "location\tactivity\nbakery\tbuy bread\n");
    folder.write("places", "bakery\n");
    fs::hard_link(folder.path("pairs"), folder.path("link")).unwrap();
    for (line, kept) in [
        ("goals learn pairs --seeds gold -o gold", "gold"),
        ("profile pairs -o ./pairs", "pairs"),
        ("profile link -o pairs", "pairs"),
        ("scripts learn chains -o chains", "chains"),
        ("pairs in.conllu --locations places -o places", "places"),
        ("pairs in.conllu --locations pairs -o pairs", "pairs"),
        ("convert in.conllu -o in.conllu", "in.conllu"),
        ("export pairs -o pairs", "pairs"),
        ("slurm --shards 2 pairs in.conllu --locations pairs -o pairs", "pairs"),
    ] {
        refused(&folder, line, kept, "both an input and the output");
    }
}

#[test]
fn a_merge_never_replaces_a_shard() {
    let folder = corpus();
    for shard in [1, 2] {
        folder.ok(&format!("pairs in.conllu --shard {shard}/2 -o shards/{shard}"));
    }
    refused(&folder, "merge shards -o shards/1", "shards/1", "both an input and the output");
    refused(&folder, "merge shards -o chains", "chains", "is not a pairs artifact");
    refused(&folder, "merge shards -o in.conllu", "in.conllu", "named as a .conllu file");
    folder.ok("merge shards -o pairs");
}

#[test]
fn a_forgotten_name_costs_no_file() {
    let folder = corpus();
    for name in ["a.txt", "b.txt", "a", "b"] {
        folder.write(name, "I went to the bakery to buy bread. I paid and left.");
    }
    folder.write("other.conllu", trip("mill", "grind", "corn"));
    folder.ok("chains in.conllu -o more-chains");
    refused(&folder, "chains -o a.txt b.txt", "a.txt", "named as a .txt file");
    refused(&folder, "chains -o a b", "a", "is not a chains artifact");
    refused(&folder, "annotate -o a b", "a", "is not CoNLL-U");
    refused(&folder, "convert -o in.conllu other.conllu", "in.conllu", "looks like the first of the inputs");
    refused(&folder, "scripts learn -o chains more-chains", "chains", "is not a script artifact");
    refused(&folder, "export pairs -o chains", "chains", "is not text");
}

#[test]
fn an_earlier_output_is_replaced() {
    let folder = corpus();
    for line in ["pairs in.conllu -o pairs", "convert in.conllu -o out.conllu", "export pairs -o pairs.csv", RUN] {
        folder.ok(line);
        folder.ok(line);
    }
}

#[test]
fn a_known_extension_gives_its_format_or_a_refusal() {
    let folder = corpus();
    for (command, name) in [
        ("pairs in.conllu", "x.csv"),
        ("chains in.conllu", "x.JSON"),
        ("profile pairs", "x.errand.gz"),
        ("convert in.conllu", "x.tsv"),
        ("export pairs", "x.xlsx"),
        ("export pairs --format tsv", "x.svg"),
        ("export pairs --format tsv", "x.csv"),
    ] {
        folder.fails(&format!("{command} -o {name}"), "is named as a");
        assert!(!folder.path(name).exists());
    }
    folder.ok("export pairs -o x.CSV");
    assert!(folder.read("x.CSV").starts_with(b"location,activity,"));
}

#[test]
fn a_run_replaces_only_what_a_run_left() {
    let folder = corpus();
    folder.write("out/report.html", "<p>My own report");
    refused(&folder, RUN, "out/report.html", "report.html is not as an earlier run left it");
    fs::rename(folder.path("out/report.html"), folder.path("out/mine.html")).unwrap();
    folder.ok(RUN);
    assert_eq!(folder.read("out/mine.html"), b"<p>My own report");

    folder.write("out/tables/pairs.tsv", "corrected by hand");
    refused(&folder, RUN, "out/tables/pairs.tsv", "pairs.tsv is not as an earlier run left it");
}

#[test]
fn a_later_run_leaves_nothing_of_an_earlier_one() {
    let folder = corpus();
    folder.ok("run @fixtures/stories/restaurant --no-vectors -o out");
    // What was killed half-way has no report.
    fs::remove_file(folder.path("out/report.html")).unwrap();
    assert!(folder.path("out/script.errand").exists());
    folder.write("in.conllu", trip("bakery", "buy", "bread").repeat(8));
    folder.ok(RUN);
    assert!(!folder.path("out/script.errand").exists() && !folder.path("out/script.dot").exists());
}

#[test]
fn results_hold_no_absolute_path_and_on_request_no_text() {
    let folder = Folder::new();
    for (at, food) in ["soup", "pasta", "salad", "fish", "rice", "cake"].iter().enumerate() {
        let story = format!(
            "Zebedee Quillfeather went to the diner to eat {food}. He sat down beside the {food} counter at {at} o'clock. \
             He ordered {food}, and it was unforgettably splendid. Then he paid for the {food} and left."
        );
        folder.write(&format!("stories/secret-{at}.txt"), story);
    }
    let stories = folder.path("stories");
    let holders = |out: &str, text: &str| -> Vec<_> {
        let files =
            ["", "/tables"].iter().flat_map(|inner| fs::read_dir(folder.path(&format!("{out}{inner}"))).unwrap());
        let paths = files.map(|file| file.unwrap().path()).filter(|path| path.is_file());
        paths.filter(|path| String::from_utf8_lossy(&fs::read(path).unwrap()).contains(text)).collect()
    };
    folder.ok(&format!("run {} --no-vectors -o quoting", stories.display()));
    folder.ok(&format!("run {} --no-vectors --no-text -o bare", stories.display()));
    let parent = stories.parent().unwrap().file_name().unwrap().to_str().unwrap();
    assert_eq!(holders("quoting", parent), [] as [std::path::PathBuf; 0]);
    for text in ["secret-", "went to the diner", "unforgettably"] {
        assert!(!holders("quoting", text).is_empty(), "{text}");
        assert_eq!(holders("bare", text), [] as [std::path::PathBuf; 0], "{text}");
    }
}
