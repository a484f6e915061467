//! Plain text, as one document or as one a line.

use errand_source::{Replaced, Text};

use super::{Entries, Entry};
use crate::Error;
use crate::clean::Markup;
use crate::lines::{Lines, line_ranges};

/// The most text that is cleaned at once. A book fits, so its page headers and spacing are judged on all of it.
const BLOCK_BYTES: usize = 4 << 20;

/// A file that is one document, in blocks of bounded size.
pub(super) struct Blocks {
    text: Text,
    markup: Markup,
    line: u64,
    offset: u64,
}

impl Blocks {
    pub fn new(text: Text, markup: Markup) -> Self {
        Self { text, markup, line: 1, offset: 0 }
    }
}

impl Entries for Blocks {
    fn next(&mut self) -> Result<Option<Entry>, Error> {
        let ahead = self.text.peek(BLOCK_BYTES + 8)?;
        let length = if ahead.len() <= BLOCK_BYTES { ahead.len() } else { block_length(ahead) };
        if length == 0 {
            return Ok(None);
        }
        let text = ahead[..length].to_owned();
        self.text.skip(length);
        let (line, offset) = (self.line, self.offset);
        self.line += line_ranges(&text).count() as u64 - 1;
        self.offset += text.chars().count() as u64;
        Ok(Some(Entry::Block { line, offset, text, markup: self.markup }))
    }

    fn replaced(&self) -> Option<Replaced> {
        self.text.replaced()
    }
}

/// Where to end the first block of a longer text: at a paragraph if possible, else at a sentence, a line or a word.
fn block_length(text: &str) -> usize {
    let half = text.floor_char_boundary(BLOCK_BYTES / 2);
    let window = &text[half..text.floor_char_boundary(BLOCK_BYTES)];
    let ends = ["\n\n", "\n\r\n", ".\n", ".\r\n", ". ", "\n", " "];
    let cut = ends.iter().find_map(|end| window.rfind(end).map(|at| at + end.len()));
    half + cut.unwrap_or(window.len() - usize::from(window.ends_with('\r')))
}

/// A file in which each line that is not blank is a document.
pub(super) struct LineDocuments(Lines);

impl LineDocuments {
    pub fn new(text: Text) -> Self {
        Self(Lines::new(text))
    }
}

impl Entries for LineDocuments {
    fn next(&mut self) -> Result<Option<Entry>, Error> {
        while let Some((line, text)) = self.0.next()? {
            if !text.trim().is_empty() {
                return Ok(Some(Entry::Record { line, place: line, record: text.into() }));
            }
        }
        Ok(None)
    }

    fn replaced(&self) -> Option<Replaced> {
        self.0.text().replaced()
    }
}
