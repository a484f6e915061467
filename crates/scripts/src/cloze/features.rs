//! The model's features, each with its name and its formula.
//!
//! Most describe a candidate through one of its units: the event, its verb or its role. The lists of features, their
//! initial weights and the constants were chosen on InScript's development stories.

use self::Reach::{Adjacent, Window};
use self::Source::{Background, Scenario};
use super::Part;
use super::counts::Totals;
use super::cues::Cue::{self, *};
use super::cues::CueSet;
use super::units::Level::{self, Event, Role, Verb};

/// Chains longer than this are all alike.
const LONG_CHAIN: f32 = 50.0;

/// These bring two features to about the range of the others, as all weights have the same L2 penalty.
const SHARE_SCALE: f32 = 10.0;
const FREQUENCY_SCALE: f32 = 0.3;

/// Every feature. A stored model refers to them by name, so a name must keep its meaning.
#[rustfmt::skip]
pub(super) static FEATURES: &[Feature] = &[
    of_totals("event in chains", Scenario, Event, |totals| log_count(totals.in_chains)).starting_at(0.7),
    of_totals("event occurrences", Scenario, Event, |totals| log_count(totals.occurrences)),
    of_totals("event stories", Scenario, Event, |totals| log_count(totals.stories)),
    of_totals("event in one story", Scenario, Event, |totals| f32::from(totals.stories == 1)).starting_at(-0.2),
    of_totals("verb occurrences", Scenario, Verb, |totals| log_count(totals.occurrences)).starting_at(0.1),
    of_totals("role in chains", Scenario, Role, |totals| log_count(totals.in_chains)),
    of_totals("background event in chains", Background, Event, |totals| log_count(totals.in_chains)),
    of_totals("background verb in chains", Background, Verb, |totals| log_count(totals.in_chains)),
    of_gap("chain length", |gap| (gap.before + gap.after).min(LONG_CHAIN).ln_1p()),
    of_gap("place in chain", |gap| (gap.before + 0.5) / (gap.before + gap.after + 1.0)),
    of_gap("first in chain", |gap| f32::from(gap.before == 0.0)),
    of_gap("last in chain", |gap| f32::from(gap.after == 0.0)),
    of_gap("one of a pair", |gap| f32::from(gap.before + gap.after == 1.0)),
    of_gap("share as subject", |gap| gap.subject_share),
    lift("event given between", Part::Order, Scenario, Event, Between).starting_at(0.2),
    lift("event given previous two", Part::Order, Scenario, Event, PreviousTwo).starting_at(0.2),
    lift("event given earlier", Part::Order, Scenario, Event, Earlier).starting_at(0.2),
    lift("event given later", Part::Order, Scenario, Event, Later).starting_at(0.2),
    lift("verb given earlier verb", Part::Verbs, Scenario, Verb, EarlierVerb).starting_at(0.1),
    lift("verb given later verb", Part::Verbs, Scenario, Verb, LaterVerb).starting_at(0.1),
    lift("event given near", Part::Company, Scenario, Event, Near).starting_at(0.1),
    lift("verb given near verb", Part::Verbs, Scenario, Verb, NearVerb).starting_at(0.1),
    walk("event given near, then near", Part::Similarity, Near, &[Near]).starting_at(0.6),
    walk("event given earlier, then later, then earlier", Part::Similarity, Earlier, &[Later, Earlier])
        .starting_at(0.2),
    walk("event given later, then earlier, then later", Part::Similarity, Later, &[Earlier, Later]).starting_at(0.2),
    lift("event given roles", Part::Roles, Scenario, Event, Roles).starting_at(0.2),
    lift("role given roles", Part::Roles, Scenario, Role, Roles).starting_at(0.4),
    lift("role given near", Part::Roles, Scenario, Role, Near).starting_at(0.4),
    of_chain("share of role in chain", Part::Roles, Window, Role, |seen| (SHARE_SCALE * seen.times / seen.events).ln_1p())
        .starting_at(0.1),
    of_chain("role next to gap", Part::Roles, Adjacent, Role, |seen| seen.times.ln_1p()),
    lift("event given position", Part::Position, Scenario, Event, Position).starting_at(0.2),
    lift("verb given position", Part::Position, Scenario, Verb, Position).starting_at(0.3),
    of_chain("event in chain already", Part::Repetition, Window, Event, |seen| seen.times.ln_1p()).starting_at(0.3),
    of_chain("verb in chain already", Part::Repetition, Window, Verb, |seen| seen.times.ln_1p()).starting_at(0.1),
    of_chain("event next to gap", Part::Repetition, Adjacent, Event, |seen| seen.times.ln_1p()),
    of_chain("verb next to gap", Part::Repetition, Adjacent, Verb, |seen| seen.times.ln_1p()).starting_at(0.1),
    of_chain("frequency of repeated event", Part::Repetition, Window, Event, |seen| FREQUENCY_SCALE * log_count(seen.totals.in_chains))
        .starting_at(-0.1),
    of_chain("burstiness of repeated event", Part::Repetition, Window, Event, |seen| burstiness(seen.totals)),
    lift("event given previous frame", Part::Arguments, Scenario, Event, PreviousFrame).starting_at(0.1),
    lift("event given next frame", Part::Arguments, Scenario, Event, NextFrame).starting_at(0.1),
    lift("event given participant", Part::Arguments, Scenario, Event, Participant).starting_at(0.3),
    lift("role given participant", Part::Arguments, Scenario, Role, Participant).starting_at(0.1),
    walk("event given participant, then near", Part::Arguments, Participant, &[Near]).starting_at(0.1),
    lift("event given participant previous", Part::Arguments, Scenario, Event, ParticipantPrevious).starting_at(0.1),
    lift("event given participant next", Part::Arguments, Scenario, Event, ParticipantNext).starting_at(0.1),
    lift("event given participant position", Part::Arguments, Scenario, Event, ParticipantPosition).starting_at(0.2),
    lift("event given story words", Part::Arguments, Scenario, Event, StoryWords).starting_at(0.1),
    lift("verb given story words", Part::Arguments, Scenario, Verb, StoryWords).starting_at(0.2),
    lift("event given story previous", Part::Story, Scenario, Event, StoryPrevious).starting_at(0.1),
    lift("verb given story previous", Part::Story, Scenario, Verb, StoryPrevious).starting_at(0.1),
    lift("event given story next", Part::Story, Scenario, Event, StoryNext).starting_at(0.1),
    lift("verb given story next", Part::Story, Scenario, Verb, StoryNext).starting_at(0.1),
    lift("verb given story earlier", Part::Story, Scenario, Verb, StoryEarlier).starting_at(0.1),
    lift("verb given story later", Part::Story, Scenario, Verb, StoryLater).starting_at(0.1),
    lift("event given story position", Part::Story, Scenario, Event, StoryPosition).starting_at(0.1),
    lift("verb given story position", Part::Story, Scenario, Verb, StoryPosition).starting_at(0.2),
    lift("role given story roles", Part::Story, Scenario, Role, StoryRoles).starting_at(0.1),
    lift("background event given earlier", Part::Order, Background, Event, Earlier).starting_at(0.1),
    lift("background event given later", Part::Order, Background, Event, Later).starting_at(0.1),
    lift("background event given near", Part::Company, Background, Event, Near).starting_at(0.1),
    lift("background event given position", Part::Position, Background, Event, Position),
    lift("background event given participant", Part::Arguments, Background, Event, Participant).starting_at(0.1),
    lift("background verb given story words", Part::Arguments, Background, Verb, StoryWords),
    lift("background event given story previous", Part::Story, Background, Event, StoryPrevious).starting_at(0.1),
    lift("background event given story next", Part::Story, Background, Event, StoryNext).starting_at(0.1),
    lift("background verb given story earlier", Part::Story, Background, Verb, StoryEarlier),
    lift("background verb given story later", Part::Story, Background, Verb, StoryLater),
    lift("background verb given story position", Part::Story, Background, Verb, StoryPosition),
    // With several scenarios, the background makes up for what a small or wrongly chosen one lacks.
    of_totals("event absent from scenario", Scenario, Event, |totals| f32::from(totals.stories == 0)).with_scenarios(),
    of_totals("background event stories", Background, Event, |totals| log_count(totals.stories)).with_scenarios(),
    of_gap("certainty of scenario", |gap| gap.scenario_margin.ln_1p()).with_scenarios(),
    lift("background event given between", Part::Order, Background, Event, Between).with_scenarios(),
    lift("background event given roles", Part::Roles, Background, Event, Roles).with_scenarios(),
    lift("background role given roles", Part::Roles, Background, Role, Roles).with_scenarios(),
    lift("background role given participant", Part::Arguments, Background, Role, Participant).with_scenarios(),
    lift("background event given previous frame", Part::Arguments, Background, Event, PreviousFrame).with_scenarios(),
    lift("background event given next frame", Part::Arguments, Background, Event, NextFrame).with_scenarios(),
    lift("background role given story roles", Part::Story, Background, Role, StoryRoles).with_scenarios(),
];

