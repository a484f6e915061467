//! The kinds of word and clause that the patterns are made of, over Universal Dependencies v2.

use std::iter::successors;

use errand_artifacts::{Rel, Tree, Upos};

use super::motion::Motion;

/// The longest run of clauses that a subject is inherited through.
const MAX_CLAUSES: usize = 32;

/// Verbs whose infinitive is a reason for a trip: "because I wanted to swim".
const WANTING: &[&str] = &["want", "need", "have", "wish", "hope", "plan", "intend", "mean"];

/// Verbs whose opening infinitive is a remark on the telling: "To start off, …", "To tell the truth, …".
const ASIDES: &[&str] = &["start", "begin", "top", "cap", "sum", "tell", "say", "put", "add", "finish", "end", "recap"];

/// Nouns whose complement is a purpose: "with the intention of swimming".
const AIMS: &[&str] = &["intention", "intent", "aim", "purpose", "hope", "goal"];

pub(super) fn is_verb(tree: &Tree, word: usize) -> bool {
    tree.upos(word) == Upos::Verb && has_letter(tree, word)
}

pub(super) fn is_noun(tree: &Tree, word: usize) -> bool {
    matches!(tree.upos(word), Upos::Noun | Upos::Propn) && has_letter(tree, word)
}

/// Taggers call stray symbols nouns and verbs.
fn has_letter(tree: &Tree, word: usize) -> bool {
    tree.lemma(word).chars().any(char::is_alphabetic)
}

fn has_own_subject(tree: &Tree, verb: usize) -> bool {
    tree.dependents(verb).any(|word| matches!(tree.rel(word), Rel::Nsubj | Rel::NsubjPass | Rel::Csubj | Rel::Expl))
}

/// Whether `verb` has a subject, its own or that of a verb to which it is conjoined.
pub(super) fn has_subject(tree: &Tree, verb: usize) -> bool {
    let conjuncts = successors(Some(verb), |&verb| tree.head(verb).filter(|_| tree.rel(verb) == Rel::Conj));
    conjuncts.take(MAX_CLAUSES).any(|verb| has_own_subject(tree, verb))
}

/// The word that names who does `clause`: its subject, or the one that it inherits or is controlled by.
pub(super) fn doer(tree: &Tree, mut clause: usize) -> Option<usize> {
    for _ in 0..MAX_CLAUSES {
        let head = tree.head(clause);
        if let Some(subject) = tree.subject(clause) {
            let is_relative = tree.rel(clause) == Rel::AclRelcl && tree.form_is(subject, &["who", "that", "which"]);
            return if is_relative { head } else { Some(subject) };
        }
        let head = head?;
        match tree.rel(clause) {
            // In "told him to go", it is he who goes.
            Rel::Xcomp if tree.dependent(head, Rel::Obj).is_some() => return tree.dependent(head, Rel::Obj),
            Rel::Xcomp | Rel::Conj | Rel::Advcl => clause = head,
            // "A man walking to the shop", and "we made a trip to the shop".
            Rel::Acl if tree.tag(clause) == "VBG" && tree.dependent(clause, Rel::Mark).is_none() => return Some(head),
            Rel::Obj | Rel::Obl if is_noun(tree, clause) => clause = head,
            _ => return None,
        }
    }
    None
}

/// Whether `y` is a verb that heads a subordinate clause.
pub(super) fn is_clause(tree: &Tree, y: usize) -> bool {
    matches!(tree.rel(y), Rel::Xcomp | Rel::Advcl | Rel::Acl | Rel::AclRelcl) && is_verb(tree, y)
}

/// Whether `y` follows "to". "Only to find it shut" states an outcome and not a purpose.
pub(super) fn is_infinitive(tree: &Tree, y: usize) -> bool {
    tree.has(y, Rel::Mark, "to") && !tree.has(y, Rel::Advmod, "only")
}

/// Whether `y` is an -ing form with no subject or conjunction of its own.
pub(super) fn is_participle(tree: &Tree, y: usize) -> bool {
    tree.form(y).ends_with("ing") && tree.dependent(y, Rel::Mark).is_none() && !has_own_subject(tree, y)
}

/// The verb of "in order to Y", where `word` is that verb or, as some parsers have it, the noun "order" above it.
pub(super) fn in_order_to(tree: &Tree, word: usize) -> Option<usize> {
    let follows_order = |to: usize| {
        to >= 2 && tree.form_is(to, &["to"]) && tree.form_is(to - 1, &["order"]) && tree.form_is(to - 2, &["in"])
    };
    let is_purpose = |y: usize| is_clause(tree, y) && tree.dependents(y).any(follows_order);
    if is_purpose(word) {
        Some(word)
    } else if tree.form_is(word, &["order"]) {
        tree.dependents(word).find(|&y| is_purpose(y))
    } else {
        None
    }
}

