//! Text in ALL CAPITALS, in which the tagger takes most words for names.

use std::ops::Range;

use crate::aligned::Edit;
use crate::sentences::ends_sentence;
use crate::words::{Vocabulary, is_function_word, word_ranges};

/// Fewer words in capitals than this are an acronym or emphasis, which the tagger can cope with.
const FEWEST_WORDS: usize = 3;

/// An unknown word this short is more likely an acronym than a name.
const ACRONYM_LETTERS: usize = 3;

const TITLES: [&str; 5] = ["mr", "mrs", "ms", "dr", "miss"];

/// Gives runs of words in capitals their usual case. Each line is a paragraph.
pub(super) fn restore_case(text: &str, vocabulary: &Vocabulary) -> Vec<Edit> {
    let bytes = text.as_bytes();
    let ends_run = |c: char| c.is_lowercase() || c == '\n' || c == '\r';
    let mut edits = Vec::new();
    let mut done = 0;
    while let Some(found) = bytes[done..].windows(2).position(|pair| pair.iter().all(u8::is_ascii_uppercase)) {
        let start = text[..done + found].trim_end_matches(|c| !ends_run(c)).len();
        done = text[done + found..].find(ends_run).map_or(text.len(), |length| done + found + length);
        // The run's first and last letters may belong to words that are not all capitals.
        let is_whole = |word: &Range<usize>| {
            !text[..word.start].ends_with(char::is_alphabetic) && !text[word.end..].starts_with(char::is_alphabetic)
        };
        let words = word_ranges(&text[start..done]).map(|word| start + word.start..start + word.end);
        let words: Vec<Range<usize>> = words.filter(is_whole).collect();
        if is_shouting(text, &words, vocabulary) {
            recase(text, &words, vocabulary, &mut edits);
        }
    }
    edits
}

/// Whether `words` are running English, and not a list of acronyms.
fn is_shouting(text: &str, words: &[Range<usize>], vocabulary: &Vocabulary) -> bool {
    let longer = || words.iter().map(|word| &text[word.clone()]).filter(|word| word.len() > 1);
    words.len() >= FEWEST_WORDS
        && longer().count() >= 2
        && longer().any(|word| {
            is_function_word(&word.to_lowercase()) || (word.len() > ACRONYM_LETTERS && vocabulary.knows(word))
        })
}

fn recase(text: &str, words: &[Range<usize>], vocabulary: &Vocabulary, edits: &mut Vec<Edit>) {
    let mut follows_title = false;
    for word in words {
        let (before, after) = (&text[..word.start], &text[word.end..]);
        let lower = text[word.clone()].to_lowercase();
        let is_clitic = before.strip_suffix(['\'', '’']).is_some_and(|stem| stem.ends_with(char::is_alphabetic));
        let is_negated = after.starts_with("'T") || after.starts_with("’T");
        let is_known = is_negated || vocabulary.knows(&lower);
        let is_title = TITLES.contains(&&*lower) && (lower != "miss" || after.starts_with('.'));
        let is_name = lower == "i" || is_title || follows_title || !is_known;
        follows_title = is_title;
        if is_clitic || !(is_name || starts_sentence(before)) {
            edits.push(Edit::replace(word.clone(), lower));
        } else if is_known || is_title || lower.len() > ACRONYM_LETTERS {
            let rest = text.ceil_char_boundary(word.start + 1)..word.end;
            edits.push(Edit::replace(rest.clone(), text[rest].to_lowercase()));
        }
    }
}

/// Whether a sentence starts after the text `before`.
fn starts_sentence(before: &str) -> bool {
    let unquoted = before.strip_suffix(['"', '“', '‘']);
    let before = before.trim_end_matches(' ');
    unquoted.is_some() || before.is_empty() || before.ends_with(['\n', '\r']) || ends_sentence(before)
}
