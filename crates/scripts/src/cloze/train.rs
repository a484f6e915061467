//! Makes the examples that the weights are fitted on.
//!
//! Each is a gap in a training story, seen with that story taken out of the counts, as a new story would be. Its
//! candidates are the answer, the strongest rivals, and a sample that stands for the rest of the vocabulary. The
//! number of examples is capped, so beyond counting, training costs the same on any large corpus.

use errand_artifacts::Story;
use errand_narrative_chains::{Corpus, Test, thinned};
use rayon::prelude::*;

use super::evidence::{Evidence, Sources};
use super::fit::Example;
use super::memory::{Memory, Recall};
use super::{Ranker, best};

const MAX_STORIES: usize = 250;
const MAX_EXAMPLES: usize = 12_000;
const RIVALS: usize = 32;
const SAMPLED: usize = 24;

pub(super) fn examples(ranker: &Ranker, training: &Corpus) -> Vec<Example> {
    let stories = thinned(training.narratives().stories, MAX_STORIES);
    let whole = ranker.sources();
    // Events are sampled in proportion to the square root of their frequency. Each has a stretch of this line.
    let mut ends = vec![0.0];
    (0..ranker.events().len())
        .for_each(|at| ends.push(ends[at] + f64::from(whole.own.totals(at as u32).occurrences).sqrt()));
    let spacing = ends[ends.len() - 1] / SAMPLED as f64;

    let of_story = |(number, &story): (usize, &&Story)| {
        let own = Memory::new(
            &[Corpus { chains: training.chains, stories: vec![story] }],
            whole.units,
            whole.features.iter(),
        );
        let sources = Sources { own: Recall { forgotten: Some(&own), ..whole.own }, ..whole };
        let known = |event: u32| sources.own.totals(event).occurrences > 0;
        let tests = Test::all(training.chains, story).filter(|test| !test.gap().is_bare() && known(test.answer()));
        let (mut evidence, mut random) = (Evidence::default(), fastrand::Rng::with_seed(number as u64));
        let (mut by_unit, mut scores) = (Vec::new(), vec![0.0; ranker.events().len()]);
        let example = |test: Test| {
            evidence.gather(&sources, test.gap());
            ranker.score_linearly(&evidence, &mut by_unit, &mut scores);
            let mut events = vec![test.answer()];
            events.extend(best(&scores, RIVALS).into_iter().filter(|&event| event != test.answer() && known(event)));
            let mut offsets = vec![0.0; events.len()];
            let first = random.f64();
            for point in (0..SAMPLED).map(|at| (first + at as f64) * spacing) {
                let at = ends[..ends.len() - 1].partition_point(|&end| end <= point) - 1;
                if known(at as u32) && !events.contains(&(at as u32)) {
                    events.push(at as u32);
                    offsets.push((spacing / (ends[at + 1] - ends[at])).max(1.0).ln() as f32);
                }
            }
            Example { rows: evidence.rows(&sources, &events), offsets }
        };
        thinned(tests.collect(), MAX_EXAMPLES / stories.len()).into_iter().map(example).collect::<Vec<_>>()
    };
    stories.par_iter().enumerate().flat_map_iter(of_story).collect()
}
