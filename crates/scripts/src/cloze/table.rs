//! For one cue, the events that filled the gaps in which each key was seen.

use serde::{Deserialize, Serialize};

use super::units::{Level, Units};

/// A key keeps this many of its events, which bounds the cost of a gap. The rest count only towards their roles.
const MOST_EVENTS_IN_A_ROW: usize = 128;

/// A table with more pairs of key and event than this drops the keys that were as good as seen once.
const LARGE_TABLE: usize = 50_000;

/// Stands for an event that is not in the vocabulary. It counts only towards its key's total.
pub(super) const UNKNOWN_EVENT: u32 = u32::MAX;

/// A key that was seen in a gap, with the event that filled it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Observation {
    pub key: u64,
    pub event: u32,
    pub weight: f32,
}

/// Sorts `observations` and sums the weights of those with the same key and event, always in the same order.
pub(super) fn merge_equal(mut observations: Vec<Observation>) -> Vec<Observation> {
    // This sort is stable, and quick on a few runs that are already sorted.
    observations.sort_by_key(|observation| u128::from(observation.key) << 32 | u128::from(observation.event));
    observations.dedup_by(|later, first| {
        let same = (later.key, later.event) == (first.key, first.event);
        if same {
            first.weight += later.weight;
        }
        same
    });
    observations.shrink_to_fit();
    observations
}

/// A sparse matrix of keys by units, in compressed rows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Table {
    /// Sorted.
    #[serde(with = "packed")]
    keys: Vec<u64>,
    /// For each key, the index at which its entries end, and its total weight.
    #[serde(with = "packed")]
    row_ends: Vec<Weighted>,
    #[serde(with = "packed")]
    entries: Vec<Weighted>,
}

/// An index with a weight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Weighted {
    pub index: u32,
    pub weight: f32,
}

/// What was seen with one key.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Row<'a> {
    /// The key's weight in all gaps.
    pub total: f32,
    /// Its weight with each unit, which is an event or a role.
    pub entries: &'a [Weighted],
}

impl Table {
    pub fn new(observations: Vec<Observation>, units: &Units) -> Self {
        let observations = merge_equal(observations);
        let mut table = Self::default();
        for same_key in observations.chunk_by(|a, b| a.key == b.key) {
            let total: f32 = same_key.iter().map(|observation| observation.weight).sum();
            if observations.len() > LARGE_TABLE && total <= 1.0 {
                continue;
            }
            let start = table.entries.len();
            let known = same_key.iter().filter(|observation| observation.event != UNKNOWN_EVENT);
            table.entries.extend(known.map(|seen| Weighted { index: seen.event, weight: seen.weight }));
            if table.entries.len() - start > MOST_EVENTS_IN_A_ROW {
                table.entries[start..].sort_by(|a, b| b.weight.total_cmp(&a.weight));
                let rare = table.entries.split_off(start + MOST_EVENTS_IN_A_ROW);
                table.entries.extend(by_role(&rare, units));
            }
            table.keys.push(same_key[0].key);
            table.row_ends.push(Weighted { index: table.entries.len() as u32, weight: total });
        }
        table
    }

    pub fn row(&self, key: u64) -> Row<'_> {
        let Ok(at) = self.keys.binary_search(&key) else { return Row::default() };
        let start = if at == 0 { 0 } else { self.row_ends[at - 1].index };
        let end = self.row_ends[at];
        Row { total: end.weight, entries: &self.entries[start as usize..end.index as usize] }
    }

    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    /// Whether every index is in range.
    pub fn is_consistent(&self, units: &Units) -> bool {
        self.keys.len() == self.row_ends.len()
            && self.row_ends.is_sorted_by_key(|end| end.index)
            && self.row_ends.last().is_none_or(|end| end.index as usize == self.entries.len())
            && self.entries.iter().all(|entry| (entry.index as usize) < units.count())
    }
}

/// The weights of `events`, summed by role.
fn by_role(events: &[Weighted], units: &Units) -> impl Iterator<Item = Weighted> + use<> {
    let role = |event: &Weighted| units.of(event.index)[Level::Role as usize];
    let roles = events.iter().map(|event| Observation { key: 0, event: role(event), weight: event.weight });
    merge_equal(roles.collect()).into_iter().map(|role| Weighted { index: role.event, weight: role.weight })
}

impl From<u64> for Weighted {
    fn from(bits: u64) -> Self {
        Self { index: bits as u32, weight: f32::from_bits((bits >> 32) as u32) }
    }
}

impl From<Weighted> for u64 {
    fn from(Weighted { index, weight }: Weighted) -> Self {
        u64::from(index) | u64::from(weight.to_bits()) << 32
    }
}

/// Stores a list as one run of little-endian bytes, which loads at the speed of a copy.
mod packed {
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<T: Copy + Into<u64>, S: Serializer>(items: &[T], to: S) -> Result<S::Ok, S::Error> {
        to.serialize_bytes(&items.iter().flat_map(|&item| item.into().to_le_bytes()).collect::<Vec<u8>>())
    }

    pub fn deserialize<'de, T: From<u64>, D: Deserializer<'de>>(from: D) -> Result<Vec<T>, D::Error> {
        let bytes = <&[u8]>::deserialize(from)?;
        Ok(bytes.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes).into()).collect())
    }
}
