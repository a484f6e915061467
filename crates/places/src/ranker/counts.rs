//! The pairs as counts of verbs and of nouns at each place.
//!
//! Places and words are numbered from the commonest down, so "the commonest n" is always a prefix.

use std::collections::BTreeMap;
use std::ops::{AddAssign, Index, IndexMut};

use errand_artifacts::{Activity, Counts, Pairs, Pattern};
use foldhash::HashMap;

use super::Parts;
use crate::spellings;

/// How many mere mentions at a place one stated purpose is worth.
const PURPOSE_WEIGHT: f32 = 3.0;

/// The weight at which a place's own counts are half trusted.
const HALF_TRUSTED: f32 = 30.0;

/// The two kinds of word in an activity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WordClass {
    Verb,
    Noun,
}

impl WordClass {
    pub const BOTH: [Self; 2] = [Self::Verb, Self::Noun];

    /// The word of this class in `activity`.
    pub fn word_of(self, activity: &Activity) -> Option<&String> {
        match self {
            Self::Verb => Some(&activity.verb),
            Self::Noun => activity.noun.as_ref(),
        }
    }
}

/// One value for the verbs and one for the nouns.
#[derive(Default)]
pub(super) struct ByClass<T> {
    pub verbs: T,
    pub nouns: T,
}

impl<T> ByClass<T> {
    pub fn from_fn(mut make: impl FnMut(WordClass) -> T) -> Self {
        Self { verbs: make(WordClass::Verb), nouns: make(WordClass::Noun) }
    }
}

impl<T> Index<WordClass> for ByClass<T> {
    type Output = T;

    fn index(&self, class: WordClass) -> &T {
        if class == WordClass::Verb { &self.verbs } else { &self.nouns }
    }
}

impl<T> IndexMut<WordClass> for ByClass<T> {
    fn index_mut(&mut self, class: WordClass) -> &mut T {
        if class == WordClass::Verb { &mut self.verbs } else { &mut self.nouns }
    }
}

/// The sentences behind a word, an activity or a place.
#[derive(Clone, Copy, Default)]
pub(super) struct Seen {
    /// Those that state a purpose: "went to the pool to swim".
    pub purposes: f32,
    /// Those that only put an activity at a place: "swam at the pool".
    pub mentions: f32,
    /// The [weight](Self::weight) of those whose verb has no noun.
    pub bare: f32,
}

impl Seen {
    fn new(counts: &Counts, activity: &Activity, parts: Parts) -> Self {
        let mut seen = Self::default();
        for pattern in Pattern::ALL {
            if !parts.further_patterns && !Pattern::PAPER.contains(&pattern) {
                continue;
            }
            let count = counts.get(pattern) as f32;
            match pattern {
                // "Went to X for Y" and "went to X and Y" only suggest a purpose.
                Pattern::GoFor | Pattern::GoAnd => seen.purposes += count / 2.0,
                _ if pattern.finds_locations() => seen.purposes += count,
                _ => seen.mentions += count,
            }
        }
        if activity.noun.is_none() {
            seen.bare = seen.weight();
        }
        seen
    }

    /// Purposes and mentions as one figure.
    pub fn weight(self) -> f32 {
        PURPOSE_WEIGHT * self.purposes + self.mentions
    }
}

impl AddAssign for Seen {
    fn add_assign(&mut self, other: Self) {
        self.purposes += other.purposes;
        self.mentions += other.mentions;
        self.bare += other.bare;
    }
}

/// Counts of the words or of the activities at one place, sorted by their numbers.
pub(super) struct SparseCounts(Vec<(usize, Seen)>);

impl SparseCounts {
    /// Adds up the cells that have the same number.
    fn summing(cells: impl Iterator<Item = (usize, Seen)>) -> Self {
        let mut cells: Vec<_> = cells.collect();
        cells.sort_by_key(|&(number, _)| number);
        Self(cells.chunk_by(|a, b| a.0 == b.0).map(|equal| (equal[0].0, total(equal))).collect())
    }

    pub fn get(&self, number: usize) -> Seen {
        self.0.binary_search_by_key(&number, |&(number, _)| number).map(|at| self.0[at].1).unwrap_or_default()
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, Seen)> {
        self.0.iter().copied()
    }
}

fn total(cells: &[(usize, Seen)]) -> Seen {
    let mut total = Seen::default();
    for &(_, seen) in cells {
        total += seen;
    }
    total
}

/// The counts of one place, under all its spellings.
pub(super) struct PlaceCounts {
    /// The commonest spelling.
    pub name: String,
    /// Every spelling, as a position in the pairs' locations.
    pub locations: Vec<usize>,
    pub seen: Seen,
    pub activities: SparseCounts,
    pub words: ByClass<SparseCounts>,
}

impl PlaceCounts {
    /// How far its counts can be relied on, from 0 to 1.
    pub fn trust(&self) -> f32 {
        self.seen.weight() / (self.seen.weight() + HALF_TRUSTED)
    }

    /// The words of its name.
    pub fn name_words(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.name.split([' ', '-']).filter(|word| !word.is_empty())
    }

    /// The last word of its name.
    pub fn head(&self) -> Option<&str> {
        self.name_words().next_back()
    }
}

/// The verbs or the nouns of the corpus.
pub(super) struct WordList {
    pub names: Vec<String>,
    pub numbers: HashMap<String, usize>,
    /// Each word's counts over all places.
    pub seen: Vec<Seen>,
    /// Each word's share of the counts of an average place.
    pub background: Vec<f32>,
    /// For each activity, the number of its word.
    of_activity: Vec<Option<usize>>,
}

