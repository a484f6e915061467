//! Strings in memory, offsets, samples and resolvers.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use errand_artifacts::{Document, Entity, Kept, Mention, Upos};
use errand_corpus::{Context, Corpus, Options, Pass, Record, Resolver, Selection};
use errand_source::Source;

use crate::{options, parse_of, read, text};

/// What each word's offsets cut out of `original`.
fn cut_out(document: &Document, original: &str) -> Vec<String> {
    let offsets = document.sentences.iter().flat_map(|sentence| &sentence.offsets);
    offsets.map(|at| original.chars().take(at.end as usize).skip(at.start as usize).collect()).collect()
}

#[test]
fn strings_keep_their_places_and_fields_and_missing_ones_are_counted() {
    let named = Record {
        id: Some("x".into()),
        text: Some("She left.".into()),
        fields: [("town".into(), "Hull".into())].into(),
    };
    let corpus = Corpus::of_texts([None::<&str>.into(), "We ate.".into(), " \n".into(), named], options());
    let (documents, warnings) = read(&corpus);
    assert_eq!([&documents[0].id, &documents[1].id, &documents[1].fields["town"]], ["1", "x", "Hull"]);
    assert_eq!(warnings.matches("it has no text").count(), 2);
    assert_eq!(corpus.for_each_document(&Context::default(), drop).unwrap().texts, Kept { kept: 2, of: 4 });
}

#[test]
fn offsets_point_into_the_text_as_given_also_behind_a_prefilter() {
    struct LastSentence;
    impl Selection for LastSentence {
        fn select(&self, paragraph: &str) -> Vec<Range<usize>> {
            errand_prose::sentences(paragraph).last().into_iter().collect()
        }
    }
    let original = " 😀 Zoë <b>ate</b>.She\r\nleft the li-\r\nbrary &amp; ran.";
    let last = ["She", "left", "the", "li-\r\nbrary", "&amp;", "ran", "."];
    let table = format!("id,text\na,\"{original}\"\n");
    for (name, content) in [("t.txt", original), ("t.csv", &table)] {
        let corpus = Corpus::of_sources(vec![Source::memory(name, content.as_bytes())], options());
        assert_eq!(cut_out(&read(&corpus).0[0], original), [&["😀", "Zoë", "ate", "."][..], &last].concat());
        let pass = Pass { prefilter: Some(&LastSentence), ..corpus.pass("") };
        let mut found = Vec::new();
        let add = |words: &mut Vec<String>, document: &Document| words.extend(cut_out(document, original));
        let keep = |_, words| {
            found.extend(words);
            Ok(())
        };
        corpus.fold_in_order(&Context::default(), pass, add, keep).unwrap();
        assert_eq!(found, last);
    }
}

#[test]
fn an_address_is_neither_noun_nor_verb() {
    let (documents, _) = read(&Corpus::of_texts(["We went to www.shop.com to visit the caf\u{fffd}."], options()));
    let words = &documents[0].sentences[0].words;
    assert_eq!([words[3].upos, words[7].upos], [Upos::X; 2]);
}

#[test]
fn a_sample_is_spread_and_ignores_names_and_order() {
    let story = |number: usize| format!("We saw {number} birds");
    let sampled = |numbers: Vec<usize>, is_raw: bool, share| -> BTreeSet<String> {
        let content = |number| if is_raw { story(number) } else { parse_of(&story(number)) };
        let sources = numbers
            .into_iter()
            .enumerate()
            .map(|(name, number)| Source::memory(&name.to_string(), content(number).into_bytes()));
        read(&Corpus::of_sources(sources.collect(), Options { sample: Some(share), ..options() }))
            .0
            .iter()
            .map(text)
            .collect()
    };
    for is_raw in [true, false] {
        let quarter = sampled((0..400).collect(), is_raw, 0.25);
        assert!((70..130).contains(&quarter.len()), "{}", quarter.len());
        assert!((0..400).step_by(50).all(|start| (start..start + 50).any(|number| quarter.contains(&story(number)))));
        assert_eq!(sampled((0..400).rev().collect(), is_raw, 0.25), quarter);
        assert!(sampled((0..400).collect(), is_raw, 0.1).is_subset(&quarter));
    }
}

#[test]
fn only_stretches_of_a_long_document_are_parsed() {
    let book: String = (0..60_000).map(|number| format!("We saw {number} of the birds.\n\n")).collect();
    let mut corpus = Corpus::of_texts([book], Options { no_coref: true, ..options() });
    corpus.sample(0.05);
    let mut documents = 0;
    let bytes = corpus.for_each_document(&Context::default(), |_| documents += 1).unwrap().raw_bytes;
    assert!(documents == 1 && bytes.kept > 0 && bytes.kept < bytes.of / 8, "{bytes:?}");
}

#[test]
fn a_resolver_of_ones_own_replaces_the_built_in_one() {
    struct FirstWord;
    impl Resolver for FirstWord {
        fn name(&self) -> String {
            "first word".into()
        }

        fn resolve(&self, document: &mut Document) {
            document.entities = vec![Entity { mentions: vec![Mention::new(0, 0..1, 0)] }];
        }
    }
    let corpus =
        Corpus::of_texts(["Then Mira ate. She left."], Options { resolver: Some(Arc::new(FirstWord)), ..options() });
    assert_eq!(read(&corpus).0[0].entities[0].mentions, [Mention::new(0, 0..1, 0)]);
    let record = corpus.provenance(&Context::default(), None, Default::default()).unwrap();
    assert_eq!(record.settings["own resolver"], "first word");
}
