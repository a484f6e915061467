//! The list of the default model's features, and the parts that they fall into.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::cues::Cue::{self, *};
use super::units::Level::{self, Event, Role, Verb};

/// A part of the default model that can be left out, to measure what it adds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Part {
    /// The events before and after the gap, in order.
    Order,
    /// The chain's events on either side.
    Company,
    /// The events that go with the likeliest candidates.
    Similarity,
    /// Evidence shared between the roles of a verb.
    Verbs,
    /// Agreement of roles.
    Roles,
    /// The place in the chain.
    Position,
    /// Whether the candidate or its verb is already there.
    Repetition,
    /// The participant's name, and the particles and arguments of nearby verbs.
    Arguments,
    /// The verbs of the story's other chains.
    Story,
    /// The network that reorders the best candidates.
    Network,
    /// The preference for actions over states, attitudes and phases.
    Actions,
}

impl Part {
    /// Every part.
    pub const ALL: [Self; 11] = {
        use Part::*;
        [Order, Company, Similarity, Verbs, Roles, Position, Repetition, Arguments, Story, Network, Actions]
    };

    /// The parts that need more of a gap than the types of its chain's events. Leave them out of a model that will
    /// be shown only those, as by a cloze file.
    pub const BEYOND_THE_CHAIN: [Self; 2] = [Self::Arguments, Self::Story];

    /// The parts that use more than the paper's models are given, which is the events of chains.
    pub const BEYOND_THE_PAPER: [Self; 3] = [Self::Arguments, Self::Story, Self::Actions];
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// A value that some of the units at one level have in a gap. It is 0 for the others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Feature {
    pub part: Part,
    pub level: Level,
    pub value: Value,
    /// Its weight before fitting, to which the fit is drawn back. A tiny corpus keeps it.
    pub start: f32,
}

impl Feature {
    /// The cues whose tables it reads.
    pub fn cues(&self) -> impl Iterator<Item = Cue> {
        let (first, hops) =
            if let Value::Lift { cue, hops, .. } = self.value { (Some(cue), hops) } else { (None, &[][..]) };
        first.into_iter().chain(hops.iter().copied())
    }

    /// Whether it reads the prior's tables.
    pub fn is_prior(&self) -> bool {
        matches!(self.value, Value::Lift { prior: true, .. })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Value {
    /// How much likelier the unit is after the keys of `cue` than in general, in the training stories or the prior.
    /// Each of `hops` first replaces the keys by the events that they favour.
    Lift { cue: Cue, hops: &'static [Cue], prior: bool },
    /// How often it is in the chain.
    Present,
    /// How often it is next to the gap.
    Adjacent,
    /// If it is in the chain, its frequency in training.
    PresentFrequency,
    /// If it is in the chain, how often it was a repeat in training.
    PresentBurstiness,
    /// Its share of the chain.
    Share,
}

const fn lift(part: Part, cue: Cue, level: Level, start: f32) -> Feature {
    walk(part, cue, &[], level, start)
}

const fn walk(part: Part, cue: Cue, hops: &'static [Cue], level: Level, start: f32) -> Feature {
    Feature { part, level, value: Value::Lift { cue, hops, prior: false }, start }
}

const fn prior(part: Part, cue: Cue, level: Level, start: f32) -> Feature {
    Feature { part, level, value: Value::Lift { cue, hops: &[], prior: true }, start }
}

const fn direct(part: Part, value: Value, level: Level, start: f32) -> Feature {
    Feature { part, level, value, start }
}

pub(super) const FEATURES: &[Feature] = &[
    lift(Part::Order, Between, Event, 0.2),
    lift(Part::Order, PreviousTwo, Event, 0.2),
    lift(Part::Order, Earlier, Event, 0.2),
    lift(Part::Order, Later, Event, 0.2),
    lift(Part::Verbs, EarlierVerb, Verb, 0.1),
    lift(Part::Verbs, LaterVerb, Verb, 0.1),
    lift(Part::Company, Near, Event, 0.1),
    lift(Part::Verbs, NearVerb, Verb, 0.1),
    walk(Part::Similarity, Near, &[Near], Event, 0.6),
    walk(Part::Similarity, Earlier, &[Later, Earlier], Event, 0.2),
    walk(Part::Similarity, Later, &[Earlier, Later], Event, 0.2),
    lift(Part::Roles, Roles, Event, 0.2),
    lift(Part::Roles, Roles, Role, 0.4),
    lift(Part::Roles, Near, Role, 0.4),
    direct(Part::Roles, Value::Share, Role, 0.1),
    direct(Part::Roles, Value::Adjacent, Role, 0.0),
    lift(Part::Position, Position, Event, 0.2),
    lift(Part::Position, Position, Verb, 0.3),
    direct(Part::Repetition, Value::Present, Event, 0.3),
    direct(Part::Repetition, Value::Present, Verb, 0.1),
    direct(Part::Repetition, Value::Adjacent, Event, 0.0),
    direct(Part::Repetition, Value::Adjacent, Verb, 0.1),
    direct(Part::Repetition, Value::PresentFrequency, Event, -0.1),
    direct(Part::Repetition, Value::PresentBurstiness, Event, 0.0),
    lift(Part::Arguments, PreviousFrame, Event, 0.1),
    lift(Part::Arguments, NextFrame, Event, 0.1),
    lift(Part::Arguments, Participant, Event, 0.3),
    lift(Part::Arguments, Participant, Role, 0.1),
    walk(Part::Arguments, Participant, &[Near], Event, 0.1),
    lift(Part::Arguments, ParticipantPrevious, Event, 0.1),
    lift(Part::Arguments, ParticipantNext, Event, 0.1),
    lift(Part::Arguments, ParticipantPosition, Event, 0.2),
    lift(Part::Arguments, StoryWords, Event, 0.1),
    lift(Part::Arguments, StoryWords, Verb, 0.2),
    lift(Part::Story, StoryPrevious, Event, 0.1),
    lift(Part::Story, StoryPrevious, Verb, 0.1),
    lift(Part::Story, StoryNext, Event, 0.1),
    lift(Part::Story, StoryNext, Verb, 0.1),
    lift(Part::Story, StoryEarlier, Verb, 0.1),
    lift(Part::Story, StoryLater, Verb, 0.1),
    lift(Part::Story, StoryPosition, Event, 0.1),
    lift(Part::Story, StoryPosition, Verb, 0.2),
    lift(Part::Story, StoryRoles, Role, 0.1),
    prior(Part::Order, Earlier, Event, 0.1),
    prior(Part::Order, Later, Event, 0.1),
    prior(Part::Company, Near, Event, 0.1),
    prior(Part::Position, Position, Event, 0.0),
    prior(Part::Arguments, Participant, Event, 0.1),
    prior(Part::Arguments, StoryWords, Verb, 0.0),
    prior(Part::Story, StoryPrevious, Event, 0.1),
    prior(Part::Story, StoryNext, Event, 0.1),
    prior(Part::Story, StoryEarlier, Verb, 0.0),
    prior(Part::Story, StoryLater, Verb, 0.0),
    prior(Part::Story, StoryPosition, Verb, 0.0),
];
