//! What cleaning knows of English words.

use std::ops::Range;
use std::sync::Arc;

/// Says whether a word in lower case is a form of an English noun, verb, adjective or adverb.
pub type Dictionary = Arc<dyn Fn(&str) -> bool + Send + Sync>;

/// The function words, and a dictionary of the others if the caller gave one.
#[derive(Clone, Default)]
pub(crate) struct Vocabulary {
    pub dictionary: Option<Dictionary>,
}

impl Vocabulary {
    /// Whether `word`, in any case, is known to be English.
    pub fn knows(&self, word: &str) -> bool {
        let lower = word.to_lowercase();
        is_function_word(&lower) || self.dictionary.as_ref().is_some_and(|dictionary| dictionary(&lower))
    }
}

/// Whether a word in lower case is a pronoun, determiner, preposition, conjunction or auxiliary.
#[rustfmt::skip]
pub(crate) fn is_function_word(lower: &str) -> bool {
    is_distinctly_english(lower) || matches!(
        lower,
        "a" | "an" | "i" | "me" | "us" | "in" | "on" | "as" | "so" | "no" | "do" | "am" | "if" | "or" | "by" | "up"
            | "will" | "its" | "mine" | "yours" | "hers" | "ours" | "theirs" | "myself" | "yourself" | "himself"
            | "herself" | "itself" | "ourselves" | "themselves" | "these" | "those" | "whom" | "whose" | "why"
            | "how" | "shall" | "should" | "might" | "must" | "can" | "cannot" | "ought" | "does" | "nor" | "than"
            | "while" | "until" | "unless" | "although" | "since" | "whether" | "onto" | "upon" | "during"
            | "without" | "against" | "among" | "beside" | "toward" | "towards" | "via" | "per" | "else" | "oh"
            | "something" | "anything" | "everything" | "anyone" | "everyone" | "anybody" | "everybody" | "others"
            | "is" | "was" | "we" | "of" | "had"
    )
}

/// Whether a word in lower case is among the commonest in English, and rare in most other languages. "Is",
/// "was", "we", "of" and "had" are Dutch too.
#[rustfmt::skip]
pub(crate) fn is_distinctly_english(lower: &str) -> bool {
    matches!(
        lower,
        "the" | "and" | "to" | "it" | "that" | "this" | "with" | "for" | "at" | "from" | "but" | "not" | "my" | "you"
            | "your" | "he" | "his" | "him" | "she" | "her" | "our" | "they" | "their" | "them" | "be" | "are"
            | "were" | "been" | "have" | "has" | "did" | "would" | "could" | "what" | "which" | "who" | "when"
            | "where" | "there" | "then" | "about" | "into" | "because"
    )
}

/// The byte ranges of the runs of letters in `text`.
pub(crate) fn word_ranges(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + text[end..].find(char::is_alphabetic)?;
        end = start + leading_letters(&text[start..]).len();
        Some(start..end)
    })
}

/// The letters with which `text` starts.
pub(crate) fn leading_letters(text: &str) -> &str {
    &text[..text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len())]
}

/// The letters with which `text` ends.
pub(crate) fn trailing_letters(text: &str) -> &str {
    &text[text.trim_end_matches(char::is_alphabetic).len()..]
}

/// Whether a token is a web or e-mail address or a handle, or holds bytes that could not be decoded. A tagger takes
/// such a token for a noun or a verb, but it must not become a place or an event.
pub fn is_unusable(token: &str) -> bool {
    token.contains(char::REPLACEMENT_CHARACTER) || is_address(token)
}

/// Whether a stretch of text with no spaces is a web or e-mail address, or a handle.
pub(crate) fn is_address(token: &str) -> bool {
    const ENDINGS: [&str; 14] =
        ["com", "org", "net", "edu", "gov", "info", "io", "ly", "uk", "au", "ca", "htm", "html", "php"];
    if token.len() < 4 || !token.bytes().any(|byte| matches!(byte, b'.' | b'@' | b':')) {
        return false;
    }
    let token = token.trim_matches(|c: char| !c.is_alphanumeric() && c != '@');
    let host = token.split(['/', '?']).next().unwrap_or_default();
    let has_ending =
        host.rsplit_once('.').is_some_and(|(_, last)| ENDINGS.iter().any(|known| last.eq_ignore_ascii_case(known)));
    let has_user = token
        .split_once('@')
        .is_some_and(|(user, host)| host.starts_with(char::is_alphabetic) && (user.is_empty() || host.contains('.')));
    has_ending
        || has_user
        || token.contains("://")
        || token.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("www."))
}
