//! The tables of a run that list every event and every person.

use errand_artifacts::Chains;

use super::Folder;
use crate::{Error, cast};

/// Every file that this part can write.
pub(super) const FILES: &[&str] = &["tables/events.jsonl", "tables/cast.jsonl"];

/// Drops the lists of people.
pub(super) fn remove_text(chains: &mut Chains) {
    for story in &mut chains.stories {
        story.cast.clear();
    }
}

pub(super) fn write(chains: &Chains, folder: &mut Folder) -> Result<(), Error> {
    folder.rows("tables/events.jsonl", chains.event_rows())?;
    if cast::of_chains(chains).next().is_some() {
        folder.rows("tables/cast.jsonl", cast::of_chains(chains))?;
    }
    Ok(())
}
