//! CoreNLP's JSON and XML, which say the same things: tokens, several graphs of each sentence, and chains.
//!
//! The basic tree is read where there is one, and otherwise the graph that is closest to it.

mod json;
mod xml;

use errand_artifacts::{Columns, Document, Head, Offsets, Rel, Sentence, Upos, Word};

pub(crate) use json::read as read_json;
pub(crate) use xml::read as read_xml;

use crate::Error;
use crate::error::Flaw;
use crate::graph::{Edge, Shape, set_tree};
use crate::intake::Intake;
use crate::mentions::{in_text_order, mention};

/// A token. What is missing is empty.
#[derive(Default)]
struct Token<'a> {
    /// Its number, counted from 1.
    index: Option<i64>,
    word: &'a str,
    lemma: &'a str,
    tag: &'a str,
    ner: &'a str,
    /// The offsets of its first character and after its last.
    begin: Option<i64>,
    end: Option<i64>,
    /// The white space after it.
    after: Option<&'a str>,
}

/// A sentence that is being put together.
struct Draft {
    sentence: Sentence,
    keep_annex: bool,
    last_end: Option<i64>,
    flaw: Option<Flaw>,
}

impl Draft {
    fn new(line: u64, intake: &Intake) -> Self {
        let sentence = Sentence { line, buffer: String::with_capacity(512), ..Sentence::default() };
        Self { sentence, keep_annex: intake.options.coreference, last_end: None, flaw: None }
    }

    fn push(&mut self, token: Token) {
        let sentence = &mut self.sentence;
        let expected = sentence.words.len() as i64 + 1;
        if let Some(index) = token.index.filter(|&index| index != expected) {
            self.reject(format_args!("expected token {expected} but found token {index}"));
            return;
        }
        if let (Some(last), Some(end), Some(begin)) = (sentence.words.last_mut(), self.last_end, token.begin) {
            last.no_space_after = end == begin;
        }
        self.last_end = token.end;
        if let Some((begin, end)) = token.begin.zip(token.end).filter(|&(begin, end)| 0 <= begin && begin <= end) {
            sentence.offsets.push(Offsets { start: begin as u64, end: end as u64 });
        }
        let [form, lemma] = [token.word, token.lemma].map(|text| sentence.store(unescaped(text)));
        let (tag, no_space_after) = (sentence.store(token.tag), token.after == Some(""));
        if self.keep_annex && !matches!(token.ner, "" | "O") {
            let misc = sentence.store(&format!("NER={}", token.ner.replace('|', "/")));
            sentence.annex.columns.resize(sentence.words.len(), Columns::default());
            sentence.annex.columns.push(Columns { misc, ..Columns::default() });
        }
        sentence.words.push(Word { form, lemma, tag, no_space_after, ..Word::default() });
    }

    fn reject(&mut self, cause: impl ToString) {
        self.flaw.get_or_insert_with(|| Flaw::new(self.sentence.line, cause));
    }

    /// Adds the sentence to `document`, with the tree that `edges` give.
    fn finish(
        mut self,
        edges: &[Edge],
        shape: Shape,
        document: &mut Document,
        intake: &mut Intake,
    ) -> Result<(), Error> {
        if let Some(last) = self.sentence.words.last_mut() {
            // Nothing follows the last word of a text, which is not the same as a word that follows closely.
            last.no_space_after = false;
        }
        if self.sentence.words.iter().any(|word| word.form.is_empty()) {
            self.reject("a token has no word");
        }
        let read = self.flaw.map_or_else(|| set_tree(&mut self.sentence, edges, shape), Err);
        let mut sentence = intake.sentence(read.map(|()| self.sentence))?;
        complete(&mut sentence);
        document.sentences.push(sentence);
        Ok(())
    }
}

/// Turns Java's offsets, in which an emoji is two UTF-16 units, into code points.
fn count_in_code_points(document: &mut Document) {
    let mut extra_units = 0;
    for sentence in &mut document.sentences {
        if extra_units == 0 && sentence.buffer.is_ascii() {
            continue;
        }
        for word in 0..sentence.offsets.len() {
            let start = sentence.offsets[word].start.saturating_sub(extra_units);
            extra_units += sentence.form(word).chars().filter(|found| found.len_utf16() == 2).count() as u64;
            let end = sentence.offsets[word].end.saturating_sub(extra_units).max(start);
            sentence.offsets[word] = Offsets { start, end };
        }
    }
}

/// The bracket that the Penn Treebank's escape stands for.
fn unescaped(word: &str) -> &str {
    const BRACKETS: [(&str, &str); 6] =
        [("-LRB-", "("), ("-RRB-", ")"), ("-LSB-", "["), ("-RSB-", "]"), ("-LCB-", "{"), ("-RCB-", "}")];
    let found = || BRACKETS.iter().find(|(escape, _)| escape.eq_ignore_ascii_case(word));
    word.starts_with('-').then(found).flatten().map_or(word, |(_, bracket)| bracket)
}

/// Joins to the root what old versions leave out of the tree, which is mostly punctuation. The oldest name no root.
fn complete(sentence: &mut Sentence) {
    let words = &sentence.words;
    let root = words.iter().position(|word| word.head == Head::Root).or_else(|| {
        (0..words.len()).filter_map(|at| sentence.head(at)).find(|&head| words[head].head == Head::Missing)
    });
    let Some(root) = root else { return };
    for (index, word) in sentence.words.iter_mut().enumerate().filter(|(_, word)| word.head == Head::Missing) {
        (word.head, word.rel) = match word.upos {
            _ if index == root => (Head::Root, Rel::Root),
            Upos::Punct => (Head::Word(root as u32), Rel::Punct),
            _ => (Head::Word(root as u32), Rel::Dep),
        };
    }
}

/// A mention. Everything counts from 1, and `end` is the word after it.
#[derive(Default)]
struct Reference {
    line: u64,
    sentence: i64,
    start: i64,
    end: i64,
    head: Option<i64>,
}

fn set_entities(document: &mut Document, chains: Vec<Vec<Reference>>, intake: &mut Intake) -> Result<(), Error> {
    let sentences = &document.sentences;
    let index = |number: i64| u32::try_from(number.checked_sub(1)?).ok();
    let mut entities = Vec::with_capacity(chains.len());
    for chain in chains {
        let mut mentions = Vec::with_capacity(chain.len());
        for Reference { line, sentence, start, end, head } in chain {
            let place = index(sentence).map(|place| place as usize);
            let words = index(start).zip(index(end)).map(|(start, end)| start..end);
            match place.zip(words).and_then(|(place, words)| mention(sentences, place, words, head.and_then(index))) {
                Some(found) => mentions.push(found),
                // Its sentence was skipped, and is counted already.
                None if place.and_then(|place| sentences.get(place)).is_some_and(|found| found.words.is_empty()) => {}
                None => {
                    let cause =
                        format!("a mention is outside the text (sentence {sentence}, start {start}, end {end})");
                    intake.repair(Flaw::new(line, cause))?;
                }
            }
        }
        entities.push(mentions);
    }
    document.entities = in_text_order(entities);
    Ok(())
}
