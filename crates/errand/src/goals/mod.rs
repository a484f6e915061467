//! From pairs to ranked goal activities: [`profile`], then [`learn`] or [`evaluate`], then [`look_up`] and
//! [`where_to`].

mod evaluate;
mod learn;
mod lexicon;
mod look_up;
mod method;
mod predictions;
mod ranking;
mod summary;
mod table;

use std::path::Path;

pub use errand_artifacts::{Activity, Basis, Goals, GoalsKind, Gold, GoldPlace, LeftOut, NotAPlace, Profile};
use errand_artifacts::{Pairs, Provenance, Stored};
use errand_formats::tables;
pub use errand_goal_acts::{
    self as paper, ActivitySimilarity, GoalRanker, Question, RankerError, Ranking, RankingInput, Splits,
};
pub use errand_labelprop::{Cells, MAX_STEPS, Schedule, Stop};
pub use errand_lexicon::{Embedder, Embeddings, Error as EmbedderError, LEMMATISER};
pub use errand_places::look_up::{Destination, Nearness};
pub use errand_places::ranker::Parts;
pub use errand_places::{Merged, merge_synonyms};
pub use errand_profile_matrix::{Filters, Kernel, Regions};
use errand_source::Source;
use xxhash_rust::xxh3::xxh3_64;

pub use self::evaluate::{Evaluation, MethodScores, Protocol, evaluate};
pub use self::learn::{DEPTH, learn};
#[cfg(feature = "minilm")]
pub(crate) use self::lexicon::minilm;
pub use self::lexicon::{Lexicon, Vectors};
pub use self::look_up::{Destinations, Reply, look_up, where_to};
pub use self::method::{Method, Settings};
pub(crate) use self::predictions::as_ranking;
pub use self::predictions::{Fold, Predictions, SeedAnswer, folds};
pub use self::summary::{
    LeftOutRow, ListedPlace, PlaceSummary, Showing, ShownAnswer, SimilarPlace, left_out, list, summary,
};
use crate::{Context, Error};

/// Applies the filters to `pairs`.
pub fn profile(pairs: Stored<Pairs>, filters: &Filters) -> Result<Stored<Profile>, Error> {
    let (profile, steps) = errand_profile_matrix::profile(pairs.value, filters);
    let mut provenance = pairs.provenance;
    provenance.funnel.steps.extend(steps.steps);
    if profile.all.pairs.is_empty() {
        return Err(Error::NoPairs(provenance.funnel.into()));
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
        tables::read_pairs(text, LEMMATISER).map(|pairs| table = Some(pairs)).map(|()| Profile::default())
    })?;
    match table {
        Some(pairs) => profile(Stored::new(pairs, stored.provenance), &Filters::default()),
        None => Ok(stored),
    }
}

/// The accepted places in a table of gold answers or seeds, spelled as `profile` spells them.
pub fn load_gold(context: &Context, path: &Path, profile: &Profile) -> Result<Gold, Error> {
    let mut gold = context.text(path, |text| tables::read_gold(text, LEMMATISER))?;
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
        _ if places.is_empty() => return Err(Error::NoGoldAnswers(path.display().to_string())),
        0 => {}
        dropped => context.note(format!("{}: left out {dropped} place(s) that voters marked ERROR", path.display())),
    }
    Ok(Gold { places })
}

/// The rankings in an artifact or a table.
pub fn load_goals(context: &Context, path: &Path) -> Result<Stored<Goals>, Error> {
    Ok(context.artifact_or_text(&Source::new(path), |text| tables::read_goals(text, LEMMATISER))?)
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
