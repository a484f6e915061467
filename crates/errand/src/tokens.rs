//! The parser by itself: a corpus as one table with a row for each word.
//!
//! The table is kept column by column, and each string once, because that is what a data frame is made from fastest.

use errand_artifacts::{Document, Vocabulary};
use serde::Serialize;

use crate::corpus::{self, Labels, Pass};
use crate::{Context, Error, Input};

/// A column of strings, as the distinct strings and a position among them for each row.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct StringColumn {
    /// The distinct strings, sorted.
    pub values: Vec<String>,
    /// Each row's position in `values`.
    pub codes: Vec<u32>,
}

/// The words of a corpus in reading order.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Tokens {
    /// The columns of strings, in the order of [`Tokens::STRINGS`].
    pub strings: [StringColumn; 6],
    /// The columns of numbers, in the order of [`Tokens::NUMBERS`].
    pub numbers: [Vec<i64>; 5],
}

impl Tokens {
    /// The document's name, and CoNLL-U's columns of the same names.
    pub const STRINGS: [&str; 6] = ["document", "form", "lemma", "upos", "xpos", "deprel"];

    /// The sentence's number in its document and the word's in its sentence, both from 1; the `id` of its head, or 0
    /// for a root; and its offsets in code points, or -1 if a parser's output does not give them.
    pub const NUMBERS: [&str; 5] = ["sentence", "id", "head", "start", "end"];
}

/// The words of `input`, tagged and parsed, with these `labels` on the trees of raw text.
pub fn parse(
    context: &Context,
    input: impl Into<Input>,
    options: corpus::Options,
    labels: Labels,
) -> Result<Tokens, Error> {
    let corpus = input.into().open(options)?;
    let mut all = Rows::default();
    let mut sentences_before = 0;
    let append = |_, batch: Rows| {
        all.append(batch, &mut sentences_before);
        Ok(())
    };
    let pass = Pass { raw: Some(labels), ..corpus.pass("parsing") };
    corpus.fold_in_order(context, pass, Rows::add, append)?.conclude(context, &corpus, false)?;
    let strings = all.strings.map(|(vocabulary, codes)| {
        let (values, positions) = vocabulary.into_sorted();
        StringColumn { values, codes: codes.iter().map(|&code| positions[code as usize]).collect() }
    });
    Ok(Tokens { strings, numbers: all.numbers })
}

/// The rows of one batch of documents, or of several batches joined.
#[derive(Default)]
struct Rows {
    strings: [(Vocabulary, Vec<u32>); 6],
    numbers: [Vec<i64>; 5],
    pieces: Vec<Piece>,
}

/// A document, or the part of a long one that is in this batch.
struct Piece {
    continued: bool,
    sentences: i64,
    words: usize,
}

impl Rows {
    fn add(&mut self, document: &Document) {
        let mut words = 0;
        for (sentence, number) in document.sentences.iter().zip(1..) {
            for (at, word) in sentence.words.iter().enumerate() {
                let relation = if word.label.is_empty() { word.rel.name() } else { sentence.str(word.label) };
                let strings =
                    [&document.id, sentence.form(at), sentence.lemma(at), word.upos.name(), sentence.tag(at), relation];
                for ((vocabulary, codes), string) in self.strings.iter_mut().zip(strings) {
                    codes.push(vocabulary.id(string));
                }
                let head = sentence.head(at).map_or(0, |head| head as i64 + 1);
                let (start, end) = sentence.offsets.get(at).map_or((-1, -1), |at| (at.start as i64, at.end as i64));
                for (column, value) in self.numbers.iter_mut().zip([number, at as i64 + 1, head, start, end]) {
                    column.push(value);
                }
            }
            words += sentence.words.len();
        }
        self.pieces.push(Piece { continued: document.continued, sentences: document.sentences.len() as i64, words });
    }

    /// Adds a later `batch`. `sentences_before` counts those of the document that was being read.
    fn append(&mut self, mut batch: Self, sentences_before: &mut i64) {
        let [sentence_numbers, ..] = &mut batch.numbers;
        let mut sentence_numbers = sentence_numbers.iter_mut();
        for piece in &batch.pieces {
            let before = if piece.continued { *sentences_before } else { 0 };
            sentence_numbers.by_ref().take(piece.words).for_each(|number| *number += before);
            *sentences_before = before + piece.sentences;
        }
        for ((vocabulary, codes), (theirs, their_codes)) in self.strings.iter_mut().zip(batch.strings) {
            let positions = vocabulary.absorb(theirs);
            codes.extend(their_codes.iter().map(|&code| positions[code as usize]));
        }
        self.numbers.iter_mut().zip(batch.numbers).for_each(|(column, more)| column.extend(more));
    }
}
