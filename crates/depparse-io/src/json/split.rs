//! The ends of the objects in a stream of JSON, found by counting brackets outside strings.

use super::Piece;
use crate::error::Flaw;
use crate::limits;
use crate::names::count_lines;
use crate::scan::positions;

/// Scans each byte once, however many reads a document takes.
pub(crate) struct Splitter {
    /// The offset of the first byte not yet scanned.
    at: usize,
    open: Option<Open>,
    pieces: Vec<Piece>,
    documents: u64,
    /// Whether a document has ended on the line where it began, as in JSON Lines.
    seen_line: bool,
    /// Whether a list around the documents is open.
    in_list: bool,
}

/// The document being scanned.
struct Open {
    start: usize,
    /// Zero if it does not start with a brace. It then ends with its line.
    depth: usize,
    in_string: bool,
    one_line: bool,
}

impl Open {
    /// Passes over blocks of 64 bytes in which the document cannot end, and says how many bytes that was.
    fn pass_over(&mut self, text: &[u8]) -> usize {
        let (blocks, _) = text.as_chunks();
        let passed = blocks.iter().take_while(|block| {
            let care = if self.one_line { positions(block, *b"\\\n") } else { positions(block, *b"\\") };
            // A running exclusive or of the quotes has a bit for each byte within a string.
            let inside = [1, 2, 4, 8, 16, 32].iter().fold(positions(block, *b"\""), |bits, shift| bits ^ bits << shift);
            let outside = if self.in_string { inside } else { !inside };
            let [opening, closing] =
                [*b"{[", *b"}]"].map(|pair| (positions(block, pair) & outside).count_ones() as usize);
            let plain = care == 0 && closing < self.depth && self.depth + opening <= limits::NESTING;
            if plain {
                (self.depth, self.in_string) = (self.depth + opening - closing, outside >> 63 == 0);
            }
            plain
        });
        passed.count() * 64
    }
}

impl Splitter {
    pub fn new() -> Self {
        Self { at: 0, open: None, pieces: Vec::new(), documents: 0, seen_line: false, in_list: false }
    }

    /// The length and the documents of the next batch in `pending`, which starts on `line`; `None` if more text is needed.
    pub fn cut(&mut self, pending: &[u8], line: u64, last: bool) -> Result<Option<(usize, Vec<Piece>)>, Flaw> {
        // A line end is judged by the byte after it.
        let end = if last { pending.len() } else { pending.len() - 1 };
        while self.at < end {
            match self.open.take() {
                None => self.between(pending[self.at]),
                Some(open) => self.within(open, pending, end).map_err(|()| {
                    let cause = format!(
                        "values are nested deeper than the limit of {}; this is no parser's output",
                        limits::NESTING
                    );
                    Flaw::new(line + count_lines(&pending[..self.at]), cause)
                })?,
            }
        }
        let end = if last {
            if let Some(open) = self.open.take() {
                self.close(&open, pending.len(), self.seen_line && !self.in_list);
            } else if self.in_list {
                // The list was cut short between two documents. An empty piece fails as a cut one does.
                self.pieces.push(Piece { bytes: end..end, number: self.documents + 1, among_lines: false });
            }
            pending.len()
        } else if let Some(piece) = self.pieces.last() {
            piece.bytes.end
        } else {
            return Ok(None);
        };
        self.at = self.at.saturating_sub(end);
        self.open.iter_mut().for_each(|open| open.start -= end);
        Ok(Some((end, std::mem::take(&mut self.pieces))))
    }

    fn between(&mut self, byte: u8) {
        match byte {
            b'[' | b']' => self.in_list = byte == b'[',
            // The last three are a byte-order mark, which joined files have in their midst.
            ..=b' ' | b',' | 0xef | 0xbb | 0xbf => {}
            // Not the start of a character.
            0x80..0xc0 => {}
            _ => {
                let depth = usize::from(byte == b'{');
                // The bracket of a log line such as `[main] INFO` opens no list.
                self.in_list &= depth > 0;
                self.open = Some(Open { start: self.at, depth, in_string: false, one_line: true });
            }
        }
        self.at += 1;
    }

    /// Scans to the end of the open document, or to `end`. Fails if it is nested too deep.
    fn within(&mut self, mut open: Open, text: &[u8], end: usize) -> Result<(), ()> {
        let (mut at, mut careful_until) = (self.at, 0);
        while at < end {
            if at >= careful_until {
                at += open.pass_over(&text[at..end]);
                careful_until = at + 64;
                continue;
            }
            let byte = text[at];
            at += 1;
            match byte {
                b'\n' if open.one_line => {
                    if open.depth == 0 || self.is_cut_line(&open, text, at) {
                        self.at = at;
                        self.close(&open, at - 1, true);
                        return Ok(());
                    }
                    open.one_line = false;
                }
                _ if open.depth == 0 => {}
                b'"' => open.in_string = !open.in_string,
                b'\\' if open.in_string => at += usize::from(matches!(text.get(at), Some(b'"' | b'\\'))),
                _ if open.in_string => {}
                b'{' | b'[' if open.depth == limits::NESTING => {
                    self.at = at;
                    return Err(());
                }
                b'{' | b'[' => open.depth += 1,
                b'}' | b']' if open.depth == 1 => {
                    self.at = at;
                    let others = self.documents > 0 || text[at..].trim_ascii_start().starts_with(b"{");
                    self.close(&open, at, open.one_line && others);
                    self.seen_line |= open.one_line;
                    return Ok(());
                }
                b'}' | b']' => open.depth -= 1,
                _ => {}
            }
        }
        (self.at, self.open) = (at, Some(open));
        Ok(())
    }

    /// Whether the first line of a document, which ends before `next`, is a line of JSON Lines that was cut short.
    fn is_cut_line(&self, open: &Open, text: &[u8], next: usize) -> bool {
        let goes_on = !open.in_string && matches!(text[..next].trim_ascii_end().last(), Some(b'[' | b',' | b':'));
        text.get(next) == Some(&b'{') && (self.seen_line || !goes_on)
    }

    fn close(&mut self, open: &Open, end: usize, among_lines: bool) {
        self.documents += 1;
        let among_lines = among_lines && open.one_line;
        self.pieces.push(Piece { bytes: open.start..end, number: self.documents, among_lines });
    }
}
