//! Scenarios, scripts and look-ups, on chains without text. The command line's tests cover stories with text.

use errand_artifacts::{Chains, ChainsBuilder, Event, MentionOf, Script, Scripts, Story};
use errand_scripts::lookup::{script_about, step_named, steps_for_gap};
use errand_scripts::scenarios::group_terms;
use errand_scripts::{Encoder, Error, Scenarios, learn};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const DINNER: [&str; 7] = ["reserve", "sit", "order", "dine", "tip", "pay", "depart"];
const FLIGHT: [&str; 7] = ["pack", "queue", "board", "buckle", "fly", "land", "disembark"];

/// A story for each list of verbs, named by its position.
fn chains(stories: &[Vec<&str>]) -> Chains {
    let mut builder = ChainsBuilder::default();
    for (number, verbs) in stories.iter().enumerate() {
        let chain = verbs.iter().map(|verb| Event::bare(builder.event(&format!("{verb}->nsubj")))).collect();
        builder.push(Story::new(number.to_string(), vec![chain]));
    }
    builder.finish()
}

/// `count` stories that each leave out one of `verbs`.
fn tellings(verbs: &[&'static str], count: usize) -> Vec<Vec<&'static str>> {
    let without = |left_out: usize| [&verbs[..left_out], &verbs[left_out + 1..]].concat();
    (0..count).map(|story| without(story % verbs.len())).collect()
}

fn learned(stories: &[Vec<&str>], scenarios: Scenarios) -> Scripts {
    learn(&chains(stories), &scenarios, Encoder::None).unwrap().0
}

fn labels(script: &Script) -> Vec<&str> {
    script.steps.iter().map(|step| step.label.as_str()).collect()
}

#[test]
fn scenarios_of_uneven_size_are_found_and_a_stray_story_stays_out() {
    let stories = [tellings(&DINNER, 40), tellings(&FLIGHT, 5), vec![vec!["juggle", "whistle", "bow"]]].concat();
    let found = learned(&stories, Scenarios::Found);
    assert_eq!(found.scripts.iter().map(|script| script.stories).collect::<Vec<_>>(), [40, 5]);
    assert_eq!(found.scripts.iter().map(labels).collect::<Vec<_>>(), [DINNER, FLIGHT]);
    assert_eq!((found.stories, found.readings.len()), (46, 45));
}

#[test]
fn more_stories_than_are_compared_with_each_other_still_find_their_scenarios() {
    let words: Vec<Vec<String>> = (0..4500)
        .map(|story| (0..8).filter(|word| *word != story % 7).map(|word| format!("{} {word}", story % 30)).collect())
        .collect();
    let scenarios = group_terms(&words);
    assert!((0..4500).all(|story| scenarios[story].is_some() && scenarios[story] == scenarios[story % 30]));
    assert_eq!(scenarios.iter().flatten().max(), Some(&29));
}

#[test]
fn a_script_says_what_is_optional_and_what_comes_in_either_order() {
    let stories = [
        "sit order tip pay",
        "sit order pay tip",
        "sit chat order tip pay",
        "sit chat order pay tip",
        "sit order tip pay",
        "sit order pay tip",
    ];
    let stories: Vec<Vec<&str>> = stories.repeat(2).into_iter().map(|story| story.split(' ').collect()).collect();
    let script = &learned(&stories, Scenarios::One).scripts[0];
    assert_eq!(labels(script)[..3], ["sit", "chat", "order"]);
    assert_eq!(script.steps.iter().map(|step| step.optional).collect::<Vec<_>>(), [false, true, false, false, false]);
    let free: Vec<_> = script.either_order.iter().map(|pair| (pair.from, pair.to, pair.agree, pair.disagree)).collect();
    assert_eq!(free, [(3, 4, 6, 6)]);
    let links: Vec<_> = script.links.iter().map(|link| (link.from, link.to, link.agree)).collect();
    assert_eq!(links, [(0, 1, 4), (1, 2, 4), (2, 3, 12), (2, 4, 12)]);
}

#[test]
fn a_new_story_is_read_against_the_saved_scripts() {
    let stories = [tellings(&DINNER, 14), tellings(&FLIGHT, 7)].concat();
    let (found, reader) = learn(&chains(&stories), &Scenarios::Found, Encoder::None).unwrap();
    let new = chains(&[FLIGHT.to_vec(), vec!["pack", "sneeze", "board", "buckle", "fly"], vec!["juggle", "bow"]]);
    let read = reader.read(&found.scripts, &new, Encoder::None).unwrap();
    let [whole, part] = &read.readings[..] else { panic!("{read:?}") };
    assert_eq!((whole.script, whole.typicality, &part.unsaid[..]), (1, 1.0, &[1, 5, 6][..]));
    assert_eq!(part.mentions.iter().filter(|mention| matches!(mention.of, MentionOf::Step(_))).count(), 4);
    assert_eq!(read.unplaced, ["2"]);
}

#[test]
fn scripts_and_steps_are_found_by_other_forms_of_their_words() {
    let found = learned(&[tellings(&DINNER, 14), tellings(&FLIGHT, 7)].concat(), Scenarios::Found);
    assert_eq!(script_about(&found.scripts, "boarding", None).unwrap(), Some(1));
    assert_eq!(script_about(&found.scripts, "volcano", None).unwrap(), None);
    assert_eq!(step_named(&found.scripts[0], "then we paid", None).unwrap(), Some(5));
    assert_eq!(steps_for_gap(&found.scripts[0], &[1], &[3])[0].0, 2);
    assert_eq!(steps_for_gap(&found.scripts[0], &[3], &[])[0].0, 4);
    assert_eq!(steps_for_gap(&found.scripts[0], &[], &[3])[0].0, 2);
}

#[test]
fn a_field_or_a_scenario_that_is_not_there_is_an_error() {
    let fails = |scenarios| learn(&chains(&tellings(&DINNER, 7)), &scenarios, Encoder::None).unwrap_err();
    assert!(matches!(fails(Scenarios::ByField("topic".into())), Error::NoSuchField { .. }));
    assert!(matches!(fails(Scenarios::About("volcano".into())), Error::NothingAbout(_)));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 40, ..ProptestConfig::default() })]

    #[test]
    fn any_stories_give_valid_scripts_that_do_not_depend_on_their_order(
        stories in prop::collection::vec(prop::collection::vec(prop::sample::select(&DINNER[..]), 0..7), 0..14),
    ) {
        let reversed: Vec<_> = stories.iter().rev().cloned().collect();
        for scenarios in [Scenarios::Found, Scenarios::One] {
            let found = learned(&stories, scenarios.clone());
            prop_assert_eq!(found.validate(), Ok(()));
            prop_assert_eq!(found.scripts, learned(&reversed, scenarios).scripts);
        }
    }
}
