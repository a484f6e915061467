//! Which cues pass from a clause to those that hang from it.
//!
//! That depends on the governing verb, as in Karttunen's account of implicative verbs: "managed to pay" is paying,
//! "forgot to pay" is not, and "wanted to pay" leaves it open.

use errand_artifacts::{Rel, Tree};

use super::clause::Clause;
use super::{Cues, Modal, words};

/// A clause, and the word that it hangs from.
pub(super) struct Link<'a> {
    pub tree: &'a Tree<'a>,
    pub word: usize,
    pub clause: Clause,
    pub head: usize,
    pub above: Clause,
}

impl Link<'_> {
    /// Whether the clause could be a sentence of its own, as quoted speech is.
    pub fn is_main_clause(&self) -> bool {
        match self.tree.rel(self.word) {
            Rel::Parataxis | Rel::Dep => true,
            Rel::Ccomp => self.word < self.head || self.follows_quotation_mark(),
            Rel::Conj => self.clause.has_subject,
            _ => false,
        }
    }

    fn follows_quotation_mark(&self) -> bool {
        let mut following = (self.head + 1..self.word).take(4);
        following.any(|word| self.tree.form_is(word, &["\"", "“", "‘", "'", "``"]))
    }

    pub fn may_be_order(&self) -> bool {
        self.tree.rel(self.word) != Rel::Conj
    }

    fn is_finite(&self) -> bool {
        let has_tense = matches!(words::verb_form(self.tree, self.word), "VBD" | "VBZ" | "VBP");
        !self.clause.has_to
            && (has_tense || self.clause.has_subject && (self.clause.has_auxiliary || self.clause.has_do))
    }

    /// The cues that the clause takes from `outer`, those of its head.
    pub fn inherit(&self, outer: Cues) -> Cues {
        let is_infinitive = self.clause.has_to && !self.is_finite();
        match self.tree.rel(self.word) {
            Rel::Conj => self.as_conjunct(outer),
            Rel::Xcomp => self.as_open_complement(outer),
            Rel::Ccomp if self.is_main_clause() => Cues::default(),
            Rel::Ccomp if !self.is_finite() => self.as_open_complement(outer),
            Rel::Ccomp => self.as_finite_complement(outer),
            // "Kept him from paying", "paying is forbidden".
            Rel::Advcl | Rel::Obl | Rel::Csubj | Rel::CsubjPass if self.is_prevented(outer) => {
                Cues { negated: true, ..Cues::default() }
            }
            Rel::Advcl if is_infinitive => self.as_open_complement(outer),
            Rel::Advcl => self.as_adverbial(outer),
            // "A chance to pay", "it is hard to pay".
            Rel::Acl | Rel::AclRelcl | Rel::Csubj if is_infinitive => Cues { intended: true, ..Cues::default() },
            Rel::Acl if self.clause.has_conjunction && self.tree.lemma_is(self.head, words::PROSPECTS) => {
                Cues { intended: true, ..Cues::default() }
            }
            _ => Cues::default(),
        }
    }

    fn is_prevented(&self, outer: Cues) -> bool {
        let governor_is = |lemmas| self.tree.lemma_is(self.head, lemmas);
        if matches!(self.tree.rel(self.word), Rel::Csubj | Rel::CsubjPass) {
            return if outer.negated { governor_is(&["allow", "permit"]) } else { governor_is(words::PREVENTING) };
        }
        let follows_from = self.tree.dependents(self.word).any(|word| self.tree.form_is(word, &["from"]));
        follows_from && !outer.negated && (governor_is(words::PREVENTING) || governor_is(&["keep", "stop", "refrain"]))
    }

    fn as_conjunct(&self, outer: Cues) -> Cues {
        if self.clause.has_subject {
            // "If he comes and she sees him".
            let is_in_scope = self.above.has_conjunction && !self.clause.is_contrasted;
            let Cues { conditional, imagined, .. } = if is_in_scope { outer } else { Cues::default() };
            return Cues { conditional, imagined, ..Cues::default() };
        }
        let has_own_tense = self.is_finite()
            || self.clause.has_do
            || self.clause.has_tensed_auxiliary
            || self.clause.cues.modal.is_some();
        if has_own_tense {
            // "He did not stay and went home".
            let negated = self.above.has_negative_subject && !self.clause.is_contrasted;
            return Cues { negated, modal: None, imperative: false, intended: false, purpose: false, ..outer };
        }
        if self.clause.is_contrasted || self.clause.cues.negated { outer.affirmed() } else { outer }
    }

    /// An infinitive or a participle, which has no tense of its own.
    fn as_open_complement(&self, outer: Cues) -> Cues {
        let Self { tree, word, head, .. } = *self;
        let governor_is = |lemmas| tree.lemma_is(head, lemmas);
        if !tree.is_verb(word) && !self.clause.has_to {
            return outer;
        }
        if governor_is(words::PREVENTING) {
            return Cues { negated: !outer.negated, ..outer };
        }
        if outer.negated && governor_is(&["help", "wait", "resist"]) && outer.modal == Some(Modal::Ability) {
            // "Could not help laughing" is laughing; "cannot wait to go" is wanting to.
            return Cues { negated: false, modal: None, intended: self.clause.has_to, ..outer };
        }
        if !self.clause.has_to {
            return Cues { intended: outer.intended || governor_is(words::WANTING), ..outer };
        }
        if tree.form_is(head, &["used"]) && word == head + 2 && !self.above.has_auxiliary {
            return Cues { habitual: true, ..outer };
        }
        if tree.form_is(head, &["going", "gon", "about"]) && word <= head + 3 {
            return Cues { modal: Some(Modal::Future), ..outer };
        }
        // "Had to pay" is paying; "have to pay" and "have a bill to pay" are not.
        if governor_is(&["have", "ought"]) && (self.above.has_object || !tree.form_is(head, &["had", "having"])) {
            return Cues { modal: Some(Modal::Obligation), ..outer };
        }
        if governor_is(&["need"]) && !self.above.has_object {
            return Cues { modal: Some(Modal::Obligation), ..outer };
        }
        if governor_is(words::IMPLICATIVE) {
            return outer;
        }
        let is_purpose = tree.rel(word) == Rel::Advcl && tree.is_verb(head) && !governor_is(words::WANTING)
            || governor_is(words::MOVING);
        // "I went to buy bread, but the shop was shut".
        let is_thwarted = self.above.is_before_contrast;
        Cues { purpose: outer.purpose || is_purpose, intended: outer.intended || !is_purpose || is_thwarted, ..outer }
    }

    /// A clause after "think", "say" or "know", which the writer is taken to vouch for unless the verb says otherwise.
    fn as_finite_complement(&self, outer: Cues) -> Cues {
        let governor_is = |lemmas| self.tree.lemma_is(self.head, lemmas);
        let is_belief = governor_is(words::BELIEVING);
        Cues {
            // "I don't think he paid".
            negated: outer.negated && is_belief,
            imagined: governor_is(words::IMAGINING) || is_belief && outer.is_hypothetical(),
            ..Cues::default()
        }
    }

    fn as_adverbial(&self, outer: Cues) -> Cues {
        if !self.is_finite() {
            // "He would sit there, smoking", but not "Having seen it, I can tell".
            let is_background = self.word < self.head || self.clause.has_auxiliary || outer.negated;
            return if is_background { Cues::default() } else { Cues { question: false, ..outer } };
        }
        // "I will pay when he comes".
        let is_present = matches!(words::verb_form(self.tree, self.word), "VBZ" | "VBP");
        let is_temporal = self.tree.dependents(self.word).any(|word| self.tree.form_is(word, words::TEMPORAL));
        let modal = outer.modal.filter(|&modal| modal == Modal::Future && is_present && is_temporal);
        Cues { modal, habitual: outer.habitual && is_temporal, ..Cues::default() }
    }
}
