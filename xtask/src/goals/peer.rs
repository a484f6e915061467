//! The job of `peers/table3.py`: the same counts, gold answers and folds, and errand's rankings to compare with.

use std::path::Path;

use anyhow::Result;
use errand::goals::paper::{CrossValidation, Method, Rankers, Settings};
use errand::goals::{Lexicon, Question, Ranking, Splits};
use errand_artifacts::{AtomicFile, Gold, Profile};
use serde_json::{Map, json};

/// Writes the job to `path`. `errand goals eval --splits N` with the paper's methods does the same work.
pub fn write_peer_job(path: &Path, profile: &Profile, gold: &Gold, lexicon: &Lexicon, splits: usize) -> Result<()> {
    let validation = CrossValidation::new(gold.accepted().collect(), Splits { count: splits, ..Splits::default() });
    let rankers = Rankers::new(profile, lexicon.resources(), Settings::default(), validation.questions());
    let column = |(activity, _): &(_, f64)| profile.kept.activities.binary_search(activity).ok();
    let columns = |ranking: &Ranking| Vec::from_iter(ranking.activities.iter().map(column));
    let mut expected = Map::new();
    for method in Method::PAPER {
        let rankings = rankers.rank(method)?.rankings;
        let lists: Vec<Vec<_>> = rankings.iter().map(|fold| fold.iter().map(columns).collect()).collect();
        expected.insert(method.name(), json!(lists));
    }
    let fold = |question: &Question| json!({ "seeds": Vec::from_iter(question.seeds.iter().map(|seed| &seed.location)), "places": question.places });
    let cells = profile.kept.pairs.iter().map(|pair| (pair.location, pair.activity, pair.counts.total()));
    let job = json!({
        "locations": profile.kept.locations,
        "activities": profile.kept.activities,
        "cells": Vec::from_iter(cells),
        "gold": Map::from_iter(gold.accepted().map(|place| (place.location.clone(), json!(place.answers)))),
        "folds": Vec::from_iter(validation.questions().iter().map(fold)),
        "expected": expected,
    });
    Ok(AtomicFile::write(path, serde_json::to_vec(&job)?)?)
}
