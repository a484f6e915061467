//! Look-ups in the user's own words, in both directions. Neither needs a download.

use errand_artifacts::{Goals, GoalsKind, NotAPlace, PlaceGoals};
use errand_kernels::top_k;
use errand_places::look_up::{self, Destination, Nearness, StandIn};
use errand_places::words::{NounKind, noun_kind};
use serde::Serialize;

use super::Vectors;
use super::summary::{PlaceSummary, Showing, summarise, summary};
use crate::{Context, Error};

/// A known name is suggested if this share of its letters is as typed, and this many are at most.
const LEAST_LIKENESS: f64 = 0.75;
const SUGGESTIONS: usize = 3;

/// Why people go to a place that a user asked about. It serialises as `errand goals show --json` prints it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Reply {
    /// The place. If it is unknown, all its answers are guesses, and `similar` has the places that they come from.
    #[serde(flatten)]
    pub summary: PlaceSummary,
    /// Whether the place is known.
    pub known: bool,
    /// If it is not, how the guesses were found.
    pub nearest_by: Option<Nearness>,
    /// If it is not, the known places that it may be a slip for.
    pub did_you_mean: Vec<String>,
}

/// Where people go to run an errand. It serialises as `errand goals where --json` prints it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Destinations {
    /// The errand, as it was typed.
    pub activity: String,
    /// The places, best first.
    pub places: Vec<Destination>,
}

/// Why people go to the place `typed`. An unknown place gets guesses if there are apt ones, and is an error otherwise.
///
/// `vectors` are a last resort, and are opened only then. Pass [`Vectors::None`] for a look-up that is always instant.
pub fn look_up(
    context: &Context,
    goals: &Goals,
    typed: &str,
    vectors: &Vectors,
    showing: &Showing,
) -> Result<Reply, Error> {
    if let Some(at) = look_up::find_place(goals, typed) {
        return Ok(Reply {
            summary: summary(goals, at, showing),
            known: true,
            nearest_by: None,
            did_you_mean: Vec::new(),
        });
    }
    let name = errand_lexicon::location(typed);
    let as_typed = typed.trim().to_lowercase();
    if let Some(left_out) = goals.left_out().find(|left_out| left_out.location == name || left_out.location == as_typed)
    {
        let remedy = match left_out.reason {
            _ if goals.kind() == GoalsKind::BuiltIn => where_remedy(&as_typed),
            NotAPlace::ListedRegion | NotAPlace::Town => {
                "keep it with --keep-towns in `errand run` or `errand profile`".into()
            }
            _ => "keep it with --all-locations in `errand run` or `errand goals learn`".into(),
        };
        return Err(Error::NotAPlace { typed: typed.into(), reason: left_out.reason, remedy });
    }

    let mut stand_in = look_up::stand_in(goals, &name);
    if stand_in.is_none()
        && let Some(embedder) = vectors.open(context)?
    {
        stand_in = look_up::stand_in_by_meaning(goals, &name, &*embedder)?;
    }
    let Some(StandIn { by, places, answers }) = stand_in else {
        return Err(Error::UnknownPlace {
            typed: typed.into(),
            known: goals.names().len(),
            remedy: remedy(goals, &name, &as_typed),
        });
    };
    let meant = places.iter().filter(|_| by == Nearness::Spelling);
    let did_you_mean = meant.map(|&(at, _)| goals.name(at as usize).into()).collect();
    let place = PlaceGoals { location: name, ranked: answers, similar: places, ..PlaceGoals::default() };
    Ok(Reply { summary: summarise(goals, place, showing), known: false, nearest_by: Some(by), did_you_mean })
}

/// What to try for a name that has no answer.
fn remedy(goals: &Goals, name: &str, as_typed: &str) -> String {
    match noun_kind(name) {
        Some(NounKind::Other(_) | NounKind::SometimesPlace(_)) => return where_remedy(as_typed),
        Some(NounKind::Town) => {
            return "people go to a town or a region for every reason; ask about a kind of place".into();
        }
        _ => {}
    }
    // Only a word that does not exist can be a slip.
    let is_spelt_right = name.split(' ').all(|word| noun_kind(word).is_some());
    let likeness = |known| (known, strsim::normalized_damerau_levenshtein(name, known));
    let similar = goals.names().filter(|known| !is_spelt_right && known.get(..1) == name.get(..1)).map(likeness);
    let near: Vec<_> = top_k(similar.filter(|&(_, likeness)| likeness >= LEAST_LIKENESS), SUGGESTIONS);
    if near.is_empty() {
        return "try a more common name for it, or see `errand goals list`".into();
    }
    format!("did you mean {}?", near.iter().map(|&(known, _)| known).collect::<Vec<_>>().join(" or "))
}

fn where_remedy(as_typed: &str) -> String {
    format!("to ask where people go for something, use `errand goals where {as_typed:?}`")
}

/// The `count` places where people most likely go to do what `typed` says. It is an error if none fits.
pub fn where_to(goals: &Goals, typed: &str, count: usize) -> Result<Destinations, Error> {
    let places = look_up::destinations(goals, typed, count);
    if places.is_empty() {
        return Err(Error::UnknownErrand(typed.into()));
    }
    Ok(Destinations { activity: typed.into(), places })
}
