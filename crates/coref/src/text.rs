//! A document as the resolver reads it: its trees, phrases, names and quotations.

use errand_artifacts::{Document, Rel, Upos};
use foldhash::{HashMap, HashSet};

use crate::mentions::{Form, Function, Phrase, Phrases};
use crate::names::Names;
use crate::quotes::{Position, Quotations};
use crate::tree::LowerTree;
use crate::turns::{self, Turn};
use crate::words::{among, canonical};

/// Verbs that things do, as well as people.
const OF_THINGS: &str = "be look seem feel smell taste sound come go get become turn cost fit work grow fall stay need";

/// Adjectives that more often judge a situation than a thing.
const COMMENTS: &str = "fun easy hard difficult worth great nice okay ok fine true funny possible important simple \
    awesome amazing wonderful exciting interesting weird strange boring relaxing";

/// How many sentences on each side count towards a noun's frequency.
const TOPIC_SENTENCES: usize = 8;

/// A noun within this many words after a pronoun is taken to be in its clause.
const CLAUSE_WORDS: usize = 8;

/// Everything about a document that does not depend on what has been resolved.
pub(crate) struct Text<'a> {
    pub trees: &'a [LowerTree<'a>],
    pub phrases: Phrases,
    pub names: Names<'a>,
    /// The turn of each quotation.
    pub turns: Vec<Turn>,
    /// For each phrase that names a speaker, the first quotation that it speaks.
    speeches: HashMap<usize, usize>,
    /// The number of the noun of each phrase that is a noun or a name. Synonyms share one.
    nouns: HashMap<Position, usize>,
    /// Where each of those nouns is used, in text order.
    uses: Vec<Vec<Position>>,
    /// Each of those nouns with each verb and relation that it has somewhere in the document.
    slots: HashSet<(usize, Slot<'a>)>,
}

/// How the text uses a noun around some phrase.
#[derive(Default)]
pub(crate) struct UseOfNoun {
    /// How often, which shows whether it is the topic there.
    pub frequency: usize,
    /// Again in the phrase's sentence or the next two, so that the text is still about it.
    pub recurs: bool,
    /// Again beside the phrase, as in "put it on the bike", where "it" is not the bike.
    pub is_fellow_argument: bool,
}

