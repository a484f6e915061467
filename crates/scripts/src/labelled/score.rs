//! Scores scenarios, steps, roles and order against people's labels.

use std::collections::{BTreeMap, BTreeSet};

use errand_artifacts::{MentionOf, StoryReading};
use serde::Serialize;

use super::assignment::best_pairing;
use super::{EVOKING, Label, LabelledStory, is_outside, label_at, narrator};
use crate::tally::Tally;

/// People tell two event types in one order if this many stories do, and this share of those that have both.
const FEWEST_IN_ORDER: f32 = 3.0;
const ORDER_SHARE: f32 = 0.8;

/// How well some readings agree with people's labels. All but the first are means over people's scenarios.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Scores {
    /// The B-cubed F1 of the stories' scenarios (Bagga and Baldwin 1998). A story with none stands alone.
    pub scenarios: f64,
    /// Agreement on the mentions of steps. Verbs that only name the scenario count for nothing.
    pub steps: MentionScores,
    /// Agreement on the mentions of roles, leaving out each scenario's narrator.
    pub roles: MentionScores,
    /// Of the pairs of event types that people tell in one order, the share whose steps are in that order.
    pub order: f64,
}

/// Agreement on mentions, after the best one-to-one pairing of steps or roles with people's types.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct MentionScores {
    /// The harmonic mean of the next two.
    pub f1: f64,
    /// The share of the mentions found that are right.
    pub precision: f64,
    /// The share of people's mentions that are found.
    pub recall: f64,
}

/// A scenario and one of its types, as people name them.
type GoldType<'a> = (&'a str, &'a str);

/// A script and one of its steps or roles.
type FoundType = (u32, u32);

/// The scores of `readings`, whose documents are `stories`.
pub fn score(stories: &[LabelledStory], readings: &[StoryReading]) -> Scores {
    let mut by_document: BTreeMap<&str, Vec<&StoryReading>> = BTreeMap::new();
    readings.iter().for_each(|reading| by_document.entry(&reading.document).or_default().push(reading));
    let read: Vec<(&LabelledStory, &[&StoryReading])> = stories
        .iter()
        .map(|story| (story, by_document.get(story.id.as_str()).map_or(&[][..], Vec::as_slice)))
        .collect();

    let step = |of| if let MentionOf::Step(step) = of { Some(step) } else { None };
    let role = |of| if let MentionOf::Role(role) = of { Some(role) } else { None };
    let narrator_of = |scenario: &str| narrator(stories.iter().filter(|story| story.scenario == scenario));
    let (steps, pairing) = mention_scores(&read, |story| &story.events, step, |_| EVOKING);
    let (roles, _) = mention_scores(&read, |story| &story.participants, role, narrator_of);
    Scores { scenarios: b_cubed(&read), steps, roles, order: order(stories, &pairing) }
}

fn mean(values: impl IntoIterator<Item = f32>) -> f64 {
    let values: Vec<f64> = values.into_iter().map(f64::from).collect();
    values.iter().sum::<f64>() / values.len().max(1) as f64
}

fn b_cubed(read: &[(&LabelledStory, &[&StoryReading])]) -> f64 {
    let pairs: Vec<(&str, Result<u32, &str>)> = (read.iter())
        .map(|(story, readings)| {
            (story.scenario.as_str(), readings.first().map(|it| it.script).ok_or(story.id.as_str()))
        })
        .collect();
    let both: Tally<_> = pairs.iter().copied().collect();
    let (gold, found): (Tally<_>, Tally<_>) =
        (pairs.iter().map(|it| it.0).collect(), pairs.iter().map(|it| it.1).collect());
    let precision = mean(pairs.iter().map(|pair| both.get(pair) / found.get(&pair.1)));
    let recall = mean(pairs.iter().map(|pair| both.get(pair) / gold.get(&pair.0)));
    2.0 * precision * recall / (precision + recall).max(f64::MIN_POSITIVE)
}

