//! Puts what a corpus says of a place before what errand guesses.
//!
//! The default ranker's first answer is often one that the corpus never gives for that place. That is right for
//! predicting people's answers, and wrong for a scholar who is reporting on the corpus.

use std::cmp::{Ordering, Reverse};

use errand_artifacts::{Basis, RankedActivity};

/// The share of a list that is kept for mere mentions, and again for guesses, however many purposes are stated.
const RESERVED_SHARE: usize = 4;

/// The order of [`evidence_first`]: by basis, then by the count of that kind of sentence, then by score.
pub fn by_evidence(a: &RankedActivity, b: &RankedActivity) -> Ordering {
    let evidence = |answer: &RankedActivity| {
        let count = if answer.basis() == Basis::Stated { answer.counts.purposes() } else { answer.counts.total() };
        (answer.basis(), Reverse(count))
    };
    evidence(a).cmp(&evidence(b)).then(b.score.total_cmp(&a.score))
}

/// At most `length` of `answers`: the stated purposes, then the mere mentions, then the guesses.
pub fn evidence_first(mut answers: Vec<RankedActivity>, length: usize) -> Vec<RankedActivity> {
    answers.sort_by(|a, b| by_evidence(a, b).then_with(|| a.activity.cmp(&b.activity)));
    let groups: Vec<&[RankedActivity]> = answers.chunk_by(|a, b| a.basis() == b.basis()).collect();
    let mut kept = Vec::new();
    for (at, group) in groups.iter().enumerate() {
        let reserved: usize = groups[at + 1..].iter().map(|later| later.len().min(length / RESERVED_SHARE)).sum();
        kept.extend(group.iter().take(length - reserved - kept.len()).cloned());
    }
    kept
}
