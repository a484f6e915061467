//! Spellings of one place: "wal-mart" and "walmart", "theatre" and "theater", "resturant" and "restaurant".

use foldhash::HashMap;

/// The shortest name in which one wrong letter is a slip and not another word.
const TYPO_LENGTH: usize = 8;

/// How many times commoner than a slip the right spelling is.
const TYPO_RATIO: f32 = 20.0;

/// A name without its spaces, punctuation, final s, or British -re.
pub(crate) fn key(name: &str) -> String {
    let mut key: String = name.chars().filter(|&c| c.is_alphanumeric() || !c.is_ascii() && c != '’').collect();
    if key.len() > 5 && key.ends_with('s') && !key.ends_with("ss") {
        key.pop();
    }
    key.strip_suffix("tre").map_or_else(|| key.clone(), |stem| format!("{stem}ter"))
}

/// What all spellings and inflections of a place's name have in common: "The Theatres" and "theater" have one key.
pub fn lemma_key(name: &str) -> String {
    key(&errand_lexicon::location(name))
}

/// For each name, the key of the place that it spells. `weights` says how common each name is.
pub(crate) fn keys(names: &[String], weights: &[f32]) -> Vec<String> {
    let keys: Vec<_> = names.iter().map(|name| key(name)).collect();
    let mut totals: HashMap<&str, f32> = HashMap::default();
    keys.iter().zip(weights).for_each(|(key, weight)| *totals.entry(key).or_default() += weight);

    let mut meant: HashMap<String, &str> = HashMap::default();
    let mut common: Vec<_> = totals.iter().filter(|&(_, &total)| total >= TYPO_RATIO).collect();
    // The commonest is entered last, and so wins.
    common.sort_unstable_by(|a, b| a.1.total_cmp(b.1).then(a.0.cmp(b.0)));
    for (&key, _) in common {
        meant.extend(slips(key).into_iter().map(|slip| (slip, key)));
    }
    let correct = |key: &String| {
        let right = meant.get(key).filter(|&right| totals[right] >= TYPO_RATIO * totals[key.as_str()]);
        right.map_or_else(|| key.clone(), |&right| right.into())
    };
    keys.iter().map(correct).collect()
}

/// `key` with one inner letter dropped, doubled, or swapped with the next. Replacing a letter makes real words too often.
fn slips(key: &str) -> Vec<String> {
    let mut slips = Vec::new();
    if (TYPO_LENGTH..4 * TYPO_LENGTH).contains(&key.len()) && key.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        for at in 1..key.len() - 1 {
            let (before, letter, next, after) = (&key[..at], &key[at..=at], &key[at + 1..at + 2], &key[at + 2..]);
            slips.push([before, next, after].concat());
            slips.push([before, letter, letter, next, after].concat());
            slips.push([before, next, letter, after].concat());
        }
    }
    slips
}
