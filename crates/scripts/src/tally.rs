//! Counts of things by name, whose ties always break the same way.

use std::collections::BTreeMap;

use errand_artifacts::Wording;

/// A weight for each key.
#[derive(Clone, Debug)]
pub(crate) struct Tally<K>(BTreeMap<K, f32>);

impl<K> Default for Tally<K> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<K: Ord + Clone> Tally<K> {
    /// Counts the stories that have each key, given pairs of a story's number and a key.
    pub fn of_stories(pairs: impl IntoIterator<Item = (usize, K)>) -> Self {
        let mut pairs: Vec<_> = pairs.into_iter().collect();
        pairs.sort_unstable();
        pairs.dedup();
        pairs.into_iter().map(|(_, key)| key).collect()
    }

    pub fn add(&mut self, key: K, weight: f32) {
        *self.0.entry(key).or_default() += weight;
    }

    /// Raises the weight of `key` to `weight`, if it is lower.
    pub fn raise(&mut self, key: K, weight: f32) {
        let own = self.0.entry(key).or_default();
        *own = own.max(weight);
    }

    pub fn get(&self, key: &K) -> f32 {
        self.0.get(key).copied().unwrap_or_default()
    }

    /// The keys in their own order, with their weights.
    pub fn iter(&self) -> impl Iterator<Item = (&K, f32)> {
        self.0.iter().map(|(key, &weight)| (key, weight))
    }

    /// The keys with their weights, the heaviest first; of equal ones, the least key.
    pub fn ranked(&self) -> Vec<(K, f32)> {
        errand_kernels::top_k(self.iter(), self.0.len())
            .into_iter()
            .map(|(key, weight)| (key.clone(), weight))
            .collect()
    }

    /// The first of [`Self::ranked`].
    pub fn commonest(&self) -> Option<(K, f32)> {
        let heaviest = self.iter().reduce(|best, next| if next.1 > best.1 { next } else { best });
        heaviest.map(|(key, weight)| (key.clone(), weight))
    }
}

impl<K: Ord + Clone + Into<String>> Tally<K> {
    /// The `most` commonest keys that are counted `least` times or more.
    pub fn wordings(&self, most: usize, least: f32) -> Vec<Wording> {
        let common = self.ranked().into_iter().take(most).filter(|&(_, count)| count >= least);
        common.map(|(key, count)| (key.into(), count as u32)).collect()
    }
}

impl<K: Ord + Clone> FromIterator<K> for Tally<K> {
    fn from_iter<I: IntoIterator<Item = K>>(keys: I) -> Self {
        let mut tally = Self::default();
        keys.into_iter().for_each(|key| tally.add(key, 1.0));
        tally
    }
}
