//! What marks a scenario's passages off from the rest of their documents.
//!
//! In passages cut from blogs and novels the commonest verbs are "say", "go" and "look", whatever the scenario. So a
//! word of a passage can be a step or a role only if it is much commoner in the scenario than in the documents at large.

use errand_artifacts::{NarrativeVerb, Slot};
use foldhash::HashMap;

use crate::classifier::flag;
use crate::scenarios::{term, terms};
use crate::stories::Passage;
use crate::tally::Tally;

/// A term marks a scenario if it occurs this many times more often than its rate elsewhere would have it…
const LEAST_RATIO: f32 = 2.0;
/// …and the excess is this many standard deviations of a Poisson count.
const LEAST_DEVIATIONS: f32 = 2.3;

/// How often each term occurs in some passages.
#[derive(Default)]
pub(crate) struct TermCounts {
    counts: HashMap<u64, u32>,
    verbs: usize,
}

impl TermCounts {
    pub fn of<'a>(passages: impl IntoIterator<Item = &'a Passage<'a>>) -> Self {
        let mut all = Self::default();
        for passage in passages {
            terms(passage, |text, _, _| *all.counts.entry(term(text)).or_default() += 1);
            all.verbs += passage.verbs.len();
        }
        all
    }
}

/// The few nouns and verbs that `passages` have most of in all of `documents`, such as "dance" for those about a ball.
pub(crate) fn companions(passages: &[Passage], documents: &TermCounts) -> Vec<String> {
    const MOST: usize = 3;
    const FEWEST_OCCURRENCES: f32 = 8.0;
    /// How many times commoner than in the documents at large.
    const LEAST_RATIO: f32 = 5.0;
    let mut counts = Tally::default();
    for passage in passages {
        terms(passage, |text, _, _| counts.add(text.to_owned(), flag(!text.contains(' '))));
    }
    let share =
        passages.iter().map(|passage| passage.verbs.len()).sum::<usize>() as f32 / documents.verbs.max(1) as f32;
    let is_companion = |(word, count): &(String, f32)| {
        let all = documents.counts.get(&term(word)).copied().unwrap_or(0);
        *count >= FEWEST_OCCURRENCES.max(LEAST_RATIO * share * all as f32)
    };
    counts.ranked().into_iter().filter(is_companion).take(MOST).map(|(word, _)| word).collect()
}

/// The terms that mark one scenario, each with how many times commoner it is there.
pub(crate) struct Contrast(HashMap<u64, f32>);

impl Contrast {
    /// The contrast of `scenario` with the rest of `documents`; `None` if it is most of them.
    pub fn new(scenario: &TermCounts, documents: &TermCounts) -> Option<Self> {
        let other_verbs =
            documents.verbs.checked_sub(scenario.verbs).filter(|&rest| 2 * rest >= scenario.verbs.max(1))?;
        let marked = |(&term, &count): (&u64, &u32)| {
            let elsewhere = documents.counts.get(&term).map_or(0, |all| all.saturating_sub(count));
            let expected = (elsewhere + 1) as f32 * scenario.verbs as f32 / other_verbs as f32;
            let (ratio, excess) = (count as f32 / expected, count as f32 - expected);
            (ratio >= LEAST_RATIO && excess >= LEAST_DEVIATIONS * expected.max(1.0).sqrt()).then_some((term, ratio))
        };
        Some(Self(scenario.counts.iter().filter_map(marked).collect()))
    }

    pub fn marks(&self, word: &str) -> bool {
        self.0.contains_key(&term(word))
    }

    /// How many times commoner `verb` is in the scenario by itself, with its particle or with its object, whichever is
    /// most; `None` if it marks the scenario in none of these ways.
    pub fn ratio_of(&self, passage: &Passage, verb: &NarrativeVerb) -> Option<f32> {
        let lemma = passage.lemma(&verb.token);
        let objects = passage.arguments(verb).filter(|argument| argument.0 != Slot::Subject);
        let seconds =
            objects.map(|(.., noun)| passage.noun_lemma(noun)).chain([passage.narrative.lemma(verb.particle)]);
        let terms = seconds.map(|second| term(&[lemma, second].join(" "))).chain([term(lemma)]);
        terms.filter_map(|term| self.0.get(&term).copied()).reduce(f32::max)
    }
}
