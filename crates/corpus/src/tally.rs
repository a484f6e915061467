//! What a pass read and what it left out.

use std::collections::BTreeMap;

use errand_artifacts::{Funnel, Kept, Provenance, Reading};
use errand_depparse_io::Report;
use errand_prose::Reason;
use errand_source::Replaced;

use crate::{MODEL, Order};

/// How reading a file ended.
pub(crate) enum Outcome {
    /// It was read to its end, with these bytes undecodable.
    Read(Option<Replaced>),
    /// Its parse was read in its place.
    Superseded,
    /// It is no part of a corpus, for the reason given.
    LeftOut(String),
}

/// Faults of one kind: how many, and the first few in reading order.
#[derive(Default)]
pub(crate) struct Faults {
    pub total: u64,
    /// By batch, and by place in the batch.
    pub first: BTreeMap<(Order, usize), String>,
}

impl Faults {
    /// Adds the `total` faults of one batch, given its `first` ones.
    pub fn add(&mut self, order: Order, total: u64, first: impl IntoIterator<Item = impl ToString>) {
        let first = first.into_iter().take(Report::SHOWN).enumerate();
        self.merge(Self { total, first: first.map(|(place, fault)| ((order, place), fault.to_string())).collect() });
    }

    pub fn merge(&mut self, mut other: Self) {
        self.total += other.total;
        self.first.append(&mut other.first);
        while self.first.len() > Report::SHOWN {
            self.first.pop_last();
        }
    }
}

/// The counts and faults of one pass, or of one thread's part of it.
#[derive(Default)]
pub struct Tally {
    /// The counts.
    pub reading: Reading,
    /// The name of the parser's model, if there was text to parse.
    pub(crate) model: Option<String>,
    pub(crate) parsed: Report,
    pub(crate) superseded: u64,
    pub(crate) skipped: Faults,
    pub(crate) repaired: Faults,
    pub(crate) left_out: Faults,
    pub(crate) without_text: Faults,
    pub(crate) not_english: Faults,
    pub(crate) undecodable: Faults,
}

impl Tally {
    pub(crate) fn add_parsed(&mut self, order: Order, report: Report) {
        self.reading.sentences += Kept { kept: report.sentences, of: report.sentences + report.skipped };
        self.reading.trees += Kept { kept: report.sentences - report.without_heads, of: report.sentences };
        self.skipped.add(order, report.skipped, &report.first_skipped);
        self.without_text.add(order, report.without_text, [""; 0]);
        self.repaired.add(order, report.repaired, &report.first_repaired);
        self.parsed.merge(report);
    }

    pub(crate) fn add_raw(&mut self, order: Order, batch: &errand_prose::Batch) {
        let (mut without_text, mut not_english) = (Vec::new(), Vec::new());
        for document in &batch.left_out {
            match document.reason {
                Reason::NoText => without_text.push(format!("{}: it has no text", document.place)),
                Reason::NotEnglish => not_english.push(format!("{}: it is not in English", document.place)),
            }
        }
        let english = batch.pieces.iter().filter(|piece| !piece.continued).count() as u64;
        let texts = english + not_english.len() as u64;
        self.reading.texts += Kept { kept: texts, of: texts + without_text.len() as u64 };
        self.reading.english += Kept { kept: english, of: texts };
        let passages = batch.pieces.iter().flat_map(|piece| &piece.passages);
        self.reading.raw_bytes.of += passages.map(|passage| passage.text().len() as u64).sum::<u64>();
        self.skipped.add(order, batch.skipped.len() as u64, &batch.skipped);
        self.without_text.add(order, without_text.len() as u64, without_text);
        self.not_english.add(order, not_english.len() as u64, not_english);
    }

    pub(crate) fn add_file(&mut self, order: Order, outcome: Outcome) {
        match outcome {
            Outcome::Read(replaced) => {
                self.reading.files.count(true);
                self.undecodable.add(order, replaced.is_some().into(), replaced);
            }
            Outcome::Superseded => self.superseded += 1,
            Outcome::LeftOut(why) => {
                self.reading.files.count(false);
                self.left_out.add(order, 1, [why]);
            }
        }
    }

    pub(crate) fn merge(mut self, other: Self) -> Self {
        self.reading += other.reading;
        self.model = self.model.or(other.model);
        self.parsed.merge(other.parsed);
        self.superseded += other.superseded;
        self.skipped.merge(other.skipped);
        self.repaired.merge(other.repaired);
        self.left_out.merge(other.left_out);
        self.without_text.merge(other.without_text);
        self.not_english.merge(other.not_english);
        self.undecodable.merge(other.undecodable);
        self
    }

    /// Counts what a second pass over the same raw text parsed. All else was counted by the first.
    pub fn add_second_pass(&mut self, second: &Self) {
        self.reading.raw_bytes.kept += second.reading.raw_bytes.kept;
    }

    /// `provenance` with the parser's model, these counts, and the `later` steps of the stage.
    pub fn record(self, mut provenance: Provenance, later: &Funnel) -> Provenance {
        provenance.funnel = Funnel::of_reading(&self.reading);
        provenance.funnel.add(later);
        provenance.settings.extend(self.model.map(|model| (MODEL.into(), model)));
        provenance
    }
}
