//! Ranked activities as a table, from an export or from a user's own ranker.

use std::collections::{BTreeMap, BTreeSet};

use errand_artifacts::{Basis, Goals, GoalsKind, Lemmatiser, PlaceGoals, RankedActivity};
use errand_source::Text;

use super::Column;
use super::answers::{Answer, Answers, HEADER};
use super::counts::{Count, CountColumns};
use crate::Error;

/// The rows of one place, each with its rank, or 0 if the table has none.
type Rows = Vec<(u32, RankedActivity)>;

/// Reads a ranking. A place's activities go by `rank`, then by falling `score`, then by name; in a table that has
/// neither column, they go by row. A repeated one keeps its best position. Without a `score` column the score is
/// 1 / position. A table has no similar places or sentences.
pub fn read_goals(text: &mut Text, lemmatiser: Lemmatiser) -> Result<Goals, Error> {
    let mut by_fold = read(Answers::open(text, lemmatiser)?, None)?;
    Ok(by_fold.remove(&None).unwrap_or_default())
}

/// Reads a ranking for each number in the column `fold`. A table without that column gives one, under `None`.
pub fn read_goals_by_fold(text: &mut Text, lemmatiser: Lemmatiser) -> Result<BTreeMap<Option<u32>, Goals>, Error> {
    let answers = Answers::open(text, lemmatiser)?;
    let folds = answers.table.column(&["fold"]);
    read(answers, folds)
}

fn read(mut answers: Answers, folds: Option<Column>) -> Result<BTreeMap<Option<u32>, Goals>, Error> {
    let (ranks, scores) = (answers.table.column(&["rank"]), answers.table.column(&["score"]));
    let (wordings, bases) = (answers.table.column(&["wording"]), answers.table.column(&["basis"]));
    let (counted, columns) = (Count::find(&answers.table).exists(), CountColumns::find(&answers.table));
    let mut by_fold = BTreeMap::<Option<u32>, BTreeMap<String, Rows>>::new();
    while let Some(Answer { row, location, activity, count }) = answers.next()? {
        let table = &answers.table;
        let score = scores.map_or(Ok(0.0), |column| {
            let score = row.get(column).replace(',', ".").parse().ok().filter(|score: &f64| score.is_finite());
            score.ok_or_else(|| table.error(&row, format!("{:?} is not a score", row.get(column)), "write a number"))
        })?;
        let counts = columns.of(table, &row, if counted { count } else { 0 })?;
        let rank = ranks.map_or(Ok(0), |column| table.number(&row, column))?;
        let fold = folds.map(|column| table.number(&row, column)).transpose()?;
        let mut answer = RankedActivity { counts, ..RankedActivity::new(activity, score) };
        if let Some(wording) = wordings.map(|column| row.get(column)).filter(|wording| !wording.is_empty()) {
            answer.wording = wording.into();
        }
        answer.model_written = bases.is_some_and(|column| row.get(column) == <&str>::from(Basis::ModelWritten));
        by_fold.entry(fold).or_default().entry(location).or_default().push((rank, answer));
    }
    if by_fold.is_empty() {
        return Err(answers.table.nothing("ranked activities", HEADER));
    }

    let place = |(location, mut rows): (String, Rows)| {
        if ranks.is_some() || scores.is_some() {
            rows.sort_by(|(a_rank, a), (b_rank, b)| {
                a_rank.cmp(b_rank).then(b.score.total_cmp(&a.score)).then_with(|| a.activity.cmp(&b.activity))
            });
        }
        let mut seen = BTreeSet::new();
        let mut ranked: Vec<_> = rows.into_iter().map(|(_, answer)| answer).collect();
        ranked.retain(|answer| seen.insert(answer.activity.clone()));
        if scores.is_none() {
            for (position, answer) in (1..).zip(&mut ranked) {
                answer.score = f64::from(position).recip();
            }
        }
        PlaceGoals { location, ranked, ..PlaceGoals::default() }
    };
    let goals = |places: BTreeMap<String, Rows>| {
        Goals::new(GoalsKind::Imported, &places.into_iter().map(place).collect::<Vec<_>>(), &[])
    };
    Ok(by_fold.into_iter().map(|(fold, places)| (fold, goals(places))).collect())
}
