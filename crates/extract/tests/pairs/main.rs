//! Tests of the pair miner.

mod cases;
mod filters;
mod merging;
mod patterns;
mod prefilter;

use errand_artifacts::{Document, Head, Mining, Pairs, Pattern, Rel, Sentence, Upos, Word};
use errand_extract::pairs::Miner;

/// A sentence from words written `form[=lemma][/UPOS/head/relation]`, with heads counted from 1. A `+` after the form
/// says that no space follows.
fn sentence(words: &str) -> Sentence {
    let mut sentence = Sentence::default();
    for word in words.split_whitespace() {
        let mut fields = word.split('/');
        let mut next = || fields.next().unwrap_or_default();
        let name = next();
        let (form, lemma) = name.split_once('=').unwrap_or((name, ""));
        let word = Word {
            form: sentence.store(form.trim_end_matches('+')),
            lemma: sentence.store(lemma),
            no_space_after: form.ends_with('+'),
            upos: Upos::from_name(next()),
            head: next().parse().map_or(Head::Missing, |head: u32| head.checked_sub(1).map_or(Head::Root, Head::Word)),
            rel: Rel::from_name(next()),
            ..Word::default()
        };
        sentence.words.push(word);
    }
    sentence
}

fn document(file: &str, id: &str, sentences: &[String]) -> Document {
    let sentences = sentences.iter().map(|words| sentence(words)).collect();
    Document { id: id.into(), file: file.into(), sentences, ..Document::default() }
}

/// "We went to `place` to `verb`", then unparsed words.
fn trip(place: &str, verb: &str, tail: &str) -> String {
    format!(
        "We/PRON/2/nsubj went/VERB/0/root to/ADP/4/case {place}/NOUN/2/obl to/PART/6/mark {verb}/VERB/2/advcl {tail}"
    )
}

/// "We `verb` at `place`", then unparsed words.
fn stay(place: &str, verb: &str, tail: &str) -> String {
    format!("We/PRON/2/nsubj {verb}/VERB/0/root at/ADP/4/case {place}/NOUN/2/obl {tail}")
}

fn miner(settings: Mining, documents: &[Document]) -> Miner {
    let mut miner = Miner::new(settings);
    documents.iter().for_each(|document| miner.add(document));
    miner
}

fn mine(settings: Mining, sentences: &[String]) -> Pairs {
    miner(settings, &[document("file", "story", sentences)]).finish().0
}

/// A line `location, activity, pattern, count` for each count that is not zero.
fn lines(pairs: &Pairs) -> Vec<String> {
    let mut lines = Vec::new();
    for pair in &pairs.pairs {
        let (location, activity) =
            (&pairs.locations[pair.location as usize], &pairs.activities[pair.activity as usize]);
        for pattern in Pattern::ALL.into_iter().filter(|&pattern| pair.counts.get(pattern) > 0) {
            lines.push(format!("{location}, {activity}, {}, {}", pattern.name(), pair.counts.get(pattern)));
        }
    }
    lines
}
