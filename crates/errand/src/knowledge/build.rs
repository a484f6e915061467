//! Builds the knowledge that errand ships. It is built once, so it may use far more than a user's run does.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use errand_artifacts::{
    Activity, Counts, Extraction, Goals, GoalsKind, Gold, Ledger, NotAPlace, Pairs, PlaceGoals, RankedActivity, Script,
    Stored,
};
use errand_goal_acts::{RankerError, Ranking};
use errand_lexicon::{CorpusSpellings, Hierarchy};
use errand_places::blend::{Blend, Sources};
use errand_places::ranker::labelled_places;
use errand_places::words::{NounKind, derive, everyday_places, noun_kind};
use errand_places::{lemma_key, link_scripts, similar_places};
use rayon::prelude::*;

use super::MIN_BLOGS;
use super::proposals::Proposals;
use crate::goals::{self, Filters, Lexicon, Method, Settings, Vectors};
use crate::{Context, Error};

/// The default ranker's answers that are candidates for a place.
const RANKER_DEPTH: usize = 50;

/// The answers that are kept for a place, and for one that only the language model knows.
const KEPT: usize = 14;
const KEPT_GUESSES: usize = 4;

/// The answers that an ordinary place has at least.
const ALWAYS_KEPT: usize = 2;

/// The least score of an answer that has sentences, and of a guess. A place with no answer left is dropped. Both were
/// set by reading lists of answers.
const LEAST_SCORE: f64 = 0.1;
const LEAST_SCORE_OF_GUESS: f64 = 0.3;

const SIMILAR_PLACES: usize = 6;

/// Being on the list of everyday places counts as this many trips, wherever commoner places are preferred.
const LISTED_SENTENCES: u64 = 30;

/// WordNet's places whose definitions have these words are not places that one goes to by choice.
const GRIM: [&str; 8] = ["execut", "kill", "prison", "death", "dead", "tortur", "prostitut", "slave"];

/// Ways of going on from "People go to the X to", each with its log-probability, likeliest first.
pub type Continuations = Vec<(String, f32)>;

/// Gives the continuations for each of some places. A rare place comes with its definition.
pub type LanguageModel<'a> =
    &'a dyn Fn(&[(&str, Option<&str>)]) -> Result<BTreeMap<String, Continuations>, RankerError>;

/// What the knowledge is built from.
pub struct Ingredients<'a> {
    /// The pairs of the blogs, one blog a file, with their ledger.
    pub pairs: Stored<Pairs>,
    /// WordNet 3.0's folder.
    pub wordnet: &'a Path,
    /// The language model.
    pub language_model: LanguageModel<'a>,
    /// Whether the reasons on the model-written list are used. Leaving them out shows what they add.
    pub model_written: bool,
    /// The built-in scripts, which the places name.
    pub scripts: &'a [Script],
}

/// What errand ships.
pub struct Knowledge {
    /// See [`pairs`](super::pairs).
    pub pairs: Stored<Pairs>,
    /// See [`goals`](super::goals).
    pub goals: Stored<Goals>,
}

/// The texts of the two files in `crates/places/data` that are derived from WordNet.
pub struct WordTables {
    /// `nouns.tsv`
    pub nouns: String,
    /// `related-words.tsv`
    pub related_words: String,
}

/// Derives the tables of words from WordNet 3.0 in the folder `wordnet`, and from all-MiniLM-L6-v2.
pub fn word_tables(context: &Context, wordnet: &Path) -> Result<WordTables, Error> {
    let (nouns, verbs) = (Hierarchy::nouns(wordnet)?, Hierarchy::verbs(wordnet)?);
    let embedder = Vectors::MiniLm.open(context)?.ok_or_else(|| fault("it needs vectors"))?;
    Ok(WordTables {
        nouns: derive::noun_table(&nouns),
        related_words: derive::related_table(&nouns, &verbs, &*embedder)?,
    })
}

fn fault(why: impl ToString) -> Error {
    Error::GoalMethod { method: "the building of the knowledge".into(), why: why.to_string() }
}

/// One place of the knowledge, before its sources are blended.
#[derive(Default)]
struct Entry {
    /// What the default ranker learned of it, or only its name.
    place: PlaceGoals,
    written: Vec<&'static str>,
    /// WordNet's definition, for a place that only WordNet has.
    definition: Option<String>,
}

