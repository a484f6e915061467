//! One root, and only the relations, parts of speech and features that Universal Dependencies allows.

use std::borrow::Cow;

use errand_artifacts::{Columns, Head, Rel, Sentence, Span, Upos};

/// Hangs further roots and words with no head from the first root, and makes an unknown relation `dep`.
pub(super) fn complete_tree(sentence: &mut Cow<Sentence>) {
    let Some(root) = main_root(sentence) else { return };
    for index in 0..sentence.words.len() {
        let word = sentence.words[index];
        let (head, rel) = match (word.head, word.rel) {
            _ if index == root => (Head::Root, Rel::Root),
            (Head::Word(_), Rel::Unknown | Rel::Root) => (word.head, Rel::Dep),
            (Head::Word(_), rel) => (word.head, rel),
            _ if word.upos == Upos::Punct => (Head::Word(root as u32), Rel::Punct),
            _ => (Head::Word(root as u32), Rel::Dep),
        };
        let label = sentence.str(word.label);
        let is_well_formed =
            label.is_empty() || (label.split(':').count() <= 2 && label.split(':').all(is_lower_case_word));
        if (head, rel) == (word.head, word.rel) && is_well_formed {
            continue;
        }
        let note = (word.rel == Rel::Unknown && !label.is_empty())
            .then(|| format!("Relation={}", label.replace(['|', ' '], "_")));
        let sentence = sentence.to_mut();
        let word = &mut sentence.words[index];
        (word.head, word.rel, word.label) = (head, rel, Span::default());
        if let Some(note) = note {
            add_to_misc(sentence, index, &note);
        }
    }
}

fn is_lower_case_word(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_lowercase())
}

/// The first root that is not punctuation; in a partial tree, the first word that has dependents and no head.
fn main_root(sentence: &Sentence) -> Option<usize> {
    let words = &sentence.words;
    let roots = (0..words.len()).filter(|&index| words[index].head == Head::Root);
    let partial_root =
        || (0..words.len()).filter_map(|index| sentence.head(index)).find(|&head| words[head].head == Head::Missing);
    roots.min_by_key(|&index| words[index].upos == Upos::Punct).or_else(partial_root)
}

fn add_to_misc(sentence: &mut Sentence, word: usize, item: &str) {
    sentence.annex.columns.resize(sentence.words.len(), Columns::default());
    let misc = format!("{}|{item}", sentence.str(sentence.annex.columns[word].misc));
    sentence.annex.columns[word].misc = sentence.store(misc.trim_start_matches('|'));
}

/// Gives `X` to a word with no part of speech, and keeps the well-formed features, in order.
pub(super) fn complete_tags(sentence: &mut Cow<Sentence>) {
    for index in 0..sentence.words.len() {
        if sentence.words[index].upos == Upos::Unknown {
            sentence.to_mut().words[index].upos = Upos::X;
        }
        let Some(columns) = sentence.annex.columns.get(index).filter(|columns| !columns.feats.is_empty()) else {
            continue;
        };
        let written = sentence.str(columns.feats);
        let mut features: Vec<(&str, &str)> =
            written.split('|').filter_map(|feature| feature.split_once('=')).filter(is_feature).collect();
        features.sort_by_cached_key(|(name, value)| format!("{name}={value}").to_ascii_lowercase());
        features.dedup_by_key(|(name, _)| *name);
        let valid = features.iter().map(|&(name, value)| [name, value].join("=")).collect::<Vec<_>>().join("|");
        if valid != written {
            let sentence = sentence.to_mut();
            sentence.annex.columns[index].feats = sentence.store(&valid);
        }
    }
}

/// Whether a feature looks like `Number[psor]=Plur,Sing`.
fn is_feature((name, values): &(&str, &str)) -> bool {
    let is_word = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_uppercase() || c.is_ascii_digit())
            && word.bytes().all(|byte| byte.is_ascii_alphanumeric())
    };
    let name = name.strip_suffix(']').and_then(|name| name.split_once('[')).map_or(*name, |(name, _)| name);
    is_word(name) && values.split(',').all(is_word) && values.split(',').is_sorted_by_key(str::to_ascii_lowercase)
}
