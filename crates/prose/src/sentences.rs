//! Sentence ends guessed from punctuation alone, for work that comes before the parser.

use std::ops::Range;

const ABBREVIATIONS: [&str; 22] = [
    "mr", "mrs", "ms", "dr", "st", "mt", "ft", "prof", "rev", "gen", "capt", "col", "lt", "sgt", "jr", "sr", "vs",
    "ave", "dept", "co", "univ", "appt",
];

/// The byte ranges of the likely sentences of `text`, which together cover it.
///
/// A sentence ends at `.`, `!` or `?` before a space, unless an abbreviation or an initial comes before it,
/// and at a run of dots wherever it stands.
pub fn sentences(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let from = start;
        start = next_end(text.as_bytes(), from);
        (from < start).then_some(from..start)
    })
}

/// Whether `text` ends with the end of a sentence, perhaps inside quotes or brackets.
pub(crate) fn ends_sentence(text: &str) -> bool {
    let text = text.trim_end_matches(['"', '\'', ')', ']', '”', '’', '_', '*']);
    text.ends_with(['!', '?', '…']) || text.strip_suffix('.').is_some_and(|before| !is_abbreviation(before.as_bytes()))
}

fn next_end(text: &[u8], mut at: usize) -> usize {
    while let Some(found) = memchr::memchr3(b'.', b'!', b'?', &text[at..]) {
        let stop = at + found;
        let marks = text[stop..].iter().take_while(|byte| b".!?".contains(byte)).count();
        at = stop + marks;
        while let Some(closer) =
            ["\"", "'", ")", "”", "’"].iter().find(|closer| text[at..].starts_with(closer.as_bytes()))
        {
            at += closer.len();
        }
        let spaces = text[at..].iter().take_while(|byte| byte.is_ascii_whitespace()).count();
        if marks > 1 || (spaces > 0 && !(text[stop] == b'.' && is_abbreviation(&text[..stop]))) {
            return at + spaces;
        }
    }
    text.len()
}

fn is_abbreviation(before: &[u8]) -> bool {
    let letters = before.iter().rev().take(6).take_while(|byte| byte.is_ascii_alphanumeric()).count();
    let (rest, word) = before.split_at(before.len() - letters);
    let initial = letters == 1 && word[0].is_ascii_alphabetic() && rest.last().is_none_or(|byte| b" .".contains(byte));
    initial || ABBREVIATIONS.iter().any(|known| word.eq_ignore_ascii_case(known.as_bytes()))
}
