//! The people of each document, and the user's table of aliases that overrides the resolver.

mod table;

use std::collections::BTreeSet;
use std::path::Path;

pub use errand_artifacts::{Alias, CastRow};
use errand_artifacts::{Chains, Document};
pub use errand_coref::Aliases;

use self::table::read_aliases;
use crate::{Context, Corpus, Error};

/// The people of every document of `corpus`, in reading order, and in each the most often mentioned first.
pub fn find(context: &Context, corpus: &Corpus, aliases: &Aliases) -> Result<Vec<CastRow>, Error> {
    let add = |rows: &mut Vec<CastRow>, document: &Document| {
        let (document, cast) = aliases.apply(document);
        rows.extend(cast.characters(&document).into_iter().map(|character| CastRow::new(&document.id, character)));
    };
    let mut cast = Vec::new();
    let tally = corpus.fold_in_order(context, corpus.resolving_pass("finding people"), add, |_, rows| {
        cast.extend(rows);
        Ok(())
    })?;
    tally.conclude(context, corpus, true)?;
    if cast.is_empty() && !tally.reading.has_coreference() {
        return Err(Error::NoCoreference);
    }
    warn_of_unused(context, aliases, cast.iter().map(|row| &row.name));
    Ok(cast)
}

/// The people that `chains` record.
pub fn of_chains(chains: &Chains) -> impl Iterator<Item = CastRow> {
    chains
        .stories
        .iter()
        .flat_map(|story| story.cast.iter().map(|character| CastRow::new(&story.id, character.clone())))
}

/// The table of aliases at `path`, or an empty one. It has the columns `name`, `alias` and perhaps `document`.
pub fn load_aliases(context: &Context, path: Option<&Path>) -> Result<Aliases, Error> {
    let rows = path.map(|path| context.text(path, read_aliases)).transpose()?;
    Ok(rows.into_iter().flatten().collect())
}

/// The entry for `aliases` in the record of a stage, unless there are none. A digest tells two tables apart without
/// putting the people's names into the record.
pub(crate) fn record(aliases: &Aliases) -> Option<(String, String)> {
    let rows = serde_json::json!(aliases.rows().collect::<Vec<_>>()).to_string();
    (!aliases.is_empty()).then(|| ("aliases".into(), format!("{:016x}", xxhash_rust::xxh3::xxh3_64(rows.as_bytes()))))
}

/// Warns of the people in `aliases` who are not among those `found`, which is mostly a slip in the table.
pub(crate) fn warn_of_unused<'a>(context: &Context, aliases: &Aliases, found: impl Iterator<Item = &'a String>) {
    let mut unused: BTreeSet<String> = aliases.rows().map(|row| row.name).collect();
    for name in found {
        unused.remove(name);
    }
    if !unused.is_empty() {
        let names = Vec::from_iter(unused).join(", ");
        context
            .warn(format!("the table of aliases fits no mention of {names}; `errand cast` lists names and documents"));
    }
}
