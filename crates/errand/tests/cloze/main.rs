//! Held-out scores do not move when stories are copied, renamed or reordered.

use errand::Context;
use errand::cloze::{self, ClozeModel, Corpus, Data, Gap, Options, Scores, Settings};
use errand_artifacts::{Chain, Chains, ChainsBuilder, Event, Story, StorySentence, Verb};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Stories of one chain each, named by their position, with a sentence for each event if `with_text`.
fn chains(stories: &[Vec<u8>], with_text: bool) -> Chains {
    let mut builder = ChainsBuilder::default();
    for (number, verbs) in stories.iter().enumerate() {
        let mut story = Story::new(number.to_string(), vec![Chain::default()]);
        for (index, verb) in (0..).zip(verbs) {
            let mut event = Event::bare(builder.event(&format!("v{verb}->nsubj")));
            if with_text {
                event.verb = Some(Box::new(Verb { sentence: index, ..Verb::default() }));
                story.sentences.push(StorySentence { index, line: 1, text: format!("I v{verb}.") });
            }
            story.chains[0].events.push(event);
        }
        builder.push(story);
    }
    builder.finish()
}

/// Scores each event by its frequency in training.
struct Frequency(Vec<u32>);

impl ClozeModel for Frequency {
    fn score(&self, _: &Gap, scores: &mut [f32]) {
        for (score, &count) in scores.iter_mut().zip(&self.0) {
            *score = count as f32;
        }
    }
}

fn own_model() -> Options {
    Options { models: vec![cloze::learner("frequency", |training: &Corpus| Frequency(training.frequencies()))] }
}

/// The figures of a run's quick look and of cross-validation, and the number of copies.
fn figures(chains: Chains) -> (Vec<Scores>, usize) {
    let context = Context::default();
    let quick = cloze::evaluate(&context, &chains, &own_model(), "").unwrap();
    let settings = Settings { folds: 2, multiple_choice: true, ..Settings::default() };
    let folds = cloze::score(&context, &Data::of_stories(chains, ""), &settings).unwrap();
    assert_eq!(quick.copies, folds.copies);
    ([quick.models, folds.models].concat(), folds.copies.training)
}

fn any_stories() -> impl Strategy<Value = Vec<Vec<u8>>> {
    vec(vec(0_u8..25, 8..14), 10..14)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 8, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 0, ..Default::default()
    })]

    #[test]
    fn copying_any_stories_and_shuffling_all_moves_no_score(
        (stories, mixed) in (any_stories(), vec(0_usize..10, 0..12)).prop_flat_map(|(stories, copied)| {
            let more: Vec<_> = stories.iter().chain(copied.iter().map(|&story| &stories[story])).cloned().collect();
            (Just(stories), Just(more).prop_shuffle())
        }),
        with_text: bool,
    ) {
        let (expected, _) = figures(chains(&stories, with_text));
        prop_assert_eq!(figures(chains(&mixed, with_text)), (expected, mixed.len() - stories.len()));
    }

    #[test]
    fn a_model_of_your_own_gets_a_row_of_the_runs_table(stories in any_stories()) {
        let found = cloze::evaluate(&Context::default(), &chains(&stories, false), &own_model(), "").unwrap();
        prop_assert_eq!((&found.last.means, &found.last.intervals), (&found.unigram.means, &found.unigram.intervals));
        prop_assert!(found.last.p_default.is_some() && found.table().markdown().contains("| frequency "));
    }
}
