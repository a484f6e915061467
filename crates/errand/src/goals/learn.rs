//! Ranks activities for every place and joins each to its evidence.

use std::collections::{BTreeMap, BTreeSet};

use errand_artifacts::{
    Activity, Goals, GoalsKind, Gold, LeftOut, Pair, Pairs, PlaceGoals, PlaceTotals, Profile, Provenance,
    RankedActivity, Stored, Usage,
};
use errand_goal_acts::{Answers, Question, Ranking};
use errand_places::{Location, evidence_first, judge_places, similar_places};
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::ranking::{AllRankers, exactness};
use super::{Lexicon, Method, Settings, holds, record};
use crate::{Context, Error};

/// The activities that are worth keeping for a place: ten are left to show once near-synonyms are merged.
pub const DEPTH: usize = 20;

const SIMILAR_PLACES: usize = 8;

/// A location with its other spellings, and its ranking.
struct RankedPlace<'a> {
    name: &'a str,
    /// Its name and the others.
    spellings: Vec<&'a str>,
    ranking: Ranking,
}

/// Learns from `profile` by `method`. `seeds` may be empty unless the method [needs them](Method::needs_seeds).
///
/// With the default ranker, spellings of one place are pooled, locations that are not places are left out, and what the
/// corpus states comes before what is guessed. Every other method's rankings are kept as they are.
pub fn learn(
    context: &Context,
    profile: &Stored<Profile>,
    seeds: &Gold,
    lexicon: &Lexicon,
    method: &Method,
    settings: Settings,
) -> Result<Stored<Goals>, Error> {
    let pairs = method.pairs_of(&profile.value);
    let held_seeds = seeds.accepted().filter(|seed| holds(pairs, seed)).count();
    if let Some(why) = obstacle(method, pairs, seeds, held_seeds).or_else(|| lexicon.lacks(method)) {
        return Err(Error::GoalMethod { method: method.name(), why });
    }
    let locations: Vec<&str> = pairs.locations.iter().map(String::as_str).collect();
    let questions = [Question { seeds: seeds.accepted().collect(), places: locations.clone() }];
    let rankers = AllRankers::new(&profile.value, lexicon.resources(), settings, &questions);
    let mut answers = rankers.rank(method)?;

    let default_ranker = method.is_default_ranker().then(|| rankers.default_ranker(method)).transpose()?;
    let seed_names: BTreeSet<&str> = seeds.accepted().map(|seed| seed.location.as_str()).collect();
    let mut places = Vec::new();
    for (name, ranking) in locations.into_iter().zip(answers.rankings.swap_remove(0)) {
        let spellings = default_ranker.map_or_else(|| vec![name], |ranker| ranker.spellings(name));
        if !ranking.activities.is_empty() && (spellings.first() == Some(&name) || seed_names.contains(name)) {
            places.push(RankedPlace { name, spellings, ranking });
        }
    }

    let mut provenance = profile.provenance.clone();
    if !seeds.places.is_empty() {
        provenance.funnel.filter("seed places that the corpus has", held_seeds as u64, seeds.places.len() as u64);
    }
    let step =
        if default_ranker.is_some() { "locations ranked, after pooling their spellings" } else { "locations ranked" };
    provenance.funnel.filter(step, places.len() as u64, pairs.locations.len() as u64);

    let corpus = &profile.value.all;
    let mut left_out = profile.value.regions.clone();
    if default_ranker.is_some() && !settings.all_locations {
        let ranked = places.len();
        left_out.extend(remove_non_places(&mut places, &profile.value, lexicon, &seed_names)?);
        left_out.sort_by(|a, b| a.location.cmp(&b.location));
        let step = "locations that are places; `errand goals list --left-out` gives the rest";
        provenance.funnel.filter(step, places.len() as u64, ranked as u64);
    }
    record_method(&mut provenance, method, seeds, settings);
    record(&mut provenance, [("vectors", rankers.vectors_used(context, method, lexicon)?)]);
    if method.needs_seeds() {
        record_propagation(context, &mut provenance, method, &answers, &places, settings);
    }

    let kind =
        if default_ranker.is_some() && !settings.by_score { GoalsKind::EvidenceFirst } else { GoalsKind::ByScore };
    let totals: Vec<_> = places.iter().map(|place| totals(corpus, &place.spellings)).collect();
    let sentences: Vec<_> = totals.iter().map(|totals| totals.purposes + totals.mentions).collect();
    let rankings: Vec<_> = places.iter().map(|place| place.ranking.clone()).collect();
    let similar = similar_places(&rankings, &sentences, SIMILAR_PLACES);
    let finish = |(place, totals, similar): (RankedPlace, _, _)| PlaceGoals {
        ranked: with_evidence(&place, corpus, kind, settings.paper.depth),
        location: place.name.into(),
        spellings: place.spellings.iter().filter(|&&other| other != place.name).map(|&other| other.into()).collect(),
        unsupported: place.ranking.unsupported,
        similar,
        totals,
        scripts: Vec::new(),
    };
    let places: Vec<_> = (places, totals, similar).into_par_iter().map(finish).collect();
    Ok(Stored::new(Goals::new(kind, &places, &left_out), provenance))
}

/// Why `method` has nothing to learn from, with the remedy.
fn obstacle(method: &Method, pairs: &Pairs, seeds: &Gold, held_seeds: usize) -> Option<String> {
    let why = if pairs.pairs.is_empty() {
        "the paper's matrix is empty; lower the thresholds of `errand profile`"
    } else if method.needs_seeds() && seeds.places.is_empty() {
        "it needs seeds; give a table of places and their goals with --seeds, or use the default method"
    } else if method.needs_seeds() && held_seeds == 0 {
        "none of the seeds is in the matrix; check their spelling, or lower --min-location"
    } else {
        return None;
    };
    Some(why.into())
}

