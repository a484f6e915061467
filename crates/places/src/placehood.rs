//! Tells places from the other things that people "go to": great lengths, a conclusion, Jane, the onions.
//!
//! The evidence is taken from the firmest down, and the first that is clear decides:
//!
//! 1. The name is on the list of everyday places.
//! 2. WordNet knows the name, or else its last word, as a place, as a town, or as something that is never a place.
//! 3. For the rest, such as shops' names and nouns with a rare sense of place, the text must use the word as it uses
//!    places, and its vector must be nearer to places than to other things.
//!
//! The thresholds were set by reading samples of locations from blogs.

use errand_artifacts::{NotAPlace, Usage};
use errand_kernels::{dot, top_k};
use errand_lexicon::{Embedder, Embeddings, Error};
use foldhash::HashSet;

use crate::spellings;
use crate::words::{NounKind, everyday_places, noun_kind};

/// Things that are not places, of the kinds that come after "to", "in" and "at". Model-written.
const NOT_PLACES: &str = "john mary mike sarah dave emily kevin jessica tom lisa chris amy smith mom guy ppl someone \
    dude girl friend god lol haha omg ok stuff thing idea point problem fact reason mood feeling head hand mind heart \
    face time day week tomorrow monday number word story song email website blog google page link life love trouble \
    conclusion level end side way part food shirt box paper money math english team group";

/// Places that go by a name, to which a name's vector is nearer than to any kind of place. Model-written.
const NAMED_PLACES: [&str; 12] = [
    "walmart",
    "starbucks",
    "mcdonalds",
    "macy's",
    "tesco",
    "denny's",
    "harvard",
    "ucla",
    "disneyland",
    "central park",
    "buckingham palace",
    "wembley",
];

/// The nearest examples on each side whose cosines are averaged.
const NEAREST: usize = 3;

/// How much nearer to places a vector must be, if the text's use of the word is clear, and if there is little of it.
const MARGIN_WITH_USAGE: f32 = -0.03;
const MARGIN_WITHOUT_USAGE: f32 = 0.08;

/// The trips that show how a word is used, and those that leave no doubt.
const ENOUGH_TRIPS: u32 = 4;
const MANY_TRIPS: u32 = 20;

/// The length of the longest name that is taken for an abbreviation.
const ABBREVIATION: usize = 3;

/// People are "at" a place at least once for this many trips there. Of a person they say "went to Jane" alone.
const TRIPS_PER_STAY: u32 = 5;

/// A location to be judged.
#[derive(Clone, Copy, Debug)]
pub struct Location<'a> {
    /// Its name.
    pub name: &'a str,
    /// How the corpus uses it; `None` for counts from a table.
    pub usage: Option<Usage>,
}

/// What the words alone say.
enum Finding {
    Place,
    NotAPlace(NotAPlace),
    /// Vectors must decide, by this margin.
    Doubtful(f32),
}

/// For each of `locations`, why it is not a place, or `None` if it is one. Without an embedder, or without a vector for
/// it, a doubtful location counts as a place.
pub fn judge_places(
    locations: &[Location],
    keep_towns: bool,
    embedder: Option<&dyn Embedder>,
) -> Result<Vec<Option<NotAPlace>>, Error> {
    let everyday: HashSet<String> = everyday_places().flat_map(|place| place.names).map(spellings::lemma_key).collect();
    let (mut verdicts, mut doubtful) = (Vec::new(), Vec::new());
    for (at, location) in locations.iter().enumerate() {
        verdicts.push(match by_words(location, &everyday) {
            Finding::NotAPlace(NotAPlace::Town) if keep_towns => None,
            Finding::NotAPlace(reason) => Some(reason),
            Finding::Place => None,
            Finding::Doubtful(margin) => {
                doubtful.push((at, margin));
                None
            }
        });
    }
    if let Some(embedder) = embedder.filter(|_| !doubtful.is_empty()) {
        let names: Vec<_> = doubtful.iter().map(|&(at, _)| locations[at].name).collect();
        for ((at, needed), margin) in doubtful.into_iter().zip(vector_margins(&names, embedder)?) {
            if margin.is_some_and(|margin| margin < needed) {
                verdicts[at] = Some(NotAPlace::UnlikePlaces);
            }
        }
    }
    Ok(verdicts)
}

