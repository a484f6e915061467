//! How SmolLM2-135M (Apache-2.0) goes on from "People go to the bakery to".
//!
//! Only `cargo xtask knowledge` uses this, and only with its feature `language-model`; errand itself never runs the
//! model. A beam search finds the likely continuations with their probabilities. They do not depend on any corpus, so
//! they are kept in a file and each place is computed once.

#![forbid(unsafe_code)]

mod llama;
mod search;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;

use errand_hub::{Hub, ModelFile, Snapshot};
use tokenizers::Tokenizer;

use self::llama::Llama;
use self::search::Search;

/// Why the model could not be run.
pub type Error = Box<dyn std::error::Error + Send + Sync>;

/// The name of a place, and for a rare one its definition, which the model reads first.
pub type Place<'a> = (&'a str, Option<&'a str>);

/// Ways of going on, of which none is the start of another, each with its log-probability.
pub type Continuations = Vec<(String, f32)>;

const SNAPSHOT: Snapshot<'static> = Snapshot {
    repository: "HuggingFaceTB/SmolLM2-135M",
    revision: "93efa2f097d58c2a74874c7e644dbc9b0cee75a2",
    files: &[
        ModelFile::pinned("tokenizer.json", "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c"),
        ModelFile::pinned("model.safetensors", "80521b40281d6ce74e35c9282c22539e75aa0ac8578892b2a59955ef78d55da1"),
    ],
};

/// The places that are searched together.
const BATCH: usize = 32;

/// The continuations for each of `places`, and for any other place in the file `cache`. Those that it lacks are computed
/// and added to it, and `progress` hears how many are left.
pub fn continuations(
    places: &[Place],
    cache: &Path,
    progress: impl Fn(usize),
) -> Result<BTreeMap<String, Continuations>, Error> {
    let mut file = File::options().read(true).append(true).create(true).open(cache)?;
    let mut text = String::new();
    file.read_to_string(&mut text)?;
    let mut found = BTreeMap::new();
    for (number, line) in (1..).zip(text.split_inclusive('\n')) {
        let damaged = || format!("{}:{number}: this line is damaged; delete it", cache.display());
        let (place, continuations) = read_line(line).ok_or_else(damaged)?;
        found.insert(place, continuations);
    }

    let missing: Vec<Place> = places.iter().copied().filter(|&(place, _)| !found.contains_key(place)).collect();
    if missing.is_empty() {
        return Ok(found);
    }
    let folder = Hub::from_env()?.fetch(&SNAPSHOT, &mut |_| ())?;
    let model = Llama::new(&fs::read(folder.join("model.safetensors"))?)?;
    let search = Search::new(model, Tokenizer::from_file(folder.join("tokenizer.json"))?)?;
    for (done, batch) in missing.chunks(BATCH).enumerate() {
        progress(missing.len() - done * BATCH);
        for (&(place, _), continuations) in batch.iter().zip(search.continuations(batch)?) {
            let fields: String = continuations.iter().map(|(text, score)| format!("\t{text}\t{score}")).collect();
            file.write_all(format!("{place}{fields}\n").as_bytes())?;
            found.insert(place.into(), continuations);
        }
    }
    Ok(found)
}

/// A line of the cache is a place, then each text and its log-probability, with tabs between them.
fn read_line(line: &str) -> Option<(String, Continuations)> {
    let fields: Vec<&str> = line.strip_suffix('\n')?.split('\t').collect();
    let (pairs, []) = fields[1..].as_chunks() else { return None };
    let continuations = pairs.iter().map(|&[text, score]| Some((text.into(), score.parse().ok()?)));
    Some((fields[0].into(), continuations.collect::<Option<_>>()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[ignore = "downloads the model, 270 MB"]
    fn the_model_knows_what_a_library_is_for_and_the_cache_gives_it_back() {
        let folder = tempfile::tempdir().unwrap();
        let cache = folder.path().join("cache.tsv");
        let found = continuations(&[("library", None)], &cache, |_| ()).unwrap();
        let chance: f32 = found["library"].iter().map(|(_, score)| score.exp()).sum();
        assert!(found["library"][0].0 == "read a book." && chance <= 1.0, "{found:?}");
        assert_eq!(continuations(&[("library", None)], &cache, |_| panic!("it is cached")).unwrap(), found);
    }
}
