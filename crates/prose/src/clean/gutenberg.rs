//! Project Gutenberg's header and licence, which every one of its books repeats, and its transcribers' notes.

use std::ops::Range;

use crate::aligned::Edit;
use crate::lines::line_ranges;

/// The most bytes in a marker that is wrapped over lines, or in a note.
const NOTE_BYTES: usize = 2000;

/// Finds what lies outside the books of a text.
#[derive(Default)]
pub(super) struct Boilerplate {
    /// Whether the last block ended after the end of a book.
    in_licence: bool,
}

enum Marker {
    Start,
    End,
}

impl Boilerplate {
    pub fn find(&mut self, text: &str) -> Vec<Edit> {
        let mut edits = Vec::new();
        // Where the boilerplate that is open began, and where the last book did.
        let mut licence = self.in_licence.then_some(0);
        let mut book = None;
        if ["GUTENBERG", "Gutenberg", "SMALL PRINT"].iter().any(|word| text.contains(word)) {
            for line in line_ranges(text) {
                match marker(&text[line.clone()]) {
                    Some(Marker::Start) if book.is_none_or(|book| line.start >= book) => {
                        let start = start_of_book(text, line.clone());
                        edits.push(Edit::replace(
                            licence.take().unwrap_or(if book.is_some() { line.start } else { 0 })..start,
                            "\n\n",
                        ));
                        book = Some(start);
                    }
                    Some(Marker::End) => _ = licence.get_or_insert(line.start.max(book.unwrap_or(0))),
                    _ => {}
                }
            }
        }
        self.in_licence = licence.is_some();
        edits.extend(licence.map(|start| Edit::delete(start..text.len())));
        edits
    }
}

/// The markers have been worded in several ways since the 1990s.
fn marker(line: &str) -> Option<Marker> {
    let line = line.trim();
    let is_starred = line.starts_with('*');
    if !is_starred && !line.starts_with(['E', 'e']) {
        return None;
    }
    let words = line.to_ascii_lowercase().replace('*', " ");
    let words: Vec<&str> = words.split_whitespace().filter(|word| !["the", "this"].contains(word)).take(6).collect();
    match words[..] {
        ["start", "of", "project", "gutenberg", ..] | ["end", "small", "print!", ..] if is_starred => {
            Some(Marker::Start)
        }
        ["end", "of", "project", "gutenberg", ..] if is_starred => Some(Marker::End),
        ["end", "of", "project", "gutenberg's" | "gutenberg’s", ..] => Some(Marker::End),
        ["end", "of", "project", "gutenberg", "ebook" | "etext" | "e-text", ..] => Some(Marker::End),
        _ => None,
    }
}

/// The offset after the marker that starts on `line`, and after the credits that may follow it.
fn start_of_book(text: &str, line: Range<usize>) -> usize {
    const CREDITS: [&str; 5] =
        ["Produced by", "E-text prepared by", "Etext prepared by", "This etext was", "This eBook was"];
    let mut start = line.end;
    if !text[line].trim_end().ends_with('*') {
        start += window(text, start).find("***").map_or(0, |at| at + "***".len());
    }
    let rest = window(text, start);
    if CREDITS.iter().any(|credit| rest.trim_start().starts_with(credit)) {
        let is_blank = |line: &Range<usize>| rest[line.clone()].trim().is_empty();
        start += line_ranges(rest).skip_while(is_blank).find(is_blank).map_or(0, |blank| blank.start);
    }
    start
}

fn window(text: &str, start: usize) -> &str {
    &text[start..text.floor_char_boundary(start + NOTE_BYTES)]
}

/// Drops captions, page numbers and transcribers' notes in square brackets.
pub(super) fn drop_notes(text: &str) -> Vec<Edit> {
    const NOTES: [&str; 5] = ["[Illustration", "[Pg ", "[Sidenote", "[Footnote", "[Transcriber"];
    let mut edits = Vec::new();
    for start in memchr::memchr_iter(b'[', text.as_bytes()) {
        if !NOTES.iter().any(|note| text[start..].starts_with(note)) {
            continue;
        }
        let mut depth = 0;
        let closing = window(text, start).find(|c| {
            depth += i32::from(c == '[') - i32::from(c == ']');
            depth == 0
        });
        edits.extend(closing.map(|length| Edit::delete(start..start + length + 1)));
    }
    edits
}