/// Takes the locations that are not places out of `places`, and says why for each. A seed is always a place.
fn remove_non_places(
    places: &mut Vec<RankedPlace>,
    profile: &Profile,
    lexicon: &Lexicon,
    seeds: &BTreeSet<&str>,
) -> Result<Vec<LeftOut>, Error> {
    let usage = |place: &RankedPlace| -> Option<Usage> { profile.all.usage.get(place.name).copied() };
    let locations: Vec<_> = places.iter().map(|place| Location { name: place.name, usage: usage(place) }).collect();
    let verdicts = judge_places(&locations, profile.keeps_towns, lexicon.resources().embedder)?;
    let mut left_out = Vec::new();
    for (place, verdict) in std::mem::take(places).into_iter().zip(verdicts) {
        match verdict.filter(|_| !seeds.contains(place.name)) {
            Some(reason) => {
                let PlaceTotals { purposes, mentions, .. } = totals(&profile.all, &place.spellings);
                left_out.push(LeftOut { location: place.name.into(), sentences: purposes + mentions, reason });
            }
            None => places.push(place),
        }
    }
    Ok(left_out)
}

/// The pairs of all the locations in `spellings`.
fn pairs_at<'a>(corpus: &'a Pairs, spellings: &[&str]) -> impl Iterator<Item = &'a Pair> {
    let rows = spellings.iter().filter_map(|&name| corpus.locations.binary_search_by(|known| (**known).cmp(name)).ok());
    let start = |row: usize| corpus.pairs.partition_point(|pair| (pair.location as usize) < row);
    rows.flat_map(move |row| &corpus.pairs[start(row)..start(row + 1)])
}

fn totals(corpus: &Pairs, spellings: &[&str]) -> PlaceTotals {
    let mut totals = PlaceTotals::default();
    for pair in pairs_at(corpus, spellings) {
        totals.purposes += pair.counts.purposes();
        totals.mentions += pair.counts.mentions();
    }
    for usage in spellings.iter().filter_map(|&name| corpus.usage.get(name)) {
        totals.trips += u64::from(usage.trips());
        // One document may use two spellings.
        totals.documents = totals.documents.max(usage.documents.into());
    }
    totals
}

/// The answers of a place with their wordings and evidence, in the order that `kind` has.
fn with_evidence(place: &RankedPlace, corpus: &Pairs, kind: GoalsKind, depth: usize) -> Vec<RankedActivity> {
    let answer = |activity: &Activity, score| RankedActivity {
        wording: corpus.wording(place.name, activity),
        ..RankedActivity::new(activity.clone(), score)
    };
    let mut answers: Vec<_> =
        place.ranking.activities.iter().map(|(activity, score)| answer(activity, *score)).collect();
    let mut positions: BTreeMap<&Activity, usize> =
        place.ranking.activities.iter().enumerate().map(|(at, (activity, _))| (activity, at)).collect();
    for pair in pairs_at(corpus, &place.spellings) {
        let activity = &corpus.activities[pair.activity as usize];
        // What the corpus states is listed even if the ranker put it too low to be scored.
        if kind == GoalsKind::EvidenceFirst && !positions.contains_key(activity) {
            positions.insert(activity, answers.len());
            answers.push(answer(activity, 0.0));
        }
        if let Some(&at) = positions.get(activity) {
            answers[at].add_evidence(&pair.counts, &pair.samples);
        }
    }
    if kind == GoalsKind::EvidenceFirst { evidence_first(answers, depth) } else { answers }
}

fn record_method(provenance: &mut Provenance, method: &Method, seeds: &Gold, settings: Settings) {
    let seeds = format!("{} places, digest {:x}", seeds.places.len(), xxh3_64(format!("{seeds:?}").as_bytes()));
    record(provenance, [("method", method.name()), ("seeds", seeds), ("top", settings.paper.depth.to_string())]);
    if method.is_default_ranker() {
        let Settings { by_score, all_locations, .. } = settings;
        record(provenance, [("by-score", by_score.to_string()), ("all-locations", all_locations.to_string())]);
    }
}

/// Records how much of the seeds a propagation could use and how exact it is, and warns if it did not converge.
fn record_propagation(
    context: &Context,
    provenance: &mut Provenance,
    method: &Method,
    answers: &Answers,
    places: &[RankedPlace],
    settings: Settings,
) {
    if let Some(used) = answers.seed_use {
        provenance.funnel.filter("seed answers that have a column", used.answers_kept as u64, used.answers as u64);
        let unsupported = places.iter().filter(|place| place.ranking.unsupported).count();
        provenance.funnel.filter("places unsupported by seeds", unsupported as u64, places.len() as u64);
    }
    let exactness = exactness(answers, &settings).unwrap_or("solved Equation 5 directly".into());
    let remark = format!("{method} {exactness}");
    match answers.outcome {
        Some(outcome) if outcome.steps == errand_labelprop::MAX_STEPS && !outcome.converged => context.warn(remark),
        _ => context.note(remark),
    }
    let sigma2 = settings.paper.kernel.sigma2().to_string();
    let candidates = format!("{:?}", settings.paper.candidates).to_lowercase();
    record(provenance, [("propagation", exactness), ("sigma2", sigma2), ("candidates", candidates)]);
}