/// The logarithm of a count that may be 0.
fn log_count(count: u32) -> f32 {
    (count as f32 + 0.5).ln()
}

/// The logarithm of how often a unit is a repeat in its chain. It is smoothed as if two more occurrences had the usual
/// rate of 15%, and shifted so that this rate gives about 0.
fn burstiness(totals: Totals) -> f32 {
    2.0 + ((totals.repeats as f32 + 0.3) / (totals.in_chains as f32 + 2.0)).ln()
}

/// One input of the model.
#[derive(Debug)]
pub(super) struct Feature {
    pub name: &'static str,
    /// The part that it is left out with, if any.
    part: Option<Part>,
    /// Whether it says nothing new unless the stories have several scenarios.
    pub needs_scenarios: bool,
    pub formula: Formula,
    /// Its weight before fitting, and the mean of that weight's Gaussian prior. A tiny corpus keeps it.
    pub initial_weight: f32,
}

/// How a feature's value is worked out.
#[derive(Clone, Copy, Debug)]
pub(super) enum Formula {
    /// From the totals of the candidate's unit at `level`, whatever the gap.
    OfTotals { source: Source, level: Level, value: fn(Totals) -> f32 },
    /// From the gap, whatever the candidate. Only the network can use it.
    OfGap(fn(&GapShape) -> f32),
    /// From the occurrences of the candidate's unit in the gap's own chain; 0 if there are none.
    OfChain { reach: Reach, level: Level, value: fn(&Repetition) -> f32 },
    /// How much likelier the unit is in gaps with this gap's keys of `cue` than in general. Each of `hops` first
    /// replaces the keys by the events that they favour, which links events that never met.
    Lift { source: Source, level: Level, cue: Cue, hops: &'static [Cue] },
}

/// The counts that a feature reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    /// Those of the gap's scenario.
    Scenario,
    /// Those of the background.
    Background,
}

