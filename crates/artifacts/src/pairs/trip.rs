//! Who goes where in which document, as a row of a table.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Status;

/// A sentence's claim that someone goes to a place or is there, with or without a purpose.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trip {
    /// The name of the document.
    pub document: String,
    /// Where the sentence starts in the document's text, in code points, if the input says.
    pub start: Option<u64>,
    /// Where it ends.
    pub end: Option<u64>,
    /// The place.
    pub place: String,
    /// What is done there, in lemmas, as the table of pairs has it: `buy stamp`.
    pub activity: Option<String>,
    /// The activity as this sentence words it: "buy stamps".
    pub wording: Option<String>,
    /// The name of the pattern that matched, built in or the user's own. With no activity it is `trip` or `stay`.
    pub pattern: String,
    /// Who goes or is there.
    pub traveller: Option<String>,
    /// What the sentence claims of the trip. Artifacts of format 1 do not say.
    pub status: Option<Status>,
    /// Whether it is one of the sentences behind its pair's count: it has an activity, is not denied, and is no
    /// near-duplicate.
    pub counted: bool,
    /// The sentence.
    pub sentence: String,
    /// Where the pattern's own words start within the sentence, in code points.
    pub match_start: usize,
    /// Where they end.
    pub match_end: usize,
    /// The file that it came from.
    pub file: String,
    /// The line on which it starts.
    pub line: u64,
    /// The document's other columns and its folder. One that is named like a column above starts with `document_`.
    #[serde(flatten)]
    pub fields: BTreeMap<String, String>,
}

impl Trip {
    /// The columns that every row has, in order.
    pub const COLUMNS: [&str; 15] = [
        "document",
        "start",
        "end",
        "place",
        "activity",
        "wording",
        "pattern",
        "traveller",
        "status",
        "counted",
        "sentence",
        "match_start",
        "match_end",
        "file",
        "line",
    ];
}
