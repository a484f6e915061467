//! The places that a place borrows evidence from.
//!
//! ```text
//! similarity = cos(vectors of the names) + cos(positive PMI with verbs and nouns) / 2 + a bonus for a shared word
//! share      ∝ similarity³ · trust in the neighbour's counts
//! ```

use errand_kernels::top_k;
use foldhash::{HashMap, HashSet};

use super::counts::{ByClass, PlaceCounts, WordClass, WordCounts};
use super::vectors::{CentredVectors, cosine};

/// Only this many of the commonest places can be neighbours, which keeps the search linear in the number of places.
const INDEXED_PLACES: usize = 2000;

const NEIGHBOURS: usize = 40;
const LEAST_SIMILARITY: f32 = 1e-3;

/// The bonus for names that end in the same word, and for any other word that they share.
const SAME_HEAD_BONUS: f32 = 0.1;
const SHARED_WORD_BONUS: f32 = 0.05;

/// Nouns that follow "to" in idioms, and that name times, amounts or people in general. They lend no evidence.
const ABSTRACT_NOUNS: &str = "action addition afternoon age agreement aid attention bit bunch case chance \
    close conclusion couple day decision defense degree despair detail effort end evening expense extent extreme fact \
    faith friday great grip guy half halt hand head heart hour idea joy kind length level life light lot love man mind \
    minute moment monday month morning need night number one order other pain part people person point power pm problem \
    question realization reason relationship rescue rest saturday sense shock side situation sleep sort step sunday \
    surprise task taste term thing thursday time today tomorrow tonight trouble tuesday understanding use waste way \
    wednesday week weekend word year yesterday";

pub(super) struct Neighbour {
    pub place: usize,
    /// Its part of the borrowed evidence. The parts sum to 1.
    pub share: f32,
}

/// The commonest places, indexed by what they can have in common with another.
pub(super) struct NeighbourIndex {
    /// For each verb and noun, the places that have it, with its entry in their PMI vectors.
    by_word: ByClass<Vec<Vec<(usize, f32)>>>,
    by_name_word: HashMap<String, Vec<usize>>,
    abstract_nouns: HashSet<&'static str>,
}

impl NeighbourIndex {
    pub fn new(counts: &WordCounts) -> Self {
        let mut by_word = ByClass::from_fn(|class| vec![Vec::new(); counts.words[class].names.len()]);
        let mut by_name_word: HashMap<String, Vec<usize>> = HashMap::default();
        for (number, place) in counts.places.iter().enumerate().take(INDEXED_PLACES) {
            for PmiEntry { class, word, value } in pmi_vector(counts, place) {
                by_word[class][word].push((number, value));
            }
            for word in place.name_words() {
                by_name_word.entry(word.into()).or_default().push(number);
            }
        }
        Self { by_word, by_name_word, abstract_nouns: ABSTRACT_NOUNS.split(' ').collect() }
    }

    /// The neighbours of the place with this number.
    pub fn of(&self, counts: &WordCounts, vectors: &CentredVectors, number: usize) -> Vec<Neighbour> {
        let (place, name_vector) = (&counts.places[number], vectors.places.get(number).unwrap_or_default());
        let indexed = 0..counts.places.len().min(INDEXED_PLACES);
        let mut similarities: Vec<_> = indexed.map(|other| cosine(&vectors.places, other, name_vector)).collect();
        for PmiEntry { class, word, value } in pmi_vector(counts, place) {
            for &(other, other_value) in &self.by_word[class][word] {
                similarities[other] += value * other_value / 2.0;
            }
        }
        for (from_end, word) in place.name_words().rev().enumerate() {
            for &other in self.by_name_word.get(word).into_iter().flatten() {
                let same_head = from_end == 0 && counts.places[other].head() == Some(word);
                similarities[other] += if same_head { SAME_HEAD_BONUS } else { SHARED_WORD_BONUS };
            }
        }

        let weights = (similarities.into_iter().enumerate())
            .filter(|&(other, similarity)| other != number && similarity > LEAST_SIMILARITY)
            .map(|(other, similarity)| (other, similarity.powi(3) * counts.places[other].trust()));
        let mut best = top_k(weights, NEIGHBOURS);
        best.retain(|&(other, _)| !self.abstract_nouns.contains(counts.places[other].name.as_str()));
        let total: f32 = best.iter().map(|&(_, weight)| weight).sum();
        best.into_iter().map(|(place, weight)| Neighbour { place, share: weight / total }).collect()
    }
}

struct PmiEntry {
    class: WordClass,
    word: usize,
    value: f32,
}

/// The place's positive PMI with each word, with add-one smoothing, scaled to length 1.
fn pmi_vector(counts: &WordCounts, place: &PlaceCounts) -> Vec<PmiEntry> {
    let share_of_corpus = place.seen.weight() / counts.seen.weight();
    let mut vector = Vec::new();
    for class in WordClass::BOTH {
        for (word, seen) in place.words[class].iter() {
            let expected = share_of_corpus * counts.words[class].seen[word].weight();
            let value = ((seen.weight() + 1.0) / (expected + 1.0)).ln();
            if value > 0.0 {
                vector.push(PmiEntry { class, word, value });
            }
        }
    }
    let length = vector.iter().map(|entry| entry.value * entry.value).sum::<f32>().sqrt();
    for entry in &mut vector {
        entry.value /= length;
    }
    vector
}
