//! Groups stories by scenario, with no number of scenarios given.
//!
//! Two measures of similarity do two jobs. One is fitted to the corpus, and so sees fine differences; it cuts the
//! stories into clusters, and would cut up even a single scenario. The other is measured against everyday stories in
//! general, and so means the same in every corpus; it joins the clusters of one scenario, and leaves out the stories
//! that fit none.

mod about;
mod background;
mod centroids;
mod clusters;
mod topic;

use rayon::prelude::*;

pub use about::Query;
pub(crate) use about::select;
pub(crate) use background::Background;
pub(crate) use centroids::{Centroid, Centroids};
pub(crate) use topic::{Point, Topic, term, terms};

use crate::linkage::members;

/// The most stories that are compared with each other. The rest are compared with the scenarios that those give, and
/// the ones that fit none get another round, so time is linear in the stories.
const SAMPLE: usize = 4000;
const MOST_ROUNDS: usize = 8;

/// The fewest stories in a scenario, unless the corpus has fewer.
const FEWEST_STORIES: usize = 3;

/// A story belongs to a scenario if it is this like its stories, as a share of how alike they are. In everyday-dev,
/// 99% of stories reach it with their own scenario.
pub(crate) const LEAST_FIT: f32 = 0.5;

/// The same for a story that was not among those clustered, and may be of a scenario that has not been found.
const LEAST_FIT_UNSEEN: f32 = 0.7;

/// The scenario of each story, given the content words of each, in any order and with repeats. It needs no vectors.
/// Scenarios are numbered from the largest, and a story that fits none has `None`.
///
/// ```
/// let dentist = vec!["dentist", "tooth", "drill", "rinse"];
/// let airport = vec!["airport", "gate", "board", "fly"];
/// let stories = [&dentist, &airport, &dentist, &airport, &dentist, &airport, &dentist].map(Clone::clone);
/// assert_eq!(errand_scripts::scenarios::group_terms(&stories), [0, 1, 0, 1, 0, 1, 0].map(Some));
/// ```
pub fn group_terms(stories: &[Vec<impl AsRef<str> + Sync>]) -> Vec<Option<u32>> {
    let topics: Vec<Topic> = stories.par_iter().map(|words| Topic::of_words(words)).collect();
    let background = Background::everyday();
    let points: Vec<Point> = topics.par_iter().map(|topic| background.point(topic)).collect();
    let mut scenarios = vec![None; stories.len()];
    for (scenario, stories) in (0..).zip(group(&topics, &points)) {
        stories.iter().for_each(|&story| scenarios[story] = Some(scenario));
    }
    scenarios
}

/// The stories of each scenario, the largest first.
pub(crate) fn group(topics: &[Topic], points: &[Point]) -> Vec<Vec<usize>> {
    let fewest = FEWEST_STORIES.min(topics.len()).max(2);
    let mut unplaced: Vec<usize> = (0..topics.len()).collect();
    let mut scenarios: Vec<Vec<usize>> = Vec::new();
    let mut rounds = 0;
    while rounds < MOST_ROUNDS && unplaced.len() >= fewest {
        rounds += 1;
        let sample: Vec<usize> = spread(&unplaced, SAMPLE).copied().collect();
        let mut found = group_sample(&sample, topics, points, fewest);
        if sample.len() == unplaced.len() || found.is_empty() {
            scenarios.extend(found);
            break;
        }
        let centroids = Centroids::of(&found, points);
        let mut is_placed = vec![false; topics.len()];
        found.iter().flatten().for_each(|&story| is_placed[story] = true);
        unplaced.retain(|&story| !is_placed[story]);
        let nearest: Vec<_> = unplaced.par_iter().map(|&at| centroids.nearest(&points[at], LEAST_FIT_UNSEEN)).collect();
        for (story, nearest) in std::mem::take(&mut unplaced).into_iter().zip(nearest) {
            nearest.map_or(&mut unplaced, |scenario| &mut found[scenario]).push(story);
        }
        scenarios.extend(found);
    }
    if rounds > 1 {
        scenarios = centroids::join_alike(scenarios, points);
    }
    scenarios.iter_mut().for_each(|stories| stories.sort_unstable());
    scenarios.sort_by_key(|stories| (std::cmp::Reverse(stories.len()), stories[0]));
    scenarios
}

fn group_sample(sample: &[usize], topics: &[Topic], points: &[Point], fewest: usize) -> Vec<Vec<usize>> {
    let space = clusters::Space::new(&sample.iter().map(|&story| &topics[story]).collect::<Vec<_>>());
    let stories_of = |clusters: Vec<Vec<usize>>| -> Vec<Vec<usize>> {
        clusters.into_iter().map(|cluster| cluster.into_iter().map(|at| sample[at]).collect()).collect()
    };
    let joined = centroids::join_alike(stories_of(space.clusters()), points);
    let mut cluster_of = vec![0; sample.len()];
    for (cluster, stories) in joined.iter().enumerate() {
        stories.iter().for_each(|story| cluster_of[sample.partition_point(|other| other < story)] = cluster);
    }
    let refined = stories_of(members(space.refine(cluster_of).into_iter().map(Some)));
    let fitting = refined.into_par_iter().map(|stories| centroids::fitting(stories, points, fewest));
    fitting.filter(|stories| !stories.is_empty()).collect()
}

/// At most `most` of `items`, evenly spaced.
pub(crate) fn spread<T>(items: &[T], most: usize) -> impl Iterator<Item = &T> {
    let count = most.min(items.len());
    (0..count).map(move |at| &items[at * items.len() / count])
}
