//! The induced script.

#[path = "../../../narrative-chains/tests/it/support.rs"]
mod support;

use errand_artifacts::Script;
use errand_narrative_chains::Corpus;
use errand_scripts::{induce, script_graph};
use petgraph::algo::{has_path_connecting, is_cyclic_directed};
use petgraph::graph::NodeIndex;
use proptest::prelude::*;

use self::support::*;

fn script(stories: &str) -> Script {
    induce(&Corpus::new(&chains(&format!("{stories}|{stories}"))))
}

fn labels(script: &Script, participant: u32) -> Vec<&str> {
    script.steps_of(participant).map(|(_, step)| step.label.as_str()).collect()
}

#[test]
fn stories_that_tell_different_stretches_give_one_order() {
    // By position alone, arriving would be last and ordering first.
    let script = script("book drive arrive | book arrive | arrive order | order eat pay | order eat");
    assert_eq!(labels(&script, 0), ["book", "drive", "arrive", "order", "eat", "pay"]);
    let links: Vec<_> = script.links.iter().map(|link| (link.from, link.to)).collect();
    assert_eq!(links, [(0, 1), (1, 2), (2, 3), (3, 4), (4, 5)]);
}

#[test]
fn steps_have_participants_objects_and_evidence() {
    let script = script("we: want order+soup have+pizza have+room, waiter: bring+soup tip->dobj, he: wave nod");
    assert!(
        script.participants.iter().map(|one| (one.name.as_str(), one.stories)).eq([("protagonist", 2), ("waiter", 2)])
    );
    assert_eq!(labels(&script, 0), ["order", "have pizza", "have room"]);
    assert_eq!(labels(&script, 1), ["bring", "tip _"]);
    let order = &script.steps[0];
    assert_eq!(order.objects, [("soup".into(), 2)]);
    assert!(order.evidence.iter().map(|sentence| (sentence.line, sentence.text.as_str())).eq([(2, "order+soup"); 2]));
}

#[test]
fn one_story_has_no_script() {
    assert_eq!(induce(&Corpus::new(&chains("sit eat sit eat"))), Script { stories: 1, ..Script::default() });
}

proptest! {
    #![proptest_config(config(64))]

    #[test]
    fn the_graph_is_acyclic_and_has_no_implied_link(chains in any_chains()) {
        let script = induce(&Corpus::new(&chains));
        prop_assert_eq!(script.validate(), Ok(()));
        let graph = script_graph(&script);
        prop_assert!(!is_cyclic_directed(&graph));
        for (edge, link) in graph.edge_indices().zip(&script.links) {
            let mut rest = graph.clone();
            rest.remove_edge(edge);
            let [from, to] = [link.from, link.to].map(NodeIndex::from);
            prop_assert!(!has_path_connecting(&rest, from, to, None));
        }
    }
}
