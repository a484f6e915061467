//! The parts that the default model falls into.

use std::fmt;

/// A part of the default model that can be left out, to measure what it adds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// Counts that are kept apart for each scenario of the training stories.
    Scenarios,
}

impl Part {
    /// Every part.
    pub const ALL: [Self; 12] = {
        use Part::*;
        [Order, Company, Similarity, Verbs, Roles, Position, Repetition, Arguments, Story, Network, Actions, Scenarios]
    };

    /// The parts that need more of a gap than the types of its chain's events. Leave them out of a model that will
    /// be shown only those, as by a cloze file.
    pub const BEYOND_THE_CHAIN: [Self; 2] = [Self::Arguments, Self::Story];

    /// The parts that use more than the paper's models are given, which is the events of chains.
    pub const BEYOND_THE_PAPER: [Self; 4] = [Self::Arguments, Self::Story, Self::Actions, Self::Scenarios];
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}
