//! A parsed text, as every reader and the parser produce it and every extractor consumes it.
//!
//! Trees have the shape and labels of Universal Dependencies v2 whichever parser wrote them: content words
//! are heads, a preposition is a `case` dependent of its noun, and the infinitive's "to" is a `mark`.
//! A sentence keeps all its strings in one buffer, so reading allocates per sentence and not per word.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Rel, Upos};

/// One story, post or article.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    /// Its name in the input, or one made from the file's name.
    pub id: String,
    /// The file that it came from, relative to the input.
    pub file: Arc<str>,
    /// Its sentences in text order. One that was skipped as malformed keeps its place and has no words.
    pub sentences: Vec<Sentence>,
    /// Its coreference chains; empty if the input has none.
    pub entities: Vec<Entity>,
    /// Whether this is a later piece of a document that was cut up to bound memory.
    pub continued: bool,
    /// What else the input says about it, by name: a table's other columns, a record's other fields, its `folder`.
    pub fields: BTreeMap<String, String>,
}

/// A string within its [`Sentence`]'s buffer. The default is the empty string.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    /// The offset of its first byte.
    pub start: u32,
    /// The offset after its last byte.
    pub end: u32,
}

impl Span {
    /// Whether it is the empty string.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.start == self.end
    }
}

/// What a word depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Head {
    /// The input does not say.
    #[default]
    Missing,
    /// Nothing: it is a root.
    Root,
    /// The word at this index of the sentence, counted from 0.
    Word(u32),
}

/// A syntactic word. Its strings are read through [`Sentence::str`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Word {
    /// The word as written.
    pub form: Span,
    /// Its lemma; empty if the input has none.
    pub lemma: Span,
    /// Its Penn Treebank tag; empty if the input has none.
    pub tag: Span,
    /// Its part of speech.
    pub upos: Upos,
    /// What it depends on.
    pub head: Head,
    /// Its relation to its head.
    pub rel: Rel,
    /// The relation as a file spells it, where that is not [`Rel::name`]: a subtype such as `obl:tmod`, or a
    /// parser's own label in a tree that is not yet normalised. Otherwise empty.
    pub label: Span,
    /// Whether the next word follows without a space.
    pub no_space_after: bool,
    /// Whether the input labels it as an event of the script; `None` if the input has no such labels.
    pub relevant: Option<bool>,
}

/// A sentence whose heads are in range and form no cycle.
#[derive(Clone, Debug, Default)]
pub struct Sentence {
    /// The line of the file on which it starts, counted from 1.
    pub line: u64,
    /// The storage that its words' spans point into.
    pub buffer: String,
    /// Its words in text order.
    pub words: Vec<Word>,
    /// What else the input said about it.
    pub annex: Annex,
    /// Where each word stands in the document's text; empty if the input does not say.
    pub offsets: Vec<Offsets>,
}

/// A stretch of a document's text as the user gave it, in Unicode code points: Python's `text[start:end]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Offsets {
    /// The offset of its first code point.
    pub start: u64,
    /// The offset after its last.
    pub end: u64,
}

/// What no extractor uses but a conversion must not lose, in CoNLL-U's terms. Spans point into the sentence's buffer.
#[derive(Clone, Debug, Default)]
pub struct Annex {
    /// The comment lines, each with its `#`.
    pub comments: Vec<Span>,
    /// The other columns of each word. Words past the end of this list have none.
    pub columns: Vec<Columns>,
    /// The multiword ranges and empty nodes, in text order.
    pub rows: Vec<OtherRow>,
}

impl Annex {
    /// The MISC columns that are not empty, of words and of other rows.
    pub fn miscs(&self) -> impl Iterator<Item = Span> {
        let of_words = self.columns.iter().map(|word| word.misc);
        let of_rows = self.rows.iter().map(|row| row.columns[9]);
        of_words.chain(of_rows).filter(|misc| !misc.is_empty())
    }
}

/// The columns of a CoNLL-U row that a [`Word`] does not hold. An empty span stands for `_`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Columns {
    /// The morphological features.
    pub feats: Span,
    /// The enhanced dependencies.
    pub deps: Span,
    /// Any other annotation, as `Key=Value` items between `|`.
    pub misc: Span,
}

