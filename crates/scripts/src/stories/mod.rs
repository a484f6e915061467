//! Stories: the documents, or passages of long ones, that each tell of one occasion.

mod bare;
mod choice;
mod passages;
mod vectors;

use std::borrow::Cow;
use std::ops::Range;

use errand_artifacts::{
    Chains, Narrative, NarrativeNoun, NarrativeVerb, NounFunction, NounKind, Offsets, Slot, Status, Story, Token,
};

pub(crate) use choice::{Distinct, all_stories, stories_near, terms_of_long_documents};
use passages::is_long;
pub use vectors::{ContextEncoder, Encoder, Progress, SentenceSpans};
pub(crate) use vectors::{StoryVectors, encode};

use crate::tally::Tally;

/// The narrative of each document of `chains`. Where a document has none, its chains stand in for it.
pub(crate) fn narratives<'a>(chains: &'a Chains) -> Vec<Cow<'a, Narrative>> {
    let narrative = |document: &'a Story| {
        if document.narrative.sentences.is_empty() {
            Cow::Owned(bare::narrative(chains, document))
        } else {
            Cow::Borrowed(&document.narrative)
        }
    };
    chains.stories.iter().map(narrative).collect()
}

/// Whether every document of `chains` has the text that a [`ContextEncoder`] reads.
pub fn has_text(chains: &Chains) -> bool {
    chains.stories.iter().all(|document| !document.narrative.sentences.is_empty())
}

/// Some consecutive sentences of a document. Its verbs and nouns are numbered from its own start.
#[derive(Clone, Debug)]
pub(crate) struct Passage<'a> {
    pub document: &'a Story,
    pub narrative: &'a Narrative,
    /// Indices into the narrative's sentences.
    pub sentences: Range<usize>,
    pub verbs: &'a [NarrativeVerb],
    pub nouns: &'a [NarrativeNoun],
    pub adjectives: &'a [Token],
    first_verb: usize,
    first_noun: usize,
    /// The lemma of the main character, or `None` where that is the narrator.
    main_character: Option<&'a str>,
}

impl<'a> Passage<'a> {
    pub fn new(document: &'a Story, narrative: &'a Narrative, sentences: Range<usize>) -> Self {
        fn within<T>(words: &[T], sentences: &Range<usize>, token: impl Fn(&T) -> &Token) -> Range<usize> {
            let before = |sentence: usize| words.partition_point(|word| (token(word).sentence as usize) < sentence);
            before(sentences.start)..before(sentences.end)
        }
        let verbs = within(&narrative.verbs, &sentences, |verb| &verb.token);
        let nouns = within(&narrative.nouns, &sentences, |noun| &noun.token);
        let mut passage = Self {
            document,
            narrative,
            adjectives: &narrative.adjectives[within(&narrative.adjectives, &sentences, |token| token)],
            sentences,
            first_verb: verbs.start,
            first_noun: nouns.start,
            verbs: &narrative.verbs[verbs],
            nouns: &narrative.nouns[nouns],
            main_character: None,
        };
        passage.main_character = passage.find_main_character();
        passage
    }

