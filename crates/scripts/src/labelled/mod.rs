//! Stories whose scenarios, steps and roles people have labelled: scoring against them, and fitting the weights to them.

mod assignment;
mod fit;
mod score;

use errand_artifacts::Offsets;
use serde::Deserialize;

pub use fit::{Examples, count_everyday};
pub use score::{MentionScores, Scores, score};

/// A story with people's labels.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub struct LabelledStory {
    /// Its document's name.
    pub id: String,
    /// Its scenario.
    pub scenario: String,
    /// Its verbs with their event types; empty if only its scenario is labelled.
    #[serde(default)]
    pub events: Vec<Label>,
    /// The heads of its noun phrases with their participant types.
    #[serde(default)]
    pub participants: Vec<Label>,
}

/// The first code point of a word, the one after its last, and its type.
pub type Label = (u64, u64, String);

/// The event type of a verb that only names the scenario.
const EVOKING: &str = "evoking";

/// Whether `label` is that of a word outside the script.
fn is_outside(label: &str) -> bool {
    matches!(label, "irregular" | "partitive/quantitative")
}

/// The last of `labels` that overlaps `word`.
fn label_at(labels: &[Label], word: Offsets) -> Option<&Label> {
    labels.iter().rfind(|(start, end, _)| *start < word.end && word.start < *end)
}

/// The commonest participant type of some stories, which is their narrator's.
fn narrator<'a>(stories: impl Iterator<Item = &'a LabelledStory>) -> &'a str {
    let labels = stories.flat_map(|story| &story.participants).map(|(.., label)| label.as_str());
    let tally: crate::tally::Tally<&str> = labels.filter(|label| !is_outside(label)).collect();
    tally.commonest().unwrap_or_default().0
}
