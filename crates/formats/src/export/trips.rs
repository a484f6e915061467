//! Trips as a [`Sheet`].

use std::collections::BTreeSet;

use errand_artifacts::Trip;

use super::sheet::{Sheet, Value};

impl<'a> Sheet<'a> {
    /// A row for each trip: [`Trip::COLUMNS`], then every field that any of their documents has.
    pub fn of_trips(trips: &'a [Trip]) -> Self {
        let fields: BTreeSet<&str> = trips.iter().flat_map(|trip| trip.fields.keys().map(String::as_str)).collect();
        let columns: Vec<&str> = Trip::COLUMNS.into_iter().chain(fields.iter().copied()).collect();
        let text = |text: Option<&'a String>| text.map_or(Value::Missing, Value::text);
        let rows = trips.iter().map(move |trip| {
            let mut row = vec![
                Value::text(&trip.document),
                trip.start.map_or(Value::Missing, Value::Whole),
                trip.end.map_or(Value::Missing, Value::Whole),
                Value::text(&trip.place),
                text(trip.activity.as_ref()),
                text(trip.wording.as_ref()),
                Value::text(&trip.pattern),
                text(trip.traveller.as_ref()),
                trip.status.map_or(Value::Missing, |status| Value::text(status.name())),
                Value::Flag(trip.counted),
                Value::text(&trip.sentence),
                Value::whole(trip.match_start as u64),
                Value::whole(trip.match_end as u64),
                Value::text(&trip.file),
                Value::Whole(trip.line),
            ];
            row.extend(fields.iter().map(|&field| text(trip.fields.get(field))));
            row
        });
        Self::new(columns, 5, rows)
    }
}
