//! Words a step as a short sentence, from the commonest verb of its mentions and that verb's usual participants.

use errand_artifacts::{ClauseLink, NarrativeSentence, NarrativeVerb, Slot, VerbForm};

use super::{Marked, NounPhrase, PROTAGONIST, PROTAGONIST_ROLE};
use crate::stories::Passage;
use crate::tally::Tally;
use crate::words::{gerund, join, third_person};

/// A part of a phrase is kept if this share of the mentions of its verb have it.
const PARTICLE_SHARE: f32 = 0.5;
const OBJECT_SHARE: f32 = 0.45;
const TRANSITIVE_SHARE: f32 = 0.75;
const OBLIQUE_SHARE: f32 = 0.3;
const COMPLEMENT_SHARE: f32 = 0.45;

/// The weight of a pronoun whose noun is not known, beside 1 for a noun.
const UNKNOWN_WEIGHT: f32 = 0.4;

/// A verb may word a step if it has this share of the stories of the step's commonest verb.
const RIVAL_SHARE: f32 = 0.25;

/// A step that can only be worded with "something" is kept if it has this many mentions.
const FEWEST_VAGUE_MENTIONS: usize = 8;

const SOMETHING: &str = "something";

/// Verbs that say little by themselves, and so word no step without a complement.
const INCOMPLETE_VERBS: [&str; 17] = [
    "get", "go", "put", "place", "take", "make", "do", "have", "give", "come", "head", "use", "set", "turn", "look",
    "move", "pull",
];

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
    /// The phrase of `mentions`, from the commonest of their verbs that gives a whole one; `None` if no common verb
    /// does. `roles` words each role but the protagonist.
    pub fn of(mentions: &[StepMention], roles: &[NounPhrase]) -> Option<Self> {
        let verbs = Tally::of_stories(mentions.iter().map(|mention| (mention.story, mention.lemma()))).ranked();
        let common =
            verbs.iter().take_while(|&&(_, count)| count >= verbs[0].1 || count >= (RIVAL_SHARE * verbs[0].1).max(2.0));
        let with_verb = |verb: &str| mentions.iter().filter(|mention| mention.lemma() == verb).copied().collect();
        let phrases: Vec<Self> =
            common.filter_map(|&(verb, _)| Self::with_verb(verb, with_verb(verb), roles)).collect();
        let is_common = mentions.len() >= FEWEST_VAGUE_MENTIONS;
        phrases
            .iter()
            .find(|phrase| !phrase.label.ends_with(SOMETHING))
            .or(phrases.first().filter(|_| is_common))
            .cloned()
    }

    fn with_verb(verb: &str, mut mentions: Vec<StepMention>, roles: &[NounPhrase]) -> Option<Self> {
        let subject = likeliest(mentions.iter().map(StepMention::subject))?;
        mentions.retain(|mention| mention.subject() == subject);
        let subject_phrase = match subject {
            Filler::Role(PROTAGONIST_ROLE) | Filler::Unknown => None,
            Filler::Role(role) => {
                noun_phrase(&mentions, Slot::Subject, "", subject).or(roles.get(role as usize - 1).cloned())
            }
            Filler::Noun(_) => noun_phrase(&mentions, Slot::Subject, "", subject),
        };
        let unnamed = if subject == Filler::Unknown { "someone" } else { PROTAGONIST };
        let (subject_text, is_plural) = subject_phrase.as_ref().map_or((unnamed, false), |it| (&it.text, it.is_plural));
        let passive = passive_sentence(&mentions).filter(|_| subject == Filler::Unknown);

        let rest = complements(verb, mentions, roles)?;
        let inflected = if is_plural { verb.into() } else { third_person(verb) };
        Some(Self {
            sentence: passive.unwrap_or_else(|| join([subject_text, &inflected, &rest])),
            label: join([verb, &rest]),
            role: if let Filler::Role(role) = subject { Some(role) } else { None },
            event: format!("{verb}->nsubj"),
        })
    }
}

/// "toilet is clogged", if most of `mentions` are passive.
fn passive_sentence(mentions: &[StepMention]) -> Option<String> {
    let participles = mentions.iter().filter(|mention| mention.verb().form == VerbForm::Participle);
    let forms: Tally<String> =
        participles.map(|it| it.passage().narrative.form(&it.verb().token).to_lowercase()).collect();
    let (participle, _) = forms.commonest().filter(|&(_, count)| 2.0 * count > mentions.len() as f32)?;
    let patient = likeliest(fillers(mentions, Slot::Object).map(|(_, filler)| filler))?;
    if patient == Filler::Role(PROTAGONIST_ROLE) {
        return Some(join([PROTAGONIST, "is", &participle]));
    }
    let patient = noun_phrase(mentions, Slot::Object, "", patient)?;
    Some(join([patient.text.as_str(), if patient.is_plural { "are" } else { "is" }, &participle]))
}

