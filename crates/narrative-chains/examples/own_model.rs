//! Scores a cloze model of your own beside the unigram: `cargo run --example own_model -- stories.chains`.
//!
//! The file is in NaChos's chain format, as `errand chains` prints it. With no file, a few built-in stories are used.

use std::collections::HashMap;

use errand_metrics::ranks::Summary;
use errand_narrative_chains::paper::{Method, Scorer, Settings};
use errand_narrative_chains::{ClozeModel, Corpus, Gap, ranks};
use errand_source::{Source, UTF_8};

const STORIES: &str = "\
<DOCNAME> monday
enter->nsubj sit->nsubj order->nsubj eat->nsubj pay->nsubj
<DOCNAME> tuesday
enter->nsubj order->nsubj wait->nsubj eat->nsubj pay->nsubj leave->nsubj
<DOCNAME> wednesday
sit->nsubj order->nsubj eat->nsubj leave->nsubj
";

/// Counts what comes straight after each event, and looks at nothing else.
struct Successor(HashMap<Option<u32>, Vec<u32>>);

impl Successor {
    fn train(training: &Corpus) -> Self {
        let mut successors = HashMap::<_, Vec<u32>>::new();
        for chain in training.stories.iter().flat_map(|story| &story.chains) {
            let mut previous = None;
            for event in &chain.events {
                successors.entry(previous.replace(event.kind)).or_default().push(event.kind);
            }
        }
        Self(successors)
    }
}

impl ClozeModel for Successor {
    fn score(&self, gap: &Gap, scores: &mut [f32]) {
        let previous = gap.before().last().map(|event| event.kind);
        self.0.get(&previous).into_iter().flatten().for_each(|&kind| scores[kind as usize] += 1.0);
    }
}

fn main() -> Result<(), errand_formats::Error> {
    let source = std::env::args_os().nth(1).map_or(Source::memory("built-in", STORIES.as_bytes()), Source::new);
    let chains = errand_formats::nachos::read_chains(&mut source.open()?.text(UTF_8))?;
    let (held_out, training) = Corpus::new(&chains).split(|story, _| story % 5 == 0);
    let tests = held_out.tests();
    for (name, ranks) in [
        ("unigram", Scorer::evaluate(&training, &Settings::new(Method::Unigram), &tests)),
        ("successor", ranks(&Successor::train(&training), &training, &tests)),
    ] {
        let Summary { avg_rank, mrr, .. } = Summary::of(&ranks);
        println!("{name:10} average rank {avg_rank:7.1}   MRR {mrr:.3}");
    }
    Ok(())
}
