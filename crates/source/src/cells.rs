//! Cuts one row of a table into cells.
//!
//! Spreadsheets quote as RFC 4180 says, but people and scripts also write tables in which a quote is only a quote.
//! So a cell is quoted only if it ends where its closing quote does. The `csv` crate would instead let one stray
//! quote swallow the rest of the file.

/// A row and the bytes that it took.
pub(crate) struct Cut {
    pub(crate) cells: Vec<String>,
    pub(crate) length: usize,
}

/// The first row of `text`, or `None` if more text could change it. With `complete`, there is no more.
pub(crate) fn first_row(text: &[u8], separator: u8, complete: bool) -> Option<Cut> {
    let (mut cells, mut at) = (Vec::new(), 0);
    loop {
        let rest = &text[at..];
        let (cell, length) = match quoted_length(rest, separator, complete)? {
            Some(length) => {
                let quoted = rest[..length].trim_ascii();
                (String::from_utf8_lossy(&quoted[1..quoted.len() - 1]).replace("\"\"", "\""), length)
            }
            None => {
                let length = memchr::memchr3(separator, b'\n', b'\r', rest).or(complete.then_some(rest.len()))?;
                (String::from_utf8_lossy(&rest[..length]).into_owned(), length)
            }
        };
        cells.push(cell);
        at += length;
        match text[at..] {
            [b'\r', b'\n', ..] => return Some(Cut { cells, length: at + 2 }),
            [b'\r'] if !complete => return None,
            [b'\r' | b'\n', ..] => return Some(Cut { cells, length: at + 1 }),
            [] => return Some(Cut { cells, length: at }),
            _ => at += 1,
        }
    }
}

/// The length of the cell at the start of `text`, if it is a quoted one; the outer `None` asks for more text.
fn quoted_length(text: &[u8], separator: u8, complete: bool) -> Option<Option<usize>> {
    let spaces = |at: usize| at + text[at..].iter().take_while(|&&byte| byte == b' ').count();
    let mut at = spaces(0);
    if text.get(at) != Some(&b'"') {
        return Some(None);
    }
    loop {
        let Some(distance) = memchr::memchr(b'"', &text[at + 1..]) else { return complete.then_some(None) };
        at += distance + 2;
        if text.get(at) != Some(&b'"') {
            break;
        }
    }
    let end = spaces(at);
    let closed = match text.get(end) {
        Some(&next) => [separator, b'\n', b'\r'].contains(&next),
        None => complete.then_some(true)?,
    };
    Some(closed.then_some(end))
}

/// The number of line ends in `text`, of any convention.
pub(crate) fn line_ends(text: &[u8]) -> u64 {
    memchr::memchr2_iter(b'\n', b'\r', text).filter(|&at| !text[at..].starts_with(b"\r\n")).count() as u64
}
