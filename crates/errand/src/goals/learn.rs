//! Ranks activities for every place and joins each to its evidence.

use errand_artifacts::{Counts, Goals, Gold, PlaceGoals, Profile, RankedActivity, Stored};
use errand_goal_acts::{Question, Ranking};
use errand_places::similar_places;
use foldhash::HashMap;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::ranking::{AllRankers, exactness};
use super::{Lexicon, Method, Settings, holds, record};
use crate::{Context, Error};

/// The activities that are worth keeping for a place: ten are left to show once near-synonyms are merged.
pub const DEPTH: usize = 20;

const SIMILAR_PLACES: usize = 8;

/// Learns from `profile` by `method`. `seeds` may be empty unless the method [needs them](Method::needs_seeds).
pub fn learn<'a>(
    context: &Context,
    profile: &'a Stored<Profile>,
    seeds: &Gold,
    lexicon: &Lexicon,
    method: &Method,
    settings: Settings,
) -> Result<Stored<Goals>, Error> {
    let pairs = if method.reads_matrix() { &profile.value.kept } else { &profile.value.all };
    let held = seeds.accepted().filter(|seed| holds(pairs, seed)).count();
    let obstacle = match lexicon.lacks(method) {
        _ if pairs.pairs.is_empty() => {
            Some("the paper's matrix is empty; lower the thresholds of `errand profile`".into())
        }
        _ if method.needs_seeds() && seeds.places.is_empty() => Some(
            "it needs seeds; give a table of places and their goals with --seeds, or use the default method".into(),
        ),
        _ if method.needs_seeds() && held == 0 => {
            Some("none of the seeds is in the matrix; check their spelling, or lower --min-location".into())
        }
        lacking => lacking,
    };
    if let Some(obstacle) = obstacle {
        return Err(Error::GoalMethod { method: method.name(), why: obstacle });
    }

    let places = pairs.locations.iter().map(String::as_str).collect();
    let questions = [Question { seeds: seeds.accepted().collect(), places }];
    let rankers = AllRankers::new(&profile.value, lexicon.resources(), settings, &questions);
    let mut answers = rankers.rank(method)?;
    // The default ranker pools the spellings of a place under the commonest, and tells places from "great lengths".
    let learned = method.is_default_ranker().then(|| rankers.default_ranker(method)).transpose()?;
    let spellings = |name: &'a str| match learned {
        Some(learned) => learned.spellings(name),
        None => vec![name],
    };
    let is_seed = |name: &str| seeds.accepted().any(|seed| seed.location == name);
    let is_listed = |name: &'a str| {
        (spellings(name).first() == Some(&name) && learned.is_none_or(|learned| learned.is_place(name)))
            || is_seed(name)
    };
    let named = pairs.locations.par_iter().zip(answers.rankings.swap_remove(0));
    let (names, rankings): (Vec<_>, Vec<_>) =
        named.filter(|(name, ranking)| !ranking.activities.is_empty() && is_listed(name)).unzip();

    let mut provenance = profile.provenance.clone();
    let funnel = &mut provenance.funnel;
    if !seeds.places.is_empty() {
        funnel.filter("seed places that the corpus has", held as u64, seeds.places.len() as u64);
    }
    let ranked = if learned.is_some() {
        "locations ranked: not other spellings, nor words such as \"length\""
    } else {
        "locations ranked"
    };
    funnel.filter(ranked, names.len() as u64, pairs.locations.len() as u64);
    if let Some(used) = answers.seed_use {
        funnel.filter("seed answers that have a column", used.answers_kept as u64, used.answers as u64);
        let unsupported = rankings.iter().filter(|ranking| ranking.unsupported).count();
        funnel.filter("places unsupported by seeds", unsupported as u64, names.len() as u64);
    }
    let seeds = format!("{} places, digest {:x}", seeds.places.len(), xxh3_64(format!("{seeds:?}").as_bytes()));
    let vectors = if method.takes_vectors() { lexicon.vectors() } else { "none" };
    let depth = settings.paper.depth.to_string();
    record(&mut provenance, [("method", method.name()), ("seeds", seeds), ("vectors", vectors.into()), ("top", depth)]);
    if method.needs_seeds() {
        let exactness = exactness(&answers, &settings).unwrap_or("solved Equation 5 directly".into());
        let remark = format!("{method} {exactness}");
        match answers.outcome {
            Some(outcome) if outcome.steps == errand_labelprop::MAX_STEPS && !outcome.converged => context.warn(remark),
            _ => context.note(remark),
        }
        let (sigma2, candidates) =
            (settings.paper.kernel.sigma2(), format!("{:?}", settings.paper.candidates).to_lowercase());
        record(
            &mut provenance,
            [("propagation", exactness), ("sigma2", sigma2.to_string()), ("candidates", candidates)],
        );
    }

    let mut totals = HashMap::default();
    for pair in &pairs.pairs {
        *totals.entry(pairs.locations[pair.location as usize].as_str()).or_insert(0) += pair.counts.total();
    }
    let sentences = names.iter().map(|name| spellings(name).iter().filter_map(|name| totals.get(name)).sum());
    let similar = similar_places(&rankings, &Vec::from_iter(sentences), SIMILAR_PLACES);
    let place = |(name, ranking, similar): (&'a String, Ranking, _)| {
        let ranked = ranking.activities.into_iter().map(|(activity, score)| {
            let seen: Vec<_> =
                spellings(name).iter().filter_map(|name| profile.value.all.get(name, &activity)).collect();
            let mut answer = RankedActivity { activity, score, counts: Counts::default(), samples: Vec::new() };
            seen.iter().for_each(|pair| answer.add_evidence(&pair.counts, &pair.samples));
            answer
        });
        PlaceGoals { location: name.clone(), ranked: ranked.collect(), similar, unsupported: ranking.unsupported }
    };
    let places: Vec<_> = (names, rankings, similar).into_par_iter().map(place).collect();
    Ok(Stored::new(Goals::new(&places), provenance))
}
