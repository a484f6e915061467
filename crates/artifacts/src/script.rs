//! Scripts: for each scenario, the steps and roles that its stories share, with their order.

mod reading;
mod version_1;

use serde::{Deserialize, Serialize};

pub use reading::{MentionOf, ReadingSentence, ScriptMention, StoryReading};
pub use version_1::ScriptVersion1;

/// The scripts of a corpus, and its stories as they read against them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scripts {
    /// One script for each scenario, the one with the most stories first.
    pub scripts: Vec<Script>,
    /// Every story that has a scenario, in reading order.
    pub readings: Vec<StoryReading>,
    /// The number of stories in the corpus, with or without a scenario. Copies count once.
    pub stories: u32,
    /// The number of further stories that copy one of those.
    pub copies: u32,
}

/// What usually happens in the stories of one scenario.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Script {
    /// The scenario's name, which no other has: "going to the dentist".
    pub name: String,
    /// The number of its stories. Copies count once.
    pub stories: u32,
    /// The words that mark its stories, the most telling first.
    pub keywords: Vec<String>,
    /// Where its stories go or take place, the commonest first.
    pub places: Vec<Wording>,
    /// Its roles, the protagonist first.
    pub roles: Vec<Role>,
    /// Its steps in their usual order. There are none if no event recurs across its stories.
    pub steps: Vec<ScriptStep>,
    /// What follows what, sorted. Every link points forwards, and none is implied by two others.
    pub links: Vec<ScriptLink>,
    /// The pairs of steps that the stories tell in either order, sorted.
    pub either_order: Vec<ScriptLink>,
}

/// Some words, with the number of stories that use them.
pub type Wording = (String, u32);

/// A kind of person or thing that recurs across stories.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Role {
    /// "protagonist" for each story's narrator or main character, else what the stories most often call it.
    pub name: String,
    /// The number of stories that it is in.
    pub stories: u32,
    /// What the stories call it, the commonest first: waiter, waitress, server.
    pub wordings: Vec<Wording>,
}

/// A kind of event, however it is worded.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ScriptStep {
    /// The step as a short sentence: "waiter brings food".
    pub sentence: String,
    /// The same without its subject: "bring food".
    pub label: String,
    /// The role that takes the step, as an index into [`Script::roles`]; `None` if the stories do not agree on one.
    pub role: Option<u32>,
    /// The other roles that often take part in it.
    pub other_roles: Vec<u32>,
    /// Its usual event type: `bring->nsubj`.
    pub event: String,
    /// The number of stories that tell of it.
    pub stories: u32,
    /// Whether fewer than half of the stories tell of it.
    pub optional: bool,
    /// Where in a story it usually comes, from 0 (first) to 1 (last).
    pub position: f32,
    /// How the stories word it, the commonest first: "bring food", "serve meal".
    pub wordings: Vec<Wording>,
    /// Its usual objects, the commonest first: "food", "at table".
    pub objects: Vec<Wording>,
    /// A few sentences that tell of it. Chains read from a text form have none.
    pub evidence: Vec<ScriptEvidence>,
}

/// A sentence behind a step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScriptEvidence {
    /// The file that it came from.
    pub file: String,
    /// The line on which it starts.
    pub line: u64,
    /// Its text.
    pub text: String,
}

/// How the stories that tell of two steps order them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScriptLink {
    /// The earlier step, as an index into [`Script::steps`].
    pub from: u32,
    /// The later step.
    pub to: u32,
    /// The number of stories that have them in this order.
    pub agree: u32,
    /// The number of stories that have them in the other order.
    pub disagree: u32,
}

impl Scripts {
    /// Names the first index that is out of range.
    pub fn validate(&self) -> Result<(), &'static str> {
        if !self.scripts.iter().all(Script::is_valid) {
            return Err("a step or role is out of range");
        }
        let fits =
            |reading: &StoryReading| self.scripts.get(reading.script as usize).is_some_and(|it| reading.fits(it));
        self.readings.iter().all(fits).then_some(()).ok_or("a story names a step, role or sentence that does not exist")
    }

    /// Drops every quoted sentence, every field and every file's name. `rename` gives a document's new name.
    pub fn remove_text(&mut self, rename: impl Fn(&str) -> String) {
        for step in self.scripts.iter_mut().flat_map(|script| &mut script.steps) {
            step.evidence.clear();
        }
        for reading in &mut self.readings {
            reading.document = rename(&reading.document);
            reading.file.clear();
            reading.fields.clear();
            reading.sentences.iter_mut().for_each(|sentence| sentence.text.clear());
        }
    }
}

impl Script {
    fn is_valid(&self) -> bool {
        let is_role = |role: &u32| (*role as usize) < self.roles.len();
        let is_link = |link: &ScriptLink| link.from < link.to && (link.to as usize) < self.steps.len();
        self.steps.iter().all(|step| step.role.iter().chain(&step.other_roles).all(is_role))
            && self.links.iter().chain(&self.either_order).all(is_link)
    }
}