impl WordList {
    fn new(class: WordClass, activities: &[Activity], seen: &[Seen]) -> Self {
        let mut totals: BTreeMap<&String, Seen> = BTreeMap::new();
        for (activity, &seen) in activities.iter().zip(seen) {
            if let Some(word) = class.word_of(activity) {
                *totals.entry(word).or_default() += seen;
            }
        }
        let mut totals: Vec<_> = totals.into_iter().collect();
        totals.sort_by(|(_, a), (_, b)| b.weight().total_cmp(&a.weight()));
        let (names, seen): (Vec<_>, Vec<_>) = totals.into_iter().map(|(name, seen)| (name.clone(), seen)).unzip();
        let numbers: HashMap<_, _> = names.iter().cloned().zip(0..).collect();
        let of_activity = activities.iter().map(|activity| class.word_of(activity).map(|word| numbers[word])).collect();
        Self { background: vec![0.0; names.len()], names, numbers, seen, of_activity }
    }
}

/// An activity that has a noun, listed under that noun.
pub(super) struct VerbOfNoun {
    pub verb: usize,
    pub activity: usize,
    /// The activity's counts over all places.
    pub seen: Seen,
}

/// All that the ranker knows of a corpus.
pub(super) struct WordCounts {
    pub places: Vec<PlaceCounts>,
    pub words: ByClass<WordList>,
    pub seen: Seen,
    /// For each noun, the activities that have it.
    pub verbs_of_noun: Vec<Vec<VerbOfNoun>>,
    /// For each verb, the activity that is just that verb.
    pub bare_activity: Vec<Option<usize>>,
    place_by_name: HashMap<String, usize>,
    place_by_key: HashMap<String, usize>,
}

impl WordCounts {
    pub fn new(pairs: &Pairs, parts: Parts) -> Self {
        let mut by_location = vec![Vec::new(); pairs.locations.len()];
        let mut by_activity = vec![Seen::default(); pairs.activities.len()];
        for pair in &pairs.pairs {
            let activity = pair.activity as usize;
            let seen = Seen::new(&pair.counts, &pairs.activities[activity], parts);
            if seen.weight() > 0.0 {
                by_location[pair.location as usize].push((activity, seen));
                by_activity[activity] += seen;
            }
        }
        let mut words = ByClass::from_fn(|class| WordList::new(class, &pairs.activities, &by_activity));

        let mut verbs_of_noun: Vec<Vec<_>> = words.nouns.names.iter().map(|_| Vec::new()).collect();
        let mut bare_activity = vec![None; words.verbs.names.len()];
        for (activity, &seen) in by_activity.iter().enumerate() {
            let Some(verb) = words.verbs.of_activity[activity] else { continue };
            match words.nouns.of_activity[activity] {
                Some(noun) => verbs_of_noun[noun].push(VerbOfNoun { verb, activity, seen }),
                None => bare_activity[verb] = Some(activity),
            }
        }

        let places = pool_spellings(&pairs.locations, &by_location, &words, parts);
        let total_trust: f32 = places.iter().map(PlaceCounts::trust).sum();
        let mut seen = Seen::default();
        let (mut place_by_name, mut place_by_key) = (HashMap::default(), HashMap::default());
        for (number, place) in places.iter().enumerate() {
            seen += place.seen;
            let scale = place.trust() / total_trust / place.seen.weight();
            for class in WordClass::BOTH {
                for (word, here) in place.words[class].iter() {
                    words[class].background[word] += scale * here.weight();
                }
            }
            for name in place.locations.iter().map(|&location| &pairs.locations[location]) {
                place_by_name.insert(name.clone(), number);
                if parts.variants {
                    place_by_key.insert(spellings::key(name), number);
                }
            }
        }
        Self { places, words, seen, verbs_of_noun, bare_activity, place_by_name, place_by_key }
    }

    /// The number of the place that `name` spells.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.place_by_name.get(name).or_else(|| self.place_by_key.get(&spellings::key(name))).copied()
    }
}

/// The places, commonest first, given the name and the activities of each location.
fn pool_spellings(
    names: &[String],
    by_location: &[Vec<(usize, Seen)>],
    words: &ByClass<WordList>,
    parts: Parts,
) -> Vec<PlaceCounts> {
    let weights: Vec<_> = by_location.iter().map(|cells| total(cells).weight()).collect();
    let keys = if parts.variants { spellings::keys(names, &weights) } else { names.to_vec() };
    let mut locations: Vec<_> = (0..names.len()).filter(|&location| weights[location] > 0.0).collect();
    locations.sort_by(|&a, &b| keys[a].cmp(&keys[b]).then(weights[b].total_cmp(&weights[a])));

    let mut places = Vec::new();
    for spellings in locations.chunk_by(|&a, &b| keys[a] == keys[b]) {
        let activities = SparseCounts::summing(spellings.iter().flat_map(|&location| &by_location[location]).copied());
        let words = ByClass::from_fn(|class| {
            let word_of = &words[class].of_activity;
            SparseCounts::summing(activities.iter().filter_map(|(activity, seen)| Some((word_of[activity]?, seen))))
        });
        let name = names[spellings[0]].clone();
        places.push(PlaceCounts { name, locations: spellings.into(), seen: total(&activities.0), activities, words });
    }
    places.sort_by(|a, b| b.seen.weight().total_cmp(&a.seen.weight()));
    places
}
