//! Measures what the prefilter loses: parses everything in a corpus, and asks of each sentence with a pair
//! whether the prefilter would have passed the words of its match.
//!
//! Usage: `prefilter_recall INPUT [LOCATIONS]`. A sample finds few locations, so give those of the whole corpus.

use std::collections::BTreeMap;
use std::path::PathBuf;

use errand::pairs::{self, Search, Settings};
use errand::prefilter::{Prefilter, Wanted};
use errand::{Context, Corpus};
use errand_artifacts::Ledger;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let paths: Vec<PathBuf> = std::env::args_os().skip(1).map(Into::into).collect();
    let context = Context::default();
    let corpus = Corpus::new(paths.get(..1).ok_or("usage: prefilter_recall INPUT [LOCATIONS]")?, Default::default())?;
    let locations = paths.get(1).map(|path| pairs::locations(&context, path)).transpose()?;
    let found =
        pairs::mine(&context, &corpus, &Settings { search: Search::Everything, locations, ..Default::default() })?
            .value;
    let ledger = found.ledger.ok_or("mined pairs have a ledger")?;
    let prefilter = Prefilter::new(Wanted::Both, &found.locations);

    let mut sentences = BTreeMap::new();
    let counts = |location: u32| found.locations.binary_search(&ledger.locations[location as usize]).is_ok();
    for sighting in ledger.sightings.iter().filter(|sighting| counts(sighting.location)) {
        let tokens = &ledger.text[sighting.text.clone()];
        let plain = |end: usize| tokens[..end].replace(Ledger::JOINER, "");
        let (text, [start, end]) =
            (plain(tokens.len()), [sighting.words.start, sighting.words.end].map(|at| plain(at as usize).len()));
        let passed = prefilter.select(&text).any(|selected| selected.start < end && start < selected.end);
        if !passed {
            eprintln!(
                "missed {} ({}): {}",
                sighting.pattern.name(),
                ledger.locations[sighting.location as usize],
                &text[start..end]
            );
        }
        *sentences.entry((sighting.file, sighting.line, text)).or_insert(true) &= passed;
    }
    let passed = sentences.values().filter(|&&passed| passed).count();
    println!(
        "passed {passed} of {} sentences with a pair: {:.2}%",
        sentences.len(),
        100.0 * passed as f64 / sentences.len() as f64
    );
    Ok(())
}
