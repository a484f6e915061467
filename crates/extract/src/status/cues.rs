//! The words and constructions that keep a clause from being a plain statement of fact.
//!
//! A clause has cues of its own ("never", "would", "if") and takes others from the clause that it hangs from: in
//! "I did not want to stay and eat", eating is negated and only intended.

use errand_artifacts::{Rel, Tree, Upos};

use super::clause::Clause;
use super::scope::Link;

/// What a modal verb makes of its clause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Modal {
    /// "Can", "could".
    Ability,
    /// "May", "might".
    Possibility,
    /// "Must", "should", "ought to".
    Obligation,
    /// "Will", "shall", "is going to".
    Future,
    /// "Would".
    Hypothetical,
}

impl Modal {
    /// Whether it gives an instruction when its subject is "you": "you can then rinse it".
    pub(super) fn may_instruct(self) -> bool {
        matches!(self, Self::Ability | Self::Obligation | Self::Future)
    }
}

/// What qualifies one clause, whether by its own words or by those of a clause above it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cues {
    /// It is said not to hold: "did not pay", "never pays", "nobody paid", "without paying", "forgot to pay".
    pub negated: bool,
    /// Its modal verb. "You cannot eat here" is both negated and modal.
    pub modal: Option<Modal>,
    /// It is a condition or a pretence: "if he pays", "had he paid", "as if he paid".
    pub conditional: bool,
    /// It is asked: "Did he pay?"
    pub question: bool,
    /// It is an order, a request or an instruction: "Pay here."
    pub imperative: bool,
    /// It is wanted, planned, tried or asked for: "wanted to pay", "told him to pay".
    pub intended: bool,
    /// It is the purpose of another clause: "went in to pay".
    pub purpose: bool,
    /// It is only hoped, dreamt or doubted: "I wish he paid".
    pub imagined: bool,
    /// Its subject is "you", as that of an instruction is.
    pub addressed: bool,
    /// It is said to recur: "always paid", "used to pay".
    pub habitual: bool,
}

impl Cues {
    /// The cues of every word of `tree`, by index, in time linear in its words. Only those of a word that heads a
    /// clause mean anything: a verb, or the predicate of "be".
    pub fn of_words(tree: &Tree) -> Vec<Self> {
        let asked = asked_words(tree);
        let mut cues = vec![Self::default(); tree.len()];
        let mut clauses = vec![Clause::default(); tree.len()];
        for word in tree.top_down() {
            if !heads_clause(tree, word) {
                continue;
            }
            let clause = Clause::read(tree, word);
            let link = tree.head(word).map(|head| Link { tree, word, clause, head, above: clauses[head] });
            let inherited = link.as_ref().map_or_else(Self::default, |link| link.inherit(cues[link.head]));
            let is_main = link.as_ref().is_none_or(Link::is_main_clause);
            let mut own = clause.cues;
            own.question = is_main && asked[word];
            own.imperative |= is_main && clause.is_bare(tree, word) && link.is_none_or(|link| link.may_be_order());
            cues[word] = own.within(inherited);
            clauses[word] = clause;
        }
        cues
    }

    /// Whether the clause is a supposition, a question or a daydream, and so claims nothing even if it is negated.
    pub fn is_hypothetical(self) -> bool {
        self.conditional || self.question || self.imagined
    }

    /// These cues together with those of a clause that has them in its scope. Two negations cancel.
    fn within(self, outer: Self) -> Self {
        Self {
            negated: self.negated != outer.negated,
            modal: self.modal.or(outer.modal),
            conditional: self.conditional || outer.conditional,
            question: self.question || outer.question,
            imperative: self.imperative || outer.imperative,
            intended: self.intended || outer.intended,
            purpose: self.purpose || outer.purpose,
            imagined: self.imagined || outer.imagined,
            addressed: self.addressed || outer.addressed,
            habitual: self.habitual || outer.habitual,
        }
    }

    pub(super) fn affirmed(self) -> Self {
        Self { negated: false, ..self }
    }
}

fn heads_clause(tree: &Tree, word: usize) -> bool {
    tree.is_verb(word)
        || matches!(tree.rel(word), Rel::Xcomp | Rel::Root | Rel::Conj | Rel::Ccomp | Rel::Advcl)
        || tree.dependent(word, Rel::Cop).is_some()
}

/// For each word, whether a question mark comes before any other stop or quotation mark.
fn asked_words(tree: &Tree) -> Vec<bool> {
    let mut asked = vec![false; tree.len()];
    let mut is_asked = false;
    for word in (0..tree.len()).rev() {
        if tree.upos(word) == Upos::Punct {
            let mark = tree.form(word);
            is_asked = mark.contains('?') || is_asked && !mark.contains(['.', '!', ';', ':', '"', '“', '”', '‘', '(']);
        }
        asked[word] = is_asked;
    }
    asked
}
