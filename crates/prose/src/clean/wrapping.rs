//! From lines to paragraphs: a single line end is a space, and a blank line ends a sentence.

use crate::aligned::Edit;
use crate::lines::line_ranges;
use crate::passage::trimmed;

pub(super) fn unwrap_lines(text: &str) -> Vec<Edit> {
    let lines: Vec<_> = line_ranges(text).map(|line| trimmed(text, line)).collect();
    let mut edits = Vec::new();
    for pair in lines.windows(2).filter(|pair| !pair[0].is_empty() && !pair[1].is_empty()) {
        let wrapped = text[pair[0].clone()].strip_suffix('-').is_some_and(|rest| rest.ends_with(char::is_alphabetic));
        edits.push(Edit::replace(pair[0].end..pair[1].start, if wrapped { "" } else { " " }));
    }
    edits
}
