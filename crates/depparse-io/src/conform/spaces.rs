//! White space where CoNLL-U allows none. spaCy makes a word of every line break and double space.

use std::borrow::Cow;

use errand_artifacts::{Document, Head, Sentence, Span};

fn is_blank(sentence: &Sentence, word: usize) -> bool {
    sentence.form(word).trim_start_matches(is_space).is_empty()
}

/// The writer makes spaces of control characters.
fn is_space(c: char) -> bool {
    c.is_whitespace() || c < ' '
}

pub(super) fn drop_blank_words(document: &mut Cow<Document>) {
    let has_blank = |sentence: &Sentence| (0..sentence.words.len()).any(|word| is_blank(sentence, word));
    if !document.sentences.iter().any(has_blank) {
        return;
    }
    let Document { sentences, entities, .. } = document.to_mut();
    let kept: Vec<Vec<u32>> = sentences.iter_mut().map(keep_words).collect();
    for entity in entities.iter_mut() {
        entity.mentions.retain_mut(|mention| {
            let new_index = |old: u32| kept[mention.sentence as usize].partition_point(|&word| word < old) as u32;
            mention.words = new_index(mention.words.start)..new_index(mention.words.end);
            mention.head = new_index(mention.head).min(mention.words.end.saturating_sub(1));
            !mention.words.is_empty()
        });
    }
    entities.retain(|entity| !entity.mentions.is_empty());
}

/// Drops the blank words of `sentence`, and returns the old indices of the others. What hung from a blank word hangs
/// from its nearest other ancestor.
fn keep_words(sentence: &mut Sentence) -> Vec<u32> {
    let kept: Vec<u32> =
        (0..sentence.words.len()).filter(|&word| !is_blank(sentence, word)).map(|word| word as u32).collect();
    if kept.len() == sentence.words.len() {
        return kept;
    }
    let mut words = Vec::new();
    for &old in &kept {
        let mut word = sentence.words[old as usize];
        if let Head::Word(head) = word.head {
            let mut ancestors = std::iter::successors(Some(head as usize), |&ancestor| sentence.head(ancestor));
            let new_head = ancestors.find_map(|ancestor| kept.binary_search(&(ancestor as u32)).ok());
            word.head = new_head.map_or(Head::Root, |head| Head::Word(head as u32));
        }
        let next = old as usize + 1;
        word.no_space_after &= next == sentence.words.len() || !is_blank(sentence, next);
        words.push(word);
    }
    sentence.words = words;
    sentence.offsets = kept.iter().filter_map(|&old| sentence.offsets.get(old as usize).copied()).collect();
    // Enhanced dependencies and multiword ranges refer to the old numbers.
    let annex = &mut sentence.annex;
    annex.columns = kept.iter().filter_map(|&old| annex.columns.get(old as usize).copied()).collect();
    annex.columns.iter_mut().for_each(|columns| columns.deps = Span::default());
    annex.rows.clear();
    kept
}

/// A form or lemma may hold only single spaces, between other characters, and a tag none.
pub(super) fn tidy_strings(sentence: &mut Cow<Sentence>) {
    for index in 0..sentence.words.len() {
        let word = sentence.words[index];
        let [form, lemma, tag] = [(word.form, " "), (word.lemma, " "), (word.tag, "_")].map(|(span, space)| {
            let text = sentence.str(span);
            if !text.contains(is_space) {
                return span;
            }
            let tidy = text.split(is_space).filter(|part| !part.is_empty()).collect::<Vec<_>>().join(space);
            if tidy == text { span } else { sentence.to_mut().store(&tidy) }
        });
        if [form, lemma, tag] != [word.form, word.lemma, word.tag] {
            let word = &mut sentence.to_mut().words[index];
            (word.form, word.lemma, word.tag) = (form, lemma, tag);
        }
    }
}
