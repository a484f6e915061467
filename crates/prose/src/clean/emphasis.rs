//! The marks with which plain text shows italics.

use crate::aligned::Edit;

/// Drops the underscores around `_italic words_`, and no others. Each line is a paragraph.
pub(super) fn drop_underscores(text: &str) -> Vec<Edit> {
    let is_outside = |c: Option<char>| c.is_none_or(|c| !c.is_alphanumeric() && c != '_');
    let is_inside = |c: Option<char>| c.is_some_and(|c| !c.is_whitespace() && c != '_');
    let mut edits = Vec::new();
    let mut open = None;
    for at in memchr::memchr3_iter(b'_', b'\n', b'\r', text.as_bytes()) {
        let before = text[..at].chars().next_back();
        let after = text[at + 1..].chars().next();
        if text.as_bytes()[at] != b'_' {
            open = None;
        } else if let Some(start) = open.take_if(|_| is_inside(before) && is_outside(after)) {
            edits.extend([Edit::delete(start..start + 1), Edit::delete(at..at + 1)]);
        } else if is_outside(before) && after.is_some_and(char::is_alphanumeric) {
            open = Some(at);
        }
    }
    edits
}
