//! What a corpus gives, from folders and from strings.

mod folders;
mod texts;

use std::sync::{Arc, Mutex};

use errand_artifacts::Document;
use errand_corpus::{Context, Corpus, Event, Options};

fn options() -> Options {
    Options { parser: Some(errand_testkit::parser_dir()), ..Options::default() }
}

/// The documents of `corpus`, and its warnings, one a line.
fn read(corpus: &Corpus) -> (Vec<Document>, String) {
    let warnings = Arc::new(Mutex::new(String::new()));
    let heard = warnings.clone();
    let listener = move |event: Event<'_>| {
        if let Event::Warning(warning) = event {
            *heard.lock().unwrap() += &format!("{warning}\n");
        }
    };
    let documents = corpus.documents(&Context { listener: Arc::new(listener), ..Context::default() }).unwrap();
    (documents, warnings.lock().unwrap().clone())
}

fn text(document: &Document) -> String {
    let sentences = document.sentences.iter().filter(|sentence| !sentence.words.is_empty());
    sentences.map(|sentence| sentence.text()).collect::<Vec<_>>().join(" ")
}

/// CoNLL-U of one sentence, with each word a dependent of the first.
fn parse_of(sentence: &str) -> String {
    let row = |(id, word): (usize, &str)| {
        let (head, label) = if id == 1 { (0, "root") } else { (1, "dep") };
        format!("{id}\t{word}\t{word}\tX\tXX\t_\t{head}\t{label}\t_\t_\n")
    };
    (1..).zip(sentence.split(' ')).map(row).collect::<String>() + "\n"
}
