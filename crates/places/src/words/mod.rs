//! What errand knows of English words without any download: which nouns name places, and which words are related.
//!
//! Both tables are derived from WordNet 3.0 (`data/WORDNET-LICENSE`) by [`derive`], and compiled in. They are sorted
//! text that is searched where it lies, so a look-up pays nothing to load them.

pub mod derive;
mod everyday;

pub use self::everyday::{EverydayPlace, everyday_places};

const NOUNS: &str = include_str!("../../data/nouns.tsv");
const RELATED_WORDS: &str = include_str!("../../data/related-words.tsv");

/// What WordNet says that a noun names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NounKind {
    /// In a common sense, a kind of place, or of event that people go to.
    Place,
    /// A place only in a rarer sense. In its commonest it is of this class: "food".
    SometimesPlace(&'static str),
    /// A particular town, country or the like.
    Town,
    /// A particular person or other thing. Shops and schools are often named after one.
    Name,
    /// Something of this class, and never a place.
    Other(&'static str),
}

/// What the lemma `noun` names; `None` if WordNet lacks it. Compounds are listed only where their last word would
/// mislead.
pub fn noun_kind(noun: &str) -> Option<NounKind> {
    Some(match value_of(NOUNS, noun)? {
        "place" => NounKind::Place,
        "town" => NounKind::Town,
        "name" => NounKind::Name,
        class => class.strip_suffix('?').map_or(NounKind::Other(class), NounKind::SometimesPlace),
    })
}

/// The words of everyday activities that can stand for `lemma`, each with a similarity between 0 and 1.
pub(crate) fn related_words(lemma: &str) -> impl Iterator<Item = (&'static str, f32)> {
    let entries = value_of(RELATED_WORDS, lemma).unwrap_or_default().split(' ');
    entries
        .filter_map(|entry| entry.split_once(':'))
        .filter_map(|(word, similarity)| Some((word, similarity.parse().ok()?)))
}

/// What follows `key` and a tab, by binary search among the lines of `table`, which are sorted by their keys.
fn value_of<'a>(mut table: &'a str, key: &str) -> Option<&'a str> {
    while !table.is_empty() {
        let before_middle = &table.as_bytes()[..table.len() / 2];
        let start = before_middle.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let (line, after) = table[start..].split_once('\n')?;
        let (found, value) = line.split_once('\t').unwrap_or((line, ""));
        table = match found.cmp(key) {
            std::cmp::Ordering::Equal => return Some(value),
            std::cmp::Ordering::Less => after,
            std::cmp::Ordering::Greater => &table[..start],
        };
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_of_both_tables_is_found_and_nothing_else() {
        for table in [NOUNS, RELATED_WORDS] {
            let rows: Vec<_> = table.lines().filter_map(|line| line.split_once('\t')).collect();
            assert!(rows.len() > 1000);
            for (key, value) in rows {
                assert_eq!(value_of(table, key), Some(value));
                assert_eq!(value_of(table, &format!("{key}é")), None);
            }
        }
    }
}
