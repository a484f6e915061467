//! Numbered lines, whether they end in LF, CRLF or CR.

use std::io::{BufRead, BufReader};
use std::ops::Range;

use errand_source::Text;

use crate::{Error, MAX_LINE_BYTES};

pub(crate) struct Lines {
    input: BufReader<Text>,
    line: Vec<u8>,
    number: u64,
    after_cr: bool,
}

impl Lines {
    pub(crate) fn new(text: Text) -> Self {
        Self { input: BufReader::with_capacity(1 << 16, text), line: Vec::new(), number: 0, after_cr: false }
    }

    pub(crate) fn text(&self) -> &Text {
        self.input.get_ref()
    }

    /// The next line's number, and its text without the line end.
    pub(crate) fn next(&mut self) -> Result<Option<(u64, &str)>, Error> {
        self.line.clear();
        self.number += 1;
        loop {
            let bytes = match self.input.fill_buf() {
                Ok([]) if self.line.is_empty() => return Ok(None),
                Ok([]) => break,
                Ok(bytes) => bytes,
                Err(error) => return Err(errand_source::Error::io(self.text().name(), error).into()),
            };
            if std::mem::take(&mut self.after_cr) && bytes[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', bytes);
            self.after_cr = end.is_some_and(|end| bytes[end] == b'\r');
            self.line.extend_from_slice(&bytes[..end.unwrap_or(bytes.len())]);
            let used = end.map_or(bytes.len(), |end| end + 1);
            self.input.consume(used);
            if self.line.len() > MAX_LINE_BYTES {
                return Err(Error::LongLine { file: self.text().name().clone(), line: self.number });
            }
            if end.is_some() {
                break;
            }
        }
        Ok(Some((self.number, std::str::from_utf8(&self.line).expect("decoded text cut at ASCII is UTF-8"))))
    }
}

/// The byte ranges of the lines of `text`, without their ends. A text that ends in a line end has an empty last line.
pub(crate) fn line_ranges(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let start = next?;
        let end = memchr::memchr2(b'\n', b'\r', &text.as_bytes()[start..]).map(|length| start + length);
        next = end.map(|end| end + if text[end..].starts_with("\r\n") { 2 } else { 1 });
        Some(start..end.unwrap_or(text.len()))
    })
}

/// The byte ranges of the lines of `text` that are not blank, without the white space at their ends.
pub(crate) fn filled_lines(text: &str) -> impl Iterator<Item = Range<usize>> {
    line_ranges(text).map(|line| trimmed(text, line)).filter(|line| !line.is_empty())
}

/// The range `bytes` of `text` without the white space at its ends.
pub(crate) fn trimmed(text: &str, bytes: Range<usize>) -> Range<usize> {
    let rest = text[bytes.clone()].trim_start();
    let start = bytes.end - rest.len();
    start..start + rest.trim_end().len()
}
