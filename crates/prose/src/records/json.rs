//! JSON Lines, and JSON in the layouts that pandas and other programs write.

use std::collections::VecDeque;
use std::sync::Arc;

use errand_source::{Replaced, Text};
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::{Entries, Entry, Listed, Record, read_whole};
use crate::Error;
use crate::lines::Lines;

type Object = Map<String, Value>;

/// A file with one object a line.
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
            // Files that were joined have a byte-order mark in their midst.
            let json = json.trim_start_matches('\u{feff}');
            if json.trim().is_empty() {
                continue;
            }
            let object = serde_json::from_str(json).or_else(|_| serde_json::from_str(&without_nan(json)));
            let object = object.map_err(|error| Error::Json { file: file.clone(), line, cause: error.to_string() })?;
            let record = record(object, &self.field, &file, line)?;
            return Ok(Some(Entry::Record { line, place: line, record }));
        }
        Ok(None)
    }

    fn replaced(&self) -> Option<Replaced> {
        self.lines.text().replaced()
    }
}

/// The records of a JSON file that is not JSON Lines. One that has no line of its own is said to be on the line of
/// its number.
pub(super) fn read(mut text: Text, field: &str) -> Result<Listed, Error> {
    let file = text.name().clone();
    let json = without_nan(&String::from_utf8_lossy(&read_whole(&mut text, &file)?));
    let damaged =
        |error: serde_json::Error| Error::Damaged { file: file.clone(), format: "JSON", cause: error.to_string() };
    let mut entries = VecDeque::new();
    let mut add = |row: Value, line: Option<u64>| {
        let place = entries.len() as u64 + 1;
        let line = line.unwrap_or(place);
        let record = match row {
            Value::Object(object) => record(object, field, &file, line),
            Value::String(text) => Ok(text.into()),
            Value::Null => Ok(Record::default()),
            _ => record(Object::new(), field, &file, line),
        };
        entries.push_back(record.map(|record| Entry::Record { line, place, record }));
    };

    let (mut line, mut counted) = (1, 0);
    for value in serde_json::Deserializer::from_str(&json).into_iter::<&RawValue>() {
        let value = value.map_err(damaged)?.get();
        if !value.starts_with('[') {
            rows(serde_json::from_str(value).map_err(damaged)?, field).into_iter().for_each(|row| add(row, None));
            continue;
        }
        for row in serde_json::from_str::<Vec<&RawValue>>(value).map_err(damaged)? {
            let offset = row.get().as_ptr().addr() - json.as_ptr().addr();
            line += json[counted..offset].matches('\n').count() as u64;
            counted = offset;
            add(serde_json::from_str(row.get()).map_err(damaged)?, Some(line));
        }
    }
    // If no record has the text, the whole file is something else.
    if entries.iter().all(Result::is_err)
        && let Some(Err(error)) = entries.pop_front()
    {
        return Err(error);
    }
    Ok(Listed { entries, replaced: text.replaced() })
}

/// The rows in a top-level value that is not a list. The names in quotes are those of pandas' `orient`.
fn rows(value: Value, field: &str) -> Vec<Value> {
    let Value::Object(mut object) = value else { return vec![value] };
    let has_text = |value: &Value| value.as_object().is_some_and(|row| key_of(row, field).is_some());
    if let Some(key) = key_of(&object, field) {
        // "columns", or a dictionary of lists; or else one record.
        return if object[key].is_object() || object[key].is_array() {
            transposed(object)
        } else {
            vec![object.into()]
        };
    }
    if let (Some(Value::Array(names)), Some(Value::Array(data))) = (object.get("columns"), object.get("data")) {
        // "split"
        let names: Vec<String> = names.iter().map(|name| as_text(name.clone()).unwrap_or_default()).collect();
        let cells = |row: &Value| row.as_array().cloned().unwrap_or_default();
        return data.iter().map(|row| names.iter().cloned().zip(cells(row)).collect()).collect();
    }
    // "table", or any other list of records under one key.
    if let Some(list) = object.values_mut().filter_map(Value::as_array_mut).find(|list| list.iter().any(has_text)) {
        return std::mem::take(list);
    }
    if object.values().any(has_text) {
        // "index"
        return in_index_order(object);
    }
    vec![object.into()]
}

/// The rows of a table that is given column by column, each as a list or as an object keyed by row.
fn transposed(columns: Object) -> Vec<Value> {
    let mut rows = Object::new();
    for (name, column) in columns {
        let cells: Vec<(String, Value)> = match column {
            Value::Object(cells) => cells.into_iter().collect(),
            Value::Array(cells) => {
                cells.into_iter().enumerate().map(|(index, cell)| (index.to_string(), cell)).collect()
            }
            _ => continue,
        };
        for (index, cell) in cells {
            rows.entry(index).or_insert(Object::new().into())[&name] = cell;
        }
    }
    in_index_order(rows)
}

/// Rows that are keyed by a data frame's index, which becomes their field `index`.
fn in_index_order(rows: Object) -> Vec<Value> {
    let mut rows: Vec<(String, Value)> = rows.into_iter().collect();
    rows.sort_by_cached_key(|(index, _)| index.parse::<i64>().ok());
    for (index, row) in &mut rows {
        if let Value::Object(row) = row {
            row.entry("index").or_insert(std::mem::take(index).into());
        }
    }
    rows.into_iter().map(|(_, row)| row).collect()
}

fn record(object: Object, field: &str, file: &Arc<str>, line: u64) -> Result<Record, Error> {
    if !key_of(&object, field).is_some_and(|key| object[key].is_string() || object[key].is_null()) {
        let names = object.keys().take(20).cloned().collect();
        return Err(Error::NoField { file: file.clone(), line, field: field.into(), names });
    }
    let values = object.into_iter().filter_map(|(name, value)| Some((name, as_text(value)?)));
    Ok(Record::of_values(values.collect(), field))
}

/// The key of `object` that is `name` in any case.
fn key_of<'a>(object: &'a Object, name: &str) -> Option<&'a String> {
    object.keys().find(|key| *key == name).or_else(|| object.keys().find(|key| key.eq_ignore_ascii_case(name)))
}

/// A string as it is, and anything else but null as JSON.
fn as_text(value: Value) -> Option<String> {
    match value {
        Value::Null => None,
        Value::String(text) => Some(text),
        other => Some(other.to_string()),
    }
}

/// `json` with null for each `NaN` or `Infinity`, which Python writes though JSON has no such numbers.
fn without_nan(json: &str) -> String {
    let mut mended = String::with_capacity(json.len());
    let (mut done, mut in_string, mut is_escaped) = (0, false, false);
    for (at, byte) in json.bytes().enumerate() {
        let is_here = |number: &&str| !in_string && at >= done && json.as_bytes()[at..].starts_with(number.as_bytes());
        if let Some(number) = ["NaN", "Infinity", "-Infinity"].into_iter().find(is_here) {
            mended.extend([&json[done..at], "null"]);
            done = at + number.len();
        } else if byte == b'"' && !is_escaped {
            in_string = !in_string;
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    mended + &json[done..]
}
