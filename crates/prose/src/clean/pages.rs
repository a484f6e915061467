//! Text taken from a PDF or a scan, whose sentences run on across page numbers and running heads.

use std::collections::HashMap;
use std::ops::Range;

use crate::aligned::Edit;
use crate::lines::{filled_lines, trimmed};
use crate::sentences::ends_sentence;

const FORM_FEED: char = '\u{c}';

/// The most lines of furniture at the top or the bottom of a page.
const FURNITURE_LINES: usize = 3;

/// The longest running head.
const FURNITURE_BYTES: usize = 120;

/// Drops the numbers and repeated lines at the edges of pages, and joins the sentences that they divide.
pub(super) fn join_pages(text: &str) -> Vec<Edit> {
    let lines: Vec<Range<usize>> = filled_lines(text).flat_map(|line| cut_at_form_feeds(text, line)).collect();
    let has_form_feeds = text.contains(FORM_FEED);
    let starts = if has_form_feeds { after_form_feeds(text, &lines) } else { after_page_numbers(text, &lines) };
    if starts.is_empty() {
        return Vec::new();
    }
    let bounds: Vec<usize> = [&[0], &starts[..], &[lines.len()]].concat();
    let pages: Vec<&[Range<usize>]> = bounds.windows(2).map(|page| &lines[page[0]..page[1]]).collect();
    let repeats = repeats_at_edges(text, &pages);
    let is_furniture = |line: &&Range<usize>| {
        let line = &text[(*line).clone()];
        page_number(line).is_some() || (could_be_running_head(line) && repeats.get(&without_numbers(line)) > Some(&1))
    };

    let mut edits = Vec::new();
    // The last line of text so far.
    let mut last = 0..0;
    for page in pages {
        let page = &page[page.iter().take(FURNITURE_LINES).take_while(is_furniture).count()..];
        let body = &page[..page.len() - page.iter().rev().take(FURNITURE_LINES).take_while(is_furniture).count()];
        let (Some(top), Some(bottom)) = (body.first(), body.last()) else { continue };
        let runs_on = !ends_sentence(&text[last.clone()]) || text[top.clone()].starts_with(char::is_lowercase);
        edits.push(Edit::replace(last.end..top.start, if runs_on { "\n" } else { "\n\n" }));
        last = bottom.clone();
    }
    edits.push(Edit::delete(last.end..text.len()));
    edits
}

/// The parts of a line that stand on different pages.
fn cut_at_form_feeds(text: &str, line: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let mut start = line.start;
    let parts = text[line].split(FORM_FEED).map(move |part| {
        let bytes = start..start + part.len();
        start = bytes.end + 1;
        trimmed(text, bytes)
    });
    parts.filter(|part| !part.is_empty())
}

/// The indices of the lines that follow a form feed; the number of lines if the text ends in one.
fn after_form_feeds(text: &str, lines: &[Range<usize>]) -> Vec<usize> {
    let mut starts: Vec<usize> =
        text.match_indices(FORM_FEED).map(|(at, _)| lines.partition_point(|line| line.start < at)).collect();
    starts.dedup();
    starts
}

/// The indices of the lines that follow a page number. A number on a line of its own is one if the next or the last
/// such number is its neighbour, or if it stands between blank lines in the middle of a sentence.
fn after_page_numbers(text: &str, lines: &[Range<usize>]) -> Vec<usize> {
    let line = |index: usize| &text[lines[index].clone()];
    let numbers: Vec<(usize, u32)> =
        (0..lines.len()).filter_map(|index| Some((index, page_number(line(index))?))).collect();
    let follows = |first: usize| numbers.get(first..first + 2).is_some_and(|pair| pair[0].1 + 1 == pair[1].1);
    let stands_apart = |index: usize| text[lines[index - 1].end..lines[index].start].matches('\n').count() > 1;
    let mut starts = Vec::new();
    for (place, &(index, _)) in numbers.iter().enumerate() {
        let interrupts = (1..lines.len() - 1).contains(&index)
            && stands_apart(index)
            && !ends_sentence(line(index - 1))
            && line(index + 1).starts_with(char::is_lowercase);
        if interrupts || follows(place) || (place > 0 && follows(place - 1)) {
            starts.push(index + 1);
        }
    }
    starts
}

/// The number in a line such as `12`, `- 12 -`, `[12]`, `Page 12` or `Page 12 of 30`.
fn page_number(line: &str) -> Option<u32> {
    const LONGEST: usize = "- Page 1000 of 1000 -".len();
    if line.len() > LONGEST {
        return None;
    }
    let line = line.trim_matches([' ', '-', '–', '—', '[', ']', '(', ')']).to_ascii_lowercase();
    let line = line.strip_prefix("page").or(line.strip_prefix("p.")).unwrap_or(&line);
    let (number, total) = line.split_once(" of ").or(line.split_once('/')).unwrap_or((line, "1"));
    total.trim().parse::<u16>().and(number.trim().parse::<u16>()).ok().map(u32::from)
}

/// A line that ends a sentence is part of the story even if it is repeated, unless it is a notice of copyright.
fn could_be_running_head(line: &str) -> bool {
    line.len() <= FURNITURE_BYTES && (!ends_sentence(line) || line.contains('©') || line.contains("rights reserved"))
}

/// For each line near the edge of a page, on how many pages it stands there.
fn repeats_at_edges(text: &str, pages: &[&[Range<usize>]]) -> HashMap<String, usize> {
    let mut repeats = HashMap::new();
    for page in pages {
        let edges = page.iter().take(FURNITURE_LINES).chain(page.iter().rev().take(FURNITURE_LINES));
        let mut keys: Vec<String> = edges.map(|line| without_numbers(&text[line.clone()])).collect();
        keys.sort_unstable();
        keys.dedup();
        for key in keys {
            *repeats.entry(key).or_default() += 1;
        }
    }
    repeats
}

/// The letters of a line, since a running head often includes the page's number.
fn without_numbers(line: &str) -> String {
    line.chars().filter(|c| c.is_alphabetic()).collect()
}
