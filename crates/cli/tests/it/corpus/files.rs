//! Missing, empty, damaged and wrong files, and folders that hold more than a corpus.

use super::{pairs, trip};
use crate::support::Folder;

#[test]
fn a_bad_input_is_one_error_and_leaves_the_output_alone() {
    let folder = Folder::new();
    folder.write("good.conllu", trip("bakery", "buy", "bread"));
    folder.ok("pairs good.conllu -o artifact");
    folder.write("empty", "");
    folder.write("picture", (0..=255).cycle().take(4000).collect::<Vec<u8>>());
    folder.write("cut.gz", [0x1f, 0x8b, 8, 0, 0, 0]);
    folder.write("page.xml", "<TEI><p>We went out.</p></TEI>");
    std::fs::create_dir(folder.path("bare")).unwrap();
    let causes = [
        ("missing", "missing: "),
        ("empty", "empty has no sentence"),
        ("picture", "neither text nor"),
        ("cut.gz", "cut.gz: "),
        ("artifact", "found an errand artifact"),
        ("page.xml", "XML that no known parser wrote"),
        ("bare", "has no files"),
    ];
    for command in ["annotate", "pairs", "chains"] {
        folder.ok(&format!("{command} good.conllu -o {command}"));
        let earlier = folder.read(command);
        for (file, cause) in causes {
            folder.fails(&format!("{command} {file} -o {command}"), cause);
        }
        assert_eq!(folder.read(command), earlier);
    }
    folder.fails("convert good.conllu page.xml -o new", "not the output of a known parser");
    assert!(!folder.path("new").exists());
    assert!(!folder.has_partial_file());
}

#[test]
fn an_input_is_never_replaced_by_the_output() {
    let folder = Folder::new();
    folder.write("in/a.conllu", trip("bakery", "buy", "bread"));
    folder.fails("pairs in/a.conllu -o in/./a.conllu", "both an input and the output");
    folder.fails("convert in -o in/a.conllu", "both an input and the output");
    folder.ok("pairs in -o in/found.pairs");
    let first = folder.read("in/found.pairs");
    folder.ok("pairs in -o in/found.pairs");
    assert_eq!(folder.read("in/found.pairs"), first);
}

#[test]
fn a_folder_gives_its_stories_once_and_nothing_else() {
    let folder = Folder::new();
    folder.write("in/deep/a.txt", "I went to bakery to buy bread.");
    folder.write("in/deep/a.txt.conllu", trip("bakery", "buy", "bread"));
    folder.write("in/README.md", "I went to the archive to scan letters.");
    folder.write("in/.hidden", "I went to the archive to scan letters.");
    folder.write("in/authors.csv", "name,year\nWren,1901\n");
    let printed = folder.ok("pairs in in/deep/a.txt.conllu");
    assert_eq!(pairs(&printed.out), [("bakery", "buy bread")]);
    assert!(printed.out.contains("buy bread\t1\t"));
    assert_eq!(printed.err.matches("warning: left out").count(), 2, "{}", printed.err);
}
