//! Which tests are made, what they hide, and how a user's model is ranked.

use errand_narrative_chains::paper::{Counts, Method, Scorer, Settings};
use errand_narrative_chains::{Choices, ClozeModel, Corpus, Fold, Gap, Grader, Outcome, Test, ranks};

use super::*;

fn answers(chains: &Chains) -> Vec<String> {
    Corpus::new(chains).tests().iter().map(|test| test.to_cloze().answer).collect()
}

#[test]
fn labels_limit_the_tests_and_lone_events_make_none() {
    let mut chains = chains("sit eat pay, ring");
    assert_eq!(answers(&chains), ["sit->nsubj", "eat->nsubj", "pay->nsubj"]);
    chains.stories[0].chains[0].events[0].relevant = Some(false);
    chains.stories[0].chains[0].events[1].relevant = Some(true);
    assert_eq!(answers(&chains), ["eat->nsubj"]);
}

#[test]
fn a_hidden_verb_is_hidden_in_every_chain() {
    let mut chains = chains("wash dry dry->dobj leave, dry->prep hang->dobj");
    let events = chains.stories[0].chains.iter_mut().flat_map(|chain| &mut chain.events);
    for (event, word) in events.zip([0, 1, 1, 3, 1, 2]) {
        event.verb = Some(Box::new(Verb { word, ..Verb::default() }));
    }
    let tests = Corpus::new(&chains).tests();
    assert_eq!(tests[1].to_cloze(), ClozeTest { document: "0".into(), ..cloze("wash [dry] leave") });
    let gap = tests[1].gap();
    let shown: Vec<_> = gap.story_before().chain(gap.story_after()).map(|(e, own)| (gap.name(e.kind), own)).collect();
    assert_eq!(shown, [("wash->nsubj", true), ("hang->dobj", false), ("leave->nsubj", true)]);
}

#[test]
fn tests_from_a_file_come_back_as_they_were() {
    let tests = ["[a] b c", "a b [c]", "a b [c]", "a [b] c", "[z]"].map(cloze);
    let experiment = Experiment::from_cloze(chains("a b"), &tests);
    assert_eq!(experiment.tests().iter().map(Test::to_cloze).collect::<Vec<_>>(), tests);
}

struct Fixed([f32; 4]);

impl ClozeModel for Fixed {
    fn score(&self, _: &Gap, scores: &mut [f32]) {
        scores.copy_from_slice(&self.0);
    }
}

#[test]
fn only_training_events_compete_and_nan_is_last() {
    let experiment = Experiment::from_cloze(chains("a b c"), &["[a] z", "[b] z", "[c] z", "a [z]"].map(cloze));
    let ranks = |scores| ranks(&Fixed(scores), &experiment.training(), &experiment.tests());
    assert_eq!(ranks([1.0, 1.0, 2.0, 9.0]), [2.5, 2.5, 1.0, 4.0]);
    assert_eq!(ranks([f32::NAN, 1.0, 2.0, 9.0]), [3.0, 2.0, 1.0, 4.0]);
}

#[test]
fn wrong_choices_are_distinct_seeded_and_drawn_by_frequency() {
    let training = chains(&format!("{} b c d e f g h i j k l", "a ".repeat(200)));
    let experiment = Experiment::from_cloze(training, &vec![cloze("z [c]"); 100]);
    let (training, tests) = (experiment.training(), experiment.tests());
    let wrong = |seed| {
        let choices = Choices::draw(&training, &tests, seed);
        (0..100).map(|test| choices.wrong(test).to_vec()).collect::<Vec<_>>()
    };
    for drawn in wrong(1) {
        assert!(drawn.len() == 4 && drawn.is_sorted_by(|a, b| a < b), "{drawn:?}");
        assert!(drawn.contains(&0) && !drawn.contains(&2) && !drawn.contains(&12), "{drawn:?}");
    }
    assert!(wrong(1) == wrong(1) && wrong(1) != wrong(2));
}

#[test]
fn a_tie_for_first_choice_shares_the_credit() {
    let experiment = Experiment::from_cloze(chains("a a b b c"), &["[a] c", "[c] a", "a [z]"].map(cloze));
    let (training, tests) = (experiment.training(), experiment.tests());
    let (choices, settings) = (Choices::draw(&training, &tests, 1), Settings::new(Method::Unigram));
    let counts = Counts::new(&training, settings.counting);
    let unigram = Scorer::new(&training, &counts, &settings);
    assert_eq!(unigram.credits(&choices, &tests), [0.5, 0.0, 0.0]);
    let fold = Fold { choices: Some(choices), ..Fold::new(training.clone(), tests) };
    assert_eq!(Outcome::of(&unigram, &fold).credits, [0.5, 0.0, 0.0]);
}

#[test]
fn each_story_is_tested_in_one_fold_and_trained_on_in_the_others() {
    let chains = chains("a b | c | d e | f g | h i");
    let corpus = Corpus::new(&chains);
    for (asked, made) in [(0, 2), (3, 3), (99, 4)] {
        let folds = Fold::cross_validation(&corpus, asked).unwrap();
        let mut tested: Vec<_> = folds.iter().flat_map(|fold| &fold.tests).map(Test::document).collect();
        tested.sort_unstable();
        assert_eq!((folds.len(), tested.concat().as_str()), (made, "00223344"));
        for fold in folds {
            assert_eq!(fold.training.stories.len() + fold.tests.len() / 2, 5);
            assert!(fold.tests.iter().all(|test| !fold.training.stories.contains(&test.story())));
        }
    }
}

#[test]
fn a_sample_is_spread_over_the_corpus() {
    let chains = chains("a b | c d | e f | g h | i j | k l");
    let names = |events| Corpus::new(&chains).sample(events).stories.iter().map(|story| &*story.id).collect::<String>();
    assert_eq!([1, 6, 12].map(names), ["0", "024", "012345"]);
}

proptest! {
    #![proptest_config(config(64))]

    #[test]
    fn listing_some_scores_equals_giving_the_rest_the_lowest(listed in proptest::collection::btree_map(0_u32..4, 0_u8..3, 0..4)) {
        let experiment = Experiment::from_cloze(chains("a b c"), &["[a] z", "[b] z", "[c] z", "a [z]"].map(cloze));
        let (training, tests) = (experiment.training(), experiment.tests());
        let choices = Choices::draw(&training, &tests, 1);
        let grader = Grader::new(&training, &tests, Some(&choices));
        let model = Fixed([0, 1, 2, 3].map(|kind| listed.get(&kind).map_or(f32::NEG_INFINITY, |&score| score.into())));
        let listed = listed.into_iter().map(|(kind, score)| (kind, score.into())).collect();
        let grades: Vec<_> = (0..tests.len()).map(|test| grader.grade_scores(test, &listed)).collect();
        prop_assert_eq!(grades, grader.grade_model(&model));
    }
}
