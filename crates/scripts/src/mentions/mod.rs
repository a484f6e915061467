//! Sorts the verbs of one scenario's stories into steps, and their participants into roles.
//!
//! Both are done the same way. One classifier says how likely each candidate is to belong to the script, and another
//! how likely two are to be the same step or role. The likely candidates are clustered by average linkage on the
//! second probability. Each candidate then goes to the cluster that it is most like in the other stories, and a cluster
//! that few stories have is dropped.

mod participants;
mod verbs;

pub(crate) use participants::{Participants, participants_of};
pub(crate) use verbs::{Verbs, is_action, verb_vector};

use crate::classifier::Features;
use crate::linkage::{average_linkage, greatest, members};
use crate::matrix::Matrix;
use crate::weights::Judges;

/// A candidate that is less likely than this to belong to the script is not compared with any other.
const LEAST_RELEVANCE: f32 = 0.15;

/// Only candidates that are this likely to belong found clusters.
const FOUNDER_RELEVANCE: f32 = 0.45;

const REASSIGNMENTS: usize = 2;

/// Added to the weight of a cluster's members, so that one likeness to one member is not enough to join it.
const SHRINKAGE: f32 = 0.5;

/// The thresholds of one kind of candidate, chosen on InScript with its scenarios left out in turn.
#[derive(Clone, Copy)]
pub(crate) struct Thresholds {
    /// The least mean sameness of two clusters that merge.
    pub linkage: f32,
    /// The least product of a candidate's relevance and its mean sameness with the cluster that it joins.
    pub membership: f32,
    /// The least share of the stories of the third commonest cluster that any other must have.
    pub support: f32,
}

/// The verbs, or the participants, of one scenario's stories, in the order of the stories.
pub(crate) trait Candidates {
    const THRESHOLDS: Thresholds;

    /// The number of each candidate's story.
    fn stories(&self) -> &[usize];

    /// The evidence that a candidate belongs to the script, and its unit vector.
    fn cues(&self, candidate: usize) -> (Features, &[f32]);

    /// Replaces `features` by the evidence that two candidates are the same step or role.
    fn compare(&self, a: usize, b: usize, features: &mut Features);

    /// How likely a candidate is to belong, by a rule that needs no fitted weights.
    fn rough_relevance(&self, candidate: usize) -> f32;

    /// How likely two are to be the same, by such a rule.
    fn rough_sameness(&self, a: usize, b: usize) -> f32;
}

/// How likely each candidate is to belong to the script, by `judges` or else by rule.
pub(crate) fn relevance(candidates: &impl Candidates, judges: Option<&Judges>) -> Vec<f32> {
    let all = 0..candidates.stories().len();
    match judges.filter(|_| !all.is_empty()) {
        Some(judges) => {
            let scorer = judges.relevance.scorer(&candidates.cues(0).0);
            all.map(|at| candidates.cues(at)).map(|(features, vector)| scorer.probability(&features, vector)).collect()
        }
        None => all.map(|at| candidates.rough_relevance(at)).collect(),
    }
}

/// The candidates of each cluster that has this much [`support`](Thresholds::support).
pub(crate) fn cluster<C: Candidates>(
    candidates: &C,
    relevance: &[f32],
    judges: Option<&Judges>,
    support: f32,
) -> Vec<Vec<usize>> {
    let kept: Vec<usize> = (0..relevance.len()).filter(|&at| relevance[at] >= LEAST_RELEVANCE).collect();
    let graph = Graph {
        sameness: sameness(candidates, &kept, judges),
        relevance: kept.iter().map(|&at| relevance[at]).collect(),
        stories: kept.iter().map(|&at| candidates.stories()[at]).collect(),
        thresholds: Thresholds { support, ..C::THRESHOLDS },
    };
    let mut clusters = graph.supported(graph.founding_clusters());
    for _ in 0..REASSIGNMENTS {
        clusters = graph.supported(members((0..kept.len()).map(|at| graph.nearest(at, &clusters))));
    }
    clusters.into_iter().map(|cluster| cluster.into_iter().map(|at| kept[at]).collect()).collect()
}

