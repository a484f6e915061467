//! How an artifact was made: settings, a digest of its inputs, and what each step kept.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Reading;

/// The record that every artifact carries in front of its body.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Provenance {
    /// Every setting that can change the result, by name.
    pub settings: BTreeMap<String, String>,
    /// A digest of the inputs.
    pub inputs: u128,
    /// The part of the inputs that this artifact covers, if it is not the whole.
    pub shard: Option<Shard>,
    /// What each step kept, from the corpus onwards.
    pub funnel: Funnel,
}

/// The record as format 1 stored it.
pub(crate) mod version_1 {
    use super::*;
    use crate::Kept;

    #[derive(Deserialize)]
    pub struct Provenance {
        settings: BTreeMap<String, String>,
        inputs: u128,
        shard: Option<Shard>,
        steps: Vec<Step>,
    }

    impl From<Provenance> for super::Provenance {
        /// Format 1 had the counts of reading only in its funnel, under these names.
        fn from(Provenance { settings, inputs, shard, steps }: Provenance) -> Self {
            let counts = |what: &str| {
                let step = steps.iter().find(|step| step.what == what);
                step.map(|step| Kept { kept: step.kept, of: step.of.unwrap_or(0) }).unwrap_or_default()
            };
            let reading = Reading {
                files: counts("files read"),
                sentences: counts("sentences of parser output read"),
                trees: counts("sentences with a dependency tree"),
                raw_bytes: counts("bytes of raw text parsed"),
                own_coreference: counts("documents with their own coreference"),
                resolved: counts("other documents given coreference by the built-in resolver"),
                ..Reading::default()
            };
            Self { settings, inputs, shard, funnel: Funnel { steps, reading } }
        }
    }
}

/// Part `index` of `count`, counted from 1 and written `index/count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Shard {
    /// Which part, from 1 to `count`.
    pub index: u32,
    /// The number of parts.
    pub count: u32,
}

/// The text is not `i/n` with 1 ≤ i ≤ n.
#[derive(Debug, thiserror::Error)]
#[error("write a shard as i/n with i from 1 to n, such as 1/8")]
pub struct ShardSyntax;

impl FromStr for Shard {
    type Err = ShardSyntax;

    fn from_str(text: &str) -> Result<Self, ShardSyntax> {
        let (index, count) = text.split_once('/').ok_or(ShardSyntax)?;
        match (index.parse(), count.parse()) {
            (Ok(index), Ok(count)) if (1..=count).contains(&index) => Ok(Self { index, count }),
            _ => Err(ShardSyntax),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

/// The counts after each step of a stage, so that an empty result explains itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Funnel {
    /// The steps in the order that they ran.
    pub steps: Vec<Step>,
    /// What was read of the corpus, for programs. The first steps say the same in words.
    pub reading: Reading,
}

/// One line of a [`Funnel`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    /// What was counted, as a plural phrase: "locations seen at least 10 times".
    pub what: String,
    /// How many passed.
    pub kept: u64,
    /// How many there were before, if the step is a filter.
    pub of: Option<u64>,
}

impl Funnel {
    /// The steps with which every stage that reads a corpus starts.
    pub fn of_reading(reading: &Reading) -> Self {
        let steps = [
            ("files read", reading.files),
            ("sentences of parser output read", reading.sentences),
            ("sentences with a dependency tree", reading.trees),
            ("raw documents with any text", reading.texts),
            ("raw documents in English", reading.english),
            ("bytes of raw text parsed", reading.raw_bytes),
            ("documents with their own coreference", reading.own_coreference),
            ("other documents given coreference by the resolver", reading.resolved),
        ];
        let mut funnel = Self { steps: Vec::new(), reading: *reading };
        for (what, counts) in steps {
            funnel.filter(what, counts.kept, counts.of);
        }
        funnel
    }

    /// Records a plain count.
    pub fn count(&mut self, what: impl Into<String>, kept: u64) {
        self.steps.push(Step { what: what.into(), kept, of: None });
    }

    /// Records that a filter kept `kept` items of `of`.
    pub fn filter(&mut self, what: impl Into<String>, kept: u64, of: u64) {
        self.steps.push(Step { what: what.into(), kept, of: Some(of) });
    }

    /// Adds the counts of another part of the same corpus, step by step. New steps go last.
    pub fn add(&mut self, other: &Funnel) {
        self.reading += other.reading;
        for step in &other.steps {
            match self.steps.iter_mut().find(|own| own.what == step.what) {
                Some(own) => {
                    own.kept = own.kept.saturating_add(step.kept);
                    own.of = own.of.zip(step.of).map(|(a, b)| a.saturating_add(b));
                }
                None => self.steps.push(step.clone()),
            }
        }
    }
}

/// A line a step, but for filters that had nothing to work on.
impl fmt::Display for Funnel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.steps.iter().try_for_each(|step| match step.of {
            Some(0) => Ok(()),
            Some(of) => writeln!(f, "{:>11} of {of} {}", step.kept, step.what),
            None => writeln!(f, "{:>11} {}", step.kept, step.what),
        })
    }
}
