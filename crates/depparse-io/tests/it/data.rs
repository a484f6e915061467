//! Real parsers' files and treebanks.

use std::path::PathBuf;

use errand_depparse_io::{Format, Reader, detect};
use errand_source::{Source, UTF_8, expand};

use crate::support::*;

fn files(folder: &str) -> Vec<Source> {
    let data = PathBuf::from(std::env::var_os("ERRAND_DATA").expect("ERRAND_DATA names the data folder"));
    expand(&[data.join(folder)]).unwrap()
}

fn text(source: &Source) -> String {
    source.open().unwrap().text(UTF_8).read_all().unwrap()
}

#[test]
#[ignore = "needs ERRAND_DATA"]
fn every_valid_file_is_read_whole_and_survives_conversion() {
    let mut count = 0;
    for source in ["treebanks", "parser-output", "restaurant/corenlp", "inscript"].into_iter().flat_map(files) {
        let name = source.name();
        let notes = ["README", "LICENSE", ".dtd", "split.json", "empty-file"].iter().any(|part| name.contains(part));
        if notes {
            assert_eq!(detect(&text(&source)), None, "{name}");
        } else if !name.contains("/invalid-level") {
            let parsed = read_source(&source, STRICT).unwrap();
            assert!(parsed.report.sentences > 0 && parsed.report.unknown_labels == 0, "{name}");
            let mut again = read_source(&Source::memory(name, written(&parsed.documents).as_bytes()), STRICT).unwrap();
            // A file that was found in a folder is named relative to it.
            again.documents.iter_mut().for_each(|document| document.file = parsed.documents[0].file.clone());
            assert!(again.documents == parsed.documents, "{name}");
            count += 1;
        }
    }
    assert_eq!(count, 982);
}

/// The counts are those of udapi's `coref_entities` and `coref_mentions`.
#[test]
#[ignore = "needs ERRAND_DATA"]
fn gum_has_udapis_counts_and_is_written_as_it_came() {
    for (name, expected) in [("dev", (3940, 7897)), ("test", (4319, 7927))] {
        let source = files(&format!("treebanks/en_gum-ud-{name}.conllu")).remove(0);
        let documents = read_source(&source, STRICT).unwrap().documents;
        let entities = || documents.iter().flat_map(|document| &document.entities);
        assert_eq!((entities().count(), entities().map(|entity| entity.mentions.len()).sum()), expected);
        // A "by" phrase of a passive is always an agent here.
        let [ours, theirs] = [written(&documents), text(&source)].map(|text| text.replace("\tobl:agent\t", "\tobl\t"));
        assert!(ours == theirs);
    }
}

#[test]
#[ignore = "needs ERRAND_DATA"]
fn invalid_files_are_read_or_reported() {
    let invalid =
        files("treebanks/validator-cases").into_iter().filter(|source| source.name().contains("/invalid-level"));
    let mut count = 0;
    for source in invalid {
        let batches = Reader::new(source.open().unwrap().text(UTF_8), Format::Conllu, LENIENT);
        let seen =
            batches.map(|batch| batch.unwrap().parse().unwrap().report).map(|found| found.sentences + found.skipped);
        assert!(seen.sum::<u64>() > 0, "{}", source.name());
        count += 1;
    }
    assert_eq!(count, 87);
}
