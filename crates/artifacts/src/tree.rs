//! A sentence with its dependents indexed, for patterns and rules that walk down a tree.
//!
//! A [`Sentence`] stores only each word's head, so finding a word's dependents means scanning it. A [`Tree`] links
//! them in one pass, after which a walk costs only the words that it visits.

use std::iter::successors;

use crate::{Rel, Sentence, Upos};

/// A sentence's dependency tree. Words are indices into [`Sentence::words`].
///
/// ```
/// use errand_artifacts::{Head, Rel, Sentence, Tree, Word};
///
/// let mut sentence = Sentence::default();
/// let (ann, paid) = (sentence.store("Ann"), sentence.store("paid"));
/// sentence.words = vec![
///     Word { form: ann, head: Head::Word(1), rel: Rel::Nsubj, ..Word::default() },
///     Word { form: paid, head: Head::Root, rel: Rel::Root, ..Word::default() },
/// ];
/// let tree = Tree::new(&sentence);
/// assert_eq!(tree.dependent(1, Rel::Nsubj), Some(0));
/// assert!(tree.has(1, Rel::Nsubj, "ann"));
/// ```
#[derive(Clone, Debug)]
pub struct Tree<'a> {
    sentence: &'a Sentence,
    links: Vec<Links>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Links {
    first_dependent: Option<u32>,
    next_sibling: Option<u32>,
}

impl<'a> Tree<'a> {
    /// Indexes `sentence`, in time linear in its words.
    pub fn new(sentence: &'a Sentence) -> Self {
        let mut tree = Self { sentence, links: vec![Links::default(); sentence.words.len()] };
        for word in (0..tree.len()).rev() {
            if let Some(head) = tree.head(word) {
                tree.links[word].next_sibling = tree.links[head].first_dependent.replace(word as u32);
            }
        }
        tree
    }

    /// The sentence that it indexes.
    #[inline]
    pub fn sentence(&self) -> &'a Sentence {
        self.sentence
    }

    /// The number of words.
    #[inline]
    pub fn len(&self) -> usize {
        self.links.len()
    }

    /// Whether the sentence has no words.
    pub fn is_empty(&self) -> bool {
        self.links.is_empty()
    }

    /// `word` as written.
    #[inline]
    pub fn form(&self, word: usize) -> &'a str {
        self.sentence.form(word)
    }

    /// The lemma of `word`, or its form if it has none.
    #[inline]
    pub fn lemma(&self, word: usize) -> &'a str {
        self.sentence.lemma(word)
    }

    /// The Penn Treebank tag of `word`; empty if the input has none.
    #[inline]
    pub fn tag(&self, word: usize) -> &'a str {
        self.sentence.tag(word)
    }

    /// The part of speech of `word`.
    #[inline]
    pub fn upos(&self, word: usize) -> Upos {
        self.sentence.words[word].upos
    }

    /// The relation of `word` to its head.
    #[inline]
    pub fn rel(&self, word: usize) -> Rel {
        self.sentence.words[word].rel
    }

    /// Whether `word` is spelt as one of `forms`, ignoring ASCII case.
    pub fn form_is(&self, word: usize, forms: &[&str]) -> bool {
        let own = self.form(word);
        forms.iter().any(|form| form.eq_ignore_ascii_case(own))
    }

    /// Whether the lemma of `word` is one of `lemmas`, ignoring ASCII case.
    pub fn lemma_is(&self, word: usize, lemmas: &[&str]) -> bool {
        let own = self.lemma(word);
        lemmas.iter().any(|lemma| lemma.eq_ignore_ascii_case(own))
    }

    /// The word that `word` depends on.
    #[inline]
    pub fn head(&self, word: usize) -> Option<usize> {
        self.sentence.head(word).filter(|&head| head < self.len())
    }

    /// The head of `word`, that word's head, and so on up to the root.
    pub fn ancestors(&self, word: usize) -> impl Iterator<Item = usize> + '_ {
        // The limit ends the walk in a sentence that was built by hand with a cycle.
        successors(self.head(word), |&below| self.head(below)).take(self.len())
    }

    /// The dependents of `word` in text order.
    #[inline]
    pub fn dependents(&self, word: usize) -> impl Iterator<Item = usize> + '_ {
        let first = self.links[word].first_dependent;
        successors(first, |&dependent| self.links[dependent as usize].next_sibling).map(|dependent| dependent as usize)
    }

    /// The dependents of `word` with the relation `rel`, in text order.
    pub fn dependents_with(&self, word: usize, rel: Rel) -> impl Iterator<Item = usize> + '_ {
        self.dependents(word).filter(move |&dependent| self.rel(dependent) == rel)
    }

    /// The first dependent of `word` with the relation `rel`.
    pub fn dependent(&self, word: usize, rel: Rel) -> Option<usize> {
        self.dependents_with(word, rel).next()
    }

    /// Whether `word` has a dependent with the relation `rel` that is spelt `form`, ignoring ASCII case.
    pub fn has(&self, word: usize, rel: Rel, form: &str) -> bool {
        self.dependents_with(word, rel).any(|dependent| self.form_is(dependent, &[form]))
    }

    /// The subject, active or passive, that the tree itself gives the clause headed by `word`.
    pub fn subject(&self, word: usize) -> Option<usize> {
        self.dependents(word).find(|&dependent| matches!(self.rel(dependent), Rel::Nsubj | Rel::NsubjPass))
    }

    /// Whether `word` is a full verb, going by its Penn Treebank tag where the input has no other.
    pub fn is_verb(&self, word: usize) -> bool {
        match self.upos(word) {
            Upos::Unknown => self.tag(word).starts_with("VB"),
            upos => upos == Upos::Verb,
        }
    }

    /// All the words, each after its head.
    pub fn top_down(&self) -> Vec<usize> {
        let mut order = Vec::with_capacity(self.len());
        order.extend((0..self.len()).filter(|&word| self.head(word).is_none()));
        let mut visited = 0;
        while let Some(&word) = order.get(visited) {
            order.extend(self.dependents(word));
            visited += 1;
        }
        order
    }
}
