//! Third-person pronouns: agreement and binding rule entities out, and weighted cues rank the rest.

use std::cmp::Reverse;

use errand_artifacts::Rel;

use crate::conversation::Exchange;
use crate::entities::{Referent, distinct};
use crate::mentions::{Form, Function, Phrase};
use crate::resolution::Resolution;
use crate::text::Text;
use crate::training::Subject;
use crate::turns::Turn;
use crate::weights::{Cue, Decision, doublings, holds};
use crate::words::{Class, Pronoun, among};

/// The most entities that a pronoun chooses from.
const MAX_CANDIDATES: usize = 12;

/// After these, a plain pronoun may be the subject of its own clause: "he saw a dog behind him".
const LOCATIVE_PREPOSITIONS: &str =
    "with behind around round about beside before above below beneath in on upon near toward towards within";

impl<'a> Resolution<'a, '_> {
    /// The entity that phrase number `index`, a form of the third-person `pronoun`, refers to.
    pub fn pronoun_antecedent(&mut self, index: usize, pronoun: Pronoun) -> Option<usize> {
        let anaphor = self.anaphor(index, pronoun);
        let (decision, recent) = match pronoun {
            Pronoun::It => (Decision::It, &self.entities.recent),
            Pronoun::They => (Decision::They, &self.entities.recent),
            _ => (Decision::HeOrShe, &self.entities.recent_people),
        };
        let referents = &self.entities.referents;
        let mut bound = if anaphor.is_reflexive { Vec::new() } else { self.fellow_arguments(anaphor.phrase) };
        bound.extend(self.excluded_by_speech(&anaphor));
        let is_possible = |entity: &usize| agrees(pronoun, &referents[*entity]) && !bound.contains(entity);
        let mut candidates = distinct(recent.iter().copied().chain(anaphor.subject).filter(is_possible));
        let latest = candidates.first().copied();
        candidates.sort_by_key(|&entity| Reverse(referents[entity].salience_at(anaphor.phrase).last));
        // Those whom only the other level of the text has mentioned come last, but the latest is never cut off.
        let kept = candidates.iter().copied().take(MAX_CANDIDATES).chain(latest);
        let candidates = distinct(kept.chain(anaphor.subject.filter(is_possible)));

        let with_cues = candidates.iter().enumerate().map(|(rank, &entity)| {
            let candidate = Candidate { entity, referent: &referents[entity], rank, is_latest: Some(entity) == latest };
            (entity, anaphor.cues(&candidate))
        });
        let chosen = self.chooser.choose(decision, Subject::Phrase(index), with_cues);
        // "He" and "she" hardly ever introduce anyone, however long ago the last man or woman was.
        let is_last_of_gender = |&entity: &usize| {
            let Referent { class, in_narration, .. } = &referents[entity];
            class.has_gender() && *class == anaphor.phrase.class && in_narration.last.is_some()
        };
        let may_fall_back = !self.chooser.is_corrected(index);
        chosen.or_else(|| candidates.into_iter().find(is_last_of_gender).filter(|_| may_fall_back))
    }

    /// Speakers do not call themselves or their hearers "he" or "she", and nobody answers their own speech. These are
    /// ruled out where the text states them, and are only cues where they are guessed.
    fn excluded_by_speech(&self, anaphor: &Anaphor) -> Vec<usize> {
        let turns = &self.text.turns;
        let stated = match anaphor.phrase.quote {
            Some(quote) => vec![turns[quote].source.phrase(), turns[quote].addressee, turns[quote].vocative],
            None if anaphor.speaks.is_some_and(|turn| turn.answers) => {
                vec![turns[self.conversation.exchanges.len() - 1].source.phrase()]
            }
            None => Vec::new(),
        };
        stated.into_iter().flatten().filter_map(|phrase| self.entities.of_phrase[phrase]).collect()
    }

    /// The entities that a noun or a plain pronoun cannot be: the other arguments of its verb, the noun that it
    /// modifies, and its own possessor.
    pub fn fellow_arguments(&self, phrase: &Phrase) -> Vec<usize> {
        let tree = &self.text.trees[phrase.sentence];
        let governor = tree.head(phrase.head);
        let mut words: Vec<usize> = governor.into_iter().chain(tree.dependent(phrase.head, &[Rel::NmodPoss])).collect();
        if let Some(governor) = governor.filter(|_| phrase.function != Function::Possessor) {
            words.extend(tree.dependents(governor).filter(|&word| matches!(tree.rel(word), Rel::Obj | Rel::Iobj)));
            let is_locative =
                phrase.function == Function::Oblique && among(tree.preposition(phrase.head), LOCATIVE_PREPOSITIONS);
            if !is_locative && phrase.function != Function::Subject {
                words.extend(tree.subject(governor));
            }
        }
        words.into_iter().filter_map(|word| self.entity_at(phrase.sentence, word)).collect()
    }

    fn anaphor(&self, index: usize, pronoun: Pronoun) -> Anaphor<'a> {
        let text = self.text;
        let phrase = &text.phrases.all[index];
        let tree = &text.trees[phrase.sentence];
        let form = tree.form(phrase.head);
        let spoken = text.speech_of(index).filter(|&quote| quote == self.conversation.exchanges.len());
        let subject = tree.subject_above(phrase.head);
        let entity_of_dependent =
            |word: Option<usize>, relations| self.entity_at(phrase.sentence, tree.dependent(word?, relations)?);
        let clause_above = tree.upwards(phrase.head).find(|&word| matches!(tree.rel(word), Rel::Ccomp | Rel::Advcl));
        Anaphor {
            text,
            index,
            phrase,
            pronoun,
            is_reflexive: form.ends_with("self") || form.ends_with("selves"),
            subject: subject.and_then(|word| self.entity_at(phrase.sentence, word)),
            owner_of_subject: entity_of_dependent(subject, &[Rel::NmodPoss]),
            object_above: entity_of_dependent(
                clause_above.and_then(|clause| tree.head(clause)),
                &[Rel::Obj, Rel::Iobj],
            ),
            acts_like_a_person: text.acts_like_a_person(phrase),
            is_subject_of_comment: text.is_subject_of_comment(phrase),
            is_object_of_light_verb: text.is_object_of_light_verb(phrase),
            speaks: spoken.map(|quote| &text.turns[quote]),
            exchange: self.conversation.exchanges.last().copied(),
            follows_speech: phrase.quote.is_none() && text.follows_speech(phrase),
        }
    }
}

