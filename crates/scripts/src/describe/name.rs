//! Names a scenario as a person would: "going to the dentist".
//!
//! A story says what it is about as it opens, often as a wish or a need: "I had to go to the dentist". Each verb with
//! one of its nouns is a candidate, and gets a vote from every story that has it, the larger the earlier it comes. The
//! votes are weighted by how well the two words mark the scenario.

use errand_artifacts::{ClauseLink, NarrativeVerb, NounKind, Slot, VerbForm, Wording};

use super::NounPhrase;
use crate::cloze::is_background;
use crate::scenarios::{Background, spread, term, terms};
use crate::stories::Passage;
use crate::tally::Tally;
use crate::words::{gerund, join};

/// The stories that vote.
const MOST_VOTERS: usize = 300;

/// A vote from the first sentence is 1 more than one from far into the story, and the difference halves with each
/// sentence. A verb that is wished or needed gets a little more.
const LATE_VOTE: f32 = 0.06;
const INTENDED_VOTE: f32 = 0.3;

/// A verb with no noun makes a poorer name.
const BARE_VERB_WEIGHT: f32 = 0.15;

/// The weight of the verb's markedness, beside 1 for the noun's.
const VERB_WEIGHT: f32 = 0.35;

const NAMES: usize = 5;
const KEYWORDS: usize = 12;

/// A place is listed if this share of the stories go there.
const PLACE_SHARE: f32 = 0.15;
const PLACES: usize = 4;

/// A verb with its particle and one noun, or with the activity that follows it in "go shopping".
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate<'a> {
    verb: &'a str,
    particle: &'a str,
    preposition: &'a str,
    noun: &'a str,
    is_activity: bool,
}

/// For each single word, the share of `stories` that have it, times the logarithm of how much commoner that is than
/// in the background.
fn markedness(stories: &[&Passage], background: &Background) -> Tally<String> {
    let mut words = Vec::new();
    for (story, passage) in stories.iter().enumerate() {
        terms(passage, |text, _, _| words.extend((!text.contains(' ')).then(|| (story, text.to_owned()))));
    }
    let mut markedness = Tally::default();
    for (word, count) in Tally::of_stories(words).iter() {
        let share = count / stories.len() as f32;
        markedness.add(word.clone(), share * (share / background.share(term(word))).ln().max(0.0));
    }
    markedness
}

/// The words that mark `stories`, the most telling first.
pub(crate) fn keywords(stories: &[&Passage], background: &Background) -> Vec<String> {
    let voters: Vec<&Passage> = spread(stories, MOST_VOTERS).copied().collect();
    let ranked = markedness(&voters, background).ranked().into_iter().take(KEYWORDS);
    ranked.filter(|&(_, markedness)| markedness > 0.0).map(|(word, _)| word).collect()
}

/// Names for the scenario of `stories`, the best first.
pub(crate) fn names(stories: &[&Passage], background: &Background) -> Vec<String> {
    let voters: Vec<&Passage> = spread(stories, MOST_VOTERS).copied().collect();
    let markedness = markedness(&voters, background);
    let mut votes = Tally::default();
    let mut nouns = Vec::new();
    for &passage in &voters {
        let mut own_votes = Tally::default();
        for verb in passage.verbs {
            for (candidate, noun) in candidates(passage, verb) {
                own_votes.raise(candidate, vote(passage, verb));
                nouns.extend(noun.map(|noun| (candidate, passage, verb, noun)));
            }
        }
        own_votes.iter().for_each(|(&candidate, vote)| votes.add(candidate, vote));
    }
    let mut scores = Tally::default();
    for (candidate, votes) in votes.iter() {
        let (verb, noun) = (markedness.get(&candidate.verb.into()), markedness.get(&candidate.noun.into()));
        let weight = if candidate.noun.is_empty() { BARE_VERB_WEIGHT * verb } else { noun + VERB_WEIGHT * verb };
        scores.add(*candidate, votes * weight);
    }
    let name = |(candidate, _): (Candidate, f32)| {
        let own = || nouns.iter().filter(|mention| mention.0 == candidate);
        let mentions = own().map(|&(_, passage, _, noun)| (passage, noun));
        let verbs: Vec<_> =
            own().filter(|_| candidate.preposition.is_empty()).map(|&(_, passage, verb, _)| (passage, verb)).collect();
        let noun = if candidate.is_activity {
            gerund(candidate.noun)
        } else {
            NounPhrase::of(mentions).map(|phrase| phrase.with_article()).unwrap_or_default()
        };
        join([&gerund(candidate.verb), candidate.particle, candidate.preposition, &noun, &setting(&verbs, &markedness)])
    };
    scores.ranked().into_iter().take(NAMES).map(name).collect()
}

