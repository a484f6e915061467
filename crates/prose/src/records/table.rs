//! A CSV or TSV table with a column of texts.

use errand_source::{Column, Replaced, Table, Text};

use super::{Entries, Entry, ID_NAMES, Record};
use crate::Error;

/// How R, pandas, Excel and databases write a missing value.
const MISSING: [&str; 8] = ["NA", "NaN", "nan", "<NA>", "N/A", "#N/A", "NULL", "\\N"];

pub(super) struct Rows {
    table: Table<Text>,
    text: Column,
    id: Option<Column>,
    /// The other columns, with their names.
    others: Vec<(Column, String)>,
}

impl Rows {
    pub fn new(text: Text, field: &str) -> Result<Self, Error> {
        let remedy = "head the column of stories `text`, or give its heading with --text-field";
        let (table, [text]) = Table::open(text, [&[field]], remedy)?;
        let id = table.column(&ID_NAMES).filter(|id| *id != text);
        let mut others = Vec::new();
        for (number, (column, heading)) in table.headings().enumerate() {
            // pandas and R write their row names first, with no heading.
            let name = if number == 0 && heading.is_empty() { "index" } else { heading };
            if column != text && Some(column) != id && !name.is_empty() {
                others.push((column, name.to_owned()));
            }
        }
        Ok(Self { table, text, id, others })
    }
}

impl Entries for Rows {
    fn next(&mut self) -> Result<Option<Entry>, Error> {
        let Some(row) = self.table.next_row()? else { return Ok(None) };
        let present = |cell: &str| (!MISSING.contains(&cell.trim())).then(|| cell.to_owned());
        let filled = self.others.iter().filter(|(column, _)| !row.get(*column).is_empty());
        let record = Record {
            id: self.id.and_then(|id| present(row.get(id))),
            text: present(row.untrimmed(self.text)),
            fields: filled.map(|(column, name)| (name.clone(), row.get(*column).to_owned())).collect(),
        };
        Ok(Some(Entry::Record { line: row.line, place: row.line, record }))
    }

    fn replaced(&self) -> Option<Replaced> {
        self.table.text().replaced()
    }
}
