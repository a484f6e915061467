//! Users' text, written into another language so that it stays text.

#![forbid(unsafe_code)]

use std::borrow::Cow;

/// One cell of a table whose cells are divided by `separator`.
///
/// A spreadsheet runs a cell that starts with `=`, `+`, `-` or `@`, so such a cell gets an apostrophe in front,
/// which [`unguard`] takes off. Write numbers directly: this would make a negative one text.
pub fn cell(text: &str, separator: char) -> Cow<'_, str> {
    let text: Cow<str> = if is_formula(text) { format!("'{text}").into() } else { text.into() };
    // A spreadsheet may be set to split at semicolons whatever the file's name.
    match text.contains([separator, ';', '"', '\t', '\n', '\r']) {
        true => format!("\"{}\"", text.replace('"', "\"\"")).into(),
        false => text,
    }
}

/// An unquoted cell without the apostrophe that [`cell`] put before it.
pub fn unguard(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| is_formula(text)).unwrap_or(cell)
}

/// Apostrophes are skipped so that text which already looks guarded is guarded again, and comes back as it was.
fn is_formula(text: &str) -> bool {
    text.trim_start_matches(|c: char| c == '\'' || c.is_whitespace()).starts_with(['=', '+', '-', '@'])
}

/// Text for a LaTeX paragraph or table cell.
pub fn latex(text: &str) -> Cow<'_, str> {
    replace(text, |c| match c {
        '\\' => Some(r"\textbackslash{}"),
        '~' => Some(r"\textasciitilde{}"),
        '^' => Some(r"\textasciicircum{}"),
        '<' => Some(r"\textless{}"),
        '>' => Some(r"\textgreater{}"),
        '|' => Some(r"\textbar{}"),
        '"' => Some(r#"\texttt{"}"#),
        '&' => Some(r"\&"),
        '%' => Some(r"\%"),
        '$' => Some(r"\$"),
        '#' => Some(r"\#"),
        '_' => Some(r"\_"),
        '{' => Some(r"\{"),
        '}' => Some(r"\}"),
        // At the start of a row, these would be options of the `\\` before it.
        '[' => Some("{[}"),
        '*' => Some("{*}"),
        _ => c.is_control().then_some(" "),
    })
}

/// Text for an XML element or a quoted attribute. Characters that XML 1.0 forbids become U+FFFD.
pub fn xml(text: &str) -> Cow<'_, str> {
    replace(text, |c| match c {
        '&' => Some("&amp;"),
        '<' => Some("&lt;"),
        '>' => Some("&gt;"),
        '"' => Some("&quot;"),
        '\'' => Some("&#39;"),
        '\t' => Some("&#9;"),
        '\n' => Some("&#10;"),
        '\r' => Some("&#13;"),
        '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}' => Some("\u{fffd}"),
        _ => None,
    })
}

/// Text for a Graphviz label, to stand between double quotes. Graphviz expands `\N` and `&lt;` there.
pub fn dot(text: &str) -> Cow<'_, str> {
    replace(text, |c| match c {
        '\\' => Some(r"\\"),
        '"' => Some(r#"\""#),
        '&' => Some("&amp;"),
        '\n' => Some(r"\n"),
        _ => c.is_control().then_some(" "),
    })
}

fn replace(text: &str, escape: impl Fn(char) -> Option<&'static str>) -> Cow<'_, str> {
    if !text.chars().any(|c| escape(c).is_some()) {
        return text.into();
    }
    let mut escaped = String::with_capacity(text.len() + 16);
    for c in text.chars() {
        escaped.push_str(escape(c).unwrap_or(c.encode_utf8(&mut [0; 4])));
    }
    escaped.into()
}
