//! What scripts are learned from: a document's sentences, with their verbs, nouns and adjectives.
//!
//! An event chain holds one participant's side of each event. A narrative holds each event once, with all its
//! participants, and the text that a sentence encoder reads. It leaves out the rest of the parse.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::{Offsets, Status};

/// The content words of one document. Each list is in text order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Narrative {
    /// Whether it is only some paragraphs of a longer document.
    pub is_excerpt: bool,
    /// Its sentences.
    pub sentences: Vec<NarrativeSentence>,
    /// Its lemmas in lower case, end to end. A [`Lemma`] points into this.
    pub lemmas: String,
    /// Its full verbs.
    pub verbs: Vec<NarrativeVerb>,
    /// Its nouns and pronouns.
    pub nouns: Vec<NarrativeNoun>,
    /// Its adjectives.
    pub adjectives: Vec<Token>,
}

/// A sentence of a [`Narrative`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct NarrativeSentence {
    /// The line of the file on which it starts.
    pub line: u64,
    /// Whether a paragraph starts with it.
    pub starts_paragraph: bool,
    /// Where it stands in the document's text, if the input says.
    pub offsets: Option<Offsets>,
    /// Its text.
    pub text: String,
}

/// A string of [`Narrative::lemmas`], by its bytes. The default is the empty string.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lemma {
    start: u32,
    end: u32,
}

/// One word in its sentence.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Token {
    /// An index into [`Narrative::sentences`].
    pub sentence: u32,
    /// Its bytes in the sentence's text.
    pub bytes: Range<u32>,
    /// Its code points in the document's text, counted from the start of the sentence.
    pub code_points: Range<u32>,
    /// Its lemma.
    pub lemma: Lemma,
}

/// A verb with its participants.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct NarrativeVerb {
    /// The verb itself.
    pub token: Token,
    /// The bytes of the words around it that belong to no other verb.
    pub clause: Range<u32>,
    /// Whether the text says that it took place.
    pub status: Option<Status>,
    /// Its inflection.
    pub form: VerbForm,
    /// How its clause is attached.
    pub link: ClauseLink,
    /// The verb that its clause is attached to, as an index into [`Narrative::verbs`].
    pub governor: Option<u32>,
    /// The word that introduces its clause: "to", "before", "when".
    pub conjunction: Lemma,
    /// The particle, adverb of direction or adjective that completes it: "up", "home", "ready".
    pub particle: Lemma,
    /// Whether it has a form of "have" for an auxiliary.
    pub perfect: bool,
    /// Whether it has a modal auxiliary.
    pub modal: bool,
    /// Its participants.
    pub arguments: Vec<VerbArgument>,
}

/// The inflection of a verb.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum VerbForm {
    /// "paid", also where the input does not say.
    #[default]
    Past,
    /// "pays", "we pay".
    Present,
    /// "to pay".
    Base,
    /// "paying".
    Gerund,
    /// "has paid".
    Participle,
}

/// How a clause is attached to its sentence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ClauseLink {
    /// It is a main clause.
    #[default]
    Main,
    /// "I ate and *paid*".
    Conjoined,
    /// "after I *paid*".
    Adverbial,
    /// "I wanted to *pay*".
    OpenComplement,
    /// "I said that I *paid*".
    Complement,
    /// "a bill to *pay*".
    Modifier,
    /// "the bill that I *paid*".
    Relative,
}

/// A participant of a verb.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct VerbArgument {
    /// The part that it plays.
    pub slot: Slot,
    /// The preposition that introduces it, if any.
    pub preposition: Lemma,
    /// An index into [`Narrative::nouns`].
    pub noun: u32,
}

/// The part that a participant plays, whether the clause is active or passive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Slot {
    /// Who does it.
    Subject,
    /// What it is done to.
    Object,
    /// Who receives the object.
    Recipient,
    /// The object of a preposition.
    Oblique,
}

