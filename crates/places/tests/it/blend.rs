//! The ranking of the built-in knowledge.

use errand_artifacts::{Basis, RankedActivity};
use errand_places::blend::{Blend, Sources};

use crate::{activity, gold};

fn answers(scored: &[(&str, f64)]) -> Vec<RankedActivity> {
    scored.iter().map(|&(name, score)| RankedActivity::new(activity(name), score)).collect()
}

#[test]
fn the_source_that_agrees_with_the_labels_is_trusted() {
    let sources = Sources {
        ranker: answers(&[("swim", 0.8), ("sleep", 0.01)]),
        language_model: answers(&[("sleep", 0.8), ("swim", 0.01), ("a scrap", 0.1)]),
        plausible: vec![activity("sleep")],
        written: Vec::new(),
    };
    for label in ["swim", "sleep"] {
        let labels = gold([("lake", label)]);
        let blend = Blend::fit(std::slice::from_ref(&sources), &[(&sources, &labels.places[0]); 10]);
        let ranked = blend.rank(&sources);
        assert_eq!((ranked.len(), ranked[0].wording.as_str()), (2, label));
    }
}

#[test]
fn a_written_answer_says_so_and_keeps_its_wording() {
    let written = RankedActivity { wording: "wash clothes".into(), ..RankedActivity::new(activity("wash shirt"), 0.0) };
    let sources = Sources { ranker: answers(&[("wash shirt", 0.5)]), written: vec![written], ..Sources::default() };
    let ranked = Blend::fit(&[], &[]).rank(&sources);
    assert_eq!((ranked[0].wording.as_str(), ranked[0].basis()), ("wash clothes", Basis::ModelWritten));
}
