//! What a single line is, and where its columns are.

use std::ops::Range;

use errand_artifacts::{Span, Upos};

use super::{MISC, Row};
use crate::Format;
use crate::normalize::upos_of_tag;
use crate::scan::positions;

/// The key and value of a comment: `# key = value`, or `# key` with an empty value.
#[inline]
pub(crate) fn comment(line: &str) -> Option<(&str, &str)> {
    let body = line.strip_prefix('#').or_else(|| line.trim_start_matches('\u{feff}').strip_prefix('#'))?;
    let (key, value) = match body.bytes().position(|byte| byte == b'=') {
        Some(at) => (&body[..at], &body[at + 1..]),
        None => (body, ""),
    };
    Some((key.trim_ascii(), value.trim_ascii()))
}

/// The id, which may be empty, if this comment starts a document.
pub(super) fn document_mark<'a>((key, value): (&'a str, &'a str)) -> Option<&'a str> {
    let rest = key.strip_prefix("newdoc")?;
    match rest.trim_ascii_start() {
        "" | "id" | "_id" => Some(value),
        id if rest.starts_with(' ') && value.is_empty() => Some(id),
        _ => None,
    }
}

/// Whether the line is meant as a row, sound or not.
pub(super) fn is_row(line: &str) -> bool {
    comment(line).is_none() && (line.bytes().filter(|&byte| byte == b'\t').count() >= 6 || spaced(line).is_some())
}

/// The columns of a row whose tabs an editor or a web page turned into spaces.
pub(super) fn spaced(line: &str) -> Option<[&str; 10]> {
    exactly(line.split_ascii_whitespace()).filter(|row: &[&str; 10]| is_id(row[0]) && is_arc(row[6], row[7]))
}

/// The items, if there are `N`.
pub(super) fn exactly<'a, const N: usize>(mut items: impl Iterator<Item = &'a str>) -> Option<[&'a str; N]> {
    let mut found = [""; N];
    for slot in &mut found {
        *slot = items.next()?;
    }
    items.next().is_none().then_some(found)
}

/// The value of up to nine digits.
#[inline]
pub(super) fn number(digits: &[u8]) -> Option<u32> {
    if digits.is_empty() || digits.len() > 9 {
        return None;
    }
    digits.iter().try_fold(0, |sum, digit| digit.is_ascii_digit().then(|| sum * 10 + u32::from(digit - b'0')))
}

fn is_id(id: &str) -> bool {
    id.splitn(2, ['-', '.']).all(|part| number(part.as_bytes()).is_some())
}

fn is_arc(head: &str, label: &str) -> bool {
    (head == "_" || number(head.as_bytes()).is_some())
        && !label.is_empty()
        && label.bytes().all(|byte| byte.is_ascii_alphabetic() || b":_".contains(&byte))
}

/// Recognises rows even when many are damaged, but not a table of texts that happens to number its rows.
pub(crate) fn detect(head: &str) -> Option<Format> {
    let is_tag = |tag: &&str| Upos::from_name(tag) != Upos::Unknown || upos_of_tag(tag) != Upos::Unknown;
    let (mut lines, mut ten, mut seven, mut marked) = (0, 0, 0, false);
    for line in head.lines().map(str::trim_ascii_end).filter(|line| !line.is_empty()) {
        if let Some(entry @ (key, value)) = comment(line) {
            let standard = matches!(key, "sent_id" | "text" | "global.columns" | super::ENTITY_FIELDS);
            marked |= lines == 0 && (standard && !value.is_empty() || document_mark(entry).is_some());
            continue;
        }
        lines += 1;
        let row: Vec<&str> = line.split('\t').take(16).collect();
        if is_id(row[0]) && row.len() == 7 && is_arc(row[5], row[6]) && is_tag(&row[3]) {
            seven += 1;
        } else if is_id(row[0]) && row.len() > 2 {
            let plain = row.len() > 7 && is_arc(row[6], row[7]) && row[1].len() < 40;
            let unfilled = row.contains(&"_");
            // A table of reviews may well label them `POS`, but its texts have spaces.
            let tagged = row.iter().skip(2).take(3).any(is_tag) && row[1].len() < 40 && !row[1].contains(' ');
            ten += usize::from(plain && unfilled || tagged);
        } else {
            ten += usize::from(spaced(line).is_some_and(|row| row.contains(&"_")));
        }
        if lines == 200 {
            break;
        }
    }
    if seven > ten && seven * 3 >= lines {
        Some(Format::CoreNlpConll)
    } else {
        (marked || ten > 0 && ten * 3 >= lines).then_some(Format::Conllu)
    }
}

/// The columns of the row that starts `text`, if it has ten and is not at the very end.
pub(super) fn tabbed_row(text: &[u8]) -> Option<Row> {
    let mut windows = text.as_chunks().0.iter().map(|window| positions(window, [b'\t', b'\n']));
    let (mut row, mut start, mut base, mut ends) = (Row::default(), 0, 0, windows.next()?);
    for (index, column) in row.iter_mut().enumerate() {
        while ends == 0 {
            (base, ends) = (base + 64, windows.next()?);
        }
        *column = Span { start, end: base + ends.trailing_zeros() };
        (start, ends) = (column.end + 1, ends & (ends - 1));
        if (text[column.end as usize] == b'\n') != (index == MISC) {
            return None;
        }
    }
    Some(row)
}

/// Where `part`, a slice of `whole`, lies in it.
pub(super) fn place(whole: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - whole.as_ptr().addr();
    start..start + part.len()
}
