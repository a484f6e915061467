//! Cleaned text as passages: paragraphs on one line, which know where they stand in the original.

use std::ops::Range;

use crate::aligned::{Aligned, Origins};
use crate::lines::{line_ranges, trimmed};
use crate::sentences::sentences;

/// The longest passage. A longer paragraph is cut at a sentence's end, or failing that at a space.
pub const MAX_PASSAGE_BYTES: usize = 32 << 10;

/// A paragraph, or part of a long one, on one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Passage {
    aligned: Aligned,
    lines: LineStarts,
}

impl Passage {
    /// The text.
    pub fn text(&self) -> &str {
        self.aligned.text()
    }

    /// Finds where parts of the text stand in the document as the user gave it.
    pub fn origins(&self) -> Origins<'_> {
        self.aligned.origins()
    }

    /// The line of the file that holds the document's code point `offset`, which is one of this passage's.
    pub fn line_of(&self, offset: u64) -> u64 {
        self.lines.first + self.lines.before(offset) as u64
    }
}

/// Where the lines of a file start in a document.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LineStarts {
    /// The number of the first line.
    first: u64,
    /// The code point at which each later one starts.
    later: Vec<u64>,
}

impl LineStarts {
    /// A record, all of which counts as standing on the line where it starts.
    pub fn single(line: u64) -> Self {
        Self { first: line, later: Vec::new() }
    }

    /// The lines of `original`, which starts on line `first`.
    pub fn of(original: &Aligned, first: u64) -> Self {
        let mut origins = original.origins();
        let later = line_ranges(original.text()).skip(1).map(|line| origins.of(line.start..line.start).start);
        Self { first, later: later.collect() }
    }

    /// The number of lines that end before `offset`.
    fn before(&self, offset: u64) -> usize {
        self.later.partition_point(|&start| start <= offset)
    }

    fn within(&self, origin: Range<u64>) -> Self {
        let lines = self.before(origin.start)..self.before(origin.end);
        Self { first: self.first + lines.start as u64, later: self.later[lines].to_vec() }
    }
}

/// The passages of a cleaned text, in which each line is a paragraph.
pub(crate) fn passages(cleaned: &Aligned, lines: &LineStarts) -> Vec<Passage> {
    let text = cleaned.text();
    let mut origins = cleaned.origins();
    let mut passages = Vec::new();
    for mut rest in line_ranges(text) {
        while !rest.is_empty() {
            let end = rest.start + passage_length(&text[rest.clone()]);
            let bytes = trimmed(text, rest.start..end);
            if !bytes.is_empty() {
                let aligned = origins.slice(bytes.clone());
                let origin = aligned.origins().of(0..bytes.len());
                passages.push(Passage { aligned, lines: lines.within(origin) });
            }
            rest.start = end;
        }
    }
    passages
}

/// The length of the first passage of `paragraph`.
fn passage_length(paragraph: &str) -> usize {
    if paragraph.len() <= MAX_PASSAGE_BYTES {
        return paragraph.len();
    }
    let window = &paragraph[..paragraph.floor_char_boundary(MAX_PASSAGE_BYTES)];
    let is_late = |at: &usize| *at > MAX_PASSAGE_BYTES / 2;
    let sentence = sentences(window).last().map(|last| last.start).filter(is_late);
    let word = window.rfind(' ').map(|space| space + 1).filter(is_late);
    sentence.or(word).unwrap_or(window.len())
}
