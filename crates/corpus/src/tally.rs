//! What a pass read and what it left out, as counts for the funnel and as warnings.

use std::collections::BTreeMap;

use errand_artifacts::{Funnel, Provenance, Step};
use errand_depparse_io::Report;

use crate::open::Outcome;
use crate::{Context, Error};
use crate::{Corpus, MODEL};

const FILES: &str = "files read";
const SENTENCES: &str = "sentences of parser output read";
const WITH_TREE: &str = "sentences with a dependency tree";
const RAW_BYTES: &str = "bytes of raw text parsed";
const OWN_COREFERENCE: &str = "documents with their own coreference";
const RESOLVED: &str = "other documents given coreference by the built-in resolver";

/// Whether `step` counts reading, so that it adds up over shards.
pub fn is_reading_step(step: &Step) -> bool {
    [FILES, SENTENCES, WITH_TREE, RAW_BYTES, OWN_COREFERENCE, RESOLVED].contains(&&*step.what)
}

/// The kept and offered counts of the step `what`.
fn step(funnel: &Funnel, what: &str) -> (u64, u64) {
    funnel.steps.iter().find(|step| step.what == what).map_or((0, 0), |step| (step.kept, step.of.unwrap_or(0)))
}

pub fn has_coreference(funnel: &Funnel) -> bool {
    step(funnel, OWN_COREFERENCE).0 + step(funnel, RESOLVED).0 > 0
}

/// Refuses a whole corpus that gave nothing to work on.
pub fn check(funnel: &Funnel, needs_trees: bool) -> Result<(), Error> {
    match (step(funnel, SENTENCES).0, step(funnel, WITH_TREE).0, step(funnel, RAW_BYTES).1) {
        (0, _, 0) => Err(Error::NothingRead("the input".into())),
        (_, 0, 0) if needs_trees => Err(Error::NoParse),
        _ => Ok(()),
    }
}

/// How much a corpus holds.
#[derive(Clone, Copy)]
pub struct Size {
    /// The sentences of parser output.
    pub sentences: u64,
    pub raw_bytes: u64,
}

impl Size {
    pub fn of(funnel: &Funnel) -> Self {
        Self { sentences: step(funnel, SENTENCES).0, raw_bytes: step(funnel, RAW_BYTES).1 }
    }

    /// Its size as raw text, at 100 bytes a sentence.
    pub fn text_bytes(self) -> u64 {
        self.raw_bytes + 100 * self.sentences
    }
}

/// Faults of one kind: how many, and the first few in reading order.
#[derive(Default)]
struct Faults {
    total: u64,
    first: BTreeMap<([u32; 2], usize), String>,
}

impl Faults {
    fn add(&mut self, order: [u32; 2], total: u64, first: impl IntoIterator<Item = impl ToString>) {
        let first =
            first.into_iter().take(Report::SHOWN).enumerate().map(|(at, fault)| ((order, at), fault.to_string()));
        self.merge(Self { total, first: first.collect() });
    }

    fn merge(&mut self, mut other: Self) {
        self.total += other.total;
        self.first.append(&mut other.first);
        while self.first.len() > Report::SHOWN {
            self.first.pop_last();
        }
    }

    fn tell(&self, say: impl Fn(String), prefix: &str, in_all: &str) {
        self.first.values().for_each(|fault| say(format!("{prefix}{fault}")));
        if self.total > self.first.len() as u64 {
            say(format!("{} {in_all} in all", self.total));
        }
    }
}

/// The counts of one pass, or of one thread's part of it.
#[derive(Default)]
pub struct Tally {
    /// Those read, and all.
    files: [u64; 2],
    /// Those parsed, and all.
    raw_bytes: [u64; 2],
    /// Those with their own coreference, those resolved, and all.
    documents: [u64; 3],
    parsed: Report,
    model: Option<String>,
    skipped: Faults,
    repaired: Faults,
    left_out: Faults,
    undecodable: Faults,
}

impl Tally {
    pub(crate) fn parsed(&mut self, order: [u32; 2], report: Report) {
        self.skipped.add(order, report.skipped, &report.first_skipped);
        self.repaired.add(order, report.repaired, &report.first_repaired);
        self.parsed.merge(report);
    }

