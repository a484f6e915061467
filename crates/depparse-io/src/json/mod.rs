//! What the JSON formats share: one document a value, whether alone, in a list or in JSON Lines.

mod detect;
mod split;

use std::borrow::Cow;
use std::ops::Range;

use serde::Deserialize;

pub(crate) use detect::{detect, is_undecided};
pub(crate) use split::Splitter;

use crate::Error;
use crate::names::Lines;

/// A string that is copied only if it has an escape.
#[derive(Deserialize)]
pub(crate) struct Str<'a>(#[serde(borrow)] pub Cow<'a, str>);

/// The text of a string that may be missing or null.
pub(crate) fn or_empty<'s>(string: &'s Option<Str>) -> &'s str {
    string.as_ref().map_or("", |string| &string.0)
}

/// The text of one document.
#[derive(Debug)]
pub(crate) struct Piece {
    pub bytes: Range<usize>,
    /// Its number in the file, counted from 1.
    pub number: u64,
    /// Whether it is one line among others, so that damage to it leaves them sound.
    pub among_lines: bool,
}

/// A document's text, and how to name it and its lines.
pub(crate) struct Value<'a> {
    pub text: &'a str,
    pub id: String,
    pub lines: Lines<'a>,
}

impl Value<'_> {
    /// The line of `part` if that is borrowed from the text; otherwise the line of the last part that was.
    pub fn line_of(&mut self, part: &str) -> u64 {
        let offset = part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        self.lines.at(if offset < self.text.len() { offset } else { 0 })
    }
}

/// Why a document was not read.
pub(crate) enum Failure {
    /// It is not JSON of the expected shape. Nothing of it has been taken in.
    Shape(serde_json::Error),
    Fatal(Error),
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Self::Shape(error)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Fatal(error)
    }
}

/// The text at the same length, without what real writers emit and JSON forbids: raw control characters, which
/// CoreNLP does not escape, and halves of surrogate pairs.
pub(crate) fn sanitised(text: &str) -> String {
    let mut clean = text.replace(|found: char| found < ' ', " ");
    let unit = |text: &str, at: usize| u16::from_str_radix(text.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
    let mut at = 0;
    while let Some(next) = clean.as_bytes().get(at..).and_then(|rest| memchr::memchr(b'\\', rest)) {
        at += next;
        match (unit(&clean, at), unit(&clean, at + 6)) {
            (Some(0xd800..0xdc00), Some(0xdc00..0xe000)) => at += 6,
            (Some(0xd800..0xe000), _) => clean.replace_range(at..at + 6, "\\ufffd"),
            _ => {}
        }
        at += 2;
    }
    clean
}
