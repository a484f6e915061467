//! From the marked words of a scenario's stories to the script that a person reads.

mod name;
mod nouns;
mod order;
mod phrase;

use std::collections::BTreeMap;

use errand_artifacts::{
    MentionOf, ReadingSentence, Role, Script, ScriptEvidence, ScriptMention, ScriptStep, Slot, StoryReading, Token,
};

pub(crate) use name::{keywords, names, places};
pub(crate) use nouns::NounPhrase;
pub(crate) use order::Precedence;
pub(crate) use phrase::{Phrase, StepMention};

use crate::stories::{Passage, is_asserted, is_noun};
use crate::tally::Tally;
use crate::words::join;

/// The name and number of the role of each story's narrator or main character.
pub(crate) const PROTAGONIST: &str = "protagonist";
pub(crate) const PROTAGONIST_ROLE: u32 = 0;

const WORDINGS: usize = 6;
const OBJECTS: usize = 4;
const EVIDENCE: usize = 3;

/// A role is listed with a step if it takes part in this share of the step's mentions.
const ROLE_SHARE: f32 = 0.25;

/// The step of each verb of a story, and the role of each noun.
#[derive(Clone, Debug)]
pub(crate) struct Marked<'a> {
    pub passage: &'a Passage<'a>,
    pub steps: Vec<Option<u32>>,
    pub roles: Vec<Option<u32>>,
}

impl Marked<'_> {
    /// The marks of `copy`, a story much like this one: those of the same words in the same sentences.
    pub fn carried_to<'b>(&self, copy: &'b Passage<'b>) -> Marked<'b> {
        fn place<'a>(passage: &Passage<'a>, token: &Token) -> (&'a str, u32) {
            (&passage.narrative.sentences[token.sentence as usize].text, token.bytes.start)
        }
        let verbs = self.passage.verbs.iter().map(|verb| place(self.passage, &verb.token));
        let nouns = self.passage.nouns.iter().map(|noun| place(self.passage, &noun.token));
        let (steps, roles): (BTreeMap<_, _>, BTreeMap<_, _>) =
            (verbs.zip(&self.steps).collect(), nouns.zip(&self.roles).collect());
        Marked {
            passage: copy,
            steps: copy.verbs.iter().map(|verb| **steps.get(&place(copy, &verb.token))?).collect(),
            roles: copy.nouns.iter().map(|noun| **roles.get(&place(copy, &noun.token))?).collect(),
        }
    }
}

