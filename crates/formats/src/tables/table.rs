//! A [table of any kind](errand_source::Table), with the numbers and the errors of errand's own tables.

use std::borrow::BorrowMut;

use errand_source::Text;
pub use errand_source::{Column, Row};

use crate::Error;
use crate::export::escape::unguard;

/// The rows under a header, read as a stream. It owns or borrows its [`Text`].
pub struct Table<T>(errand_source::Table<T>);

impl<T: BorrowMut<Text>> Table<T> {
    /// Finds the header that has one of the names of each `required` column, and returns those columns. If there is
    /// no such header, the error gives `remedy`.
    pub fn open<const N: usize>(
        text: T,
        required: [&[&str]; N],
        remedy: &'static str,
    ) -> Result<(Self, [Column; N]), Error> {
        let (table, columns) = errand_source::Table::open(text, required, remedy)?;
        Ok((Self(table), columns))
    }

    /// The column that has the first of `names` that any has.
    pub fn column(&self, names: &[&str]) -> Option<Column> {
        self.0.column(names)
    }

    /// The next row that holds anything, without the apostrophes that keep a spreadsheet from running its cells.
    pub fn next_row(&mut self) -> Result<Option<Row>, Error> {
        let mut row = self.0.next_row()?;
        for cell in row.iter_mut().flat_map(|row| &mut row.cells).filter(|cell| cell.starts_with('\'')) {
            *cell = unguard(cell).into();
        }
        Ok(row)
    }

    /// The error for a row that cannot be used.
    pub fn error(&self, row: &Row, problem: impl Into<String>, remedy: &'static str) -> Error {
        Error::Line { file: self.0.text().name().to_string(), line: row.line, problem: problem.into(), remedy }
    }

    /// The error for a table that lacks what is `wanted`.
    pub fn nothing(&self, wanted: &'static str, remedy: &'static str) -> Error {
        Error::Nothing { file: self.0.text().name().to_string(), wanted, remedy }
    }

    /// The whole number in `column`, which may be written "1234", "1234.0", "1,234" or "1 234".
    pub fn number(&self, row: &Row, column: Column) -> Result<u32, Error> {
        whole_number(row.get(column)).ok_or_else(|| {
            let heading = self.0.headings().find(|(own, _)| *own == column).map_or("", |(_, heading)| heading);
            let problem = format!("{:?} in the column `{heading}` is not a whole number", row.get(column));
            self.error(row, problem, "write it in plain digits")
        })
    }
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
