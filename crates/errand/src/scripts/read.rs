//! New stories as they read against a saved model's scripts.

use errand_artifacts::{Chains, MentionOf, Script, StoryReading};
use errand_scripts::{ScriptModel, VectorSource};
use serde::Serialize;

use super::rows::story_row;
use super::{MentionRow, OpenVectors, StoryRow, mention_rows};
use crate::goals::Vectors;
use crate::{Context, Error};

/// What some new stories are.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ReadStories {
    /// The stories that fit a scenario, in reading order.
    pub stories: Vec<ReadStory>,
    /// The documents that fit none.
    pub unplaced: Vec<String>,
}

/// One story against its script.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ReadStory {
    /// Which story it is, with its scenario and how typical it is.
    #[serde(flatten)]
    pub story: StoryRow,
    /// The script's steps in order, with what the story says of each.
    pub steps: Vec<ToldStep>,
    /// Its words that are steps or fill roles, in text order.
    pub mentions: Vec<MentionRow>,
}

/// A step of a script in one story.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ToldStep {
    /// Its number in the script, from 1.
    pub step: u32,
    /// The step in words.
    pub sentence: String,
    /// Whether most stories leave it out.
    pub optional: bool,
    /// The story's sentences that tell of it, each with the step's verb in square brackets.
    pub told: Vec<String>,
}

/// Reads the stories of `chains` against `model`. `vectors` are used only if it was learned with a file or an embedder
/// of your own, and must then be the same.
pub fn read(context: &Context, model: &ScriptModel, chains: &Chains, vectors: &Vectors) -> Result<ReadStories, Error> {
    let reader = model.reader.as_ref().ok_or(Error::OldScriptModel)?;
    let vectors = match (reader.vectors(), vectors) {
        (VectorSource::Lemmas(_), Vectors::MiniLm) => return Err(errand_scripts::Error::OtherVectors.into()),
        (VectorSource::None, Vectors::MiniLm) => &Vectors::None,
        _ => vectors,
    };
    let scripts = &model.scripts.scripts;
    let found = reader.read(scripts, chains, OpenVectors::open(context, vectors)?.encoder())?;
    let story = |reading: &StoryReading| ReadStory {
        story: story_row(scripts, reading),
        steps: told_steps(&scripts[reading.script as usize], reading),
        mentions: mention_rows(scripts, std::slice::from_ref(reading)).collect(),
    };
    Ok(ReadStories { stories: found.readings.iter().map(story).collect(), unplaced: found.unplaced })
}

fn told_steps(script: &Script, reading: &StoryReading) -> Vec<ToldStep> {
    let told = |step: u32| {
        let mentions = reading.mentions.iter().filter(move |mention| mention.of == MentionOf::Step(step));
        mentions.map(|mention| {
            let text = &reading.sentences[mention.sentence as usize].text;
            let (before, after) = (text.get(..mention.bytes.start as usize), text.get(mention.bytes.end as usize..));
            format!("{}[{}]{}", before.unwrap_or_default(), reading.word(mention), after.unwrap_or_default())
        })
    };
    let step = |(at, step): (u32, &errand_artifacts::ScriptStep)| ToldStep {
        step: at + 1,
        sentence: step.sentence.clone(),
        optional: step.optional,
        told: told(at).collect(),
    };
    (0..).zip(&script.steps).map(step).collect()
}
