//! Names and common nouns, which take up an entity with the same name or head, or a person just mentioned.

use std::rc::Rc;

use errand_artifacts::Rel;
use foldhash::HashMap;

use crate::description::{Description, Determiner};
use crate::entities::{Referent, distinct};
use crate::mentions::{Form, Function, Phrase};
use crate::noun_cues::{NounCandidate, cues};
use crate::resolution::Resolution;
use crate::training::Subject;
use crate::weights::Decision;
use crate::words::{Class, among, canonical, is_kin};

/// How many of the entities last called by one word a phrase chooses from.
const MAX_NAMESAKES: usize = 8;

/// How many of the latest entities of its kind a phrase may call by a new word: "Ann", then "the girl".
const MAX_REDESCRIBED: usize = 6;

/// An entity, and a phrase that it has been called by.
type Called<'a> = (usize, Rc<Description<'a>>);

/// What the entities have been called.
#[derive(Default)]
pub(crate) struct NounIndex<'a> {
    /// By head noun or title, latest first.
    by_word: HashMap<&'a str, Vec<Called<'a>>>,
    /// People by their owner and head, however long ago: "her father".
    by_owner: HashMap<(usize, &'a str), Called<'a>>,
}

impl<'a> NounIndex<'a> {
    fn insert(&mut self, word: &'a str, entity: usize, description: &Rc<Description<'a>>) {
        let called = self.by_word.entry(word).or_default();
        called.retain(|(other, _)| *other != entity);
        called.truncate(MAX_NAMESAKES - 1);
        called.insert(0, (entity, Rc::clone(description)));
        if let Some(owner) = description.owner.filter(|_| description.phrase.class.is_person()) {
            self.by_owner.insert((owner, word), (entity, Rc::clone(description)));
        }
    }

    fn namesakes(&self, own: &Description<'a>) -> impl Iterator<Item = &Called<'a>> {
        let owned = own.owner.and_then(|owner| self.by_owner.get(&(owner, own.key)));
        owned.into_iter().chain(self.by_word.get(own.key).into_iter().flatten())
    }
}

impl<'a> Resolution<'a, '_> {
    /// The entity of the name that is phrase number `index`. At its first use, a name may go to someone whom the
    /// text has so far only described.
    pub fn name_referent(&mut self, index: usize) -> usize {
        let phrase = &self.text.phrases.all[index];
        let own = Rc::new(self.describe(phrase));
        let bearer = phrase.bearer.expect("every name has a bearer");
        if self.of_bearer[bearer].is_none() {
            let is_unnamed = |entity: &usize| self.entities.referents[*entity].bearer.is_none();
            let described = self.described(phrase).filter(is_unnamed);
            if let Some(entity) = described.or_else(|| self.choose_noun_antecedent(index, &own)) {
                self.entities.referents[entity].bearer = Some(bearer);
                self.of_bearer[bearer] = Some(entity);
            }
        }
        let entity = self.entity_of_bearer(bearer);
        // "Dr. Lee" may become "the doctor", and "Baker Street" "the street".
        let title = self.text.trees[phrase.sentence].form(phrase.name_words.start).trim_end_matches('.');
        if phrase.name_words.len() > 1 && Class::of_noun(title).is_person() {
            self.nouns.insert(canonical(title), entity, &own);
        }
        self.nouns.insert(own.key, entity, &own);
        entity
    }

    fn entity_of_bearer(&mut self, bearer: usize) -> usize {
        *self.of_bearer[bearer].get_or_insert_with(|| {
            let entity = self.entities.add(self.text.names.bearers[bearer].class, false);
            self.entities.referents[entity].bearer = Some(bearer);
            entity
        })
    }

    /// The entity of the common noun that is phrase number `index`.
    pub fn noun_referent(&mut self, index: usize) -> usize {
        let phrase = &self.text.phrases.all[index];
        let own = Rc::new(self.describe(phrase));
        if phrase.function == Function::Vocative
            && let Some(exchange) = self.conversation.exchange(phrase.quote)
        {
            return exchange.addressee;
        }
        let entity = (self.apposed_name(phrase))
            .or_else(|| self.described(phrase))
            .or_else(|| self.relative_by_surname(&own))
            .or_else(|| self.choose_noun_antecedent(index, &own))
            .unwrap_or_else(|| self.entities.add(phrase.class, phrase.plural));
        self.nouns.insert(own.key, entity, &own);
        entity
    }

