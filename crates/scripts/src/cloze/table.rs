//! For one cue, the events that filled the gaps in which each key was seen.

use rayon::slice::ParallelSliceMut;
use serde::{Deserialize, Serialize};

use super::units::{Level, Units};

/// A key keeps this many of its events, which bounds the cost of a gap. The rest count only towards their roles.
const ROW_LIMIT: usize = 128;

/// A cue with more observations than this forgets the keys that it saw only once.
const CROWDED: usize = 100_000;

/// A key, the event in its gap, and its weight there.
pub(super) type Observation = (u64, u32, f32);

/// Stands for an event that is not in the vocabulary. It counts only towards its key's total.
pub(super) const UNKNOWN: u32 = u32::MAX;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Table {
    #[serde(with = "packed")]
    keys: Vec<u64>,
    /// For each key, where its entries end, and its total weight.
    #[serde(with = "packed")]
    rows: Vec<Weighted>,
    #[serde(with = "packed")]
    entries: Vec<Weighted>,
}

/// A number, such as a unit's, and a weight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Weighted(pub u32, pub f32);

impl Table {
    pub fn new(mut observations: Vec<Observation>, units: &Units) -> Self {
        // Weights are sorted too, so that their sums do not depend on the number of threads.
        observations.par_sort_unstable_by_key(|&(key, event, weight)| (key, event, weight.to_bits()));
        let fewest = if observations.len() > CROWDED { 2 } else { 1 };
        let sum = |same: &[Observation]| same.iter().map(|observation| observation.2).sum::<f32>();
        let (mut table, mut row) = (Self::default(), Vec::new());
        for same_key in observations.chunk_by(|a, b| a.0 == b.0).filter(|same| same.len() >= fewest) {
            let events = same_key.chunk_by(|a, b| a.1 == b.1).filter(|same| same[0].1 != UNKNOWN);
            row.extend(events.map(|same| Weighted(same[0].1, sum(same))));
            if row.len() > ROW_LIMIT {
                row.sort_by(|a, b| b.1.total_cmp(&a.1));
                let role = |Weighted(event, weight)| (0, units.of(event)[Level::Role as usize], weight);
                let mut rest: Vec<Observation> = row.drain(ROW_LIMIT..).map(role).collect();
                rest.sort_by_key(|observation| observation.1);
                row.extend(rest.chunk_by(|a, b| a.1 == b.1).map(|same| Weighted(same[0].1, sum(same))));
            }
            table.entries.append(&mut row);
            table.keys.push(same_key[0].0);
            table.rows.push(Weighted(table.entries.len() as u32, sum(same_key)));
        }
        table
    }

    /// The total weight of `key`, and its entries.
    pub fn row(&self, key: u64) -> (f32, &[Weighted]) {
        let Ok(at) = self.keys.binary_search(&key) else { return (0.0, &[]) };
        let (start, Weighted(end, total)) = (at.checked_sub(1).map_or(0, |before| self.rows[before].0), self.rows[at]);
        (total, &self.entries[start as usize..end as usize])
    }

    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    /// Whether every index is in range.
    pub fn fits(&self, units: &Units) -> bool {
        self.keys.len() == self.rows.len()
            && self.rows.is_sorted_by_key(|row| row.0)
            && self.rows.last().is_none_or(|row| row.0 as usize == self.entries.len())
            && self.entries.iter().all(|entry| (entry.0 as usize) < units.count)
    }
}

impl From<u64> for Weighted {
    fn from(bits: u64) -> Self {
        Self(bits as u32, f32::from_bits((bits >> 32) as u32))
    }
}

impl From<Weighted> for u64 {
    fn from(Weighted(number, weight): Weighted) -> Self {
        u64::from(number) | u64::from(weight.to_bits()) << 32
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
