//! Finds the sentences of raw text in which a pattern could match, so that the others are never parsed.
//!
//! A *trip* is a word of motion, "to", and later "to", "for" or "and". A *stay* is "in" or "at" shortly before
//! a known location. Trips find the locations, so stays wait for a second pass.

use std::borrow::Cow;
use std::ops::Range;

use errand_extract::pairs::MOTION_VERBS;
use foldhash::HashMap;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The longest word that is looked up.
const WORD_BYTES: usize = 32;

/// The most words from a word of motion to its "to".
const TO_DESTINATION: usize = 8;

/// The most words from "in" or "at" to the location.
const TO_LOCATION: usize = 7;

/// Words that cannot stand between a preposition and its noun.
const NOT_IN_A_NOUN_PHRASE: &str = "i we he she they it him them me us to for with from on into because but \
    when while where who if is was are were am has had have will would";

/// What one word can be. A word may be several of these.
#[derive(Clone, Copy, Default)]
struct Word {
    motion: bool,
    stop: bool,
    to: bool,
    purpose: bool,
    in_at: bool,
    ends_phrase: bool,
    location: bool,
}

/// The sentences that a pass wants.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    /// Those with a trip.
    Trips,
    /// Those with a stay and no trip, which a first pass left.
    OnlyStays,
    /// Those with either.
    Both,
}

/// A lexical test of sentences.
pub struct Prefilter {
    words: HashMap<Box<[u8]>, Word>,
    wanted: Wanted,
}

impl Prefilter {
    /// A filter for the `wanted` sentences, with stays at these lemmatised, lower-case `locations`.
    pub fn new<'a>(wanted: Wanted, locations: impl IntoIterator<Item = &'a String>) -> Self {
        let mut words: HashMap<Box<[u8]>, Word> = HashMap::default();
        let mut mark = |list: &str, set: fn(&mut Word)| {
            for word in list.split(' ') {
                set(words.entry(word.as_bytes().into()).or_default());
            }
        };
        for forms in MOTION_VERBS {
            mark(
                &forms.join(" "),
                if forms[0] == "stop" { |word| word.stop = true } else { |word| word.motion = true },
            );
        }
        mark("to into", |word| word.to = true);
        mark("to for and", |word| word.purpose = true);
        mark("in at", |word| word.in_at = true);
        mark(NOT_IN_A_NOUN_PHRASE, |word| word.ends_phrase = true);
        for location in locations {
            let mut parts = location.rsplit(divides_words);
            if let Some(head) = parts.find(|part| !part.is_empty() && *part != "s") {
                mark(&inflections(head), |word| word.location = true);
            }
        }
        Self { words, wanted }
    }

    /// The byte ranges of the wanted sentences of `text`.
    pub fn select<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
        let wanted = |sentence: &Range<usize>| {
            let (trip, stay) = self.shapes(&text[sentence.clone()]);
            match self.wanted {
                Wanted::Trips => trip,
                Wanted::OnlyStays => stay && !trip,
                Wanted::Both => trip || stay,
            }
        };
        errand_prose::sentences(text)
            .filter(wanted)
            .map(|range| range.start..range.start + text[range].trim_end().len())
    }

    /// Whether the sentence has the shape of a trip, and of a stay.
    fn shapes(&self, sentence: &str) -> (bool, bool) {
        let (mut trip, mut stay) = (false, false);
        // The positions of the words that are waiting for the rest of their shape.
        let (mut motion, mut stop, mut destination, mut in_at) = (None, None, None, None);
        let mut lower = [0; WORD_BYTES];
        for (at, written) in sentence.split(divides_words).filter(|word| !word.is_empty()).enumerate() {
            // Locations are named in form NFKC.
            let normal: Cow<str> = if written.is_ascii() { written.into() } else { written.nfkc().collect() };
            let bytes = normal.as_bytes();
            let lower = &mut lower[..bytes.len().min(WORD_BYTES)];
            lower.iter_mut().zip(bytes).for_each(|(lower, byte)| *lower = byte.to_ascii_lowercase());
            let word = self.words.get(&*lower).copied().unwrap_or_default();
            let within = |start: Option<usize>, most| start.is_some_and(|start| at - start <= most);
            trip |= word.purpose && destination.is_some_and(|destination| at > destination + 1);
            stay |= word.location && within(in_at, TO_LOCATION);
            if (word.to && within(motion, TO_DESTINATION)) || (within(stop, 3) && (word.in_at || lower == b"by")) {
                destination.get_or_insert(at);
            }
            motion = if word.motion { Some(at) } else { motion };
            stop = if word.stop { Some(at) } else { stop };
            in_at = if word.in_at { Some(at) } else { in_at.filter(|_| !word.ends_phrase) };
        }
        (trip, stay)
    }
}

fn divides_words(c: char) -> bool {
    !c.is_alphanumeric() && (c.is_ascii() || !is_combining_mark(c))
}

/// A noun and its possible plurals, divided by spaces.
fn inflections(noun: &str) -> String {
    let changed = [("y", "ies"), ("f", "ves"), ("fe", "ves"), ("man", "men")];
    let changed = changed.iter().filter_map(|(end, plural)| Some(format!(" {}{plural}", noun.strip_suffix(end)?)));
    format!("{noun} {noun}s {noun}es") + &changed.collect::<String>()
}

#[cfg(test)]
#[test]
fn a_location_is_found_however_its_letters_are_encoded() {
    let filter = Prefilter::new(Wanted::OnlyStays, &["café".into(), "office".into()]);
    for text in ["We read in the café.", "We read in the cafe\u{301}.", "We slept in the of\u{fb01}ce."] {
        assert_eq!(filter.select(text).count(), 1, "{text}");
    }
    assert_eq!(filter.select("We read in the cafe.").count(), 0);
}
