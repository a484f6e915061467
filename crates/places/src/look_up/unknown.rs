//! Answers for a place that is not known. A wrong answer is worse than none, so each way of guessing has a check.

use std::collections::BTreeMap;

use errand_artifacts::{Activity, Goals, RankedActivity};
use errand_kernels::{dot, top_k};
use errand_lexicon::{Embedder, Error};
use serde::Serialize;

use super::find_place;
use crate::words::{NounKind, noun_kind};

/// A shorter name is one letter away from too many others.
const SHORTEST_MISSPELLING: usize = 5;

/// The first answers of a place, which say what kind of place it is.
const TYPICAL_ANSWERS: usize = 3;

/// A last word settles the kind of a place if this share of the known names that end in it are of its kind.
const AGREEING_SHARE: f32 = 0.7;

/// The verbs for what a place deals in. One goes with any noun before a last word, such as "shop", if this share of the
/// known names that end in that word lead with it.
const DEALING_VERBS: [&str; 2] = ["buy", "eat"];
const USUAL_VERB_SHARE: f64 = 0.6;

/// A known activity with that noun needs only this share for its verb.
const LEAST_VERB_SHARE: f64 = 0.2;

/// The places that stand in by meaning, the least cosine of one, and how far it may be behind the nearest.
const NEAREST: usize = 4;
const LEAST_COSINE: f32 = 0.6;
const MARGIN: f32 = 0.1;

/// How the answers for an unknown place were found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Nearness {
    /// It is no word, and one slip of the keyboard from a known place: "libary".
    #[serde(rename = "spelling")]
    Spelling,
    /// It is a kind of the place that its name ends in: "village library".
    #[serde(rename = "last words")]
    LastWords,
    /// Its name says what it deals in: "kite shop".
    #[serde(rename = "its words")]
    OwnWords,
    /// Its vector is close to those of known places.
    #[serde(rename = "meaning")]
    Meaning,
}

/// Guesses for an unknown place.
#[derive(Clone, Debug, PartialEq)]
pub struct StandIn {
    /// How they were found.
    pub by: Nearness,
    /// The positions of the known places that they come from, with their nearness.
    pub places: Vec<(u32, f32)>,
    /// The guesses, best first. They have no evidence, since no sentence is about this place.
    pub answers: Vec<RankedActivity>,
}

/// Guesses for the place `name`, as [`errand_lexicon::location`] writes it, from its spelling and its words.
pub fn stand_in(goals: &Goals, name: &str) -> Option<StandIn> {
    let like =
        |by, at: usize| StandIn { by, places: vec![(at as u32, 1.0)], answers: pooled(goals, &[(at as u32, 1.0)]) };
    if let Some(at) = misspelt_place(goals, name) {
        return Some(like(Nearness::Spelling, at));
    }
    let (modifiers, head) = name.rsplit_once(' ')?;
    if let Some(NounKind::Other(_) | NounKind::Town) = noun_kind(name) {
        return None;
    }
    // The longest known ending: "village post office" is a post office, not an office.
    let ending = name.match_indices(' ').find_map(|(space, _)| Some((space, find_place(goals, &name[space + 1..])?)));
    if let Some((space, at)) = ending
        && (goals.name(at).contains(' ') || name[..space].split(' ').all(only_describes))
    {
        return Some(like(Nearness::LastWords, at));
    }

    let suffix = format!(" {head}");
    let namesakes: Vec<usize> = (0..goals.names().len()).filter(|&at| goals.name(at).ends_with(&suffix)).collect();
    let answers = from_own_words(goals, modifiers.rsplit(' ').next()?, head, &namesakes);
    if !answers.is_empty() {
        return Some(StandIn { by: Nearness::OwnWords, places: Vec::new(), answers });
    }
    let (_, at) = ending?;
    is_one_kind(goals, at, &namesakes).then(|| like(Nearness::LastWords, at))
}

/// The known place that `name` is a slip for. A real word, such as "stamp", is no slip for "swamp".
fn misspelt_place(goals: &Goals, name: &str) -> Option<usize> {
    let is_word = |word: &str| noun_kind(word).is_some() || noun_kind(&errand_lexicon::verb(word)).is_some();
    if name.len() < SHORTEST_MISSPELLING || name.split(' ').all(is_word) {
        return None;
    }
    let is_slip = |known: &str| {
        known.len().abs_diff(name.len()) <= 1
            && known.as_bytes().first() == name.as_bytes().first()
            && strsim::damerau_levenshtein(name, known) == 1
    };
    // Of several, the place that people write about most is the likeliest to be meant.
    (0..goals.names().len()).filter(|&at| is_slip(goals.name(at))).max_by_key(|&at| goals.totals(at).trips)
}

/// Whether a word before the name of a place leaves its kind as it is: "municipal", "village", "Boston".
fn only_describes(word: &str) -> bool {
    const DESCRIBING: [&str; 16] = [
        "local",
        "old",
        "new",
        "big",
        "small",
        "little",
        "public",
        "private",
        "central",
        "main",
        "village",
        "town",
        "city",
        "county",
        "seaside",
        "neighborhood",
    ];
    let is_adjective = ["al", "ish", "ian", "ese", "ous", "est", "by"].iter().any(|ending| word.ends_with(ending));
    match noun_kind(word) {
        Some(NounKind::Town | NounKind::Name) => true,
        None if is_adjective || word.ends_with("'s") => true,
        _ => DESCRIBING.contains(&word),
    }
}

