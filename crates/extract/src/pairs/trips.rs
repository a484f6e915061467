//! The matches of a ledger as rows that say who goes where in which document.

use std::ptr;

use errand_artifacts::{Ledger, Pattern, Trip};
use foldhash::HashSet;

use super::pages::{self, Seen};
use super::{excerpt, tally};

/// Every trip, and every stay at a location that a trip with a purpose leads to, in the order of the text. A trip with
/// several purposes has a row for each. Only the places that `wanted` accepts are listed.
///
/// The rows of one pair that are [`counted`](Trip::counted) are exactly the sentences behind its count.
pub fn trips(ledger: &Ledger, wanted: impl Fn(&str) -> bool) -> impl Iterator<Item = Trip> {
    let is_wanted: Vec<bool> = ledger.locations.iter().map(|name| wanted(name)).collect();
    let matches =
        pages::seen(&ledger.sightings, &ledger.text).filter(|seen| is_wanted[seen.sighting.location as usize]);
    let rows = pages::rows(matches, ledger.locations.len());
    let groups = tally::groups(ledger, &rows, |seen| seen.is_evidence());
    let counted: HashSet<_> = groups.iter().flatten().map(|seen| ptr::from_ref(seen.sighting)).collect();

    let mut listed = Vec::new();
    for row in &rows {
        let is_destination = tally::is_destination(ledger, row);
        let stated = row.iter().filter(|seen| seen.is_stated() && (is_destination || seen.pattern.finds_locations()));
        listed.extend(stated.map(|seen| (*seen, counted.contains(&ptr::from_ref(seen.sighting)))));
    }
    listed.sort_by_key(|(Seen { sighting: it, .. }, _)| {
        (&ledger.origins[it.origin as usize].file, it.line, it.origin, it.offsets, it.words.start)
    });
    listed.into_iter().map(|(seen, counted)| row(ledger, seen, counted))
}

fn row(ledger: &Ledger, Seen { sighting, text, .. }: Seen, counted: bool) -> Trip {
    let origin = &ledger.origins[sighting.origin as usize];
    let phrase = |number: u32| ledger.phrases[number as usize].clone();
    let pattern = match (sighting.activity, sighting.finder) {
        (None, _) if sighting.pattern == Pattern::BeAt => "stay",
        (None, _) => "trip",
        (_, Some(finder)) => &ledger.finders[finder as usize],
        (_, None) => sighting.pattern.name(),
    };
    let code_points = |end: u32| text[..end as usize].chars().filter(|&c| c != Ledger::JOINER).count();
    let sentence = excerpt::plain(text);
    let match_end = text[..sighting.words.end as usize].trim_end().len() as u32;
    Trip {
        document: origin.id.clone(),
        start: sighting.offsets.map(|offsets| offsets.start),
        end: sighting.offsets.map(|offsets| offsets.end),
        place: ledger.locations[sighting.location as usize].clone(),
        activity: sighting.activity.map(|activity| ledger.activities[activity as usize].to_string()),
        wording: sighting.wording.map(phrase),
        pattern: pattern.to_owned(),
        traveller: sighting.traveller.map(phrase),
        status: sighting.status,
        counted,
        sentence,
        match_start: code_points(sighting.words.start),
        match_end: code_points(match_end),
        file: origin.file.to_string(),
        line: sighting.line,
        fields: errand_artifacts::fields_beside(&Trip::COLUMNS, &origin.fields),
    }
}
