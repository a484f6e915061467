//! The comments that every sentence needs: an id with no space or slash, and a text that agrees with its tokens.

use std::borrow::Cow;

use errand_artifacts::{Sentence, Span};
use unicode_normalization::char::is_combining_mark;

use crate::conllu::{comment, comment_value, sentence_id, surface_tokens};

/// Drops the sentence's comments with this `key`. The writer supplies an id or a text that is missing.
fn drop_comments(sentence: &mut Sentence, key: &str) {
    let is_other = |line: &Span| comment(sentence.str(*line)).is_none_or(|(own, _)| own != key);
    sentence.annex.comments = sentence.annex.comments.iter().copied().filter(is_other).collect();
}

fn count_comments(sentence: &Sentence, key: &str) -> usize {
    sentence
        .annex
        .comments
        .iter()
        .filter(|&&line| comment(sentence.str(line)).is_some_and(|(own, _)| own == key))
        .count()
}

pub(super) fn mend_id(sentence: &mut Cow<Sentence>) {
    let Some(written) = comment_value(sentence, "sent_id") else { return };
    let line = format!("# sent_id = {}", sentence_id(written));
    let is_missing = written.is_empty();
    let is_as_written = sentence.annex.comments.iter().any(|&own| sentence.str(own) == line);
    if is_missing || !is_as_written || count_comments(sentence, "sent_id") > 1 {
        let sentence = sentence.to_mut();
        drop_comments(sentence, "sent_id");
        if !is_missing {
            let line = sentence.store(&line);
            sentence.annex.comments.push(line);
        }
    }
}

/// Takes the spacing of words from `# text` if that has just these words, and otherwise drops the comment.
pub(super) fn mend_text(sentence: &mut Cow<Sentence>, ends_paragraph: bool) {
    let last = sentence.words.len() - 1;
    if let Some(text) = comment_value(sentence, "text") {
        let tokens = surface_tokens(sentence);
        let spacing =
            spacing_in(text, tokens.iter().map(|token| token.form)).filter(|_| count_comments(sentence, "text") == 1);
        let changes = spacing.and_then(|spacing| {
            let differing = tokens
                .iter()
                .zip(spacing)
                .filter(|(token, joined)| token.no_space_after != *joined && token.last_word != last);
            // A multiword token states its spacing in a row that is written back as it came.
            differing
                .map(|(token, joined)| (!token.is_multiword).then_some((token.last_word, joined)))
                .collect::<Option<Vec<_>>>()
        });
        match changes {
            Some(changes) => {
                changes.into_iter().for_each(|(word, joined)| sentence.to_mut().words[word].no_space_after = joined)
            }
            None => drop_comments(sentence.to_mut(), "text"),
        }
    }
    for word in 0..=last {
        // In normal form C, a mark that starts a word would join the word before it.
        let needs_space =
            if word == last { ends_paragraph } else { sentence.form(word + 1).starts_with(is_combining_mark) };
        if needs_space && sentence.words[word].no_space_after {
            let sentence = sentence.to_mut();
            sentence.words[word].no_space_after = false;
            if word < last {
                drop_comments(sentence, "text");
            }
        }
    }
}

/// For each of `forms`, whether no space follows it in `text`; `None` if the text is not made of them.
fn spacing_in<'a>(mut text: &str, forms: impl Iterator<Item = &'a str>) -> Option<Vec<bool>> {
    let mut spacing = Vec::new();
    for form in forms {
        let rest = text.strip_prefix(form)?;
        text = rest.trim_start();
        spacing.push(text.len() == rest.len());
    }
    text.is_empty().then_some(spacing)
}
