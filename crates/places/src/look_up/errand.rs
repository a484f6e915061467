//! Where people go to do something.
//!
//! The words that a user types are matched with the words of every place's answers, by their Snowball stems and through
//! related words, so that "mend my bicycle" finds "fix a bike". Rare words weigh most:
//!
//! ```text
//! coverage(answer) = Σ idf(word) · similarity(word, answer) / Σ idf(word)
//! score(place)     = max over its answers of coverage² · discount(rank) · prominence(place)
//! ```
//!
//! The constants were set by reading the results for errands that no reported figure is measured on.

use errand_artifacts::{Basis, Goals, GoalsKind};
use errand_kernels::top_k;
use rust_stemmers::{Algorithm, Stemmer};
use serde::Serialize;

use crate::synonyms::listed_synonyms;
use crate::words::related_words;

/// Words that say nothing about where to go.
const STOP_WORDS: &str = "a about an and any anywhere at be by can could do for from go going he her here him his how i \
    i'd i'm in into is it its like me must my myself need new now of off on one our out own place please she should some \
    someone something somewhere that the their them there they this to today tomorrow tonight up us want we where with \
    would you your";

/// Verbs that fit almost any errand, and the weight that they get in place of their idf.
const LIGHT_VERBS: [&str; 4] = ["get", "have", "take", "make"];
const LIGHT_WEIGHT: f32 = 0.7;

/// The most that a word weighs which no answer has. "Learn" then outweighs it, and "buy" does not.
const UNKNOWN_WEIGHT: f32 = 3.0;

/// The similarity of two words that [`listed_synonyms`] puts together.
const LISTED_SYNONYM: f32 = 0.9;

/// What a word counts that an answer lacks, if the place's name has it, or another of its answers.
const IN_NAME: f32 = 0.8;
const IN_OTHER_ANSWER: f32 = 0.5;

/// What is left of an answer whose noun was not asked for: "wash the car" for "wash".
const OTHER_NOUN: f32 = 0.7;

/// An answer at rank r, counted from 0, counts 1 / (1 + r · this).
const RANK_DISCOUNT: f32 = 0.1;

/// An answer must cover this much of what was typed. "Buy" alone does not answer "buy uranium".
const LEAST_COVERAGE: f32 = 0.45;

/// A place with this many trips is halfway from the least prominence to 1.
const HALF_PROMINENT: f32 = 8.0;
const LEAST_PROMINENCE: f32 = 0.7;

/// What an answer counts that no sentence and no list gives.
const GUESS: f32 = 0.6;

/// This many times as many places as are wanted are unpacked to see what their answers rest on.
const SHORTLIST: usize = 8;

/// A place where an errand can be run.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Destination {
    /// The place.
    pub place: String,
    /// How well it fits, from 0 to 1.
    pub score: f32,
    /// Its answer that fits best, as English.
    pub wording: String,
    /// What that answer rests on.
    pub basis: Basis,
    /// The sentences that give it as a purpose.
    pub purposes: u64,
    /// The sentences that only mention it.
    pub mentions: u64,
}

/// One word of what was typed.
struct Term {
    /// The stems that match it, each with its similarity.
    stems: Vec<(String, f32)>,
    is_light: bool,
}

impl Term {
    fn new(word: &str, stemmer: &Stemmer) -> Self {
        let lemmas = [errand_lexicon::noun(word), errand_lexicon::verb(word)];
        let is_light = LIGHT_VERBS.contains(&lemmas[1].as_str());
        let mut words = vec![(word, 1.0)];
        for lemma in &lemmas {
            words.push((lemma, 1.0));
            for synonym in listed_synonyms(lemma) {
                words.push((synonym, LISTED_SYNONYM));
            }
            for (related, similarity) in related_words(lemma).filter(|_| !is_light) {
                words.push((related, similarity));
            }
        }
        let mut stems: Vec<_> =
            words.into_iter().map(|(word, similarity)| (stemmer.stem(word).into_owned(), similarity)).collect();
        stems.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
        stems.dedup_by(|later, first| later.0 == first.0);
        Self { stems, is_light }
    }

    /// Its similarity to the word of `text` that is most like it.
    fn similarity(&self, text: &str, stemmer: &Stemmer) -> f32 {
        let mut best: f32 = 0.0;
        for word in text.split(' ') {
            for (stem, similarity) in &self.stems {
                // Stemming is the slow part, and changes no letter of what it keeps but the last.
                let kept = &stem.as_bytes()[..stem.len().saturating_sub(1)];
                if word.as_bytes().starts_with(kept) && (word == stem || stemmer.stem(word) == *stem) {
                    best = best.max(*similarity);
                }
            }
        }
        best
    }
}