fn agrees(pronoun: Pronoun, referent: &Referent) -> bool {
    let is_someone = referent.class.may_be_person() && !referent.plural && referent.pronoun != Some(Pronoun::It);
    match pronoun {
        _ if referent.is_deictic => false,
        Pronoun::He => is_someone && referent.class != Class::Woman,
        Pronoun::She => is_someone && referent.class != Class::Man,
        Pronoun::It => !referent.plural && !referent.class.is_person(),
        _ => referent.plural || matches!(referent.class, Class::Group | Class::Person) && referent.bearer.is_none(),
    }
}

/// A pronoun, with what does not depend on the candidate.
struct Anaphor<'a> {
    text: &'a Text<'a>,
    index: usize,
    phrase: &'a Phrase,
    pronoun: Pronoun,
    is_reflexive: bool,
    /// The entity that is the nearest subject above it.
    subject: Option<usize>,
    /// Ann, for the second "her" of "her mother told her".
    owner_of_subject: Option<usize>,
    /// Ann, for the "she" of "I asked Ann what she wanted".
    object_above: Option<usize>,
    acts_like_a_person: bool,
    is_subject_of_comment: bool,
    is_object_of_light_verb: bool,
    /// The turn whose speaker it names: the "she" of `"No," she said`.
    speaks: Option<&'a Turn>,
    /// The parties to the quotation that holds it, or else to the last one.
    exchange: Option<Exchange>,
    follows_speech: bool,
}

struct Candidate<'a> {
    entity: usize,
    referent: &'a Referent,
    /// How many other candidates have been mentioned since, on the pronoun's level: narration or speech.
    rank: usize,
    /// Whether it is the last one mentioned on either level.
    is_latest: bool,
}