/// A noun or pronoun.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct NarrativeNoun {
    /// The word itself.
    pub token: Token,
    /// What kind of word it is.
    pub kind: NounKind,
    /// What it does in its sentence.
    pub function: NounFunction,
    /// Its determiner.
    pub determiner: Article,
    /// Whether it is a plural noun.
    pub plural: bool,
    /// For a pronoun, the noun that it stands for, as an index into [`Narrative::nouns`].
    pub antecedent: Option<u32>,
}

/// The kinds of noun and pronoun.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum NounKind {
    /// A common noun.
    #[default]
    Common,
    /// A proper noun.
    Name,
    /// "I" or "we" in any form.
    FirstPerson,
    /// "You" in any form.
    SecondPerson,
    /// "He" or "she" in any form.
    ThirdPerson,
    /// Any other pronoun: "it", "they", "everything".
    Pronoun,
}

/// What a noun does in its sentence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum NounFunction {
    /// It is a subject.
    Subject,
    /// It is a direct or indirect object.
    Object,
    /// It follows a verb's preposition.
    Oblique,
    /// It follows a noun's preposition: "a cup of *tea*".
    Modifier,
    /// It is a later item of a list.
    Conjunct,
    /// It is part of the next noun: "*library* card".
    Compound,
    /// "*His* card".
    Possessor,
    /// Anything else.
    #[default]
    Other,
}

/// The determiner of a noun.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Article {
    /// It has none, or one of quantity.
    #[default]
    Bare,
    /// "The", "this", "that".
    Definite,
    /// "A", "an".
    Indefinite,
    /// "My", "Ann's".
    Possessive,
}

impl Narrative {
    /// Copies `lemma` into [`Self::lemmas`].
    pub fn store(&mut self, lemma: &str) -> Lemma {
        let start = self.lemmas.len() as u32;
        self.lemmas.push_str(lemma);
        Lemma { start, end: self.lemmas.len() as u32 }
    }

    /// The string that `lemma` points to.
    pub fn lemma(&self, lemma: Lemma) -> &str {
        self.lemmas.get(lemma.start as usize..lemma.end as usize).unwrap_or_default()
    }

    /// `token` as written.
    pub fn form(&self, token: &Token) -> &str {
        let text = &self.sentences[token.sentence as usize].text;
        text.get(token.bytes.start as usize..token.bytes.end as usize).unwrap_or_default()
    }

    /// Where `token` stands in the document's text, if the input says.
    pub fn offsets(&self, token: &Token) -> Option<Offsets> {
        let sentence = self.sentences[token.sentence as usize].offsets?;
        let after = |code_points: u32| sentence.start.saturating_add(code_points.into());
        Some(Offsets { start: after(token.code_points.start), end: after(token.code_points.end) })
    }

    /// Whether every index is in range, and every list in the order of the sentences.
    pub fn is_valid(&self) -> bool {
        fn in_order<'a>(tokens: impl Iterator<Item = &'a Token>, sentences: usize) -> bool {
            // The number after the last sentence's closes the sequence, so every token's must be lower.
            tokens.map(|token| u64::from(token.sentence) + 1).chain([sentences as u64]).is_sorted()
        }
        let is_noun = |noun: u32| (noun as usize) < self.nouns.len();
        let verb_is_valid = |verb: &NarrativeVerb| {
            verb.governor.is_none_or(|governor| (governor as usize) < self.verbs.len())
                && verb.arguments.iter().all(|argument| is_noun(argument.noun))
        };
        in_order(self.verbs.iter().map(|verb| &verb.token), self.sentences.len())
            && in_order(self.nouns.iter().map(|noun| &noun.token), self.sentences.len())
            && in_order(self.adjectives.iter(), self.sentences.len())
            && self.verbs.iter().all(verb_is_valid)
            && self.nouns.iter().all(|noun| noun.antecedent.is_none_or(is_noun))
    }
}
