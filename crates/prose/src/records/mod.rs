//! Each layout of a file as one stream of documents' texts, not yet cleaned.

mod json;
mod plain;
mod table;

use std::collections::BTreeMap;

use errand_source::{Replaced, Text};
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::layout::Layout;

/// The names under which a record may give its document's id, in order of preference.
const ID_NAMES: [&str; 4] = ["id", "doc_id", "document", "name"];

/// One document as a row of a data frame holds it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    /// Its name. Without one it is named by its place.
    pub id: Option<String>,
    /// Its text. A record whose text is missing or blank is left out and counted.
    pub text: Option<String>,
    /// Anything else that is known about it, by name.
    pub fields: BTreeMap<String, String>,
}

impl From<String> for Record {
    fn from(text: String) -> Self {
        Self { text: Some(text), ..Self::default() }
    }
}

impl From<&str> for Record {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl<T: Into<Record>> From<Option<T>> for Record {
    fn from(text: Option<T>) -> Self {
        text.map(Into::into).unwrap_or_default()
    }
}

/// What a file gives next.
pub(crate) enum Entry {
    /// A whole document, which starts on `line` of the file. `place` names it if it has no id.
    Record { line: u64, place: u64, record: Record },
    /// The next part of a file that is one document. It starts on `line`, at code point `offset`.
    Block { line: u64, offset: u64, text: String },
}

/// A file in some layout.
pub(crate) trait Entries: Send {
    /// The next entry. After an error that [is confined to a record](Error::is_of_one_record), reading can go on.
    fn next(&mut self) -> Result<Option<Entry>, Error>;

    /// The warning for the bytes so far that could not be decoded, if one is due.
    fn replaced(&self) -> Option<Replaced>;
}

/// Starts reading `text`, whose records hold their texts under the name `field`.
pub(crate) fn open(text: Text, layout: Layout, field: &str) -> Result<Box<dyn Entries>, Error> {
    Ok(match layout {
        Layout::Story => Box::new(plain::Blocks::new(text)),
        Layout::Lines => Box::new(plain::LineDocuments::new(text)),
        Layout::JsonLines => Box::new(json::JsonLines::new(text, field)),
        Layout::Table => Box::new(table::Rows::new(text, field)?),
    })
}

/// Records that are already in memory.
pub(crate) struct InMemory {
    pub records: std::sync::Arc<[Record]>,
    pub next: usize,
}

impl Entries for InMemory {
    fn next(&mut self) -> Result<Option<Entry>, Error> {
        let Some(mut record) = self.records.get(self.next).cloned() else { return Ok(None) };
        let place = self.next as u64;
        self.next += 1;
        record.id.get_or_insert_with(|| place.to_string());
        Ok(Some(Entry::Record { line: place + 1, place, record }))
    }

    fn replaced(&self) -> Option<Replaced> {
        None
    }
}
