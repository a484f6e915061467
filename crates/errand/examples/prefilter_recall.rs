//! Measures what the prefilter loses: parses everything in a corpus, and asks of each sentence with a trip or a stay
//! whether the prefilter would have passed the words of its match.
//!
//! Usage: `prefilter_recall INPUT [LOCATIONS]`. A sample finds few locations, so give those of the whole corpus.

use std::collections::BTreeMap;
use std::path::PathBuf;

use errand::corpus::Selection;
use errand::pairs::{self, Likely, Search, Settings};
use errand::{Context, Corpus};
use errand_artifacts::{Extraction, Ledger};
use errand_extract::pairs::{Prefilter, Wanted, destinations};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let paths: Vec<PathBuf> = std::env::args_os().skip(1).map(Into::into).collect();
    let context = Context::default();
    let corpus = Corpus::new(paths.get(..1).ok_or("usage: prefilter_recall INPUT [LOCATIONS]")?, Default::default())?;
    let locations = paths.get(1).map(|path| pairs::locations(&context, path)).transpose()?;
    let found =
        pairs::mine(&context, &corpus, &Settings { search: Search::Everything, locations, ..Default::default() })?
            .value;
    let ledger = found.ledger.ok_or("mined pairs have a ledger")?;
    let locations = destinations(&ledger);
    let prefilter = Likely(Prefilter::new(Wanted::Both, &locations, &[]));

    let mut sentences = BTreeMap::new();
    for sighting in &ledger.sightings {
        let is_listed = sighting.pattern.finds_locations()
            || locations.binary_search(&ledger.locations[sighting.location as usize]).is_ok();
        if !is_listed || sighting.extraction == Extraction::Paper {
            continue;
        }
        let tokens = &ledger.text[sighting.text.clone()];
        let plain = |end: usize| tokens[..end].replace(Ledger::JOINER, "");
        let (text, [start, end]) =
            (plain(tokens.len()), [sighting.words.start, sighting.words.end].map(|at| plain(at as usize).len()));
        let passed = prefilter.select(&text).iter().any(|selected| selected.start < end && start < selected.end);
        if !passed {
            eprintln!(
                "missed {} ({}): {}",
                sighting.pattern.name(),
                ledger.locations[sighting.location as usize],
                &text[start..end]
            );
        }
        *sentences.entry((sighting.origin, sighting.line, text)).or_insert(true) &= passed;
    }
    let passed = sentences.values().filter(|&&passed| passed).count();
    println!(
        "passed {passed} of {} sentences with a trip or a stay: {:.2}%",
        sentences.len(),
        100.0 * passed as f64 / sentences.len() as f64
    );
    Ok(())
}
