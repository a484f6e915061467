//! Joins the shards of one job into what a single run would have given.

mod check;
mod conllu;

use std::io::Write;
use std::path::Path;

use errand_artifacts::{Artifact, Chains, Envelope, Funnel, Provenance, Stored};
use errand_depparse_io::UniqueIds;
use errand_source::Source;

pub use self::check::Refusal;
use self::conllu::ShardReader;
pub(crate) use self::conllu::ShardWriter;
use crate::corpus::{bad_artifact, decode};
use crate::{Context, Error, Opened, chains, corpus};

/// Checks that `paths` hold every shard of one job once, and writes the whole to `out`: an artifact, or
/// CoNLL-U for shards of `annotate`. Returns what each step kept.
pub fn merge(context: &Context, paths: &[impl AsRef<Path>], out: &mut dyn Write) -> Result<Funnel, Error> {
    // A file that is named twice must be refused as repeated, so each path is expanded by itself.
    let mut shards = Vec::new();
    for path in paths {
        for source in errand_source::expand(&[path])? {
            shards.push((provenance(context, &source)?, source));
        }
    }
    shards.sort_by_key(|(provenance, _)| provenance.shard);
    let mut whole = check::whole(&shards)?;
    let sources: Vec<&Source> = shards.iter().map(|(_, source)| source).collect();
    match whole.settings.get("stage").map(String::as_str) {
        Some("annotate") => {
            // Shards of whole files follow one another, and need not be open together.
            let together = if corpus::shards_share_files(&shards[0].0.settings) { sources.len() } else { 1 };
            let mut ids = UniqueIds::default();
            sources.chunks(together).try_for_each(|sources| conllu::interleave(sources, &mut ids, out))?;
            Ok(whole.funnel)
        }
        Some("chains") => {
            corpus::check(&whole.funnel.reading, true)?;
            let joined: Chains = with_parts(&sources, |parts| chains::join(parts))?;
            chains::check(&joined, &whole.funnel.reading)?;
            write(Stored::new(joined, whole), out)
        }
        _ => {
            corpus::check(&whole.funnel.reading, true)?;
            let (pairs, steps) = with_parts(&sources, |parts| errand_extract::pairs::merge(parts))??;
            whole.funnel = Funnel::of_reading(&whole.funnel.reading);
            whole.funnel.add(&steps);
            write(Stored::new(pairs, whole), out)
        }
    }
}

/// Gives `join` the shards one at a time, so that they are never all in memory beside the result.
fn with_parts<T: Artifact, R>(
    sources: &[&Source],
    join: impl FnOnce(&mut dyn Iterator<Item = T>) -> R,
) -> Result<R, Error> {
    let mut failure = None;
    let load = |source: &&Source| Ok::<T, Error>(decode(source, &source.open()?.read_all()?)?.value);
    let joined = join(&mut sources.iter().map(load).map_while(|part| part.map_err(|error| failure = Some(error)).ok()));
    failure.map_or(Ok(joined), Err)
}

fn write<T: Artifact>(stored: Stored<T>, out: &mut dyn Write) -> Result<Funnel, Error> {
    let bytes = stored.to_bytes().map_err(|error| Error::Output(std::io::Error::other(error)))?;
    out.write_all(&bytes).map_err(Error::Output)?;
    Ok(stored.provenance.funnel)
}

/// The record of the artifact or CoNLL-U shard in `source`.
pub(crate) fn provenance(context: &Context, source: &Source) -> Result<Provenance, Error> {
    if source.size().is_none() {
        return Err(corpus::Error::ShardedStream(source.name().clone()).into());
    }
    match context.open(source)? {
        Opened::Artifact(bytes) => Ok(Envelope::open(&bytes).map_err(|error| bad_artifact(source, error))?.provenance),
        Opened::Text(_) => {
            // A shard that has been changed is not finished, so all of it is checked.
            let mut shard = ShardReader::open(source)?;
            while shard.batch()?.is_some() {}
            Ok(shard.provenance)
        }
    }
}
