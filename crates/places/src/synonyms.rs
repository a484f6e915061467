//! Activities that say the same thing, so that a list can show them on one line.
//!
//! Rankings are stored and scored unmerged. The classes are listed and not learned: vectors put "buy" as near to "sell" as to "purchase".

use errand_artifacts::{Activity, RankedActivity};

/// Verbs that mean the same whatever their object.
const VERBS: [&[&str]; 12] = [
    &["buy", "purchase", "get", "pick up", "grab", "obtain", "fetch", "go for"],
    &["see", "watch", "view", "check out"],
    &["meet", "meet up"],
    &["sit", "sit down"],
    &["talk", "chat", "speak"],
    &["relax", "rest", "chill", "chill out", "unwind"],
    &["exercise", "work out", "workout"],
    &["hang out", "hang", "socialize", "socialise"],
    &["fix", "repair", "mend"],
    &["store", "keep"],
    &["start", "begin"],
    &["finish", "finish up", "complete"],
];

/// Verbs that mean the same with one of these nouns.
const VERBS_WITH: [(&[&str], &[&str]); 5] = [
    (
        &["eat", "have", "get", "grab", "go for"],
        &["breakfast", "brunch", "lunch", "dinner", "supper", "meal", "snack", "bite", "dessert", "food"],
    ),
    (&["drink", "have", "get", "grab", "go for"], &["drink", "beer", "coffee", "tea", "wine", "pint"]),
    (&["see", "watch", "catch"], &["movie", "film", "flick", "show", "game"]),
    (&["see", "visit", "meet", "meet up"], &["friend", "family", "doctor", "parent", "relative"]),
    (&["take", "have", "get", "go for"], &["bath", "shower", "nap", "break", "rest", "walk", "swim", "look"]),
];

const NOUNS: [&[&str]; 10] = [
    &["thing", "stuff", "item"],
    &["movie", "film", "flick"],
    &["money", "cash"],
    &["picture", "photo", "photograph", "pic"],
    &["child", "kid"],
    &["people", "person"],
    &["dinner", "supper"],
    &["clothes", "clothe", "clothing"],
    &["tv", "television"],
    &["email", "e-mail"],
];

/// The verbs and nouns that mean the same as `lemma` in any activity, itself among them if there are any.
pub(crate) fn listed_synonyms(lemma: &str) -> impl Iterator<Item = &'static str> {
    let classes = VERBS.into_iter().chain(NOUNS).filter(move |class| class.contains(&lemma));
    classes.flatten().copied().filter(|synonym| !synonym.contains(' '))
}

/// Whether two activities say the same: "buy groceries" and "pick up groceries", "see film" and "watch movie".
pub fn near_synonyms(a: &Activity, b: &Activity) -> bool {
    let within = |class: &[&str], a: &str, b: &str| class.contains(&a) && class.contains(&b);
    let alike = |classes: &[&[&str]], a: &str, b: &str| a == b || classes.iter().any(|class| within(class, a, b));
    match (&a.noun, &b.noun) {
        (Some(x), Some(y)) => {
            let idiom =
                || VERBS_WITH.iter().any(|(verbs, nouns)| within(verbs, &a.verb, &b.verb) && within(nouns, x, y));
            alike(&NOUNS, x, y) && (alike(&VERBS, &a.verb, &b.verb) || idiom())
        }
        (None, None) => alike(&VERBS, &a.verb, &b.verb),
        _ => false,
    }
}

/// An answer with the lower-ranked ones that say nearly the same.
#[derive(Clone, Debug, PartialEq)]
pub struct Merged {
    /// The best of them, with its own score and the evidence of all.
    pub answer: RankedActivity,
    /// The others.
    pub also: Vec<RankedActivity>,
}

/// Folds each of `ranked` into the first earlier answer that is its [near-synonym](near_synonyms).
pub fn merge_synonyms(ranked: impl IntoIterator<Item = RankedActivity>) -> Vec<Merged> {
    let mut merged: Vec<Merged> = Vec::new();
    for answer in ranked {
        match merged.iter_mut().find(|earlier| near_synonyms(&earlier.answer.activity, &answer.activity)) {
            Some(earlier) => {
                earlier.answer.add_evidence(&answer.counts, &answer.samples);
                earlier.also.push(answer);
            }
            None => merged.push(Merged { answer, also: Vec::new() }),
        }
    }
    merged
}
