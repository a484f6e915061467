//! A share of a corpus, chosen by a hash of its words.
//!
//! A short document is taken whole or not at all. A long one, such as a novel or all of one author's posts, is cut
//! into stretches that are chosen one by one, so that a few long documents cannot be the whole sample.

use errand_artifacts::{Document, Sentence};
use errand_prose::Piece;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// The least length of a stretch: some 3,000 words, which leaves most stories whole.
const STRETCH_BYTES: usize = 16 << 10;

/// Drops the passages that are not in the sample, and says whether any are left.
pub(crate) fn thin_piece(piece: &mut Piece, share: f64) -> bool {
    let texts: Vec<&str> = piece.passages.iter().map(|passage| passage.text()).collect();
    let mut chosen = choose(&texts, share).into_iter();
    piece.passages.retain(|_| chosen.next() == Some(true));
    !piece.passages.is_empty()
}

/// Empties the sentences that are not in the sample, so that the others keep their numbers, and says whether any
/// are left.
pub(crate) fn thin_document(document: &mut Document, share: f64) -> bool {
    let texts: Vec<String> = document.sentences.iter().map(Sentence::text).collect();
    let chosen = choose(&texts, share);
    for (sentence, _) in document.sentences.iter_mut().zip(&chosen).filter(|(_, chosen)| !**chosen) {
        *sentence = Sentence { line: sentence.line, ..Sentence::default() };
    }
    for entity in &mut document.entities {
        entity.mentions.retain(|mention| chosen[mention.sentence as usize]);
    }
    document.entities.retain(|entity| !entity.mentions.is_empty());
    chosen.contains(&true)
}

/// For each of the consecutive `texts` of a document, whether it is in the sample.
fn choose(texts: &[impl AsRef<str>], share: f64) -> Vec<bool> {
    let mut remaining: usize = texts.iter().map(|text| text.as_ref().len()).sum();
    let mut chosen = Vec::with_capacity(texts.len());
    let (mut hash, mut length) = (0, 0);
    for (index, text) in texts.iter().map(AsRef::as_ref).enumerate() {
        hash = xxh3_64_with_seed(text.as_bytes(), hash);
        length += text.len();
        remaining -= text.len();
        let ends_stretch = length >= STRETCH_BYTES && remaining >= STRETCH_BYTES;
        if ends_stretch || index + 1 == texts.len() {
            chosen.resize(index + 1, (hash as f64) < share * u64::MAX as f64);
            (hash, length) = (0, 0);
        }
    }
    chosen
}
