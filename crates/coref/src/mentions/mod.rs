//! The phrases that may refer to something, with what their own words say about it.

mod syntax;

use std::ops::Range;

use errand_artifacts::Rel;
use foldhash::HashSet;

pub(crate) use self::syntax::{acts_as_person, capitalised_names, is_name, is_plural_name};
use self::syntax::{class_of_noun, conjuncts, form, function, is_plural, is_premodifier, is_vocative};
use crate::names::{Name, name_words};
use crate::quotes::{Position, Quotations};
use crate::tree::LowerTree;
use crate::words::{Class, Pronoun};

/// How a phrase refers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// A personal pronoun. "Ann and I" counts as "we".
    Pronoun(Pronoun),
    Name,
    Noun,
    /// The pronoun of a relative clause, with the index of the word that the clause modifies.
    Relative(usize),
    /// Conjoined phrases taken together. Its head is that of the first.
    Coordination,
}

/// A phrase's place in its clause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Function {
    Subject,
    Object,
    Oblique,
    Possessor,
    Predicate,
    /// The "Ann" of "Come here, Ann."
    Vocative,
    Other,
}

/// A phrase that may refer to something.
#[derive(Clone, Debug)]
pub(crate) struct Phrase {
    pub sentence: usize,
    pub head: usize,
    pub words: Range<usize>,
    pub form: Form,
    pub function: Function,
    pub class: Class,
    pub plural: bool,
    /// The quotation that holds it.
    pub quote: Option<usize>,
    /// How many sentences with a phrase the narration, or the speech if it is spoken, has had up to its own.
    pub clock: usize,
    /// Whether it is inside another noun phrase or an adverbial clause.
    pub is_subordinate: bool,
    /// Whether it speaks or is called "who".
    pub acts_as_person: bool,
    /// The words of a name, with its title; of any other phrase, its head.
    pub name_words: Range<usize>,
    /// Who or what a name stands for, as an index into the text's bearers of names.
    pub bearer: Option<usize>,
}

impl Phrase {
    /// Whether it is a form of "I", "we" or "you".
    pub fn is_deictic(&self) -> bool {
        matches!(self.form, Form::Pronoun(pronoun) if pronoun.is_deictic())
    }
}

/// The phrases of a document in the order in which they are resolved: by head, a coordination after its last part.
pub(crate) struct Phrases {
    pub all: Vec<Phrase>,
    /// For each sentence and word, the phrase other than a coordination that it heads.
    headed: Vec<Vec<Option<u32>>>,
}

impl Phrases {
    pub fn find(trees: &[LowerTree], quotations: &Quotations) -> Self {
        let names = capitalised_names(trees);
        let mut phrases = Self { all: Vec::new(), headed: Vec::with_capacity(trees.len()) };
        for tree in trees {
            phrases.add_sentence(tree, quotations, &names);
        }
        phrases.set_clocks();
        phrases
    }

    /// The index of the phrase that this word heads.
    pub fn at(&self, sentence: usize, word: usize) -> Option<usize> {
        self.headed[sentence].get(word)?.map(|index| index as usize)
    }

    fn add_sentence(&mut self, tree: &LowerTree, quotations: &Quotations, names: &HashSet<&str>) {
        let sentence = self.headed.len();
        let mut headed = vec![None; tree.len()];
        let mut starts: Vec<usize> = (0..tree.len()).collect();
        for at in 0..tree.len() {
            if let Some(head) = tree.head(at).filter(|&head| head > at && is_premodifier(tree, at, head)) {
                starts[head] = starts[head].min(starts[at]);
            }
            let Some(form) = form(tree, at, names) else { continue };
            let phrase = read_phrase(tree, (sentence, at), starts[at], form, quotations.around(sentence, at));
            headed[at] = Some(self.all.len() as u32);
            let is_last_conjunct = |&first: &usize| first < at && conjuncts(tree, first).last() == Some(at);
            let first = tree.head(at).filter(|_| tree.rel(at) == Rel::Conj).filter(is_last_conjunct);
            let first = first.and_then(|first| headed[first]);
            let whole = first.map(|first| coordination(tree, &self.all[first as usize], &phrase));
            self.all.push(phrase);
            self.all.extend(whole);
        }
        self.headed.push(headed);
    }

    fn set_clocks(&mut self) {
        for is_spoken in [false, true] {
            let (mut clock, mut last_sentence) = (0, None);
            for phrase in self.all.iter_mut().filter(|phrase| phrase.quote.is_some() == is_spoken) {
                clock += usize::from(last_sentence.replace(phrase.sentence) != Some(phrase.sentence));
                phrase.clock = clock;
            }
        }
    }
}

/// The phrase that starts at word `start` and has its head at this position.
fn read_phrase(tree: &LowerTree, (sentence, head): Position, start: usize, form: Form, quote: Option<usize>) -> Phrase {
    let name_words = if form == Form::Name { name_words(tree.sentence, head) } else { head..head + 1 };
    let end = tree.dependents(head).filter(|&part| tree.rel(part) == Rel::Flat).fold(head, usize::max) + 1;
    let words = start.min(name_words.start)..end.max(name_words.end);
    let acts_as_person = matches!(form, Form::Name | Form::Noun) && acts_as_person(tree, head);
    let class = match form {
        Form::Pronoun(Pronoun::He) => Class::Man,
        Form::Pronoun(Pronoun::She) => Class::Woman,
        Form::Pronoun(Pronoun::It | Pronoun::They) | Form::Coordination | Form::Relative(_) => Class::Thing,
        Form::Pronoun(_) => Class::Person,
        Form::Noun => class_of_noun(tree, head, acts_as_person),
        Form::Name => Name::read(tree, name_words.clone()).class(),
    };
    let plural = match form {
        Form::Pronoun(pronoun) => matches!(pronoun, Pronoun::We | Pronoun::They),
        Form::Name => is_plural_name(tree, head),
        _ => is_plural(tree, head),
    };
    let is_called = quote.is_some() && is_vocative(tree, head, words.clone(), form, class);
    Phrase {
        sentence,
        head,
        words,
        form,
        function: if is_called { Function::Vocative } else { function(tree, head) },
        class,
        plural,
        quote,
        clock: 0,
        is_subordinate: tree.upwards(head).any(|at| matches!(tree.rel(at), Rel::Acl | Rel::AclRelcl | Rel::Advcl)),
        acts_as_person,
        name_words,
        bearer: None,
    }
}

/// The conjoined phrases from `first` to `last`, taken together.
fn coordination(tree: &LowerTree, first: &Phrase, last: &Phrase) -> Phrase {
    let is_speaker = |at| matches!(tree.form(at), "i" | "me" | "myself");
    let includes_speaker = conjuncts(tree, first.head).chain([first.head]).any(is_speaker);
    Phrase {
        words: first.words.start..last.words.end.max(first.words.end),
        form: if includes_speaker { Form::Pronoun(Pronoun::We) } else { Form::Coordination },
        class: if first.class.is_person() || last.class.is_person() { Class::Person } else { Class::Thing },
        plural: true,
        ..first.clone()
    }
}
