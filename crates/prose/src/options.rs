//! How raw text is read.

/// How raw text is read.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Each line of plain text is a document. Otherwise each file is one.
    pub doc_per_line: bool,
    /// The JSON field or table column that holds the text, if it is not `text`.
    pub field: Option<String>,
    /// Keep a document in one [`Piece`](crate::Piece), as coreference needs.
    pub whole_documents: bool,
    /// Fail at a record that cannot be read. Otherwise it is listed in [`Batch::skipped`](crate::Batch::skipped).
    pub strict: bool,
}

impl Options {
    pub(crate) fn field(&self) -> &str {
        self.field.as_deref().unwrap_or("text")
    }
}
