//! Reads new stories against scripts that were learned earlier.

use errand_artifacts::{Chains, Script, StoryReading};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::describe::{self, Marked};
use crate::prototypes::Prototypes;
use crate::scenarios::{Background, Centroid, Centroids, LEAST_FIT, Topic};
use crate::stories::{self, EncodedStory, Encoder};

/// The kind of vectors that some scripts were learned with, and that new stories must be read with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum VectorSource {
    /// [`Encoder::InContext`].
    InContext,
    /// [`Encoder::Lemmas`], with vectors of this length.
    Lemmas(u32),
    /// [`Encoder::None`].
    None,
}

impl VectorSource {
    pub(crate) fn of(encoder: Encoder, dimension: usize) -> Self {
        match encoder {
            Encoder::InContext(_) => Self::InContext,
            Encoder::Lemmas(_) => Self::Lemmas(dimension as u32),
            Encoder::None => Self::None,
        }
    }
}

/// What it takes to tell a new story's scenario, steps and roles. It holds vectors and hashes, and no text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reader {
    pub(crate) vectors: VectorSource,
    /// The corpus's own background, if it was not that of everyday stories.
    pub(crate) background: Option<Background>,
    pub(crate) scripts: Vec<ScriptReader>,
}

/// The same for one script.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ScriptReader {
    pub centroid: Centroid,
    pub steps: Prototypes,
    pub roles: Prototypes,
}

/// New stories as they read against some scripts.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct NewStories {
    /// The stories that fit a scenario, in reading order.
    pub readings: Vec<StoryReading>,
    /// The documents of which no story fits any.
    pub unplaced: Vec<String>,
}

impl Reader {
    /// The kind of vectors that it needs.
    pub fn vectors(&self) -> VectorSource {
        self.vectors
    }

    /// Reads the stories of `chains` against `scripts`, which must be those that it was learned with.
    pub fn read(&self, scripts: &[Script], chains: &Chains, encoder: Encoder) -> Result<NewStories, Error> {
        let in_context = matches!(encoder, Encoder::InContext(_));
        if in_context && !stories::has_text(chains) {
            return Err(Error::NoText);
        }
        let narratives = stories::narratives(chains);
        let stories = stories::encode(stories::all_stories(chains, &narratives), encoder)?;
        let has_other_vectors =
            |story: &EncodedStory| VectorSource::of(encoder, story.vectors.dimension()) != self.vectors;
        if stories.first().is_some_and(has_other_vectors) || !self.fits(scripts) {
            return Err(Error::OtherVectors);
        }
        let background = self.background.as_ref().unwrap_or(Background::everyday());
        let centroids = Centroids::new(self.scripts.iter().map(|script| script.centroid.clone()).collect());
        let read = |story: &EncodedStory| {
            let number = centroids.nearest(&background.point(&Topic::of_story(story, in_context)), LEAST_FIT)?;
            let ScriptReader { steps, roles, .. } = &self.scripts[number];
            let marked = Marked { passage: &story.passage, steps: steps.steps_in(story), roles: roles.roles_in(story) };
            Some(describe::reading(&marked, &scripts[number], number as u32))
        };
        let readings: Vec<StoryReading> = stories.par_iter().filter_map(read).collect();
        let placed: foldhash::HashSet<&String> = readings.iter().map(|reading| &reading.document).collect();
        let unplaced =
            chains.stories.iter().map(|document| &document.id).filter(|id| !placed.contains(id)).cloned().collect();
        Ok(NewStories { readings, unplaced })
    }

    /// Whether it has a prototype for each step and role of `scripts`.
    pub(crate) fn fits(&self, scripts: &[Script]) -> bool {
        let fits = |(own, script): (&ScriptReader, &Script)| {
            own.steps.has(script.steps.len())
                && script.roles.len().checked_sub(1).is_some_and(|roles| own.roles.has(roles))
        };
        self.scripts.len() == scripts.len() && self.scripts.iter().zip(scripts).all(fits)
    }
}
