//! The open classes of words that tell a trip from an idiom, as model-written lists of lower-case lemmas.

use std::sync::OnceLock;

use foldhash::HashSet;

pub(super) static PLACES: List = List::new(include_str!("places.txt"));
pub(super) static PROFESSIONS: List = List::new(include_str!("professions.txt"));
pub(super) static VAGUE_PLACES: List = List::new(include_str!("vague-places.txt"));
pub(super) static NOT_PLACES: List = List::new(include_str!("not-places.txt"));
pub(super) static TIMES: List = List::new(include_str!("times.txt"));
pub(super) static PEOPLE: List = List::new(include_str!("people.txt"));
pub(super) static NOT_ACTIVITIES: List = List::new(include_str!("not-activities.txt"));
pub(super) static ERRANDS: List = List::new(include_str!("errands.txt"));
pub(super) static LIGHT_VERBS: List = List::new(include_str!("light-verbs.txt"));

/// Words divided by white space. A line that starts with `#` is a comment, and `_` stands for a space within an entry.
pub(super) struct List {
    text: &'static str,
    set: OnceLock<HashSet<String>>,
}

impl List {
    pub(super) const fn new(text: &'static str) -> Self {
        Self { text, set: OnceLock::new() }
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = &'static str> {
        self.text.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace)
    }

    /// Whether `word` is listed, ignoring the case of ASCII letters.
    pub(super) fn contains(&self, word: &str) -> bool {
        let set = self.set.get_or_init(|| self.entries().map(|entry| entry.replace('_', " ")).collect());
        if word.bytes().any(|byte| byte.is_ascii_uppercase()) {
            set.contains(&word.to_ascii_lowercase())
        } else {
            set.contains(word)
        }
    }
}
