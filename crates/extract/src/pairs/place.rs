//! The location of a match: its name, how it is worded, and whether it is a place at all.

use std::ops::RangeInclusive;

use errand_artifacts::{Determiner, PlacePhrase, Preposition, Rel, Tree, Upos};

use super::clauses::is_noun;
use super::lists::{List, NOT_PLACES, PEOPLE, PLACES, PROFESSIONS, TIMES, VAGUE_PLACES};
use super::motion::{ADVERBIAL_PLACES, Manner};
use super::patterns::Site;
use super::spelling::push_lower;

/// The most tokens that a location takes on either side of its head.
const REACH: usize = 6;

/// The endings of abstract nouns. The few places that have them are listed as places.
const ABSTRACT_ENDINGS: &[&str] = &["ness", "ism", "ity", "ence", "ance", "ency", "ancy", "ology", "tude", "hood"];

/// Places that make an idiom with "in" and no determiner: "what is in store".
static IDIOMS_WITH_IN: List = List::new("store house work country train stream bar");

/// Places that one can only be "at": "in the movie" and "in her work" are nowhere.
static ONLY_WITH_AT: List = List::new("ballet event movie opera parade party show wedding work");

/// Words that make a name a person's.
static TITLES: List = List::new("aunt auntie captain king lady lord miss mr mr. mrs mrs. ms ms. president sir uncle");

/// The words of the location headed by `head`: the head with the compounds and hyphens around it.
pub(super) fn words(tree: &Tree, head: usize) -> RangeInclusive<usize> {
    let (mut first, mut last) = (head, head);
    while first > head.saturating_sub(REACH) {
        let depends_on_name = tree.head(first - 1).is_some_and(|its| (first..=head).contains(&its));
        if is_hyphen(tree, first - 1) {
            first -= 2;
        } else if depends_on_name && tree.rel(first - 1) == Rel::Compound {
            first -= 1;
        } else {
            break;
        }
    }
    while last + 1 < tree.len().min(head + REACH + 1) {
        if is_hyphen(tree, last + 1) {
            last += 2;
        } else if tree.rel(last + 1) == Rel::Flat && tree.head(last + 1) == Some(head) {
            last += 1;
        } else {
            break;
        }
    }
    first..=last
}

/// Whether `word` is a hyphen that joins its neighbours, and not a dash.
fn is_hyphen(tree: &Tree, word: usize) -> bool {
    let words = &tree.sentence().words;
    tree.form(word) == "-"
        && (1..words.len() - 1).contains(&word)
        && (tree.tag(word) == "HYPH" || words[word - 1].no_space_after && words[word].no_space_after)
}

/// Appends the noun headed by `head` with its compounds, in lower case, and with its head spelt `spelling`.
pub(super) fn push_name(tree: &Tree, head: usize, spelling: &str, out: &mut String) {
    let words = words(tree, head);
    for word in words.clone() {
        if word > *words.start() && !is_hyphen(tree, word) && !is_hyphen(tree, word - 1) {
            out.push(' ');
        }
        // A modifier keeps its form: "living room" is not "live room".
        push_lower(if word == head { spelling } else { tree.form(word) }, out);
    }
}

/// Appends `words` with their own case and spacing.
pub(super) fn push_as_written(tree: &Tree, words: RangeInclusive<usize>, out: &mut String) {
    for word in words.clone() {
        out.extend(tree.form(word).chars().filter(|c| !c.is_control()));
        if word < *words.end() && !tree.sentence().words[word].no_space_after {
            out.push(' ');
        }
    }
}

/// The determiner of the noun at `head`.
pub(super) fn determiner(tree: &Tree, head: usize) -> Determiner {
    for word in tree.dependents(head) {
        match tree.rel(word) {
            Rel::NmodPoss => return Determiner::Possessive,
            Rel::Det if tree.form_is(word, &["the"]) => return Determiner::Definite,
            Rel::Det if tree.form_is(word, &["a", "an"]) => return Determiner::Indefinite,
            Rel::Det => return Determiner::Other,
            _ => {}
        }
    }
    Determiner::None
}

/// How the location at `head` is worded.
pub(super) fn phrase(tree: &Tree, head: usize, preposition: Option<Preposition>) -> PlacePhrase {
    PlacePhrase { preposition, determiner: determiner(tree, head), proper: tree.upos(head) == Upos::Propn }
}

/// What the lists know of a noun.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Noun {
    Place,
    /// A person who has premises: "the dentist".
    Profession,
    Person,
    /// A time, an abstraction or a small thing.
    Thing,
    /// A proper noun that is not listed.
    Name,
    Unknown,
}