fn by_words(&Location { name, usage }: &Location, everyday: &HashSet<String>) -> Finding {
    let head = name.rsplit(' ').next().unwrap_or(name);
    let whole_kind = noun_kind(name);
    if everyday.contains(&spellings::lemma_key(name))
        || (whole_kind.is_none() && everyday.contains(&spellings::lemma_key(head)))
    {
        return Finding::Place;
    }
    let kind = whole_kind.or_else(|| noun_kind(head)).or_else(|| noun_kind(&errand_lexicon::noun(head)));
    // A capital makes a name of any noun: Subway, Border's, Red Lobster.
    let is_name = usage.is_some_and(|usage| 2 * usage.proper > usage.trips());
    match kind {
        // "The Parsonage" is one, but "John" is no lavatory.
        Some(NounKind::Place) if !is_name || head != name || usage.is_some_and(|usage| usage.definite > usage.bare) => {
            Finding::Place
        }
        Some(NounKind::Town) if whole_kind.is_some() || usage.is_none() => Finding::NotAPlace(NotAPlace::Town),
        Some(NounKind::Other(class)) if !is_name => Finding::NotAPlace(NotAPlace::OtherKind(class.into())),
        _ => usage.map_or(Finding::Doubtful(MARGIN_WITH_USAGE), |usage| by_usage(&usage, name, kind, is_name)),
    }
}

fn by_usage(usage: &Usage, name: &str, kind: Option<NounKind>, is_name: bool) -> Finding {
    // One is "in" a town, which takes no article, and "at" a shop or a school.
    if is_name && usage.stays_in > usage.stays_at && 2 * usage.bare > usage.trips() {
        return Finding::NotAPlace(NotAPlace::Town);
    }
    let is_stayed_at = usage.stays_at.saturating_mul(TRIPS_PER_STAY) >= usage.trips().max(1);
    if !is_stayed_at {
        let is_person = is_name && usage.trips() >= ENOUGH_TRIPS;
        return if is_person {
            Finding::NotAPlace(NotAPlace::NotUsedAsOne)
        } else {
            Finding::Doubtful(MARGIN_WITHOUT_USAGE)
        };
    }
    let is_usual = usage.trips() >= MANY_TRIPS;
    if is_usual && !is_name && usage.definite > usage.bare && matches!(kind, Some(NounKind::SometimesPlace(_))) {
        return Finding::Place;
    }
    // An abbreviation or a capitalised common noun may be anything, until it has been seen often.
    let is_ambiguous = name.len() <= ABBREVIATION || matches!(kind, Some(NounKind::Other(_)));
    let is_clear = is_usual || (!is_ambiguous && (is_name || usage.trips() >= ENOUGH_TRIPS));
    Finding::Doubtful(if is_clear { MARGIN_WITH_USAGE } else { MARGIN_WITHOUT_USAGE })
}

/// For each name that has a vector, its cosine with the nearest places less that with the nearest other things.
fn vector_margins(names: &[&str], embedder: &dyn Embedder) -> Result<Vec<Option<f32>>, Error> {
    let mut phrases = names.to_vec();
    phrases.extend(everyday_places().map(|place| place.names[0]).chain(NAMED_PLACES));
    let first_other = phrases.len();
    phrases.extend(NOT_PLACES.split(' '));
    let vectors = embedder.embed(&phrases)?;
    let margin = |row| {
        let vector = vectors.get(row)?;
        let to_places = nearness(vector, &vectors, names.len()..first_other)?;
        Some(to_places - nearness(vector, &vectors, first_other..phrases.len())?)
    };
    Ok((0..names.len()).map(margin).collect())
}

/// The mean cosine of `vector` with the nearest of these rows; `None` if too few of them are known.
fn nearness(vector: &[f32], vectors: &Embeddings, rows: std::ops::Range<usize>) -> Option<f32> {
    let nearest = top_k(rows.filter_map(|row| Some((row, dot(vector, vectors.get(row)?)))), NEAREST);
    (nearest.len() == NEAREST).then(|| nearest.iter().map(|&(_, cosine)| cosine).sum::<f32>() / NEAREST as f32)
}
