//! The one reader of TSV and CSV.
//!
//! The header settles everything: it is the first line that, cut at some separator, names the required columns.
//! That finds the separator without guessing, and skips any title above it.

use std::borrow::BorrowMut;
use std::io::Read;

use errand_source::Text;

use super::cells::{Cut, first_row, line_ends};
use crate::Error;

const SEPARATORS: [u8; 4] = *b"\t,;|";

/// The header must be within this many bytes of the start.
const WINDOW: usize = 1 << 16;

/// The most bytes in one row. A cell may hold a whole book.
const ROW_LIMIT: usize = 1 << 26;

/// A column's place in a [`Table`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Column(usize);

/// The rows under a header, read as a stream. Empty rows and repeats of the header are skipped.
/// It owns or borrows its [`Text`].
pub struct Table<T> {
    text: T,
    buffer: Vec<u8>,
    start: usize,
    complete: bool,
    line: u64,
    separator: u8,
    header: Vec<String>,
    headings: Vec<String>,
}

/// One row of a [`Table`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// The line on which it starts, counted from 1.
    pub line: u64,
    cells: Vec<String>,
}

impl Row {
    /// The cell in `column`, without the spaces around it. A short row has empty cells.
    pub fn get(&self, column: Column) -> &str {
        self.untrimmed(column).trim()
    }

    /// The cell in `column` as it is written.
    pub fn untrimmed(&self, column: Column) -> &str {
        self.cells.get(column.0).map_or("", String::as_str)
    }
}

impl<T: BorrowMut<Text>> Table<T> {
    /// Finds the header that has one of the names of each `required` column, and returns those columns. Names are
    /// compared by their letters and digits, in lower case. If there is no such header, the error gives `remedy`.
    pub fn open<const N: usize>(
        text: T,
        required: [&[&str]; N],
        remedy: &'static str,
    ) -> Result<(Self, [Column; N]), Error> {
        let mut table = Self {
            text,
            buffer: Vec::new(),
            start: 0,
            complete: false,
            line: 1,
            separator: 0,
            header: Vec::new(),
            headings: Vec::new(),
        };
        table.refill()?;
        while table.start < table.buffer.len() {
            let rest = &table.buffer[table.start..];
            let mut line = memchr::memchr2(b'\n', b'\r', rest).map_or(rest.len(), |end| end + 1);
            line += usize::from(rest[line - 1..].starts_with(b"\r\n"));
            for separator in SEPARATORS {
                let cells = first_row(&rest[..line], separator, true).map_or(Vec::new(), |cut| cut.cells);
                table.header = cells.iter().map(|cell| key(cell)).collect();
                let found: Option<Vec<Column>> = required.iter().map(|names| table.column(names)).collect();
                if let Some(Ok(columns)) = found.map(<[Column; N]>::try_from) {
                    table.separator = separator;
                    table.headings = cells;
                    table.advance(line);
                    return Ok((table, columns));
                }
            }
            table.advance(line);
        }
        Err(table.nothing("header row", remedy))
    }

    /// The text being read.
    pub fn text(&self) -> &Text {
        self.text.borrow()
    }

    /// The column that has the first of `names` that any has.
    pub fn column(&self, names: &[&str]) -> Option<Column> {
        names.iter().find_map(|name| self.header.iter().position(|own| *own == key(name))).map(Column)
    }

    /// Each column with its heading.
    pub fn headings(&self) -> impl Iterator<Item = (Column, &str)> {
        self.headings.iter().enumerate().map(|(index, heading)| (Column(index), heading.trim()))
    }

    /// The next row that holds anything.
    pub fn next_row(&mut self) -> Result<Option<Row>, Error> {
        while !(self.complete && self.start == self.buffer.len()) {
            let Some(Cut { cells, length }) = first_row(&self.buffer[self.start..], self.separator, self.complete)
            else {
                self.refill()?;
                continue;
            };
            let row = Row { line: self.line, cells };
            self.advance(length);
            let filled = row.cells.iter().rposition(|cell| !cell.trim().is_empty()).map_or(0, |last| last + 1);
            if filled > self.header.len() {
                let problem = format!("the row has {filled} cells and the header {}", self.header.len());
                return Err(self.error(&row, problem, "put double quotes around a cell that holds the separator"));
            }
            if filled > 0 && !self.is_header(&row) {
                return Ok(Some(row));
            }
        }
        Ok(None)
    }

    /// The error for a row that cannot be used.
    pub fn error(&self, row: &Row, problem: impl Into<String>, remedy: &'static str) -> Error {
        Error::Line { file: self.text().name().to_string(), line: row.line, problem: problem.into(), remedy }
    }

    /// The error for a table that lacks what is `wanted`.
    pub fn nothing(&self, wanted: &'static str, remedy: &'static str) -> Error {
        Error::Nothing { file: self.text().name().to_string(), wanted, remedy }
    }

    /// The whole number in `column`, which may be written "1234", "1234.0", "1,234" or "1 234".
    pub fn number(&self, row: &Row, column: Column) -> Result<u32, Error> {
        whole_number(row.get(column)).ok_or_else(|| {
            let problem =
                format!("{:?} in the column `{}` is not a whole number", row.get(column), self.header[column.0]);
            self.error(row, problem, "write it in plain digits")
        })
    }

    /// Joined tables repeat their header. In a table of one column, such a row may be data.
    fn is_header(&self, row: &Row) -> bool {
        let same = |(cell, name): (&String, &String)| cell.len() < 64 && key(cell) == *name;
        self.header.len() > 1 && row.cells.len() == self.header.len() && row.cells.iter().zip(&self.header).all(same)
    }

    fn advance(&mut self, length: usize) {
        self.line += line_ends(&self.buffer[self.start..][..length]);
        self.start += length;
    }

    /// At least doubles the unread text, so that cutting a long row again costs linear time in all.
    fn refill(&mut self) -> Result<(), Error> {
        self.buffer.drain(..std::mem::take(&mut self.start));
        if self.buffer.len() >= ROW_LIMIT {
            let row = Row { line: self.line, cells: Vec::new() };
            return Err(self.error(&row, "the row is longer than 64 MiB", "close its quote, or split it"));
        }
        let wanted = self.buffer.len().max(WINDOW);
        let read = self.text.borrow_mut().take(wanted as u64).read_to_end(&mut self.buffer);
        self.complete = read.map_err(|error| errand_source::Error::io(self.text().name(), error))? < wanted;
        Ok(())
    }
}

fn key(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn whole_number(cell: &str) -> Option<u32> {
    if cell.contains(['e', 'E']) {
        return cell
            .parse()
            .ok()
            .filter(|&number: &f64| f64::from(number as u32) == number)
            .map(|number| number as u32);
    }
    // "1.000" is one or a thousand, so a fraction of three zeros is not dropped.
    let whole = [".0", ".00", ",0", ",00"].iter().find_map(|zeros| cell.strip_suffix(zeros)).unwrap_or(cell);
    let mut groups = whole.split([',', ' ', '\u{a0}', '\u{202f}', '\'']);
    let first = groups.next()?.parse().ok()?;
    groups.try_fold(first, |total: u32, group| {
        total.checked_mul(1000)?.checked_add(group.parse().ok().filter(|_| group.len() == 3 && total > 0)?)
    })
}