/// The verb of a reason that `word`, a dependent of the word of motion `go`, gives in one of these ways:
/// "To Y, I went", "so that I could Y", "because I wanted to Y", "hoping to Y", "I wanted to Y, so I went" and
/// "with the intention of Y-ing".
pub(super) fn reason(tree: &Tree, go: usize, word: usize) -> Option<usize> {
    if tree.lemma_is(word, AIMS) && tree.rel(word) == Rel::Obl {
        return tree
            .dependents(word)
            .find(|&y| is_clause(tree, y) || tree.tag(y) == "NN" && is_participle_noun(tree, y));
    }
    if !is_verb(tree, word) {
        return None;
    }
    let is_adverbial = tree.rel(word) == Rel::Advcl;
    let opens_with = |forms| tree.dependents(word).any(|mark| mark < word && tree.form_is(mark, forms));
    if is_adverbial && word < go && is_infinitive(tree, word) && !has_own_subject(tree, word) {
        let is_story =
            tree.dependents(word).any(|object| tree.lemma_is(object, &["story", "matter", "worse", "short"]));
        return Some(word).filter(|&word| !tree.lemma_is(word, ASIDES) && !is_story);
    }
    let is_enabled = tree
        .dependents_with(word, Rel::Aux)
        .any(|aux| tree.form_is(aux, &["could", "can", "might", "may"]) || tree.has(word, Rel::Mark, "that"));
    if word > go && is_enabled && opens_with(&["so", "order"]) {
        return Some(word);
    }
    let is_cause = opens_with(&["because", "cause", "cuz", "coz", "cos", "since", "as"]) || is_participle(tree, word);
    let leads_to_trip = word < go && follows_so(tree, go);
    if is_adverbial && is_cause || leads_to_trip { wanted(tree, word) } else { None }
}

/// The verb of "I wanted to Y, so I went", where the parser hung the word of motion `go` from "wanted".
pub(super) fn reason_above(tree: &Tree, go: usize) -> Option<usize> {
    let above = tree.head(go).filter(|&above| above < go && follows_so(tree, go))?;
    wanted(tree, above).filter(|&y| y < go)
}

fn follows_so(tree: &Tree, verb: usize) -> bool {
    // In "I waited so she could take me home", the trip is the purpose.
    let is_purpose = tree.has(verb, Rel::Aux, "could") || tree.has(verb, Rel::Aux, "can");
    !is_purpose && tree.dependents(verb).any(|word| word < verb && tree.form_is(word, &["so"]))
}

/// The Y of "wanted to Y" or the noun of "needed Y", where `verb` is "wanted".
fn wanted(tree: &Tree, verb: usize) -> Option<usize> {
    if !tree.lemma_is(verb, WANTING) {
        return None;
    }
    if let Some(object) = tree.dependent(verb, Rel::Obj) {
        let is_sought = tree.lemma_is(verb, &["want", "need"]) && tree.dependent(verb, Rel::Xcomp).is_none();
        return Some(object).filter(|&object| is_sought && is_noun(tree, object));
    }
    tree.dependents_with(verb, Rel::Xcomp).find(|&y| is_verb(tree, y) && is_infinitive(tree, y))
}

/// Whether `y` is the noun of "of swimming".
fn is_participle_noun(tree: &Tree, y: usize) -> bool {
    tree.form(y).ends_with("ing") && tree.has(y, Rel::Case, "of")
}

/// Whether `y` is the noun of "for lunch" or the verb of "for swimming". With an object, as in "went to prison for
/// killing a man", the verb gives a cause.
pub(super) fn is_sought(tree: &Tree, y: usize) -> bool {
    if is_noun(tree, y) {
        return tree.has(y, Rel::Case, "for");
    }
    let is_bare = !has_own_subject(tree, y) && tree.dependent(y, Rel::Obj).is_none();
    is_clause(tree, y) && tree.form(y).ends_with("ing") && tree.has(y, Rel::Mark, "for") && is_bare
}

/// The next verb that is joined to `verb` by one of `conjunctions`, if it has the same subject and is not another trip.
pub(super) fn next_conjunct(tree: &Tree, verb: usize, conjunctions: &[&str]) -> Option<usize> {
    // All conjuncts depend on the first, so the next may be a sibling.
    let first = tree.head(verb).filter(|_| tree.rel(verb) == Rel::Conj);
    let mut conjuncts = tree.dependents(verb).chain(first.into_iter().flat_map(|first| tree.dependents(first)));
    let next = conjuncts.find(|&y| y > verb && tree.rel(y) == Rel::Conj)?;
    let moves = matches!(Motion::of(tree.form(next)).map(Motion::base), Some("go" | "come" | "head" | "return"));
    let is_joined = tree.dependents_with(next, Rel::Cc).any(|word| tree.form_is(word, conjunctions));
    (is_verb(tree, next) && is_joined && !has_own_subject(tree, next) && !moves).then_some(next)
}
