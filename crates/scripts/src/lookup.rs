//! Finds a script or a step by the user's own words, and says which step is likely to fill a gap.

use errand_artifacts::{Script, ScriptStep, Wording};
use errand_kernels::dot;
use errand_lexicon::Embedder;

use crate::Error;
use crate::linkage::greatest;
use crate::scenarios::{Background, term};
use crate::words::{content_words, stem};

/// How much a word counts for a script or step that has it only among its keywords, wordings or roles, beside 1 in its
/// name or sentence.
const SECONDARY_WEIGHT: f32 = 0.7;

/// A match must cover this share of the user's words, each weighted by its rarity.
const LEAST_COVERAGE: f32 = 0.25;

/// What a name or sentence gains for having no words but the user's, which settles a tie for the plainer one.
const PRECISION_WEIGHT: f32 = 0.2;

/// The least cosine of the user's words with a name or sentence that shares none of them.
const LEAST_COSINE: f32 = 0.45;

/// A step that the script does not have in the gap keeps this share of its weight, and as much less again for each
/// further step between.
const MISPLACED: f32 = 0.2;

/// Something that can be looked up.
struct Entry<'a> {
    title: &'a str,
    /// Other words for it, each with its weight.
    words: Vec<(&'a str, f32)>,
}

/// The position in `scripts` of the one that `text` is about. Only if no word is shared is `embedder` asked.
pub fn script_about(scripts: &[Script], text: &str, embedder: Option<&dyn Embedder>) -> Result<Option<usize>, Error> {
    fn entry(script: &Script) -> Entry<'_> {
        let keywords =
            (0_u8..).zip(&script.keywords).map(|(rank, word)| (word.as_str(), 1.0 / (1.0 + 0.1 * f32::from(rank))));
        let roles = script.roles.iter().flat_map(|role| shares(&role.wordings, script.stories));
        Entry {
            title: &script.name,
            words: keywords.chain(roles).chain(shares(&script.places, script.stories)).collect(),
        }
    }
    find(&scripts.iter().map(entry).collect::<Vec<_>>(), text, embedder)
}

/// The position in `script` of the step that `text` tells of.
pub fn step_named(script: &Script, text: &str, embedder: Option<&dyn Embedder>) -> Result<Option<usize>, Error> {
    find(&step_entries(script), text, embedder)
}

/// The position in `scripts` of the one whose steps best match all of `phrases`; of equal ones, the first.
pub fn script_with_steps(scripts: &[Script], phrases: &[&str]) -> usize {
    let wanted: Vec<_> = phrases.iter().map(|text| weighted_roots(text)).collect();
    let score = |script: &Script| {
        let entries = step_entries(script);
        wanted.iter().map(|words| entries.iter().map(|entry| word_score(entry, words)).fold(0.0, f32::max)).sum()
    };
    greatest(scripts.iter().map(score)).map_or(0, |(best, _)| best)
}

fn step_entries(script: &Script) -> Vec<Entry<'_>> {
    fn entry<'a>(step: &'a ScriptStep, script: &'a Script) -> Entry<'a> {
        let roles = step.role.iter().chain(&step.other_roles).map(|&role| &script.roles[role as usize]);
        let role_words = roles.flat_map(|role| &role.wordings).map(|(word, _)| (word.as_str(), 0.5));
        let wordings = shares(&step.wordings, step.stories).map(|(words, share)| (words, f32::midpoint(share, 1.0)));
        Entry { title: &step.sentence, words: wordings.chain(role_words).collect() }
    }
    script.steps.iter().map(|step| entry(step, script)).collect()
}

fn shares(wordings: &[Wording], stories: u32) -> impl Iterator<Item = (&str, f32)> {
    wordings.iter().map(move |(words, count)| (words.as_str(), *count as f32 / stories.max(1) as f32))
}

