//! The paper's qualitative example (section 5.2), for any story.

use errand_artifacts::Chains;
use errand_narrative_chains::paper::{self, Method, Settings};
use errand_narrative_chains::{Corpus, copies};
use serde::Serialize;

/// The likeliest three events of a story's longest chain.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct StoryChain {
    /// The number of events in the chain.
    pub length: usize,
    /// p(second | first) · p(third | second).
    pub probability: f64,
    /// The three.
    pub events: [ChosenEvent; 3],
    /// The number of other stories that were left out as copies of this one or of each other.
    pub copies: usize,
}

/// One event of a [`StoryChain`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ChosenEvent {
    /// Its index in the chain.
    pub position: usize,
    /// Its type: `have->nsubj`.
    pub name: String,
    /// The heads of its other arguments, which the model does not see.
    pub arguments: Vec<String>,
}

/// The best chain of the story at `index`, under the paper's best model (row 12 of its Figure 3) trained on the rest
/// of `chains`. `None` if those link no three of its events.
pub fn best_chain(chains: &Chains, index: usize) -> Option<StoryChain> {
    let chain = chains.stories.get(index)?.chains.iter().rev().max_by_key(|chain| chain.events.len())?;
    let settings = Settings { docmin: 5, discount: true, ..Settings::new(Method::Bigram) };
    let (story, others) = Corpus::new(chains).split(|story, _| story == index);
    let kept = &copies::distinct(&[story, others.clone()])[1];
    let training = Corpus { chains, stories: kept.iter().map(|&story| others.stories[story]).collect() };
    let found = paper::best_chain(&training, &settings, chain)?;
    let events = found.positions.map(|position| {
        let event = &chain.events[position];
        let heads = event.verb.iter().flat_map(|verb| &verb.arguments).map(|&(_, head)| &chains.words[head as usize]);
        ChosenEvent { position, name: chains.events[event.kind as usize].clone(), arguments: heads.cloned().collect() }
    });
    Some(StoryChain {
        length: chain.events.len(),
        probability: found.probability,
        events,
        copies: others.stories.len() - kept.len(),
    })
}
