//! The one reader of TSV and CSV.
//!
//! The header settles everything: it is the first line that, cut at some separator, names the required columns.
//! That finds the separator without guessing, and skips any title above it.

use std::borrow::BorrowMut;
use std::cmp::Reverse;
use std::io::Read;
use std::sync::Arc;

use crate::cells::{Cut, first_row, line_ends};
use crate::{Error, Text};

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
    header: Header,
}

#[derive(Default)]
struct Header {
    separator: u8,
    headings: Vec<String>,
    /// The headings as they are compared.
    keys: Vec<String>,
}

impl Header {
    fn new(headings: Vec<String>, separator: u8) -> Self {
        Self { separator, keys: headings.iter().map(|heading| key(heading)).collect(), headings }
    }

    fn column(&self, names: &[&str]) -> Option<Column> {
        names.iter().find_map(|name| self.keys.iter().position(|own| *own == key(name))).map(Column)
    }

    /// Joined tables repeat their header. In a table of one column, such a row may be data.
    fn is_repeated_by(&self, row: &Row) -> bool {
        let same = |(cell, name): (&String, &String)| cell.len() < 64 && key(cell) == *name;
        self.keys.len() > 1 && row.cells.len() == self.keys.len() && row.cells.iter().zip(&self.keys).all(same)
    }
}

/// A table that cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum TableError {
    /// The bytes could not be read.
    #[error(transparent)]
    Source(#[from] Error),
    /// No line names the required columns.
    #[error("{file}: found no header row; {remedy}")]
    NoHeader {
        /// The file's name.
        file: Arc<str>,
        /// What to do.
        remedy: &'static str,
    },
    /// A row has more cells than the header. The rows after it can still be read.
    #[error(
        "{file}:{line}: the row has {cells} cells and the header {columns}; put double quotes around a cell that holds the separator"
    )]
    Ragged {
        /// The file's name.
        file: Arc<str>,
        /// The line on which the row starts.
        line: u64,
        /// The number of its cells.
        cells: usize,
        /// The number of the header's.
        columns: usize,
    },
    /// A row has no end in sight.
    #[error("{file}:{line}: the row is longer than {} MiB; close its quote, or split it", ROW_LIMIT >> 20)]
    LongRow {
        /// The file's name.
        file: Arc<str>,
        /// The line on which the row starts.
        line: u64,
    },
}

/// One row of a [`Table`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// The line on which it starts, counted from 1.
    pub line: u64,
    /// Its cells as they are written, without their quotes.
    pub cells: Vec<String>,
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
    ) -> Result<(Self, [Column; N]), TableError> {
        let mut table =
            Self { text, buffer: Vec::new(), start: 0, complete: false, line: 1, header: Header::default() };
        table.refill()?;
        while table.start < table.buffer.len() {
            let rest = &table.buffer[table.start..];
            let mut length = memchr::memchr2(b'\n', b'\r', rest).map_or(rest.len(), |end| end + 1);
            length += usize::from(rest[length - 1..].starts_with(b"\r\n"));
            let is_quoted = rest.starts_with(b"\"");
            let candidates = SEPARATORS.iter().filter_map(|&separator| {
                let header = Header::new(first_row(&rest[..length], separator, true)?.cells, separator);
                let columns: Option<Vec<Column>> = required.iter().map(|names| header.column(names)).collect();
                Some((header, <[Column; N]>::try_from(columns?).ok()?))
            });
            // Cut at tabs, pandas' `,text` is one heading that passes for `text`. The right separator gives more.
            let best = candidates.min_by_key(|(header, _)| Reverse(header.headings.len()));
            table.advance(length);
            if let Some((header, mut columns)) = best {
                table.header = header;
                if is_quoted && table.has_unheaded_row_names() {
                    table.header =
                        Header::new([vec![String::new()], table.header.headings].concat(), table.header.separator);
                    columns.iter_mut().for_each(|column| column.0 += 1);
                }
                return Ok((table, columns));
            }
        }
        Err(TableError::NoHeader { file: table.text().name().clone(), remedy })
    }

    /// R's `write.table` starts each row with its quoted number, and gives that column not even an empty heading.
    fn has_unheaded_row_names(&self) -> bool {
        let rest = &self.buffer[self.start..];
        let first = first_row(rest, self.header.separator, self.complete);
        rest.starts_with(b"\"1\"") && first.is_some_and(|row| row.cells.len() == self.header.headings.len() + 1)
    }

    /// The text being read.
    pub fn text(&self) -> &Text {
        self.text.borrow()
    }

    /// The column that has the first of `names` that any has.
    pub fn column(&self, names: &[&str]) -> Option<Column> {
        self.header.column(names)
    }

    /// Each column with its heading.
    pub fn headings(&self) -> impl Iterator<Item = (Column, &str)> {
        self.header.headings.iter().enumerate().map(|(index, heading)| (Column(index), heading.trim()))
    }

    /// The next row that holds anything.
    pub fn next_row(&mut self) -> Result<Option<Row>, TableError> {
        while !(self.complete && self.start == self.buffer.len()) {
            let Some(Cut { cells, length }) =
                first_row(&self.buffer[self.start..], self.header.separator, self.complete)
            else {
                self.refill()?;
                continue;
            };
            let row = Row { line: self.line, cells };
            self.advance(length);
            let filled = row.cells.iter().rposition(|cell| !cell.trim().is_empty()).map_or(0, |last| last + 1);
            let columns = self.header.headings.len();
            if filled > columns {
                return Err(TableError::Ragged {
                    file: self.text().name().clone(),
                    line: row.line,
                    cells: filled,
                    columns,
                });
            }
            if filled > 0 && !self.header.is_repeated_by(&row) {
                return Ok(Some(row));
            }
        }
        Ok(None)
    }

    fn advance(&mut self, length: usize) {
        self.line += line_ends(&self.buffer[self.start..][..length]);
        self.start += length;
    }

    /// At least doubles the unread text, so that cutting a long row again costs linear time in all.
    fn refill(&mut self) -> Result<(), TableError> {
        self.buffer.drain(..std::mem::take(&mut self.start));
        if self.buffer.len() >= ROW_LIMIT {
            return Err(TableError::LongRow { file: self.text().name().clone(), line: self.line });
        }
        let wanted = self.buffer.len().max(WINDOW);
        let read = self.text.borrow_mut().take(wanted as u64).read_to_end(&mut self.buffer);
        self.complete = read.map_err(|error| Error::io(self.text().name(), error))? < wanted;
        Ok(())
    }
}

fn key(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
