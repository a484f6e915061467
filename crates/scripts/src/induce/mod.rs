//! The induced script: the steps that recur across stories, for each participant, in their usual order.
//!
//! Participants are matched across stories by name, and each story's main character is the protagonist. A step is
//! typical if enough stories tell of it. The steps are then put in the order that agrees best with the stories.

mod order;
mod steps;

use std::cmp::Reverse;

use errand_artifacts::{Artifact, Kind, Participant, Script, ScriptLink, ScriptStep};
use errand_narrative_chains::Corpus;
use petgraph::graph::DiGraph;
use serde::{Deserialize, Serialize};

use self::steps::{Candidate, PROTAGONIST};
use crate::cloze::Ranker;

const PROTAGONIST_STEPS: usize = 24;
const OTHER_PARTICIPANTS: usize = 6;
const OTHER_STEPS: usize = 4;

/// A step is typical if it is in this share of the stories, and in two at least.
const TYPICAL: f64 = 0.05;

/// All that is learned from a set of chains: what `errand scripts learn` writes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScriptModel {
    /// What usually happens.
    pub script: Script,
    /// What fits a gap.
    pub ranker: Ranker,
}

impl Artifact for ScriptModel {
    const KIND: Kind = Kind::Script;

    fn validate(&self) -> Result<(), &'static str> {
        self.script.validate()
    }
}

/// The script that the stories of `corpus` have in common.
pub fn induce(corpus: &Corpus) -> Script {
    let corpus = &corpus.narratives();
    let stories = corpus.stories.len() as u32;
    let fewest = (f64::from(stories) * TYPICAL).ceil().max(2.0) as u32;
    let (mut candidates, mut cast) = steps::find(corpus, fewest);

    // The commonest steps of the protagonist, then of the participants whose steps are told most often.
    candidates.sort_by_key(|candidate| (candidate.participant, Reverse(candidate.stories)));
    let mut roles: Vec<&[Candidate]> = candidates.chunk_by(|a, b| a.participant == b.participant).collect();
    for role in &mut roles {
        *role =
            &role[..role.len().min(if role[0].participant == PROTAGONIST { PROTAGONIST_STEPS } else { OTHER_STEPS })];
    }
    roles.sort_by_key(|role| {
        (role[0].participant != PROTAGONIST, Reverse(role.iter().map(|step| step.stories).sum::<u32>()))
    });
    roles.truncate(1 + OTHER_PARTICIPANTS);
    let participant = |role: &&[Candidate]| {
        let name = role[0].participant;
        Participant { name: name.into(), stories: cast.remove(name).unwrap_or_default() }
    };
    let participants = roles.iter().map(participant).collect();
    let chosen: Vec<(u32, &Candidate)> =
        (0..).zip(&roles).flat_map(|(at, role)| role.iter().map(move |step| (at, step))).collect();

    let (order, links) = order::arrange(&chosen.iter().map(|&(_, step)| step).collect::<Vec<_>>());
    let steps = order.into_iter().map(|at| chosen[at].1.describe(corpus, chosen[at].0)).collect();
    Script { stories, participants, steps, links }
}

/// `script` as a directed acyclic graph. Node i is step i.
pub fn script_graph(script: &Script) -> DiGraph<&ScriptStep, &ScriptLink> {
    let mut graph = DiGraph::new();
    let nodes: Vec<_> = script.steps.iter().map(|step| graph.add_node(step)).collect();
    for link in &script.links {
        graph.add_edge(nodes[link.from as usize], nodes[link.to as usize], link);
    }
    graph
}
