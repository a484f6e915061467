//! Cuts a long document into passages about one occasion.
//!
//! As in TextTiling (Hearst 1997), a cut falls where the words before and after have least in common. It keeps to
//! the start of a paragraph where it can.

use std::ops::Range;

use errand_artifacts::{Narrative, Status, Story};
use foldhash::HashSet;

use super::{Passage, is_noun};
use crate::linkage::greatest;

/// A document with more verbs than this is not one story. It is about 1,000 words, which no story of InScript reaches.
const MOST_VERBS_IN_A_STORY: usize = 150;

/// The fewest and most verbs in a passage. An everyday story has about 25.
const PASSAGE_VERBS: Range<usize> = 14..48;

/// The sentences on each side of a cut whose nouns are compared.
const COMPARED_SENTENCES: usize = 6;

/// A passage with fewer events that took place is argument or description, and tells no story.
const FEWEST_HAPPENINGS: usize = 4;

/// The verbs that a passage takes in before and after a sentence that names its scenario. A scene is named as it opens.
const VERBS_BEFORE: usize = 5;
const VERBS_AFTER: usize = 20;

/// A paragraph with this many verbs can tell of an occasion by itself, as a post or a diary's entry does, so such a
/// passage does not run on into the next.
const VERBS_IN_A_FULL_PARAGRAPH: usize = 9;

/// Whether a document is too long to be one story.
pub(crate) fn is_long(narrative: &Narrative) -> bool {
    narrative.is_excerpt || narrative.verbs.len() > MOST_VERBS_IN_A_STORY
}

/// The stories of a document: itself if it is short, else those of its passages that tell of events.
pub(crate) fn stories_of<'a>(document: &'a Story, narrative: &'a Narrative) -> Vec<Passage<'a>> {
    let count = narrative.sentences.len();
    if !is_long(narrative) {
        let whole = Passage::new(document, narrative, 0..count);
        return if whole.verbs.is_empty() { Vec::new() } else { vec![whole] };
    }
    let verbs_before = verbs_before_each_sentence(narrative);
    let mut passages = Vec::new();
    let mut start = 0;
    while start < count {
        let verbs_until = |end: usize| verbs_before[end] - verbs_before[start];
        let ends = (start + 1..count).skip_while(|&end| verbs_until(end) < PASSAGE_VERBS.start);
        let ends: Vec<usize> = ends.take_while(|&end| verbs_until(end) < PASSAGE_VERBS.end).collect();
        let end = match greatest(ends.iter().map(|&end| break_strength(document, narrative, end))) {
            _ if verbs_until(count) < PASSAGE_VERBS.end => count,
            Some((best, _)) => ends[best],
            // One sentence has more verbs than a passage should.
            None => (start + 1..count).find(|&end| verbs_until(end) >= PASSAGE_VERBS.start).unwrap_or(count),
        };
        passages.push(Passage::new(document, narrative, start..end));
        start = end;
    }
    passages.retain(tells_of_events);
    passages
}

/// The passages of a long document around the sentences at `anchors`, which are sorted. They do not overlap.
pub(crate) fn passages_around<'a>(
    document: &'a Story,
    narrative: &'a Narrative,
    anchors: &[usize],
) -> Vec<Passage<'a>> {
    let verbs_before = verbs_before_each_sentence(narrative);
    // The number of sentences that it takes to reach so many verbs.
    let reaching = |verbs: usize| verbs_before.partition_point(|&before| before < verbs).min(narrative.sentences.len());
    let mut spans: Vec<Range<usize>> = Vec::new();
    let paragraphs = (0..narrative.sentences.len()).filter(|&at| at == 0 || narrative.sentences[at].starts_paragraph);
    let paragraphs: Vec<usize> = paragraphs.chain([narrative.sentences.len()]).collect();
    for &anchor in anchors {
        let start = reaching(verbs_before[anchor].saturating_sub(VERBS_BEFORE)).min(anchor);
        let end = reaching(verbs_before[anchor + 1] + VERBS_AFTER).max(anchor + 1);
        let start = (start + 1..=anchor).rfind(|&sentence| follows_a_gap(narrative, sentence)).unwrap_or(start);
        let end = (anchor + 1..end).find(|&sentence| follows_a_gap(narrative, sentence)).unwrap_or(end);
        let next = paragraphs.partition_point(|&first| first <= anchor);
        let (first, after) = (paragraphs[next - 1], paragraphs[next]);
        let stands_alone = verbs_before[after] - verbs_before[first] >= VERBS_IN_A_FULL_PARAGRAPH;
        let (start, end) = if stands_alone { (start.max(first), end.min(after)) } else { (start, end) };
        match spans.last_mut() {
            Some(last)
                if start < last.end && verbs_before[end] - verbs_before[last.start] <= MOST_VERBS_IN_A_STORY / 2 =>
            {
                last.end = end;
            }
            Some(last) if anchor < last.end => {}
            last => {
                let free = last.map_or(0, |last| last.end);
                spans.push(start.max(free)..end);
            }
        }
    }
    spans.into_iter().map(|span| Passage::new(document, narrative, span)).filter(tells_of_events).collect()
}

/// Whether text was left out before `sentence`, such as the date between two posts or all between two excerpts.
fn follows_a_gap(narrative: &Narrative, sentence: usize) -> bool {
    /// More code points than the white space between two paragraphs takes.
    const GAP: u64 = 40;
    let ends = narrative.sentences[sentence - 1].offsets.zip(narrative.sentences[sentence].offsets);
    ends.is_some_and(|(previous, own)| own.start.saturating_sub(previous.end) > GAP)
}

/// For each sentence, and for the end of the document, the number of verbs before it.
fn verbs_before_each_sentence(narrative: &Narrative) -> Vec<usize> {
    let before = |sentence: usize| narrative.verbs.partition_point(|verb| (verb.token.sentence as usize) < sentence);
    (0..=narrative.sentences.len()).map(before).collect()
}

/// How good a cut before `sentence` is: 1 for a new paragraph, less the cosine of the sets of nouns on its two sides.
fn break_strength(document: &Story, narrative: &Narrative, sentence: usize) -> f32 {
    let nouns = |sentences: Range<usize>| -> HashSet<&str> {
        let side = Passage::new(document, narrative, sentences);
        side.nouns.iter().filter(|noun| is_noun(noun)).map(|noun| side.lemma(&noun.token)).collect()
    };
    let before = nouns(sentence.saturating_sub(COMPARED_SENTENCES)..sentence);
    let after = nouns(sentence..narrative.sentences.len().min(sentence + COMPARED_SENTENCES));
    let cosine = before.intersection(&after).count() as f32 / ((before.len() * after.len()).max(1) as f32).sqrt();
    f32::from(u8::from(narrative.sentences[sentence].starts_paragraph)) - cosine
}

fn tells_of_events(passage: &Passage) -> bool {
    let happened = passage.verbs.iter().filter(|verb| verb.status.is_none_or(|status| status == Status::Happened));
    happened.count() >= FEWEST_HAPPENINGS
}
