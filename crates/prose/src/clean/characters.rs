//! Characters that a reader does not see, or that stand for others.

use encoding_rs::WINDOWS_1252;
use unicode_normalization::char::is_combining_mark;
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use crate::aligned::Edit;
use crate::words::{Vocabulary, leading_letters, trailing_letters};

const ESCAPE: char = '\u{1b}';
const SOFT_HYPHEN: char = '\u{ad}';
const ZERO_WIDTH_JOINER: char = '\u{200d}';

/// The characters that are not printable ASCII or a line end, with their offsets.
fn unusual(text: &str) -> impl Iterator<Item = (usize, char)> {
    let starts_unusual = |byte: &u8| !matches!(byte, b' '..=b'~' | b'\n' | b'\r' | 0x80..0xc0);
    let starts = text.bytes().enumerate().filter(move |(_, byte)| starts_unusual(byte));
    starts.filter_map(|(at, _)| Some((at, text[at..].chars().next()?)))
}

/// Mends what an earlier program decoded wrongly: UTF-8 taken for Windows-1252 (`donâ€™t`, `cafÃ©`), and
/// Windows-1252 taken for Latin-1, which makes control characters of its quotes and dashes.
pub(super) fn mend_encoding(text: &str) -> Vec<Edit> {
    let mut edits = Vec::new();
    if text.is_ascii() {
        return edits;
    }
    for (at, c) in unusual(text) {
        let length = match c {
            'â' => 3,
            'Â' | 'Ã' => 2,
            '\u{80}'..'\u{a0}' => {
                edits.push(Edit::replace(at..at + c.len_utf8(), as_windows_1252(c)));
                continue;
            }
            _ => continue,
        };
        let written: String = text[at..].chars().take(length).collect();
        let bytes: Option<Vec<u8>> = written.chars().map(original_byte).collect();
        if let Some(meant) = bytes.and_then(|bytes| String::from_utf8(bytes).ok()) {
            edits.push(Edit::replace(at..at + written.len(), meant.chars().map(as_windows_1252).collect::<String>()));
        }
    }
    edits
}

/// The byte that Latin-1 or Windows-1252 decodes as `c`.
fn original_byte(c: char) -> Option<u8> {
    let in_windows_1252 = || {
        let text = c.to_string();
        let (bytes, _, is_unmappable) = WINDOWS_1252.encode(&text);
        (!is_unmappable).then(|| bytes[0])
    };
    u8::try_from(c).ok().or_else(in_windows_1252)
}

/// What a character of Latin-1 would have been in Windows-1252. Any other stays.
fn as_windows_1252(c: char) -> String {
    u8::try_from(c).map_or(c.into(), |byte| WINDOWS_1252.decode_without_bom_handling(&[byte]).0.into())
}

/// Most bytes that cannot be decoded were quotes, apostrophes or dashes. One that may have been a letter stays, so
/// that its word [is not used](crate::is_unusable).
pub(super) fn drop_undecodable(text: &str, vocabulary: &Vocabulary) -> Vec<Edit> {
    const CLITICS: [&str; 7] = ["s", "t", "d", "m", "ll", "re", "ve"];
    let is_word = |letters: &str| letters.is_empty() || vocabulary.knows(letters);
    let mut edits = Vec::new();
    let mut end = 0;
    while let Some(found) = text[end..].find(char::REPLACEMENT_CHARACTER) {
        let start = end + found;
        end = text.len() - text[start..].trim_start_matches(char::REPLACEMENT_CHARACTER).len();
        let (before, after) = (trailing_letters(&text[..start]), leading_letters(&text[end..]));
        let is_clitic = CLITICS.iter().any(|clitic| after.eq_ignore_ascii_case(clitic));
        let is_name = before.starts_with(char::is_uppercase);
        if is_clitic && !before.is_empty() && (is_word(before) || is_name || after == "t") {
            edits.push(Edit::replace(start..end, "'"));
        } else if is_word(before) && (is_word(after) || after.starts_with(char::is_uppercase)) {
            edits.push(Edit::replace(start..end, " "));
        }
    }
    edits
}

/// Drops soft hyphens, colour codes and characters of no width, and spells out ligatures and unusual spaces.
pub(super) fn drop_invisible(text: &str) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (at, c) in unusual(text) {
        let bytes = at..at + c.len_utf8();
        edits.push(match c {
            SOFT_HYPHEN => {
                // At the end of a line it joins the halves of a word.
                let rest = text[bytes.end..].trim_start();
                let breaks_line = text[bytes.end..text.len() - rest.len()].contains(['\n', '\r']);
                Edit::delete(if breaks_line { at..text.len() - rest.len() } else { bytes })
            }
            // Between emoji it makes one picture of several.
            ZERO_WIDTH_JOINER if text[..at].ends_with(|before: char| !before.is_ascii() && !before.is_alphabetic()) => {
                continue;
            }
            '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}' | '\u{34f}' => {
                Edit::delete(bytes)
            }
            '\u{2028}' | '\u{b}' => Edit::replace(bytes, "\n"),
            ESCAPE => Edit::delete(at..bytes.end + colour_code_length(&text[bytes.end..])),
            '\u{2029}' => Edit::replace(bytes, "\n\n"),
            '\u{2010}' | '\u{2011}' => Edit::replace(bytes, "-"),
            // The Latin ligatures, and the long s of old print.
            '\u{fb00}'..='\u{fb06}' | 'ſ' => Edit::replace(bytes, c.nfkc().collect::<String>()),
            _ if c.is_whitespace() || c.is_control() => Edit::replace(bytes, " "),
            _ => continue,
        });
    }
    edits
}

/// The length of the rest of a terminal's colour code, such as `[1;31m`, with which `text` starts.
fn colour_code_length(text: &str) -> usize {
    let after_numbers =
        text.strip_prefix('[').map(|code| code.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';'));
    after_numbers.and_then(|rest| rest.strip_prefix('m')).map_or(0, |rest| text.len() - rest.len())
}

/// Brings the text to Unicode's normal form C, in which "é" is one character.
pub(super) fn compose(text: &str) -> Vec<Edit> {
    let mut edits = Vec::new();
    if text.is_ascii() || is_nfc_quick(text.chars()) == IsNormalized::Yes {
        return edits;
    }
    // A character that can join the one before it is not certain to be normal even by itself.
    let starts_cluster =
        |c: char| c.is_ascii() || (!is_combining_mark(c) && is_nfc_quick([c].into_iter()) != IsNormalized::Maybe);
    let ends = text.char_indices().filter(|&(_, c)| starts_cluster(c)).map(|(at, _)| at).chain([text.len()]);
    let mut start = 0;
    for end in ends {
        let cluster = &text[start..end];
        if !cluster.is_ascii() && !cluster.nfc().eq(cluster.chars()) {
            edits.push(Edit::replace(start..end, cluster.nfc().collect::<String>()));
        }
        start = end;
    }
    edits
}