fn find(entries: &[Entry], text: &str, embedder: Option<&dyn Embedder>) -> Result<Option<usize>, Error> {
    if let Some(exact) = entries.iter().position(|entry| entry.title.eq_ignore_ascii_case(text.trim())) {
        return Ok(Some(exact));
    }
    let wanted = weighted_roots(text);
    let by_words = greatest(entries.iter().map(|entry| word_score(entry, &wanted)));
    let by_words = by_words.filter(|&(_, score)| score >= LEAST_COVERAGE).map(|(at, _)| at);
    let Some(embedder) = embedder.filter(|_| by_words.is_none()) else { return Ok(by_words) };

    let phrases: Vec<&str> = entries.iter().map(|entry| entry.title).chain([text]).collect();
    let vectors = embedder.embed(&phrases)?;
    let cosine = |at: usize| vectors.get(at).zip(vectors.get(entries.len())).map_or(0.0, |(a, b)| dot(a, b));
    Ok(greatest((0..entries.len()).map(cosine)).filter(|&(_, cosine)| cosine >= LEAST_COSINE).map(|(at, _)| at))
}

/// The root of each of the user's words, with its inverse document frequency in everyday stories.
fn weighted_roots(text: &str) -> Vec<(String, f32)> {
    let rarity = |word: &str| -Background::everyday().share(term(&errand_lexicon::verb(word))).ln();
    content_words(text).iter().map(|word| (root(word), rarity(word))).collect()
}

/// The stem of a word, which for "paid" is that of "pay".
fn root(word: &str) -> String {
    stem(&errand_lexicon::verb(word))
}

fn word_score(entry: &Entry, wanted: &[(String, f32)]) -> f32 {
    // Stemming is most of a look-up's time, and an entry's word can match only if it starts as a wanted root does.
    let may_match = |word: &str| wanted.iter().any(|(root, _)| root.bytes().take(2).eq(word.bytes().take(2)));
    let root_or_word = |word: String| if may_match(&word) { root(&word) } else { word };
    let roots = |text: &str| -> Vec<String> { content_words(text).into_iter().map(root_or_word).collect() };
    let title = roots(entry.title);
    let others: Vec<(Vec<String>, f32)> = entry.words.iter().map(|&(words, weight)| (roots(words), weight)).collect();
    let weight_of = |word: &String| {
        let secondary =
            others.iter().filter(|(roots, _)| roots.contains(word)).map(|(_, weight)| SECONDARY_WEIGHT * weight);
        if title.contains(word) { 1.0 } else { secondary.fold(0.0, f32::max) }
    };
    let total: f32 = wanted.iter().map(|(_, rarity)| rarity).sum();
    let coverage = wanted.iter().map(|(word, rarity)| weight_of(word) * rarity / total).sum::<f32>();
    let shared = title.iter().filter(|word| wanted.iter().any(|(other, _)| other == *word)).count();
    coverage * (1.0 + PRECISION_WEIGHT * shared as f32 / title.len().max(1) as f32)
}

/// The probability of each step of `script` for a gap with these steps `before` and `after` it, the likeliest first.
///
/// A step fills the gap if a story tells of it and skips those between it and its neighbours, each of which it tells
/// with the step's share of the stories. A step that is already told gets none.
pub fn steps_for_gap(script: &Script, before: &[usize], after: &[usize]) -> Vec<(usize, f32)> {
    let share = |step: usize| (script.steps[step].stories as f32 + 0.5) / (script.stories as f32 + 1.0);
    let skipping = |steps: std::ops::Range<usize>| steps.map(|step| (1.0 - share(step)).max(0.0)).product::<f32>();
    let start = before.last().map_or(0, |step| step + 1);
    let end = after.first().copied().unwrap_or(script.steps.len());
    let weight = |step: usize| {
        let misplacement = start.saturating_sub(step).max((step + 1).saturating_sub(end));
        let skipped = match (before.is_empty(), after.is_empty()) {
            (_, true) => skipping(start..step),
            (true, false) => skipping(step + 1..end),
            (false, false) => 1.0,
        };
        share(step) * skipped * MISPLACED.powi(misplacement as i32)
    };
    let untold = (0..script.steps.len()).filter(|step| !before.contains(step) && !after.contains(step));
    let weights = errand_kernels::top_k(untold.map(|step| (step, weight(step))), script.steps.len());
    let total: f32 = weights.iter().map(|(_, weight)| weight).sum();
    weights.into_iter().map(|(step, weight)| (step, weight / total.max(f32::MIN_POSITIVE))).collect()
}
