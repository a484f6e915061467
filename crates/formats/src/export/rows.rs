//! The columns of each artifact's [`Sheet`]. Ranks and positions are counted from 1.

use std::borrow::Cow;

use errand_artifacts::{Counts, Goals, GoalsKind, Pair, Pairs, Pattern, RankedActivity};

use super::sheet::{Sheet, Value};

impl<'a> Sheet<'a> {
    /// A row for each pair: `location`, `activity`, `count`, a count for each pattern, `documents`, `files`, `verb`,
    /// `noun`; then `wording`, if the pairs know it, and a count for each of the user's own patterns.
    pub fn of_pairs(pairs: &'a Pairs) -> Self {
        let rows = pairs.pairs.iter().map(|Pair { location, activity, counts, .. }| {
            let (location, activity) = (&pairs.locations[*location as usize], &pairs.activities[*activity as usize]);
            let first = [Value::text(location), Value::text(activity.to_string())];
            let mut row = with_counts(first, counts, &activity.verb, activity.noun.as_ref());
            row.extend(pairs.wordings.is_some().then(|| Value::text(pairs.wording(location, activity))));
            for own in pairs.own_patterns.values() {
                row.push(Value::whole(own.get(&(location.clone(), activity.clone())).copied().unwrap_or(0)));
            }
            row
        });
        let mut columns: Vec<&str> = with_count_columns(&["location", "activity"]);
        columns.extend(pairs.wordings.is_some().then_some("wording"));
        columns.extend(pairs.own_patterns.keys().map(String::as_str));
        Self::new(columns, 3, rows)
    }

    /// A row for each ranked activity: `location`, `rank`, `activity`, `score`, then the columns of
    /// [`of_pairs`](Self::of_pairs) from `count` to `noun`. Rankings that were not imported also have `wording`, `basis`
    /// (`stated`, `mentioned`, `model-written` or `guess`), `purposes` and `mentions`.
    pub fn of_goals(goals: &'a Goals) -> Self {
        let knows_basis = goals.kind() != GoalsKind::Imported;
        let rows = goals.places().zip(goals.names()).flat_map(move |(place, name)| {
            place.ranked.into_iter().enumerate().map(move |(rank, answer)| {
                let basis: &str = answer.basis().into();
                let RankedActivity { activity, wording, score, counts, .. } = answer;
                let first =
                    [Value::text(name), Value::nth(rank), Value::text(activity.to_string()), Value::Real(score)];
                let mut row = with_counts(first, &counts, activity.verb, activity.noun);
                if knows_basis {
                    row.extend([Value::text(wording), Value::text(basis)]);
                    row.extend([counts.purposes(), counts.mentions()].map(Value::Whole));
                }
                row
            })
        });
        let mut columns = with_count_columns(&["location", "rank", "activity", "score"]);
        if knows_basis {
            columns.extend(["wording", "basis", "purposes", "mentions"]);
        }
        Self::new(columns, 5, rows)
    }
}

fn with_count_columns(first: &[&'static str]) -> Vec<&'static str> {
    [first, &["count"], &Pattern::ALL.map(Pattern::name), &["documents", "files", "verb", "noun"]].concat()
}

fn with_counts<'a, const N: usize, S: Into<Cow<'a, str>>>(
    first: [Value<'a>; N],
    counts: &Counts,
    verb: S,
    noun: Option<S>,
) -> Vec<Value<'a>> {
    let mut row = Vec::with_capacity(N + Pattern::ALL.len() + 6);
    row.extend(first);
    row.push(Value::whole(counts.total()));
    row.extend(counts.by_pattern.map(Value::whole));
    row.extend([counts.documents, counts.files].map(Value::whole));
    row.extend([Value::text(verb), noun.map_or(Value::Missing, Value::text)]);
    row
}
