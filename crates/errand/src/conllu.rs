//! From a corpus to CoNLL-U, in reading order.

use std::collections::BTreeMap;
use std::io::Write;

use errand_artifacts::{Document, Funnel};
use errand_depparse_io::{UniqueIds, conform, write_conllu};

pub use crate::corpus::Labels;
use crate::corpus::{self, MODEL, Order, Pass};
use crate::merge::ShardWriter;
use crate::{Context, Corpus, Error};

/// The settings that a shard of `annotate` records.
pub(crate) fn record(corpus: &Corpus, labels: Labels) -> BTreeMap<String, String> {
    BTreeMap::from([
        ("stage".into(), "annotate".into()),
        ("resolver".into(), (!corpus.options().no_coref).to_string()),
        ("labels".into(), format!("{labels:?}")),
    ])
}

/// Parses raw text, adds coreference to documents that have none, and writes them to `out`. A shard is CoNLL-U too,
/// with comments by which [`merge`](crate::merge) checks it and puts it in its place.
pub fn annotate(
    context: &Context,
    corpus: &Corpus,
    labels: Labels,
    out: &mut (dyn Write + Send),
) -> Result<Funnel, Error> {
    let pass = Pass { raw: Some(labels), ..corpus.resolving_pass("annotating") };
    let Some(shard) = corpus.options().shard else { return write_whole(context, corpus, pass, out) };
    let mut provenance = corpus.provenance(context, Some(shard), record(corpus, labels))?;
    if corpus.has_raw_text(context) {
        provenance.settings.insert(MODEL.into(), corpus.parser(context)?.name().into());
    }
    let mut writer = ShardWriter::new(&provenance, out);
    let funnel = write_batches(context, corpus, pass, |order, text| writer.add(order, text))?;
    writer.finish().map_err(Error::Output)?;
    Ok(funnel)
}

/// Writes any parser's output to `out` as it is, but for the label scheme. Raw text is refused.
pub fn convert(context: &Context, corpus: &Corpus, out: &mut (dyn Write + Send)) -> Result<Funnel, Error> {
    write_whole(context, corpus, Pass { raw: None, entities: true, ..corpus.pass("converting") }, out)
}

fn write_whole(
    context: &Context,
    corpus: &Corpus,
    pass: Pass<'_>,
    out: &mut (dyn Write + Send),
) -> Result<Funnel, Error> {
    let mut ids = UniqueIds::default();
    write_batches(context, corpus, pass, |_, text| out.write_all(ids.rename(&text).as_bytes()))
}

/// Gives `write` the CoNLL-U of each batch in turn.
fn write_batches(
    context: &Context,
    corpus: &Corpus,
    pass: Pass<'_>,
    mut write: impl FnMut(Order, String) -> std::io::Result<()> + Send,
) -> Result<Funnel, Error> {
    let add = |text: &mut String, document: &Document| match pass.raw {
        Some(Labels::Spacy) => write_conllu(document, text),
        Some(Labels::Universal) | None => write_conllu(&conform(document), text),
    };
    let tally =
        corpus.fold_in_order(context, pass, add, |order, text| write(order, text).map_err(corpus::Error::Output))?;
    tally.conclude(context, corpus, false)?;
    Ok(Funnel::of_reading(&tally.reading))
}
