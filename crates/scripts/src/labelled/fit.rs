//! Fits the classifiers of steps and roles to labelled stories, and counts what everyday stories are like.

use std::collections::BTreeMap;

use errand_artifacts::{Chains, Token};
use rayon::prelude::*;

use super::{EVOKING, Label, LabelledStory, is_outside, label_at, narrator};
use crate::Error;
use crate::classifier::{Classifier, Example, Features, Penalties};
use crate::induce::candidate_verbs;
use crate::matrix::mean;
use crate::mentions::{Candidates, Participants, Verbs};
use crate::scenarios::{Topic, terms};
use crate::stories::{self, ContextEncoder, Distinct, EncodedStory, Encoder, Passage};
use crate::tally::Tally;
use crate::weights::{EverydayCounts, Judges, Weights};

/// A scenario's stories are dealt into sets of these sizes in turn, since features depend on how many there are.
const SET_SIZES: [usize; 5] = [15, 8, 15, 35, 20];

/// The pairs of candidates that each set gives.
const PAIRS: usize = 3000;

/// Chosen on InScript with its scenarios left out in turn.
const RELEVANCE_PENALTIES: Penalties = Penalties { features: 1e-2, vector: 2e-4 };
const SAMENESS_PENALTIES: Penalties = Penalties { features: 2e-3, vector: 0.0 };

/// A term is counted if this many everyday stories have it.
const FEWEST_STORIES: f32 = 4.0;

/// What people said of a candidate.
#[derive(Clone, Copy, PartialEq)]
enum Verdict<'a> {
    Outside,
    /// It is the narrator, or only names the scenario.
    Ignored,
    Type(&'a str),
}

/// The examples of one pair of [`Judges`].
#[derive(Default)]
struct JudgeExamples {
    relevance: Vec<Example>,
    sameness: Vec<Example>,
}

/// The examples that some labelled stories give, by scenario.
pub struct Examples {
    steps: Vec<(String, JudgeExamples)>,
    roles: Vec<(String, JudgeExamples)>,
}

impl Examples {
    /// The examples of those documents of `chains` that have `labels`.
    pub fn new(chains: &Chains, labels: &[LabelledStory], encoder: &dyn ContextEncoder) -> Result<Self, Error> {
        let narratives = stories::narratives(chains);
        let passages = Distinct::of(stories::all_stories(chains, &narratives)).originals;
        let stories = stories::encode(passages, Encoder::InContext(encoder))?;
        let by_id: BTreeMap<&str, &LabelledStory> = labels.iter().map(|story| (story.id.as_str(), story)).collect();
        let mut by_scenario: BTreeMap<&str, Vec<(&EncodedStory, &LabelledStory)>> = BTreeMap::new();
        for story in &stories {
            if let Some(labelled) = by_id.get(story.passage.document.id.as_str()) {
                by_scenario.entry(&labelled.scenario).or_default().push((story, labelled));
            }
        }
        let mut sets = Vec::new();
        for (scenario, stories) in &by_scenario {
            let mut rest = &stories[..];
            for size in SET_SIZES.into_iter().cycle().take(stories.len()) {
                let (set, later) = rest.split_at(size.min(rest.len()));
                sets.extend((set.len() > 2).then_some((*scenario, set)));
                rest = later;
            }
        }
        let examples = sets.into_par_iter().map(|(scenario, set)| {
            let (stories, labels): (Vec<&EncodedStory>, Vec<&LabelledStory>) = set.iter().copied().unzip();
            (
                (scenario.to_owned(), of_verbs(&stories, &labels)),
                (scenario.to_owned(), of_participants(&stories, &labels)),
            )
        });
        let (steps, roles) = examples.unzip();
        Ok(Self { steps, roles })
    }

    /// `weights` with its classifiers fitted to the scenarios that pass `is_used`.
    pub fn fit(&self, weights: &Weights, is_used: impl Fn(&str) -> bool + Sync) -> Weights {
        let judges = |all: &[(String, JudgeExamples)]| {
            let used = || all.iter().filter(|(scenario, _)| is_used(scenario)).map(|(_, examples)| examples);
            Judges {
                relevance: Classifier::fit(
                    &used().flat_map(|it| &it.relevance).collect::<Vec<_>>(),
                    RELEVANCE_PENALTIES,
                ),
                sameness: Classifier::fit(&used().flat_map(|it| &it.sameness).collect::<Vec<_>>(), SAMENESS_PENALTIES),
            }
        };
        let (steps, roles) = rayon::join(|| judges(&self.steps), || judges(&self.roles));
        Weights { steps, roles, everyday: weights.everyday.clone() }
    }
}