impl<'a> Text<'a> {
    pub fn new(document: &Document, trees: &'a [LowerTree<'a>]) -> Self {
        let quotations = Quotations::find(document);
        let mut phrases = Phrases::find(trees, &quotations);
        let names = Names::find(trees, &mut phrases.all);
        let turns = turns::find(trees, &phrases, &quotations);
        let speakers = turns.iter().enumerate().rev().filter_map(|(quote, turn)| Some((turn.source.phrase()?, quote)));
        let speeches = speakers.collect();

        let mut numbers = HashMap::default();
        let (mut nouns, mut uses, mut slots) = (HashMap::default(), Vec::new(), HashSet::default());
        for phrase in phrases.all.iter().filter(|phrase| matches!(phrase.form, Form::Noun | Form::Name)) {
            let noun = *numbers.entry(canonical(trees[phrase.sentence].lemma(phrase.head))).or_insert(uses.len());
            uses.resize(numbers.len(), Vec::new());
            uses[noun].push((phrase.sentence, phrase.head));
            nouns.insert((phrase.sentence, phrase.head), noun);
            slots.extend(slot(trees, phrase).map(|slot| (noun, slot)));
        }
        Self { trees, phrases, names, turns, speeches, nouns, uses, slots }
    }

    /// The lemma of the head of `phrase`.
    pub fn lemma(&self, phrase: &Phrase) -> &'a str {
        self.trees[phrase.sentence].lemma(phrase.head)
    }

    /// The quotation whose speaker phrase number `index` names.
    pub fn speech_of(&self, index: usize) -> Option<usize> {
        self.speeches.get(&index).copied()
    }

    /// Whether a quotation ends before `phrase`, in its sentence or the last.
    pub fn follows_speech(&self, phrase: &Phrase) -> bool {
        let before = self.turns.partition_point(|turn| turn.quote.close < (phrase.sentence, phrase.head));
        self.turns[..before].last().is_some_and(|turn| turn.quote.close.0 + 1 >= phrase.sentence)
    }

    /// Whether phrase number `index` is a name of someone whom the narration names too.
    pub fn is_narrated_name(&self, index: usize) -> bool {
        self.phrases.all[index].bearer.is_some_and(|bearer| self.names.bearers[bearer].is_narrated())
    }

    /// How the text uses the head of `noun` around `phrase`.
    pub fn use_around(&self, noun: &Phrase, phrase: &Phrase) -> UseOfNoun {
        let Some(&number) = self.nouns.get(&(noun.sentence, noun.head)) else { return UseOfNoun::default() };
        let uses = &self.uses[number];
        let before = |position: Position| uses.partition_point(|&at| at < position);
        let next = uses.get(before((phrase.sentence, phrase.head)));
        UseOfNoun {
            frequency: before((phrase.sentence + TOPIC_SENTENCES + 1, 0))
                - before((phrase.sentence.saturating_sub(TOPIC_SENTENCES), 0)),
            recurs: next.is_some_and(|next| next.0 <= phrase.sentence + 2),
            is_fellow_argument: next.is_some_and(|&next| next < (phrase.sentence, phrase.head + CLAUSE_WORDS)),
        }
    }

    /// Whether `noun` stands somewhere in the place of `pronoun`, as "planted the tree" does for "plant it".
    pub fn has_filled(&self, noun: &Phrase, pronoun: &Phrase) -> bool {
        let number = self.nouns.get(&(noun.sentence, noun.head)).copied();
        number.zip(slot(self.trees, pronoun)).is_some_and(|filled| self.slots.contains(&filled))
    }

    /// Whether two phrases have the same relation to the same verb.
    pub fn fill_same_slot(&self, one: &Phrase, other: &Phrase) -> bool {
        slot(self.trees, one) == slot(self.trees, other)
    }

    /// Whether the verb of `phrase` hangs from that of `earlier`, in the same sentence: "took the cup and filled it".
    pub fn is_conjoined_to(&self, phrase: &Phrase, earlier: &Phrase) -> bool {
        let tree = &self.trees[phrase.sentence];
        tree.upwards(phrase.head).any(|above| Some(above) == tree.head(earlier.head))
    }

    /// Whether `phrase` is the object in "do it" or "make it", which is often an action.
    pub fn is_object_of_light_verb(&self, phrase: &Phrase) -> bool {
        slot(self.trees, phrase).is_some_and(|(verb, rel)| rel == Rel::Obj && among(verb, "do make enjoy love know"))
    }

    /// Whether `phrase` is the subject of a verb that takes a person, as in "they told me".
    pub fn acts_like_a_person(&self, phrase: &Phrase) -> bool {
        let tree = &self.trees[phrase.sentence];
        let is_action = |verb| tree.upos(verb) == Upos::Verb && !among(tree.lemma(verb), OF_THINGS);
        tree.rel(phrase.head) == Rel::Nsubj && tree.head(phrase.head).is_some_and(is_action)
    }

    /// Whether `phrase` is the subject of a remark such as "it was fun" or "it was a good trip".
    pub fn is_subject_of_comment(&self, phrase: &Phrase) -> bool {
        let tree = &self.trees[phrase.sentence];
        let is_comment = |head| tree.upos(head) == Upos::Noun || among(tree.lemma(head), COMMENTS);
        phrase.function == Function::Subject && tree.head(phrase.head).is_some_and(is_comment)
    }
}

/// A head's lemma and the relation of one of its dependents.
type Slot<'a> = (&'a str, Rel);

fn slot<'a>(trees: &'a [LowerTree], phrase: &Phrase) -> Option<Slot<'a>> {
    let tree = &trees[phrase.sentence];
    Some((tree.lemma(tree.head(phrase.head)?), tree.rel(phrase.head)))
}