/// The prepositional phrase that often completes `verbs`, if its noun marks the scenario: "to school" after "take
/// children".
fn setting(verbs: &[(&Passage, &NarrativeVerb)], markedness: &Tally<String>) -> String {
    const LEAST_SHARE: f32 = 0.3;
    /// That of a word that half of the stories have, and a tenth of all others.
    const LEAST_MARKEDNESS: f32 = 0.8;
    let obliques = || {
        verbs.iter().flat_map(|&(passage, verb)| {
            let own = passage.arguments(verb).filter(|argument| argument.0 == Slot::Oblique);
            own.map(move |(_, preposition, noun)| ((preposition, passage.noun_lemma(noun)), (passage, noun)))
        })
    };
    let is_telling = |&((_, noun), count): &((&str, &str), f32)| {
        count >= (LEAST_SHARE * verbs.len() as f32).max(3.0) && markedness.get(&noun.into()) >= LEAST_MARKEDNESS
    };
    let commonest = obliques().map(|(words, _)| words).collect::<Tally<_>>().commonest().filter(is_telling);
    let phrase = commonest.and_then(|(words, _)| {
        let noun = NounPhrase::of(obliques().filter(|oblique| oblique.0 == words).map(|(_, mention)| mention))?;
        Some(join([words.0, &noun.with_article()]))
    });
    phrase.unwrap_or_default()
}

/// The candidates that `verb` gives, each with the number of its noun.
fn candidates<'a>(passage: &Passage<'a>, verb: &NarrativeVerb) -> Vec<(Candidate<'a>, Option<usize>)> {
    let lemma = passage.lemma(&verb.token);
    let particle = passage.narrative.lemma(verb.particle);
    let bare = Candidate { verb: lemma, particle, preposition: "", noun: "", is_activity: false };
    let mut candidates = Vec::new();
    if !is_background(lemma) {
        candidates.push((bare, None));
    }
    let follows_go =
        passage.governor(verb).is_some_and(|governor| passage.lemma(&passage.verbs[governor].token) == "go");
    if follows_go && verb.form == VerbForm::Gerund {
        candidates.push((Candidate { verb: "go", noun: lemma, is_activity: true, ..bare }, None));
    }
    // "Have", "do" and "use" can name an occasion, as "want" and "see" cannot.
    if is_background(lemma) && !matches!(lemma, "have" | "do" | "use") {
        return candidates;
    }
    let has_object = passage.argument(verb, Slot::Object).is_some();
    for (slot, preposition, noun) in passage.arguments(verb) {
        let is_common = passage.referent(noun).is_some_and(|noun| passage.nouns[noun].kind == NounKind::Common);
        if is_common && (slot == Slot::Object || slot == Slot::Oblique && !has_object) {
            candidates.push((Candidate { preposition, noun: passage.noun_lemma(noun), ..bare }, Some(noun)));
        }
    }
    candidates
}

fn vote(passage: &Passage, verb: &NarrativeVerb) -> f32 {
    /// "I have a dog" is how many stories about something else begin.
    const HAVING_WEIGHT: f32 = 0.3;
    let earliness = if passage.is_whole() { 0.5_f32.powi(passage.sentence_of(&verb.token) as i32) } else { 0.0 };
    let is_intended = matches!(verb.link, ClauseLink::OpenComplement | ClauseLink::Modifier);
    let vote = LATE_VOTE + earliness + if is_intended { INTENDED_VOTE } else { 0.0 };
    if passage.lemma(&verb.token) == "have" { HAVING_WEIGHT * vote } else { vote }
}

/// What `stories` go to, arrive at, enter or visit.
pub(crate) fn places(stories: &[&Passage]) -> Vec<Wording> {
    let mut places = Vec::new();
    for (story, passage) in stories.iter().enumerate() {
        for verb in passage.verbs {
            for (slot, preposition, noun) in passage.arguments(verb) {
                let is_destination = matches!(
                    (passage.lemma(&verb.token), slot, preposition),
                    ("go" | "drive" | "walk" | "head" | "come" | "get", Slot::Oblique, "to" | "into")
                        | ("arrive", Slot::Oblique, "at")
                        | ("enter" | "visit", Slot::Object, _)
                );
                if let Some(noun) = passage.referent(noun).filter(|_| is_destination) {
                    let compound = passage.compound(noun).map(|compound| passage.lemma(compound));
                    places.push((story, join([compound.unwrap_or_default(), passage.noun_lemma(noun)])));
                }
            }
        }
    }
    Tally::of_stories(places).wordings(PLACES, (PLACE_SHARE * stories.len() as f32).max(2.0))
}
