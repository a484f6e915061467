//! Events and characters as [`Sheet`]s.

use std::collections::BTreeSet;

use errand_artifacts::{CastRow, Chains, EventRow, fields_beside};

use super::sheet::{Sheet, Value};

/// How many of [`EventRow::COLUMNS`] come before `status`.
const COLUMNS_WITHOUT_STATUS: usize = 8;

impl<'a> Sheet<'a> {
    /// A row for each event: [`EventRow::COLUMNS`], then every field that any document has. Chains that record no
    /// status, as those of a NaChos file do not, have only the columns before it.
    pub fn of_chains(chains: &'a Chains) -> Self {
        let events = chains.stories.iter().flat_map(|story| &story.chains).flat_map(|chain| &chain.events);
        let has_status = events.flat_map(|event| &event.verb).any(|verb| verb.status.is_some());
        let fields =
            chains.stories.iter().flat_map(|story| fields_beside(&EventRow::COLUMNS, &story.fields).into_keys());
        let fields: BTreeSet<String> = fields.collect();
        let mut columns: Vec<String> = EventRow::COLUMNS.map(String::from).into();
        columns.extend(fields.iter().cloned());
        if !has_status {
            columns.truncate(COLUMNS_WITHOUT_STATUS);
        }
        let width = columns.len();
        let rows = chains.event_rows().map(move |mut row| {
            let text = |text: Option<String>| text.map_or(Value::Missing, Value::text);
            let whole = |number: Option<u64>| number.map_or(Value::Missing, Value::Whole);
            let mut cells = vec![
                Value::text(row.document),
                Value::Whole(row.chain),
                text(row.participant),
                Value::Whole(row.position),
                Value::text(row.event),
                whole(row.relevant.map(u64::from)),
                whole(row.sentence),
                whole(row.token),
                row.status.map_or(Value::Missing, |status| Value::text(status.name())),
                whole(row.start),
                whole(row.end),
                text(row.particle),
                Value::Arguments(row.arguments),
                text(row.text),
            ];
            cells.extend(fields.iter().map(|field| text(row.fields.remove(field))));
            cells.truncate(width);
            cells
        });
        Self::new(columns, 5, rows)
    }

    /// A row for each character: `document`, `name`, `mentions`, `other_names`.
    pub fn of_cast(cast: &'a [CastRow]) -> Self {
        let rows = cast.iter().map(|row| {
            vec![
                Value::text(&row.document),
                Value::text(&row.name),
                Value::whole(row.mentions),
                Value::Names(&row.other_names),
            ]
        });
        Self::new(["document", "name", "mentions", "other_names"], 4, rows)
    }
}
