//! Finds a script's steps and roles in stories that it was not induced from.
//!
//! Each step or role is remembered as the mean of its mentions' centred vectors. A word is a mention of the nearest,
//! if its score passes the threshold that best reproduces the clusters of the stories that the script came from.

use errand_artifacts::Status;
use errand_kernels::dot;
use serde::{Deserialize, Serialize};

use crate::classifier::flag;
use crate::describe::{Marked, PROTAGONIST_ROLE};
use crate::linkage::greatest;
use crate::matrix::{Matrix, add_scaled, direction_from, mean, unit};
use crate::mentions::{is_action, participants_of, verb_vector};
use crate::packed::PackedVectors;
use crate::stories::EncodedStory;

/// What a verb's score gains if it tells of an action, and loses for each story's length that it is from its step's
/// usual position. Chosen on InScript.
const ACTION_BONUS: f32 = 0.12;
const DISTANCE_PENALTY: f32 = 0.25;

/// A verb or a participant.
pub(crate) struct Word {
    vector: Vec<f32>,
    /// How far along its story a verb is. A participant has no one place.
    position: f32,
    bonus: f32,
}

/// The steps, or the roles, of one script.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Prototypes {
    mean: Vec<f32>,
    vectors: PackedVectors,
    positions: Vec<f32>,
    threshold: f32,
}

impl Prototypes {
    /// The prototypes of `count` steps, from the first stories of a scenario and their marks.
    pub fn of_steps(stories: &[&EncodedStory], marked: &[Marked], count: usize) -> Self {
        let words =
            stories.iter().zip(marked).flat_map(|(story, marked)| verbs(story).zip(marked.steps.iter().copied()));
        Self::learn(words.collect(), count)
    }

    /// The same for `count` roles besides the protagonist.
    pub fn of_roles(stories: &[&EncodedStory], marked: &[Marked], count: usize) -> Self {
        let words = stories.iter().zip(marked).flat_map(|(story, marked)| {
            participants(story).map(|(word, nouns)| (word, marked.roles[nouns[0]].and_then(|role| role.checked_sub(1))))
        });
        Self::learn(words.collect(), count)
    }

    fn learn(words: Vec<(Word, Option<u32>)>, count: usize) -> Self {
        let dimension = words.first().map_or(0, |(word, _)| word.vector.len());
        let mean = mean(dimension, words.iter().map(|(word, _)| &word.vector));
        let centred = Matrix::from_rows(dimension, words.iter().map(|(word, _)| direction_from(&mean, &word.vector)));
        let mut sums = Matrix::zeros(count, dimension);
        let mut positions: Vec<Vec<f32>> = vec![Vec::new(); count];
        for ((word, cluster), vector) in words.iter().zip(centred.rows()) {
            if let Some(cluster) = *cluster {
                add_scaled(sums.row_mut(cluster as usize), vector, 1.0);
                positions[cluster as usize].push(word.position);
            }
        }
        let positions = positions.iter().map(|all| all.iter().sum::<f32>() / all.len().max(1) as f32).collect();
        let mut prototypes = Self { mean, positions, ..Self::default() };
        let directions = sums.clone().normalised();
        directions.rows().for_each(|direction| prototypes.vectors.push(direction));

        // A word is scored against its own cluster without itself, as a new one would be.
        let mut cosines = centred.dots(&directions);
        let mut scored: Vec<(f32, bool)> = Vec::new();
        for (at, (word, cluster)) in words.iter().enumerate() {
            if let Some(cluster) = *cluster {
                let others = direction_from(centred.row(at), sums.row(cluster as usize));
                cosines.row_mut(at)[cluster as usize] = dot(centred.row(at), &others);
            }
            let nearest = prototypes.best(word, cosines.row(at).iter().copied());
            scored.extend(nearest.map(|(nearest, score)| (score, Some(nearest as u32) == *cluster)));
        }
        prototypes.threshold = best_threshold(scored, words.iter().filter(|(_, cluster)| cluster.is_some()).count());
        prototypes
    }

    fn best(&self, word: &Word, cosines: impl Iterator<Item = f32>) -> Option<(usize, f32)> {
        let distances = self.positions.iter().map(|position| (position - word.position).abs());
        greatest(cosines.zip(distances).map(|(cosine, distance)| cosine + word.bonus - DISTANCE_PENALTY * distance))
    }

    fn nearest(&self, directions: &[Vec<f32>], word: &Word) -> Option<u32> {
        let centred = direction_from(&self.mean, &word.vector);
        let (nearest, score) = self.best(word, directions.iter().map(|direction| dot(direction, &centred)))?;
        (score >= self.threshold).then_some(nearest as u32)
    }

    /// The step of each verb of `story`.
    pub fn steps_in(&self, story: &EncodedStory) -> Vec<Option<u32>> {
        let directions: Vec<Vec<f32>> = self.vectors.iter().map(unit).collect();
        let steps = verbs(story).zip(story.passage.verbs);
        steps
            .map(|(word, verb)| self.nearest(&directions, &word).filter(|_| verb.status != Some(Status::Denied)))
            .collect()
    }

    /// The role of each noun of `story`.
    pub fn roles_in(&self, story: &EncodedStory) -> Vec<Option<u32>> {
        let directions: Vec<Vec<f32>> = self.vectors.iter().map(unit).collect();
        let mut roles = protagonist_in(story);
        for (word, nouns) in participants(story) {
            let role = self.nearest(&directions, &word).map(|role| role + 1);
            nouns.into_iter().for_each(|noun| roles[noun] = role);
        }
        roles
    }

    /// Whether it is whole and has `count` prototypes.
    pub fn has(&self, count: usize) -> bool {
        self.vectors.is_whole() && self.vectors.len() == count && self.positions.len() == count
    }
}

/// The role of each noun of `story`, where the protagonist is the only role.
pub(crate) fn protagonist_in(story: &EncodedStory) -> Vec<Option<u32>> {
    (0..story.passage.nouns.len()).map(|noun| story.passage.is_protagonist(noun).then_some(PROTAGONIST_ROLE)).collect()
}

fn verbs(story: &EncodedStory) -> impl Iterator<Item = Word> {
    story.passage.verbs.iter().enumerate().map(|(at, verb)| Word {
        vector: verb_vector(story, at),
        position: story.passage.position(at),
        bonus: ACTION_BONUS * flag(is_action(&story.passage, verb)),
    })
}

/// Each participant with the numbers of its nouns.
fn participants(story: &EncodedStory) -> impl Iterator<Item = (Word, Vec<usize>)> {
    let all = participants_of(&story.passage).into_iter();
    all.map(|participant| (Word { vector: participant.vector(story), position: 0.0, bonus: 0.0 }, participant.mentions))
}

/// The threshold with the best F1, given scores with whether their cluster is the right one, and how many are `wanted`.
fn best_threshold(mut scored: Vec<(f32, bool)>, wanted: usize) -> f32 {
    /// A threshold lies this far below the last score that it lets in. Where every mention is worded alike, they all
    /// have that score, and rounding would otherwise decide.
    const SLACK: f32 = 0.03;
    /// Nor is it above this, so that a word still counts where it stands a little out of its usual place.
    const HIGHEST: f32 = 0.8;
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut right = 0.0;
    let f1 = scored.iter().enumerate().map(|(at, &(_, is_right))| {
        right += flag(is_right);
        2.0 * right / (wanted + at + 1) as f32
    });
    greatest(f1).map_or(0.0, |(last, _)| (scored[last].0 - SLACK).min(HIGHEST))
}
