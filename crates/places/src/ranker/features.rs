//! The features of a word at a place, each with its name and its formula.

use super::counts::Seen;

/// What is known about one word at one place. A cosine is in standard deviations, and 0 if a vector is missing.
pub(super) struct WordEvidence {
    pub is_verb: bool,
    /// The word's counts at the place.
    pub here: Seen,
    /// The weight that it would have there if the place were an average one.
    pub expected_here: f32,
    /// Its counts over all places.
    pub anywhere: Seen,
    /// The counts of all words.
    pub corpus: Seen,
    /// Its share of the counts of an average place.
    pub background_share: f32,
    /// Its share of the counts of the similar places, unless they are switched off.
    pub borrowed_share: Option<f32>,
    /// Its share here, smoothed towards the borrowed one.
    pub smoothed_share: f32,
    /// The trips that lead to a place of this name.
    pub trips_to_it: f32,
    /// It is the last word of the place's name.
    pub is_head: bool,
    /// It is a word of the name, perhaps with -ing or -er: "swim" at "swimming pool".
    pub is_in_name: bool,
    /// Its cosine with the name, compared with other words' cosines with the name.
    pub near_name: f32,
    /// The same cosine, compared with the word's cosines with other places.
    pub near_name_among_places: f32,
    /// How widely its cosines with places vary, as a multiple of how widely words' cosines with the name do.
    pub variation_ratio: f32,
    pub near_similar_places: f32,
    /// Its cosine with the words that are typical of the place.
    pub near_typical_words: f32,
    /// For a verb, the chance that it takes one of the place's likely nouns.
    pub takes_likely_nouns: f32,
}

/// One input of the logistic models. Weights are stored under its name.
pub(super) struct Feature {
    pub name: &'static str,
    formula: fn(&WordEvidence) -> f32,
}

const fn feature(name: &'static str, formula: fn(&WordEvidence) -> f32) -> Feature {
    Feature { name, formula }
}

/// Added to both shares of a ratio, so that a rare word's ratio is near 1.
const SHARE_SMOOTHING: f32 = 0.002;

/// The divisors only bring the features to like scales, since one penalty applies to all their weights.
pub(super) const FEATURES: [Feature; 22] = [
    feature("constant", |_| 1.0),
    feature("seen_here", |word| f32::from(word.here.weight() > 0.0)),
    feature("purposes_here", |word| word.here.purposes.ln_1p()),
    feature("mentions_here", |word| word.here.mentions.ln_1p()),
    feature("bare_here", |word| word.here.bare.ln_1p()),
    feature("pmi_here", |word| ((word.here.weight() + 1.0) / (word.expected_here + 1.0)).ln()),
    feature("pmi_at_similar_places", |word| match word.borrowed_share {
        Some(share) => ((share + SHARE_SMOOTHING) / (word.background_share + SHARE_SMOOTHING)).ln(),
        None => 0.0,
    }),
    feature("share_here_and_similar", |word| (word.smoothed_share * 1000.0).ln_1p()),
    feature("purposes_anywhere", |word| log_frequency(word.anywhere.purposes, word.corpus.purposes)),
    feature("purposes_anywhere_squared", |word| {
        log_frequency(word.anywhere.purposes, word.corpus.purposes).powi(2) / 8.0
    }),
    feature("mentions_anywhere", |word| log_frequency(word.anywhere.mentions, word.corpus.mentions)),
    feature("bare_anywhere", |word| {
        f32::from(word.is_verb) * ((word.anywhere.bare + 1.0) / (word.anywhere.weight() + 2.0)).ln()
    }),
    feature("is_a_place", |word| log_frequency(word.trips_to_it, word.corpus.purposes)),
    feature("modifies_the_name", |word| f32::from(word.is_in_name && !word.is_head)),
    feature("heads_the_name", |word| f32::from(word.is_head)),
    feature("near_the_name", |word| word.near_name.min(5.0) / 2.0),
    feature("very_near_the_name", |word| (word.near_name - 2.0).clamp(0.0, 3.0) / 2.0),
    feature("nearer_than_to_other_places", |word| word.near_name_among_places / 2.0),
    feature("tells_places_apart", |word| word.variation_ratio.ln().clamp(-1.0, 1.0)),
    feature("near_similar_places", |word| word.near_similar_places / 2.0),
    feature("near_the_other_words", |word| word.near_typical_words / 2.0),
    feature("takes_the_likely_nouns", |word| (300.0 * word.takes_likely_nouns).ln_1p()),
];

/// A value for each of [`FEATURES`].
pub(super) type FeatureVector = [f32; FEATURES.len()];

impl WordEvidence {
    pub fn features(&self) -> FeatureVector {
        FEATURES.each_ref().map(|feature| (feature.formula)(self))
    }
}

/// ln(1 + count per ten thousand). A thousand imagined sentences damp it in a small corpus.
pub(super) fn log_frequency(count: f32, total: f32) -> f32 {
    (count / (total + 1000.0) * 1e4).ln_1p()
}