/// How far from the gap a feature looks in its chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reach {
    /// One event on each side.
    Adjacent,
    /// As far as the cues do.
    Window,
}

/// What [`Formula::OfGap`] reads.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct GapShape {
    /// The number of the chain's events before the gap.
    pub before: f32,
    /// The number after it.
    pub after: f32,
    /// The share of the nearby ones in which the participant is the subject.
    pub subject_share: f32,
    /// The log-odds of the chosen scenario against the next best.
    pub scenario_margin: f32,
}

/// What [`Formula::OfChain`] reads.
pub(super) struct Repetition {
    /// How often the unit occurs within reach.
    pub times: f32,
    /// The number of events in the window.
    pub events: f32,
    /// The unit's totals in the scenario.
    pub totals: Totals,
}

impl Feature {
    pub fn named(name: &str) -> Option<&'static Self> {
        FEATURES.iter().find(|feature| feature.name == name)
    }

    pub fn is_in_any(&self, parts: &[Part]) -> bool {
        self.part.is_some_and(|part| parts.contains(&part))
    }

    /// The cues that it looks up in the counts of `wanted`.
    pub fn cues(&self, wanted: Source) -> impl Iterator<Item = Cue> {
        let (first, hops) = match self.formula {
            Formula::Lift { source, cue, hops, .. } if source == wanted => (Some(cue), hops),
            _ => (None, &[][..]),
        };
        first.into_iter().chain(hops.iter().copied())
    }

    /// The cues that any of `features` looks up in the counts of `source`.
    pub fn cues_of(features: &[&Self], source: Source) -> CueSet {
        features.iter().flat_map(|feature| feature.cues(source)).collect()
    }

    const fn new(name: &'static str, part: Option<Part>, formula: Formula) -> Self {
        Self { name, part, needs_scenarios: false, formula, initial_weight: 0.0 }
    }

    const fn starting_at(self, initial_weight: f32) -> Self {
        Self { initial_weight, ..self }
    }

    const fn with_scenarios(self) -> Self {
        Self { needs_scenarios: true, ..self }
    }
}

const fn of_totals(name: &'static str, source: Source, level: Level, value: fn(Totals) -> f32) -> Feature {
    Feature::new(name, None, Formula::OfTotals { source, level, value })
}

const fn of_gap(name: &'static str, value: fn(&GapShape) -> f32) -> Feature {
    Feature::new(name, None, Formula::OfGap(value))
}

const fn of_chain(
    name: &'static str,
    part: Part,
    reach: Reach,
    level: Level,
    value: fn(&Repetition) -> f32,
) -> Feature {
    Feature::new(name, Some(part), Formula::OfChain { reach, level, value })
}

const fn lift(name: &'static str, part: Part, source: Source, level: Level, cue: Cue) -> Feature {
    Feature::new(name, Some(part), Formula::Lift { source, level, cue, hops: &[] })
}

const fn walk(name: &'static str, part: Part, cue: Cue, hops: &'static [Cue]) -> Feature {
    Feature::new(name, Some(part), Formula::Lift { source: Scenario, level: Event, cue, hops })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_feature_is_found_by_its_own_name() {
        for feature in FEATURES {
            assert!(Feature::named(feature.name).is_some_and(|found| std::ptr::eq(found, feature)), "{}", feature.name);
        }
    }
}