    pub(crate) fn raw(&mut self, order: [u32; 2], bytes: [usize; 2], skipped: &[errand_prose::Error], model: &str) {
        add(&mut self.raw_bytes, bytes.map(|bytes| bytes as u64));
        self.skipped.add(order, skipped.len() as u64, skipped);
        self.model.get_or_insert_with(|| model.into());
    }

    pub(crate) fn ended(&mut self, order: [u32; 2], outcome: Outcome) {
        add(&mut self.files, [matches!(outcome, Outcome::Read(_)).into(), 1]);
        match outcome {
            Outcome::Read(None) => {}
            Outcome::Read(Some(replaced)) => self.undecodable.add(order, 1, [replaced]),
            Outcome::LeftOut(why) => self.left_out.add(order, 1, [why]),
        }
    }

    pub(crate) fn document(&mut self, has_own: bool, resolved: bool) {
        add(&mut self.documents, [has_own.into(), resolved.into(), 1]);
    }

    pub(crate) fn merge(mut self, other: Self) -> Self {
        add(&mut self.files, other.files);
        add(&mut self.raw_bytes, other.raw_bytes);
        add(&mut self.documents, other.documents);
        self.parsed.merge(other.parsed);
        self.model = self.model.or(other.model);
        self.skipped.merge(other.skipped);
        self.repaired.merge(other.repaired);
        self.left_out.merge(other.left_out);
        self.undecodable.merge(other.undecodable);
        self
    }

    /// Counts what a second pass over the same raw text parsed. Its faults were counted by the first.
    pub fn add_second_pass(&mut self, second: &Self) {
        self.raw_bytes[0] += second.raw_bytes[0];
    }

    /// Gives the warnings, and refuses a whole corpus that gave nothing to work on.
    pub fn conclude(&self, context: &Context, corpus: &Corpus, needs_trees: bool) -> Result<(), Error> {
        let (parsed, warn) = (&self.parsed, |warning: String| context.warn(warning));
        if corpus.sources.len() > 1 || corpus.sources.iter().any(errand_source::Source::in_folder) {
            self.left_out.tell(warn, "left out ", "files were left out");
        }
        self.undecodable.tell(warn, "", "files had bytes replaced");
        self.skipped.tell(warn, "skipped ", "malformed sentences or records were skipped");
        self.repaired.tell(warn, "repaired ", "sentences were repaired");
        if parsed.unknown_labels > 0 {
            let names = Vec::from_iter(&parsed.unknown_label_names);
            warn(format!(
                "{} words have a relation that no known parser writes, such as {names:?}",
                parsed.unknown_labels
            ));
        }
        if corpus.options.shard.is_none() {
            check(&self.funnel(), needs_trees).map_err(|error| match (error, &corpus.sources[..]) {
                (Error::NothingRead(_), [only]) => Error::NothingRead(only.name().to_string()),
                (error, _) => error,
            })?;
        }
        if needs_trees && parsed.without_lemmas > 0 {
            warn(format!("{} sentences lack lemmas, so their words' forms were used", parsed.without_lemmas));
        }
        if let [0, (1..), _] = self.documents {
            context.note("the input has no coreference, so the built-in resolver supplied it");
        }
        Ok(())
    }

    fn funnel(&self) -> Funnel {
        let (mut funnel, parsed, [own, resolved, documents]) = (Funnel::default(), &self.parsed, self.documents);
        funnel.filter(FILES, self.files[0], self.files[1]);
        funnel.filter(SENTENCES, parsed.sentences, parsed.sentences + parsed.skipped);
        funnel.filter(WITH_TREE, parsed.sentences - parsed.without_heads, parsed.sentences);
        funnel.filter(RAW_BYTES, self.raw_bytes[0], self.raw_bytes[1]);
        funnel.filter(OWN_COREFERENCE, own, documents);
        funnel.filter(RESOLVED, resolved, documents - own);
        funnel
    }

    /// `provenance` with the parser's model, these counts, and the `later` steps of the stage.
    pub fn record(self, mut provenance: Provenance, later: &Funnel) -> Provenance {
        provenance.funnel = self.funnel();
        provenance.funnel.add(later);
        provenance.settings.extend(self.model.map(|model| (MODEL.into(), model)));
        provenance
    }
}

fn add<const N: usize>(counts: &mut [u64; N], more: [u64; N]) {
    counts.iter_mut().zip(more).for_each(|(count, more)| *count += more);
}
