//! The script of one scenario: its roles, then its steps, then their order.
//!
//! Comparing each two mentions takes quadratic time, so roles and steps are induced from as many of the stories as a
//! fixed number of candidates allows. The other stories are read against the result, and all of them are counted.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use errand_artifacts::{Script, Status};
use rayon::prelude::*;

use crate::contrast::Contrast;
use crate::describe::{self, Marked, NounPhrase, PROTAGONIST, Phrase, Precedence, step_mentions};
use crate::mentions::{Candidates, Participants, Verbs, cluster, is_action, participants_of, relevance};
use crate::prototypes::{Prototypes, protagonist_in};
use crate::stories::EncodedStory;
use crate::weights::Weights;

/// The most verbs, and the most participants, that are compared with each other. It is about 60 everyday stories' worth.
const MOST_CANDIDATES: usize = 1500;

const MOST_STEPS: usize = 24;
const MOST_ROLES: usize = 24;

/// Passages agree less than whole stories do, and their rarer steps are noise.
const MOST_STEPS_OF_PASSAGES: usize = 20;

/// A step of passages needs this share of the stories of the third commonest.
const SUPPORT_IN_PASSAGES: f32 = 0.12;

/// Two steps in the same words are one, unless their usual positions are this share of a story apart.
const APART: f32 = 0.3;

/// A script, with its stories as they were marked and what it takes to mark others.
pub(crate) struct Induced<'a> {
    pub script: Script,
    pub marked: Vec<Marked<'a>>,
    pub steps: Prototypes,
    pub roles: Prototypes,
}

/// The script of `stories`. Without `weights`, rules stand in for the classifiers. With a `contrast`, only the words
/// that it marks can be steps and roles.
pub(crate) fn induce<'a>(
    stories: &[&'a EncodedStory<'a>],
    weights: Option<&Weights>,
    contrast: Option<&Contrast>,
) -> Induced<'a> {
    let unmarked = |story: &&'a EncodedStory<'a>| Marked {
        passage: &story.passage,
        steps: vec![None; story.passage.verbs.len()],
        roles: protagonist_in(story),
    };
    let mut marked: Vec<Marked> = stories.iter().map(unmarked).collect();

    let is_wanted = |lemma: &str| contrast.is_none_or(|contrast| contrast.marks(lemma));
    let sample =
        sample_size(stories, |story| participants_of(&story.passage).iter().filter(|it| is_wanted(it.lemma)).count());
    let role_phrases = find_roles(&Participants::new(&stories[..sample], is_wanted), &mut marked[..sample], weights);
    let roles = Prototypes::of_roles(&stories[..sample], &marked, role_phrases.len());
    (marked[sample..].par_iter_mut().zip(&stories[sample..]))
        .for_each(|(marked, story)| marked.roles = roles.roles_in(story));

    let sample = sample_size(stories, |story| candidate_verbs(story, contrast).count());
    let count = find_steps(&stories[..sample], &mut marked[..sample], weights, contrast);
    let phrases = word_and_order(&mut marked[..sample], count, &role_phrases);
    let steps = Prototypes::of_steps(&stories[..sample], &marked, phrases.len());
    (marked[sample..].par_iter_mut().zip(&stories[sample..]))
        .for_each(|(marked, story)| marked.steps = steps.steps_in(story));

    let role_names = [PROTAGONIST.to_owned()].into_iter().chain(role_phrases.into_iter().map(|phrase| phrase.text));
    Induced { script: describe::script(&marked, phrases, role_names.collect()), marked, steps, roles }
}

/// How many of the first stories have no more than [`MOST_CANDIDATES`] between them.
fn sample_size(stories: &[&EncodedStory], candidates: impl Fn(&EncodedStory) -> usize) -> usize {
    let mut total = 0;
    let fits = |story: &&&EncodedStory| {
        total += candidates(story);
        total <= MOST_CANDIDATES
    };
    stories.iter().take_while(fits).count()
}

/// The verbs of `story` that may be steps. One that is denied never is.
pub(crate) fn candidate_verbs(story: &EncodedStory, contrast: Option<&Contrast>) -> impl Iterator<Item = usize> {
    let passage = &story.passage;
    (0..passage.verbs.len()).filter(move |&at| match (contrast, &passage.verbs[at]) {
        (Some(contrast), verb) => is_action(passage, verb) && contrast.ratio_of(passage, verb).is_some(),
        (None, verb) => verb.status != Some(Status::Denied),
    })
}

