//! Rows under named columns, written one at a time.

use std::borrow::Cow;
use std::io::{self, Write};

use errand_artifacts::ArgumentOfRow;
use serde::Serialize;

use super::escape;

/// An artifact as a table.
pub struct Sheet<'a> {
    columns: Vec<String>,
    /// How many of the first columns a printed page has room for.
    printed: usize,
    rows: Box<dyn Iterator<Item = Vec<Value<'a>>> + 'a>,
}

/// One cell.
#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Value<'a> {
    Text(Cow<'a, str>),
    Whole(u64),
    Real(f64),
    Flag(bool),
    /// A list in JSON, and `Lizzy; Eliza` in a table.
    Names(&'a [String]),
    /// A list in JSON, and `dobj:coffee prep_at:cafe` in a table.
    Arguments(Vec<ArgumentOfRow>),
    Missing,
}

impl<'a> Value<'a> {
    pub(super) fn text(text: impl Into<Cow<'a, str>>) -> Self {
        Self::Text(text.into())
    }

    pub(super) fn whole(number: impl Into<u64>) -> Self {
        Self::Whole(number.into())
    }

    /// The text of a cell that is no number, for the forms that have no lists.
    fn flat(&self) -> Cow<'_, str> {
        match self {
            Self::Text(text) => Cow::Borrowed(text),
            Self::Names(names) => names.join("; ").into(),
            Self::Arguments(arguments) => {
                arguments.iter().map(|it| format!("{}:{}", it.role, it.head)).collect::<Vec<_>>().join(" ").into()
            }
            _ => Cow::Borrowed(""),
        }
    }

    /// An index, counted from 1.
    pub(super) fn nth(index: usize) -> Self {
        Self::Whole(index as u64 + 1)
    }
}

impl<'a> Sheet<'a> {
    /// `rows` under `columns`, of which a printed page has room for the first `printed`.
    pub(super) fn new(
        columns: impl IntoIterator<Item = impl Into<String>>,
        printed: usize,
        rows: impl Iterator<Item = Vec<Value<'a>>> + 'a,
    ) -> Self {
        Self { columns: columns.into_iter().map(Into::into).collect(), printed, rows: Box::new(rows) }
    }

    /// Writes TSV or CSV, with cells that a spreadsheet will not run.
    pub fn write_table(self, separator: char, out: impl Write) -> io::Result<()> {
        let (gap, mut out) = (separator.to_string(), io::BufWriter::with_capacity(1 << 16, out));
        let header: Vec<_> = self.columns.iter().map(|name| escape::cell(name, separator)).collect();
        writeln!(out, "{}", header.join(&gap))?;
        write_rows(self.rows, &gap, "\n", &mut out, |out, _, value| match value {
            Value::Text(_) | Value::Names(_) | Value::Arguments(_) => {
                out.write_all(escape::cell(&value.flat(), separator).as_bytes())
            }
            // Most counts are one digit, for which the formatting machinery costs more than the rest of the row.
            Value::Whole(digit @ 0..10) => out.write_all(&[b'0' + *digit as u8]),
            Value::Whole(number) => write!(out, "{number}"),
            Value::Real(number) => write!(out, "{number:?}"),
            Value::Flag(flag) => write!(out, "{flag}"),
            Value::Missing => Ok(()),
        })?;
        out.flush()
    }

    /// Writes a JSON object for each row.
    pub fn write_json_lines(self, mut out: impl Write) -> io::Result<()> {
        let keys = self.columns.iter().map(serde_json::to_string).collect::<Result<Vec<_>, _>>()?;
        write_rows(self.rows, ",", "}\n", &mut out, |out, column, value| {
            write!(out, "{}{}:", if column == 0 { "{" } else { "" }, keys[column])?;
            Ok(serde_json::to_writer(out, value)?)
        })
    }

    /// Writes the main columns as a `longtable`, which may run over pages.
    pub fn write_latex(self, mut out: impl Write) -> io::Result<()> {
        let mut rows = self.rows.map(|row| row.into_iter().take(self.printed).collect::<Vec<_>>()).peekable();
        let is_number = |at| matches!(rows.peek().map(|row| &row[at]), Some(Value::Whole(_) | Value::Real(_)));
        let alignment: String = (0..self.printed).map(is_number).map(|right| if right { 'r' } else { 'l' }).collect();
        let header: Vec<_> = self.columns[..self.printed].iter().map(|name| escape::latex(name)).collect();
        writeln!(out, "% Needs \\usepackage{{longtable}}.\n\\begin{{longtable}}{{{alignment}}}")?;
        writeln!(out, "\\hline\n{} \\\\\n\\hline\n\\endhead", header.join(" & "))?;
        write_rows(rows, " & ", " \\\\\n", &mut out, |out, _, value| match value {
            Value::Text(_) | Value::Names(_) | Value::Arguments(_) => {
                out.write_all(escape::latex(&value.flat()).as_bytes())
            }
            Value::Whole(number) => write!(out, "{number}"),
            Value::Real(number) => write!(out, "${number:.3}$"),
            Value::Flag(flag) => write!(out, "{flag}"),
            Value::Missing => Ok(()),
        })?;
        writeln!(out, "\\hline\n\\end{{longtable}}")
    }
}

fn write_rows<'a, W: Write>(
    rows: impl Iterator<Item = Vec<Value<'a>>>,
    gap: &str,
    end: &str,
    out: &mut W,
    write: impl Fn(&mut W, usize, &Value) -> io::Result<()>,
) -> io::Result<()> {
    for row in rows {
        for (column, value) in row.iter().enumerate() {
            write(out, column, value)?;
            out.write_all(if column + 1 == row.len() { end } else { gap }.as_bytes())?;
        }
    }
    Ok(())
}
