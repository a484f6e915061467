//! Stories written as a line of text, and the real data. The tests of `errand-scripts` use these too.

#![allow(dead_code, reason = "each test program uses a part")]

use std::path::PathBuf;

use errand_artifacts::{Chain, Chains, ChainsBuilder, ClozeTest, Event, Story, StorySentence, Verb};
use errand_formats::nachos::{read_chains, read_cloze};
use errand_narrative_chains::Experiment;
use errand_source::{Source, Text, UTF_8};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

pub fn text(source: Source) -> Text {
    source.open().unwrap().text(UTF_8)
}

/// Stories separated by `|`, chains by `,` and events by spaces. An event without a role is a subject. A chain that
/// starts with a participant (`waiter: bring+soup`) has verbs, each in a sentence of its own, with objects after `+`.
pub fn chains(stories: &str) -> Chains {
    let mut builder = ChainsBuilder::default();
    for (number, text) in stories.split('|').enumerate() {
        let mut story = Story::new(number.to_string(), Vec::new());
        for chain in text.split(',') {
            let (participant, events) = chain.split_once(": ").map_or((None, chain), |(name, rest)| (Some(name), rest));
            let participant = participant.map(|name| builder.word(name.trim()));
            let event = |text: &str| {
                let mut words = text.split('+');
                let mut event = Event::bare(builder.event(&event_name(words.next().unwrap())));
                if participant.is_some() {
                    let index = story.sentences.len() as u32;
                    story.sentences.push(StorySentence { index, line: u64::from(index) + 1, text: text.into() });
                    let arguments = words.map(|head| (builder.word("dobj"), builder.word(head))).collect();
                    event.verb = Some(Box::new(Verb { sentence: index, arguments, ..Verb::default() }));
                }
                event
            };
            story.chains.push(Chain { participant, events: events.split_whitespace().map(event).collect() });
        }
        builder.push(story);
    }
    builder.finish()
}

pub fn event_name(short: &str) -> String {
    if short.contains("->") { short.into() } else { format!("{short}->nsubj") }
}

/// The test whose answer is in brackets: `sit [order] eat`.
pub fn cloze(chain: &str) -> ClozeTest {
    let mut context: Vec<&str> = chain.split_whitespace().collect();
    let gap = context.iter().position(|name| name.starts_with('[')).unwrap();
    let answer = event_name(context.remove(gap).trim_matches(['[', ']']));
    ClozeTest { document: "test".into(), context: context.into_iter().map(event_name).collect(), gap, answer }
}

pub fn any_chains() -> impl Strategy<Value = Chains> {
    let chain = vec("be|[a-d]|[a-l]", 1..9).prop_map(|events| events.join(" "));
    vec(vec(chain, 1..4).prop_map(|story| story.join(",")), 2..7).prop_map(|stories| chains(&stories.join("|")))
}

pub fn data(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("ERRAND_DATA").expect("set ERRAND_DATA to the data folder")).join(path)
}

pub fn data_chains(path: &str) -> Chains {
    read_chains(&mut text(Source::new(data(path)))).unwrap()
}

pub fn data_cloze(path: &str) -> Vec<ClozeTest> {
    read_cloze(&mut text(Source::new(data(path)))).unwrap()
}

/// Each InScript scenario's frozen training chains with its `dev` or `test` items.
pub fn frozen(part: &str) -> Vec<Experiment> {
    let scenarios = ["bath", "bicycle", "bus", "cake", "flight", "grocery", "haircut", "library", "train", "tree"];
    let experiment = |scenario| {
        let file = |name: &str| format!("cloze/inscript/{scenario}/{name}");
        Experiment::from_cloze(data_chains(&file("train.chains")), &data_cloze(&file(&format!("{part}.cloze"))))
    };
    scenarios.map(experiment).into()
}
