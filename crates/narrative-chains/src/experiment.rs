//! Training chains and tests that come from different files, numbered alike.

use errand_artifacts::{Chain, Chains, ChainsBuilder, ClozeTest, Event, Story};

use crate::{Corpus, Test, is_labelled};

/// Stories in which exactly the events to be tested are marked as relevant.
#[derive(Clone, Debug)]
pub struct TestSet {
    /// The stories.
    pub chains: Chains,
    from_cloze_file: bool,
}

impl TestSet {
    /// Tests from a cloze file, in their order. Each sees its own chain and nothing else. The chains of one document
    /// make a story, and where the file names no document, each chain does.
    pub fn from_cloze(tests: &[ClozeTest]) -> Self {
        let mut builder = ChainsBuilder::default();
        let mut stories: Vec<Story> = Vec::new();
        // Tests that step along one chain share it, so that a scorer can move from each to the next.
        let same_chain =
            |a: &ClozeTest, b: &ClozeTest| a.document == b.document && a.gap < b.gap && whole(a).eq(whole(b));
        for run in tests.chunk_by(same_chain) {
            let mut chain: Chain = whole(&run[0]).map(|name| Event::bare(builder.event(name))).collect();
            for test in run {
                chain.events[test.gap.min(test.context.len())].relevant = Some(true);
            }
            let document = &run[0].document;
            match stories.last_mut() {
                Some(story) if story.id == *document && !document.is_empty() => story.chains.push(chain),
                _ => stories.push(Story::new(document, vec![chain])),
            }
        }
        for story in stories {
            builder.push(story);
        }
        Self { chains: builder.finish(), from_cloze_file: true }
    }

    /// The tests that [`Corpus::tests`] makes of the stories in `chains`.
    pub fn from_stories(mut chains: Chains) -> Self {
        if !is_labelled(&chains) {
            for chain in chains.stories.iter_mut().flat_map(|story| &mut story.chains) {
                chain.events.iter_mut().for_each(|event| event.relevant = Some(true));
            }
        }
        Self { chains, from_cloze_file: false }
    }

    /// Whether the tests came from a cloze file, which fixes their order.
    pub fn is_from_cloze_file(&self) -> bool {
        self.from_cloze_file
    }
}

/// Training stories and tests over one vocabulary. An event that occurs only in the tests is no candidate.
#[derive(Clone, Debug)]
pub struct Experiment {
    /// The training stories, then those of the tests.
    chains: Chains,
    training_stories: usize,
    /// Whether a test may have an empty context, as one from a cloze file may.
    allows_empty_context: bool,
}

impl Experiment {
    /// Joins `training` and `tests`.
    pub fn new(training: Chains, tests: TestSet) -> Self {
        let (training_stories, mut builder) = (training.stories.len(), ChainsBuilder::default());
        builder.append(training);
        builder.append(tests.chains);
        Self { chains: builder.finish(), training_stories, allows_empty_context: tests.from_cloze_file }
    }

    /// Joins `training` and [`TestSet::from_cloze`].
    pub fn from_cloze(training: Chains, tests: &[ClozeTest]) -> Self {
        Self::new(training, TestSet::from_cloze(tests))
    }

    /// Joins `training` and [`TestSet::from_stories`].
    pub fn from_stories(training: Chains, tests: Chains) -> Self {
        Self::new(training, TestSet::from_stories(tests))
    }

    /// The training stories.
    pub fn training(&self) -> Corpus<'_> {
        Corpus { chains: &self.chains, stories: self.chains.stories[..self.training_stories].iter().collect() }
    }

    /// The tests.
    pub fn tests(&self) -> Vec<Test<'_>> {
        let stories = &self.chains.stories[self.training_stories..];
        let wanted =
            |test: &Test| test.event().relevant == Some(true) && (self.allows_empty_context || !test.gap().is_bare());
        stories.iter().flat_map(|story| Test::all(&self.chains, story)).filter(wanted).collect()
    }
}

/// The test's chain with its answer put back.
fn whole(test: &ClozeTest) -> impl Iterator<Item = &String> {
    let (before, after) = test.context.split_at(test.gap.min(test.context.len()));
    before.iter().chain([&test.answer]).chain(after)
}
