//! The little English that it takes to word a step or a scenario, and to read the user's own words.

use rust_stemmers::{Algorithm, Stemmer};

/// Words that say nothing of what a text is about.
const FUNCTION_WORDS: [&str; 44] = [
    "a",
    "an",
    "the",
    "some",
    "my",
    "your",
    "his",
    "her",
    "our",
    "their",
    "its",
    "i",
    "me",
    "we",
    "us",
    "you",
    "he",
    "she",
    "it",
    "they",
    "them",
    "him",
    "to",
    "of",
    "at",
    "for",
    "with",
    "from",
    "by",
    "and",
    "or",
    "then",
    "is",
    "are",
    "was",
    "were",
    "s",
    "in",
    "on",
    "into",
    "someone",
    "something",
    "protagonist",
    "own",
];

/// Verbs of more than one syllable that stress the last, and so double its consonant.
const STRESSED_AT_THE_END: [&str; 16] = [
    "admit", "begin", "commit", "control", "forget", "occur", "permit", "prefer", "refer", "regret", "submit",
    "transfer", "unclog", "unplug", "unwrap", "unzip",
];

/// The words of `text` in lower case, without articles, pronouns and the commonest prepositions.
pub(crate) fn content_words(text: &str) -> Vec<String> {
    let words = text.split(|letter: char| !letter.is_alphanumeric()).map(str::to_lowercase);
    words.filter(|word| !word.is_empty() && !FUNCTION_WORDS.contains(&word.as_str())).collect()
}

/// The Snowball stem of `word`.
pub(crate) fn stem(word: &str) -> String {
    Stemmer::create(Algorithm::English).stem(word).into_owned()
}

/// "pays" for "pay".
pub(crate) fn third_person(verb: &str) -> String {
    let after_consonant = |last: char| verb.strip_suffix(last).filter(|rest| rest.ends_with(is_consonant));
    if verb == "have" {
        "has".into()
    } else if let Some(rest) = after_consonant('y') {
        format!("{rest}ies")
    } else if ["s", "sh", "ch", "x", "z"].iter().any(|end| verb.ends_with(end)) || after_consonant('o').is_some() {
        format!("{verb}es")
    } else {
        format!("{verb}s")
    }
}

/// "paying" for "pay".
pub(crate) fn gerund(verb: &str) -> String {
    let letters: Vec<char> = verb.chars().collect();
    let syllables = letters.chunk_by(|a, b| is_vowel(*a) == is_vowel(*b)).filter(|run| is_vowel(run[0])).count();
    let is_stressed_at_the_end = syllables == 1 || STRESSED_AT_THE_END.contains(&verb);
    match letters[..] {
        [.., 'i', 'e'] => format!("{}ying", &verb[..verb.len() - 2]),
        [_, .., before, 'e'] if !matches!(before, 'e' | 'o' | 'y') => format!("{}ing", &verb[..verb.len() - 1]),
        [.., first, vowel, last] if is_consonant(first) && is_vowel(vowel) && is_stressed_at_the_end => {
            let doubles = is_consonant(last) && !matches!(last, 'w' | 'x' | 'y');
            if doubles { format!("{verb}{last}ing") } else { format!("{verb}ing") }
        }
        _ => format!("{verb}ing"),
    }
}

/// "a" or "an", going by the first letter of `noun`.
pub(crate) fn indefinite_article(noun: &str) -> &'static str {
    if noun.starts_with(is_vowel) && !noun.starts_with("uni") && !noun.starts_with("us") { "an" } else { "a" }
}

/// The parts that are not empty, with spaces between them.
pub(crate) fn join<'a>(parts: impl IntoIterator<Item = &'a str>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

fn is_vowel(letter: char) -> bool {
    matches!(letter, 'a' | 'e' | 'i' | 'o' | 'u')
}

fn is_consonant(letter: char) -> bool {
    letter.is_ascii_alphabetic() && !is_vowel(letter)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn verbs_are_inflected_by_the_spelling_rules() {
        let verbs =
            ["pay", "dry", "go", "wash", "have", "shop", "visit", "tie", "see", "use", "mow", "unplug", "clean"];
        let present = "pays dries goes washes has shops visits ties sees uses mows unplugs cleans";
        let gerunds =
            "paying drying going washing having shopping visiting tying seeing using mowing unplugging cleaning";
        assert_eq!(verbs.map(third_person).join(" "), present);
        assert_eq!(verbs.map(gerund).join(" "), gerunds);
    }
}