impl Anaphor<'_> {
    fn cues(&self, candidate: &Candidate) -> [Cue; 76] {
        let Self { text, phrase, pronoun, .. } = *self;
        let Candidate { entity, referent, rank, is_latest } = *candidate;
        let salience = referent.salience_at(phrase);
        let last_index = salience.last.or(referent.last).unwrap_or(self.index);
        let last = &text.phrases.all[last_index];
        let noun = referent.last_noun.map(|index| &text.phrases.all[index]);
        let distance = phrase.sentence.abs_diff(last.sentence);
        let clock_distance = salience.last.map(|_| phrase.clock.abs_diff(last.clock));
        let (is_spoken, was_subject) = (phrase.quote.is_some(), last.function == Function::Subject);
        let is = |function| phrase.function == function;
        let is_subject = self.subject == Some(entity);
        let is_agent = referent.class.is_person() || referent.class == Class::Group || noun.is_none();
        let both_objects = is(Function::Object) && last.function == Function::Object;
        let spoke = self.exchange.is_some_and(|exchange| exchange.speaker == entity);
        let heard = self.exchange.is_some_and(|exchange| exchange.addressee == entity);
        let answers = self.speaks.is_some_and(|turn| turn.answers);
        let is_named_in_speech = self.speaks.zip(referent.bearer).is_some_and(|(turn, own)| turn.names.contains(&own));
        let gender_evidence = referent.bearer.map_or(0.0, |bearer| text.names.bearers[bearer].evidence_for(pronoun));
        let use_of_noun = noun.map(|noun| text.use_around(noun, phrase)).unwrap_or_default();
        [
            ("bias", 1.0),
            // Recency.
            ("distance", doublings(distance, 6)),
            ("distance on its level", clock_distance.map_or(0.0, |distance| doublings(distance, 6))),
            ("phrases between", doublings(self.index.abs_diff(last_index), 6)),
            ("same sentence", holds(distance == 0)),
            ("sentence before", holds(clock_distance == Some(1))),
            ("rank", doublings(rank, 4)),
            ("first in rank", holds(rank == 0)),
            ("latest on either level", holds(is_latest)),
            ("comes later", holds(last_index > self.index)),
            // Prominence.
            ("mentions", doublings(referent.mentions, 5)),
            ("short-run salience", salience.short_run(phrase).ln_1p()),
            ("long-run salience", salience.long_run(phrase).ln_1p()),
            ("never a subject", holds(salience.last_subject.is_none())),
            ("time since a subject", salience.last_subject.map_or(0.0, |at| doublings(phrase.clock.abs_diff(at), 5))),
            ("noun's frequency nearby", doublings(use_of_noun.frequency, 4)),
            ("noun recurs soon", holds(use_of_noun.recurs)),
            ("noun recurs in the clause", holds(use_of_noun.is_fellow_argument)),
            ("noun has had this verb", holds(noun.is_some_and(|noun| text.has_filled(noun, phrase)))),
            // Its last mention.
            ("was subject", holds(was_subject)),
            ("was object", holds(last.function == Function::Object)),
            ("was possessor", holds(last.function == Function::Possessor)),
            ("was oblique", holds(last.function == Function::Oblique)),
            ("was predicate", holds(last.function == Function::Predicate)),
            ("was subordinate", holds(last.is_subordinate)),
            ("was main subject", holds(was_subject && !last.is_subordinate)),
            ("was subject in this sentence", holds(was_subject && distance == 0)),
            ("was this pronoun", holds(last.form == Form::Pronoun(pronoun))),
            ("was this pronoun in this sentence", holds(last.form == Form::Pronoun(pronoun) && distance == 0)),
            ("was a name", holds(last.form == Form::Name)),
            ("was a coordination", holds(last.form == Form::Coordination)),
            ("same function", holds(last.function == phrase.function)),
            ("same function and verb", holds(text.fill_same_slot(last, phrase))),
            ("both subjects", holds(was_subject && is(Function::Subject))),
            ("object of conjoined verbs", holds(both_objects && distance == 0 && text.is_conjoined_to(phrase, last))),
            // The pronoun's clause.
            ("subject above a possessive", holds(is_subject && is(Function::Possessor))),
            ("subject above a reflexive", holds(is_subject && self.is_reflexive)),
            ("subject above a subject", holds(is_subject && is(Function::Subject))),
            ("subject above", holds(is_subject)),
            ("owns the subject above", holds(self.owner_of_subject == Some(entity))),
            ("object of the clause above", holds(self.object_above == Some(entity))),
            ("pronoun is reflexive", holds(self.is_reflexive)),
            ("pronoun is object", holds(is(Function::Object))),
            ("pronoun is possessive", holds(is(Function::Possessor))),
            ("possessive in the same sentence", holds(is(Function::Possessor) && distance == 0)),
            ("pronoun is subject of a comment", holds(self.is_subject_of_comment)),
            ("pronoun is object of a light verb", holds(self.is_object_of_light_verb)),
            ("pronoun acts, and it is a thing", holds(self.acts_like_a_person && !is_agent)),
            // What it is.
            ("has gender", holds(referent.class.has_gender())),
            ("is a person", holds(referent.class.is_person())),
            ("has a name", holds(referent.bearer.is_some())),
            ("name's evidence of this gender", gender_evidence),
            ("is an unknown name", holds(referent.class == Class::Name)),
            ("is an animal", holds(referent.class == Class::Animal)),
            ("is a doer", holds(referent.class == Class::Doer)),
            ("is a time", holds(referent.class == Class::Time)),
            ("is abstract", holds(referent.class == Class::Abstract)),
            ("is a place", holds(referent.class == Class::Place)),
            ("has no noun", holds(noun.is_none())),
            ("has had this pronoun", holds(referent.pronoun == Some(pronoun))),
            ("is singular, and was not this pronoun", holds(!referent.plural && last.form != Form::Pronoun(pronoun))),
            // Speech.
            ("text has speech", holds(!text.turns.is_empty())),
            ("pronoun is spoken", holds(is_spoken)),
            ("only spoken of, and pronoun is narrated", holds(!is_spoken && salience.last.is_none())),
            ("only narrated, and pronoun is spoken", holds(is_spoken && salience.last.is_none())),
            ("in the same quotation", holds(is_spoken && last.quote == phrase.quote)),
            ("is the speaker", holds(is_spoken && spoke)),
            ("is the addressee", holds(is_spoken && heard)),
            ("has spoken", holds(!is_spoken && referent.last_turn.is_some())),
            ("has just spoken", holds(self.follows_speech && spoke)),
            ("has just been spoken to", holds(self.follows_speech && heard)),
            ("object that has just spoken", holds(self.follows_speech && spoke && !is(Function::Subject))),
            ("would answer itself", holds(answers && spoke)),
            ("would answer", holds(answers && heard)),
            ("would speak again", holds(self.speaks.is_some() && spoke)),
            ("would speak its own name", holds(is_named_in_speech)),
        ]
    }
}
