//! Artifacts of every kind. The last eight bytes become the checksum, so that the body is reached.
#![no_main]

use errand_artifacts::{Artifact, Chains, Goals, Pairs, Profile, Stored};
use errand_narrative_chains::NachosModel;
use errand_scripts::ScriptModel;

/// What loads must also save.
fn load<T: Artifact>(bytes: &[u8]) -> Option<T> {
    let stored = Stored::<T>::from_bytes(bytes).ok()?;
    stored.to_bytes().expect("a loaded artifact can be saved");
    Some(stored.value)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    load::<Chains>(bytes);
    let content = &bytes[..bytes.len().saturating_sub(8)];
    let bytes = [content, &xxhash_rust::xxh3::xxh3_64(content).to_le_bytes()].concat();
    load::<Pairs>(&bytes).map(|pairs| pairs.rows().count());
    load::<Profile>(&bytes).map(|profile| profile.kept.rows().count() + profile.all.rows().count());
    load::<Goals>(&bytes).map(|goals| goals.places().count());
    load::<Chains>(&bytes).map(|chains| errand_formats::nachos::write_chains(&chains, std::io::sink()));
    load::<NachosModel>(&bytes);
    load::<ScriptModel>(&bytes);
});
