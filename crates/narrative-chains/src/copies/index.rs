//! Finds the kept story that a new one copies, without comparing it with all of them.
//!
//! A sample of each kept story's shingles points back to it. The shingles of a new story vote for the stories that
//! they point to, and only the few with the most votes are compared in full.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::signature::Signature;

/// Near copies share this much of the shorter one's shingles. Changing one word in ten leaves about 73%.
const NEAR_SHARE: f64 = 0.6;

/// A story's sample is its lowest hashes: a quarter of them, but at least this many.
const SMALLEST_SAMPLE: usize = 16;

/// How many kept stories a new one is compared with in full.
const CANDIDATES: usize = 4;

/// The stories that have been kept so far.
pub(super) struct Index<'a> {
    /// The fewest shingles that near copies share.
    fewest_shared: usize,
    /// The length from which equal fingerprints make exact copies.
    shortest_exact: usize,
    /// Each story's number, as the caller gave it, and its signature.
    kept: Vec<(usize, &'a Signature)>,
    by_fingerprint: HashMap<u64, usize>,
    /// For a sampled shingle, the first of `kept` that has it.
    by_shingle: HashMap<u32, u32>,
}

impl<'a> Index<'a> {
    pub fn new(fewest_shared: usize, shortest_exact: usize) -> Self {
        let (by_fingerprint, by_shingle) = Default::default();
        Self { fewest_shared, shortest_exact, kept: Vec::new(), by_fingerprint, by_shingle }
    }

    pub fn insert(&mut self, number: usize, signature: &'a Signature) {
        if signature.length >= self.shortest_exact {
            self.by_fingerprint.insert(signature.fingerprint, number);
        }
        for &shingle in sample(signature) {
            self.by_shingle.entry(shingle).or_insert(self.kept.len() as u32);
        }
        self.kept.push((number, signature));
    }

    /// The number of a kept story that `signature` is an exact or near copy of.
    pub fn original_of(&self, signature: &Signature) -> Option<usize> {
        if let Some(&number) = self.by_fingerprint.get(&signature.fingerprint) {
            return Some(number);
        }
        let mut votes: Vec<u32> =
            sample(signature).iter().filter_map(|shingle| self.by_shingle.get(shingle).copied()).collect();
        votes.sort_unstable();
        let mut candidates: Vec<&[u32]> = votes.chunk_by(|a, b| a == b).collect();
        candidates.sort_by_key(|votes| Reverse(votes.len()));
        let mut candidates = candidates.iter().take(CANDIDATES).map(|votes| self.kept[votes[0] as usize]);
        candidates.find(|(_, kept)| self.are_near(signature, kept)).map(|(number, _)| number)
    }

    fn are_near(&self, a: &Signature, b: &Signature) -> bool {
        let (shorter, longer) = if a.shingles.len() <= b.shingles.len() { (a, b) } else { (b, a) };
        let shared = shorter.shingles.iter().filter(|shingle| longer.shingles.binary_search(shingle).is_ok()).count();
        shared >= self.fewest_shared && shared as f64 >= NEAR_SHARE * shorter.shingles.len() as f64
    }
}

fn sample(signature: &Signature) -> &[u32] {
    let all = signature.shingles.len();
    &signature.shingles[..(all / 4).max(SMALLEST_SAMPLE).min(all)]
}
