//! The hashes by which stories are compared.

use std::cmp::Reverse;

use errand_artifacts::{Chains, Story};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// A sequence of words or events, hashed.
pub(super) struct Signature {
    /// The hash of the whole sequence.
    pub fingerprint: u64,
    /// The number of words or events.
    pub length: usize,
    /// The hash of each run of three, sorted and distinct.
    pub shingles: Vec<u32>,
}

impl Signature {
    /// The signature of the words of `sentences`. Case, spacing and punctuation do not count.
    pub fn of_text<'a>(sentences: impl IntoIterator<Item = &'a str>) -> Self {
        let mut words = Vec::new();
        for sentence in sentences {
            let lower = sentence.to_lowercase();
            let split = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
            words.extend(split.map(|word| xxh3_64(word.as_bytes())));
        }
        Self::of_sequences(&[words])
    }

    /// The signature of the events of `story`. No run crosses from one chain to the next.
    fn of_events(chains: &Chains, story: &Story) -> Self {
        let hash = |kind: u32| xxh3_64(chains.events[kind as usize].as_bytes());
        let sequences = story.chains.iter().map(|chain| chain.events.iter().map(|event| hash(event.kind)).collect());
        Self::of_sequences(&sequences.collect::<Vec<_>>())
    }

    fn of_sequences(sequences: &[Vec<u64>]) -> Self {
        let (mut fingerprint, mut shingles) = (0_u64, Vec::new());
        for sequence in sequences {
            // A sum, so that the order of a story's chains does not count.
            fingerprint = fingerprint.wrapping_add(hash_all(sequence));
            // Each item ends a run, which is shorter at the start. A lone event says too little to have one.
            if sequence.len() > 1 {
                let runs = (0..sequence.len()).map(|end| &sequence[end.saturating_sub(2)..=end]);
                shingles.extend(runs.map(|run| hash_all(run) as u32));
            }
        }
        shingles.sort_unstable();
        shingles.dedup();
        Self { fingerprint, length: sequences.iter().map(Vec::len).sum(), shingles }
    }
}

/// All that a story is compared and ordered by.
pub(super) struct StorySignature {
    pub text: Option<Signature>,
    pub events: Signature,
    /// The number of events that are labelled as part of the script or not.
    labelled: usize,
    /// The hash of those labels.
    labels: u64,
}

impl StorySignature {
    pub fn new(chains: &Chains, story: &Story, has_text: bool) -> Self {
        let sentences = story.sentences.iter().map(|sentence| sentence.text.as_str());
        let events = story.chains.iter().flat_map(|chain| &chain.events);
        let labels: Vec<u8> = events.map(|event| event.relevant.map_or(0, |relevant| 1 + u8::from(relevant))).collect();
        Self {
            text: has_text.then(|| Signature::of_text(sentences)),
            events: Signature::of_events(chains, story),
            labelled: labels.iter().filter(|&&label| label > 0).count(),
            labels: xxh3_64(&labels),
        }
    }

    /// Of two copies, the one with the lower key is kept.
    pub fn precedence(&self) -> impl Ord + use<> {
        let words = self.text.as_ref().map(|text| text.length);
        (Reverse((self.labelled, words, self.events.length)), self.content_order())
    }

    /// A key that shuffles stories by their content. Events come first, so that a text form has its artifact's order.
    pub fn content_order(&self) -> impl Ord + use<> {
        (self.events.fingerprint, self.text.as_ref().map(|text| text.fingerprint), self.labels)
    }
}

fn hash_all(items: &[u64]) -> u64 {
    items.iter().fold(0, |hash, item| xxh3_64_with_seed(&item.to_le_bytes(), hash))
}
