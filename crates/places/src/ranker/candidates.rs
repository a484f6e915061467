//! The verbs and nouns that are scored for a place, and the evidence for each.
//!
//! Computing every feature of every word at every place would be slow, so a rough score picks a shortlist first:
//!
//! ```text
//! rough score = (ln(smoothed share) + cosine with the name) / 2 + FREQUENCY_WEIGHT · log frequency as a purpose
//! ```

use errand_kernels::top_k;

use super::DefaultRanker;
use super::counts::{ByClass, PlaceCounts, WordClass, WordCounts};
use super::features::{FeatureVector, WordEvidence, log_frequency};
use super::neighbours::Neighbour;
use super::vectors::{CosineScale, REFERENCE_SAMPLE, cosine, cosines, direction};

/// The length of the shortlists.
const SHORTLISTED: ByClass<usize> = ByClass { verbs: 100, nouns: 160 };

/// This many of the commonest words can be shortlisted by their vectors alone.
const SEARCHED: ByClass<usize> = ByClass { verbs: 1200, nouns: 2400 };

/// A rarer word needs this share of a place's counts to be shortlisted. It also smooths the share's logarithm.
const SMALL_SHARE: f32 = 1e-3;

/// A word with no share needs a cosine with the name of this many standard deviations.
const LEAST_NEARNESS: f32 = 1.0;

/// More standard deviations than this add nothing to the rough score.
const MOST_NEARNESS: f32 = 5.0;

const FREQUENCY_WEIGHT: f32 = 0.3;

/// The weight of the similar places' evidence, against that of a place's own counts.
const BORROWED_WEIGHT: f32 = 50.0;

/// A word on a shortlist.
pub(super) struct Candidate {
    pub word: usize,
    pub features: FeatureVector,
}

pub(super) struct Candidates(pub ByClass<Vec<Candidate>>);

impl Candidates {
    pub fn new(ranker: &DefaultRanker, place: usize) -> Self {
        let DefaultRanker { counts, vectors, neighbours, parts, .. } = ranker;
        let similar = if parts.similar_places { neighbours.of(counts, vectors, place) } else { Vec::new() };
        let similar_places = direction(&vectors.places, similar.iter().map(|other| (other.place, other.share)));
        let shortlists = ByClass::from_fn(|class| Shortlist::new(ranker, place, class, &similar));
        let takes_nouns = chance_of_taking(counts, &shortlists.nouns.words);
        Self(ByClass {
            verbs: shortlists.verbs.with_features(&similar_places, &takes_nouns),
            nouns: shortlists.nouns.with_features(&similar_places, &[]),
        })
    }
}

/// For each verb, the chance that it is the verb of a noun drawn from `nouns` by a softmax of their rough scores.
fn chance_of_taking(counts: &WordCounts, nouns: &[(usize, f32)]) -> Vec<f32> {
    const INVERSE_TEMPERATURE: f32 = 1.5;
    /// Added to a noun's weight, so that a noun seen once does not give its one verb all its chance.
    const SMOOTHING: f32 = 5.0;

    let odds = |rough_score: f32| (INVERSE_TEMPERATURE * rough_score).exp();
    let total: f32 = nouns.iter().map(|&(_, rough_score)| odds(rough_score)).sum();
    let mut chances = vec![0.0; counts.words.verbs.names.len()];
    for &(noun, rough_score) in nouns {
        let scale = odds(rough_score) / total / (counts.words.nouns.seen[noun].weight() + SMOOTHING);
        for activity in &counts.verbs_of_noun[noun] {
            chances[activity.verb] += scale * activity.seen.weight();
        }
    }
    chances
}

/// The likely words of one class at one place.
struct Shortlist<'a> {
    ranker: &'a DefaultRanker<'a>,
    place: &'a PlaceCounts,
    class: WordClass,
    name_vector: &'a [f32],
    /// The scale of words' cosines with the name.
    name_scale: CosineScale,
    /// Each word's share of the counts at similar places.
    borrowed_shares: Vec<f32>,
    /// Each word's share here, smoothed towards the borrowed one.
    smoothed_shares: Vec<f32>,
    /// The shortlisted words with their rough scores.
    words: Vec<(usize, f32)>,
}