    /// The wording of `phrase`, with its owner.
    pub fn describe(&self, phrase: &'a Phrase) -> Description<'a> {
        let mut description = Description::of(self.text, phrase);
        description.owner = description.possessor.and_then(|word| self.entity_at(phrase.sentence, word));
        if description.key == "lady" && description.possessor.is_some() && phrase.quote.is_none() {
            description.key = "wife";
        }
        // A bare "Mother" is the speaker's.
        if description.determiner == Determiner::Bare && !phrase.plural && is_kin(description.key) {
            description.owner = self.conversation.speaker(phrase.quote);
        }
        description
    }

    /// The entity of "Ann", if `phrase` is the noun in "my sister, Ann" or "my sister Ann".
    fn apposed_name(&mut self, phrase: &Phrase) -> Option<usize> {
        let word = self.text.trees[phrase.sentence].dependent(phrase.head, &[Rel::Appos])?;
        let name = &self.text.phrases.all[self.text.phrases.at(phrase.sentence, word)?];
        let agree = phrase.class.is_person() && !phrase.plural && !phrase.class.clashes_with(name.class);
        let is_person = name.class.may_be_person() && name.function != Function::Vocative;
        name.bearer.filter(|_| agree && is_person).map(|bearer| self.entity_of_bearer(bearer))
    }

    /// The entity that `phrase` describes by apposition ("Ann, the cook") or as a predicate ("she was the cook").
    fn described(&self, phrase: &Phrase) -> Option<usize> {
        let tree = &self.text.trees[phrase.sentence];
        let is_denied = || tree.dependents(phrase.head).any(|at| among(tree.lemma(at), "not n't no never"));
        let word = match phrase.function {
            Function::Vocative => return None,
            _ if tree.rel(phrase.head) == Rel::Appos => tree.head(phrase.head)?,
            Function::Predicate if !is_denied() => tree.dependent(phrase.head, &[Rel::Nsubj])?,
            _ => return None,
        };
        let index = self.text.phrases.at(phrase.sentence, word)?;
        let (other, entity) = (&self.text.phrases.all[index], self.entities.of_phrase[index]?);
        let is_someone = |phrase: &Phrase| phrase.class.is_person() || phrase.class == Class::Name;
        let referent = &self.entities.referents[entity];
        let agree = phrase.plural == other.plural && !referent.class.clashes_with(phrase.class);
        // The narrator who "was a child" is not the next child that the story mentions.
        (is_someone(phrase) && is_someone(other) && agree && !other.is_deictic()).then_some(entity)
    }

    /// Mrs. Lee, if the phrase is Mr. Lee's "wife" or Ann Lee's "mother" and the text names a Mrs. Lee.
    fn relative_by_surname(&mut self, own: &Description) -> Option<usize> {
        let owner = self.entities.referents[own.owner?].bearer?;
        let relative = self.text.names.relative(owner, own.key).filter(|_| !own.phrase.plural)?;
        Some(self.entity_of_bearer(relative))
    }

    fn choose_noun_antecedent(&mut self, index: usize, own: &Description<'a>) -> Option<usize> {
        let phrase = own.phrase;
        if own.determiner == Determiner::Another {
            return None;
        }
        let decision = match phrase.form {
            Form::Name => Decision::Name,
            _ if phrase.class.is_person() => Decision::Person,
            _ => Decision::Thing,
        };
        let referents = &self.entities.referents;
        let fellows = self.fellow_arguments(phrase);
        let is_possible = |entity: &usize| {
            let referent = &referents[*entity];
            let has_other_name = phrase.form == Form::Name && referent.bearer.is_some();
            !has_other_name && !referent.class.clashes_with(phrase.class) && !fellows.contains(entity)
        };
        let namesakes: Vec<&Called> = self.nouns.namesakes(own).filter(|(_, other)| !contradicts(own, other)).collect();
        let is_someone = phrase.class.is_person() || phrase.class == Class::Name;
        let recent = if is_someone && !phrase.plural { &self.entities.recent_people } else { &self.entities.recent };
        let is_excluded = |entity: usize| self.nouns.namesakes(own).any(|(other, _)| *other == entity);
        let redescribed: Vec<usize> = (recent.iter().copied())
            .filter(|&entity| may_redescribe(own, &referents[entity]) && is_possible(&entity))
            .take(MAX_REDESCRIBED)
            .collect();
        let others = redescribed.iter().copied().filter(|&entity| !is_excluded(entity));
        let candidates = distinct(namesakes.iter().map(|(entity, _)| *entity).filter(is_possible).chain(others));

        let with_cues = candidates.into_iter().map(|entity| {
            let namesake_rank = namesakes.iter().position(|(other, _)| *other == entity);
            let candidate = NounCandidate {
                entity,
                referent: &referents[entity],
                namesake: namesake_rank.map(|rank| &*namesakes[rank].1),
                namesake_rank,
                recency_rank: redescribed.iter().position(|&other| other == entity),
            };
            (entity, cues(self.text, &self.conversation, index, own, &candidate))
        });
        self.chooser.choose(decision, Subject::Phrase(index), with_cues)
    }
}

/// Whether two phrases with the same head cannot mean the same: "my car" and "his car", "a man" and "the men".
fn contradicts(own: &Description, other: &Description) -> bool {
    let is_person = own.phrase.class.is_person();
    own.has_other_owner(other) || is_person && own.phrase.plural != other.phrase.plural
}

/// Whether `own` may be a new word for `referent`, as "the girl" is for Ann and "the city" for Paris.
fn may_redescribe(own: &Description, referent: &Referent) -> bool {
    let phrase = own.phrase;
    let is_known = own.is_definite() || phrase.form == Form::Name || own.owner.is_some();
    let is_same_kind = match phrase.class {
        Class::Place => referent.class == Class::Place && (referent.bearer.is_some() || own.lemma == "place"),
        Class::Name => referent.class.is_person(),
        class => class.is_person() && (referent.class.is_person() || referent.class == Class::Name),
    };
    is_known && is_same_kind && phrase.plural == referent.plural
}
