//! Evidence is gathered for events, and so that rare ones can share it, for their verbs and their roles. All three
//! are numbered together as units: first the events, under their own numbers, then verbs and roles.

use foldhash::HashMap;

use super::cues::Seen;

/// What a unit is. It indexes the result of [`Units::of`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Level {
    Event,
    Verb,
    Role,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Units {
    /// The hash of each event.
    pub hashes: Vec<u64>,
    /// The verb and the role of each event.
    pub parts: Vec<[u32; 2]>,
    /// The number of units.
    pub count: usize,
    by_hash: HashMap<u64, u32>,
}

impl Units {
    pub fn new(events: &[String]) -> Self {
        let (mut by_hash, mut count) = (HashMap::default(), events.len());
        by_hash.reserve(count + count / 2);
        let (hashes, parts) = (0..)
            .zip(events)
            .map(|(event, name)| {
                let seen = Seen::new(name);
                by_hash.insert(seen.event, event);
                let next = |hash| {
                    *by_hash.entry(hash).or_insert_with(|| {
                        count += 1;
                        count as u32 - 1
                    })
                };
                (seen.event, [seen.verb, seen.role].map(next))
            })
            .unzip();
        Self { hashes, parts, count, by_hash }
    }

    /// An event, its verb and its role.
    pub fn of(&self, event: u32) -> [u32; 3] {
        let [verb, role] = self.parts[event as usize];
        [event, verb, role]
    }

    /// The unit at `level` that an entry of a table counts towards. An entry is an event or a role.
    pub fn at(&self, level: Level, entry: u32) -> Option<u32> {
        match (entry as usize) < self.parts.len() {
            true => Some(self.of(entry)[level as usize]),
            false => (level == Level::Role).then_some(entry),
        }
    }

    pub fn find(&self, hash: u64) -> Option<u32> {
        self.by_hash.get(&hash).copied()
    }
}
