//! From pairs to ranked goal activities: [`profile`], then [`learn`] or [`evaluate`], then [`look_up`].

mod evaluate;
mod learn;
mod lexicon;
mod look_up;
mod remarks;

use std::path::Path;

use errand_artifacts::{Funnel, Goals, Gold, GoldPlace, Pairs, Profile, Provenance, Stored};
use errand_formats::tables;
pub use errand_goal_acts::{Merged, Method, Settings, Splits, merge_synonyms};
pub use errand_profile_matrix::{Filters, Regions};
use errand_source::Source;
use xxhash_rust::xxh3::xxh3_64;

pub use self::evaluate::{Evaluation, Protocol, Scored, evaluate, score};
pub use self::learn::{DEPTH, learn};
pub use self::lexicon::{Lexicon, Vectors};
pub use self::look_up::{Nearness, Reply, look_up};
use crate::Context;

/// Why goals cannot be learned or scored.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file cannot be read.
    #[error(transparent)]
    Pipeline(#[from] crate::Error),
    /// The vectors or WordNet cannot be read.
    #[error(transparent)]
    Lexicon(#[from] errand_lexicon::Error),
    /// A method cannot run.
    #[error("cannot run {}: {}", .0.name(), .1)]
    Method(Method, String),
    /// The filters left nothing.
    #[error("no pair is left; give more text, or a shorter list of regions. The steps kept:\n{}", .0.to_string().trim_end())]
    NoPairs(Funnel),
    /// A table of answers has no usable place.
    #[error("{0}: every place has no answer, or three or more ERROR votes; add answers such as \"buy bread\"")]
    NoAnswers(String),
    /// No gold place can be scored.
    #[error("none of the {0} gold places is in the profile; check their spelling, or lower --min-location")]
    NothingToScore(usize),
}

impl From<errand_corpus::Error> for Error {
    fn from(error: errand_corpus::Error) -> Self {
        Self::Pipeline(error.into())
    }
}

/// Applies the filters to `pairs`.
pub fn profile(pairs: Stored<Pairs>, filters: &Filters) -> Result<Stored<Profile>, Error> {
    let (profile, steps) = errand_profile_matrix::profile(pairs.value, filters);
    let mut provenance = pairs.provenance;
    provenance.funnel.steps.extend(steps.steps);
    if profile.all.pairs.is_empty() {
        return Err(Error::NoPairs(provenance.funnel));
    }
    let chosen = |value: Option<String>| value.unwrap_or("by corpus size".into());
    let patterns: Vec<_> = filters.patterns.iter().map(|pattern| pattern.name()).collect();
    let regions: Vec<_> = filters.regions.keys().collect();
    record(
        &mut provenance,
        [
            ("patterns", patterns.join(",")),
            ("min-location", chosen(filters.min_location.map(|least| least.to_string()))),
            ("min-activity", chosen(filters.min_activity.map(|least| least.to_string()))),
            ("max-share", chosen(filters.max_share.map(|share| share.to_string()))),
            ("regions", format!("{} names, digest {:x}", regions.len(), xxh3_64(regions.join("\n").as_bytes()))),
        ],
    );
    Ok(Stored::new(profile, provenance))
}

/// The profile in an artifact, or that of a table of pairs under the default filters.
pub fn load_profile(context: &Context, path: &Path) -> Result<Stored<Profile>, Error> {
    let mut table = None;
    let stored = context.artifact_or_text(&Source::new(path), |text| {
        tables::read_pairs(text).map(|pairs| table = Some(pairs)).map(|()| Profile::default())
    })?;
    match table {
        Some(pairs) => profile(Stored::new(pairs, stored.provenance), &Filters::default()),
        None => Ok(stored),
    }
}

/// The accepted places in a table of gold answers or seeds, spelled as `profile` spells them.
pub fn load_gold(context: &Context, path: &Path, profile: &Profile) -> Result<Gold, Error> {
    let mut gold = context.text(path, tables::read_gold)?;
    errand_lexicon::respell(&mut gold, &profile.all);
    // Two spellings of one place must not end up as a seed and a scored place.
    gold.places.dedup_by(|later, first| {
        let same = later.location == first.location;
        if same {
            first.answers.append(&mut later.answers);
            first.errors = first.errors.saturating_add(later.errors);
        }
        same
    });
    let places: Vec<GoldPlace> = gold.accepted().cloned().collect();
    match gold.places.len() - places.len() {
        _ if places.is_empty() => return Err(Error::NoAnswers(path.display().to_string())),
        0 => {}
        dropped => context.note(format!("{}: left out {dropped} place(s) that voters marked ERROR", path.display())),
    }
    Ok(Gold { places })
}

/// The rankings in an artifact or a table.
pub fn load_goals(context: &Context, path: &Path) -> Result<Stored<Goals>, Error> {
    Ok(context.artifact_or_text(&Source::new(path), tables::read_goals)?)
}

/// The list of regions in a file, one a line.
pub fn load_regions(context: &Context, path: &Path) -> Result<Regions, Error> {
    Ok(Regions::new(context.text(path, |text| text.read_all())?.lines()))
}

fn record<const N: usize>(provenance: &mut Provenance, settings: [(&str, String); N]) {
    provenance.settings.extend(settings.map(|(name, value)| (name.to_owned(), value)));
}

/// Whether `pairs` has a row for `place`.
fn holds(pairs: &Pairs, place: &GoldPlace) -> bool {
    pairs.locations.binary_search(&place.location).is_ok()
}
