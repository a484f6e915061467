//! The marks with which plain text shows italics.

use crate::aligned::Edit;

/// Drops the marks around `_italic words_` and `*these*`, and no others. Each line is a paragraph.
pub(super) fn drop_marks(text: &str) -> Vec<Edit> {
    let mut edits = [pairs_of('_', text), pairs_of('*', text)].concat();
    edits.sort_by_key(|edit| edit.bytes.start);
    edits
}

fn pairs_of(mark: char, text: &str) -> Vec<Edit> {
    let is_outside = |c: Option<char>| c.is_none_or(|c| !c.is_alphanumeric() && c != mark);
    let is_inside = |c: Option<char>| c.is_some_and(|c| !c.is_whitespace() && c != mark);
    let mut edits = Vec::new();
    let mut open = None;
    for at in memchr::memchr3_iter(mark as u8, b'\n', b'\r', text.as_bytes()) {
        let before = text[..at].chars().next_back();
        let after = text[at + 1..].chars().next();
        if !text[at..].starts_with(mark) {
            open = None;
        } else if let Some(start) = open.take_if(|_| is_inside(before) && is_outside(after)) {
            edits.extend([Edit::delete(start..start + 1), Edit::delete(at..at + 1)]);
        } else if is_outside(before) && after.is_some_and(char::is_alphanumeric) {
            open = Some(at);
        }
    }
    edits
}