/// What follows `verb`: its particle, object, complement and prepositional phrase, as far as `mentions` agree on them.
/// It is `None` if they agree on nothing, and the verb cannot stand alone.
fn complements(verb: &str, mut mentions: Vec<StepMention>, roles: &[NounPhrase]) -> Option<String> {
    let is_usual = |count: f32, share: f32, mentions: &[StepMention]| count >= share * mentions.len() as f32;
    let particles: Tally<&str> = mentions.iter().map(StepMention::particle).collect();
    let with_particle = mentions.len() as f32 - particles.get(&"");
    let share = if INCOMPLETE_VERBS.contains(&verb) { PARTICLE_SHARE / 1.5 } else { PARTICLE_SHARE };
    let particle = particles.ranked().into_iter().find(|(particle, _)| !particle.is_empty());
    let particle = particle
        .filter(|&(_, count)| (count > 1.0 || particles.get(&"") == 0.0) && is_usual(with_particle, share, &mentions));
    let particle = particle.map_or("", |(particle, _)| particle);
    mentions.retain(|mention| mention.particle() == particle);

    let objects: Tally<Filler> = fillers(&mentions, Slot::Object).map(|(_, filler)| filler).collect();
    let with_object = fillers(&mentions, Slot::Object).count() as f32;
    let named = objects.ranked().into_iter().find_map(|(it, _)| filler_text(&mentions, (Slot::Object, ""), it, roles));
    let object = match named {
        Some(object) if is_usual(with_object, OBJECT_SHARE, &mentions) => object,
        None if is_usual(with_object, TRANSITIVE_SHARE, &mentions) => SOMETHING.into(),
        _ => String::new(),
    };

    let completing: Tally<String> = mentions.iter().filter_map(StepMention::complement).collect();
    let complement =
        completing.commonest().filter(|&(_, count)| count > 1.0 && is_usual(count, COMPLEMENT_SHARE, &mentions));
    let complement = complement.unwrap_or_default().0;

    let says_little = particle.is_empty() && complement.is_empty() && matches!(object.as_str(), "" | SOMETHING);
    let is_incomplete = says_little && INCOMPLETE_VERBS.contains(&verb);
    let needs_place = particle.is_empty() && matches!(verb, "put" | "place");
    let obliques: Tally<(&str, Filler)> = fillers(&mentions, Slot::Oblique).collect();
    let is_wanted =
        |count: f32| needs_place || count > 1.0 && (says_little || is_usual(count, OBLIQUE_SHARE, &mentions));
    let oblique = obliques.ranked().into_iter().take_while(|&(_, count)| is_wanted(count)).find_map(
        |((preposition, filler), _)| {
            let noun = filler_text(&mentions, (Slot::Oblique, preposition), filler, roles)?;
            (noun != object && preposition != particle).then(|| join([preposition, &noun]))
        },
    );
    if oblique.is_none() && is_incomplete {
        return None;
    }
    let oblique = oblique.unwrap_or_default();

    // "Puts cup back" and "gets room ready", but "picks up cup".
    Some(if matches!(particle, "up" | "out" | "off" | "on" | "in" | "down" | "over") {
        join([particle, &object, &complement, &oblique])
    } else {
        join([object.as_str(), particle, &complement, &oblique])
    })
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

/// The noun that fills a slot in two or more of `mentions`, or else the name of the role that fills it.
fn filler_text(
    mentions: &[StepMention],
    (slot, preposition): (Slot, &str),
    filler: Filler,
    roles: &[NounPhrase],
) -> Option<String> {
    let own = noun_phrase(mentions, slot, preposition, filler).filter(|phrase| phrase.mentions > 1);
    match filler {
        Filler::Role(PROTAGONIST_ROLE) => {
            // The parser often takes the "me" of "brought me a drink" for the object.
            let is_recipient = slot == Slot::Object && matches!(mentions[0].lemma(), "bring" | "give" | "hand");
            (mentions[0].subject() != filler && !is_recipient).then(|| PROTAGONIST.into())
        }
        Filler::Role(role) => own.or_else(|| roles.get(role as usize - 1).cloned()).map(|phrase| phrase.text),
        Filler::Noun(_) | Filler::Unknown => own.map(|phrase| phrase.text),
    }
}
