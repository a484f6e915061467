//! Makes the examples that the weights are fitted on.
//!
//! Each is a gap in a training story, seen as a new story's would be: with that story taken out of all counts, and in
//! the scenario that the gap itself suggests. Its candidates are the answer, the strongest rivals, and a sample that
//! stands for the rest of the vocabulary (a sampled softmax). The number of examples is capped, so beyond counting,
//! training costs the same on any large corpus.

use errand_narrative_chains::{Corpus, Test, thinned};
use rayon::prelude::*;

use super::counts::Counts;
use super::cues::CueSet;
use super::evidence::Evidence;
use super::features::{Feature, Source};
use super::fit::Example;
use super::scenario::LeftOutStory;
use super::{Ranker, best_candidates};

/// Examples come from at most this many stories.
const MOST_STORIES: usize = 250;

/// The gaps that are sampled: so many for each of those stories, but at least `FEWEST_GAPS` if there are that many.
/// Three times as many raise the MRR on InScript's mixed development stories by about 1%.
const GAPS_PER_STORY: usize = 16;
const FEWEST_GAPS: usize = 2400;

/// The number of an example's candidates that the unfitted model ranks highest, and the number that are sampled.
const RIVALS: usize = 32;
const SAMPLED: usize = 24;

/// The examples for the unfitted `ranker`, which counted the stories of `scenarios`.
pub(super) fn of(ranker: &Ranker, scenarios: &[Corpus]) -> Vec<Example> {
    // With one story, nothing is left once it is taken out.
    if scenarios.iter().map(|scenario| scenario.stories.len()).sum::<usize>() < 2 {
        return Vec::new();
    }
    let mut stories = Vec::new();
    for (scenario, corpus) in scenarios.iter().enumerate() {
        let alone = |story| (scenario, Corpus { chains: corpus.chains, stories: vec![story] });
        stories.extend(corpus.narratives().stories.into_iter().map(alone));
    }
    let stories = thinned(stories, MOST_STORIES);
    let chains = stories.iter().flat_map(|(_, alone)| &alone.stories).flat_map(|story| &story.chains);
    let gaps: usize = chains.map(|chain| chain.events.len()).filter(|&length| length > 1).sum();
    let cues_of = |feature: &&'static Feature| feature.cues(Source::Scenario).chain(feature.cues(Source::Background));
    let maker = ExampleMaker {
        ranker,
        cues: ranker.features.iter().flat_map(cues_of).collect(),
        sampler: Sampler::new(&ranker.statistics.frequencies),
        sampled_share: (GAPS_PER_STORY * stories.len()).max(FEWEST_GAPS) as f64 / gaps as f64,
    };
    let of_story = |(seed, (scenario, story)): (usize, &(usize, Corpus))| maker.of_story(story, *scenario, seed as u64);
    stories.par_iter().enumerate().flat_map_iter(of_story).collect()
}

struct ExampleMaker<'a> {
    ranker: &'a Ranker,
    cues: CueSet,
    sampler: Sampler,
    /// The share of each story's gaps to make examples of.
    sampled_share: f64,
}

impl ExampleMaker<'_> {
    /// The examples of the one story in `story`, which was counted in `own_scenario`.
    fn of_story(&self, story: &Corpus, own_scenario: usize, seed: u64) -> Vec<Example> {
        let ranker = self.ranker;
        let own_counts = Counts::new(std::slice::from_ref(story), &ranker.units, &self.cues);
        let left_out = LeftOutStory::new(story, own_scenario);
        let sources_in = |scenario: usize| {
            let mut sources = ranker.sources(scenario);
            if scenario == own_scenario {
                sources.scenario.leave_out(&own_counts);
            }
            if ranker.scenarios() > 1 {
                sources.background.leave_out(&own_counts);
            }
            sources
        };
        let is_candidate = |event: u32| ranker.frequency(event) > own_counts.occurrences(event);
        let all_tests = story.stories.iter().flat_map(|one| Test::all(story.chains, one));
        let tests: Vec<Test> = all_tests.filter(|test| !test.gap().is_bare() && is_candidate(test.answer())).collect();
        let sampled = (self.sampled_share * tests.len() as f64).ceil() as usize;

        let mut random = fastrand::Rng::with_seed(seed);
        let (mut evidence, mut unit_scores) = (Evidence::default(), Vec::new());
        let mut scores = vec![0.0; ranker.events().len()];
        let (mut scenario, mut sources) = (own_scenario, sources_in(own_scenario));
        let mut examples = Vec::new();
        for test in thinned(tests, sampled) {
            let choice = ranker.statistics.classifier.choose(test.gap(), Some(&left_out));
            if choice.scenario != scenario {
                (scenario, sources) = (choice.scenario, sources_in(choice.scenario));
            }
            evidence.gather(&sources, test.gap(), choice);
            ranker.score_linearly(scenario, &evidence, &mut unit_scores, &mut scores);

            let mut events = vec![test.answer()];
            let rivals = best_candidates(&scores, RIVALS).into_iter();
            events.extend(rivals.filter(|&event| event != test.answer() && is_candidate(event)));
            let mut offsets = vec![0.0; events.len()];
            for (event, stands_for) in self.sampler.draw(&mut random) {
                if is_candidate(event) && !events.contains(&event) {
                    events.push(event);
                    offsets.push(stands_for.ln() as f32);
                }
            }
            examples.push(Example { rows: evidence.rows(&sources, &events), offsets });
        }
        examples
    }
}

/// Systematic sampling of events, in proportion to the square roots of their frequencies.
struct Sampler {
    /// Event e has the stretch of a line from `bounds[e]` to `bounds[e + 1]`.
    bounds: Vec<f64>,
}

impl Sampler {
    fn new(frequencies: &[u32]) -> Self {
        let mut bounds = vec![0.0];
        for (event, &frequency) in frequencies.iter().enumerate() {
            bounds.push(bounds[event] + f64::from(frequency).sqrt());
        }
        Self { bounds }
    }

    /// The events at evenly spaced points of the line, each with the inverse of its chance of being drawn.
    fn draw(&self, random: &mut fastrand::Rng) -> impl Iterator<Item = (u32, f64)> + use<'_> {
        let last = self.bounds.len() - 1;
        let (spacing, start) = (self.bounds[last] / SAMPLED as f64, random.f64());
        (0..SAMPLED).map(move |step| {
            let point = (start + step as f64) * spacing;
            let event = self.bounds[..last].partition_point(|&bound| bound <= point) - 1;
            (event as u32, (spacing / (self.bounds[event + 1] - self.bounds[event])).max(1.0))
        })
    }
}
