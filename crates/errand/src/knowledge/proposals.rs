//! English phrases, from the language model or from the model-written list, as activities of a corpus.

use std::collections::{BTreeMap, BTreeSet};

use errand_artifacts::{Activity, Pairs, RankedActivity};
use errand_lexicon::{CorpusSpellings, Hierarchy};

/// A continuation that stops at one of these words was cut off before its noun.
const UNFINISHED: [&str; 9] = ["a", "an", "the", "their", "some", "your", "his", "her", "new"];

/// These follow "to" in a continuation without naming an activity.
const EMPTY_VERBS: [&str; 22] = [
    "pick up",
    "drop off",
    "find out",
    "look up",
    "talk about",
    "send",
    "give",
    "grow",
    "be",
    "go",
    "do",
    "get",
    "have",
    "make",
    "take",
    "see",
    "find",
    "use",
    "put",
    "look",
    "keep",
    "buy",
];

/// An activity that the corpus lacks is offered only if the language model gives it this probability.
const CONFIDENT: f64 = 0.02;

pub(super) struct Proposals<'a> {
    pub corpus: &'a Pairs,
    pub spellings: CorpusSpellings<'a>,
    /// The activities that enough blogs state, at whatever places.
    pub widespread: &'a BTreeSet<Activity>,
    pub nouns: &'a Hierarchy,
    pub verbs: &'a Hierarchy,
}

impl Proposals<'_> {
    /// The answer that `phrase` gives, in those words.
    pub fn answer(&self, phrase: &str) -> Option<RankedActivity> {
        let mut activity = errand_lexicon::activity(phrase)?;
        self.spellings.correct_activity(&mut activity);
        Some(RankedActivity { wording: phrase.into(), ..RankedActivity::new(activity, 0.0) })
    }

    /// The activities among `continuations`, likeliest first. Each scores the probability of all its wordings.
    pub fn of_language_model(&self, continuations: &[(String, f32)]) -> Vec<RankedActivity> {
        let mut answers: BTreeMap<Activity, RankedActivity> = BTreeMap::new();
        for (text, log_probability) in continuations {
            let phrase = text.split(['.', ',', ';', '!', '?', '(', '"']).next().unwrap_or_default();
            let phrase = phrase.split(" and").next().unwrap_or_default().trim();
            if phrase.rsplit(' ').next().is_some_and(|last| UNFINISHED.contains(&last)) {
                continue;
            }
            if let Some(answer) = self.answer(phrase) {
                // The continuations come likeliest first, so the likeliest wording is kept.
                answers.entry(answer.activity.clone()).or_insert(answer).score += f64::from(log_probability.exp());
            }
        }
        let mut answers: Vec<_> = answers.into_values().collect();
        for answer in &mut answers {
            answer.wording = self.tidy_wording(answer);
        }
        answers.sort_by(|a, b| b.score.total_cmp(&a.score));
        answers
    }

    /// The corpus's usual wording, or else the language model's own up to its noun.
    fn tidy_wording(&self, answer: &RankedActivity) -> String {
        let Some(noun) = &answer.activity.noun else { return answer.activity.verb.clone() };
        if self.widespread.contains(&answer.activity) {
            return self.corpus.wording("", &answer.activity);
        }
        let words: Vec<_> = answer.wording.split(' ').collect();
        let head = words.iter().rposition(|word| word == noun || errand_lexicon::noun(word) == *noun);
        words[..head.map_or(words.len(), |head| head + 1)].join(" ")
    }

    /// Whether one of the language model's answers for `place` is a real activity, and not a scrap of a longer phrase.
    pub fn is_plausible(&self, place: &str, answer: &RankedActivity) -> bool {
        let Activity { verb, noun } = &answer.activity;
        let says_nothing = match noun {
            Some(noun) => noun == place || verb == "be" || verb == "go",
            None => EMPTY_VERBS.contains(&verb.as_str()),
        };
        let are_words = self.verbs.senses(verb).next().is_some()
            && noun.as_ref().is_none_or(|noun| noun.len() > 2 && self.nouns.senses(noun).next().is_some());
        !says_nothing && (self.widespread.contains(&answer.activity) || (are_words && answer.score >= CONFIDENT))
    }
}
