//! How a parser's output is read.

/// How to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// Whether the first malformed sentence is an error. Otherwise it is mended or skipped, and counted.
    pub strict: bool,
    /// Whether to read all that chains and conversion need: entities, relevance and each sentence's annex.
    /// Without it only trees are read, and a document of CoNLL-U may be cut at any sentence.
    pub coreference: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { strict: false, coreference: true }
    }
}