/// How one term matches all that is known.
struct Matches {
    weight: f32,
    /// Its similarity to each phrase, and to that phrase's noun.
    phrases: Vec<f32>,
    nouns: Vec<f32>,
    /// Its similarity to each place: to its name or to any of its answers, with their discounts.
    places: Vec<f32>,
}

impl Matches {
    fn new(term: &Term, goals: &Goals, stemmer: &Stemmer) -> Self {
        let (mut phrases, mut nouns) = (Vec::new(), Vec::new());
        for phrase in goals.phrases() {
            let noun = phrase.noun.map_or(0.0, |noun| term.similarity(noun, stemmer));
            phrases.push(noun.max(term.similarity(phrase.verb, stemmer)).max(term.similarity(phrase.wording, stemmer)));
            nouns.push(noun);
        }
        let (mut places, mut matching) = (Vec::new(), 0.0);
        for (at, name) in goals.names().enumerate() {
            let in_answers = goals.phrase_numbers(at).map(|number| phrases[number]).fold(0.0, f32::max);
            matching += in_answers;
            places.push((IN_OTHER_ANSWER * in_answers).max(IN_NAME * term.similarity(name, stemmer)));
        }
        let idf = (places.len() as f32 / (matching + 1.0)).ln_1p();
        let weight = if term.is_light {
            idf.min(LIGHT_WEIGHT)
        } else if matching == 0.0 {
            idf.min(UNKNOWN_WEIGHT)
        } else {
            idf
        };
        Self { weight, phrases, nouns, places }
    }
}

/// The `count` places where people most likely go to do what `typed` says, best first.
pub fn destinations(goals: &Goals, typed: &str, count: usize) -> Vec<Destination> {
    let (stemmer, typed) = (Stemmer::create(Algorithm::English), typed.to_lowercase().replace('’', "'"));
    let words = typed.split(|c: char| !c.is_alphanumeric() && c != '\'' && c != '-');
    let words = words.filter(|word| !word.is_empty() && !STOP_WORDS.split(' ').any(|stop| stop == *word));
    let terms: Vec<_> = words.map(|word| Matches::new(&Term::new(word, &stemmer), goals, &stemmer)).collect();
    let total_weight: f32 = terms.iter().map(|term| term.weight).sum();

    // Each place with the rank of its best answer.
    let mut scored = Vec::new();
    for at in (0..goals.names().len()).filter(|&at| terms.iter().any(|term| term.places[at] > 0.0)) {
        let mut fits = Vec::new();
        for (rank, number) in goals.phrase_numbers(at).enumerate() {
            let covered: f32 = terms.iter().map(|term| term.weight * term.phrases[number].max(term.places[at])).sum();
            let coverage = covered / total_weight;
            if coverage >= LEAST_COVERAGE {
                let has_other_noun =
                    goals.phrase(number).noun.is_some() && terms.iter().all(|term| term.nouns[number] == 0.0);
                let discount = if has_other_noun { OTHER_NOUN } else { 1.0 } / (1.0 + RANK_DISCOUNT * rank as f32);
                fits.push((rank, coverage * coverage * discount));
            }
        }
        let trips = goals.totals(at).trips as f32;
        let prominence = LEAST_PROMINENCE + (1.0 - LEAST_PROMINENCE) * trips / (trips + HALF_PROMINENT);
        scored.extend(top_k(fits, 1).into_iter().map(|(rank, fit)| ((at, rank), fit * prominence)));
    }

    let mut found = Vec::new();
    for ((at, rank), score) in top_k(scored, count.saturating_mul(SHORTLIST)) {
        let answer = goals.place(at).ranked.swap_remove(rank);
        let (basis, purposes, mentions) = (answer.basis(), answer.counts.purposes(), answer.counts.mentions());
        let score = if basis == Basis::Guessed { GUESS * score } else { score };
        found.push(Destination {
            place: goals.name(at).into(),
            score,
            wording: answer.wording,
            basis,
            purposes,
            mentions,
        });
    }
    // What a user's own corpus says comes before any guess.
    let is_held_back = |place: &Destination| goals.kind() == GoalsKind::EvidenceFirst && place.basis == Basis::Guessed;
    found.sort_by(|a, b| is_held_back(a).cmp(&is_held_back(b)).then(b.score.total_cmp(&a.score)));
    found.truncate(count);
    found
}
