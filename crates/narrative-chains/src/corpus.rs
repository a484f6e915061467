//! Sets of stories over one vocabulary: what models are trained on and tests are made from.

use errand_artifacts::{Chains, Story};

use crate::{FoldError, Test};

/// Some of the stories of a [`Chains`]. Events keep their numbers in [`Chains::events`], so a model trained on one
/// part can be tested on another. The candidates for a gap are the events that occur in the training part.
#[derive(Clone, Debug)]
pub struct Corpus<'a> {
    /// The vocabularies.
    pub chains: &'a Chains,
    /// The stories in this part.
    pub stories: Vec<&'a Story>,
}

impl<'a> Corpus<'a> {
    /// All the stories of `chains`.
    pub fn new(chains: &'a Chains) -> Self {
        Self { chains, stories: chains.stories.iter().collect() }
    }

    /// The stories for which `chosen(index, story)` holds, and the rest.
    pub fn split(&self, chosen: impl Fn(usize, &Story) -> bool) -> (Self, Self) {
        let part = |wanted: bool| {
            let stories = self.stories.iter().enumerate().filter(|&(at, story)| chosen(at, story) == wanted);
            Self { chains: self.chains, stories: stories.map(|(_, story)| *story).collect() }
        };
        (part(true), part(false))
    }

    /// The stories that have a chain of two or more events.
    pub fn narratives(&self) -> Self {
        self.split(|_, story| story.chains.iter().any(|chain| chain.events.len() > 1)).0
    }

    /// Evenly spaced stories with about `most_events` events in all, or all the stories if they have no more.
    pub fn sample(&self, most_events: usize) -> Self {
        let events: usize = self.stories.iter().flat_map(|story| &story.chains).map(|chain| chain.events.len()).sum();
        if events <= most_events {
            return self.clone();
        }
        let most_stories = (self.stories.len() * most_events).div_ceil(events);
        Self { chains: self.chains, stories: thinned(self.stories.clone(), most_stories) }
    }

    /// How often each event of the vocabulary occurs in these stories.
    pub fn frequencies(&self) -> Vec<u32> {
        let mut counts = vec![0; self.chains.events.len()];
        for event in self.stories.iter().flat_map(|story| &story.chains).flat_map(|chain| &chain.events) {
            counts[event.kind as usize] += 1;
        }
        counts
    }

    /// The cloze tests of these stories: one for each event that leaves another in its chain. If any event of the
    /// underlying chains is labelled, only the script-relevant ones are tested.
    pub fn tests(&self) -> Vec<Test<'a>> {
        self.tests_by_story().into_iter().flatten().collect()
    }

    /// [`Self::tests`], story by story.
    pub fn tests_by_story(&self) -> Vec<Vec<Test<'a>>> {
        let labelled = is_labelled(self.chains);
        let wanted = |test: &Test| is_tested(test, labelled);
        self.stories.iter().map(|story| Test::all(self.chains, story).filter(wanted).collect()).collect()
    }

    /// The positions of the stories that have tests, if there are at least `needed`.
    pub fn testable_stories(&self, needed: usize) -> Result<Vec<usize>, FoldError> {
        let labelled = is_labelled(self.chains);
        let has_tests = |story: &Story| Test::all(self.chains, story).any(|test| is_tested(&test, labelled));
        let testable: Vec<usize> = (0..self.stories.len()).filter(|&at| has_tests(self.stories[at])).collect();
        match testable.len() {
            0 => Err(FoldError::NoTests),
            found if found < needed => Err(FoldError::TooFewStories { found, needed }),
            _ => Ok(testable),
        }
    }
}

fn is_tested(test: &Test, labelled: bool) -> bool {
    !test.gap().is_bare() && (!labelled || test.event().relevant == Some(true))
}

/// Whether any event is labelled as script-relevant or not.
pub fn is_labelled(chains: &Chains) -> bool {
    chains.stories.iter().flat_map(|story| &story.chains).flat_map(|chain| &chain.events).any(|e| e.relevant.is_some())
}

/// The verb and the role in the name of an event: `buy` and `nsubj` in `buy->nsubj`.
pub fn verb_and_role(event: &str) -> (&str, &str) {
    match event.as_bytes().array_windows().rposition(|pair| pair == b"->") {
        Some(at) => (&event[..at], &event[at + 2..]),
        None => (event, ""),
    }
}

/// At most `limit` of `items`, evenly spaced.
pub fn thinned<T>(items: Vec<T>, limit: usize) -> Vec<T> {
    let count = items.len();
    let kept = |at: usize| count <= limit || at * limit % count < limit;
    items.into_iter().enumerate().filter(|&(at, _)| kept(at)).map(|(_, item)| item).collect()
}
