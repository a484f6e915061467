//! The sentences that a report quotes for an answer: where they lead, and which of them are kept first.

use std::collections::HashMap;

use errand_report::{Mark, Marked, Quote, Sentence, Story, StoryLink};
use xxhash_rust::xxh3::xxh3_64;

/// A sentence of more bytes than this is a poor example, and is among the first to be left out.
const LONG_SENTENCE: usize = 300;

/// Makes quotes that lead to the stories of a page.
pub(super) struct Quoter<'a> {
    /// The stories' sentences by document, line and [`fingerprint`].
    links: HashMap<(&'a str, u64, u64), StoryLink>,
}

impl<'a> Quoter<'a> {
    pub(super) fn new(stories: &'a [Story]) -> Self {
        let mut links = HashMap::new();
        for story in stories {
            for (index, sentence) in story.sentences.iter().enumerate() {
                let key = (story.document.as_str(), sentence.line, fingerprint(&sentence.text));
                links.entry(key).or_insert(StoryLink { number: story.number, sentence: index });
            }
        }
        Self { links }
    }

    /// The sentence `text` of `document`, with its bytes `marked`.
    pub(super) fn quote(&self, document: &str, line: u64, text: String, marked: std::ops::Range<usize>) -> Quote {
        let story = self.links.get(&(document, line, fingerprint(&text))).copied();
        let marks = vec![Mark { bytes: marked, what: Marked::Evidence }];
        Quote { sentence: Sentence { line, text, marks }, source: document.into(), story }
    }
}

/// A hash of a sentence that does not depend on how a stage spaced its words.
fn fingerprint(text: &str) -> u64 {
    xxh3_64(text.split_whitespace().collect::<String>().as_bytes())
}

/// Orders `quotes` so that the first of them are spread over the whole corpus, and not taken from its first files.
pub(super) fn spread(quotes: &mut [Quote]) {
    quotes.sort_by_cached_key(|quote| {
        let text = &quote.sentence.text;
        (text.len() > LONG_SENTENCE, xxh3_64(text.as_bytes()))
    });
}
