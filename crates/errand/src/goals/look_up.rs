//! Finds a place as a user typed it, and answers for an unknown one from its nearest places.

use errand_artifacts::{Goals, PlaceGoals, RankedActivity};

use super::Vectors;
use crate::{Context, Error};

/// The places whose answers stand in for an unknown one, when they are found by meaning.
const NEAREST: usize = 4;

/// The least cosine of such a place, and how far it may be behind the nearest.
const LEAST_COSINE: f32 = 0.45;
const MARGIN: f32 = 0.1;

/// In what way the places that stand in for an unknown one are near to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nearness {
    /// Its name ends in theirs: "village library".
    LastWords,
    /// It is one slip of the keyboard away: "libary".
    Spelling,
    /// Their vectors are close.
    Meaning,
}

/// The answer to a look-up.
#[derive(Clone, Debug, PartialEq)]
pub struct Reply {
    /// The place. If it is unknown, its answers and their evidence are those of its `similar` places.
    pub goals: PlaceGoals,
    /// If the place is unknown, how those were found.
    pub stand_in: Option<Nearness>,
}

/// The answers for `typed`; `None` if it is unknown and near no known place. Vectors are loaded only as a last resort.
pub fn look_up(context: &Context, goals: &Goals, typed: &str, vectors: &Vectors) -> Result<Option<Reply>, Error> {
    if let Some(at) = position(goals, typed) {
        return Ok(Some(Reply { goals: goals.place(at), stand_in: None }));
    }
    let name = errand_lexicon::location(typed);
    let by_ending = name.match_indices([' ', '-']).find_map(|(at, _)| position(goals, &name[at + 1..]));
    let is_slip = |known: &str| name.len() >= 5 && strsim::damerau_levenshtein(&name, known) == 1;
    let slips = || (0..).zip(goals.names()).filter(|(_, known)| is_slip(known)).map(|(at, _)| (at, 1.0));
    // Of several, the place that people write about most is the likeliest to be meant.
    let mentions = |at: u32| goals.place(at as usize).ranked.iter().map(|answer| answer.counts.total()).sum::<u64>();
    let (nearness, similar) = match (by_ending, slips().max_by_key(|&(at, _)| mentions(at))) {
        (Some(at), _) => (Nearness::LastWords, vec![(at as u32, 1.0)]),
        (None, Some(slip)) => (Nearness::Spelling, vec![slip]),
        (None, None) => (Nearness::Meaning, by_meaning(context, goals, &name, vectors)?),
    };
    let goals = PlaceGoals { location: name, ranked: pool(goals, &similar), similar, unsupported: false };
    Ok((!goals.ranked.is_empty()).then_some(Reply { goals, stand_in: Some(nearness) }))
}

/// The place with this name, allowing for case, an article, a plural, spaces and punctuation.
fn position(goals: &Goals, typed: &str) -> Option<usize> {
    let letters = |name: &'_ str| name.chars().filter(|c| c.is_alphanumeric()).collect::<String>();
    let names = [typed.trim().to_lowercase(), errand_lexicon::location(typed)];
    names.iter().find_map(|name| goals.position(name)).or_else(|| {
        let wanted = names.map(|name| letters(&name));
        goals.names().map(letters).position(|known| !known.is_empty() && wanted.contains(&known))
    })
}

fn by_meaning(context: &Context, goals: &Goals, name: &str, vectors: &Vectors) -> Result<Vec<(u32, f32)>, Error> {
    let Some(embedder) = vectors.open(context)? else { return Ok(Vec::new()) };
    let phrases: Vec<_> = goals.names().chain([name]).collect();
    let vectors = embedder.embed(&phrases)?;
    let last = phrases.len() - 1;
    let cosine = |at: usize| Some(vectors.get(at)?.iter().zip(vectors.get(last)?).map(|(a, b)| a * b).sum::<f32>());
    let mut near: Vec<_> = (0..last).filter_map(|at| Some((at as u32, cosine(at)?))).collect();
    near.sort_by(|a, b| b.1.total_cmp(&a.1));
    let least = near.first().map_or(0.0, |nearest| nearest.1 - MARGIN).max(LEAST_COSINE);
    Ok(near.into_iter().take(NEAREST).filter(|&(_, cosine)| cosine >= least).collect())
}

/// The answers of several places as one ranking. Each scores the mean of its reciprocal ranks, weighted by nearness
/// and by the logarithm of the place's evidence, and keeps the evidence of the nearest place that has it.
fn pool(goals: &Goals, places: &[(u32, f32)]) -> Vec<RankedActivity> {
    let (mut pooled, mut total) = (Vec::<RankedActivity>::new(), 0.0);
    for &(at, nearness) in places {
        let ranked = goals.place(at as usize).ranked;
        let evidence: u64 = ranked.iter().map(|answer| answer.counts.total()).sum();
        let weight = f64::from(nearness) * (evidence as f64 + 2.0).ln();
        total += weight;
        for (answer, rank) in ranked.into_iter().zip(1..) {
            let score = weight / f64::from(rank);
            match pooled.iter_mut().find(|earlier| earlier.activity == answer.activity) {
                Some(earlier) => earlier.score += score,
                None => pooled.push(RankedActivity { score, ..answer }),
            }
        }
    }
    pooled.iter_mut().for_each(|answer| answer.score /= total);
    pooled.sort_by(|a, b| b.score.total_cmp(&a.score));
    pooled
}
