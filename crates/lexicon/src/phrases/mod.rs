//! People's answers and place names, written as the miner writes what it finds in parsed text.
//!
//! An answer has no parse and no context, so position stands in for both: the first word is the verb, and the last
//! word before a preposition is the head of its object. Letter case never matters, and lemmas stay as they are.

mod nouns;
mod respell;
mod verbs;

use errand_artifacts::Activity;
pub use nouns::noun;
pub use respell::{CorpusSpellings, respell};
use unicode_normalization::UnicodeNormalization;
pub use verbs::verb;

/// Words that are a particle after any verb.
const PARTICLES: &str = "up out off down away over around along apart aside together";

/// Words that are a particle at the end of an answer, or after these verbs: "try on clothes", but "sit on bench".
const WEAK_PARTICLES: [(&str, &str); 5] = [
    ("in", "bring check drop fill hand plug send take trade turn"),
    ("on", "put switch take try turn"),
    ("by", ""),
    ("through", ""),
    ("about", ""),
];

/// The verbs after which "back" is a particle and not a part of the body.
const TAKE_BACK: &str = "bring call come cut drive fly get give go head kick lay lean lie look move pay put run send \
    sit take talk walk win write";

/// Words that end the object: prepositions and conjunctions.
const BOUNDARIES: &str = "about across after against among and as at because before behind between but by during for \
    from in into like near of on onto or so than that through to toward towards under until when where which while \
    who with without";

/// Words that are never the head of an object: determiners and pronouns.
const NOT_HEADS: &str = "a an the some any my your his her its our their one's this these those me you him it us them \
    myself yourself himself herself itself oneself ourselves yourselves themselves";

/// Verbs that are also another verb's past tense, with the objects that show them to be the base form.
const HOMOGRAPHS: [(&str, &str, &str); 4] = [
    ("saw", "see", "board branch log lumber plank timber tree wood"),
    ("found", "find", "business city colony company nation school"),
    ("fell", "fall", "timber tree"),
    ("ground", "grind", "aircraft child flight kid plane"),
];

/// The activity that an answer names, or `None` if it has no word.
///
/// "Picked up the prescriptions" is "pick up prescription", "eat dim sum" is "eat sum", "listen to music" is
/// "listen", and "go fishing" is "fish", because parsers make "fishing" the verb.
pub fn activity(answer: &str) -> Option<Activity> {
    let answer = fold(answer);
    let before_remark = answer.split(" (").next()?;
    let mut words: Vec<&str> = before_remark.split([' ', '_']).map(bare).filter(|word| !word.is_empty()).collect();
    if words.len() > 1 && words[0] == "to" {
        words.remove(0);
    }
    let (first, mut rest) = words.split_first()?;
    let lemma = verb(first);
    let mut particle = None;
    if let [next, after @ ..] = rest
        && is_particle(&lemma, next, after.is_empty())
    {
        (particle, rest) = (Some(*next), after);
    } else if let [object @ .., last] = rest
        && listed(PARTICLES, last)
        && !object.iter().any(|word| listed(BOUNDARIES, word))
    {
        (particle, rest) = (Some(*last), object);
    }
    let head = rest.iter().take_while(|word| !listed(BOUNDARIES, word)).last().filter(|word| !listed(NOT_HEADS, word));
    if let Some(pastime) = head.filter(|head| lemma == "go" && particle.is_none() && head.ends_with("ing"))
        && verb(pastime) != *pastime
    {
        return Some(Activity { verb: verb(pastime), noun: None });
    }
    let noun = head.map(|head| noun(head));
    let is_base = |objects| noun.as_deref().is_some_and(|noun| listed(objects, noun));
    let past = HOMOGRAPHS.iter().find(|&&(form, _, objects)| form == *first && !is_base(objects));
    let lemma = past.map_or(lemma, |&(_, base, _)| base.into());
    Some(Activity { verb: particle.map_or(lemma.clone(), |particle| format!("{lemma} {particle}")), noun })
}

/// The location that a place name gives: lower case, no article, and a singular last word.
/// "The Grocery Stores" is "grocery store"; "Toys R Us" is "toys r us".
pub fn location(name: &str) -> String {
    let name = fold(name);
    let mut name = name.trim_end_matches(['.', ' ']);
    while let Some(rest) = name.strip_prefix("the ").or_else(|| name.strip_prefix("a ")).or(name.strip_prefix("an ")) {
        name = rest;
    }
    let (modifiers, head) = name.split_at(name.rfind(' ').map_or(0, |space| space + 1));
    modifiers.to_owned() + &noun(head)
}