fn sameness(candidates: &impl Candidates, kept: &[usize], judges: Option<&Judges>) -> Matrix {
    let mut sameness = Matrix::zeros(kept.len(), kept.len());
    let mut features = Features::new();
    let scorer = judges.zip(kept.first()).map(|(judges, &first)| {
        candidates.compare(first, first, &mut features);
        judges.sameness.scorer(&features)
    });
    for (row, &a) in kept.iter().enumerate() {
        for (column, &b) in kept[..row].iter().enumerate() {
            let probability = match &scorer {
                Some(scorer) => {
                    candidates.compare(a, b, &mut features);
                    scorer.probability(&features, &[])
                }
                None => candidates.rough_sameness(a, b),
            };
            sameness.set_both(row, column, probability);
        }
    }
    sameness
}

/// The candidates that are compared.
struct Graph {
    sameness: Matrix,
    relevance: Vec<f32>,
    stories: Vec<usize>,
    thresholds: Thresholds,
}

impl Graph {
    fn founding_clusters(&self) -> Vec<Vec<usize>> {
        let founders: Vec<usize> =
            (0..self.stories.len()).filter(|&at| self.relevance[at] >= FOUNDER_RELEVANCE).collect();
        let sameness =
            Matrix::from_fn(founders.len(), founders.len(), |a, b| self.sameness.get(founders[a], founders[b]));
        let clusters = members(average_linkage(sameness, self.thresholds.linkage).into_iter().map(Some));
        clusters.into_iter().map(|cluster| cluster.into_iter().map(|at| founders[at]).collect()).collect()
    }

    /// The cluster whose members in other stories `candidate` is most like, if it is like enough.
    fn nearest(&self, candidate: usize, clusters: &[Vec<usize>]) -> Option<usize> {
        let likeness = |cluster: &Vec<usize>| {
            let (mut sum, mut weight) = (0.0, SHRINKAGE);
            for &member in cluster.iter().filter(|&&member| self.stories[member] != self.stories[candidate]) {
                sum += self.relevance[member] * self.sameness.get(candidate, member);
                weight += self.relevance[member];
            }
            sum / weight
        };
        let (nearest, likeness) = greatest(clusters.iter().map(likeness))?;
        (likeness * self.relevance[candidate] >= self.thresholds.membership).then_some(nearest)
    }

    /// The clusters that enough stories have: three, or two where the third commonest is in under six.
    fn supported(&self, mut clusters: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
        let stories = |cluster: &Vec<usize>| cluster.chunk_by(|&a, &b| self.stories[a] == self.stories[b]).count();
        // The commonest two may be what the whole scenario is, and so in every story.
        let commonest = errand_kernels::top_k(clusters.iter().map(|cluster| stories(cluster) as u32).enumerate(), 3);
        let most = commonest.last().map_or(0, |&(_, stories)| stories as usize);
        let fewest = (self.thresholds.support * most as f32).max((most / 2).clamp(2, 3) as f32);
        clusters.retain(|cluster| stories(cluster) as f32 >= fewest);
        clusters
    }
}

/// For each candidate, its nearest candidate in every other story with their similarity, the most similar first.
fn best_matches(similarities: &Matrix, stories: &[usize]) -> Vec<Vec<(usize, f32)>> {
    let all: Vec<usize> = (0..stories.len()).collect();
    let by_story: Vec<&[usize]> = all.chunk_by(|&a, &b| stories[a] == stories[b]).collect();
    let matches = |candidate: usize| {
        let others = by_story.iter().filter(|others| stories[others[0]] != stories[candidate]);
        let best = others.filter_map(|others| {
            let (at, similarity) = greatest(others.iter().map(|&other| similarities.get(candidate, other)))?;
            Some((others[at], similarity))
        });
        errand_kernels::top_k(best, by_story.len())
    };
    all.iter().map(|&candidate| matches(candidate)).collect()
}

/// The mean similarity of the best `share` of `matches`.
fn recurrence(matches: &[(usize, f32)], share: f32) -> f32 {
    let count = ((share * matches.len() as f32).round() as usize).max(1);
    matches.iter().take(count).map(|(_, similarity)| similarity).sum::<f32>() / count as f32
}

/// A number for each of `keys` that is the same for equal keys, and how many numbers there are.
fn numbered<K: Ord + Copy>(keys: impl IntoIterator<Item = K>) -> (Vec<usize>, usize) {
    let keys: Vec<K> = keys.into_iter().collect();
    let mut distinct = keys.clone();
    distinct.sort_unstable();
    distinct.dedup();
    (keys.iter().map(|key| distinct.partition_point(|other| other < key)).collect(), distinct.len())
}
