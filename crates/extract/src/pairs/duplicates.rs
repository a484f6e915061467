//! The near-duplicate filter.
//!
//! Of the sentences that state one pair, the paper discards those whose longest common substring with another is five
//! tokens or more. That holds exactly when they share a 5-gram, so one set of hashes does it in linear time.

use std::array;

use errand_artifacts::Duplicates;
use foldhash::{HashSet, HashSetExt};

use super::pages::Seen;

const GRAM: usize = 5;

/// The 5-grams of the sentences kept so far for one pair.
#[derive(Default)]
pub(super) struct Filter {
    seen: HashSet<u64>,
    tokens: Vec<u64>,
}

impl Filter {
    /// Removes from `group`, the matches of one pair, those that repeat an earlier match that was kept.
    pub(super) fn keep_originals(&mut self, rule: Duplicates, group: &mut Vec<&Seen>) {
        if group.len() <= 1 || rule == Duplicates::Off {
            return;
        }
        // Clearing costs the set's capacity, which a frequent pair must not pass on to all that follow.
        if self.seen.capacity() > 1 << 10 {
            self.seen = HashSet::new();
        }
        self.seen.clear();
        group.retain(|seen| self.admit(rule, seen));
    }

    fn admit(&mut self, rule: Duplicates, &Seen { text, sighting, .. }: &Seen) -> bool {
        let text = text.as_bytes();
        self.tokens.clear();
        if rule == Duplicates::Literal {
            hash_tokens(text, &mut self.tokens);
        } else {
            hash_tokens(&text[..sighting.words.start as usize], &mut self.tokens);
            hash_tokens(&text[sighting.words.end as usize..], &mut self.tokens);
        }
        let grams =
            self.tokens.array_windows::<GRAM>().map(|gram| gram.iter().fold(0, |hash, &token| mix(hash, token)));
        let original = self.seen.is_empty() || !grams.clone().any(|gram| self.seen.contains(&gram));
        if original {
            self.seen.extend(grams);
        }
        original
    }
}

/// Appends a hash of each token, ignoring the case of ASCII letters. It reads eight bytes at a time, and any byte up to
/// a space, as the joiner of an excerpt is, ends a token.
fn hash_tokens(mut text: &[u8], tokens: &mut Vec<u64>) {
    const EACH: u64 = u64::MAX / 0xff;
    let mut hash = 1;
    while !text.is_empty() {
        let chunk = text.first_chunk().copied().unwrap_or_else(|| array::from_fn(|at| *text.get(at).unwrap_or(&0)));
        let bytes = u64::from_le_bytes(chunk);
        let ends = bytes.wrapping_sub(EACH * 0x21) & !bytes & (EACH * 0x80);
        let lower = bytes | (EACH * 0x20);
        if ends == 0 {
            (hash, text) = (mix(hash, lower), &text[8..]);
        } else {
            let length = ends.trailing_zeros() as usize / 8;
            tokens.push(mix(hash, lower & ((1 << (8 * length)) - 1)));
            (hash, text) = (1, text.get(length + 1..).unwrap_or_default());
        }
    }
}

fn mix(hash: u64, next: u64) -> u64 {
    (hash.rotate_left(23) ^ next).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
