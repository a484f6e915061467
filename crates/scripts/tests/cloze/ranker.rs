//! The default model: what it learns from, what it must not see, and that it is the same however it is run.

use errand_artifacts::{Artifact, Kind, Provenance, Stored};
use errand_metrics::ranks::Summary;
use errand_narrative_chains::{ClozeModel, Corpus, Experiment, ranks};
use errand_scripts::cloze::{Part, Ranker};
use proptest::prelude::*;
use serde::{Deserialize, Serialize};

use crate::support::*;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Saved(Ranker);

impl Artifact for Saved {
    const KIND: Kind = Kind::Script;

    fn validate(&self) -> Result<(), &'static str> {
        Ok(())
    }
}

fn stored(corpus: &Corpus) -> Stored<Saved> {
    Stored::new(Saved(Ranker::train(corpus, &[])), Provenance::default())
}

fn repeated(stories: &str, times: usize) -> String {
    vec![stories; times].join("|")
}

fn mrr(training: &Corpus, prior: &[Corpus], without: &[Part], tests: &[errand_narrative_chains::Test]) -> f64 {
    Summary::of(&ranks(&Ranker::train_without(training, prior, without), training, tests)).mrr
}

#[test]
fn an_object_tells_two_uses_of_a_verb_apart() {
    let chains = chains(&repeated("i: have+pizza eat | i: have+room sleep", 11));
    let (held_out, training) = Corpus::new(&chains).split(|story, _| story < 2);
    let tests: Vec<_> = held_out.tests().into_iter().filter(|test| test.gap().after().is_empty()).collect();
    assert_eq!(mrr(&training, &[], &[], &tests), 1.0);
    // The objects also sort these stories into two scenarios.
    assert!(mrr(&training, &[], &[Part::Arguments, Part::Scenarios], &tests) < 0.8);
}

#[test]
fn the_prior_links_events_that_training_does_not_and_adds_no_candidate() {
    let experiment = Experiment::from_cloze(chains("a, b, c, d"), &["a [b]", "c [d]"].map(cloze));
    let (training, tests, other) = (experiment.training(), experiment.tests(), chains(&repeated("a b|c d|a z", 20)));
    let prior = [Corpus::new(&other)];
    assert_eq!(mrr(&training, &prior, &[Part::Repetition], &tests), 1.0);
    assert!(mrr(&training, &[], &[Part::Repetition], &tests) < 0.8);
    assert_eq!(Ranker::train(&training, &prior).predict(tests[0].gap(), 10).len(), 4);
}

#[test]
fn scores_do_not_depend_on_the_hidden_verb_its_arguments_or_the_labels() {
    let scores = |hidden: &str, relevant: bool| {
        let mut chains =
            chains(&format!("{}| i: sit {hidden} pay", repeated("i: sit eat+soup pay | i: sit read+menu pay", 4)));
        chains.stories[0].chains[0].events[0].relevant = Some(relevant);
        chains.stories[8].chains[0].events[1].relevant = Some(true);
        let (held_out, training) = Corpus::new(&chains).split(|story, _| story == 8);
        let mut scores = vec![0.0; chains.events.len()];
        Ranker::train(&training, &[]).score(held_out.tests()[0].gap(), &mut scores);
        scores
    };
    assert_eq!(scores("eat+soup", true), scores("read+menu", false));
}

/// Forty stories of two scenarios. In both, "wait" is followed by a verb that only the scenario tells.
fn two_scenarios() -> String {
    let dentist = "i: brush+tooth see+dentist rinse+mouth wait drill+cavity";
    let airport = "i: pack+suitcase show+passport check+luggage wait board+plane";
    repeated(&format!("{dentist} | {airport}"), 20)
}

#[test]
fn mixed_stories_are_sorted_and_each_gap_gets_its_own_scenario() {
    let chains = chains(&two_scenarios());
    let (held_out, training) = Corpus::new(&chains).split(|story, _| story < 2);
    let tests: Vec<_> = held_out.tests().into_iter().filter(|test| test.gap().after().is_empty()).collect();
    assert_eq!(Ranker::train(&training, &[]).scenarios(), 2);
    // With no cue left, only the scenario's own frequencies tell drilling from boarding.
    let cues: Vec<Part> = Part::ALL.into_iter().filter(|&part| part != Part::Scenarios).collect();
    let ranker = Ranker::train_without(&training, &[], &cues);
    let place = |test: usize, event: &str| {
        ranker.predict(tests[test].gap(), usize::MAX).iter().position(|(name, _)| name.starts_with(event))
    };
    assert!(place(0, "drill") < place(0, "board") && place(1, "board") < place(1, "drill"));
}

#[test]
fn the_hidden_verb_does_not_choose_the_scenario() {
    let scores = |hidden: &str| {
        let chains = chains(&format!("{} | i: wait {hidden}", two_scenarios()));
        let (held_out, training) = Corpus::new(&chains).split(|story, _| story == 40);
        let mut scores = vec![0.0; chains.events.len()];
        Ranker::train(&training, &[]).score(held_out.tests()[1].gap(), &mut scores);
        scores
    };
    assert_eq!(scores("drill+cavity"), scores("board+plane"));
}

#[test]
fn a_model_with_scenarios_is_the_same_after_saving() {
    let chains = chains(&two_scenarios());
    let model = stored(&Corpus::new(&chains));
    assert_eq!(Stored::<Saved>::from_bytes(&model.to_bytes().unwrap()).unwrap(), model);
}

#[test]
fn a_chain_of_50_000_events_is_learned_from() {
    let novel: Vec<String> = (0..50_000).map(|at| format!("e{}", at % 40)).collect();
    let chains = chains(&novel.join(" "));
    let corpus = Corpus::new(&chains);
    let tests: Vec<_> = corpus.tests().into_iter().step_by(997).collect();
    assert!(mrr(&corpus, &[], &[], &tests) > 0.5);
}

proptest! {
    #![proptest_config(config(16))]

    #[test]
    fn a_model_is_the_same_on_any_number_of_threads_and_after_saving(chains in any_chains()) {
        let corpus = Corpus::new(&chains);
        let on = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| stored(&corpus));
        let (model, bytes) = (on(1), on(3).to_bytes().unwrap());
        prop_assert_eq!(&Stored::<Saved>::from_bytes(&bytes).unwrap(), &model);
        for test in corpus.tests() {
            let all = model.value.0.predict(test.gap(), usize::MAX);
            prop_assert!(all.len() == chains.events.len() && all.is_sorted_by(|a, b| a.1 >= b.1));
            prop_assert!((all.iter().map(|(_, p)| p).sum::<f32>() - 1.0).abs() < 1e-4);
            prop_assert_eq!(&model.value.0.predict(test.gap(), 1)[..], &all[..1]);
        }
    }
}

#[test]
#[ignore = "needs ERRAND_DATA"]
fn on_the_frozen_development_items_it_is_well_ahead_of_the_paper() {
    let rank = |one: &Experiment| ranks(&Ranker::train(&one.training(), &[]), &one.training(), &one.tests());
    let found = Summary::of(&frozen("dev").iter().flat_map(rank).collect::<Vec<_>>());
    // No setting of the paper's models passes 90, 0.18 or 0.67 on these items.
    assert!(found.avg_rank < 67.0 && found.mrr > 0.22 && found.recall_at_50 > 0.74, "{found:?}");
}
