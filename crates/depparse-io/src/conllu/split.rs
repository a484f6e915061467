//! Where CoNLL-U can be cut so that the pieces parse as the whole would.
//!
//! A blank line alone is no proof: spaCy's exporters write line breaks inside rows and inside `# text`. A cut
//! needs a row before the blank line, and a comment or a number after it.

use std::collections::BTreeMap;

use memchr::memmem;

use super::lines::{comment, document_mark, is_row};
use super::{ENTITY_FIELDS, METADATA};
use crate::error::Flaw;
use crate::names::{count_lines, document_id};
use crate::{Format, Options, limits};

/// What holds at the start of a batch.
#[derive(Clone, Debug)]
pub(crate) struct Context {
    pub(super) format: Format,
    /// The id of the document that is open.
    pub(super) id: String,
    /// The fields of that document.
    pub(super) metadata: BTreeMap<String, String>,
    /// Whether an earlier batch has sentences of that document.
    pub(super) continued: bool,
    /// The value of the last `# global.Entity`.
    pub(super) fields: Option<String>,
}

pub(crate) struct Splitter {
    stem: String,
    coreference: bool,
    next: Context,
}

impl Splitter {
    pub fn new(stem: &str, format: Format, options: Options) -> Self {
        let next = Context { format, id: stem.to_owned(), metadata: BTreeMap::new(), continued: false, fields: None };
        Self { stem: stem.to_owned(), coreference: options.coreference, next }
    }

    /// The length of the next batch in `pending`, which starts on `line`; `None` if more text is needed.
    pub fn cut(&mut self, pending: &[u8], line: u64, last: bool) -> Result<Option<(usize, Context)>, Flaw> {
        if last {
            return Ok(Some((pending.len(), self.next.clone())));
        }
        let whole = &pending[..memchr::memrchr(b'\n', pending).map_or(0, |at| at + 1)];
        let mark = last_occurrence(whole, "newdoc").map(|at| line_around(whole, at).1);
        let end = match mark.and_then(|mark| last_boundary(&whole[..mark], true)) {
            Some(end) => end,
            None => {
                let end = last_boundary(whole, false).unwrap_or(0);
                if pending.len() - end > limits::SENTENCE_BYTES {
                    return Err(too_large(line + count_lines(&pending[..end])));
                }
                if end == 0 || self.coreference && (end < limits::UNCUT_BYTES || has_coreference(whole)) {
                    return Ok(None);
                }
                end
            }
        };
        let context = self.next.clone();
        self.pass(&pending[..end], line);
        Ok(Some((end, context)))
    }

    /// Brings the context to the end of `batch`.
    fn pass(&mut self, batch: &[u8], line: u64) {
        self.next.continued = true;
        if let Some((at, id)) = last_comment(batch, "newdoc", document_mark) {
            self.next.id = match id {
                "" => document_id(&self.stem, line + count_lines(&batch[..at])),
                id => id.to_owned(),
            };
            self.next.metadata = metadata(&batch[at..]);
        }
        if self.coreference
            && let Some((_, fields)) =
                last_comment(batch, ENTITY_FIELDS, |(key, value)| (key == ENTITY_FIELDS).then_some(value))
        {
            self.next.fields = Some(fields.to_owned());
        }
    }
}

/// The fields in the comments that start `text`.
fn metadata(text: &[u8]) -> BTreeMap<String, String> {
    let comments = text.split(|&byte| byte == b'\n').map_while(|line| comment(std::str::from_utf8(line).ok()?));
    comments.filter_map(|(key, value)| Some((key.strip_prefix(METADATA)?.into(), value.into()))).collect()
}

/// The flaw of a line or sentence over the limit.
pub(super) fn too_large(line: u64) -> Flaw {
    let limit = limits::SENTENCE_BYTES >> 20;
    Flaw::new(line, format_args!("a line or sentence exceeds the limit of {limit} MiB; end each with a blank line"))
}

fn has_coreference(text: &[u8]) -> bool {
    ["Entity=", "-id"].iter().zip([b'(', b'0']).any(|(key, first)| {
        // Stanza numbers its chains from 0, so `-id0` is in every document that has one.
        memmem::find_iter(text, key).any(|at| text.get(at + key.len()) == Some(&first))
    })
}

/// The offset of the last `word` in `text`. Only the forward search is vectorised, so it runs on blocks from the end.
fn last_occurrence(text: &[u8], word: &str) -> Option<usize> {
    const BLOCK: usize = 2048;
    let finder = memmem::Finder::new(word);
    (0..text.len()).step_by(BLOCK).rev().find_map(|start| {
        Some(start + finder.find_iter(&text[start..text.len().min(start + BLOCK + word.len())]).last()?)
    })
}

/// The start and the end of the line that holds offset `at`.
fn line_around(text: &[u8], at: usize) -> (usize, usize) {
    let start = memchr::memrchr(b'\n', &text[..at]).map_or(0, |before| before + 1);
    (start, memchr::memchr(b'\n', &text[at..]).map_or(text.len(), |after| at + after + 1))
}

/// The offset and the value of the last comment that contains `word` and that `value` accepts.
fn last_comment<'a>(
    mut text: &'a [u8],
    word: &str,
    value: impl Fn((&'a str, &'a str)) -> Option<&'a str>,
) -> Option<(usize, &'a str)> {
    loop {
        let (start, end) = line_around(text, last_occurrence(text, word)?);
        if let Some(found) = str::from_utf8(&text[start..end]).ok().and_then(comment).and_then(&value) {
            return Some((start, found));
        }
        text = &text[..start];
    }
}

/// The start of the last sentence that follows another, or of the last such that starts a document.
fn last_boundary(text: &[u8], of_document: bool) -> Option<usize> {
    let (mut end, mut opening, mut gap, mut marked) = (text.len(), None, false, false);
    while end > 0 {
        let start = line_around(text, end - 1).0;
        let line = str::from_utf8(&text[start..end]).ok()?.trim_start_matches('\u{feff}');
        end = start;
        if line.trim_ascii().is_empty() {
            gap = true;
            continue;
        }
        if is_row(line) {
            if gap && opening.is_some() && (marked || !of_document) {
                return opening;
            }
            marked = false;
        }
        marked |= comment(line).and_then(document_mark).is_some();
        opening = line.starts_with(|first: char| first == '#' || first.is_ascii_digit()).then_some(start);
        gap = false;
    }
    None
}
