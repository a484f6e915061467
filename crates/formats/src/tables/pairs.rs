//! Location/activity counts as a table. It keeps the counts and wordings, but no sentences, nothing that a merge
//! needs and not the paper's own counts.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use errand_artifacts::{Activity, Counts, Lemmatiser, Pair, Pairs, Wordings};
use errand_source::Text;

use super::answers::{Answer, Answers, HEADER};
use super::counts::CountColumns;
use crate::Error;
use crate::export::Sheet;

/// Writes [`Sheet::of_pairs`] as a table. The separator is a tab or a comma.
pub fn write_pairs(pairs: &Pairs, separator: char, out: impl Write) -> io::Result<()> {
    Sheet::of_pairs(pairs).write_table(separator, out)
}

/// Reads what [`write_pairs`] wrote, or a user's table, whose places and activities are lemmatised. Equal pairs are
/// added up. Without pattern columns, every count is one of "go to X to Y".
pub fn read_pairs(text: &mut Text, lemmatiser: Lemmatiser) -> Result<Pairs, Error> {
    let mut answers = Answers::open(text, lemmatiser)?;
    let columns = CountColumns::find(&answers.table);
    let mut cells = BTreeMap::<(String, Activity), Counts>::new();
    let wording_column = answers.table.column(&["wording"]);
    let mut wordings = Wordings::default();
    while let Some(Answer { row, location, activity, count }) = answers.next_counted()? {
        if let Some(wording) = wording_column.map(|column| row.get(column)).filter(|wording| !wording.is_empty()) {
            wordings.by_location.entry(location.clone()).or_default().insert(activity.clone(), wording.into());
        }
        let (new, sum) = (columns.of(&answers.table, &row, count)?, cells.entry((location, activity)).or_default());
        sum.by_pattern = std::array::from_fn(|at| sum.by_pattern[at].saturating_add(new.by_pattern[at]));
        sum.documents = sum.documents.saturating_add(new.documents);
        sum.files = sum.files.saturating_add(new.files);
    }
    if cells.is_empty() {
        return Err(answers.table.nothing("pairs", HEADER));
    }
    // An activity's wording at large is that of the place where it was seen most.
    let mut by_count: Vec<_> = cells.iter().collect();
    by_count.sort_by_key(|(_, counts)| counts.total());
    for ((location, activity), _) in by_count {
        if let Some(wording) = wordings.by_location.get(location).and_then(|here| here.get(activity)) {
            wordings.anywhere.insert(activity.clone(), wording.clone());
        }
    }
    let wordings = wording_column.map(|_| wordings);
    let (locations, activities): (BTreeSet<_>, BTreeSet<_>) = cells.keys().map(|(l, a)| (l, a)).unzip();
    let locations: Vec<String> = locations.into_iter().cloned().collect();
    let activities: Vec<Activity> = activities.into_iter().cloned().collect();
    let pairs = cells.into_iter().map(|((location, activity), counts)| Pair {
        location: locations.partition_point(|other| *other < location) as u32,
        activity: activities.partition_point(|other| *other < activity) as u32,
        counts,
        samples: Vec::new(),
    });
    Ok(Pairs { pairs: pairs.collect(), locations, activities, wordings, ..Pairs::default() })
}
