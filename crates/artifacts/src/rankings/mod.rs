//! Ranked activities for every place.
//!
//! A look-up wants one place of many thousands, so [`Goals`] keeps all its words in one string and builds a
//! [`PlaceGoals`] only when asked. Loading it then allocates a handful of times, whatever its size.

mod packing;
mod place;
mod version_1;

use serde::{Deserialize, Serialize};

use self::packing::{Lists, Strings, StringsBuilder};
pub use self::place::{Basis, LeftOut, NotAPlace, PlaceGoals, PlaceTotals, RankedActivity};
use crate::{Activity, Artifact, Body, Counts, EnvelopeError, Evidence, Kind, Pattern, Vocabulary};

/// Where rankings come from, which settles the order of each place's answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum GoalsKind {
    /// From a table or from format version 1, in the order given. They have no wordings and no totals.
    #[default]
    Imported,
    /// Learned from a corpus, and in the ranker's order.
    ByScore,
    /// Learned from a corpus: first the stated purposes, then the mere mentions, each by count, and then the guesses.
    EvidenceFirst,
    /// errand's built-in knowledge, best first.
    BuiltIn,
}

/// What a goal ranker learned: a list of [`PlaceGoals`], sorted by place, and the locations that are not places.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Goals {
    kind: GoalsKind,
    /// Every `u32` that names a word, a wording, a file or a sentence is a position here.
    strings: Strings,
    phrases: Vec<StoredPhrase>,
    places: Vec<StoredPlace>,
    /// These four have a list for each place.
    answers: Lists<StoredAnswer>,
    similar: Lists<(u32, f32)>,
    spellings: Lists<u32>,
    scripts: Lists<u32>,
    /// These three have an entry for each answer that has evidence.
    documents_and_files: Vec<(u32, u32)>,
    patterns: Lists<(Pattern, u32)>,
    samples: Lists<StoredSample>,
    /// The location, its sentences, and a position in `reasons`.
    left_out: Vec<(u32, u64, u32)>,
    reasons: Vec<NotAPlace>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
struct StoredPhrase {
    verb: u32,
    noun: Option<u32>,
    wording: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct StoredPlace {
    name: u32,
    unsupported: bool,
    totals: PlaceTotals,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct StoredAnswer {
    phrase: u32,
    score: f64,
    evidence: Option<u32>,
    model_written: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct StoredSample {
    file: u32,
    line: u64,
    text: u32,
}

/// An activity with one of its wordings, borrowed from [`Goals`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Phrase<'a> {
    /// The verb's lemma with its particle.
    pub verb: &'a str,
    /// The noun's lemma.
    pub noun: Option<&'a str>,
    /// The activity as English.
    pub wording: &'a str,
}

impl Goals {
    /// Packs `places`, which must be sorted by name.
    pub fn new(kind: GoalsKind, places: &[PlaceGoals], left_out: &[LeftOut]) -> Self {
        let mut goals = Self { kind, ..Self::default() };
        let (mut strings, mut phrase_numbers) = (StringsBuilder::default(), Vocabulary::<StoredPhrase>::default());
        for place in places {
            let mut answers = Vec::new();
            for answer in &place.ranked {
                let stored = StoredPhrase {
                    verb: strings.add(&answer.activity.verb),
                    noun: answer.activity.noun.as_ref().map(|noun| strings.add(noun)),
                    wording: strings.add(&answer.wording),
                };
                let phrase = phrase_numbers.id(&stored);
                if phrase as usize == goals.phrases.len() {
                    goals.phrases.push(stored);
                }
                let evidence = goals.push_evidence(answer, &mut strings);
                answers.push(StoredAnswer {
                    phrase,
                    score: answer.score,
                    evidence,
                    model_written: answer.model_written,
                });
            }
            goals.answers.push(answers);
            goals.similar.push(place.similar.iter().copied());
            goals.spellings.push(place.spellings.iter().map(|spelling| strings.add(spelling)));
            goals.scripts.push(place.scripts.iter().map(|script| strings.add(script)));
            let name = strings.add(&place.location);
            goals.places.push(StoredPlace { name, unsupported: place.unsupported, totals: place.totals });
        }
        for LeftOut { location, sentences, reason } in left_out {
            let known = goals.reasons.iter().position(|known| known == reason);
            goals.left_out.push((strings.add(location), *sentences, known.unwrap_or(goals.reasons.len()) as u32));
            if known.is_none() {
                goals.reasons.push(reason.clone());
            }
        }
        Self { strings: strings.finish(), ..goals }
    }

    fn push_evidence<'a>(&mut self, answer: &'a RankedActivity, strings: &mut StringsBuilder<'a>) -> Option<u32> {
        let RankedActivity { counts, samples, .. } = answer;
        if *counts == Counts::default() && samples.is_empty() {
            return None;
        }
        self.patterns.push(Pattern::ALL.into_iter().zip(counts.by_pattern).filter(|&(_, count)| count > 0));
        self.samples.push(samples.iter().map(|Evidence { file, line, text }| StoredSample {
            file: strings.add(file),
            line: *line,
            text: strings.add(text),
        }));
        self.documents_and_files.push((counts.documents, counts.files));
        Some(self.documents_and_files.len() as u32 - 1)
    }

    /// Where the rankings come from.
    pub fn kind(&self) -> GoalsKind {
        self.kind
    }

    /// The names of the places, in order.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.places.iter().map(|place| self.strings.get(place.name))
    }

    /// The name of the place at position `at`. Here and below, `at` must be in range.
    pub fn name(&self, at: usize) -> &str {
        self.strings.get(self.places[at].name)
    }

