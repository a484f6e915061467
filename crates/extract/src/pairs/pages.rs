//! Where a miner keeps its matches: in pages, so that neither growing nor merging copies them.

use errand_artifacts::{Extraction, Origin, Pattern, Sighting, Status, Vocabulary};
use rayon::prelude::*;

/// The names that matches refer to by number.
#[derive(Clone, Default)]
pub(super) struct Names {
    pub locations: Vocabulary,
    /// Activities by their keys.
    pub activities: Vocabulary,
    pub phrases: Vocabulary,
    pub origins: Vocabulary<Origin>,
}

/// For each kind of name, the new number of each old one.
pub(super) struct Renumbering {
    pub locations: Vec<u32>,
    pub activities: Vec<u32>,
    pub phrases: Vec<u32>,
    pub origins: Vec<u32>,
}

impl Names {
    /// Adds the names of `other`, and says what its numbers have become.
    pub(super) fn absorb(&mut self, other: Self) -> Renumbering {
        let Self { locations, activities, phrases, origins } = self;
        let ((locations, activities), (phrases, origins)) = rayon::join(
            || (locations.absorb(other.locations), activities.absorb(other.activities)),
            || (phrases.absorb(other.phrases), origins.absorb(other.origins)),
        );
        Renumbering { locations, activities, phrases, origins }
    }
}

/// Some matches, and the text that they point into.
#[derive(Clone, Default)]
pub(super) struct Page {
    pub sightings: Vec<Sighting>,
    pub text: String,
}

impl Page {
    /// An empty page with room for a little more than this one holds.
    pub(super) fn successor(&self) -> Self {
        let roomy = |length: usize| length + length / 8;
        Self {
            sightings: Vec::with_capacity(roomy(self.sightings.len())),
            text: String::with_capacity(roomy(self.text.len())),
        }
    }

    pub(super) fn renumber(&mut self, numbers: &Renumbering) {
        for sighting in &mut self.sightings {
            sighting.location = numbers.locations[sighting.location as usize];
            sighting.activity = sighting.activity.map(|old| numbers.activities[old as usize]);
            sighting.wording = sighting.wording.map(|old| numbers.phrases[old as usize]);
            sighting.traveller = sighting.traveller.map(|old| numbers.phrases[old as usize]);
            sighting.origin = numbers.origins[sighting.origin as usize];
        }
    }
}

/// A match with its sentence. What sorting and grouping need is repeated here, which saves a cache miss.
#[derive(Clone, Copy)]
pub(super) struct Seen<'a> {
    pub activity: Option<u32>,
    pub pattern: Pattern,
    extraction: Extraction,
    status: Option<Status>,
    pub text: &'a str,
    pub sighting: &'a Sighting,
}

impl Seen<'_> {
    /// Whether the paper's extraction finds it.
    pub(super) fn is_papers(&self) -> bool {
        self.extraction != Extraction::Default
    }

    /// Whether errand's extraction finds it.
    pub(super) fn is_stated(&self) -> bool {
        self.extraction != Extraction::Paper
    }

    /// Whether it is evidence of what is done at its location.
    pub(super) fn is_evidence(&self) -> bool {
        self.is_stated() && self.activity.is_some() && self.status != Some(Status::Denied)
    }
}

/// Whether `sighting` is a trip with a purpose, which shows that its location is somewhere to go.
pub(super) fn finds_location(sighting: &Sighting) -> bool {
    sighting.pattern.finds_locations() && sighting.activity.is_some()
}

/// Each match of `sightings` with its sentence, which is in `text`.
pub(super) fn seen<'a>(sightings: &'a [Sighting], text: &'a str) -> impl Iterator<Item = Seen<'a>> + Clone {
    sightings.iter().map(move |sighting| {
        let &Sighting { activity, pattern, extraction, status, .. } = sighting;
        Seen { activity, pattern, extraction, status, text: &text[sighting.text.clone()], sighting }
    })
}

/// For each location, its matches in an order that depends on their content alone. Within a pair the paper's patterns
/// come first, so the others never displace their sentences as duplicates.
pub(super) fn rows<'a>(matches: impl Iterator<Item = Seen<'a>> + Clone, locations: usize) -> Vec<Vec<Seen<'a>>> {
    let mut lengths = vec![0; locations];
    matches.clone().for_each(|seen| lengths[seen.sighting.location as usize] += 1);
    let mut rows: Vec<_> = lengths.into_iter().map(Vec::with_capacity).collect();
    matches.for_each(|seen| rows[seen.sighting.location as usize].push(seen));

    let main_key = |seen: &Seen| (seen.activity, seen.pattern, seen.text.len());
    let tie_breaker = |seen: &Seen<'a>| {
        let it = seen.sighting;
        let position = (it.words.start, it.words.end, it.origin, it.line, it.offsets);
        (seen.text, position, it.extraction, it.finder, it.status, it.wording, it.traveller, it.phrase)
    };
    rows.par_iter_mut().for_each(|row| {
        row.sort_unstable_by(|a, b| main_key(a).cmp(&main_key(b)).then_with(|| tie_breaker(a).cmp(&tie_breaker(b))));
    });
    rows
}

/// The matches of `rows` on one page, in their order, so that equal corpora give equal bytes.
pub(super) fn gather(rows: &[Vec<Seen>]) -> Page {
    let mut text = String::with_capacity(rows.iter().flatten().map(|seen| seen.text.len()).sum());
    let mut sightings = Vec::with_capacity(rows.iter().map(Vec::len).sum());
    for seen in rows.iter().flatten() {
        sightings.push(Sighting { text: text.len()..text.len() + seen.text.len(), ..seen.sighting.clone() });
        text.push_str(seen.text);
    }
    Page { sightings, text }
}
