//! A cloze test, and what a model may see of it.
//!
//! A hidden verb is hidden in every chain of its story, with its arguments: in "I dried myself", `dry->dobj` would
//! give `dry->nsubj` away. A [`Gap`] shows only what remains, and borrows it, so a test costs the same in a chain of
//! any length.

use std::ops::Range;
use std::sync::Arc;

use errand_artifacts::{Chain, Chains, ClozeTest, Event, Story};

/// What a model sees of a chain with one event taken out.
#[derive(Clone, Debug)]
pub struct Gap<'a> {
    chains: &'a Chains,
    story: &'a Story,
    chain: &'a Chain,
    /// The chain's events that the hidden verb makes.
    hidden: Range<usize>,
    /// The story's events in text order, and those of them that the hidden verb makes.
    timeline: Arc<[Placed<'a>]>,
    hidden_in_story: Range<usize>,
}

type Placed<'a> = (&'a Chain, &'a Event);

impl<'a> Gap<'a> {
    /// The chain's events before the gap, in text order.
    pub fn before(&self) -> &'a [Event] {
        &self.chain.events[..self.hidden.start]
    }

    /// The chain's events after the gap, in text order.
    pub fn after(&self) -> &'a [Event] {
        &self.chain.events[self.hidden.end..]
    }

    /// The name of the event type `kind`.
    pub fn name(&self, kind: u32) -> &'a str {
        &self.chains.events[kind as usize]
    }

    /// The word that an argument or particle points to.
    pub fn word(&self, word: u32) -> &'a str {
        &self.chains.words[word as usize]
    }

    /// What the story calls the chain's participant. Text forms do not say.
    pub fn participant(&self) -> Option<&'a str> {
        self.chain.participant.map(|word| self.word(word))
    }

    /// The events of all the story's chains before the hidden verb, in text order, each with whether it is in the
    /// gap's chain. Text forms do not order events across chains, so they give none.
    pub fn story_before(&self) -> impl DoubleEndedIterator<Item = (&'a Event, bool)> + ExactSizeIterator {
        self.shown(0..self.hidden_in_story.start)
    }

    /// The same as [`Self::story_before`], after the hidden verb.
    pub fn story_after(&self) -> impl DoubleEndedIterator<Item = (&'a Event, bool)> + ExactSizeIterator {
        self.shown(self.hidden_in_story.end..self.timeline.len())
    }

    fn shown(&self, part: Range<usize>) -> impl DoubleEndedIterator<Item = (&'a Event, bool)> + ExactSizeIterator {
        self.timeline[part].iter().map(|&(chain, event)| (event, std::ptr::eq(chain, self.chain)))
    }

    /// Whether it shows more than the types of its chain's events. One from a text form does not.
    pub fn has_story(&self) -> bool {
        !self.timeline.is_empty()
    }

    /// Whether nothing remains of the chain.
    pub fn is_bare(&self) -> bool {
        self.hidden.len() == self.chain.events.len()
    }

    /// Whether this gap is in the same chain as `earlier`, and not before it.
    pub(crate) fn follows(&self, earlier: &Gap) -> bool {
        std::ptr::eq(self.chain, earlier.chain)
            && self.hidden.start >= earlier.hidden.start
            && self.hidden.end >= earlier.hidden.end
    }
}

/// A gap and its answer.
#[derive(Clone, Debug)]
pub struct Test<'a> {
    gap: Gap<'a>,
    event: &'a Event,
}

impl<'a> Test<'a> {
    /// A test for every event of `story`, chain by chain.
    pub fn all(chains: &'a Chains, story: &'a Story) -> impl Iterator<Item = Self> {
        let events = story.chains.iter().flat_map(|chain| chain.events.iter().map(move |event| (chain, event)));
        let mut timeline: Vec<Placed> = events.filter(|(_, event)| event.verb.is_some()).collect();
        timeline.sort_by_key(|(_, event)| position(event));
        let timeline: Arc<[Placed]> = timeline.into();
        let places = story.chains.iter().flat_map(|chain| (0..chain.events.len()).map(move |at| (chain, at)));
        places.map(move |(chain, at)| {
            let event = &chain.events[at];
            let (mut hidden, mut hidden_in_story) = (at..at + 1, 0..0);
            if let place @ Some(_) = position(event) {
                let same = |other: &&Event| position(other) == place;
                hidden.start -= chain.events[..at].iter().rev().take_while(same).count();
                hidden.end += chain.events[at + 1..].iter().take_while(same).count();
                hidden_in_story.start = timeline.partition_point(|(_, other)| position(other) < place);
                hidden_in_story.end = timeline.partition_point(|(_, other)| position(other) <= place);
            }
            Self { gap: Gap { chains, story, chain, hidden, timeline: timeline.clone(), hidden_in_story }, event }
        })
    }

    /// What a model sees.
    pub fn gap(&self) -> &Gap<'a> {
        &self.gap
    }

    /// The type of the hidden event.
    pub fn answer(&self) -> u32 {
        self.event.kind
    }

    /// The story that the test comes from, with its answer. It is for whoever sets the test, not for a model.
    pub fn story(&self) -> &'a Story {
        self.gap.story
    }

    /// Whether `other` comes from the same story. Two stories may have the same name.
    pub fn shares_story_with(&self, other: &Self) -> bool {
        std::ptr::eq(self.gap.story, other.gap.story)
    }

    /// The name of the story that the test comes from.
    pub fn document(&self) -> &'a str {
        &self.gap.story.id
    }

    /// The test as a cloze file holds it.
    pub fn to_cloze(&self) -> ClozeTest {
        let gap = &self.gap;
        ClozeTest {
            document: self.document().into(),
            context: gap.before().iter().chain(gap.after()).map(|event| gap.name(event.kind).into()).collect(),
            gap: gap.before().len(),
            answer: gap.name(self.answer()).into(),
        }
    }

    pub(crate) fn event(&self) -> &'a Event {
        self.event
    }
}

/// The sentence and word of an event's verb.
pub fn position(event: &Event) -> Option<(u32, u32)> {
    event.verb.as_ref().map(|verb| (verb.sentence, verb.word))
}