    /// The position of the place with exactly this name.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.places.binary_search_by(|place| self.strings.get(place.name).cmp(name)).ok()
    }

    /// The other spellings of the place at position `at`.
    pub fn spellings(&self, at: usize) -> impl Iterator<Item = &str> {
        self.spellings.get(at).iter().map(|&spelling| self.strings.get(spelling))
    }

    /// How much the corpus says of the place at position `at`.
    pub fn totals(&self, at: usize) -> PlaceTotals {
        self.places[at].totals
    }

    /// Every distinct answer of any place.
    pub fn phrases(&self) -> impl ExactSizeIterator<Item = Phrase<'_>> {
        (0..self.phrases.len()).map(|number| self.phrase(number))
    }

    /// The one of [`phrases`](Self::phrases) with this number, which must be in range.
    pub fn phrase(&self, number: usize) -> Phrase<'_> {
        let StoredPhrase { verb, noun, wording } = self.phrases[number];
        let noun = noun.map(|noun| self.strings.get(noun));
        Phrase { verb: self.strings.get(verb), noun, wording: self.strings.get(wording) }
    }

    /// The answers of the place at position `at`, as numbers of [`phrases`](Self::phrases). It allocates nothing.
    pub fn phrase_numbers(&self, at: usize) -> impl Iterator<Item = usize> {
        self.answers.get(at).iter().map(|answer| answer.phrase as usize)
    }

    /// Every place, in order.
    pub fn places(&self) -> impl ExactSizeIterator<Item = PlaceGoals> {
        (0..self.places.len()).map(|at| self.place(at))
    }

    /// The place at position `at`.
    pub fn place(&self, at: usize) -> PlaceGoals {
        PlaceGoals {
            location: self.name(at).into(),
            spellings: self.spellings(at).map(String::from).collect(),
            ranked: self.answers.get(at).iter().map(|answer| self.answer(answer)).collect(),
            similar: self.similar.get(at).into(),
            unsupported: self.places[at].unsupported,
            totals: self.totals(at),
            scripts: self.scripts.get(at).iter().map(|&script| self.strings.get(script).into()).collect(),
        }
    }

    /// The locations of the corpus that do not count as places.
    pub fn left_out(&self) -> impl ExactSizeIterator<Item = LeftOut> {
        self.left_out.iter().map(|&(location, sentences, reason)| LeftOut {
            location: self.strings.get(location).into(),
            sentences,
            reason: self.reasons[reason as usize].clone(),
        })
    }

    /// A copy in which `change` has been made to each place, given its position. It must leave the name as it is.
    pub fn edited(&self, mut change: impl FnMut(usize, &mut PlaceGoals)) -> Self {
        let mut places: Vec<_> = self.places().collect();
        for (at, place) in places.iter_mut().enumerate() {
            change(at, place);
        }
        Self::new(self.kind, &places, &self.left_out().collect::<Vec<_>>())
    }

    /// A copy that quotes no sentence and names no file.
    pub fn without_samples(&self) -> Self {
        self.edited(|_, place| place.ranked.iter_mut().for_each(|answer| answer.samples.clear()))
    }

    fn answer(&self, stored: &StoredAnswer) -> RankedActivity {
        let Phrase { verb, noun, wording } = self.phrase(stored.phrase as usize);
        let (mut counts, mut samples) = (Counts::default(), Vec::new());
        if let Some(evidence) = stored.evidence.map(|evidence| evidence as usize) {
            (counts.documents, counts.files) = self.documents_and_files[evidence];
            for &(pattern, count) in self.patterns.get(evidence) {
                counts.by_pattern[pattern as usize] = count;
            }
            for &StoredSample { file, line, text } in self.samples.get(evidence) {
                samples.push(Evidence {
                    file: self.strings.get(file).into(),
                    line,
                    text: self.strings.get(text).into(),
                });
            }
        }
        let activity = Activity { verb: verb.into(), noun: noun.map(String::from) };
        let StoredAnswer { score, model_written, .. } = *stored;
        RankedActivity { activity, wording: wording.into(), score, counts, samples, model_written }
    }

    fn is_in_range(&self) -> bool {
        let (places, evidence) = (self.places.len(), self.documents_and_files.len());
        let is_string = |number: u32| (number as usize) < self.strings.len();
        let is_phrase = |phrase: &StoredPhrase| {
            is_string(phrase.verb) && is_string(phrase.wording) && phrase.noun.is_none_or(is_string)
        };
        let is_answer = |answer: &StoredAnswer| {
            (answer.phrase as usize) < self.phrases.len() && answer.evidence.is_none_or(|at| (at as usize) < evidence)
        };
        self.strings.is_whole()
            && self.phrases.iter().all(is_phrase)
            && self.places.iter().all(|place| is_string(place.name))
            && self.answers.is_whole(places, is_answer)
            && self.similar.is_whole(places, |&(at, _)| (at as usize) < places)
            && self.spellings.is_whole(places, |&spelling| is_string(spelling))
            && self.scripts.is_whole(places, |&script| is_string(script))
            && self.patterns.is_whole(evidence, |_| true)
            && self.samples.is_whole(evidence, |sample| is_string(sample.file) && is_string(sample.text))
            && self.left_out.iter().all(|&(name, _, reason)| is_string(name) && (reason as usize) < self.reasons.len())
    }
}

impl Artifact for Goals {
    const KIND: Kind = Kind::Goals;

    fn validate(&self) -> Result<(), &'static str> {
        if !self.is_in_range() {
            return Err("an entry is out of range");
        }
        if self.names().is_sorted_by(|a, b| a < b) { Ok(()) } else { Err("its places are not sorted") }
    }

    fn from_version_1(body: Body<'_>) -> Result<Self, EnvelopeError> {
        let upgraded = body.decode::<version_1::GoalsVersion1>()?.upgrade();
        upgraded.ok_or_else(|| EnvelopeError::Damaged("an entry is out of range".into()))
    }
}
