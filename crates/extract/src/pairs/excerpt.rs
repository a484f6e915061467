//! The text that is kept of a matched sentence, for the duplicate filter and as evidence.

use std::ops::{Range, RangeInclusive};

use errand_artifacts::{Ledger, Offsets, Sentence, Word};

/// The tokens kept on either side of a match, so that text without sentence ends costs linear time and memory.
const CONTEXT: usize = 50;

/// Copying this many bytes, whatever a word's length, is one instruction and not a call.
const CHUNK: usize = 16;

/// Where an excerpt was put, and where it came from.
pub(super) struct Excerpt {
    /// Its bytes within the text that it was appended to.
    pub text: Range<usize>,
    /// The bytes of the match within it.
    pub words: Range<u32>,
    /// Where it stands in its document, if the sentence knows.
    pub offsets: Option<Offsets>,
}

/// Memory that is reused from one excerpt to the next.
#[derive(Clone, Default)]
pub(super) struct Excerpts {
    bytes: Vec<u8>,
}

impl Excerpts {
    /// Appends the tokens of `span` and those around it to `text`.
    pub(super) fn append(&mut self, sentence: &Sentence, span: RangeInclusive<usize>, text: &mut String) -> Excerpt {
        let (words, first, after) = (&sentence.words, *span.start(), span.end() + 1);
        let kept = first.saturating_sub(CONTEXT)..words.len().min(after + CONTEXT);
        let from = self.copy(sentence, &words[kept.start..first], 0);
        let to = self.copy(sentence, &words[first..after], from);
        let end = self.copy(sentence, &words[after..kept.end], to);
        let ends = sentence.offsets.get(kept.start).zip(sentence.offsets.get(kept.end - 1));
        let offsets = ends.map(|(first, last)| Offsets { start: first.start, end: last.end });
        let start = text.len();
        // A span that cuts a character gives no excerpt, as it gives no word.
        let Ok(excerpt) = simdutf8::basic::from_utf8(&self.bytes[..end]) else {
            return Excerpt { text: start..start, words: 0..0, offsets };
        };
        text.push_str(excerpt);
        Excerpt { text: start..text.len(), words: from as u32..to as u32, offsets }
    }

    /// Writes `words` from offset `at` on, and returns the offset after them.
    fn copy(&mut self, sentence: &Sentence, words: &[Word], mut at: usize) -> usize {
        let buffer = sentence.buffer.as_bytes();
        for word in words {
            let (start, mut length) = (word.form.start as usize, word.form.end.wrapping_sub(word.form.start) as usize);
            let room = self.bytes.get_mut(at..).and_then(<[u8]>::first_chunk_mut::<CHUNK>);
            match (room, buffer.get(start..).and_then(<[u8]>::first_chunk)) {
                (Some(room), Some(chunk)) if length < CHUNK => *room = *chunk,
                _ => length = self.copy_any(sentence.str(word.form), at),
            }
            self.bytes[at + length] = if word.no_space_after { Ledger::JOINER as u8 } else { b' ' };
            at += length + 1;
        }
        at
    }

    /// Writes `form` at offset `at` with room after it, and returns its length.
    #[inline(never)]
    fn copy_any(&mut self, form: &str, at: usize) -> usize {
        self.bytes.resize(self.bytes.len().max(at + form.len() + CHUNK), 0);
        self.bytes[at..][..form.len()].copy_from_slice(form.as_bytes());
        form.len()
    }
}

/// An excerpt as running text.
pub(super) fn plain(excerpt: &str) -> String {
    excerpt.trim_end().replace(Ledger::JOINER, "")
}
