//! The outputs of the corpus stages, read back from an artifact or from its text form.

use std::path::Path;

use errand_artifacts::{Chains, ChainsBuilder, Pairs, Provenance, Stored};
use errand_formats::{nachos, tables};
use errand_source::Source;

use crate::{Context, Error};

/// The pairs in an artifact or a table, without what only a merge needs.
pub fn pairs(context: &Context, path: &Path) -> Result<Stored<Pairs>, Error> {
    let source = Source::new(path);
    let mut stored = whole(
        &source,
        context.artifact_or_text(&source, |text| tables::read_pairs(text, errand_lexicon::LEMMATISER))?,
    )?;
    stored.value.ledger = None;
    Ok(stored)
}

/// The chains in artifacts, NaChos chain files or folders of them, joined in the order given.
pub fn chains(context: &Context, paths: &[impl AsRef<Path>]) -> Result<Stored<Chains>, Error> {
    let read = |source| whole(source, context.artifact_or_text(source, nachos::read_chains)?);
    let sources = errand_source::expand(paths)?;
    if let [source] = &sources[..] {
        return read(source);
    }
    let (mut builder, mut provenance) = (ChainsBuilder::default(), Provenance::default());
    for source in &sources {
        let stored = read(source)?;
        builder.append(stored.value);
        provenance.inputs = provenance.inputs.wrapping_add(stored.provenance.inputs);
        provenance.funnel.add(&stored.provenance.funnel);
    }
    Ok(Stored::new(builder.finish(), provenance))
}

pub(crate) fn whole<T>(source: &Source, stored: Stored<T>) -> Result<Stored<T>, Error> {
    match stored.provenance.shard {
        Some(shard) => Err(Error::Partial(source.name().clone(), shard)),
        None => Ok(stored),
    }
}
