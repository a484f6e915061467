//! One story as it reads against the script of its scenario.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Script;
use crate::Offsets;

/// A story, with the words of it that are steps and roles.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StoryReading {
    /// The name of the document that it is, or is a passage of.
    pub document: String,
    /// The file that it came from.
    pub file: String,
    /// The document's other columns, or its folder.
    pub fields: BTreeMap<String, String>,
    /// Where it stands in the document's text, if the input says.
    pub offsets: Option<Offsets>,
    /// Its scenario's script, as an index into [`Scripts::scripts`](super::Scripts::scripts).
    pub script: u32,
    /// How much of the script it tells, and in how usual an order, from 0 to 1.
    pub typicality: f32,
    /// Whether it copies another story, and so adds to no count.
    pub is_copy: bool,
    /// Its sentences. Their text is empty where the input had none, or it was removed.
    pub sentences: Vec<ReadingSentence>,
    /// Its words that are steps or fill roles, in text order.
    pub mentions: Vec<ScriptMention>,
    /// The steps that are not optional and that it leaves unsaid, as indices into [`Script::steps`].
    pub unsaid: Vec<u32>,
}

/// A sentence of a story.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ReadingSentence {
    /// The line of the file on which it starts.
    pub line: u64,
    /// Its text.
    pub text: String,
}

/// A verb that is a step, or the head of a phrase that fills a role.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScriptMention {
    /// What it mentions.
    pub of: MentionOf,
    /// An index into [`StoryReading::sentences`].
    pub sentence: u32,
    /// Its bytes in that sentence's text.
    pub bytes: Range<u32>,
    /// Where it stands in the document's text, if the input says.
    pub offsets: Option<Offsets>,
}

/// A step or a role of a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MentionOf {
    /// An index into [`Script::steps`].
    Step(u32),
    /// An index into [`Script::roles`].
    Role(u32),
}

impl StoryReading {
    /// The word of `mention` as written; empty if the text is not kept.
    pub fn word(&self, mention: &ScriptMention) -> &str {
        let text = self.sentences.get(mention.sentence as usize).map_or("", |sentence| &sentence.text);
        text.get(mention.bytes.start as usize..mention.bytes.end as usize).unwrap_or_default()
    }

    /// Whether every step, role and sentence that it names exists.
    pub(super) fn fits(&self, script: &Script) -> bool {
        let is_step = |step: u32| (step as usize) < script.steps.len();
        let exists = |mention: &ScriptMention| match mention.of {
            _ if mention.sentence as usize >= self.sentences.len() => false,
            MentionOf::Step(step) => is_step(step),
            MentionOf::Role(role) => (role as usize) < script.roles.len(),
        };
        self.mentions.iter().all(exists) && self.unsaid.iter().copied().all(is_step)
    }
}