fn typical_verbs(goals: &Goals, at: usize) -> impl Iterator<Item = &str> {
    goals.phrase_numbers(at).take(TYPICAL_ANSWERS).map(|number| goals.phrase(number).verb)
}

/// Whether the `namesakes`, whose names end in that of place `at`, are gone to for the same as it. Museums are, and
/// stations are not.
fn is_one_kind(goals: &Goals, at: usize, namesakes: &[usize]) -> bool {
    let Some(verb) = typical_verbs(goals, at).next() else { return false };
    let agreeing = namesakes.iter().filter(|&&other| typical_verbs(goals, other).any(|other| other == verb)).count();
    agreeing >= 2 && agreeing as f32 >= AGREEING_SHARE * namesakes.len() as f32
}

/// Activities with the word `modifier`, whose verbs suit the places that end in `head`: "eat oysters" at an oyster bar.
fn from_own_words(goals: &Goals, modifier: &str, head: &str, namesakes: &[usize]) -> Vec<RankedActivity> {
    let mut verb_shares: BTreeMap<&str, f64> = BTreeMap::new();
    for verb in namesakes.iter().filter_map(|&at| typical_verbs(goals, at).next()) {
        // One imagined namesake keeps a single example from counting as a rule.
        *verb_shares.entry(verb).or_default() += 1.0 / (namesakes.len() + 1) as f64;
    }
    let (noun, verb) = (errand_lexicon::noun(modifier), errand_lexicon::verb(modifier));
    let is_gerund = modifier.ends_with("ing") && verb != modifier;

    let mut found: BTreeMap<Activity, RankedActivity> = BTreeMap::new();
    for phrase in goals.phrases() {
        let score = match phrase.noun {
            // "Rental" names its own verb.
            Some(known) if known == noun && phrase.verb.len() > 3 && head.starts_with(phrase.verb) => USUAL_VERB_SHARE,
            Some(known) if known == noun => verb_shares.get(phrase.verb).copied().unwrap_or(0.0),
            None if is_gerund && phrase.verb == verb => USUAL_VERB_SHARE,
            _ => 0.0,
        };
        if score >= LEAST_VERB_SHARE && !["get", "have", "take", "see", "use"].contains(&phrase.verb) {
            let activity = Activity { verb: phrase.verb.into(), noun: phrase.noun.map(String::from) };
            let answer =
                RankedActivity { wording: phrase.wording.into(), ..RankedActivity::new(activity.clone(), score) };
            found.entry(activity).or_insert(answer);
        }
    }
    if !is_gerund
        && let Some((&verb, &share)) =
            verb_shares.iter().find(|&(verb, &share)| share >= USUAL_VERB_SHARE && DEALING_VERBS.contains(verb))
    {
        let activity = Activity { verb: verb.into(), noun: Some(noun) };
        found.entry(activity.clone()).or_insert(RankedActivity::new(activity, share));
    }
    best_first(found)
}

/// Guesses for the place `name` from the known places whose vectors are nearest to its own.
pub fn stand_in_by_meaning(goals: &Goals, name: &str, embedder: &dyn Embedder) -> Result<Option<StandIn>, Error> {
    let phrases: Vec<_> = goals.names().chain([name]).collect();
    let (vectors, last) = (embedder.embed(&phrases)?, phrases.len() - 1);
    let cosines = (0..last).filter_map(|at| Some((at as u32, dot(vectors.get(at)?, vectors.get(last)?))));
    let mut places = top_k(cosines, NEAREST);
    let least = places.first().map_or(0.0, |&(_, nearest)| nearest - MARGIN).max(LEAST_COSINE);
    places.retain(|&(_, cosine)| cosine >= least);
    Ok((!places.is_empty()).then(|| StandIn { by: Nearness::Meaning, answers: pooled(goals, &places), places }))
}

/// The answers of several places as guesses. Each scores the mean of nearness / (rank + 1), so none is ever certain.
fn pooled(goals: &Goals, places: &[(u32, f32)]) -> Vec<RankedActivity> {
    let mut found: BTreeMap<Activity, RankedActivity> = BTreeMap::new();
    for &(at, nearness) in places {
        for (rank, RankedActivity { activity, wording, .. }) in (1..).zip(goals.place(at as usize).ranked) {
            let answer = found
                .entry(activity.clone())
                .or_insert(RankedActivity { wording, ..RankedActivity::new(activity, 0.0) });
            answer.score += f64::from(nearness) / f64::from(rank + 1) / places.len() as f64;
        }
    }
    best_first(found)
}

fn best_first(answers: BTreeMap<Activity, RankedActivity>) -> Vec<RankedActivity> {
    let mut answers: Vec<_> = answers.into_values().collect();
    answers.sort_by(|a, b| b.score.total_cmp(&a.score));
    answers
}