/// Builds the knowledge. No gold answer has any part in it.
pub fn build(context: &Context, ingredients: Ingredients) -> Result<Knowledge, Error> {
    let Stored { value: mut all, mut provenance } = ingredients.pairs;
    let ledger = all.ledger.take().ok_or_else(|| fault("give the artifact of `errand pairs -o`"))?;
    let (locations, widespread) = in_enough_blogs(&ledger);
    drop(ledger);

    let mut common = all.filtered(|pair| pair.counts.files >= MIN_BLOGS);
    for pair in &mut common.pairs {
        pair.samples.clear();
    }
    let step = format!("pairs seen in at least {MIN_BLOGS} blogs");
    provenance.funnel.filter(step, common.pairs.len() as u64, all.pairs.len() as u64);
    let pairs = Stored::new(common, provenance.clone());

    // Rare pairs inform the scores, but their counts are not shipped.
    let corpus = all.filtered(|pair| locations.contains(&all.locations[pair.location as usize]));
    let profile = goals::profile(Stored::new(corpus, provenance), &Filters::default())?;
    let lexicon = Lexicon::load(context, &Vectors::MiniLm, None, &[Method::Default])?;
    let settings = Settings { by_score: true, ..Settings::default() }.with_depth(RANKER_DEPTH);
    let Stored { value: learned, mut provenance } =
        goals::learn(context, &profile, &Gold::default(), &lexicon, &Method::Default, settings)?;

    let (nouns, verbs) = (Hierarchy::nouns(ingredients.wordnet)?, Hierarchy::verbs(ingredients.wordnet)?);
    let entries = entries(&learned, &nouns, ingredients.model_written);
    let asked: Vec<_> = entries.values().map(|entry| (&*entry.place.location, entry.definition.as_deref())).collect();
    let continuations = (ingredients.language_model)(&asked).map_err(fault)?;
    let corpus = &profile.value.all;
    let proposals = Proposals {
        corpus,
        spellings: CorpusSpellings::new(corpus),
        widespread: &widespread,
        nouns: &nouns,
        verbs: &verbs,
    };
    let (keys, entries): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
    let sources: Vec<_> = entries.par_iter().map(|entry| sources(entry, &continuations, &proposals)).collect();

    let mut labels = labelled_places();
    errand_lexicon::respell(&mut labels, corpus);
    let position = |name: &str| keys.binary_search(&lemma_key(name)).ok();
    let labelled: Vec<_> =
        labels.accepted().filter_map(|place| Some((&sources[position(&place.location)?], place))).collect();
    let blend = Blend::fit(&sources, &labelled);
    provenance.settings.extend(blend.describe());
    provenance.settings.insert("method".into(), format!("blend, fitted on {} model-labelled places", labelled.len()));

    let candidates = entries.len();
    let ranked =
        (entries, &sources).into_par_iter().filter_map(|(entry, sources)| finish(entry, blend.rank(sources), corpus));
    let mut places: Vec<(PlaceGoals, u64)> = ranked.collect();
    places.sort_by(|(a, _), (b, _)| a.location.cmp(&b.location));
    let step = "places with a likely answer, from the blogs, the list of everyday places and WordNet";
    provenance.funnel.filter(step, places.len() as u64, candidates as u64);
    let places = with_similar_places(places);
    let mut left_out: Vec<_> = learned.left_out().filter(|left_out| position(&left_out.location).is_none()).collect();
    // A name that merely lacks evidence in these blogs may well be a place.
    left_out.retain(|left_out| !matches!(left_out.reason, NotAPlace::UnlikePlaces | NotAPlace::NotUsedAsOne));
    let goals = link_scripts(&Goals::new(GoalsKind::BuiltIn, &places, &left_out), ingredients.scripts);
    Ok(Knowledge { pairs, goals: Stored::new(goals, provenance) })
}

/// The locations that enough blogs go to, and the activities that enough blogs state at any place. For a kind of place
/// that WordNet knows, being there counts too.
fn in_enough_blogs(ledger: &Ledger) -> (BTreeSet<String>, BTreeSet<Activity>) {
    let is_kind_of_place: Vec<_> =
        ledger.locations.iter().map(|name| noun_kind(name) == Some(NounKind::Place)).collect();
    let mut by_location = vec![BTreeSet::new(); ledger.locations.len()];
    let mut by_activity = vec![BTreeSet::new(); ledger.activities.len()];
    for sighting in ledger.sightings.iter().filter(|sighting| sighting.extraction != Extraction::Paper) {
        let blog = &*ledger.origins[sighting.origin as usize].file;
        if sighting.pattern.finds_locations() || is_kind_of_place[sighting.location as usize] {
            by_location[sighting.location as usize].insert(blog);
        }
        if let Some(activity) = sighting.activity {
            by_activity[activity as usize].insert(blog);
        }
    }
    fn widespread<T: Clone + Ord>(names: &[T], blogs: Vec<BTreeSet<&str>>) -> BTreeSet<T> {
        let counted = names.iter().zip(blogs);
        counted.filter(|(_, blogs)| blogs.len() >= MIN_BLOGS as usize).map(|(name, _)| name.clone()).collect()
    }
    (widespread(&ledger.locations, by_location), widespread(&ledger.activities, by_activity))
}

/// Whether a place of the blogs is one that others may ask about, unlike "Mike's house" or the initials of a school.
fn is_of_general_interest(place: &PlaceGoals, everyday: &BTreeSet<String>) -> bool {
    /// The blogs that must go to a name, and to a name that is also a common noun, such as Borders.
    const NAME: u64 = 8;
    const COMMON_NOUN: u64 = 25;
    const PRIVATE: [&str; 7] = ["house", "room", "place", "apartment", "apt", "dorm", "car"];

    let name = place.location.as_str();
    if everyday.contains(&lemma_key(name)) || noun_kind(name) == Some(NounKind::Place) {
        return true;
    }
    let (before, head) = name.rsplit_once(' ').unwrap_or(("", name));
    if ["my", "his", "her", "our", "their"].contains(&before) || (before.ends_with('s') && PRIVATE.contains(&head)) {
        return false;
    }
    if everyday.contains(&lemma_key(head)) || noun_kind(head) == Some(NounKind::Place) {
        return true;
    }
    let least = if noun_kind(name).is_none_or(|kind| kind == NounKind::Name) { NAME } else { COMMON_NOUN };
    name.len() > 3 && place.totals.documents >= least
}

