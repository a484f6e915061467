//! From every match of a corpus to its counts: locations that no trip leads to go, then denials, then duplicates.

use std::collections::BTreeMap;

use errand_artifacts::{Activity, Counts, Evidence, Funnel, Ledger, Pair, Pairs, PaperPairs, Pattern};
use rayon::prelude::*;

use super::duplicates::Filter;
use super::pages::{self, Seen};
use super::{excerpt, usage, wordings};

/// The sentences kept with each pair. The ledger has them all.
pub(super) const SAMPLES: usize = 3;

/// The matches that are counted for one pair. It is never empty.
pub(super) type Group<'a> = Vec<&'a Seen<'a>>;

/// Whether activities count at the location of `row`, which holds all its matches.
pub(super) fn is_destination(ledger: &Ledger, row: &[Seen]) -> bool {
    let is_known = |seen: &Seen| ledger.known.contains(&ledger.locations[seen.sighting.location as usize]);
    row.iter().any(|seen| pages::finds_location(seen.sighting)) || row.first().is_some_and(is_known)
}

/// For each pair at a destination, those of its matches that `counts` accepts and that are no near-duplicates.
pub(super) fn groups<'a>(ledger: &Ledger, rows: &'a [Vec<Seen<'a>>], counts: fn(&Seen) -> bool) -> Vec<Group<'a>> {
    let destinations = rows.par_iter().filter(|row| is_destination(ledger, row));
    let pairs = destinations.flat_map_iter(|row| row.chunk_by(|a, b| a.activity == b.activity));
    let originals = pairs.map_init(Filter::default, |filter, matches| {
        let mut group: Group = matches.iter().filter(|seen| counts(seen)).collect();
        filter.keep_originals(ledger.settings.duplicates, &mut group);
        group
    });
    originals.filter(|group| !group.is_empty()).collect()
}

/// Counts the matches in `rows`, whose names are in `ledger`, keeping up to `samples` sentences for each pair.
pub(super) fn count(ledger: &Ledger, rows: &[Vec<Seen>], samples: usize) -> (Pairs, Funnel) {
    let groups = groups(ledger, rows, |seen| seen.is_evidence());
    let pairs = groups.par_iter().map(|group| pair(ledger, group, samples)).collect();
    let mut pairs = Pairs::compact(&ledger.locations, &ledger.activities, pairs);
    pairs.wordings = Some(wordings::commonest(ledger, &groups));
    pairs.own_patterns = own_patterns(ledger, &groups);
    for location in groups.chunk_by(|a, b| a[0].sighting.location == b[0].sighting.location) {
        let location = location[0][0].sighting.location as usize;
        pairs.usage.insert(ledger.locations[location].clone(), usage::of(&rows[location]));
    }
    let funnel = funnel(ledger, rows, &pairs);
    (pairs, funnel)
}

/// Counts the matches of the paper's extraction.
pub(super) fn count_as_paper(ledger: &Ledger, rows: &[Vec<Seen>]) -> PaperPairs {
    let groups = groups(ledger, rows, |seen| seen.is_papers() && seen.activity.is_some());
    let has_go_to = |row: &&[Group]| row.iter().any(|group| group[0].pattern == Pattern::GoTo);
    let rows = groups.chunk_by(|a, b| a[0].sighting.location == b[0].sighting.location).filter(has_go_to);
    let pairs = rows.flatten().map(|group| pair(ledger, group, 0)).collect();
    let Pairs { locations, activities, pairs, .. } = Pairs::compact(&ledger.locations, &ledger.activities, pairs);
    PaperPairs { locations, activities, pairs }
}

fn pair(ledger: &Ledger, group: &Group, samples: usize) -> Pair {
    let mut counts = Counts::default();
    group.iter().for_each(|seen| counts.by_pattern[seen.pattern as usize] += 1);
    // Origins are sorted by file, so the documents of one file are neighbours.
    let mut origins: Vec<usize> = group.iter().map(|seen| seen.sighting.origin as usize).collect();
    origins.sort_unstable();
    origins.dedup();
    counts.documents = origins.len() as u32;
    counts.files = origins.chunk_by(|&a, &b| ledger.origins[a].file == ledger.origins[b].file).count() as u32;
    let (location, activity) = (group[0].sighting.location, group[0].activity.unwrap_or_default());
    Pair { location, activity, counts, samples: best_sentences(ledger, group, samples) }
}

/// Up to `most` different sentences. Those that state a purpose come first, and the group's order puts short ones first.
fn best_sentences(ledger: &Ledger, group: &Group, most: usize) -> Vec<Evidence> {
    let trips = group.iter().filter(|seen| seen.pattern.finds_locations());
    let stays = group.iter().filter(|seen| !seen.pattern.finds_locations());
    let mut best: Vec<Evidence> = Vec::with_capacity(most.min(group.len()));
    for Seen { text, sighting, .. } in trips.chain(stays) {
        if best.len() == most {
            break;
        }
        let text = excerpt::plain(text);
        if best.iter().all(|other| other.text != text) {
            best.push(Evidence {
                file: ledger.origins[sighting.origin as usize].file.clone(),
                line: sighting.line,
                text,
            });
        }
    }
    best
}

/// The count of each pair for each of the user's own patterns.
fn own_patterns(ledger: &Ledger, groups: &[Group]) -> BTreeMap<String, BTreeMap<(String, Activity), u32>> {
    let mut patterns: BTreeMap<_, _> = ledger.finders.iter().map(|name| (name.clone(), BTreeMap::new())).collect();
    for seen in groups.iter().flatten().filter(|seen| seen.pattern == Pattern::Custom) {
        let Some((finder, activity)) = seen.sighting.finder.zip(seen.activity) else { continue };
        let pair =
            (ledger.locations[seen.sighting.location as usize].clone(), ledger.activities[activity as usize].clone());
        *patterns.entry(ledger.finders[finder as usize].clone()).or_default().entry(pair).or_insert(0) += 1;
    }
    patterns
}

/// What each step kept.
fn funnel(ledger: &Ledger, rows: &[Vec<Seen>], pairs: &Pairs) -> Funnel {
    let mut by_pattern = [0; Pattern::ALL.len()];
    let (mut bare_trips, mut at_destinations, mut not_denied) = (0, 0, 0);
    for row in rows {
        let is_destination = is_destination(ledger, row);
        for seen in row.iter().filter(|seen| seen.is_stated()) {
            if seen.activity.is_some() {
                by_pattern[seen.pattern as usize] += 1;
                at_destinations += u64::from(is_destination);
                not_denied += u64::from(is_destination && seen.is_evidence());
            } else if seen.pattern.finds_locations() {
                bare_trips += 1;
            }
        }
    }

    let mut funnel = Funnel::default();
    funnel.count("documents", ledger.documents);
    funnel.count("sentences", ledger.sentences);
    funnel.count("trips with no purpose", bare_trips);
    for (pattern, count) in Pattern::ALL.into_iter().zip(by_pattern) {
        if count > 0 || Pattern::PAPER.contains(&pattern) {
            funnel.count(format!("matches of \"{pattern}\""), count);
        }
    }
    funnel.filter("matches at a location that someone goes to", at_destinations, by_pattern.iter().sum());
    funnel.filter("matches that the text does not deny", not_denied, at_destinations);
    let counted = pairs.pairs.iter().map(|pair| pair.counts.total()).sum();
    funnel.filter("matches that are not near-duplicates", counted, not_denied);
    funnel.count("distinct locations", pairs.locations.len() as u64);
    funnel.count("distinct activities", pairs.activities.len() as u64);
    funnel.count("distinct pairs", pairs.pairs.len() as u64);
    funnel
}
