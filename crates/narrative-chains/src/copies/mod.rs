//! Finds exact and near copies of stories, so that each story counts once.
//!
//! A copy on both sides of a held-out split gives the answers away, and a reposted story makes its steps look
//! typical. Stories are compared by their shingles, the runs of three words or three events in them (Broder 1997):
//! two are near copies if they share 60% of the shingles of the shorter. Text is compared where both have it, and
//! events otherwise.
//!
//! Short stories can be much alike by chance ("sit, order, eat, pay"), so a match also needs 24 runs of words or 8 runs
//! of events. Identical texts are copies at any length.
//!
//! Of a story's copies, the one with the most labels is kept, and then the longest. Neither names nor order play a
//! part. Time and memory are linear in the words.
//!
//! ```
//! use errand_narrative_chains::copies;
//!
//! let texts = ["I paid and left.", "I paid and stayed.", "I PAID, and left"];
//! assert_eq!(copies::of_texts(&texts), [None, None, Some(0)]);
//! ```

mod index;
mod signature;

use std::cmp::Reverse;

use errand_artifacts::Story;
use rayon::prelude::*;

use self::index::Index;
use self::signature::{Signature, StorySignature};
use crate::Corpus;

/// The fewest runs of words that near copies share: about two sentences.
const FEWEST_SHARED_WORD_RUNS: usize = 24;

/// The fewest runs of events that near copies share, and the fewest events in exact copies that have no text.
const FEWEST_SHARED_EVENT_RUNS: usize = 8;

/// For each of `texts`, the position of the text that it copies, or `None` if it is to be kept.
pub fn of_texts(texts: &[impl AsRef<str> + Sync]) -> Vec<Option<usize>> {
    let signatures: Vec<Signature> = texts.par_iter().map(|text| Signature::of_text([text.as_ref()])).collect();
    let mut longest_first: Vec<usize> = (0..texts.len()).collect();
    longest_first.sort_by_key(|&text| (Reverse(signatures[text].length), signatures[text].fingerprint));

    let mut index = Index::new(FEWEST_SHARED_WORD_RUNS, 1);
    let mut originals = vec![None; texts.len()];
    for text in longest_first {
        originals[text] = index.original_of(&signatures[text]);
        if originals[text].is_none() {
            index.insert(text, &signatures[text]);
        }
    }
    originals
}

/// For each of `parts`, the positions of the stories to keep: those that copy no kept story of the same part or of an
/// earlier one. The parts need not share a vocabulary.
///
/// The positions come in an order that only the stories' content decides. Whatever is then drawn, dealt or summed in
/// that order cannot depend on the names or the order of files.
pub fn distinct(parts: &[Corpus]) -> Vec<Vec<usize>> {
    let has_text = |story: &&Story| story.sentences.iter().any(|sentence| !sentence.text.is_empty());
    let lacks_text = |story: &&Story| !has_text(story) && !story.chains.is_empty();
    let compare_events = parts.iter().any(|part| part.stories.iter().any(lacks_text));
    let sign = |part: &Corpus| -> Vec<StorySignature> {
        part.stories.par_iter().map(|story| StorySignature::new(part.chains, story, has_text(story))).collect()
    };
    let signatures: Vec<_> = parts.iter().map(sign).collect();

    let mut texts = Index::new(FEWEST_SHARED_WORD_RUNS, 1);
    let mut events_with_text = Index::new(FEWEST_SHARED_EVENT_RUNS, FEWEST_SHARED_EVENT_RUNS);
    let mut events_without_text = Index::new(FEWEST_SHARED_EVENT_RUNS, FEWEST_SHARED_EVENT_RUNS);
    let mut kept_by_part = Vec::new();
    for stories in &signatures {
        let mut kept: Vec<usize> = (0..stories.len()).collect();
        kept.sort_by_key(|&story| stories[story].precedence());
        kept.retain(|&story| {
            let StorySignature { text, events, .. } = &stories[story];
            let original = match text {
                Some(text) => texts.original_of(text),
                None => events_with_text.original_of(events),
            };
            if original.or_else(|| events_without_text.original_of(events)).is_some() {
                return false;
            }
            match text {
                Some(text) => {
                    texts.insert(story, text);
                    if compare_events {
                        events_with_text.insert(story, events);
                    }
                }
                None => events_without_text.insert(story, events),
            }
            true
        });
        kept.sort_by_key(|&story| stories[story].content_order());
        kept_by_part.push(kept);
    }
    kept_by_part
}

impl Corpus<'_> {
    /// These stories without their copies, in an order that only their content decides. See [`distinct`].
    pub fn distinct(&self) -> Self {
        let kept = distinct(std::slice::from_ref(self)).concat();
        Self { chains: self.chains, stories: kept.into_iter().map(|story| self.stories[story]).collect() }
    }
}
