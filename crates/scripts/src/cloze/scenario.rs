//! Groups the training stories by scenario, and tells which scenario a gap is in.
//!
//! The choice is made by naive Bayes over the distinct terms t around the gap (verbs, events, participants and
//! arguments), with Dirichlet smoothing towards all stories:
//!
//! ln P(s | gap) = ln stories(s) + Σₜ ln((n(s, t) + μ · n(t) / N) / (N(s) + μ)) + a constant,
//!
//! where n counts the stories that have a term and N is its sum over all terms. It sees only a [`Gap`], so the hidden
//! verb cannot give itself away through its scenario.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use errand_artifacts::{Chains, Event, NounKind, Story};
use errand_kernels::top_k;
use errand_narrative_chains::{Corpus, Gap, verb_and_role};
use serde::{Deserialize, Serialize};

use super::cues::{EventHashes, hash};
use crate::words::content_words;

/// Smaller scenarios have too few counts to stand alone. Their stories, and those of no scenario, are kept together.
const FEWEST_STORIES: usize = 3;

/// Only the largest scenarios are kept apart, as each takes memory in proportion to the vocabulary.
const MOST_SCENARIOS: usize = 256;

/// μ: each scenario is smoothed with this many terms, those of about three stories.
const SMOOTHING: f32 = 200.0;

/// How many events are read on each side of a gap. That is all of a short story, and one scene of a novel.
const WINDOW: usize = 60;

/// The stories of `corpus` by scenario, the largest first. There is at least one group.
pub(super) fn group<'a>(corpus: &Corpus<'a>) -> Vec<Corpus<'a>> {
    // A text form has only verbs, by which the stories of one scenario would be split apart.
    let mut events = corpus.stories.iter().flat_map(|story| &story.chains).flat_map(|chain| &chain.events);
    if events.all(|event| event.verb.is_none()) {
        return vec![corpus.clone()];
    }
    let bags: Vec<Vec<&str>> = corpus.stories.iter().map(|story| topic_words(corpus.chains, story)).collect();
    let mut by_label: BTreeMap<Option<u32>, Vec<&Story>> = BTreeMap::new();
    for (label, &story) in crate::scenarios::group_terms(&bags).into_iter().zip(&corpus.stories) {
        by_label.entry(label).or_default().push(story);
    }
    let mut others = by_label.remove(&None).unwrap_or_default();
    let mut groups: Vec<Vec<&Story>> = by_label.into_values().collect();
    groups.sort_by_key(|stories| Reverse(stories.len()));
    let kept = groups.partition_point(|stories| stories.len() >= FEWEST_STORIES).min(MOST_SCENARIOS);
    others.extend(groups.drain(kept..).flatten());
    if !others.is_empty() {
        groups.push(others);
    }
    if groups.len() < 2 {
        return vec![corpus.clone()];
    }
    groups.into_iter().map(|stories| Corpus { chains: corpus.chains, stories }).collect()
}

/// The verbs and common nouns of `story`. Where only its chains are known, they supply what they can.
fn topic_words<'a>(chains: &'a Chains, story: &'a Story) -> Vec<&'a str> {
    let narrative = &story.narrative;
    if narrative.verbs.is_empty() {
        return words(chains, story).into_iter().filter(|word| !content_words(word).is_empty()).collect();
    }
    let nouns = narrative.nouns.iter().filter(|noun| noun.kind == NounKind::Common).map(|noun| &noun.token);
    let tokens = narrative.verbs.iter().map(|verb| &verb.token).chain(nouns);
    tokens.map(|token| narrative.lemma(token.lemma)).collect()
}

/// The verbs, participants and arguments of the chains of `story`.
fn words<'a>(chains: &'a Chains, story: &Story) -> Vec<&'a str> {
    let word = |word: u32| chains.words[word as usize].as_str();
    let mut words = Vec::new();
    for chain in &story.chains {
        for event in &chain.events {
            words.push(verb_and_role(&chains.events[event.kind as usize]).0);
            words.extend(chain.participant.into_iter().chain(argument_heads(event)).map(word));
        }
    }
    words
}

fn argument_heads(event: &Event) -> impl Iterator<Item = u32> {
    event.verb.iter().flat_map(|verb| &verb.arguments).map(|&(_, head)| head)
}

/// The hashes of the distinct terms of `story`.
fn terms_of_story(chains: &Chains, story: &Story) -> Vec<u64> {
    let mut terms: Vec<u64> = words(chains, story).into_iter().map(hash).collect();
    let events = story.chains.iter().flat_map(|chain| &chain.events);
    terms.extend(events.map(|event| EventHashes::new(&chains.events[event.kind as usize]).event));
    terms.sort_unstable();
    terms.dedup();
    terms
}

