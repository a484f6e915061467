//! From a corpus to CoNLL-U, in reading order.
//!
//! A shard is CoNLL-U too. Its first comment holds its provenance, and a comment before each batch says where the
//! batch belongs and how long it is, so that [`merge`](crate::merge) can put the shards together again.

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::Mutex;

use errand_artifacts::{Document, Funnel, Provenance};

pub use crate::corpus::Labels;
use crate::corpus::{self, MODEL, Pass, Position, Visitor};
use crate::{Context, Corpus, Error};

pub(crate) const SHARD_MARK: &str = "# errand_shard = ";
pub(crate) const BATCH_MARK: &str = "# errand_batch = ";

pub(crate) fn record(corpus: &Corpus, labels: Labels) -> BTreeMap<String, String> {
    BTreeMap::from([
        ("stage".into(), "annotate".into()),
        ("resolver".into(), (!corpus.options().no_coref).to_string()),
        ("labels".into(), format!("{labels:?}")),
    ])
}

/// Parses raw text, adds coreference to documents that have none, and writes them to `out`.
pub fn annotate(
    context: &Context,
    corpus: &Corpus,
    labels: Labels,
    out: &mut (dyn Write + Send),
) -> Result<Funnel, Error> {
    if let Some(shard) = corpus.options().shard {
        let mut provenance = corpus.provenance(context, Some(shard), record(corpus, labels))?;
        if corpus.has_raw_text(context) {
            provenance.settings.insert(MODEL.into(), corpus.parser(context)?.name().into());
        }
        let json = serde_json::to_string(&provenance).expect("provenance has only string keys");
        writeln!(out, "{SHARD_MARK}{json}").map_err(Error::Output)?;
    }
    let pass = Pass { resolve: !corpus.options().no_coref, raw: Some(labels), ..corpus.pass("annotating") };
    write(context, corpus, pass, out)
}

/// Writes any parser's output to `out` as it is, but for the label scheme. Raw text is refused.
pub fn convert(context: &Context, corpus: &Corpus, out: &mut (dyn Write + Send)) -> Result<Funnel, Error> {
    write(context, corpus, Pass { raw: None, ..corpus.pass("converting") }, out)
}

fn write(context: &Context, corpus: &Corpus, pass: Pass<'_>, out: &mut (dyn Write + Send)) -> Result<Funnel, Error> {
    let sink = Mutex::new(Sink { out, turn: 0, waiting: BTreeMap::new() });
    let pass = Pass { entities: true, in_order: true, ..pass };
    let (_, tally) =
        corpus.fold(context, pass, || Writer { sink: &sink, marked: pass.shard.is_some(), text: String::new() })?;
    tally.conclude(context, corpus, false)?;
    Ok(tally.record(Provenance::default(), &Funnel::default()).funnel)
}

/// The output, with the batches that were finished before their turn.
struct Sink<'a> {
    out: &'a mut (dyn Write + Send),
    turn: u64,
    waiting: BTreeMap<u64, String>,
}

struct Writer<'a, 'b> {
    sink: &'a Mutex<Sink<'b>>,
    marked: bool,
    text: String,
}

impl Visitor for Writer<'_, '_> {
    fn document(&mut self, _: Position, document: &Document) {
        errand_depparse_io::write_conllu(document, &mut self.text);
    }

    fn end_batch(&mut self, at: Position) -> Result<(), corpus::Error> {
        let room = String::with_capacity(self.text.len().min(1 << 20));
        let mut text = std::mem::replace(&mut self.text, room);
        if self.marked && !text.is_empty() {
            text.insert_str(0, &format!("{BATCH_MARK}{} {} {}\n", at.order[0], at.order[1], text.len()));
        }
        let Sink { out, turn, waiting } = &mut *self.sink.lock().expect("no holder panics");
        waiting.insert(at.turn, text);
        while let Some(text) = waiting.remove(turn) {
            out.write_all(text.as_bytes()).map_err(corpus::Error::Output)?;
            *turn += 1;
        }
        Ok(())
    }
}
