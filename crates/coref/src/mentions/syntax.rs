//! What a word's place in its tree says about the phrase that it heads.

use std::ops::Range;

use errand_artifacts::{Rel, Upos};
use foldhash::HashSet;

use super::{Form, Function};
use crate::names::{is_capitalised, name_words};
use crate::pleonastic::{is_empty_it, is_empty_you};
use crate::tree::LowerTree;
use crate::words::{Class, Pronoun, among};

/// The later conjuncts of the phrase headed by `first`.
pub(super) fn conjuncts(tree: &LowerTree, first: usize) -> impl Iterator<Item = usize> {
    tree.dependents(first).filter(|&at| tree.rel(at) == Rel::Conj && tree.dependent(at, &[Rel::Cop]).is_none())
}

pub(super) fn is_premodifier(tree: &LowerTree, at: usize, head: usize) -> bool {
    match tree.rel(at) {
        Rel::Det | Rel::Amod | Rel::Compound | Rel::Nummod | Rel::NmodPoss => true,
        rel => rel == Rel::Advmod && tree.rel(head) == Rel::Amod,
    }
}

/// How the word at `at` refers, if it heads a phrase. `names` are the [`capitalised_names`] of the text.
pub(super) fn form(tree: &LowerTree, at: usize, names: &HashSet<&str>) -> Option<Form> {
    let upos = tree.upos(at);
    let may_be_pronoun = matches!(upos, Upos::Pron | Upos::Det);
    match Pronoun::of(tree.form(at)).filter(|_| may_be_pronoun || tree.form(at) == "i") {
        Some(Pronoun::It) if is_empty_it(tree, at) => None,
        Some(Pronoun::You) if is_empty_you(tree, at) => None,
        Some(Pronoun::I) if matches!(tree.rel(at), Rel::Flat | Rel::Nummod | Rel::Compound) => None,
        // "I found mine" is about the thing owned.
        Some(_) if among(tree.form(at), "mine yours ours hers theirs") && tree.rel(at) != Rel::Nmod => None,
        Some(Pronoun::You) if matches!(tree.rel(at), Rel::Det | Rel::Dep | Rel::Nmod) && is_you_guys(tree, at + 1) => {
            None
        }
        Some(pronoun) => Some(Form::Pronoun(pronoun)),
        None if is_you_guys(tree, at) && tree.rel(at) != Rel::Appos => Some(Form::Pronoun(Pronoun::You)),
        None if matches!(tree.rel(at), Rel::Compound | Rel::Flat | Rel::Fixed | Rel::Goeswith | Rel::Amod) => None,
        None => match upos {
            Upos::Propn | Upos::Noun => Some(if is_name(tree, at, names) { Form::Name } else { Form::Noun }),
            // A name that is also an ordinary word: "said Good".
            Upos::Adj | Upos::Adv | Upos::Intj | Upos::Verb
                if matches!(tree.rel(at), Rel::Nsubj | Rel::NsubjPass | Rel::Obj)
                    && is_capitalised(tree.sentence, at)
                    && names.contains(tree.form(at)) =>
            {
                Some(Form::Name)
            }
            Upos::Pron
                if among(
                    tree.form(at),
                    "someone somebody everyone everybody everything something anything anyone anybody",
                ) =>
            {
                Some(Form::Noun)
            }
            Upos::Pron if among(tree.form(at), "who whom which that") => modified_noun(tree, at).map(Form::Relative),
            _ => None,
        },
    }
}

fn is_you_guys(tree: &LowerTree, at: usize) -> bool {
    (1..tree.len()).contains(&at) && tree.form(at) == "guys" && tree.form(at - 1) == "you"
}

/// The noun whose relative clause the pronoun at `at` opens.
fn modified_noun(tree: &LowerTree, at: usize) -> Option<usize> {
    let clause = tree.upwards(at).skip(1).find(|&above| tree.rel(above) != Rel::Xcomp)?;
    let noun = tree.head(clause)?;
    (tree.rel(clause) == Rel::AclRelcl && (noun..clause).contains(&at) && tree.is_noun(noun)).then_some(noun)
}

pub(super) fn is_plural(tree: &LowerTree, at: usize) -> bool {
    match tree.sentence.tag(at) {
        "NNS" | "NNPS" => true,
        "NN" | "NNP" => false,
        _ => tree.form(at) != tree.lemma(at),
    }
}

/// "The Bennets" are several people, and "Holmes" is one whatever a tagger says.
pub(crate) fn is_plural_name(tree: &LowerTree, at: usize) -> bool {
    is_plural(tree, at) && tree.dependent(at, &[Rel::Det, Rel::Nummod]).is_some()
}

