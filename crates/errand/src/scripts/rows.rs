//! Scenarios, stories and mentions as the rows of tables. Steps are numbered from 1, as `scripts show` prints them.

use std::collections::BTreeMap;

use errand_artifacts::{MentionOf, Script, StoryReading};
use serde::Serialize;

/// A scenario.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ScenarioRow {
    /// Its name.
    pub scenario: String,
    /// The number of its stories, without copies.
    pub stories: u32,
    /// The number of steps in its script.
    pub steps: usize,
    /// The names of its roles.
    pub roles: Vec<String>,
    /// The words that mark it.
    pub keywords: Vec<String>,
    /// Where its stories go.
    pub places: Vec<String>,
}

/// A step of a script.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct StepRow {
    /// The name of its scenario.
    pub scenario: String,
    /// Its number in the script's order.
    pub step: u32,
    /// The step in words: "waiter brings food".
    pub sentence: String,
    /// The name of the role that takes it, if the stories agree on one.
    pub role: Option<String>,
    /// The number of stories that tell of it.
    pub stories: u32,
    /// Whether fewer than half of the stories do.
    pub optional: bool,
    /// Where in a story it usually comes, from 0 to 1.
    pub position: f32,
    /// How the stories word it, the commonest first.
    pub wordings: Vec<String>,
}

/// The names that a story's own fields must not take, here or in a [`ReadStory`](super::ReadStory).
const STORY_COLUMNS: [&str; 9] =
    ["document", "start", "end", "scenario", "typicality", "unsaid", "copy", "steps", "mentions"];

/// A story that has a scenario.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct StoryRow {
    /// The name of its document.
    pub document: String,
    /// Its first code point in the document's text, if the input says.
    pub start: Option<u64>,
    /// The code point after its last.
    pub end: Option<u64>,
    /// The name of its scenario.
    pub scenario: String,
    /// How much of the script it tells, and in how usual an order, from 0 to 1.
    pub typicality: f32,
    /// The usual steps that it leaves unsaid.
    pub unsaid: Vec<u32>,
    /// Whether it copies another story.
    pub copy: bool,
    /// Its document's other columns, or its folder. One that is named like a column has `document_` in front.
    #[serde(flatten)]
    pub fields: BTreeMap<String, String>,
}

/// A verb that is a step, or the head of a phrase that fills a role.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct MentionRow {
    /// The name of its document.
    pub document: String,
    /// Its first code point in the document's text, if the input says.
    pub start: Option<u64>,
    /// The code point after its last.
    pub end: Option<u64>,
    /// The name of its story's scenario.
    pub scenario: String,
    /// The number of its step.
    pub step: Option<u32>,
    /// The name of its role.
    pub role: Option<String>,
    /// The word as written; empty if no text is kept.
    pub word: String,
}

/// A row for each of `scripts`.
pub fn scenario_rows(scripts: &[Script]) -> impl Iterator<Item = ScenarioRow> {
    scripts.iter().map(|script| ScenarioRow {
        scenario: script.name.clone(),
        stories: script.stories,
        steps: script.steps.len(),
        roles: script.roles.iter().map(|role| role.name.clone()).collect(),
        keywords: script.keywords.clone(),
        places: script.places.iter().map(|(place, _)| place.clone()).collect(),
    })
}

/// A row for each step of `scripts`.
pub fn step_rows(scripts: &[Script]) -> impl Iterator<Item = StepRow> {
    scripts.iter().flat_map(|script| {
        (1..).zip(&script.steps).map(|(number, step)| StepRow {
            scenario: script.name.clone(),
            step: number,
            sentence: step.sentence.clone(),
            role: step.role.map(|role| script.roles[role as usize].name.clone()),
            stories: step.stories,
            optional: step.optional,
            position: step.position,
            wordings: step.wordings.iter().map(|(words, _)| words.clone()).collect(),
        })
    })
}

/// A row for each of `readings`, which were read against `scripts`.
pub fn story_rows(scripts: &[Script], readings: &[StoryReading]) -> impl Iterator<Item = StoryRow> {
    readings.iter().map(|reading| story_row(scripts, reading))
}

pub(super) fn story_row(scripts: &[Script], reading: &StoryReading) -> StoryRow {
    StoryRow {
        document: reading.document.clone(),
        start: reading.offsets.map(|offsets| offsets.start),
        end: reading.offsets.map(|offsets| offsets.end),
        scenario: scripts[reading.script as usize].name.clone(),
        typicality: reading.typicality,
        unsaid: reading.unsaid.iter().map(|step| step + 1).collect(),
        copy: reading.is_copy,
        fields: errand_artifacts::fields_beside(&STORY_COLUMNS, &reading.fields),
    }
}

/// A row for each mention of `readings`, which were read against `scripts`.
pub fn mention_rows(scripts: &[Script], readings: &[StoryReading]) -> impl Iterator<Item = MentionRow> {
    readings.iter().flat_map(|reading| {
        let script = &scripts[reading.script as usize];
        reading.mentions.iter().map(|mention| {
            let (step, role) = match mention.of {
                MentionOf::Step(step) => (Some(step + 1), None),
                MentionOf::Role(role) => (None, Some(script.roles[role as usize].name.clone())),
            };
            MentionRow {
                document: reading.document.clone(),
                start: mention.offsets.map(|offsets| offsets.start),
                end: mention.offsets.map(|offsets| offsets.end),
                scenario: script.name.clone(),
                step,
                role,
                word: reading.word(mention).into(),
            }
        })
    })
}