fn mention_scores<'a>(
    read: &[(&'a LabelledStory, &[&StoryReading])],
    labels: impl Fn(&'a LabelledStory) -> &'a Vec<Label>,
    number: impl Fn(MentionOf) -> Option<u32>,
    ignored_in: impl Fn(&str) -> &'a str,
) -> (MentionScores, BTreeMap<GoldType<'a>, FoundType>) {
    let mut ignored: BTreeMap<&str, &str> = BTreeMap::new();
    let (mut wanted, mut given, mut agreeing) = (Tally::default(), Tally::default(), Tally::default());
    for &(story, readings) in read.iter().filter(|(story, _)| !labels(story).is_empty()) {
        let scenario = story.scenario.as_str();
        let ignored = *ignored.entry(scenario).or_insert_with(|| ignored_in(scenario));
        let counted = labels(story).iter().filter(|(.., label)| !is_outside(label) && label != ignored);
        wanted.add(scenario, counted.count() as f32);
        let mut taken = BTreeSet::new();
        for (reading, mention) in readings.iter().flat_map(|it| it.mentions.iter().map(move |mention| (it, mention))) {
            let Some(number) = number(mention.of) else { continue };
            let label = mention.offsets.and_then(|word| label_at(labels(story), word));
            if label.is_none_or(|(.., label)| label != ignored) {
                given.add(scenario, 1.0);
                if let Some((.., label)) = label.filter(|(start, _, label)| !is_outside(label) && taken.insert(*start))
                {
                    agreeing.add(((scenario, label.as_str()), (reading.script, number)), 1.0);
                }
            }
        }
    }
    let gold: BTreeSet<GoldType> = agreeing.iter().map(|(pair, _)| pair.0).collect();
    let found: Vec<FoundType> = agreeing.iter().map(|(pair, _)| pair.1).collect::<BTreeSet<_>>().into_iter().collect();
    let gains: Vec<Vec<u32>> =
        gold.iter().map(|&a| found.iter().map(|&b| agreeing.get(&(a, b)) as u32).collect()).collect();
    let pairing: BTreeMap<GoldType, FoundType> =
        gold.into_iter().zip(best_pairing(&gains)).filter_map(|(gold, at)| Some((gold, found[at?]))).collect();
    let mut right = Tally::default();
    pairing.iter().for_each(|(&gold, &found)| right.add(gold.0, agreeing.get(&(gold, found))));
    let scores = MentionScores {
        f1: mean(wanted.iter().map(|(it, wanted)| 2.0 * right.get(it) / (wanted + given.get(it)).max(1.0))),
        precision: mean(wanted.iter().map(|(it, _)| right.get(it) / given.get(it).max(1.0))),
        recall: mean(wanted.iter().map(|(it, wanted)| right.get(it) / wanted.max(1.0))),
    };
    (scores, pairing)
}

fn order(stories: &[LabelledStory], pairing: &BTreeMap<GoldType, FoundType>) -> f64 {
    let mut before = Tally::default();
    for story in stories {
        let mut events: Vec<&Label> = story.events.iter().collect();
        events.sort_unstable();
        let mut told: Vec<GoldType> = Vec::new();
        for event in events.into_iter().map(|(.., label)| (story.scenario.as_str(), label.as_str())) {
            if pairing.contains_key(&event) && !told.contains(&event) {
                told.iter().for_each(|&earlier| before.add((earlier, event), 1.0));
                told.push(event);
            }
        }
    }
    let (mut right, mut all) = (Tally::default(), Tally::default());
    for (&(a, b), count) in before.iter() {
        if count >= FEWEST_IN_ORDER && count >= ORDER_SHARE * (count + before.get(&(b, a))) {
            all.add(a.0, 1.0);
            right.add(a.0, crate::classifier::flag(pairing[&a].0 == pairing[&b].0 && pairing[&a].1 < pairing[&b].1));
        }
    }
    mean(all.iter().map(|(scenario, all)| right.get(scenario) / all))
}
