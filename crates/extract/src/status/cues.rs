//! The words and constructions that keep a clause from being a plain statement of fact.
//!
//! A clause has cues of its own ("never", "would", "if") and takes others from the clause that it hangs from: in
//! "I did not want to stay and eat", eating is negated and only intended. Which cues pass down depends on the
//! governing verb, after Karttunen's implicative verbs: "managed to pay" is paying, and "forgot to pay" is not.

use errand_artifacts::{Rel, Tree, Upos};

use super::words;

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
            own.imperative = is_main && clause.is_bare(tree, word) && link.is_none_or(|link| link.may_be_order());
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
            habitual: self.habitual || outer.habitual,
        }
    }

    fn affirmed(self) -> Self {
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

/// What a clause's own words say.
#[derive(Clone, Copy, Default)]
struct Clause {
    cues: Cues,
    has_subject: bool,
    has_object: bool,
    /// It has an auxiliary other than "do".
    has_auxiliary: bool,
    has_do: bool,
    /// It is an infinitive with "to".
    has_to: bool,
    /// It opens with a conjunction such as "that", "when" or "if".
    has_conjunction: bool,
    /// It follows "but" or "so", which end the scope of a negation.
    is_contrasted: bool,
    /// It is negated by its subject, as all the verbs of "nobody came and paid" are.
    has_negative_subject: bool,
}

impl Clause {
    fn read(tree: &Tree, head: usize) -> Self {
        let mut clause = Self::default();
        let mut first_auxiliary = None;
        for word in tree.dependents(head) {
            match tree.rel(word) {
                Rel::Nsubj | Rel::NsubjPass | Rel::Csubj | Rel::CsubjPass | Rel::Expl => {
                    clause.has_subject = true;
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
    fn is_bare(self, tree: &Tree, head: usize) -> bool {
        let is_past = self.has_do && tree.has(head, Rel::Aux, "did");
        tree.tag(head) == "VB" && !(self.has_subject || self.has_auxiliary || self.has_to || is_past)
    }
}

/// A clause, and the word that it hangs from.
struct Link<'a> {
    tree: &'a Tree<'a>,
    word: usize,
    clause: Clause,
    head: usize,
    above: Clause,
}

impl Link<'_> {
    /// Whether the clause could be a sentence of its own, as quoted speech is.
    fn is_main_clause(&self) -> bool {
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

    fn may_be_order(&self) -> bool {
        self.tree.rel(self.word) != Rel::Conj
    }

    fn is_finite(&self) -> bool {
        let has_tense = matches!(self.tree.tag(self.word), "VBD" | "VBZ" | "VBP");
        !self.clause.has_to
            && (has_tense || self.clause.has_subject && (self.clause.has_auxiliary || self.clause.has_do))
    }

    /// The cues that the clause takes from `outer`, those of its head.
    fn inherit(&self, outer: Cues) -> Cues {
        let is_infinitive = self.clause.has_to && !self.is_finite();
        match self.tree.rel(self.word) {
            Rel::Conj => self.as_conjunct(outer),
            Rel::Xcomp => self.as_open_complement(outer),
            Rel::Ccomp if self.is_main_clause() => Cues::default(),
            Rel::Ccomp if !self.is_finite() => self.as_open_complement(outer),
            Rel::Ccomp => self.as_finite_complement(outer),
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

    fn as_conjunct(&self, outer: Cues) -> Cues {
        if self.clause.has_subject {
            // "If he comes and she sees him".
            let is_in_scope = self.above.has_conjunction && !self.clause.is_contrasted;
            let Cues { conditional, imagined, .. } = if is_in_scope { outer } else { Cues::default() };
            return Cues { conditional, imagined, ..Cues::default() };
        }
        let has_own_tense = self.is_finite() || self.clause.has_do || self.clause.cues.modal.is_some();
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
        if governor_is(words::PREVENTING) || governor_is(&["stop", "quit"]) && tree.tag(word) == "VBG" {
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
        if governor_is(words::IMPLICATIVE) {
            return outer;
        }
        let is_purpose = tree.rel(word) == Rel::Advcl && tree.is_verb(head) && !governor_is(words::WANTING)
            || governor_is(words::MOVING);
        Cues { purpose: outer.purpose || is_purpose, intended: outer.intended || !is_purpose, ..outer }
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
            // "He would sit there, smoking".
            return Cues { question: false, ..outer.affirmed() };
        }
        // "I will pay when he comes".
        let is_present = matches!(self.tree.tag(self.word), "VBZ" | "VBP");
        let is_temporal = self.tree.dependents(self.word).any(|word| self.tree.form_is(word, words::TEMPORAL));
        let modal = outer.modal.filter(|&modal| modal == Modal::Future && is_present && is_temporal);
        Cues { modal, habitual: outer.habitual && is_temporal, ..Cues::default() }
    }
}
