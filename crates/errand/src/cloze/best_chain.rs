//! The paper's qualitative example (section 5.2), for any story.

use errand_narrative_chains::Corpus;
use errand_narrative_chains::paper::{self, Method, Settings};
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
/// of `corpus`. `None` if those link no three of its events.
pub fn best_chain(corpus: &Corpus, index: usize) -> Option<StoryChain> {
    let chain = corpus.stories.get(index)?.chains.iter().rev().max_by_key(|chain| chain.events.len())?;
    let settings = Settings { docmin: 5, discount: true, ..Settings::new(Method::Bigram) };
    let found = paper::best_chain(&corpus.split(|story, _| story == index).1, &settings, chain)?;
    let events = found.positions.map(|position| {
        let event = &chain.events[position];
        let heads =
            event.verb.iter().flat_map(|verb| &verb.arguments).map(|&(_, head)| &corpus.chains.words[head as usize]);
        ChosenEvent {
            position,
            name: corpus.chains.events[event.kind as usize].clone(),
            arguments: heads.cloned().collect(),
        }
    });
    Some(StoryChain { length: chain.events.len(), probability: found.probability, events })
}
