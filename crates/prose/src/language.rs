//! Whether a document is in English. The parser would give any other language trees too, and events made of noise.
//!
//! Nearly all English shows itself by its commonest words. Only the rest goes to `whatlang`, which is slower, and
//! which alone would misjudge many a short English text.

use whatlang::Lang;

use crate::words::{Vocabulary, is_distinctly_english, word_ranges};

/// A long text is judged on this many windows of `WINDOW_BYTES`, spread evenly over it.
const WINDOWS: usize = 8;
const WINDOW_BYTES: usize = 512;

/// [Distinctly English](is_distinctly_english) words are about a quarter of English prose.
const ENGLISH_SHARE: f64 = 0.12;

/// Short words are in an English dictionary whatever their language: "la", "die", "pan".
const TELLING_LETTERS: usize = 4;

/// Fewer words than this are too few to judge by.
const FEWEST_WORDS: usize = 4;

/// False only on good evidence, since a story that is left out is lost.
pub(crate) fn is_english(text: &str, vocabulary: &Vocabulary) -> bool {
    let sample = sample(text);
    let words: Vec<&str> = word_ranges(&sample).map(|word| &sample[word]).collect();
    let common = words.iter().filter(|word| is_distinctly_english(&word.to_ascii_lowercase())).count();
    if common as f64 >= ENGLISH_SHARE * words.len() as f64 && common > 1 {
        return true;
    }
    let telling: Vec<&str> = words.iter().copied().filter(is_telling).collect();
    let known = telling.iter().filter(|word| vocabulary.knows(word)).count();
    if 2 * known > telling.len() {
        return true;
    }
    let Some(guess) = whatlang::detect(&sample).filter(|guess| guess.lang() != Lang::Eng) else { return true };
    if guess.script() != whatlang::Script::Latin {
        return false;
    }
    let has_no_sign_of_english =
        vocabulary.dictionary.is_some() && common == 0 && 2 * known < telling.len() && telling.len() > 1;
    words.len() < FEWEST_WORDS || !(guess.is_reliable() || has_no_sign_of_english)
}

/// Names say nothing of the language around them.
fn is_telling(word: &&str) -> bool {
    word.len() >= TELLING_LETTERS && !word.starts_with(char::is_uppercase)
}

fn sample(text: &str) -> String {
    if text.len() <= WINDOWS * WINDOW_BYTES {
        return text.into();
    }
    let window = |number: usize| {
        let start = number * (text.len() / WINDOWS);
        &text[text.floor_char_boundary(start)..text.floor_char_boundary(start + WINDOW_BYTES)]
    };
    (0..WINDOWS).map(window).collect::<Vec<_>>().join(" ")
}
