//! A Parquet table with a column of texts. A row is said to be on the line of its number.

use std::fs::File;
use std::sync::Arc;

use errand_source::Replaced;
use parquet::basic::{Compression, ConvertedType, LogicalType, Repetition, TimeUnit};
use parquet::errors::ParquetError;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field;
use parquet::record::reader::RowIter;
use parquet::schema::types::Type;

use super::{Entries, Entry, Record};
use crate::Error;

pub(super) struct Rows {
    name: Arc<str>,
    field: String,
    rows: RowIter<'static>,
    /// For each column, whether it holds times in nanoseconds, which the reader gives as plain numbers.
    in_nanoseconds: Vec<bool>,
    number: u64,
}

impl Rows {
    pub fn new(file: File, name: &Arc<str>, field: &str) -> Result<Self, Error> {
        let reader = SerializedFileReader::new(file).map_err(|error| damaged(name, error))?;
        let schema = reader.metadata().file_metadata().schema();
        let columns: Vec<Arc<Type>> = schema.get_fields().iter().filter(|column| is_plain(column)).cloned().collect();
        if !columns.iter().any(|column| column.name().eq_ignore_ascii_case(field)) {
            let names = columns.iter().map(|column| column.name().to_owned()).collect();
            return Err(Error::NoField { file: name.clone(), line: 1, field: field.into(), names });
        }
        let mut chunks = reader.metadata().row_groups().iter().flat_map(|group| group.columns());
        if chunks.any(|chunk| matches!(chunk.compression(), Compression::BROTLI(_) | Compression::LZO)) {
            let (found, remedy) = ("Parquet compressed with Brotli or LZO", "save it with Snappy, gzip or zstd");
            return Err(Error::NotProse { file: name.clone(), found, remedy });
        }
        let in_nanoseconds = columns.iter().map(|column| is_in_nanoseconds(column)).collect();
        let projection = Type::group_type_builder(schema.name()).with_fields(columns).build();
        let rows =
            projection.and_then(|projection| RowIter::from_file_into(Box::new(reader)).project(Some(projection)));
        Ok(Self {
            name: name.clone(),
            field: field.into(),
            rows: rows.map_err(|error| damaged(name, error))?,
            in_nanoseconds,
            number: 0,
        })
    }
}

impl Entries for Rows {
    fn next(&mut self) -> Result<Option<Entry>, Error> {
        let Some(row) = self.rows.next().transpose().map_err(|error| damaged(&self.name, error))? else {
            return Ok(None);
        };
        let values =
            row.into_columns().into_iter().zip(&self.in_nanoseconds).filter_map(|((name, value), &is_time)| {
                let value = match value {
                    Field::Long(nanoseconds) if is_time => Field::TimestampMicros(nanoseconds / 1000),
                    other => other,
                };
                let name = if name == "__index_level_0__" { "index".into() } else { name };
                Some((name, as_text(value)?))
            });
        self.number += 1;
        Ok(Some(Entry::Record {
            line: self.number,
            place: self.number,
            record: Record::of_values(values.collect(), &self.field),
        }))
    }

    fn replaced(&self) -> Option<Replaced> {
        None
    }
}

/// Whether a column holds one value a row, of a type that the reader of rows supports. Lists, such as embeddings,
/// are not read.
fn is_plain(column: &Type) -> bool {
    let info = column.get_basic_info();
    let is_repeated = info.has_repetition() && info.repetition() == Repetition::REPEATED;
    column.is_primitive() && !is_repeated && info.converted_type() != ConvertedType::INTERVAL
}

fn is_in_nanoseconds(column: &Type) -> bool {
    matches!(column.get_basic_info().logical_type_ref(), Some(LogicalType::Timestamp(time)) if time.unit == TimeUnit::NANOS)
}

fn as_text(value: Field) -> Option<String> {
    match value {
        Field::Null => None,
        Field::Str(text) => Some(text),
        Field::Bytes(bytes) => String::from_utf8(bytes.data().into()).ok(),
        Field::Double(number) if number.is_nan() => None,
        other => Some(other.to_string()),
    }
}

fn damaged(file: &Arc<str>, error: ParquetError) -> Error {
    Error::Damaged { file: file.clone(), format: "Parquet", cause: error.to_string() }
}
