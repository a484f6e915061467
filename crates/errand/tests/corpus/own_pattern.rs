//! A user's own pattern, from raw text to tables and shards.

use std::sync::Arc;

use errand::pairs::{self, Finder, Match, Settings, Tree};
use errand::trips::Trips;
use errand::{Context, Corpus, Error, Job, corpus};
use errand_source::Source;

/// "Y from X", under the name that it holds.
struct FromPlace(&'static str);

impl Finder for FromPlace {
    fn name(&self) -> &str {
        self.0
    }

    fn find(&self, tree: &Tree, found: &mut Vec<Match>) {
        for from in (0..tree.len()).filter(|&word| tree.form_is(word, &["from"])) {
            let location = tree.head(from).unwrap();
            let verb = tree.ancestors(location).find(|&word| tree.is_verb(word));
            found.extend(verb.map(|activity| Match { location, activity }));
        }
    }
}

fn settings(name: &'static str) -> Settings {
    Settings { finders: vec![Arc::new(FromPlace(name))], ..Settings::default() }
}

const TEXT: &str = "Ann borrowed a book from the library. We read in the library. I never stole from the library.";

fn corpus() -> Corpus {
    Corpus::of_texts([TEXT], corpus::Options { parser: Some(errand_testkit::parser_dir()), ..Default::default() })
}

#[test]
fn it_gets_sentences_that_no_built_in_pattern_wants_and_has_its_own_column() {
    let mut pairs = pairs::mine(&Context::default(), &corpus(), &settings("from_place")).unwrap().value;
    let mut table = Vec::new();
    errand_formats::tables::write_pairs(&pairs, ',', &mut table).unwrap();
    let table = String::from_utf8(table).unwrap();
    let ends: Vec<_> = table.lines().map(|row| row.splitn(17, ',').last().unwrap()).collect();
    assert_eq!(ends, ["wording,from_place", "borrow a book,1", "read,0"]);

    let trips = Trips::take_from(&mut pairs).unwrap();
    let listed: Vec<_> = trips.rows().map(|trip| format!("{} {}", trip.pattern, trip.counted)).collect();
    assert_eq!(listed, ["from_place true", "in_at true", "from_place false"]);
}

#[test]
fn shards_keep_it_and_are_told_apart_by_it() {
    let sources = [Source::memory("a", TEXT.as_bytes()), Source::memory("b", TEXT.as_bytes())];
    let job = Job::Pairs(settings("from_place"));
    assert!(crate::run(&job, &sources, None, 1) == crate::merged(&job, &sources, 2));

    let record = |settings| pairs::mine(&Context::default(), &corpus(), &settings).unwrap().provenance.settings;
    assert_ne!(record(settings("from_place")), record(settings("other")));
    assert_ne!(record(settings("from_place")), record(Settings::default()));
}

#[test]
fn a_name_that_is_taken_is_refused() {
    for name in ["go_to", "count", "", "a\tb"] {
        let result = pairs::mine(&Context::default(), &corpus(), &settings(name));
        assert!(matches!(result, Err(Error::PatternName(_))), "{name:?}");
    }
}