pub(super) fn function(tree: &LowerTree, at: usize) -> Function {
    if tree.dependent(at, &[Rel::Cop]).is_some() && tree.dependent(at, &[Rel::Case]).is_none() {
        return Function::Predicate;
    }
    let first_conjunct = tree.upwards(at).find(|&word| tree.rel(word) != Rel::Conj).unwrap_or(at);
    match tree.rel(first_conjunct) {
        Rel::Nsubj | Rel::NsubjPass => Function::Subject,
        Rel::Obj | Rel::Iobj => Function::Object,
        Rel::Obl | Rel::OblAgent => Function::Oblique,
        Rel::NmodPoss => Function::Possessor,
        _ => Function::Other,
    }
}

/// Whether commas set off the person named by `words`. Parsers seldom label a vocative as one.
pub(super) fn is_vocative(tree: &LowerTree, at: usize, words: Range<usize>, form: Form, class: Class) -> bool {
    let around = [words.start.wrapping_sub(1), words.end].into_iter().filter(|&side| side < tree.len());
    let is_listed = tree.rel(at) == Rel::Conj || tree.dependent(at, &[Rel::Conj]).is_some();
    let is_apposed = tree.head(at).is_some_and(|head| head < at && Class::of_noun(tree.lemma(head)).is_person());
    let is_governed = tree.dependent(at, &[Rel::Case, Rel::Cop]).is_some();
    matches!(form, Form::Name | Form::Noun)
        && (class.is_person() || class == Class::Name)
        && around.clone().all(|side| tree.upos(side) == Upos::Punct)
        && around.clone().any(|side| matches!(tree.form(side), "," | "!"))
        && !is_governed
        && tree.dependent(at, &[Rel::Det]).is_none()
        && !is_listed
        && !is_apposed
}

/// Whether the noun at `at` speaks, or has a relative clause with "who".
pub(crate) fn acts_as_person(tree: &LowerTree, at: usize) -> bool {
    let is_speech = |verb| among(tree.lemma(verb), "say ask reply answer cry exclaim whisper smile laugh think");
    let clause = tree.dependent(at, &[Rel::AclRelcl]);
    // Parsers often take the speaker in "said Ann" for an object.
    let is_inverted = || tree.upos(at) == Upos::Propn && tree.head(at).is_some_and(|verb| tree.form(verb) == "said");
    (tree.rel(at) == Rel::Nsubj || tree.rel(at) == Rel::Obj && is_inverted()) && tree.head(at).is_some_and(is_speech)
        || clause.is_some_and(|clause| tree.dependents(clause).any(|word| matches!(tree.form(word), "who" | "whom")))
}

pub(super) fn class_of_noun(tree: &LowerTree, at: usize, acts_as_person: bool) -> Class {
    let lemma = tree.lemma(at);
    let ends_with = |endings: &[&str]| endings.iter().any(|ending| lemma.ends_with(ending));
    let has_who = acts_as_person && tree.dependent(at, &[Rel::AclRelcl]).is_some();
    match Class::of_noun(lemma) {
        Class::Thing if ends_with(&["woman"]) => Class::Woman,
        Class::Thing if ends_with(&["man", "boy"]) => Class::Man,
        Class::Thing if has_who => Class::Person,
        // A sign may say something too.
        Class::Thing if acts_as_person || ends_with(&["er", "or", "ist", "ian", "ant"]) => Class::Doer,
        class => class,
    }
}

/// The words that the text uses as capitalised names in the middle of a sentence. Taggers miss them at its start.
pub(crate) fn capitalised_names<'a>(trees: &'a [LowerTree]) -> HashSet<&'a str> {
    let mut names = HashSet::default();
    for tree in trees {
        let is_name = |&at: &usize| {
            tree.upos(at) == Upos::Propn && tree.upos(at - 1) != Upos::Punct && is_capitalised(tree.sentence, at)
        };
        names.extend((1..tree.len()).filter(is_name).map(|at| tree.form(at)));
    }
    names
}

/// Whether the noun at `at` is a name. "Mother" and "the Colonel" are common nouns, whatever their capitals.
pub(crate) fn is_name(tree: &LowerTree, at: usize, names: &HashSet<&str>) -> bool {
    let (word, is_tagged) = (tree.form(at), tree.upos(at) == Upos::Propn);
    if !is_capitalised(tree.sentence, at) {
        return is_tagged && (Class::of_name(word).is_some() || names.contains(word));
    }
    let is_given_name = Class::of_name(word).is_some();
    if name_words(tree.sentence, at).len() > 1 {
        return is_tagged || names.contains(word);
    }
    let is_common = !is_given_name && Class::of_noun(tree.lemma(at)) != Class::Thing;
    let is_bare = tree.dependent(at, &[Rel::Det]).is_none();
    !is_common && (is_tagged || is_bare && (is_given_name || names.contains(word)))
}
