//! JSON Lines.

use errand_source::{Replaced, Text};
use serde_json::{Map, Value};

use super::{Entries, Entry, ID_NAMES, Record};
use crate::Error;
use crate::lines::Lines;

pub(super) struct JsonLines {
    lines: Lines,
    field: String,
}

impl JsonLines {
    pub fn new(text: Text, field: &str) -> Self {
        Self { lines: Lines::new(text), field: field.into() }
    }
}

impl Entries for JsonLines {
    fn next(&mut self) -> Result<Option<Entry>, Error> {
        let file = self.lines.text().name().clone();
        while let Some((line, json)) = self.lines.next()? {
            if json.trim().is_empty() {
                continue;
            }
            let object = serde_json::from_str(json).map_err(|error| Error::Json {
                file: file.clone(),
                line,
                cause: error.to_string(),
            })?;
            let record = record(object, &self.field).map_err(|names| Error::NoField {
                file,
                line,
                field: self.field.clone(),
                names,
            })?;
            return Ok(Some(Entry::Record { line, place: line, record }));
        }
        Ok(None)
    }

    fn replaced(&self) -> Option<Replaced> {
        self.lines.text().replaced()
    }
}

/// The record in `object`, or the names that it has if none is a `field` of text.
fn record(mut object: Map<String, Value>, field: &str) -> Result<Record, Vec<String>> {
    let text = match take(&mut object, field) {
        Some(Value::String(text)) => Some(text),
        Some(Value::Null) => None,
        _ => return Err(object.keys().take(20).cloned().collect()),
    };
    let id = ID_NAMES.iter().find_map(|name| take(&mut object, name)).and_then(as_text);
    let fields = object.into_iter().filter_map(|(name, value)| Some((name, as_text(value)?)));
    Ok(Record { id, text, fields: fields.collect() })
}

/// Removes the value called `name`, in any case.
fn take(object: &mut Map<String, Value>, name: &str) -> Option<Value> {
    object.remove(name).or_else(|| {
        let key = object.keys().find(|key| key.eq_ignore_ascii_case(name))?.clone();
        object.remove(&key)
    })
}

/// A string as it is, and anything else but null as JSON.
fn as_text(value: Value) -> Option<String> {
    match value {
        Value::Null => None,
        Value::String(text) => Some(text),
        other => Some(other.to_string()),
    }
}
