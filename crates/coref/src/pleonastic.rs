//! Pronouns that refer to nothing: "it rained", "it was hard to leave", "we made it", "you know".

use errand_artifacts::{Rel, Upos};

use crate::tree::LowerTree;
use crate::words::{Class, among};

const WEATHER: &str = "rain snow drizzle hail sunny cloudy rainy windy dark late early o'clock pm am p.m. a.m.";
const RAISING: &str = "seem appear happen occur turn matter look sound feel";
/// Adjectives whose infinitive is about the subject, as in "it was ready to eat".
const OF_THINGS: &str = "ready able about due enough likely free";

/// Whether the "it" at `at` has no referent.
pub(crate) fn is_empty_it(tree: &LowerTree, at: usize) -> bool {
    let Some(head) = tree.head(at) else { return false };
    let lemma = tree.lemma(head);
    match tree.rel(at) {
        Rel::Expl => true,
        Rel::Nsubj | Rel::NsubjPass => {
            let is_time = tree.upos(head) == Upos::Noun && (Class::of_noun(lemma) == Class::Time || lemma == "turn");
            is_time || is_weather(tree, head) || is_extraposed(tree, head) || takes_time(tree, head)
        }
        Rel::Obj => match lemma {
            "make" => tree.dependent(head, &[Rel::Xcomp, Rel::Ccomp]).is_none() && is_arrival(tree, head),
            _ => lemma == "worth",
        },
        _ => false,
    }
}

/// Whether the "you" at `at` is that of an aside such as "you know".
pub(crate) fn is_empty_you(tree: &LowerTree, at: usize) -> bool {
    let is_aside =
        |verb| among(tree.form(verb), "know see") && matches!(tree.rel(verb), Rel::Parataxis | Rel::Discourse);
    tree.head(at).is_some_and(is_aside)
}

fn is_weather(tree: &LowerTree, head: usize) -> bool {
    let is_weather = |at| among(tree.lemma(at), WEATHER);
    is_weather(head) || tree.dependent(head, &[Rel::Xcomp]).is_some_and(is_weather)
}

/// "It is good to rest", "it seems that he left".
fn is_extraposed(tree: &LowerTree, head: usize) -> bool {
    let is_predicate = tree.dependent(head, &[Rel::Cop]).is_some();
    let has_degree = tree.dependents(head).any(|at| among(tree.form(at), "enough too"));
    let introduced_by = |clause, words| tree.dependents(clause).any(|at| among(tree.form(at), words));
    tree.dependents(head).filter(|&clause| clause > head).any(|clause| match tree.rel(clause) {
        Rel::Csubj => true,
        Rel::Ccomp => is_predicate || among(tree.lemma(head), RAISING),
        Rel::Xcomp | Rel::Advcl | Rel::Acl if is_predicate => {
            introduced_by(clause, "to for") && !has_degree && !among(tree.lemma(head), OF_THINGS)
        }
        Rel::Advcl => among(tree.lemma(head), RAISING) && introduced_by(clause, "like if though"),
        _ => false,
    })
}

/// "It took an hour".
fn takes_time(tree: &LowerTree, head: usize) -> bool {
    let is_duration = |at| Class::of_noun(tree.lemma(at)) == Class::Time || among(tree.form(at), "long longer forever");
    tree.lemma(head) == "take" && tree.dependents(head).any(is_duration)
}

/// "We made it home", "I made it to the gate".
fn is_arrival(tree: &LowerTree, verb: usize) -> bool {
    let is_goal = |at| among(tree.form(at), "to home through back there on in");
    tree.dependents(verb).any(|at| is_goal(at) || tree.dependent(at, &[Rel::Case]).is_some_and(is_goal))
}