/// The places of the blogs, of the model-written list and of WordNet, by what their spellings have in common.
fn entries(learned: &Goals, nouns: &Hierarchy, model_written: bool) -> BTreeMap<String, Entry> {
    let mut entries: BTreeMap<String, Entry> = BTreeMap::new();
    let everyday: BTreeSet<_> = everyday_places().flat_map(|place| place.names).map(lemma_key).collect();
    for place in learned.places().filter(|place| is_of_general_interest(place, &everyday)) {
        let entry = entries.entry(lemma_key(&place.location)).or_default();
        if entry.place.ranked.is_empty() || place.totals.trips > entry.place.totals.trips {
            entry.place = place;
        }
    }
    for everyday in everyday_places() {
        for name in everyday.names {
            let entry = entries.entry(lemma_key(name)).or_default();
            // Of two spellings on the list, the first is the usual one.
            if entry.written.is_empty() {
                entry.place.location = name.into();
                entry.written = if model_written { everyday.reasons.clone() } else { Vec::new() };
            }
        }
    }
    for (location, definition) in derive::premises(nouns) {
        if !GRIM.iter().any(|word| definition.contains(word)) {
            entries.entry(lemma_key(&location)).or_insert_with(|| Entry {
                place: PlaceGoals { location, ..PlaceGoals::default() },
                written: Vec::new(),
                definition: Some(definition),
            });
        }
    }
    entries
}

fn sources(entry: &Entry, continuations: &BTreeMap<String, Continuations>, proposals: &Proposals) -> Sources {
    let name = &entry.place.location;
    let language_model = proposals.of_language_model(continuations.get(name).map_or(&[], Vec::as_slice));
    let plausible = language_model.iter().filter(|answer| proposals.is_plausible(name, answer));
    let mut ranker = entry.place.ranked.clone();
    ranker.retain(|answer| proposals.widespread.contains(&answer.activity));
    Sources {
        ranker,
        plausible: plausible.map(|answer| answer.activity.clone()).collect(),
        language_model,
        written: entry.written.iter().filter_map(|phrase| proposals.answer(phrase)).collect(),
    }
}

/// The place as it is shipped, with the number of sentences that it counts as; `None` if no answer is likely.
fn finish(entry: Entry, mut ranked: Vec<RankedActivity>, corpus: &Pairs) -> Option<(PlaceGoals, u64)> {
    for answer in &mut ranked {
        answer.samples.clear();
        // Thousandths are all that is shown, and pack far better.
        answer.score = (answer.score * 1000.0).round() / 1000.0;
        if answer.counts.files < MIN_BLOGS && answer.counts.total() > 0 {
            answer.counts = Counts::default();
            if !answer.model_written {
                answer.wording = corpus.wording("", &answer.activity);
            }
        }
    }
    let is_likely = |answer: &RankedActivity| {
        answer.score >= if answer.counts.total() > 0 { LEAST_SCORE } else { LEAST_SCORE_OF_GUESS }
    };
    // A kind of place that the blogs talk of keeps its best answers, however unsure they are.
    let is_ordinary = entry.definition.is_none() && !entry.place.location.contains(' ');
    let always_kept = if is_ordinary { ALWAYS_KEPT } else { 0 };
    let kept = if entry.definition.is_some() { KEPT_GUESSES } else { KEPT };
    let ranked: Vec<_> = (ranked.into_iter().enumerate())
        .filter(|(position, answer)| {
            answer.model_written || *position < always_kept || (*position < kept && is_likely(answer))
        })
        .map(|(_, answer)| answer)
        .collect();
    if ranked.is_empty() {
        return None;
    }
    let listed = if entry.written.is_empty() { 0 } else { LISTED_SENTENCES };
    let sentences = entry.place.totals.trips + listed;
    Some((PlaceGoals { ranked, spellings: Vec::new(), ..entry.place }, sentences))
}

fn with_similar_places(places: Vec<(PlaceGoals, u64)>) -> Vec<PlaceGoals> {
    let (mut places, sentences): (Vec<_>, Vec<_>) = places.into_iter().unzip();
    let ranking =
        |place: &PlaceGoals| Ranking::of(place.ranked.iter().map(|answer| (answer.activity.clone(), answer.score)));
    let rankings: Vec<_> = places.iter().map(ranking).collect();
    for (place, similar) in places.iter_mut().zip(similar_places(&rankings, &sentences, SIMILAR_PLACES)) {
        place.similar = similar.into_iter().map(|(at, cosine)| (at, (cosine * 100.0).round() / 100.0)).collect();
    }
    places
}