impl<'a> Shortlist<'a> {
    fn new(ranker: &'a DefaultRanker, number: usize, class: WordClass, similar: &[Neighbour]) -> Self {
        let DefaultRanker { counts, vectors, .. } = ranker;
        let (place, all_words, word_vectors) = (&counts.places[number], &counts.words[class], &vectors.words[class]);

        let mut borrowed_shares = vec![0.0; all_words.names.len()];
        for neighbour in similar {
            let other = &counts.places[neighbour.place];
            let scale = neighbour.share / other.seen.weight();
            for (word, seen) in other.words[class].iter() {
                borrowed_shares[word] += scale * seen.weight();
            }
        }
        let total = place.seen.weight() + BORROWED_WEIGHT;
        let mut smoothed_shares: Vec<_> = borrowed_shares.iter().map(|share| share * BORROWED_WEIGHT / total).collect();
        for (word, seen) in place.words[class].iter() {
            smoothed_shares[word] += seen.weight() / total;
        }

        let name_vector = vectors.places.get(number).unwrap_or_default();
        let searched: Vec<_> = cosines(word_vectors, name_vector).take(SEARCHED[class]).collect();
        let name_scale = CosineScale::of(searched.iter().copied());
        let mut rough_scores = Vec::new();
        for (word, &share) in smoothed_shares.iter().enumerate() {
            let nearness = name_scale.z_score(match searched.get(word) {
                Some(&cosine) => cosine,
                None if share > SMALL_SHARE => cosine(word_vectors, word, name_vector),
                None => continue,
            });
            if share > 0.0 || nearness > LEAST_NEARNESS {
                let at_this_place = ((share + SMALL_SHARE).ln() + nearness.min(MOST_NEARNESS)) / 2.0;
                let frequency = log_frequency(all_words.seen[word].purposes, counts.seen.purposes);
                rough_scores.push((word, at_this_place + FREQUENCY_WEIGHT * frequency));
            }
        }
        let words = top_k(rough_scores, SHORTLISTED[class]);
        Self { ranker, place, class, name_vector, name_scale, borrowed_shares, smoothed_shares, words }
    }

    /// How typical of the place a word is: the root of its term in the KL divergence from an average place.
    fn typicality(&self, word: usize) -> f32 {
        const SMOOTHING: f32 = 1e-4;
        let (share, background) = (self.smoothed_shares[word], self.ranker.counts.words[self.class].background[word]);
        let pmi = ((share + SMOOTHING) / (background + SMOOTHING)).ln();
        (share * pmi.max(0.0)).sqrt()
    }

    /// `similar_places` is the mean direction of their names, and `takes_nouns` is from [`chance_of_taking`].
    fn with_features(&self, similar_places: &[f32], takes_nouns: &[f32]) -> Vec<Candidate> {
        let DefaultRanker { counts, vectors, parts, .. } = self.ranker;
        let (all_words, word_vectors) = (&counts.words[self.class], &vectors.words[self.class]);
        let typical_words = direction(word_vectors, self.words.iter().map(|&(word, _)| (word, self.typicality(word))));
        let scale_of = |query| CosineScale::of(cosines(word_vectors, query).take(REFERENCE_SAMPLE));
        let (similar_scale, typical_scale) = (scale_of(similar_places), scale_of(&typical_words));

        let mut candidates = Vec::with_capacity(self.words.len());
        for &(word, _) in &self.words {
            let spelling = all_words.names[word].as_str();
            let is_form_of_word = |part: &str| matches!(part.strip_prefix(spelling), Some("" | "ing" | "er"));
            let with_name = cosine(word_vectors, word, self.name_vector);
            let place_scale = vectors.place_scales[self.class].get(word).filter(|_| with_name != 0.0);
            let evidence = WordEvidence {
                is_verb: self.class == WordClass::Verb,
                here: self.place.words[self.class].get(word),
                expected_here: self.place.seen.weight() * all_words.background[word],
                anywhere: all_words.seen[word],
                corpus: counts.seen,
                background_share: all_words.background[word],
                borrowed_share: parts.similar_places.then_some(self.borrowed_shares[word]),
                smoothed_share: self.smoothed_shares[word],
                trips_to_it: counts.find(spelling).map_or(0.0, |place| counts.places[place].seen.purposes),
                is_head: self.place.head() == Some(spelling),
                is_in_name: self.place.name_words().any(is_form_of_word),
                near_name: self.name_scale.z_score(with_name),
                near_name_among_places: place_scale.map_or(0.0, |scale| scale.z_score(with_name)),
                variation_ratio: place_scale.map_or(1.0, |scale| scale.deviation / self.name_scale.deviation),
                near_similar_places: similar_scale.z_score(cosine(word_vectors, word, similar_places)),
                near_typical_words: typical_scale.z_score(cosine(word_vectors, word, &typical_words)),
                takes_likely_nouns: takes_nouns.get(word).copied().unwrap_or(0.0),
            };
            candidates.push(Candidate { word, features: evidence.features() });
        }
        candidates
    }
}
