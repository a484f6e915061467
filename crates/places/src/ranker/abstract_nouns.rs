//! Tells places from the other things that people "go to": great lengths, a conclusion, the trouble, Friday.

use std::sync::LazyLock;

use foldhash::HashSet;

use super::counts::WordCounts;
use super::vectors::{CentredVectors, cosines};

/// Nouns that follow "to" in idioms, and that name times, amounts or people in general.
pub(super) const ABSTRACT_NOUNS: &str = "action addition afternoon age agreement aid attention bit bunch case chance \
    close conclusion couple day decision defense degree despair detail effort end evening expense extent extreme fact \
    faith friday great grip guy half halt hand head heart hour idea joy kind length level life light lot love man mind \
    minute moment monday month morning need night number one order other pain part people person point power pm problem \
    question realization reason relationship rescue rest saturday sense shock side situation sleep sort step sunday \
    surprise task taste term thing thursday time today tomorrow tonight trouble tuesday understanding use waste way \
    wednesday week weekend word year yesterday";

/// The commonest places, which stand for places in general.
const EXAMPLES: usize = 200;

/// The nearest phrases on each side that are compared.
const NEAREST: usize = 3;

pub(super) fn is_listed(name: &str) -> bool {
    static LISTED: LazyLock<HashSet<&str>> = LazyLock::new(|| ABSTRACT_NOUNS.split(' ').collect());
    LISTED.contains(name)
}

/// A listed noun is no place, nor is a rare name whose vector is much nearer to listed nouns than to common places.
pub(super) fn is_place(corpus: &WordCounts, vectors: &CentredVectors, number: usize) -> bool {
    let query = vectors.places.get(number).unwrap_or_default();
    let nearness = |mut cosines: Vec<f32>| {
        cosines.sort_unstable_by(|a, b| b.total_cmp(a));
        cosines.iter().take(NEAREST).sum::<f32>() / NEAREST as f32
    };
    let examples = cosines(&vectors.places, query).zip(&corpus.places).take(EXAMPLES);
    let concrete = nearness(examples.filter(|(_, place)| !is_listed(&place.name)).map(|it| it.0).collect());
    let abstract_ = nearness(cosines(&vectors.abstractions, query).collect());
    let comparable = corpus.places.len() >= EXAMPLES;
    !(is_listed(&corpus.places[number].name) || comparable && abstract_ > concrete.max(0.2) + 0.15)
}
