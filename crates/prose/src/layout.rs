//! Which kind of raw text a file is, from its name and its first characters.

use std::sync::Arc;

use errand_source::{Source, Table, UTF_8, unpacked};

use crate::clean::{Markup, html};
use crate::{Error, Options};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    /// The file is one document.
    Story(Markup),
    /// Each line is a document.
    Lines,
    JsonLines,
    /// Any other JSON.
    Json,
    Table,
}

/// The longest heading in a table that only its content shows to be one.
const HEADING_BYTES: usize = 40;

impl Layout {
    pub(crate) fn of(file: &Arc<str>, head: &str, options: &Options) -> Result<Self, Error> {
        let start = head.trim_start();
        let extension = unpacked(file).extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let refuse = |found, remedy| Err(Error::NotProse { file: file.clone(), found, remedy });
        if start.starts_with("{\\rtf") {
            return refuse("an RTF document", "save it as .docx or plain text");
        } else if start.starts_with("[Script Info]") {
            return refuse("SubStation subtitles", "convert them to .srt, as `ffmpeg -i FILE out.srt` does");
        } else if is_from_booknlp(file, start) {
            return refuse("one of BookNLP's summaries of a book", "give the book's .tokens file");
        }
        Ok(match &*extension {
            "html" | "htm" | "xhtml" => Self::Story(Markup::Html),
            "md" | "markdown" | "rmd" | "qmd" if !options.doc_per_line => Self::Story(Markup::Markdown),
            _ if is_page(start) => Self::Story(Markup::Html),
            _ if is_xml(start) => {
                return refuse("XML that no known parser wrote", "take the markup out and save it as plain text");
            }
            "jsonl" | "ndjson" if !start.starts_with('[') => Self::JsonLines,
            _ if extension == "json" || is_json(start) => {
                if has_object_lines(start) {
                    Self::JsonLines
                } else {
                    Self::Json
                }
            }
            "csv" | "tsv" => Self::Table,
            _ if options.field.is_some() && extension != "txt" => Self::Table,
            _ if is_table(head, options.field(), &extension) => Self::Table,
            _ if options.doc_per_line => Self::Lines,
            _ if has_tabbed_header(head) => Self::Table,
            _ => Self::Story(Markup::Plain),
        })
    }
}

/// BookNLP writes tables of quotations and names, and the book as a page, beside its table of tokens.
fn is_from_booknlp(file: &str, head: &str) -> bool {
    let headers = ["COREF\tstart_token\t", "quote_start\tquote_end\t", "start_token\tend_token\t"];
    headers.iter().any(|header| head.starts_with(header)) || file.ends_with(".book.html")
}

fn is_page(head: &str) -> bool {
    let opening = head[..head.floor_char_boundary(1024)].to_ascii_lowercase();
    opening.starts_with('<') && (opening.contains("<html") || opening.starts_with("<!doctype html"))
}

/// Whether the text opens with a declaration, or with a tag that it later closes. "<3 you" and "<sigh>" do not.
fn is_xml(head: &str) -> bool {
    let Some(rest) = head.strip_prefix('<') else { return false };
    let name = rest.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
    let is_closed = name.starts_with(char::is_alphabetic) && rest.contains("</") && !html::starts_with_element(head);
    is_closed || ["?xml", "!DOCTYPE", "!ELEMENT"].iter().any(|start| rest.starts_with(start))
}

fn is_json(head: &str) -> bool {
    let inner = head.trim_start_matches(|c: char| c == '[' || c == '{' || c.is_whitespace());
    let opening = &head[..head.len() - inner.len()];
    // A story can open with a bracket and a quote too, but then it is not JSON for long.
    let is_sound = || serde_json::from_str::<serde::de::IgnoredAny>(head).err().is_none_or(|error| error.is_eof());
    inner.starts_with('"') && (opening.contains('{') || (opening.contains('[') && is_sound()))
}

/// Whether the first line is an object of its own, as far as that can be seen.
fn has_object_lines(head: &str) -> bool {
    let mut lines = head.lines().filter(|line| !line.trim().is_empty());
    let Some(first) = lines.next().filter(|first| first.starts_with('{') && first.trim_end() != "{") else {
        return false;
    };
    match lines.next() {
        Some(second) => first.trim_end().ends_with('}') || second.starts_with("{\""),
        // In a first line too long to see past, pandas' layouts have an object or a list as their first value.
        None => {
            let is_cut_off = head.len() + 4 >= errand_source::SNIFFED_BYTES;
            is_cut_off && first.split_once("\":").is_some_and(|(_, value)| !value.trim_start().starts_with(['{', '[']))
        }
    }
}

/// Whether the first line is a header that names the column `field`, as in Excel's tab-delimited `.txt` or a CSV
/// file on standard input.
fn is_table(head: &str, field: &str, extension: &str) -> bool {
    let first = head.trim_start_matches(['\r', '\n']).split(['\r', '\n']).next().unwrap_or_default();
    let table = Source::memory("", first.as_bytes())
        .open()
        .ok()
        .and_then(|bytes| Table::open(bytes.text(UTF_8), [&[field]], "").ok());
    let Some((table, [column])) = table else { return false };
    let headings: Vec<_> = table.headings().collect();
    let is_exact = headings.iter().any(|&(own, heading)| own == column && heading.eq_ignore_ascii_case(field));
    if headings.len() == 1 {
        // A story may have the title "Text".
        return headings[0].1 == field && extension != "txt";
    }
    is_exact
        && headings.iter().all(|(_, heading)| heading.len() <= HEADING_BYTES && !heading.ends_with(['.', '!', '?']))
}

/// Whether the first line is single words between tabs, and the next has as many tabs. Reading such a table as a story
/// would be wrong even if it has no column of the expected name.
fn has_tabbed_header(head: &str) -> bool {
    let mut lines = head.lines();
    let (Some(first), Some(second)) = (lines.next(), lines.next()) else { return false };
    let is_heading =
        |cell: &str| cell.starts_with(char::is_alphabetic) && cell.chars().all(|c| c.is_alphanumeric() || c == '_');
    let columns = first.split('\t').count();
    columns > 1
        && first.split('\t').all(|cell| is_heading(cell.trim_matches('"')))
        && second.split('\t').count() == columns
}