fn verdict<'a>(passage: &Passage, token: &Token, labels: &'a [Label], ignored: &str) -> Verdict<'a> {
    match passage.narrative.offsets(token).and_then(|word| label_at(labels, word)) {
        Some((.., label)) if label == ignored => Verdict::Ignored,
        Some((.., label)) if !is_outside(label) => Verdict::Type(label),
        _ => Verdict::Outside,
    }
}

fn of_verbs(stories: &[&EncodedStory], labels: &[&LabelledStory]) -> JudgeExamples {
    let chosen =
        stories.iter().enumerate().flat_map(|(at, story)| candidate_verbs(story, None).map(move |verb| (at, verb)));
    let chosen: Vec<(usize, usize)> = chosen.collect();
    let verdicts = chosen.iter().map(|&(story, verb)| {
        let passage = &stories[story].passage;
        verdict(passage, &passage.verbs[verb].token, &labels[story].events, EVOKING)
    });
    examples(&Verbs::new(stories, &chosen), verdicts.collect())
}

fn of_participants(stories: &[&EncodedStory], labels: &[&LabelledStory]) -> JudgeExamples {
    let participants = Participants::new(stories, |_| true);
    let narrator = narrator(labels.iter().copied());
    let verdicts = participants.all.iter().zip(participants.stories()).map(|(participant, &story)| {
        let passage = &stories[story].passage;
        let noun = passage.referent(participant.mentions[0]).unwrap_or(participant.mentions[0]);
        verdict(passage, &passage.nouns[noun].token, &labels[story].participants, narrator)
    });
    examples(&participants, verdicts.collect())
}

fn examples(candidates: &impl Candidates, verdicts: Vec<Verdict>) -> JudgeExamples {
    let mut examples = JudgeExamples::default();
    for (at, &verdict) in verdicts.iter().enumerate().filter(|(_, verdict)| **verdict != Verdict::Ignored) {
        let (features, vector) = candidates.cues(at);
        examples.relevance.push(Example {
            features,
            vector: vector.to_vec(),
            is_positive: verdict != Verdict::Outside,
        });
    }
    let in_script: Vec<usize> = (0..verdicts.len()).filter(|&at| matches!(verdicts[at], Verdict::Type(_))).collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..PAIRS {
        if let Some((&a, &b)) = random.choice(&in_script).zip(random.choice(&in_script)).filter(|(a, b)| a != b) {
            let mut features = Features::new();
            candidates.compare(a, b, &mut features);
            examples.sameness.push(Example { features, vector: Vec::new(), is_positive: verdicts[a] == verdicts[b] });
        }
    }
    examples
}

/// Weights with no classifiers yet, and with the stories of `chains`, which must be about many things, as the background.
pub fn count_everyday(chains: &Chains, encoder: &dyn ContextEncoder) -> Result<Weights, Error> {
    let narratives = stories::narratives(chains);
    let passages = Distinct::of(stories::all_stories(chains, &narratives)).originals;
    let mut occurrences = Vec::new();
    for (story, passage) in passages.iter().enumerate() {
        terms(passage, |text, _, _| occurrences.push((story, text.to_owned())));
    }
    let counts = Tally::of_stories(occurrences);
    let common = counts.iter().filter(|&(_, count)| count >= FEWEST_STORIES);
    let stories = stories::encode(passages, Encoder::InContext(encoder))?;
    let dimension = stories.first().map_or(0, |story| story.vectors.dimension());
    let everyday = EverydayCounts {
        stories: stories.len() as u32,
        mean: mean(dimension, stories.iter().map(|story| Topic::of_story(story, true).vector)),
        frequencies: common.map(|(text, count)| (text.clone(), count as u32)).collect(),
    };
    Ok(Weights { everyday, ..Weights::default() })
}
