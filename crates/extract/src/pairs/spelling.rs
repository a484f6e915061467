//! Words as they go into the names of places and activities.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Appends `word` in lower case and Unicode's form NFKC, with a space for each control character.
pub(super) fn push_lower(word: &str, out: &mut String) {
    if word.bytes().all(|byte| byte.is_ascii_graphic()) {
        let start = out.len();
        out.push_str(word);
        out[start..].make_ascii_lowercase();
    } else {
        let word: String = word.nfkc().collect();
        out.extend(word.trim().chars().map(|c| if c.is_control() { ' ' } else { c }).flat_map(char::to_lowercase));
    }
}

/// Whether `word` is an address, markup or the remains of undecodable bytes, and so no part of a name.
pub(super) fn is_garbled(word: &str) -> bool {
    if word.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        return false;
    }
    let belongs = |c: char| c.is_alphanumeric() || is_combining_mark(c) || "-'’.& ".contains(c);
    // "example.org" and "&nbsp", but not "U.S." or "B&N".
    let has_suffix = word.split(['.', '&']).skip(1).any(|part| part.len() > 1);
    // UTF-8 that was read as Latin-1: "cafÃ©".
    let is_misdecoded = word.chars().skip(1).any(|c| matches!(c, 'Ã' | 'Â'));
    !word.chars().all(belongs) || has_suffix || is_misdecoded || word.len() > 1 && word.ends_with('-')
}
