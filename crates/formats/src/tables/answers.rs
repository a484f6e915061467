//! The columns that gold and pair tables share: a place, an activity and a count.

use errand_artifacts::{Activity, Kind, Lemmatiser};
use errand_source::{Source, Text, UTF_8};

use super::counts::Count;
use super::{Column, Row, Table};
use crate::Error;

const LOCATION: &[&str] = &["location", "locations", "place", "places", "loc"];
const ACTIVITY: &[&str] =
    &["activity", "activities", "goal_act", "goal_acts", "goal activity", "goal", "answer", "purpose", "verb"];

pub(super) const HEADER: &str = "the table needs a header with the columns location, activity and, if a row stands \
    for several, count";

/// What a table that starts with `head` holds: goals if it has a `rank` or `score` column, else pairs. `None` means
/// that it has no header of locations and activities.
pub fn kind_of(head: &str) -> Option<Kind> {
    let mut text = Source::memory("", head.as_bytes()).open().ok()?.text(UTF_8);
    let (table, _) = Table::open(&mut text, [LOCATION, ACTIVITY], HEADER).ok()?;
    let ranked = table.column(&["rank", "score"]).is_some();
    Some(if ranked { Kind::Goals } else { Kind::Pairs })
}

/// A table of places and activities.
pub(super) struct Answers<'a> {
    pub(super) table: Table<&'a mut Text>,
    location: Column,
    activity: Column,
    count: Count,
    verb: Option<Column>,
    noun: Option<Column>,
    lemmatiser: Lemmatiser,
}

/// One row of [`Answers`].
pub(super) struct Answer {
    pub(super) row: Row,
    pub(super) location: String,
    pub(super) activity: Activity,
    pub(super) count: u32,
}

impl<'a> Answers<'a> {
    pub(super) fn open(text: &'a mut Text, lemmatiser: Lemmatiser) -> Result<Self, Error> {
        let (table, [location, activity]) = Table::open(text, [LOCATION, ACTIVITY], HEADER)?;
        let (count, verb, noun) = (Count::find(&table), table.column(&["verb"]), table.column(&["noun", "object"]));
        Ok(Self { table, location, activity, count, verb, noun, lemmatiser })
    }

    pub(super) fn next(&mut self) -> Result<Option<Answer>, Error> {
        let Some(row) = self.table.next_row()? else { return Ok(None) };
        let swallows_rows = |column| row.get(column).contains('\n') && row.get(column).contains(['\t', ',', ';']);
        if swallows_rows(self.location) || swallows_rows(self.activity) {
            return Err(self.table.error(&row, "a quote opens here and closes in a later row", "remove both"));
        }
        let Some((location, activity)) = self.as_mined(&row).or_else(|| self.normalised(&row)) else {
            let remedy = "fill in both, or delete the row";
            return Err(self.table.error(&row, "the row lacks a location or an activity", remedy));
        };
        Ok(Some(Answer { count: self.count.of(&self.table, &row)?, row, location, activity }))
    }

    /// The next row whose count is not zero.
    pub(super) fn next_counted(&mut self) -> Result<Option<Answer>, Error> {
        std::iter::from_fn(|| self.next().transpose())
            .find(|row| !matches!(row, Ok(Answer { count: 0, .. })))
            .transpose()
    }

    /// A row whose `verb` and `noun` spell its `activity` holds a parser's lemmas, which rules could only harm.
    fn as_mined(&self, row: &Row) -> Option<(String, Activity)> {
        let lower = |column| Some(row.get(column).to_lowercase()).filter(|cell| !cell.is_empty());
        let verb = lower(self.verb.filter(|&verb| verb != self.activity)?)?;
        let activity = Activity { verb, noun: lower(self.noun?) };
        (activity.to_string() == lower(self.activity)?).then_some((lower(self.location)?, activity))
    }

    fn normalised(&self, row: &Row) -> Option<(String, Activity)> {
        let noun = self.noun.filter(|_| self.verb == Some(self.activity)).map_or("", |noun| row.get(noun));
        let activity = (self.lemmatiser.activity)(&format!("{} {noun}", row.get(self.activity)))?;
        Some(((self.lemmatiser.location)(row.get(self.location)), activity))
            .filter(|(location, _)| !location.is_empty())
    }
}
