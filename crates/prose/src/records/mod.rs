//! Each layout of a file as one stream of documents' texts, not yet cleaned.

mod json;
mod parquet;
mod plain;
mod table;
mod zipped;

use std::collections::{BTreeMap, VecDeque};
use std::io::Read;
use std::sync::Arc;

use errand_source::{Replaced, Source, Text};
use serde::{Deserialize, Serialize};

use crate::clean::Markup;
use crate::layout::Layout;
use crate::{Container, Error, MAX_WHOLE_BYTES};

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

impl Record {
    /// The record with these named `values`, among which its text is called `field`. Names match in any case.
    fn of_values(mut values: BTreeMap<String, String>, field: &str) -> Self {
        let mut take = |name: &str| {
            let key = values
                .keys()
                .find(|key| *key == name)
                .or_else(|| values.keys().find(|key| key.eq_ignore_ascii_case(name)));
            values.remove(&key?.clone())
        };
        let text = take(field);
        let id = ID_NAMES.into_iter().find_map(take);
        Self { id, text, fields: values }
    }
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
    Block { line: u64, offset: u64, text: String, markup: Markup },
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
        Layout::Story(markup) => Box::new(plain::Blocks::new(text, markup)),
        Layout::Lines => Box::new(plain::LineDocuments::new(text)),
        Layout::JsonLines => Box::new(json::JsonLines::new(text, field)),
        Layout::Json => Box::new(json::read(text, field)?),
        Layout::Table => Box::new(table::Rows::new(text, field)?),
    })
}

/// Starts reading `source`, which is a `container`.
pub(crate) fn open_container(source: &Source, container: Container, field: &str) -> Result<Box<dyn Entries>, Error> {
    let file = source.seekable()?;
    Ok(match container {
        Container::Parquet => Box::new(parquet::Rows::new(file, source.name(), field)?),
        Container::Zip => {
            let (text, markup) = zipped::read(file, source.name())?;
            Box::new(Listed { entries: [Ok(Entry::Block { line: 1, offset: 0, text, markup })].into(), replaced: None })
        }
    })
}

/// All of `stream`, which belongs to `file`.
fn read_whole(stream: impl Read, file: &Arc<str>) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let read = stream.take(MAX_WHOLE_BYTES as u64 + 1).read_to_end(&mut bytes);
    if read.map_err(|error| errand_source::Error::io(file, error))? > MAX_WHOLE_BYTES {
        return Err(Error::TooLarge(file.clone()));
    }
    Ok(bytes)
}

/// The entries of a file that was read as a whole.
struct Listed {
    entries: VecDeque<Result<Entry, Error>>,
    replaced: Option<Replaced>,
}

impl Entries for Listed {
    fn next(&mut self) -> Result<Option<Entry>, Error> {
        self.entries.pop_front().transpose()
    }

    fn replaced(&self) -> Option<Replaced> {
        self.replaced.clone()
    }
}

/// Records that are already in memory.
pub(crate) struct InMemory {
    pub records: Arc<[Record]>,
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