/// The mentions of each of `count` steps.
pub(crate) fn step_mentions<'a>(stories: &'a [Marked<'a>], count: usize) -> Vec<Vec<StepMention<'a>>> {
    let mut mentions = vec![Vec::new(); count];
    for (story, marked) in stories.iter().enumerate() {
        for (verb, step) in marked.steps.iter().enumerate() {
            if let Some(step) = step {
                mentions[*step as usize].push(StepMention { story, marked, verb });
            }
        }
    }
    mentions
}

/// The script of `stories`, whose steps have these `phrases` and whose roles these `role_names`. It has no name yet.
pub(crate) fn script(stories: &[Marked], phrases: Vec<Phrase>, role_names: Vec<String>) -> Script {
    let mentions = step_mentions(stories, phrases.len());
    let (links, either_order) = Precedence::of(stories, phrases.len()).links();
    Script {
        stories: stories.len() as u32,
        roles: (0..).zip(role_names).map(|(number, name)| role(stories, number, name)).collect(),
        steps: phrases.into_iter().zip(mentions).map(|(phrase, it)| step(phrase, &it, stories.len())).collect(),
        links,
        either_order,
        ..Script::default()
    }
}

fn role(stories: &[Marked], number: u32, name: String) -> Role {
    let mentions = || {
        stories.iter().enumerate().flat_map(move |(story, marked)| {
            let nouns = (0..marked.roles.len()).filter(move |&noun| marked.roles[noun] == Some(number));
            nouns.map(move |noun| (story, marked.passage, noun))
        })
    };
    let nouns = mentions().filter(|(_, passage, noun)| is_noun(&passage.nouns[*noun]));
    let wordings = Tally::of_stories(nouns.map(|(story, passage, noun)| (story, passage.noun_lemma(noun))));
    let stories = Tally::of_stories(mentions().map(|(story, ..)| (story, ()))).get(&());
    Role { name, stories: stories as u32, wordings: wordings.wordings(WORDINGS, 1.0) }
}

fn step(phrase: Phrase, mentions: &[StepMention], all_stories: usize) -> ScriptStep {
    let stories = mentions.chunk_by(|a, b| a.story == b.story).count();
    let (mut roles, mut objects) = (Tally::default(), Vec::new());
    for mention in mentions {
        let passage = mention.passage();
        for (slot, preposition, noun) in passage.arguments(mention.verb()) {
            if let Some(role) = mention.marked.roles[noun].filter(|&role| Some(role) != phrase.role) {
                roles.add(role, 1.0 / mentions.len() as f32);
            }
            if slot != Slot::Subject && passage.referent(noun).is_some() {
                objects.push((mention.story, join([preposition, passage.noun_lemma(noun)])));
            }
        }
    }
    let mut positions: Vec<f32> = mentions.iter().map(|mention| mention.passage().position(mention.verb)).collect();
    positions.sort_by(f32::total_cmp);
    ScriptStep {
        other_roles: roles.ranked().into_iter().filter(|&(_, share)| share >= ROLE_SHARE).map(|it| it.0).collect(),
        stories: stories as u32,
        optional: 2 * stories < all_stories,
        position: positions.get(positions.len() / 2).copied().unwrap_or_default(),
        wordings: Tally::of_stories(mentions.iter().map(|it| (it.story, it.wording()))).wordings(WORDINGS, 1.0),
        objects: Tally::of_stories(objects).wordings(OBJECTS, 2.0),
        evidence: evidence(&phrase, mentions),
        sentence: phrase.sentence,
        label: phrase.label,
        role: phrase.role,
        event: phrase.event,
    }
}

/// Sentences of different stories: short ones that assert the step in the words of its phrase, if there are such.
fn evidence(phrase: &Phrase, mentions: &[StepMention]) -> Vec<ScriptEvidence> {
    /// The bytes of a sentence that is long enough to show its context, and short enough to take in at a glance.
    const BEST_LENGTH: usize = 70;
    let rank = |mention: &&StepMention| {
        let has_other_verb = !phrase.label.starts_with(mention.lemma());
        (!is_asserted(mention.verb()), has_other_verb, mention.sentence().text.len().abs_diff(BEST_LENGTH))
    };
    let by_story = mentions.chunk_by(|a, b| a.story == b.story).filter_map(|same| same.iter().min_by_key(rank));
    let mut best: Vec<&StepMention> = by_story.filter(|mention| !mention.sentence().text.is_empty()).collect();
    best.sort_by_key(rank);
    let quote = |mention: &&StepMention| ScriptEvidence {
        file: mention.passage().document.file.clone(),
        line: mention.sentence().line,
        text: mention.sentence().text.clone(),
    };
    best.iter().take(EVIDENCE).map(quote).collect()
}

/// `marked` as it reads against `script`, which is number `number`.
pub(crate) fn reading(marked: &Marked, script: &Script, number: u32) -> StoryReading {
    let Marked { passage, steps, roles } = marked;
    let mention = |of: MentionOf, token: &Token| ScriptMention {
        of,
        sentence: passage.sentence_of(token) as u32,
        bytes: token.bytes.clone(),
        offsets: passage.narrative.offsets(token),
    };
    // The protagonist is on every line, so it is listed only where it takes part in a step.
    let mut is_in_a_step = vec![false; roles.len()];
    let mut mentions = Vec::new();
    for (verb, step) in passage.verbs.iter().zip(steps) {
        if let Some(step) = *step {
            mentions.push(mention(MentionOf::Step(step), &verb.token));
            passage.arguments(verb).for_each(|(.., noun)| is_in_a_step[noun] = true);
        }
    }
    for ((noun, role), is_in_a_step) in passage.nouns.iter().zip(roles).zip(is_in_a_step) {
        if let Some(role) = role.filter(|&role| role != PROTAGONIST_ROLE || is_in_a_step) {
            mentions.push(mention(MentionOf::Role(role), &noun.token));
        }
    }
    mentions.sort_by_key(|mention| (mention.sentence, mention.bytes.start));

    let told = order::steps_in_order(marked);
    let is_unsaid = |step: &u32| !script.steps[*step as usize].optional && !told.contains(step);
    let sentences = &passage.narrative.sentences[passage.sentences.clone()];
    StoryReading {
        document: passage.document.id.clone(),
        file: passage.document.file.clone(),
        fields: passage.document.fields.clone(),
        offsets: passage.offsets(),
        script: number,
        typicality: typicality(&told, script),
        is_copy: false,
        sentences: sentences.iter().map(|it| ReadingSentence { line: it.line, text: it.text.clone() }).collect(),
        mentions,
        unsaid: (0..script.steps.len() as u32).filter(is_unsaid).collect(),
    }
}

/// The share of the script's steps that are `told`, each weighted by its number of stories, times the share of the
/// pairs of those that are in the script's order or may come in either.
fn typicality(told: &[u32], script: &Script) -> f32 {
    let all: u32 = script.steps.iter().map(|step| step.stories).sum();
    let covered: u32 = told.iter().map(|&step| script.steps[step as usize].stories).sum();
    let pairs = || told.iter().enumerate().flat_map(|(at, &later)| told[..at].iter().map(move |&first| (first, later)));
    let is_free = |from: u32, to: u32| script.either_order.iter().any(|pair| (pair.from, pair.to) == (from, to));
    let out_of_order = pairs().filter(|&(first, later)| first > later && !is_free(later, first)).count();
    covered as f32 / all.max(1) as f32 * (1.0 - out_of_order as f32 / pairs().count().max(1) as f32)
}
