//! The interface through which a pattern of your own joins the built-in ones.

use std::fmt;

use errand_artifacts::Tree;

/// A location and an activity in one sentence, as indices of its words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Match {
    /// The head of the location. Its compounds are added to the name.
    pub location: usize,
    /// The verb of the activity, to which its particle and object are added; or a noun, for "go for" that noun.
    pub activity: usize,
}

/// A pattern of your own.
///
/// Its matches are counted as [`Pattern::Custom`](errand_artifacts::Pattern::Custom) and under its name, and their
/// locations are kept. They are not screened for idioms, but a match whose activity is denied is not counted.
pub trait Finder: Send + Sync {
    /// Its name in tables, such as `from_place`. Change it when its matches change, because finished shards are
    /// recognised by it.
    fn name(&self) -> &str;

    /// Adds the matches in one sentence to `found`. Matches whose indices are out of range are ignored.
    fn find(&self, tree: &Tree, found: &mut Vec<Match>);

    /// Whether a sentence of raw text could hold a match, and so must be parsed. By default every sentence is; a
    /// test as cheap as `sentence.contains("from")` saves most of that time.
    fn could_match(&self, _sentence: &str) -> bool {
        true
    }
}

impl fmt::Debug for dyn Finder {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}
