//! Finds the sentences of raw text in which a pattern could match, so that the others are never parsed.
//!
//! A *trip* is a word of motion and, soon after, what [`motion`](super::motion) says introduces its destination. A
//! *stay* is "in" or "at" shortly before a known location. Trips find the locations, so stays wait for a second pass.
//! A user's own pattern says for itself which sentences it needs, and those are read with the trips.

use std::borrow::Cow;
use std::sync::Arc;

use errand_artifacts::Preposition;
use foldhash::HashMap;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::finder::Finder;
use super::lists::{List, PLACES, PROFESSIONS, VAGUE_PLACES};
use super::motion::{ADVERBIAL_PLACES, MOTIONS, Manner, PREPOSITIONS};

/// The longest word that is looked up.
const WORD_BYTES: usize = 32;

/// The most words from a word of motion to its "to", or from "visit" to its object.
const TO_DESTINATION: usize = 8;

/// The most words from "stop" to its "at", or from a word of motion to "home".
const TO_NEAR_DESTINATION: usize = 4;

/// The most words from "in" or "at" to the location.
const TO_LOCATION: usize = 7;

/// Words that cannot stand between a preposition and its noun.
static NOT_IN_A_NOUN_PHRASE: List = List::new(
    "i we he she they it him them me us to for with from on into because but when while where who if is was are were \
     am has had have will would",
);

/// Common words that start no name of a place, so that the "to" before them leads to no destination.
static NOT_AFTER_TO: List = List::new(
    "add ask be become begin believe bring buy come continue die do eat find finish get give go happen have hear it \
     keep kill know learn leave let lose make me meet pay put read realize say see sell send sit spend stay take tell \
     them think try understand us use wear win write you him",
);

/// What one word can be. A word may be several of these.
#[derive(Clone, Copy, Default)]
struct Word {
    motion: Option<Manner>,
    preposition: Option<Preposition>,
    is_adverbial_place: bool,
    /// It is a listed place, which may follow "visit".
    is_listed_place: bool,
    /// It is the head of one of the locations that the filter was given.
    is_location: bool,
    ends_phrase: bool,
    starts_no_place: bool,
}

/// The sentences that a pass wants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// Those with a trip.
    Trips,
    /// Those with a stay and no trip, which a first pass left.
    OnlyStays,
    /// Those with either.
    Both,
}

/// What the words of a sentence allow it to hold.
#[derive(Default)]
struct Shapes {
    trip: bool,
    stay: bool,
}

/// A lexical test of sentences.
pub struct Prefilter {
    words: HashMap<Box<[u8]>, Word>,
    finders: Vec<Arc<dyn Finder>>,
    wanted: Wanted,
}

impl Prefilter {
    /// A filter for the `wanted` sentences, with stays at these lemmatised, lower-case `locations`, which also passes
    /// whatever `finders` could match.
    pub fn new(wanted: Wanted, locations: &[String], finders: &[Arc<dyn Finder>]) -> Self {
        let mut filter = Self { words: HashMap::default(), finders: finders.to_vec(), wanted };
        for motion in MOTIONS {
            motion.forms.iter().for_each(|form| filter.word(form).motion = Some(motion.manner));
        }
        for (spelling, preposition) in PREPOSITIONS {
            filter.word(spelling).preposition = Some(preposition);
        }
        ADVERBIAL_PLACES.iter().for_each(|place| filter.word(place).is_adverbial_place = true);
        NOT_IN_A_NOUN_PHRASE.entries().for_each(|word| filter.word(word).ends_phrase = true);
        NOT_AFTER_TO.entries().for_each(|word| filter.word(word).starts_no_place = true);
        for place in [&PLACES, &PROFESSIONS, &VAGUE_PLACES].into_iter().flat_map(List::entries) {
            inflections(place).for_each(|form| filter.word(&form).is_listed_place = true);
        }
        for location in locations {
            let head = location.rsplit(divides_words).find(|part| !part.is_empty() && *part != "s");
            head.into_iter().flat_map(inflections).for_each(|form| filter.word(&form).is_location = true);
        }
        filter
    }

    fn word(&mut self, spelling: &str) -> &mut Word {
        self.words.entry(spelling.as_bytes().into()).or_default()
    }

    /// Whether `sentence` should be parsed.
    pub fn passes(&self, sentence: &str) -> bool {
        let Shapes { trip, stay } = self.shapes(sentence);
        let trip = trip || self.finders.iter().any(|finder| finder.could_match(sentence));
        match self.wanted {
            Wanted::Trips => trip,
            Wanted::OnlyStays => stay && !trip,
            Wanted::Both => trip || stay,
        }
    }

    fn shapes(&self, sentence: &str) -> Shapes {
        let mut shapes = Shapes::default();
        // The positions of the latest words that are waiting for the rest of their shape.
        let (mut travel, mut arrival, mut visit, mut in_or_at) = (None, None, None, None);
        let mut follows_to = false;
        for (at, written) in sentence.split(divides_words).filter(|word| !word.is_empty()).enumerate() {
            let word = self.look_up(written);
            let within = |start: Option<usize>, most| start.is_some_and(|start| at - start <= most);
            let introduces = |manner: Manner| word.preposition.is_some_and(|preposition| manner.takes(preposition));
            // "To Best Buy" and "to US" are names.
            shapes.trip |= follows_to && (!word.starts_no_place || written.starts_with(char::is_uppercase));
            shapes.trip |= introduces(Manner::Arrival) && within(arrival, TO_NEAR_DESTINATION);
            shapes.trip |= word.is_adverbial_place && within(travel.max(arrival), TO_NEAR_DESTINATION);
            shapes.trip |= word.is_listed_place && within(visit, TO_DESTINATION);
            shapes.stay |= word.is_location && within(in_or_at, TO_LOCATION);

            follows_to = introduces(Manner::Travel) && within(travel, TO_DESTINATION);
            match word.motion {
                Some(Manner::Travel | Manner::Figurative) => travel = Some(at),
                Some(Manner::Arrival) => arrival = Some(at),
                Some(Manner::Visit) => visit = Some(at),
                None => {}
            }
            if matches!(word.preposition, Some(Preposition::In | Preposition::At)) {
                in_or_at = Some(at);
            } else if word.ends_phrase {
                in_or_at = None;
            }
        }
        shapes
    }

    fn look_up(&self, written: &str) -> Word {
        // Locations are named in lower case and form NFKC.
        let normal: Cow<str> =
            if written.is_ascii() { written.into() } else { written.nfkc().flat_map(char::to_lowercase).collect() };
        let mut buffer = [0; WORD_BYTES];
        let Some(lower) = buffer.get_mut(..normal.len()) else { return Word::default() };
        lower.copy_from_slice(normal.as_bytes());
        lower.make_ascii_lowercase();
        self.words.get(&*lower).copied().unwrap_or_default()
    }
}

fn divides_words(c: char) -> bool {
    !c.is_alphanumeric() && (c.is_ascii() || !is_combining_mark(c))
}

/// A noun and its possible plurals.
fn inflections(noun: &str) -> impl Iterator<Item = String> {
    const ENDINGS: [(&str, &str); 7] =
        [("", ""), ("", "s"), ("", "es"), ("y", "ies"), ("f", "ves"), ("fe", "ves"), ("man", "men")];
    ENDINGS.iter().filter_map(move |(singular, plural)| Some(noun.strip_suffix(singular)?.to_owned() + plural))
}