/// Marks the nouns that fill roles, and returns the wording of each role after the protagonist.
fn find_roles(participants: &Participants, marked: &mut [Marked], weights: Option<&Weights>) -> Vec<NounPhrase> {
    let judges = weights.map(|weights| &weights.roles);
    let mentions = |candidate: usize| {
        participants.all[candidate].mentions.iter().map(move |&noun| (participants.stories()[candidate], noun))
    };
    // Clusters that the stories call by one name are one role.
    let mut by_name: BTreeMap<String, (NounPhrase, Vec<usize>)> = BTreeMap::new();
    for candidates in cluster(participants, &relevance(participants, judges), judges, Participants::THRESHOLDS.support)
    {
        let firsts = candidates.iter().flat_map(|&candidate| mentions(candidate).take(2));
        if let Some(phrase) = NounPhrase::of(firsts.map(|(story, noun)| (marked[story].passage, noun))) {
            by_name.entry(phrase.text.clone()).or_insert((phrase, Vec::new())).1.extend(candidates);
        }
    }
    let mut roles: Vec<(NounPhrase, Vec<usize>)> = by_name.into_values().collect();
    roles.sort_by_key(|(_, candidates)| Reverse(candidates.iter().flat_map(|&candidate| mentions(candidate)).count()));
    roles.truncate(MOST_ROLES);
    for (role, (_, candidates)) in (1..).zip(&roles) {
        for (story, noun) in candidates.iter().flat_map(|&candidate| mentions(candidate)) {
            marked[story].roles[noun] = Some(role);
        }
    }
    roles.into_iter().map(|(phrase, _)| phrase).collect()
}

/// Marks the verbs that are steps, and returns the number of steps.
fn find_steps(
    stories: &[&EncodedStory],
    marked: &mut [Marked],
    weights: Option<&Weights>,
    contrast: Option<&Contrast>,
) -> usize {
    let of_story = |(at, story): (usize, &&EncodedStory)| -> Vec<(usize, usize)> {
        candidate_verbs(story, contrast).map(|verb| (at, verb)).collect()
    };
    let chosen: Vec<(usize, usize)> = stories.iter().enumerate().flat_map(of_story).collect();
    let verbs = Verbs::new(stories, &chosen);
    // The classifiers go by a verb's place in a whole story, which says little in a passage.
    let judges = weights.filter(|_| contrast.is_none()).map(|weights| &weights.steps);
    let support = if contrast.is_some() { SUPPORT_IN_PASSAGES } else { Verbs::THRESHOLDS.support };
    let mut clusters = cluster(&verbs, &relevance(&verbs, judges), judges, support);
    clusters.sort_by_key(|cluster| Reverse(cluster.chunk_by(|&a, &b| chosen[a].0 == chosen[b].0).count()));
    clusters.truncate(if contrast.is_some() { MOST_STEPS_OF_PASSAGES } else { MOST_STEPS });
    for (step, cluster) in (0..).zip(&clusters) {
        cluster.iter().map(|&at| chosen[at]).for_each(|(story, verb)| marked[story].steps[verb] = Some(step));
    }
    clusters.len()
}

/// Drops the steps that cannot be worded, joins those that read alike, numbers the rest in order, and returns their phrases.
fn word_and_order(marked: &mut [Marked], count: usize, roles: &[NounPhrase]) -> Vec<Phrase> {
    let worded: Vec<Option<Phrase>> = step_mentions(marked, count).iter().map(|it| Phrase::of(it, roles)).collect();
    let positions = Precedence::of(marked, count).positions;
    let mut kept: Vec<(Phrase, f32)> = Vec::new();
    let mut number = |(phrase, position): (Option<Phrase>, f32)| {
        let phrase = phrase?;
        let is_same = |other: &(Phrase, f32)| other.0.sentence == phrase.sentence && (other.1 - position).abs() < APART;
        kept.iter().position(is_same).or_else(|| {
            kept.push((phrase, position));
            Some(kept.len() - 1)
        })
    };
    renumber(marked, &worded.into_iter().zip(positions).map(&mut number).collect::<Vec<_>>());

    let order = Precedence::of(marked, kept.len()).order();
    let mut places = vec![None; order.len()];
    order.iter().enumerate().for_each(|(place, &step)| places[step] = Some(place));
    renumber(marked, &places);

    let mut ordered: Vec<Phrase> = Vec::new();
    for mut phrase in order.into_iter().map(|step| kept[step].0.clone()) {
        while ordered.iter().any(|earlier| earlier.sentence == phrase.sentence) {
            phrase.sentence.push_str(" again");
            phrase.label.push_str(" again");
        }
        ordered.push(phrase);
    }
    ordered
}

fn renumber(marked: &mut [Marked], numbers: &[Option<usize>]) {
    for step in marked.iter_mut().flat_map(|marked| &mut marked.steps) {
        *step = step.and_then(|step| numbers[step as usize]).map(|number| number as u32);
    }
}