fn is_particle(verb: &str, word: &str, is_last: bool) -> bool {
    listed(PARTICLES, word)
        || Activity::GO_FOR.split_once(' ') == Some((verb, word))
        || (word == "back" && listed(TAKE_BACK, verb))
        || WEAK_PARTICLES.iter().any(|&(particle, verbs)| word == particle && (is_last || listed(verbs, verb)))
}

/// Form NFKC, lower case, straight apostrophes and single spaces.
fn fold(text: &str) -> String {
    let text: String = text.nfkc().collect();
    let words = text.split(|c: char| c.is_whitespace() || c.is_control() || matches!(c, '\u{200b}' | '\u{feff}'));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ").to_lowercase().replace('’', "'")
}

/// The word without the punctuation around it.
fn bare(word: &str) -> &str {
    word.trim_matches(|c| ".,;:!?\"“”*".contains(c))
}

/// Whether `word` is one of the space-separated words of `list`.
fn listed(list: &str, word: &str) -> bool {
    let starts = |at: usize| at == 0 || list.as_bytes()[at - 1] == b' ';
    let ends = |at: usize| list.as_bytes().get(at).is_none_or(|&byte| byte == b' ');
    !word.is_empty() && list.match_indices(word).any(|(at, _)| starts(at) && ends(at + word.len()))
}

/// Whether `word` ends in one of the space-separated `endings`.
fn ends_in(word: &str, endings: &str) -> bool {
    endings.split(' ').any(|ending| word.ends_with(ending))
}

/// The word without the ending of a plural or of a third person: "boxes", "tries", "goes", "uses".
fn without_s(word: &str) -> String {
    const KEEP_IE: &str = "auntie beanie birdie bookie bootie brownie budgie calorie collie cookie cutie die eyrie \
        foodie freebie genie goalie goodie groupie hippie homie hoodie hottie indie munchie junkie lie magpie movie \
        necktie newbie nightie oldie pie pixie prairie quickie rookie roomie selfie smoothie sortie sweetie talkie \
        techie tie untie veggie vie yuppie zombie brasserie patisserie rotisserie menagerie reverie";
    const KEEP_E: &str = "ache avalanche backache cache cliche creche headache moustache mustache niche psyche quiche \
        stomachache toothache brioche mousse posse impasse crevasse finesse axe annexe aloe canoe doe floe foe hoe \
        horseshoe oboe roe shoe sloe snowshoe throe tiptoe toe woe";
    const DROP_ES: &str = "alias atlas bias bonus bus cactus campus canvas census chorus circus focus fungus gas \
        genius iris lens minibus octopus plus sinus status surplus syllabus thermos virus walrus";
    let Some(stem) = word.strip_suffix('s') else { return word.into() };
    match stem.strip_suffix('e') {
        Some(_) if listed(KEEP_IE, stem) || listed(KEEP_E, stem) => stem.into(),
        Some(short) if short.ends_with('i') && short.len() > 2 => format!("{}y", &short[..short.len() - 1]),
        Some(short) if ends_in(short, "ss sh ch x zz tz o") || listed(DROP_ES, short) => short.into(),
        _ if listed(DROP_ES, word) => word.into(),
        _ => stem.into(),
    }
}

/// Applies `step` until nothing changes, so that a lemma is its own lemma. Each step shortens the word or ends at a
/// listed lemma.
fn settle(word: &str, step: impl Fn(&str) -> String) -> String {
    let mut word = word.to_owned();
    loop {
        let next = step(&word);
        if next == word {
            return word;
        }
        word = next;
    }
}

/// The lemma of `word` in a table of `lemma:form,form` entries. A lemma gives itself.
fn irregular(table: &'static str, word: &str) -> Option<&'static str> {
    if !table.contains(word) {
        return None;
    }
    let mut entries = table.split(' ').filter_map(|entry| entry.split_once(':'));
    entries.find(|(lemma, forms)| *lemma == word || forms.split(',').any(|form| form == word)).map(|(lemma, _)| lemma)
}
