//! Refuses shards that are missing, repeated or from different jobs.

use std::collections::BTreeSet;
use std::sync::Arc;

use errand_artifacts::{Provenance, Shard};
use errand_source::Source;

use crate::corpus::{MODEL, SHARDED, shards_share_files};

/// Why files are not the shards of one job.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    /// A file was not made with `--shard`.
    #[error("{0} is not a shard; make shards with --shard i/n and -o on `annotate`, `pairs` or `chains`")]
    NotAShard(Arc<str>),
    /// Two files hold the same shard.
    #[error("{0} and {1} are both shard {2}; give each shard once")]
    Repeated(Arc<str>, Arc<str>, Shard),
    /// Some shards are absent.
    #[error("{absent} of {count} shards missing, the first being {first}/{count}; make them, then merge again")]
    Missing {
        /// How many are absent.
        absent: u32,
        /// The index of the first that is.
        first: u32,
        /// How many there should be.
        count: u32,
    },
    /// Two shards differ in their settings or their corpus.
    #[error("{0} and {1} are mismatched shards: {2}; make every shard with the same command and inputs")]
    Mismatched(Arc<str>, Arc<str>, String),
    /// A CoNLL-U shard was cut short or edited.
    #[error("{0}: the shard is damaged or was changed; delete it and make it again")]
    Damaged(Arc<str>),
}

/// The record of the whole, from those of its shards sorted by index.
pub(super) fn whole(shards: &[(Provenance, Source)]) -> Result<Provenance, Refusal> {
    let number = |(provenance, source): &(Provenance, Source)| {
        let valid = provenance.shard.filter(|shard| (1..=shard.count).contains(&shard.index));
        valid.ok_or_else(|| Refusal::NotAShard(source.name().clone()))
    };
    let numbers: Vec<Shard> = shards.iter().map(number).collect::<Result<_, _>>()?;
    // Only a shard that parsed text names the model, so such a one is the measure if there is one.
    let measure = shards.iter().position(|(provenance, _)| provenance.settings.contains_key(MODEL)).unwrap_or(0);
    let (first, first_source) = shards.get(measure).ok_or(Refusal::Missing { absent: 1, first: 1, count: 1 })?;
    let shared = shards_share_files(&first.settings);
    for ((other, source), shard) in shards.iter().zip(&numbers) {
        let names: BTreeSet<_> = first.settings.keys().chain(other.settings.keys()).collect();
        let values = |name: &String| [first, other].map(|it| it.settings.get(name).map_or("unset", String::as_str));
        let differs = |name: &&String| {
            values(name)[0] != values(name)[1] && (*name != MODEL || other.settings.contains_key(MODEL))
        };
        let mut stage_first = names.iter().copied().filter(|name| *name == "stage").chain(names.iter().copied());
        let difference = match stage_first.find(differs) {
            _ if shard.count != numbers[measure].count => format!("one is {} and the other {shard}", numbers[measure]),
            Some(name) if name == SHARDED => "they were made from different lists of files".into(),
            Some(name) => format!("{name:?} is {:?} in one and {:?} in the other", values(name)[0], values(name)[1]),
            None if shared && other.inputs != first.inputs => "the input changed between them".into(),
            None => continue,
        };
        return Err(Refusal::Mismatched(first_source.name().clone(), source.name().clone(), difference));
    }
    if let Some(at) = numbers.windows(2).position(|pair| pair[0] == pair[1]) {
        return Err(Refusal::Repeated(shards[at].1.name().clone(), shards[at + 1].1.name().clone(), numbers[at]));
    }
    let (count, present) = (numbers[measure].count, numbers.len() as u32);
    if present < count {
        let first =
            (1..).zip(&numbers).find(|(index, shard)| shard.index != *index).map_or(present + 1, |(index, _)| index);
        return Err(Refusal::Missing { absent: count - present, first, count });
    }

    let mut whole = Provenance { settings: first.settings.clone(), ..Provenance::default() };
    whole.settings.remove(SHARDED);
    for (part, _) in shards {
        whole.inputs = if shared { part.inputs } else { whole.inputs.wrapping_add(part.inputs) };
        whole.funnel.add(&part.funnel);
    }
    Ok(whole)
}
