//! Gold answers in the spelling of one corpus.
//!
//! Parsers disagree on some lemmas ("clothes" or "clothe", "people" or "person"), and leave the s on names that no
//! list can hold ("Albertsons"). A word that the corpus lacks therefore takes the corpus's commonest spelling of
//! the same lemma.

use std::collections::BTreeMap;

use errand_artifacts::{Activity, Gold, Pairs};
use foldhash::HashMap;

use super::{location, noun};

/// Rewrites the places and nouns of `gold` that `corpus` spells in another way.
pub fn respell(gold: &mut Gold, corpus: &Pairs) {
    let spellings = CorpusSpellings::new(corpus);
    for place in &mut gold.places {
        spellings.correct_place(&mut place.location);
        for (answer, _) in &mut place.answers {
            spellings.correct_activity(answer);
        }
    }
    gold.places.sort_by(|a, b| a.location.cmp(&b.location));
}

/// How one corpus spells its places and nouns.
pub struct CorpusSpellings<'a> {
    places: Spellings<'a>,
    nouns: Spellings<'a>,
}

impl<'a> CorpusSpellings<'a> {
    /// Counts the spellings in `corpus`.
    pub fn new(corpus: &'a Pairs) -> Self {
        let (mut places, mut nouns) = (BTreeMap::new(), BTreeMap::new());
        for pair in &corpus.pairs {
            *places.entry(corpus.locations[pair.location as usize].as_str()).or_default() += 1;
            if let Some(noun) = &corpus.activities[pair.activity as usize].noun {
                *nouns.entry(noun.as_str()).or_default() += 1;
            }
        }
        let noun_lemma = |word: &str| if word == "people" { "person".into() } else { noun(word) };
        Self { places: Spellings::new(places, location), nouns: Spellings::new(nouns, noun_lemma) }
    }

    /// Rewrites `place` if the corpus spells it in another way.
    pub fn correct_place(&self, place: &mut String) {
        self.places.correct(place);
    }

    /// Rewrites the noun of `activity` if the corpus spells it in another way.
    pub fn correct_activity(&self, activity: &mut Activity) {
        if let Some(noun) = &mut activity.noun {
            self.nouns.correct(noun);
        }
    }
}

struct Spellings<'a> {
    counts: BTreeMap<&'a str, u64>,
    commonest: HashMap<String, &'a str>,
    lemma: fn(&str) -> String,
}

impl<'a> Spellings<'a> {
    fn new(counts: BTreeMap<&'a str, u64>, lemma: fn(&str) -> String) -> Self {
        let mut commonest = HashMap::default();
        for (&word, &count) in &counts {
            let best = commonest.entry(lemma(word)).or_insert(word);
            if count > counts[best] {
                *best = word;
            }
        }
        Self { counts, commonest, lemma }
    }

    fn correct(&self, word: &mut String) {
        if !self.counts.contains_key(word.as_str())
            && let Some(&spelling) = self.commonest.get(&(self.lemma)(word))
        {
            *word = spelling.into();
        }
    }
}