    /// The person who most often acts, if that is over twice as often as "I", "we" and "you" together.
    fn find_main_character(&self) -> Option<&'a str> {
        let (mut people, mut narrator) = (Tally::default(), 0.0);
        for verb in self.verbs.iter().filter(|verb| is_asserted(verb)) {
            let Some(subject) = self.argument(verb, Slot::Subject) else { continue };
            match self.nouns[subject].kind {
                NounKind::FirstPerson | NounKind::SecondPerson => narrator += 1.0,
                NounKind::Name | NounKind::ThirdPerson => people.add(self.noun_lemma(subject), 1.0),
                NounKind::Common | NounKind::Pronoun => {}
            }
        }
        people.commonest().filter(|&(_, count)| count > 2.0 * narrator).map(|(name, _)| name)
    }

    /// Whether it is all of its document.
    pub fn is_whole(&self) -> bool {
        !is_long(self.narrative)
    }

    /// Its sentences as running text.
    pub fn text(&self) -> String {
        self.narrative.sentences[self.sentences.clone()].iter().flat_map(|it| [it.text.as_str(), " "]).collect()
    }

    /// Where it stands in the document's text, if the input says.
    pub fn offsets(&self) -> Option<Offsets> {
        let sentences = &self.narrative.sentences[self.sentences.clone()];
        Some(Offsets { start: sentences.first()?.offsets?.start, end: sentences.last()?.offsets?.end })
    }

    pub fn lemma(&self, token: &Token) -> &'a str {
        self.narrative.lemma(token.lemma)
    }

    /// The number of `token`'s sentence in this passage.
    pub fn sentence_of(&self, token: &Token) -> usize {
        token.sentence as usize - self.sentences.start
    }

    /// How far along the passage a verb is, from 0 to 1.
    pub fn position(&self, verb: usize) -> f32 {
        (verb as f32 + 0.5) / self.verbs.len() as f32
    }

    /// The verb that `verb`'s clause is attached to.
    pub fn governor(&self, verb: &NarrativeVerb) -> Option<usize> {
        (verb.governor? as usize).checked_sub(self.first_verb).filter(|&at| at < self.verbs.len())
    }

    /// The slot, preposition and noun of each participant of `verb`.
    pub fn arguments<'s>(&'s self, verb: &'s NarrativeVerb) -> impl Iterator<Item = (Slot, &'a str, usize)> + 's {
        verb.arguments.iter().filter_map(|argument| {
            Some((argument.slot, self.narrative.lemma(argument.preposition), self.own_noun(argument.noun)?))
        })
    }

    /// The first noun that fills `slot` of `verb`.
    pub fn argument(&self, verb: &NarrativeVerb, slot: Slot) -> Option<usize> {
        self.arguments(verb).find(|argument| argument.0 == slot).map(|(.., noun)| noun)
    }

    fn own_noun(&self, in_narrative: u32) -> Option<usize> {
        (in_narrative as usize).checked_sub(self.first_noun).filter(|&at| at < self.nouns.len())
    }

    /// The noun that `noun` is or stands for, if this passage has it.
    pub fn referent(&self, noun: usize) -> Option<usize> {
        let referent = self.nouns[noun].antecedent.map_or(Some(noun), |antecedent| self.own_noun(antecedent))?;
        is_noun(&self.nouns[referent]).then_some(referent)
    }

    /// The lemma of `noun`, or of the noun that it stands for, wherever in the document that is.
    pub fn noun_lemma(&self, noun: usize) -> &'a str {
        let noun = &self.nouns[noun];
        self.lemma(&noun.antecedent.map_or(noun, |antecedent| &self.narrative.nouns[antecedent as usize]).token)
    }

    /// The noun that is compounded with `noun`: the "bus" of "bus stop".
    pub fn compound(&self, noun: usize) -> Option<&'a Token> {
        let (before, own) = (&self.nouns[noun.checked_sub(1)?], &self.nouns[noun].token);
        (before.function == NounFunction::Compound && are_adjacent(&before.token, own)).then_some(&before.token)
    }

    /// The adjective or compounded noun that stands directly before `word`.
    pub fn modifier_before(&self, word: &Token) -> Option<&'a Token> {
        let compounds =
            self.nouns.iter().filter(|noun| noun.function == NounFunction::Compound).map(|noun| &noun.token);
        compounds.chain(self.adjectives).find(|before| are_adjacent(before, word))
    }

    /// Whether `noun` is the story's narrator or, where there is none, its main character.
    pub fn is_protagonist(&self, noun: usize) -> bool {
        match self.main_character {
            Some(name) => self.noun_lemma(noun) == name,
            None => matches!(self.nouns[noun].kind, NounKind::FirstPerson | NounKind::SecondPerson),
        }
    }
}

fn are_adjacent(first: &Token, second: &Token) -> bool {
    first.sentence == second.sentence && first.bytes.end.checked_add(1) == Some(second.bytes.start)
}

/// Whether `noun` is a noun and not a pronoun.
pub(crate) fn is_noun(noun: &NarrativeNoun) -> bool {
    matches!(noun.kind, NounKind::Common | NounKind::Name)
}

/// Whether the text asserts `verb`. Where its status is not known, it is taken to.
pub(crate) fn is_asserted(verb: &NarrativeVerb) -> bool {
    verb.status.is_none_or(Status::is_asserted)
}

/// A story with the vectors of its words.
pub(crate) struct EncodedStory<'a> {
    pub passage: Passage<'a>,
    pub vectors: StoryVectors,
}
