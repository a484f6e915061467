//! Evidence is gathered for events and, so that rare events can share it, for their verbs and their roles. All three
//! are numbered together as *units*: first the events, under their own numbers, then verbs and roles as they occur.

use foldhash::HashMap;

use super::cues::EventHashes;

/// What a unit is. It indexes the result of [`Units::of`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Level {
    Event,
    Verb,
    Role,
}

#[derive(Clone, Debug)]
pub(super) struct Units {
    /// The hash of each event's name.
    event_hashes: Vec<u64>,
    /// The verb and the role of each event.
    verbs_and_roles: Vec<[u32; 2]>,
    /// The level of each unit.
    levels: Vec<Level>,
    by_hash: HashMap<u64, u32>,
}

impl Units {
    pub fn new(events: &[String]) -> Self {
        let (mut event_hashes, mut verbs_and_roles) = (Vec::new(), Vec::new());
        let mut levels = vec![Level::Event; events.len()];
        let mut by_hash = HashMap::default();
        for (event, name) in (0..).zip(events) {
            let hashes = EventHashes::new(name);
            by_hash.insert(hashes.event, event);
            event_hashes.push(hashes.event);
            verbs_and_roles.push([Level::Verb, Level::Role].map(|level| {
                *by_hash.entry(hashes.at(level)).or_insert_with(|| {
                    levels.push(level);
                    levels.len() as u32 - 1
                })
            }));
        }
        Self { event_hashes, verbs_and_roles, levels, by_hash }
    }

    pub fn count(&self) -> usize {
        self.levels.len()
    }

    pub fn level(&self, unit: u32) -> Level {
        self.levels[unit as usize]
    }

    pub fn event_hash(&self, event: u32) -> u64 {
        self.event_hashes[event as usize]
    }

    /// An event, its verb and its role.
    pub fn of(&self, event: u32) -> [u32; 3] {
        let [verb, role] = self.verbs_and_roles[event as usize];
        [event, verb, role]
    }

    /// The unit at `level` that an entry of a table counts towards. An entry is an event or a role.
    pub fn at(&self, level: Level, entry: u32) -> Option<u32> {
        if (entry as usize) < self.verbs_and_roles.len() {
            Some(self.of(entry)[level as usize])
        } else {
            (level == Level::Role).then_some(entry)
        }
    }

    /// The unit whose name has this hash.
    pub fn find(&self, hash: u64) -> Option<u32> {
        self.by_hash.get(&hash).copied()
    }
}