/// A CoNLL-U row that is not a word.
#[derive(Clone, Copy, Debug)]
pub struct OtherRow {
    /// The indices of the words of a multiword token. For an empty node, the empty range at its place.
    pub words: (u32, u32),
    /// Its ten columns as written.
    pub columns: [Span; 10],
}

impl Sentence {
    /// Copies `text` into the buffer.
    pub fn store(&mut self, text: &str) -> Span {
        let start = self.buffer.len() as u32;
        self.buffer.push_str(text);
        Span { start, end: self.buffer.len() as u32 }
    }

    /// The string that `span` points to.
    #[inline]
    pub fn str(&self, span: Span) -> &str {
        self.buffer.get(span.start as usize..span.end as usize).unwrap_or_default()
    }

    /// The form of word `index`.
    #[inline]
    pub fn form(&self, index: usize) -> &str {
        self.str(self.words[index].form)
    }

    /// The lemma of word `index`, or its form if it has none.
    #[inline]
    pub fn lemma(&self, index: usize) -> &str {
        match self.str(self.words[index].lemma) {
            "" => self.form(index),
            lemma => lemma,
        }
    }

    /// The Penn Treebank tag of word `index`.
    #[inline]
    pub fn tag(&self, index: usize) -> &str {
        self.str(self.words[index].tag)
    }

    /// The index of the word that word `index` depends on.
    #[inline]
    pub fn head(&self, index: usize) -> Option<usize> {
        match self.words[index].head {
            Head::Word(head) => Some(head as usize),
            Head::Root | Head::Missing => None,
        }
    }

    /// The indices of the words that depend on word `index`, in text order. This scans the sentence.
    pub fn dependents(&self, index: usize) -> impl Iterator<Item = usize> + '_ {
        let head = Head::Word(index as u32);
        self.words.iter().enumerate().filter(move |(_, word)| word.head == head).map(|(at, _)| at)
    }

    /// Whether a paragraph starts with it, which its annex says by CoNLL-U's `# newpar`.
    pub fn starts_paragraph(&self) -> bool {
        let key = |&line: &Span| self.str(line).trim_start_matches(['#', ' ']).split([' ', '=']).next();
        self.annex.comments.iter().any(|line| key(line) == Some("newpar"))
    }

    /// Makes it the start of a paragraph.
    pub fn start_paragraph(&mut self) {
        let comment = self.store("# newpar");
        self.annex.comments.insert(0, comment);
    }

    /// The sentence as running text.
    pub fn text(&self) -> String {
        let mut text = String::new();
        for (index, word) in self.words.iter().enumerate() {
            text.push_str(self.str(word.form));
            if !word.no_space_after && index + 1 < self.words.len() {
                text.push(' ');
            }
        }
        text
    }
}

/// Sentences are equal when their words say the same, however their buffers are laid out, wherever they
/// stand in a file and whatever their annexes hold.
impl PartialEq for Sentence {
    fn eq(&self, other: &Self) -> bool {
        fn content(sentence: &Sentence) -> impl Iterator<Item = ([&str; 4], Word)> {
            sentence.words.iter().map(|word| {
                let empty = Span::default();
                let strings = [word.form, word.lemma, word.tag, word.label].map(|span| sentence.str(span));
                (strings, Word { form: empty, lemma: empty, tag: empty, label: empty, ..*word })
            })
        }
        content(self).eq(content(other))
    }
}

/// One person or thing, and the places where the text refers to it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entity {
    /// Its mentions in text order.
    pub mentions: Vec<Mention>,
}

/// A phrase that refers to an [`Entity`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    /// The index of its sentence in the document.
    pub sentence: u32,
    /// The indices of its words in the sentence; of a discontinuous mention, the part with the head.
    pub words: Range<u32>,
    /// The index of its head word in the sentence.
    pub head: u32,
}

impl Mention {
    /// The mention of `words` in sentence number `sentence`, headed by word `head`. All count from 0.
    pub fn new(sentence: u32, words: Range<u32>, head: u32) -> Self {
        Self { sentence, words, head }
    }
}
