//! Another program's answers to the items, graded as they are read.
//!
//! The file is JSON Lines, a line for each item in any order. A line gives `scores` or a `ranking`:
//!
//! ```text
//! {"item": "0-of-3f9a1c2e", "scores": {"eat->nsubj": 0.7, "pay->nsubj": 0.1}}
//! {"item": "1-of-3f9a1c2e", "ranking": ["pay->nsubj", "eat->nsubj"]}
//! ```

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::path::Path;

use errand_formats::Error as FormatError;
use errand_narrative_chains::{Fold, Grade, Grader, Outcome};
use errand_source::Text;
use serde::Deserialize;

use super::items::ItemNames;
use crate::{Context, Error};

const LINE_REMEDY: &str = r#"write {"item": NAME, "scores": {EVENT: NUMBER, …}} with finite numbers, or {"item": NAME, "ranking": [EVENT, …]}, on a line for each item"#;
const ITEM_REMEDY: &str =
    "answer each item of --write-items once, and give the same stories, tests and folds to both runs";

#[derive(Deserialize)]
struct Prediction {
    item: String,
    /// Higher is likelier.
    scores: Option<BTreeMap<String, f64>>,
    /// The likeliest first.
    ranking: Option<Vec<String>>,
}

/// The results of the answers in the file at `path` on the tests of `folds`.
pub(super) fn grade(context: &Context, path: &Path, folds: &[Fold], names: &ItemNames) -> Result<Outcome, Error> {
    let mut grades = context.text(path, |text| read(text, folds, names))?.into_iter();
    let outcome = |fold: &Fold| {
        let grades: Vec<Grade> = grades.by_ref().take(fold.tests.len()).collect();
        let ranks = grades.iter().map(|grade| grade.rank).collect();
        Outcome::new(fold, ranks, grades.iter().filter_map(|grade| grade.credit).collect())
    };
    Ok(folds.iter().map(outcome).collect())
}

/// The grade of every item, in the items' order.
fn read(text: &mut Text, folds: &[Fold], names: &ItemNames) -> Result<Vec<Grade>, FormatError> {
    let file = text.name().clone();
    let fault = |line, problem, remedy| FormatError::Line { file: file.to_string(), line, problem, remedy };
    let graders: Vec<Grader> =
        folds.iter().map(|fold| Grader::new(&fold.training, &fold.tests, fold.choices.as_ref())).collect();
    // The fold of each item, and its index there.
    let places: Vec<(usize, usize)> =
        folds.iter().enumerate().flat_map(|(at, fold)| (0..fold.tests.len()).map(move |test| (at, test))).collect();

    let mut grades: Vec<Option<Grade>> = vec![None; places.len()];
    let (mut number, mut names_an_event) = (0, false);
    for line in BufReader::new(text).lines() {
        number += 1;
        let line = line.map_err(|error| errand_source::Error::io(&file, error))?;
        if line.trim().is_empty() {
            continue;
        }
        let (item, scores) = parse(&line).map_err(|problem| fault(number, problem, LINE_REMEDY))?;
        let Some(position) = names.position(&item).filter(|&position| position < places.len()) else {
            return Err(fault(number, format!("these folds have no item {item:?}"), ITEM_REMEDY));
        };
        let (fold, test) = places[position];
        let vocabulary = &folds[fold].training.chains.events;
        let known = |(event, score): (String, f64)| Some((vocabulary.binary_search(&event).ok()? as u32, score));
        let scores: BTreeMap<u32, f64> = scores.into_iter().filter_map(known).collect();
        names_an_event |= !scores.is_empty();
        if grades[position].replace(graders[fold].grade_scores(test, &scores)).is_some() {
            return Err(fault(number, format!("item {item:?} is answered twice"), ITEM_REMEDY));
        }
    }

    if let Some(first) = grades.iter().position(Option::is_none) {
        let missing = grades.iter().filter(|grade| grade.is_none()).count();
        let problem = format!("{missing} of {} items have no answer, such as {:?}", grades.len(), names.name(first));
        return Err(fault(number.max(1), problem, ITEM_REMEDY));
    }
    if !names_an_event {
        let remedy = "name events as the items do, such as eat->nsubj";
        return Err(FormatError::Nothing { file: file.to_string(), wanted: "event of these stories", remedy });
    }
    Ok(grades.into_iter().flatten().collect())
}

/// The item that `line` answers, and the score of each event that it names.
fn parse(line: &str) -> Result<(String, BTreeMap<String, f64>), String> {
    let prediction: Prediction =
        serde_json::from_str(line).map_err(|error| error.to_string().replace(" line 1 column ", " column "))?;
    let scores = match (prediction.scores, prediction.ranking) {
        (Some(scores), None) => scores,
        // Backwards, so that an event that is listed twice keeps its first place.
        (None, Some(ranking)) => {
            ranking.into_iter().enumerate().rev().map(|(at, event)| (event, -(at as f64))).collect()
        }
        _ => return Err("a line needs either scores or a ranking".into()),
    };
    Ok((prediction.item, scores))
}
