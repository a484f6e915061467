//! A table with a column of texts.

use errand_formats::tables::{Column, Table};
use errand_source::{Replaced, Text};

use super::{Entries, Entry, ID_NAMES, Record};
use crate::Error;

pub(super) struct Rows {
    table: Table<Text>,
    text: Column,
    id: Option<Column>,
}

impl Rows {
    pub fn new(text: Text, field: &str) -> Result<Self, Error> {
        let remedy = "head the column of stories `text`, or give its heading with --text-field";
        let (table, [text]) = Table::open(text, [&[field]], remedy)?;
        let id = table.column(&ID_NAMES).filter(|id| *id != text);
        Ok(Self { table, text, id })
    }
}

impl Entries for Rows {
    fn next(&mut self) -> Result<Option<Entry>, Error> {
        let Some(row) = self.table.next_row()? else { return Ok(None) };
        let mut record = Record::from(row.untrimmed(self.text));
        record.id = self.id.map(|id| row.get(id).to_owned());
        for (column, heading) in self.table.headings() {
            if column != self.text && Some(column) != self.id && !heading.is_empty() && !row.get(column).is_empty() {
                record.fields.insert(heading.into(), row.get(column).into());
            }
        }
        Ok(Some(Entry::Record { line: row.line, place: row.line, record }))
    }

    fn replaced(&self) -> Option<Replaced> {
        self.table.text().replaced()
    }
}