impl Noun {
    pub(super) fn of(tree: &Tree, head: usize) -> Self {
        let lemma = tree.lemma(head);
        let is_proper = tree.upos(head) == Upos::Propn;
        let is_compound = || words(tree, head).count() > 1;
        if PLACES.contains(lemma) || tree.form_is(head, ADVERBIAL_PLACES) {
            Self::Place
        } else if PROFESSIONS.contains(lemma) {
            Self::Profession
        } else if TIMES.contains(lemma) || lemma.starts_with(|c: char| c.is_ascii_digit()) {
            Self::Thing
        } else if VAGUE_PLACES.contains(lemma) {
            if is_compound() { Self::Place } else { Self::Thing }
        } else if is_proper && is_compound() && TITLES.contains(tree.form(*words(tree, head).start())) {
            Self::Person
        } else if is_proper && is_compound() {
            // "Burger King" is no person and "Disney World" no abstraction.
            Self::Name
        } else if PEOPLE.contains(lemma) {
            Self::Person
        } else if NOT_PLACES.contains(lemma) {
            Self::Thing
        } else if is_proper {
            Self::Name
        } else if ABSTRACT_ENDINGS.iter().any(|ending| lemma.ends_with(ending)) {
            Self::Thing
        } else {
            Self::Unknown
        }
    }
}

/// Whether another noun follows the name headed by `head` at once, so that the parser has probably cut it short, as
/// with the "Bass" of "Bass Pro".
pub(super) fn is_cut_short(tree: &Tree, head: usize) -> bool {
    let next = words(tree, head).end() + 1;
    next < tree.len() && is_noun(tree, next) && !TIMES.contains(tree.lemma(next))
}

/// Whether the object at `word` is a person.
pub(super) fn is_someone(tree: &Tree, word: usize) -> bool {
    tree.form_is(word, &["me", "you", "him", "her", "us", "them", "someone", "somebody", "everyone"])
        || matches!(Noun::of(tree, word), Noun::Person | Noun::Name) && tree.upos(word) != Upos::Pron
}

/// Whether the noun of `site` is somewhere to go. The more often a construction is figurative, the more it must be
/// known of the noun.
pub(super) fn is_place(tree: &Tree, site: Site) -> bool {
    let x = site.location;
    let noun = Noun::of(tree, x);
    let is_bare = determiner(tree, x) == Determiner::None;
    // "Went to mine" is short for "to my place".
    if noun != Noun::Place && is_cut_short(tree, x) || is_bare && tree.form_is(x, &["mine"]) {
        return false;
    }
    let Some(motion) = site.motion else {
        let is_in = site.preposition == Some(Preposition::In);
        return match noun {
            _ if is_in && ONLY_WITH_AT.contains(tree.lemma(x)) => false,
            Noun::Place => !(is_in && is_bare && IDIOMS_WITH_IN.contains(tree.form(x))),
            Noun::Profession => !is_in,
            Noun::Name => true,
            // "In awe", "at random".
            Noun::Unknown => !(is_in && is_bare),
            Noun::Person | Noun::Thing => false,
        };
    };
    let is_into = site.preposition == Some(Preposition::Into);
    // One runs into a door, a doctor or Ann by accident.
    let is_collision = is_into && motion.base() == "run";
    // "Took her home" is a trip, but "took the cake home to eat" is about the cake.
    if site.preposition.is_none() && matches!(motion.base(), "take" | "bring" | "drag") {
        return tree.dependents_with(site.start, Rel::Obj).any(|object| is_someone(tree, object));
    }
    match noun {
        Noun::Place => !(is_collision && tree.lemma_is(x, &["door", "car", "bus", "window", "desk"])),
        Noun::Profession => !is_into,
        Noun::Name => !is_collision && motion.manner != Manner::Visit,
        // "Went from riches to rags".
        Noun::Unknown if tree.dependents(site.start).any(|word| word < x && tree.has(word, Rel::Case, "from")) => false,
        Noun::Unknown => match motion.manner {
            // In "going to shower", the tagger may take the verb for a noun.
            Manner::Travel => !(is_into || is_bare && tree.form_is(site.start, &["going", "goin", "goin'"])),
            Manner::Figurative => {
                let moves_itself = matches!(motion.base(), "come" | "run" | "return" | "pop");
                moves_itself && !is_into && determiner(tree, x) == Determiner::Definite
            }
            Manner::Arrival => site.preposition != Some(Preposition::In),
            Manner::Visit => false,
        },
        Noun::Person | Noun::Thing => false,
    }
}
