//! Which stories count as copies, and which of them is kept.

use errand_narrative_chains::{Corpus, copies};
use proptest::collection::vec;

use super::*;

fn words(range: std::ops::Range<usize>) -> String {
    range.map(|number| format!("w{number} ")).collect()
}

fn kept(stories: &str) -> Vec<String> {
    let chains = chains(stories);
    let mut names: Vec<_> = Corpus::new(&chains).distinct().stories.iter().map(|story| story.id.clone()).collect();
    names.sort();
    names
}

#[test]
fn an_edited_text_and_an_excerpt_copy_the_longest() {
    let whole = words(0..100);
    let edited = words(0..99).replace("0 ", "0x ");
    let overlapping = words(60..150);
    let texts = [edited, words(20..60), whole, overlapping];
    assert_eq!(copies::of_texts(&texts), [Some(2), Some(2), None, None]);
}

#[test]
fn short_stories_that_are_much_alike_are_all_kept() {
    let texts =
        ["bank", "cafe"].map(|place| format!("I went to the {place}. I waited in line. I paid and I went home."));
    assert_eq!(copies::of_texts(&texts), [None, None]);
    assert_eq!(kept("sit order eat pay | sit order eat pay"), ["0", "1"]);
}

#[test]
fn stories_with_the_same_events_are_told_apart_by_their_text() {
    let story = |object: &str| format!("i: {}", words(0..20).replace(' ', &format!("+{object} ")));
    assert_eq!(kept(&[story("soup"), story("pizza"), story("soup")].join("|")), ["0", "1"]);
}

#[test]
fn a_story_without_text_is_compared_by_its_events() {
    assert_eq!(kept(&format!("{} | {} x | {}", words(0..12), words(0..12), words(8..20))), ["1", "2"]);
    assert_eq!(kept(&format!("{0} | i: {0}", words(0..12))), ["1"]);
}

#[test]
fn an_earlier_part_keeps_its_story_however_short() {
    let (tests, training) = (chains(&words(0..10)), chains(&format!("a b | {}", words(0..40))));
    assert_eq!(copies::distinct(&[Corpus::new(&tests), Corpus::new(&training)]), [[0], [0]]);
}

#[test]
fn the_labelled_copy_is_kept() {
    let mut chains = chains("i: sit eat | i: sit eat");
    chains.stories[1].chains[0].events[0].relevant = Some(true);
    assert_eq!(Corpus::new(&chains).distinct().stories, [&chains.stories[1]]);
}

proptest! {
    #![proptest_config(config(64))]

    #[test]
    fn copying_and_reordering_change_nothing(
        (stories, mixed) in (vec(vec("[a-h]", 8..30).prop_map(|events| events.join(" ")), 1..8), 0_usize..8)
            .prop_flat_map(|(stories, copied)| {
                let more: Vec<String> = stories.iter().chain(stories.iter().take(copied)).cloned().collect();
                (Just(stories), Just(more).prop_shuffle())
            }),
        narrator in "(i: )?",
    ) {
        let distinct = |stories: &[String]| {
            let chains = chains(&format!("{narrator}{}", stories.join(&format!("|{narrator}"))));
            Corpus::new(&chains).distinct().stories.iter().map(|story| story.chains.clone()).collect::<Vec<_>>()
        };
        prop_assert_eq!(distinct(&stories), distinct(&mixed));
    }
}
