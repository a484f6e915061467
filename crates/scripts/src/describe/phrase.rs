//! Words a step as a short sentence, from the commonest verb of its mentions and that verb's usual participants.

use errand_artifacts::{ClauseLink, NarrativeSentence, NarrativeVerb, Slot, VerbForm};

use super::{Marked, NounPhrase, PROTAGONIST, PROTAGONIST_ROLE};
use crate::stories::Passage;
use crate::tally::Tally;
use crate::words::{gerund, join, third_person};

/// A part of a phrase is kept if this share of the mentions of its verb have it.
const PARTICLE_SHARE: f32 = 0.5;
const OBJECT_SHARE: f32 = 0.45;
const OBLIQUE_SHARE: f32 = 0.3;
const COMPLEMENT_SHARE: f32 = 0.45;

/// The weight of a pronoun whose noun is not known, beside 1 for a noun.
const UNKNOWN_WEIGHT: f32 = 0.2;

/// Verbs that say little by themselves, and so take their commonest complement however rare it is.
const INCOMPLETE_VERBS: [&str; 15] =
    ["get", "go", "put", "place", "take", "make", "do", "have", "give", "come", "head", "use", "set", "turn", "look"];

/// A verb that is a step.
#[derive(Clone, Copy)]
pub(crate) struct StepMention<'a> {
    /// The number of its story.
    pub story: usize,
    pub marked: &'a Marked<'a>,
    /// Its number in the story.
    pub verb: usize,
}

/// Who or what fills a slot.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Filler<'a> {
    Role(u32),
    Noun(&'a str),
    Unknown,
}

impl<'a> StepMention<'a> {
    pub fn passage(&self) -> &'a Passage<'a> {
        self.marked.passage
    }

    pub fn verb(&self) -> &'a NarrativeVerb {
        &self.passage().verbs[self.verb]
    }

    pub fn lemma(&self) -> &'a str {
        self.passage().lemma(&self.verb().token)
    }

    pub fn sentence(&self) -> &'a NarrativeSentence {
        &self.passage().narrative.sentences[self.verb().token.sentence as usize]
    }

    fn particle(&self) -> &'a str {
        self.passage().narrative.lemma(self.verb().particle)
    }

    /// Its verb, particle and object, or else its first prepositional phrase: "pick up menu", "go to counter".
    pub fn wording(&self) -> String {
        let passage = self.passage();
        let nouns = passage.arguments(self.verb()).filter(|&(.., noun)| passage.referent(noun).is_some());
        let first = nouns.filter(|(slot, ..)| matches!(slot, Slot::Object | Slot::Oblique)).min_by_key(|it| it.0);
        let (preposition, noun) =
            first.map_or(("", ""), |(_, preposition, noun)| (preposition, passage.noun_lemma(noun)));
        join([self.lemma(), self.particle(), preposition, noun])
    }

    fn filler(&self, noun: usize) -> Filler<'a> {
        match self.marked.roles[noun] {
            Some(role) => Filler::Role(role),
            None if self.passage().referent(noun).is_some() => Filler::Noun(self.passage().noun_lemma(noun)),
            None => Filler::Unknown,
        }
    }

    /// Its subject. A passive has none, and the subject of any other verb without one is taken to be the protagonist.
    fn subject(&self) -> Filler<'a> {
        let is_passive = self.verb().form == VerbForm::Participle
            || self
                .passage()
                .arguments(self.verb())
                .any(|(_, _, noun)| self.filler(noun) == Filler::Role(PROTAGONIST_ROLE));
        match self.passage().argument(self.verb(), Slot::Subject) {
            Some(noun) => self.filler(noun),
            None if is_passive => Filler::Unknown,
            None => Filler::Role(PROTAGONIST_ROLE),
        }
    }

    /// The verb that completes it: "shopping" after "go", "to boil" after "start".
    fn complement(&self) -> Option<String> {
        let passage = self.passage();
        let is_own = |verb: &&NarrativeVerb| {
            matches!(verb.link, ClauseLink::OpenComplement | ClauseLink::Complement)
                && passage.governor(verb) == Some(self.verb)
        };
        let verb = passage.verbs.iter().find(is_own)?;
        let lemma = passage.lemma(&verb.token);
        match verb.form {
            VerbForm::Gerund => Some(gerund(lemma)),
            VerbForm::Base => Some(join([passage.narrative.lemma(verb.conjunction), lemma])),
            _ => None,
        }
    }
}

/// A step in words.
#[derive(Clone, Debug, Default)]
pub(crate) struct Phrase {
    /// "waiter brings food".
    pub sentence: String,
    /// "bring food".
    pub label: String,
    /// The role of its subject.
    pub role: Option<u32>,
    /// `bring->nsubj`.
    pub event: String,
}

