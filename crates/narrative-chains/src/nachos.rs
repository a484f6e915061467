//! What NaChos does around its models: the `-so` filter, the stored model and the printed table.

use std::fmt;

use errand_artifacts::{Artifact, Body, Chains, ChainsVersion1, ClozeTest, EnvelopeError, Kind};
use errand_metrics::ranks::Summary;
use serde::{Deserialize, Serialize};

use crate::paper::{Counts, Method, Scorer, Settings};
use crate::{Experiment, verb_and_role};

/// Training chains and the flags to count them with. Counting takes less time than reading counts would.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NachosModel {
    /// The training chains.
    pub chains: Chains,
    /// The model.
    pub settings: Settings,
    /// `-so`: keep only `nsubj` and `dobj` events, in training and in tests.
    pub subjects_and_objects: bool,
}

impl Artifact for NachosModel {
    const KIND: Kind = Kind::Nachos;

    fn validate(&self) -> Result<(), &'static str> {
        self.chains.validate()
    }

    fn from_version_1(body: Body<'_>) -> Result<Self, EnvelopeError> {
        let (chains, settings, subjects_and_objects): (ChainsVersion1, _, _) = body.decode()?;
        Ok(Self { chains: chains.into(), settings, subjects_and_objects })
    }
}

impl NachosModel {
    /// Runs `tests` on the model and on the unigram baseline.
    pub fn evaluate(mut self, mut tests: Vec<ClozeTest>) -> NachosTable {
        if self.subjects_and_objects {
            let wanted = |name: &String| matches!(verb_and_role(name).1, "nsubj" | "dobj");
            for chain in self.chains.stories.iter_mut().flat_map(|story| &mut story.chains) {
                chain.events.retain(|event| wanted(&self.chains.events[event.kind as usize]));
            }
            tests.retain_mut(|test| {
                test.gap = test.context.iter().take(test.gap).filter(|name| wanted(name)).count();
                test.context.retain(wanted);
                wanted(&test.answer) && !test.context.is_empty()
            });
        }
        let lengths = tests.iter().map(|test| test.context.len()).collect();
        let experiment = Experiment::from_cloze(self.chains, &tests);
        let (training, tests) = (experiment.training(), experiment.tests());
        let counts = Counts::new(&training, self.settings.counting);
        let ranks = |settings: &Settings| Scorer::new(&training, &counts, settings).ranks(&tests);
        let baseline = Settings { method: Method::Unigram, docmin: 0, ..self.settings };
        NachosTable::new(lengths, ranks(&self.settings), ranks(&baseline))
    }
}

/// The result of each test. It is displayed as NaChos's table.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct NachosTable {
    /// The number of events in each test's context.
    pub lengths: Vec<usize>,
    /// The model's rank of each answer.
    pub ranks: Vec<f64>,
    /// The unigram's.
    #[serde(rename = "baseline_ranks")]
    pub baseline: Vec<f64>,
    /// A row for each length of context that occurs, and one for all tests.
    pub rows: Vec<NachosRow>,
}

/// A row of NaChos's table.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct NachosRow {
    /// The length of its tests' contexts: `0` to `9`, `10+` or `ALL`.
    pub length: String,
    /// The number of its tests.
    pub tests: usize,
    /// The model's metrics.
    pub model: Summary,
    /// The unigram's.
    pub baseline: Summary,
}

impl NachosTable {
    fn new(lengths: Vec<usize>, ranks: Vec<f64>, baseline: Vec<f64>) -> Self {
        let mut ranges: Vec<_> = (0..10).map(|length| (length.to_string(), length..=length)).collect();
        ranges.extend([("10+".into(), 10..=usize::MAX), ("ALL".into(), 0..=usize::MAX)]);
        let mut rows = Vec::new();
        for (length, range) in ranges {
            let tests: Vec<usize> = (0..lengths.len()).filter(|&test| range.contains(&lengths[test])).collect();
            let summary = |ranks: &[f64]| Summary::of(&tests.iter().map(|&test| ranks[test]).collect::<Vec<_>>());
            if !tests.is_empty() {
                rows.push(NachosRow {
                    length,
                    tests: tests.len(),
                    model: summary(&ranks),
                    baseline: summary(&baseline),
                });
            }
        }
        Self { lengths, ranks, baseline, rows }
    }
}

impl fmt::Display for NachosTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for head in ["len", "avgrnk", "avgrnk_b", "mrr", "mrr_b", "rec50", "rec50_b", "N"] {
            write!(f, "{head:15}")?;
        }
        writeln!(f)?;
        for NachosRow { length, tests, model, baseline } in &self.rows {
            write!(f, "{length:15}{:<15.2}{:<15.2}", model.avg_rank, baseline.avg_rank)?;
            write!(f, "{:<15.3}{:<15.3}", model.mrr, baseline.mrr)?;
            writeln!(f, "{:<15.2}{:<15.2}{tests:<15}", model.recall_at_50, baseline.recall_at_50)?;
        }
        Ok(())
    }
}
