//! What the MISC column says of a word, besides its coreference.

use errand_artifacts::Offsets;

use super::{IRRELEVANT, NO_SPACE, RELEVANT, TOKEN_RANGE};

#[derive(Clone, Copy, Default)]
pub(super) struct Misc {
    pub no_space_after: bool,
    pub relevant: Option<bool>,
    pub offsets: Option<Offsets>,
    /// Whether the offsets were written as `start_char` and `end_char`.
    pub is_from_stanza: bool,
}

impl Misc {
    pub fn read(column: &str) -> Self {
        let mut misc = Self::default();
        let (mut start, mut end) = (None, None);
        for item in column.split('|') {
            if item == NO_SPACE {
                misc.no_space_after = true;
            } else if let Some(range) = item.strip_prefix(TOKEN_RANGE) {
                (start, end) = range.split_once(':').unzip();
            } else if let Some(number) = item.strip_prefix("start_char=") {
                start = Some(number);
                misc.is_from_stanza = true;
            } else if let Some(number) = item.strip_prefix("end_char=") {
                end = Some(number);
            } else if item == RELEVANT || item == IRRELEVANT {
                misc.relevant = Some(item == RELEVANT);
            }
        }
        misc.offsets = start.zip(end).and_then(|(start, end)| offsets(start, end));
        misc
    }
}

fn offsets(start: &str, end: &str) -> Option<Offsets> {
    let offsets = Offsets { start: start.parse().ok()?, end: end.parse().ok()? };
    (offsets.start <= offsets.end).then_some(offsets)
}
