//! One name, as its title and its other words.

use std::ops::Range;

use errand_artifacts::{Rel, Sentence, Upos};

use crate::tree::LowerTree;
use crate::words::{Class, among};

/// The most words of a name on each side of its head.
const MAX_WORDS: usize = 5;

/// Titles that always belong to the next word, however a parser attaches them.
const HONORIFICS: [&str; 12] =
    ["Mr", "Mrs", "Ms", "Miss", "Dr", "Sir", "Lady", "Lord", "Madame", "Monsieur", "Mme", "Mlle"];

/// Words in lower case that are part of a surname.
const PARTICLES: [&str; 6] = ["de", "du", "da", "di", "van", "von"];

/// Words that are capitalised before a name and are no part of it.
const EPITHETS: &str = "poor dear old young little dearest good oh";

/// A name in lower case: "Miss Elizabeth Bennet" has the title "miss" and two words.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Name<'a> {
    pub title: Option<&'a str>,
    /// At least one.
    pub words: Vec<&'a str>,
}

impl<'a> Name<'a> {
    /// The name made of `words`, as [`name_words`] gives them.
    pub fn read(tree: &'a LowerTree, words: Range<usize>) -> Self {
        let is_word = |word: &&str| word.chars().any(char::is_alphanumeric);
        let found = words.clone().map(|at| tree.form(at).trim_matches(['.', '_'])).filter(is_word);
        let mut name = Self { title: None, words: found.collect() };
        if name.words.is_empty() {
            name.words.push(tree.form(words.start));
        }
        while let [first, _, ..] = name.words[..]
            && Class::of_noun(first).is_person()
            && Class::of_name(first).is_none()
        {
            // Of "Rev. Mr. Lee", the title that tells the gender counts.
            name.title = name.title.filter(|&title| Class::of_noun(title).has_gender()).or(Some(first));
            name.words.remove(0);
        }
        name
    }

    pub fn first(&self) -> &'a str {
        self.words[0]
    }

    pub fn last(&self) -> &'a str {
        self.words[self.words.len() - 1]
    }

    /// What its words alone say about its bearer.
    pub fn class(&self) -> Class {
        let title = self.title.map(Class::of_noun);
        let kind = Class::of_noun(self.last());
        match (title, Class::of_name(self.first())) {
            (Some(title), _) if title.has_gender() && (self.words.len() == 1 || kind != Class::Place) => title,
            // "Baker Street", "Victoria Station".
            _ if self.words.len() > 1 && matches!(kind, Class::Place | Class::Group) => kind,
            (_, Some(given)) => given,
            (Some(title), None) => title,
            (None, None) if kind == Class::Thing => Class::Name,
            (None, None) => kind,
        }
    }
}

/// The words of the name whose head is word number `head`, with its title.
pub(crate) fn name_words(sentence: &Sentence, head: usize) -> Range<usize> {
    let words = &sentence.words;
    let is_honorific = |at: usize| HONORIFICS.contains(&sentence.form(at).trim_end_matches('.'));
    let hangs_from = |at: usize, part: Range<usize>| sentence.head(at).is_some_and(|above| part.contains(&above));
    let is_part_before = |at: usize| {
        let is_epithet = || among(&sentence.form(at).to_ascii_lowercase(), EPITHETS);
        let is_named = words[at].upos == Upos::Propn || is_capitalised(sentence, at) && words[at].upos == Upos::Noun;
        let is_joined = matches!(words[at].rel, Rel::Compound | Rel::Flat | Rel::Nmod) && hangs_from(at, at..head + 1);
        let is_hyphen = sentence.form(at) == "-" && at > 0 && words[at - 1].no_space_after && words[at].no_space_after;
        let is_particle = at > 0 && PARTICLES.contains(&sentence.form(at)) && is_capitalised(sentence, at - 1);
        let is_title = || Class::of_noun(&sentence.form(at).trim_end_matches('.').to_ascii_lowercase()).is_person();
        if is_honorific(at + 1) {
            return is_capitalised(sentence, at) && is_title() && !is_epithet();
        }
        let precedes_particle = PARTICLES.contains(&sentence.form(at + 1)) && is_named;
        is_honorific(at)
            || is_particle
            || precedes_particle
            || is_hyphen && hangs_from(at - 1, at..head + 1)
            || is_named && is_joined && !is_epithet()
    };
    let is_part_after = |at: usize| {
        words[at].rel == Rel::Flat && hangs_from(at, head..at) || is_honorific(at - 1) && words[at].upos == Upos::Propn
    };
    let mut start = (head.saturating_sub(MAX_WORDS)..head).rev().take_while(|&at| is_part_before(at)).last();
    start = start.map(|start| start + usize::from(sentence.form(start) == "-"));
    let end = (head + 1..words.len()).take(MAX_WORDS).take_while(|&at| is_part_after(at)).last();
    start.unwrap_or(head)..end.unwrap_or(head) + 1
}

pub(crate) fn is_capitalised(sentence: &Sentence, at: usize) -> bool {
    sentence.form(at).trim_start_matches('_').starts_with(char::is_uppercase)
}
