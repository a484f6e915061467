//! The words of motion and the prepositions that follow them. The patterns and the prefilter both read this table.
//!
//! Words are recognised by form, so that input without lemmas gives the same matches.

use std::sync::LazyLock;

use errand_artifacts::Preposition;
use foldhash::HashMap;

/// How a word of motion takes its destination.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Manner {
    /// With "to" or "into", and it seldom means anything but travel.
    Travel,
    /// With "to" or "into", but often in an idiom: "came to terms", "took it to heart".
    Figurative,
    /// With "at", "in" or "by".
    Arrival,
    /// As its object.
    Visit,
}

/// A word that can tell of a trip.
#[derive(Debug)]
pub(super) struct Motion {
    /// Its lower-case forms, the base form first.
    pub forms: &'static [&'static str],
    pub manner: Manner,
}

const fn motion(manner: Manner, forms: &'static [&'static str]) -> Motion {
    Motion { forms, manner }
}

/// Every word of motion. The first is the paper's.
pub(super) const MOTIONS: &[Motion] = &[
    motion(Manner::Travel, &["go", "goes", "going", "goin", "goin'", "gone", "went"]),
    motion(Manner::Travel, &["head", "heads", "heading", "headed"]),
    motion(Manner::Travel, &["drive", "drives", "driving", "drove", "driven"]),
    motion(Manner::Travel, &["walk", "walks", "walking", "walked"]),
    motion(Manner::Travel, &["rush", "rushes", "rushing", "rushed"]),
    motion(Manner::Travel, &["hurry", "hurries", "hurrying", "hurried"]),
    motion(Manner::Travel, &["ride", "rides", "riding", "rode", "ridden"]),
    motion(Manner::Travel, &["fly", "flies", "flying", "flew", "flown"]),
    motion(Manner::Travel, &["travel", "travels", "traveling", "travelling", "traveled", "travelled"]),
    motion(Manner::Travel, &["wander", "wanders", "wandering", "wandered"]),
    motion(Manner::Travel, &["stroll", "strolls", "strolling", "strolled"]),
    motion(Manner::Travel, &["venture", "ventures", "venturing", "ventured"]),
    motion(Manner::Travel, &["dash", "dashes", "dashing", "dashed"]),
    motion(Manner::Travel, &["trek", "treks", "trekking", "trekked"]),
    motion(Manner::Travel, &["cycle", "cycles", "cycling", "cycled"]),
    motion(Manner::Travel, &["bike", "bikes", "biking", "biked"]),
    motion(Manner::Travel, &["hike", "hikes", "hiking", "hiked"]),
    motion(Manner::Travel, &["jog", "jogs", "jogging", "jogged"]),
    motion(Manner::Travel, &["sail", "sails", "sailing", "sailed"]),
    motion(Manner::Travel, &["trip", "trips"]),
    motion(Manner::Figurative, &["come", "comes", "coming", "came"]),
    motion(Manner::Figurative, &["run", "runs", "running", "ran"]),
    motion(Manner::Figurative, &["return", "returns", "returning", "returned"]),
    motion(Manner::Figurative, &["proceed", "proceeds", "proceeding", "proceeded"]),
    motion(Manner::Figurative, &["pop", "pops", "popping", "popped"]),
    motion(Manner::Figurative, &["take", "takes", "taking", "took", "taken"]),
    motion(Manner::Figurative, &["bring", "brings", "bringing", "brought"]),
    motion(Manner::Figurative, &["drag", "drags", "dragging", "dragged"]),
    motion(Manner::Arrival, &["stop", "stops", "stopping", "stopped"]),
    motion(Manner::Arrival, &["arrive", "arrives", "arriving", "arrived"]),
    motion(Manner::Visit, &["visit", "visits", "visiting", "visited"]),
];

/// Destinations that take no preposition: "went home".
pub(super) const ADVERBIAL_PLACES: &[&str] = &["home", "downtown", "upstairs", "downstairs"];

/// Each preposition that can introduce a location, by its spelling.
pub(super) const PREPOSITIONS: [(&str, Preposition); 5] = [
    ("to", Preposition::To),
    ("in", Preposition::In),
    ("at", Preposition::At),
    ("by", Preposition::By),
    ("into", Preposition::Into),
];

impl Motion {
    /// The word of motion that is spelt `form`, in any case.
    pub(super) fn of(form: &str) -> Option<&'static Self> {
        static BY_FORM: LazyLock<HashMap<&str, &Motion>> = LazyLock::new(|| {
            MOTIONS.iter().flat_map(|motion| motion.forms.iter().map(move |form| (*form, motion))).collect()
        });
        BY_FORM.get(form).or_else(|| BY_FORM.get(&*form.to_ascii_lowercase())).copied()
    }

    pub(super) fn base(&self) -> &'static str {
        self.forms[0]
    }
}

impl Manner {
    /// Whether `preposition` introduces the destination of such a word.
    pub(super) fn takes(self, preposition: Preposition) -> bool {
        let is_directed = matches!(preposition, Preposition::To | Preposition::Into);
        match self {
            Self::Travel | Self::Figurative => is_directed,
            Self::Arrival => !is_directed,
            Self::Visit => false,
        }
    }
}

/// The preposition that is spelt `form`, if it can introduce a location.
pub(super) fn preposition(form: &str) -> Option<Preposition> {
    PREPOSITIONS.iter().find(|(spelling, _)| spelling.eq_ignore_ascii_case(form)).map(|&(_, preposition)| preposition)
}
