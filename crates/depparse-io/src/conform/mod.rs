//! The repairs after which a document is valid Universal Dependencies, at level 2 of its validator.
//!
//! Readers accept much that the format forbids, and keep it, so that words keep the numbers that their parser gave
//! them. Other tools are stricter, so what errand writes for them goes through here. Each repair copies a sentence
//! only if it changes it.

mod spaces;
mod text;
mod tree;

use std::borrow::Cow;

use errand_artifacts::{Document, Sentence};

/// `document`, which must be normalised, as [`write_conllu`](crate::write_conllu) needs it to write valid CoNLL-U.
///
/// Words that are white space go. Each tree gets one root, and each word a head, a known relation and a part of
/// speech. Features are sorted, and `# text` agrees with the words. A sentence with no heads at all gets none.
pub fn conform(document: &Document) -> Cow<'_, Document> {
    let mut document = Cow::Borrowed(document);
    spaces::drop_blank_words(&mut document);
    for index in 0..document.sentences.len() {
        let next = document.sentences[index + 1..].iter().find(|next| !next.words.is_empty());
        let ends_paragraph = next.is_none_or(Sentence::starts_paragraph);
        let mut sentence = Cow::Borrowed(&document.sentences[index]);
        if sentence.words.is_empty() {
            continue;
        }
        spaces::tidy_strings(&mut sentence);
        tree::complete_tree(&mut sentence);
        tree::complete_tags(&mut sentence);
        text::mend_id(&mut sentence);
        text::mend_text(&mut sentence, ends_paragraph);
        if let Cow::Owned(sentence) = sentence {
            document.to_mut().sentences[index] = sentence;
        }
    }
    document
}
