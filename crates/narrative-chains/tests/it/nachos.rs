//! NaChos's own output, and its faults that are not copied.

use errand_formats::nachos::{read_chains, read_cloze};
use errand_narrative_chains::paper::*;
use errand_narrative_chains::{Experiment, NachosModel, unseen};
use errand_source::Source;

use super::*;

fn nachos(method: Method) -> Settings {
    Settings { discount: true, conventions: Conventions::NACHOS, ..Settings::new(method) }
}

#[test]
fn uuid_lines_are_no_events_and_an_unseen_answer_ranks_last() {
    let file = |content: &str| text(Source::memory("case", content.as_bytes()));
    let training = "### note\n<DOCNAME>a\n<UUID>0000-aaaa\nsit->nsubj order->nsubj \nnap->nsubj \nhum->nsubj \n\
                    wave->nsubj \nsay->nsubj:ccomp \n\n";
    let training = read_chains(&mut file(training)).unwrap();
    assert_eq!(training.events.len(), 6);
    let tests =
        read_cloze(&mut file("<TEST>\n<ANSWER> juggle->nsubj\n<INSERT_INDEX> 1\n<CLOZE> sit->nsubj\n")).unwrap();
    let experiment = Experiment::from_cloze(training, &tests);
    let (training, tests) = (experiment.training(), experiment.tests());
    assert_eq!(unseen(&training, &tests), 1);
    for method in [Method::Unigram, Method::UnorderedPmi, Method::OrderedPmi, Method::Bigram] {
        assert_eq!(Scorer::evaluate(&training, &Settings::new(method), &tests), [7.0]);
    }
}

#[test]
fn dropping_other_roles_moves_the_gap() {
    let model = NachosModel {
        chains: chains("sit x->prep order eat | order eat pay"),
        settings: Settings {
            counting: Counting { skip: Skip::UpTo(0), ..<_>::default() },
            ..nachos(Method::OrderedPmi)
        },
        subjects_and_objects: true,
    };
    let table = model.evaluate(["x->prep [sit] order", "sit [x->prep]", "x->prep [sit]"].map(cloze).into());
    // With the gap left after `order`, `eat` would win.
    assert_eq!((table.lengths, table.ranks), (vec![1], vec![1.0]));
}

#[test]
#[ignore = "needs ERRAND_DATA"]
fn gigaword_tables_equal_those_of_nachos() {
    let (chains, tests) = (data_chains("cloze/gigaword/train.chains.gz"), data_cloze("cloze/gigaword/test.cloze"));
    let bigram = Settings { docmin: 5, ..nachos(Method::Bigram) };
    for (settings, file) in [(nachos(Method::OrderedPmi), "default"), (bigram, "bigram-docmin5")] {
        let table =
            NachosModel { chains: chains.clone(), settings, subjects_and_objects: false }.evaluate(tests.clone());
        let expected = std::fs::read_to_string(data(&format!("cloze/gigaword/nachos-{file}.txt"))).unwrap();
        assert_eq!(table.to_string(), expected);
    }
}

#[test]
#[ignore = "needs ERRAND_DATA"]
fn every_rank_equals_that_of_nachos_under_the_settings_of_figure_3() {
    use Method::*;
    let rows = [
        (UnorderedPmi, "0", 1, 3, "all", true),
        (UnorderedPmi, "1", 3, 5, "long", false),
        (UnorderedPmi, "1", 5, 4, "longest", true),
        (OrderedPmi, "0", 1, 3, "all", true),
        (OrderedPmi, "3", 5, 5, "long", false),
        (OrderedPmi, "0", 3, 4, "longest", true),
        (Bigram, "all", 1, 3, "all", false),
        (Bigram, "3", 5, 5, "long", false),
        (Bigram, "all", 1, 5, "all", false),
        (Bigram, "all", 1, 3, "all", true),
        (Bigram, "3", 5, 5, "long", true),
        (Bigram, "all", 1, 5, "all", true),
    ];
    for scenario in ["grocery", "library"] {
        let file = |name: &str| format!("cloze/inscript/{scenario}/{name}");
        let (chains, tests) = (data_chains(&file("train.chains")), data_cloze(&file("test.cloze")));
        let expected = std::fs::read_to_string(data(&file("nachos-ranks.tsv"))).unwrap();
        let column = |at: usize| -> Vec<f64> {
            expected.lines().skip(1).map(|line| line.split('\t').nth(at).unwrap().parse().unwrap()).collect()
        };
        let mut split_ties = 0;
        for (row, (method, skip, threshold, docmin, filter, discount)) in rows.into_iter().enumerate() {
            let counting = Counting { skip: skip.parse().unwrap(), chains: filter.parse().unwrap() };
            let settings = Settings { counting, threshold, docmin, discount, ..nachos(method) };
            let model = NachosModel { chains: chains.clone(), settings, subjects_and_objects: false };
            let table = model.evaluate(tests.clone());
            assert_eq!(table.baseline, column(2));
            for (ours, theirs) in table.ranks.iter().zip(column(3 + row)).filter(|(ours, theirs)| *ours != theirs) {
                assert!((ours - theirs).abs() <= 2.0, "{scenario}, row {}: {ours} is not {theirs}", row + 1);
                split_ties += 1;
            }
        }
        println!("{scenario}: {split_ties} of {} ranks differ", 13 * tests.len());
        assert!(split_ties * 200 <= 13 * tests.len());
    }
}
