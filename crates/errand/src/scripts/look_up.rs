//! Scripts and steps by the user's own words.

use errand_artifacts::Script;
use errand_lexicon::Embedder;
use errand_scripts::lookup;
use serde::Serialize;

use crate::goals::Vectors;
use crate::{Context, Error};

/// The script that was asked for, and the rest.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ShownScripts {
    /// The nearest to what was asked about, or else that of the largest scenario.
    #[serde(flatten)]
    pub script: Script,
    /// If nothing was asked about, the other scripts that have steps.
    pub others: Vec<Script>,
}

/// The steps that may fill a gap.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Prediction {
    /// The scenario whose script was used.
    pub scenario: String,
    /// The step that each of the user's phrases was taken for.
    pub understood: Vec<String>,
    /// The likeliest first.
    pub steps: Vec<PredictedStep>,
}

/// A step that may fill a gap.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PredictedStep {
    /// Its number in the script, from 1.
    pub step: usize,
    /// The step in words.
    pub sentence: String,
    /// How likely it is.
    pub probability: f32,
}

/// Picks from `scripts` the one that is `about` some words. `vectors` are opened only if none shares a word with them.
pub fn show(
    context: &Context,
    mut scripts: Vec<Script>,
    about: Option<&str>,
    vectors: &Vectors,
) -> Result<ShownScripts, Error> {
    scripts.retain(|script| !script.steps.is_empty());
    if scripts.is_empty() {
        return Err(Error::NoSteps);
    }
    let Some(text) = about else { return Ok(ShownScripts { script: scripts.remove(0), others: scripts }) };
    let found = by_words_or_vectors(context, vectors, |embedder| lookup::script_about(&scripts, text, embedder))?;
    Ok(ShownScripts {
        script: scripts.swap_remove(found.ok_or_else(|| Error::NoScriptAbout(text.into()))?),
        others: Vec::new(),
    })
}

/// The steps that may come after those `before` and ahead of those `after`, which are in the words of the script or
/// the user's own. The script is the one that is `about` some words, or else the one that the steps fit best.
pub fn predict_steps(
    context: &Context,
    scripts: Vec<Script>,
    about: Option<&str>,
    (before, after): (&[String], &[String]),
    vectors: &Vectors,
) -> Result<Prediction, Error> {
    let ShownScripts { script, mut others } = show(context, scripts, about, vectors)?;
    others.insert(0, script);
    let phrases: Vec<&str> = before.iter().chain(after).map(String::as_str).collect();
    let script = &others[lookup::script_with_steps(&others, &phrases)];
    let step = |text: &&str| {
        let found = by_words_or_vectors(context, vectors, |embedder| lookup::step_named(script, text, embedder))?;
        found.ok_or_else(|| Error::NoSuchStep { text: (*text).into(), scenario: script.name.clone() })
    };
    let given = phrases.iter().map(step).collect::<Result<Vec<usize>, Error>>()?;
    let (before, after) = given.split_at(before.len());
    let predicted = |(step, probability): (usize, f32)| PredictedStep {
        step: step + 1,
        sentence: script.steps[step].sentence.clone(),
        probability,
    };
    Ok(Prediction {
        scenario: script.name.clone(),
        understood: given.iter().map(|&step| script.steps[step].sentence.clone()).collect(),
        steps: lookup::steps_for_gap(script, before, after).into_iter().map(predicted).collect(),
    })
}

/// Most look-ups share a word with their answer, and so need not wait for a model to load.
fn by_words_or_vectors(
    context: &Context,
    vectors: &Vectors,
    find: impl Fn(Option<&dyn Embedder>) -> Result<Option<usize>, errand_scripts::Error>,
) -> Result<Option<usize>, Error> {
    if let Some(found) = find(None)? {
        return Ok(Some(found));
    }
    Ok(find(vectors.open(context)?.as_deref().map(|embedder| embedder as &dyn Embedder))?)
}
