//! What the attribute ruler tells the lemmatizer about a word.

use errand_artifacts::Upos;

use crate::tokens::strings::id;

/// A part of speech, and the key of its tables.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pos {
    pub upos: Upos,
    pub key: u64,
}

impl Pos {
    pub fn named(name: &str) -> Self {
        Self { upos: Upos::from_name(name), key: id(&name.to_lowercase()) }
    }
}

/// All that matters of a word's morphology: as which parts of speech it is a base form.
#[derive(Clone, Copy, Default)]
pub(crate) struct Morphology {
    as_any: bool,
    as_noun: bool,
    as_verb: bool,
}

impl Morphology {
    /// Reads features such as `Number=Sing|Person=3`.
    pub fn parse(features: &str) -> Self {
        let has = |wanted: &str| features.split('|').any(|feature| feature == wanted);
        let has_number = features.split('|').any(|feature| feature.starts_with("Number="));
        Self {
            as_any: has("VerbForm=Inf") || has("VerbForm=None") || has("Degree=Pos"),
            as_noun: has("Number=Sing"),
            as_verb: has("VerbForm=Fin") && has("Tense=Pres") && !has_number,
        }
    }

    pub fn is_base(self, upos: Upos) -> bool {
        self.as_any || self.as_noun && upos == Upos::Noun || self.as_verb && upos == Upos::Verb
    }
}
