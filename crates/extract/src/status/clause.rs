//! The cues that a clause has by its own words.

use errand_artifacts::{Rel, Tree};

use super::{Cues, Modal, words};

/// What a clause's own words say.
#[derive(Clone, Copy, Default)]
pub(super) struct Clause {
    pub cues: Cues,
    pub has_subject: bool,
    pub has_object: bool,
    /// It has an auxiliary other than "do".
    pub has_auxiliary: bool,
    /// It has "had", "was" or the like.
    pub has_tensed_auxiliary: bool,
    pub has_do: bool,
    /// It is an infinitive with "to".
    pub has_to: bool,
    /// It opens with a conjunction such as "that", "when" or "if".
    pub has_conjunction: bool,
    /// It follows "but" or "so", which end the scope of a negation.
    pub is_contrasted: bool,
    /// A clause with "but" follows it.
    pub is_before_contrast: bool,
    /// It is negated by its subject, as all the verbs of "nobody came and paid" are.
    pub has_negative_subject: bool,
}

impl Clause {
    pub fn read(tree: &Tree, head: usize) -> Self {
        let mut clause = Self::default();
        let mut first_auxiliary = None;
        for word in tree.dependents(head) {
            match tree.rel(word) {
                Rel::Nsubj | Rel::NsubjPass | Rel::Csubj | Rel::CsubjPass | Rel::Expl => {
                    clause.has_subject = true;
                    clause.cues.addressed |= tree.form_is(word, &["you"]);
                    clause.has_negative_subject |= words::is_negative_phrase(tree, word);
                    // "Had he paid, …"
                    let is_inverted = first_auxiliary.is_some_and(|at| tree.form_is(at, &["had", "were", "should"]));
                    clause.cues.conditional |= is_inverted && tree.rel(head) == Rel::Advcl;
                }
                Rel::Obj | Rel::Iobj => {
                    clause.has_object = true;
                    clause.cues.negated |= words::is_negative_phrase(tree, word);
                }
                Rel::Aux | Rel::AuxPass | Rel::Cop => {
                    first_auxiliary = first_auxiliary.or(Some(word));
                    clause.read_auxiliary(tree, word);
                }
                Rel::Mark | Rel::Case => clause.read_conjunction(tree, word),
                Rel::Conj => clause.is_before_contrast |= tree.has(word, Rel::Cc, "but"),
                Rel::Cc => {
                    clause.is_contrasted |= tree.form_is(word, &["but", "so", "yet"]);
                    clause.cues.negated |= tree.form_is(word, &["nor", "neither"]) && word < head;
                }
                Rel::Advmod | Rel::Obl | Rel::Dep => {
                    clause.cues.negated |= words::is_negative_adverb(tree, word);
                    clause.cues.habitual |= words::is_frequency(tree, word);
                    clause.has_conjunction |= tree.form_is(word, &["when", "whenever", "where", "how", "why"]);
                }
                _ => {}
            }
        }
        clause.cues.negated |= clause.has_negative_subject;
        // Parsers seldom get these two right, so they are read from the order of the words.
        clause.cues.conditional |= words::follows_inversion(tree, head);
        clause.cues.imperative = head > 0 && tree.form_is(head - 1, &["please"]);
        // "I could hear them" reports hearing.
        if clause.cues.modal == Some(Modal::Ability) && tree.lemma_is(head, words::PERCEPTION) {
            clause.cues.modal = None;
        }
        clause
    }

    fn read_auxiliary(&mut self, tree: &Tree, word: usize) {
        self.cues.modal = self.cues.modal.or(words::modal(tree, word));
        self.cues.negated |= words::is_negative_auxiliary(tree, word);
        if tree.form_is(word, &["to"]) {
            self.has_to = true;
        } else if tree.lemma_is(word, &["do"]) {
            self.has_do = true;
        } else {
            self.has_auxiliary = true;
            self.has_tensed_auxiliary |= tree.form_is(word, &["had", "has", "was", "were", "is", "are", "am"]);
        }
    }

    fn read_conjunction(&mut self, tree: &Tree, word: usize) {
        if tree.form_is(word, &["to", "na", "ta"]) {
            self.has_to = true;
            return;
        }
        self.has_conjunction = true;
        self.cues.conditional |= words::is_conditional(tree, word);
        let follows = |before: &str| word > 0 && tree.form_is(word - 1, &[before]);
        self.cues.negated |= tree.form_is(word, &["without", "instead"]) || follows("instead") || follows("rather");
    }

    /// Whether it is a verb's plain form and no more, as an order is.
    pub fn is_bare(self, tree: &Tree, head: usize) -> bool {
        let is_past = self.has_do && tree.has(head, Rel::Aux, "did");
        words::verb_form(tree, head) == "VB" && !(self.has_subject || self.has_auxiliary || self.has_to || is_past)
    }
}