impl Phrase {
    /// The phrase of `mentions`, of which there must be some. `roles` words each role but the protagonist.
    pub fn of(mentions: &[StepMention], roles: &[NounPhrase]) -> Self {
        let mut mentions = mentions.to_vec();
        let lemmas = Tally::of_stories(mentions.iter().map(|mention| (mention.story, mention.lemma())));
        let verb = lemmas.commonest().unwrap_or_default().0;
        mentions.retain(|mention| mention.lemma() == verb);

        let subject = likeliest(mentions.iter().map(StepMention::subject)).unwrap_or(Filler::Unknown);
        mentions.retain(|mention| mention.subject() == subject || mention.subject() == Filler::Unknown);
        let subject_phrase = match subject {
            Filler::Role(PROTAGONIST_ROLE) | Filler::Unknown => None,
            Filler::Role(role) => roles.get(role as usize - 1).cloned(),
            Filler::Noun(_) => noun_phrase(&mentions, Slot::Subject, "", subject),
        };
        let unnamed = if subject == Filler::Unknown { "someone" } else { PROTAGONIST };
        let (subject_text, is_plural) = subject_phrase.as_ref().map_or((unnamed, false), |it| (&it.text, it.is_plural));

        let rest = complements(verb, mentions);
        let inflected = if is_plural { verb.into() } else { third_person(verb) };
        Self {
            sentence: join([subject_text, &inflected, &rest]),
            label: join([verb, &rest]),
            role: if let Filler::Role(role) = subject { Some(role) } else { None },
            event: format!("{verb}->nsubj"),
        }
    }
}

/// What follows `verb`: its particle, object, complement and prepositional phrase, as far as `mentions` agree on them.
fn complements(verb: &str, mut mentions: Vec<StepMention>) -> String {
    let particles: Tally<&str> = mentions.iter().map(StepMention::particle).filter(|it| !it.is_empty()).collect();
    let is_usual = |count: f32, share: f32, mentions: &[StepMention]| count >= share * mentions.len() as f32;
    let particle = particles.commonest().filter(|&(_, count)| is_usual(count, PARTICLE_SHARE, &mentions));
    let particle = particle.map_or("", |(particle, _)| particle);
    if particles.iter().map(|(_, count)| count).sum::<f32>() < mentions.len() as f32 || !particle.is_empty() {
        mentions.retain(|mention| mention.particle() == particle);
    }

    let objects: Vec<Filler> = fillers(&mentions, Slot::Object).map(|(_, filler)| filler).collect();
    let object = likeliest(objects.iter().copied()).filter(|_| is_usual(objects.len() as f32, OBJECT_SHARE, &mentions));
    let object = object.map(|filler| filler_text(&mentions, Slot::Object, "", filler)).unwrap_or_default();

    let completing: Tally<String> = mentions.iter().filter_map(StepMention::complement).collect();
    let complement = completing.commonest().filter(|&(_, count)| is_usual(count, COMPLEMENT_SHARE, &mentions));
    let complement = complement.unwrap_or_default().0;

    let is_bare = [particle, &object, &complement].iter().all(|part| part.is_empty());
    let needs_more =
        is_bare && INCOMPLETE_VERBS.contains(&verb) || particle.is_empty() && matches!(verb, "put" | "place");
    let obliques: Tally<(&str, Filler)> =
        fillers(&mentions, Slot::Oblique).filter(|it| it.1 != Filler::Unknown).collect();
    let oblique = obliques
        .commonest()
        .filter(|&(_, count)| needs_more || count > 1.0 && is_usual(count, OBLIQUE_SHARE, &mentions));
    let (preposition, noun) = oblique.map_or(("", String::new()), |((preposition, filler), _)| {
        (preposition, filler_text(&mentions, Slot::Oblique, preposition, filler))
    });

    // "Puts cup back" and "gets room ready", but "picks up cup".
    if matches!(particle, "up" | "out" | "off" | "on" | "in" | "down" | "over") {
        join([particle, &object, &complement, preposition, &noun])
    } else {
        join([&object, particle, &complement, preposition, &noun])
    }
}

/// The preposition and filler of each participant in `slot`.
fn fillers<'a>(mentions: &[StepMention<'a>], slot: Slot) -> impl Iterator<Item = (&'a str, Filler<'a>)> {
    mentions.iter().flat_map(move |mention| {
        let in_slot = mention.passage().arguments(mention.verb()).filter(move |argument| argument.0 == slot);
        in_slot.map(|(_, preposition, noun)| (preposition, mention.filler(noun)))
    })
}

fn likeliest<'a>(fillers: impl Iterator<Item = Filler<'a>>) -> Option<Filler<'a>> {
    let mut tally = Tally::default();
    fillers.for_each(|filler| tally.add(filler, if filler == Filler::Unknown { UNKNOWN_WEIGHT } else { 1.0 }));
    tally.commonest().map(|(filler, _)| filler)
}

/// A role is worded as these mentions word it: the role of the ingredients is "flour" in one step and "eggs" in another.
fn noun_phrase(mentions: &[StepMention], slot: Slot, preposition: &str, filler: Filler) -> Option<NounPhrase> {
    NounPhrase::of(mentions.iter().flat_map(|mention| {
        let arguments = mention.passage().arguments(mention.verb());
        let wanted = arguments.filter(move |it| (it.0, it.1) == (slot, preposition) && mention.filler(it.2) == filler);
        wanted.map(|(.., noun)| (mention.passage(), noun))
    }))
}

fn filler_text(mentions: &[StepMention], slot: Slot, preposition: &str, filler: Filler) -> String {
    if filler == Filler::Role(PROTAGONIST_ROLE) {
        let is_own_subject = |mention: &&StepMention| mention.subject() == filler;
        let is_reflexive = 2 * mentions.iter().filter(is_own_subject).count() > mentions.len();
        return if is_reflexive { "self" } else { PROTAGONIST }.into();
    }
    noun_phrase(mentions, slot, preposition, filler).map_or("something".into(), |phrase| phrase.text)
}
