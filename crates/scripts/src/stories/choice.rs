//! Chooses the stories of a corpus that scripts are learned from.

use std::borrow::Cow;

use errand_artifacts::{Chains, Narrative};
use errand_narrative_chains::copies;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::Passage;
use super::passages::{is_long, passages_around, stories_of};
use crate::contrast::{TermCounts, companions};
use crate::scenarios::Query;

/// With more whole stories than this, only those that have the user's words are encoded to see what they are about.
const MOST_STORIES_SEARCHED: usize = 5000;

/// With fewer passages than this around the user's words, those around the words that go with them are added.
const ENOUGH_PASSAGES: usize = 100;

/// The stories of every document, in reading order.
pub(crate) fn all_stories<'a>(chains: &'a Chains, narratives: &'a [Cow<Narrative>]) -> Vec<Passage<'a>> {
    let documents = chains.stories.par_iter().zip(narratives);
    documents.flat_map_iter(|(document, narrative)| stories_of(document, narrative)).collect()
}

/// The terms of those documents that are too long to be one story.
pub(crate) fn terms_of_long_documents(chains: &Chains, narratives: &[Cow<Narrative>]) -> TermCounts {
    let long = chains.stories.iter().zip(narratives).filter(|(_, narrative)| is_long(narrative));
    let wholes = long.map(|(document, narrative)| Passage::new(document, narrative, 0..narrative.sentences.len()));
    TermCounts::of(&wholes.collect::<Vec<_>>())
}

/// The stories that may be about `text`, in reading order, given the terms of the `long_documents`.
pub(crate) fn stories_near<'a>(
    text: &str,
    chains: &'a Chains,
    narratives: &'a [Cow<Narrative>],
    long_documents: &TermCounts,
) -> Vec<Passage<'a>> {
    let search_all = narratives.iter().filter(|narrative| !is_long(narrative)).count() <= MOST_STORIES_SEARCHED;
    let search = |query: Query| -> Vec<Passage> {
        let found = chains.stories.par_iter().zip(narratives).flat_map_iter(|(document, narrative)| {
            let anchors = query.sentences_in(narrative);
            if is_long(narrative) {
                passages_around(document, narrative, &anchors)
            } else if search_all || !anchors.is_empty() {
                stories_of(document, narrative)
            } else {
                Vec::new()
            }
        });
        found.collect()
    };
    let found = search(Query::new(text));
    let passages: Vec<Passage> = found.iter().filter(|passage| !passage.is_whole()).cloned().collect();
    if passages.is_empty() || passages.len() >= ENOUGH_PASSAGES {
        return found;
    }
    search(Query::new(&format!("{text} {}", companions(&passages, long_documents).join(" "))))
}

/// Stories without their copies.
pub(crate) struct Distinct<'a> {
    /// In an order that only their content decides, so that no result depends on the names or the order of files.
    pub originals: Vec<Passage<'a>>,
    /// Each copy, with the number of its original.
    pub copies: Vec<(Passage<'a>, usize)>,
}

impl<'a> Distinct<'a> {
    pub fn of(passages: Vec<Passage<'a>>) -> Self {
        let texts: Vec<String> = passages.par_iter().map(Passage::text).collect();
        // Chains without text are too short to tell a copy from another story that goes the same way.
        let has_text = |at: usize| !texts[at].trim().is_empty();
        let original_of: Vec<Option<usize>> = copies::of_texts(&texts)
            .into_iter()
            .enumerate()
            .map(|(at, original)| original.filter(|_| has_text(at)))
            .collect();
        let mut order: Vec<usize> = (0..passages.len()).filter(|&at| original_of[at].is_none()).collect();
        order.sort_by_cached_key(|&at| {
            xxh3_64(if has_text(at) { texts[at].as_bytes() } else { passages[at].narrative.lemmas.as_bytes() })
        });
        let mut numbers = vec![0; passages.len()];
        order.iter().enumerate().for_each(|(number, &at)| numbers[at] = number);
        let copies =
            passages.iter().zip(original_of).filter_map(|(copy, original)| Some((copy.clone(), numbers[original?])));
        Self { copies: copies.collect(), originals: order.into_iter().map(|at| passages[at].clone()).collect() }
    }
}
