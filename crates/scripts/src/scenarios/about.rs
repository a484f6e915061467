//! The stories about one scenario that the user names.
//!
//! The stories that use the user's words are the seeds. The scenario is then whatever is like the seeds, so a story
//! that only mentions an airport drops out, and one about a flight that never says "airport" comes in.

use errand_artifacts::Narrative;
use errand_kernels::{dot, top_k};

use super::centroids::Centroid;
use super::topic::{Point, term};
use super::{Background, LEAST_FIT_UNSEEN};
use crate::stories::Passage;
use crate::words::{content_words, stem};

/// A word that is in this share of everyday stories, such as "go", names no scenario.
const COMMON_SHARE: f32 = 0.15;

/// Where under this many stories have the user's words, the nearest by their vectors are the seeds.
const FEWEST_SEEDS: usize = 3;
const VECTOR_SEEDS: usize = 10;

/// The least cosine of such a seed's vector with that of the user's words.
const LEAST_COSINE: f32 = 0.35;

/// Of many passages that name a scenario, most do so in passing. Only this share, those most like the rest, are kept,
/// though no fewer than the next number.
const CENTRAL_SHARE: f32 = 0.35;
const FEWEST_CENTRAL: usize = 50;

const ROUNDS: usize = 2;

/// The words by which the user names a scenario.
#[derive(Clone, Debug)]
pub struct Query {
    stems: Vec<String>,
}

impl Query {
    /// The telling words of `text`: "dentist" of "going to the dentist".
    pub fn new(text: &str) -> Self {
        let words = content_words(text);
        let is_common = |word: &&String| Background::everyday().share(term(&errand_lexicon::verb(word))) > COMMON_SHARE;
        let telling: Vec<&String> = words.iter().filter(|word| !is_common(word)).collect();
        let words = if telling.is_empty() { words.iter().collect() } else { telling };
        Self { stems: words.into_iter().map(|word| stem(word)).collect() }
    }

    /// Whether `text` has one of its words, in any regular inflection.
    pub fn is_in(&self, text: &str) -> bool {
        let text = text.to_lowercase();
        self.prefixes().any(|prefix| text.contains(prefix))
            && text.split(|letter: char| !letter.is_alphanumeric()).any(|word| self.position(word).is_some())
    }

    /// What any word that it matches starts with, in lower case. A stem's last letter may not be the word's.
    fn prefixes(&self) -> impl Iterator<Item = &str> {
        self.stems.iter().map(|stem| stem.strip_suffix('i').filter(|rest| rest.len() > 2).unwrap_or(stem))
    }

    /// The number of the stem that `lemma` has.
    fn position(&self, lemma: &str) -> Option<usize> {
        self.prefixes().zip(&self.stems).position(|(prefix, own)| lemma.starts_with(prefix) && stem(lemma) == *own)
    }

    /// The sentences of `narrative` that have one of its words as a noun or a verb, sorted.
    pub(crate) fn sentences_in(&self, narrative: &Narrative) -> Vec<usize> {
        let tokens = narrative.nouns.iter().map(|noun| &noun.token).chain(narrative.verbs.iter().map(|it| &it.token));
        let matching = tokens.filter(|token| self.position(narrative.lemma(token.lemma)).is_some());
        let mut sentences: Vec<usize> = matching.map(|token| token.sentence as usize).collect();
        sentences.sort_unstable();
        sentences.dedup();
        sentences
    }

    /// How many of its words `passage` has.
    pub(crate) fn words_in(&self, passage: &Passage) -> usize {
        let tokens = passage.nouns.iter().map(|noun| &noun.token).chain(passage.verbs.iter().map(|verb| &verb.token));
        let mut found: Vec<usize> =
            tokens.chain(passage.adjectives).filter_map(|it| self.position(passage.lemma(it))).collect();
        found.sort_unstable();
        found.dedup();
        found.len()
    }
}

/// Those of `passages` that are about `query`, whose own vector, centred as `points` are, may be empty.
pub(crate) fn select(query: &Query, query_vector: &[f32], passages: &[&Passage], points: &[Point]) -> Vec<usize> {
    let all = 0..passages.len();
    let words: Vec<usize> = passages.iter().map(|passage| query.words_in(passage)).collect();
    let with_at_least = |count: usize| -> Vec<usize> { all.clone().filter(|&story| words[story] >= count).collect() };
    let by_words = (1..=query.stems.len()).rev().map(with_at_least).find(|seeds| seeds.len() >= FEWEST_SEEDS);
    let mut chosen = by_words.unwrap_or_else(|| {
        let cosines = all.clone().map(|story| (story, dot(&points[story].vector, query_vector)));
        let near = top_k(cosines.filter(|&(_, cosine)| cosine >= LEAST_COSINE), VECTOR_SEEDS);
        all.clone().filter(|&story| words[story] > 0 || near.iter().any(|&(other, _)| other == story)).collect()
    });
    let passage_seeds = passages.iter().filter(|passage| !passage.is_whole()).count();
    let most_passages = FEWEST_CENTRAL.max((CENTRAL_SHARE * passage_seeds as f32) as usize);
    for _ in 0..ROUNDS {
        if chosen.len() < FEWEST_SEEDS {
            break;
        }
        let centroid = Centroid::of(&chosen, points);
        let fit = |story: usize| (story, centroid.fit(&points[story], chosen.binary_search(&story).is_ok()));
        let (whole, parts): (Vec<_>, Vec<_>) = all.clone().map(fit).partition(|&(story, _)| passages[story].is_whole());
        // A story without the user's words must be as like the seeds as they are like each other.
        let fitting =
            whole.into_iter().filter(|&(story, fit)| fit >= if words[story] > 0 { LEAST_FIT_UNSEEN } else { 1.0 });
        chosen = fitting.chain(top_k(parts, most_passages)).map(|(story, _)| story).collect();
        chosen.sort_unstable();
    }
    chosen
}
