//! What a story is about: its content words, and the mean vector of its nouns and verbs.

use errand_artifacts::Slot;
use errand_kernels::dot;
use xxhash_rust::xxh3::xxh3_64;

use crate::matrix::{mean, unit};
use crate::stories::{EncodedStory, Passage, is_noun};

/// The weights of a verb and of a pair of words ("make bed"), beside 1 for a noun or adjective. Like the next two,
/// they were chosen on everyday-dev.
const VERB_WEIGHT: f32 = 1.3;
const PAIR_WEIGHT: f32 = 0.6;

/// A story names its scenario early, so a word of the first sentence counts this many more times, and the extra count
/// halves with each sentence.
const OPENING_COUNT: f32 = 2.0;

/// A word or pair of words, by its hash.
pub(crate) type Term = u64;

pub(crate) fn term(text: &str) -> Term {
    xxh3_64(text.as_bytes())
}

/// What one story is about.
#[derive(Clone, Debug, Default)]
pub(crate) struct Topic {
    /// Its terms, sorted, each weighted by 1 + ln(count).
    pub terms: Vec<(Term, f32)>,
    /// A unit vector; empty unless the words were read in context.
    pub vector: Vec<f32>,
}

/// A topic as it differs from a [`Background`](super::Background): two unit vectors, one sparse and one dense.
#[derive(Clone, Debug, Default)]
pub(crate) struct Point {
    pub terms: Vec<(Term, f32)>,
    pub vector: Vec<f32>,
}

impl Point {
    /// The dot products of its two parts with these sums of points.
    pub fn dots(&self, terms: &[(Term, f32)], vector: &[f32]) -> (f32, f32) {
        let weight = |term: &Term| terms.binary_search_by_key(term, |other| other.0).map_or(0.0, |at| terms[at].1);
        (self.terms.iter().map(|(term, own)| own * weight(term)).sum(), dot(&self.vector, vector))
    }
}

impl Topic {
    /// The topic of `story`, with a vector if its words were read `in_context`.
    pub fn of_story(story: &EncodedStory, in_context: bool) -> Self {
        let EncodedStory { passage, vectors } = story;
        let mut occurrences = Vec::new();
        terms(passage, |text, sentence, weight| {
            let count = if passage.is_whole() { 1.0 + OPENING_COUNT * 0.5_f32.powi(sentence as i32) } else { 1.0 };
            occurrences.push((term(text), count, weight));
        });
        let mut topic = Self::of_occurrences(occurrences);
        if in_context {
            let nouns = (0..passage.nouns.len()).filter(|&noun| describes(passage, noun));
            let words = vectors.verbs.iter().chain(nouns.map(|noun| vectors.nouns.get(noun)));
            topic.vector = unit(mean(vectors.dimension(), words));
        }
        topic
    }

    pub fn of_words(words: &[impl AsRef<str>]) -> Self {
        Self::of_occurrences(words.iter().map(|word| (term(word.as_ref()), 1.0, 1.0)).collect())
    }

    /// The topic of terms, each with how many times it counts and its weight.
    fn of_occurrences(mut occurrences: Vec<(Term, f32, f32)>) -> Self {
        occurrences.sort_by_key(|occurrence| occurrence.0);
        let terms = occurrences.chunk_by(|a, b| a.0 == b.0).map(|same| {
            let count: f32 = same.iter().map(|occurrence| occurrence.1).sum();
            (same[0].0, (1.0 + count.ln()) * same[same.len() - 1].2)
        });
        Self { terms: terms.collect(), vector: Vec::new() }
    }
}

/// Whether `noun` says what its story is about. The names in a long document say which document it is.
fn describes(passage: &Passage, noun: usize) -> bool {
    let noun = &passage.nouns[noun];
    is_noun(noun) && (passage.is_whole() || noun.kind == errand_artifacts::NounKind::Common)
}

/// Shows `visit` each occurrence of a term in `passage`, with the number of its sentence and its weight.
pub(crate) fn terms(passage: &Passage, mut visit: impl FnMut(&str, usize, f32)) {
    for adjective in passage.adjectives {
        visit(passage.lemma(adjective), passage.sentence_of(adjective), 1.0);
    }
    for (at, noun) in passage.nouns.iter().enumerate().filter(|&(at, _)| describes(passage, at)) {
        let (lemma, sentence) = (passage.lemma(&noun.token), passage.sentence_of(&noun.token));
        visit(lemma, sentence, 1.0);
        if let Some(compound) = passage.compound(at) {
            visit(&[passage.lemma(compound), lemma].join(" "), sentence, PAIR_WEIGHT);
        }
    }
    for verb in passage.verbs {
        let (lemma, sentence) = (passage.lemma(&verb.token), passage.sentence_of(&verb.token));
        visit(lemma, sentence, VERB_WEIGHT);
        let objects =
            passage.arguments(verb).filter(|&(slot, _, noun)| slot != Slot::Subject && describes(passage, noun));
        let particle = Some(passage.narrative.lemma(verb.particle)).filter(|particle| !particle.is_empty());
        for second in objects.map(|(.., noun)| passage.noun_lemma(noun)).chain(particle) {
            visit(&[lemma, second].join(" "), sentence, PAIR_WEIGHT);
        }
    }
}
