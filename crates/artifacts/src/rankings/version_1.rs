//! The layout of [`Goals`] in format version 1, in which every word and list was a range.

use std::ops::Range;

use serde::Deserialize;

use super::{Goals, GoalsKind, PlaceGoals, RankedActivity};
use crate::{Activity, Counts, Evidence, Pattern};

type Span = Range<usize>;

#[derive(Deserialize)]
pub(super) struct GoalsVersion1 {
    text: String,
    places: Vec<Place>,
    similar: Vec<(u32, f32)>,
    answers: Vec<Answer>,
    seen: Vec<(Pattern, u32)>,
    samples: Vec<Sample>,
}

#[derive(Deserialize)]
struct Place {
    name: Span,
    answers: Span,
    similar: Span,
    unsupported: bool,
}

#[derive(Deserialize)]
struct Answer {
    verb: Span,
    noun: Option<Span>,
    score: f64,
    seen: Span,
    documents: u32,
    files: u32,
    samples: Span,
}

#[derive(Deserialize)]
struct Sample {
    file: Span,
    line: u64,
    text: Span,
}

impl GoalsVersion1 {
    /// The same answers in today's layout; `None` if a range points outside its list.
    pub(super) fn upgrade(&self) -> Option<Goals> {
        let mut places = Vec::new();
        for place in &self.places {
            let answers = self.answers.get(place.answers.clone())?;
            places.push(PlaceGoals {
                location: self.words(&place.name)?,
                ranked: answers.iter().map(|answer| self.answer(answer)).collect::<Option<_>>()?,
                similar: self.similar.get(place.similar.clone())?.into(),
                unsupported: place.unsupported,
                ..PlaceGoals::default()
            });
        }
        Some(Goals::new(GoalsKind::Imported, &places, &[]))
    }

    fn answer(&self, answer: &Answer) -> Option<RankedActivity> {
        let mut counts = Counts { documents: answer.documents, files: answer.files, ..Counts::default() };
        for &(pattern, count) in self.seen.get(answer.seen.clone())? {
            counts.by_pattern[pattern as usize] = count;
        }
        let mut samples = Vec::new();
        for Sample { file, line, text } in self.samples.get(answer.samples.clone())? {
            samples.push(Evidence { file: self.words(file)?.into(), line: *line, text: self.words(text)? });
        }
        let noun = match &answer.noun {
            Some(noun) => Some(self.words(noun)?),
            None => None,
        };
        let activity = Activity { verb: self.words(&answer.verb)?, noun };
        Some(RankedActivity { counts, samples, ..RankedActivity::new(activity, answer.score) })
    }

    fn words(&self, span: &Span) -> Option<String> {
        self.text.get(span.clone()).map(String::from)
    }
}
