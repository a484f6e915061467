//! Which files of a folder are read, and what they are called.

use std::fs;

use errand_corpus::Corpus;
use tempfile::TempDir;

use crate::{options, parse_of, read, text};

const STORY: &str = "We went to the bakery to buy bread.";
const TOKENS: &str = "We went to the bakery to buy bread .";

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    folder
}

/// Each document of a folder with these files as `file id`, and the warnings.
fn names(files: &[(&str, &str)]) -> (Vec<String>, String) {
    let folder = folder(files);
    let (documents, warnings) = read(&Corpus::new(&[folder.path()], options()).unwrap());
    (documents.iter().map(|document| format!("{} {}", document.file, document.id)).collect(), warnings)
}

#[test]
fn a_parse_with_the_same_words_takes_the_place_of_its_text() {
    for parse in ["s.conllu", "s.txt.conll", "s.txt.conllu"] {
        assert_eq!(names(&[("s.txt", STORY), (parse, &parse_of(TOKENS))]), (vec![format!("{parse} s")], String::new()));
    }
    let marked_up = STORY.replace("bakery", "<b>bakery</b>");
    assert_eq!(
        names(&[("s.txt", &marked_up), ("s.conll", &parse_of(TOKENS)), ("s.conllu", &parse_of(TOKENS))]).0,
        ["s.conll s"]
    );
}

#[test]
fn no_other_file_hides_a_text() {
    let (found, warnings) = names(&[("s.txt", &format!("{STORY} It was shut.")), ("s.conllu", &parse_of(TOKENS))]);
    assert_eq!(found, ["s.txt s"]);
    assert!(warnings.contains("s.txt has changed since this parse"), "{warnings}");
    assert_eq!(names(&[("s.txt", &STORY.replace("bakery", "shop")), ("s.conllu", &parse_of(TOKENS))]).0, ["s.txt s"]);
    assert_eq!(names(&[("s.txt", STORY), ("s.txt.json", "{\"author\": \"Mira\"}")]).0, ["s.txt s"]);
    assert_eq!(
        names(&[("s.txt", STORY), ("s.conllu", &parse_of("She slept late that day"))]).0,
        ["s.conllu s.conllu", "s.txt s"]
    );
}

#[test]
fn a_parse_of_the_whole_folder_is_not_read_beside_it() {
    let other = "She slept late that day";
    let parses = format!("# newdoc id = a\n{}# newdoc id = b\n{}", parse_of(TOKENS), parse_of(other));
    let (found, warnings) = names(&[("a.txt", STORY), ("b.txt", other), ("parsed.conllu", &parses)]);
    assert_eq!(found, ["a.txt a", "b.txt b"]);
    assert!(warnings.contains("parsed.conllu: it is a parse of texts"), "{warnings}");
    // With a story of its own it must be read.
    assert!(names(&[("a.txt", STORY), ("parsed.conllu", &parses)]).0.contains(&"parsed.conllu b".into()));
}

#[test]
fn backups_and_earlier_runs_are_no_stories() {
    let (found, warnings) = names(&[
        ("s.txt", STORY),
        ("s.txt~", STORY),
        ("s.BAK", STORY),
        ("#s.txt#", STORY),
        ("new/.errand-run", "1f\treport.html\n2e\ttables/events.jsonl\n"),
        ("new/report.html", STORY),
        ("new/tables/events.jsonl", "{\"text\": \"We ate.\"}"),
        ("new/mine.txt", STORY),
        ("old/report.html", STORY),
        ("old/pairs.errand", ""),
        ("old/script.dot", STORY),
        ("old/tables/cloze-scores.md", STORY),
    ]);
    assert_eq!(found, ["new/mine.txt mine", "s.txt s"]);
    assert_eq!(warnings.lines().count(), 5, "{warnings}");
}

#[test]
fn ids_differ_and_names_are_relative() {
    let files = [("a/1.txt", STORY), ("b/1.txt", STORY), ("b/1.md", STORY), ("b/2.txt", STORY)];
    assert_eq!(names(&files).0, ["a/1.txt a/1", "b/1.md b/1.md", "b/1.txt b/1.txt", "b/2.txt 2"]);

    let folder = folder(&files);
    let paths = ["a/1.txt", "b/../b/1.txt"].map(|name| folder.path().join(name));
    let (documents, _) = read(&Corpus::new(&paths, options()).unwrap());
    let found: Vec<_> =
        documents.iter().map(|document| [&*document.file, &document.id, &document.fields["folder"]]).collect();
    assert_eq!(found, [["a/1.txt", "a/1", "a"], ["b/1.txt", "b/1", "b"]]);
    let (alone, _) = read(&Corpus::new(&paths[..1], options()).unwrap());
    assert_eq!((&*alone[0].file, text(&alone[0]).as_str(), alone[0].fields.len()), ("1.txt", STORY, 0));
}

#[test]
fn a_message_gives_the_whole_path() {
    let folder = folder(&[("a/t.jsonl", "{\"text\": \"We ate.\"}\n{oops\n")]);
    let (_, warnings) = read(&Corpus::new(&[folder.path()], options()).unwrap());
    assert!(warnings.contains(&format!("{}:2:", folder.path().join("a/t.jsonl").display())), "{warnings}");
}
