//! One pass over a document, from left to right, that gives every phrase an entity.
//!
//! A few phrases are resolved ahead of their turn because an earlier one depends on them: the "she" of
//! `"I paid," she said`, and the "Ann" of "Raising her hand, Ann spoke".

use std::cmp::Reverse;

use errand_artifacts::{Entity, Mention, Rel};

use crate::conversation::Conversation;
use crate::entities::Entities;
use crate::mentions::{Form, Function, Phrase};
use crate::nouns::NounIndex;
use crate::text::Text;
use crate::training::Chooser;

/// The state of the pass. Its methods are spread over the modules for pronouns, nouns and conversation.
pub(crate) struct Resolution<'a, 'b> {
    pub text: &'a Text<'a>,
    pub chooser: Chooser<'b>,
    pub entities: Entities,
    pub nouns: NounIndex<'a>,
    pub conversation: Conversation,
    /// The entity of each bearer of a name, once it has one.
    pub of_bearer: Vec<Option<usize>>,
}

impl<'a, 'b> Resolution<'a, 'b> {
    /// The entities of `text`, in order of first mention.
    pub fn run(text: &'a Text<'a>, chooser: Chooser<'b>) -> Vec<Entity> {
        let mut entities = Entities::new(text.phrases.all.len());
        let conversation = Conversation::new(text, &mut entities);
        let of_bearer = vec![None; text.names.bearers.len()];
        let mut resolution = Self { text, chooser, entities, nouns: NounIndex::default(), conversation, of_bearer };
        for (index, phrase) in text.phrases.all.iter().enumerate() {
            resolution.attribute_speech_before((phrase.sentence, phrase.words.end));
            if let Some(subject) = resolution.later_subject(phrase) {
                resolution.resolve_ahead(subject);
            }
            let entity = resolution.resolve(index);
            resolution.entities.record(index, phrase, entity);
        }
        resolution.finish()
    }

    /// The subject that a pronoun may refer forward to.
    fn later_subject(&self, phrase: &Phrase) -> Option<usize> {
        if !matches!(phrase.form, Form::Pronoun(pronoun) if !pronoun.is_deictic()) {
            return None;
        }
        let word = self.text.trees[phrase.sentence].subject_above(phrase.head).filter(|&word| word > phrase.head)?;
        let subject = self.text.phrases.at(phrase.sentence, word)?;
        let found = &self.text.phrases.all[subject];
        (found.quote == phrase.quote && !matches!(found.form, Form::Relative(_))).then_some(subject)
    }

    /// The entity of a phrase that the pass may not have reached. A noun's possessor is resolved first.
    pub fn resolve_ahead(&mut self, index: usize) -> usize {
        let Phrase { sentence, head, quote, form, .. } = self.text.phrases.all[index];
        if form != Form::Noun {
            return self.resolve(index);
        }
        let possessor = self.text.trees[sentence].dependent(head, &[Rel::NmodPoss]);
        let possessor = possessor.and_then(|word| self.text.phrases.at(sentence, word));
        if let Some(possessor) = possessor.filter(|&possessor| self.text.phrases.all[possessor].quote == quote) {
            self.resolve(possessor);
        }
        self.resolve(index)
    }

    /// The entity of phrase number `index`, which is chosen now if it has none yet.
    pub fn resolve(&mut self, index: usize) -> usize {
        if let Some(entity) = self.entities.of_phrase[index] {
            return entity;
        }
        let phrase = &self.text.phrases.all[index];
        let entity = match phrase.form {
            Form::Pronoun(pronoun) if pronoun.is_deictic() => Some(self.deictic_referent(pronoun, phrase.quote)),
            Form::Pronoun(pronoun) => self.pronoun_antecedent(index, pronoun),
            Form::Relative(noun) => self.entity_at(phrase.sentence, noun),
            Form::Coordination => None,
            Form::Name => Some(self.name_referent(index)),
            Form::Noun => Some(self.noun_referent(index)),
        };
        let entity = entity.unwrap_or_else(|| self.entities.add(phrase.class, phrase.plural));
        self.entities.assign(index, phrase, entity);
        self.chooser.observe(index, entity);
        entity
    }

    /// The entity of the phrase that this word heads, if that has been resolved.
    pub fn entity_at(&self, sentence: usize, word: usize) -> Option<usize> {
        self.entities.of_phrase[self.text.phrases.at(sentence, word)?]
    }

    /// An entity that is mentioned once is kept only if it is named, or is a subject and so may have several events.
    fn finish(mut self) -> Vec<Entity> {
        let nicknames = self.nicknames();
        let resolved = self.entities.of_phrase.iter().flatten();
        let mut of_phrase: Vec<usize> = resolved.map(|entity| *nicknames.get(entity).unwrap_or(entity)).collect();
        self.merge_people(&mut of_phrase);
        let mut groups: Vec<Vec<&Phrase>> = vec![Vec::new(); self.entities.referents.len()];
        for (phrase, entity) in self.text.phrases.all.iter().zip(of_phrase) {
            groups[entity].push(phrase);
        }
        groups.retain(|group| match group[..] {
            [only] if only.form == Form::Name && only.class.may_be_person() => true,
            [only] => only.function == Function::Subject && only.form != Form::Coordination,
            _ => !group.is_empty(),
        });
        let position = |phrase: &Phrase| (phrase.sentence, phrase.words.start, Reverse(phrase.words.end));
        for group in &mut groups {
            group.sort_by_key(|phrase| position(phrase));
        }
        groups.sort_by_key(|group| position(group[0]));
        let mention = |phrase: &Phrase| {
            Mention::new(phrase.sentence as u32, phrase.words.start as u32..phrase.words.end as u32, phrase.head as u32)
        };
        groups.into_iter().map(|group| Entity { mentions: group.into_iter().map(mention).collect() }).collect()
    }
}