/// The hashes of the distinct terms around `gap`. Its story has them all.
fn terms_of_gap(gap: &Gap, reads_story: bool) -> Vec<u64> {
    let mut events: Vec<&Event> =
        gap.before().iter().rev().take(WINDOW).chain(gap.after().iter().take(WINDOW)).collect();
    let mut terms = Vec::new();
    if reads_story {
        let nearby = gap.story_before().rev().take(WINDOW).chain(gap.story_after().take(WINDOW));
        events.extend(nearby.filter(|&(_, in_own_chain)| !in_own_chain).map(|(event, _)| event));
        terms.extend(events.iter().flat_map(|event| argument_heads(event)).map(|head| hash(gap.word(head))));
        terms.extend(gap.participant().map(hash));
    }
    for event in events {
        let hashes = EventHashes::new(gap.name(event.kind));
        terms.extend([hashes.event, hashes.verb]);
    }
    terms.sort_unstable();
    terms.dedup();
    terms
}

/// The scenario that a gap is taken to be in.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ScenarioChoice {
    pub scenario: usize,
    /// Its log-odds against the next best.
    pub margin: f32,
}

/// A training story that a choice is to be made without.
pub(super) struct LeftOutStory {
    scenario: usize,
    terms: usize,
}

impl LeftOutStory {
    /// The one story in `story`, which was counted in `scenario`.
    pub fn new(story: &Corpus, scenario: usize) -> Self {
        Self { scenario, terms: story.stories.iter().map(|one| terms_of_story(story.chains, one).len()).sum() }
    }
}

/// The counts of the naive Bayes model. They are empty if there is one scenario.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct ScenarioClassifier {
    sizes: Vec<ScenarioSize>,
    /// For the hash of a term, each scenario s that has it, with n(s, t).
    stories_with_term: BTreeMap<u64, Vec<(u32, u32)>>,
    /// Whether it reads more of a gap than the events of its chain.
    reads_story: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct ScenarioSize {
    stories: usize,
    /// N(s).
    terms: usize,
}

impl ScenarioClassifier {
    pub fn new(scenarios: &[Corpus], reads_story: bool) -> Self {
        let mut classifier = Self { reads_story, ..Self::default() };
        if scenarios.len() < 2 {
            return classifier;
        }
        for (scenario, corpus) in (0..).zip(scenarios) {
            let mut terms: Vec<u64> =
                corpus.stories.iter().flat_map(|story| terms_of_story(corpus.chains, story)).collect();
            terms.sort_unstable();
            for same in terms.chunk_by(|a, b| a == b) {
                classifier.stories_with_term.entry(same[0]).or_default().push((scenario, same.len() as u32));
            }
            classifier.sizes.push(ScenarioSize { stories: corpus.stories.len(), terms: terms.len() });
        }
        classifier
    }

    /// The likeliest scenario of `gap`. If the gap is from a training story, that story is given as `left_out`.
    pub fn choose(&self, gap: &Gap, left_out: Option<&LeftOutStory>) -> ScenarioChoice {
        if self.sizes.is_empty() {
            return ScenarioChoice::default();
        }
        let mut sizes = self.sizes.clone();
        if let Some(story) = left_out {
            sizes[story.scenario].stories -= 1;
            sizes[story.scenario].terms -= story.terms;
        }
        let all_terms: f32 = sizes.iter().map(|size| size.terms as f32).sum();

        // A scenario that lacks a term has ln(μ · n(t) / N) for it, which is left out of every score alike.
        let mut scores = vec![0.0; sizes.len()];
        let mut known_terms = 0.0;
        for term in terms_of_gap(gap, self.reads_story) {
            let Some(counts) = self.stories_with_term.get(&term) else { continue };
            let stories = |&(scenario, stories): &(u32, u32)| {
                stories as f32 - f32::from(left_out.is_some_and(|story| story.scenario == scenario as usize))
            };
            let smoothing = SMOOTHING * counts.iter().map(stories).sum::<f32>() / all_terms;
            if smoothing > 0.0 {
                known_terms += 1.0;
                for count in counts {
                    scores[count.0 as usize] += (1.0 + stories(count) / smoothing).ln();
                }
            }
        }
        for (score, size) in scores.iter_mut().zip(&sizes) {
            *score += (size.stories as f32 + 0.5).ln() - known_terms * (size.terms as f32 + SMOOTHING).ln();
        }
        match top_k(scores.into_iter().enumerate(), 2)[..] {
            [(scenario, best), (_, next)] => ScenarioChoice { scenario, margin: best - next },
            _ => ScenarioChoice::default(),
        }
    }

    /// Whether it was made for this many scenarios.
    pub fn chooses_among(&self, scenarios: usize) -> bool {
        let mut counts = self.stories_with_term.values().flatten();
        scenarios == self.sizes.len().max(1) && counts.all(|&(scenario, _)| (scenario as usize) < self.sizes.len())
    }
}
