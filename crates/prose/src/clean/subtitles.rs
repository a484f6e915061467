//! Subtitles (SubRip, WebVTT and SubViewer), whose sentences run on from cue to cue.

use std::ops::Range;

use crate::aligned::Edit;
use crate::lines::{line_ranges, trimmed};
use crate::sentences::ends_sentence;

/// Leaves what is said, without numbers, times, styles, speakers' labels or descriptions of sounds.
pub(super) fn keep_dialogue(text: &str) -> Vec<Edit> {
    let is_subtitles = text.starts_with("WEBVTT") || text.trim_start().lines().take(2).any(is_timing);
    if !is_subtitles {
        return Vec::new();
    }
    let mut edits = Vec::new();
    // The last line that was kept.
    let mut last = 0..0;
    for line in cue_lines(text) {
        let words = spoken_parts(text, line.clone());
        let (Some(first), Some(end)) = (words.first(), words.last().map(|part| part.end)) else { continue };
        // Captions that roll up repeat the line before.
        if text[first.start..end] == text[last.clone()] && !ends_sentence(&text[last.clone()]) {
            continue;
        }
        let (before, after) = (&text[last.clone()], &text[first.start..end]);
        let resumed = after.trim_start_matches(['.', '…']);
        if before.ends_with(['.', '…']) && resumed.len() < after.len() && !resumed.is_empty() {
            // Dots at the end of one cue and the start of the next only say that the sentence goes on.
            edits.push(Edit::replace(last.start + before.trim_end_matches(['.', '…']).len()..end - resumed.len(), " "));
        } else {
            edits.push(Edit::replace(last.end..first.start, if ends_sentence(before) { "\n\n" } else { "\n" }));
        }
        for pair in words.windows(2) {
            let has_space = text[pair[0].end..pair[1].start].contains(' ');
            edits.push(Edit::replace(pair[0].end..pair[1].start, if has_space { " " } else { "" }));
        }
        last = first.start..end;
    }
    edits.push(Edit::delete(last.end..text.len()));
    edits
}

/// Whether a line is `00:01:02,500 --> 00:01:04,000`, perhaps with settings after it, or `0:01:02.500,0:01:04.000`.
fn is_timing(line: &str) -> bool {
    let is_time = |time: &str| {
        time.contains(':') && time.contains(['.', ',']) && time.chars().all(|c| c.is_ascii_digit() || ":.,".contains(c))
    };
    let times = line.split_once("-->").or_else(|| line.split_once(','));
    times.is_some_and(|(start, end)| is_time(start.trim()) && end.split_whitespace().next().is_some_and(is_time))
}

/// The lines of each cue: those from its timing to the next blank line.
fn cue_lines(text: &str) -> Vec<Range<usize>> {
    let mut lines: Vec<Range<usize>> = Vec::new();
    let mut in_cue = false;
    for line in line_ranges(text) {
        if is_timing(&text[line.clone()]) {
            // With no blank line between cues, the last line was this one's number.
            lines.pop_if(|last| in_cue && text[last.clone()].trim().parse::<u32>().is_ok());
            in_cue = true;
        } else if line.is_empty() {
            in_cue = false;
        } else if in_cue {
            lines.push(line);
        }
    }
    lines
}

/// The stretches of a line that are outside brackets of any kind, without a leading dash or `NAME:`.
fn spoken_parts(text: &str, line: Range<usize>) -> Vec<Range<usize>> {
    let mut parts = Vec::new();
    let mut start = line.start;
    while start < line.end {
        let rest = &text[start..line.end];
        let length = rest.find(['<', '{', '[', '(', '♪']).unwrap_or(rest.len());
        let mut part = trimmed(text, start..start + length);
        if parts.is_empty() {
            part.start = part.end - without_speaker(&text[part.clone()]).len();
        }
        parts.extend(Some(part).filter(|part| !part.is_empty()));
        let aside = &rest[length..];
        start += length
            + match aside.find(['>', '}', ']', ')']) {
                _ if aside.starts_with('♪') => '♪'.len_utf8(),
                Some(closing) => closing + 1,
                None => aside.len(),
            };
    }
    parts
}

fn without_speaker(line: &str) -> &str {
    let line = line.trim_start_matches(['-', '–', '>', ' ']);
    let is_label = |name: &str| {
        name.starts_with(char::is_uppercase) && !name.contains(char::is_lowercase) && name.split(' ').count() <= 2
    };
    match line.split_once(':') {
        Some((name, speech)) if is_label(name) && !speech.starts_with(|c: char| c.is_ascii_digit()) => {
            speech.trim_start()
        }
        _ => line,
    }
}
