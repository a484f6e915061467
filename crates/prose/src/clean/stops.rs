//! Sentences that follow each other with no space, as when a scraper joins a page's paragraphs.

use crate::aligned::Edit;
use crate::words::{is_address, leading_letters, trailing_letters};

/// How far from a stop to look for the signs of an address.
const ADDRESS_BYTES: usize = 200;

/// Puts a space after a stop that a capitalised word follows directly. Each line is a paragraph.
pub(super) fn add_missing_spaces(text: &str) -> Vec<Edit> {
    let mut edits = Vec::new();
    let mut quotes = Quotes::default();
    for stop in memchr::memchr3_iter(b'.', b'!', b'?', text.as_bytes()) {
        let mut end = text.len() - text[stop + 1..].trim_start_matches(['”', '’', ')']).len();
        let next = text[end..].trim_start_matches(['"', '“', '‘']);
        if !starts_with_capitalised_word(next) || !ends_with_word(&text[..stop]) || is_address(chunk_around(text, stop))
        {
            continue;
        }
        if text[end..].starts_with('"') && quotes.is_open_at(text, end) {
            end += 1;
        }
        edits.push(Edit::replace(end..end, " "));
    }
    edits
}

/// "Then", "I" and "A" start sentences; the "S" of "U.S." and the "D" of "Ph.D" do not.
fn starts_with_capitalised_word(text: &str) -> bool {
    if !text.starts_with(char::is_uppercase) {
        return false;
    }
    let word = leading_letters(text);
    let is_short_word = matches!(word, "I" | "A") && text[1..].starts_with([' ', '\'', '’']);
    is_short_word || word.chars().nth(1).is_some_and(char::is_lowercase)
}

/// Whether `text` ends as a sentence can before its stop, and not with an initial.
fn ends_with_word(text: &str) -> bool {
    match trailing_letters(text).len() {
        0 => text.ends_with(|c: char| c.is_ascii_digit() || ".!?%)\"”’".contains(c)),
        1 => text.ends_with(char::is_lowercase),
        _ => true,
    }
}

/// The stretch without spaces that holds the byte `at`.
fn chunk_around(text: &str, at: usize) -> &str {
    let before = &text[text.floor_char_boundary(at.saturating_sub(ADDRESS_BYTES))..at];
    let after = &text[at..text.floor_char_boundary(at + ADDRESS_BYTES)];
    let start = at - before.rsplit(char::is_whitespace).next().map_or(0, str::len);
    &text[start..at + after.find(char::is_whitespace).unwrap_or(after.len())]
}

/// A straight quote closes if an odd number came before it in its paragraph.
#[derive(Default)]
struct Quotes {
    counted: usize,
    is_open: bool,
}

impl Quotes {
    fn is_open_at(&mut self, text: &str, at: usize) -> bool {
        for byte in &text.as_bytes()[self.counted..at] {
            match byte {
                b'"' => self.is_open = !self.is_open,
                b'\n' | b'\r' => self.is_open = false,
                _ => {}
            }
        }
        self.counted = at;
        self.is_open
    }
}
