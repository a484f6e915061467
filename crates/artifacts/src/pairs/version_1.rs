//! The layout of pairs in format 1, frozen.
//!
//! Format 1 had one extraction, which kept every match, so its counts serve the paper's methods as they are.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use serde::Deserialize;

use super::{Extraction, Ledger, Mining, Origin, Pair, Pairs, PlacePhrase, Sighting};
use crate::{Activity, Pattern, Vocabulary};

/// [`Pairs`] as format 1 stored them, alone or within another artifact.
#[derive(Debug, Deserialize)]
pub struct PairsVersion1 {
    locations: Vec<String>,
    activities: Vec<Activity>,
    pairs: Vec<Pair>,
    ledger: Option<OldLedger>,
}

#[derive(Debug, Deserialize)]
struct OldLedger {
    settings: Mining,
    documents: u64,
    sentences: u64,
    known: BTreeSet<String>,
    locations: Vec<String>,
    activities: Vec<Activity>,
    files: Vec<Arc<str>>,
    text: String,
    sightings: Vec<OldSighting>,
}

#[derive(Debug, Deserialize)]
struct OldSighting {
    location: u32,
    activity: u32,
    pattern: Pattern,
    file: u32,
    line: u64,
    /// A hash of the document's name.
    document: u64,
    text: Range<usize>,
    words: Range<u32>,
}

impl From<PairsVersion1> for Pairs {
    fn from(PairsVersion1 { locations, activities, pairs, ledger }: PairsVersion1) -> Self {
        Self { locations, activities, pairs, ledger: ledger.map(Ledger::from), ..Self::default() }
    }
}

impl From<OldLedger> for Ledger {
    fn from(old: OldLedger) -> Self {
        let OldLedger { settings, documents, sentences, known, locations, activities, files, text, sightings } = old;
        let mut origins = Vocabulary::default();
        let convert = |old: OldSighting| {
            // The name of the document was not kept, so its hash stands in for it.
            let origin = |file: &Arc<str>| Origin {
                file: file.clone(),
                id: format!("{:016x}", old.document),
                fields: BTreeMap::new(),
            };
            Sighting {
                location: old.location,
                activity: Some(old.activity),
                wording: None,
                traveller: None,
                pattern: old.pattern,
                finder: None,
                extraction: if Pattern::PAPER.contains(&old.pattern) { Extraction::Both } else { Extraction::Default },
                status: None,
                phrase: PlacePhrase::default(),
                // A file that is out of range stays so, for validation to refuse.
                origin: files.get(old.file as usize).map_or(u32::MAX, |file| origins.id(&origin(file))),
                line: old.line,
                offsets: None,
                text: old.text,
                words: old.words,
            }
        };
        let mut sightings: Vec<_> = sightings.into_iter().map(convert).collect();
        let (origins, positions) = origins.into_sorted();
        for sighting in &mut sightings {
            sighting.origin = positions.get(sighting.origin as usize).copied().unwrap_or(u32::MAX);
        }
        Self {
            settings,
            documents,
            sentences,
            known,
            locations,
            activities,
            origins,
            text,
            sightings,
            ..Self::default()
        }
    }
}
