//! What each kind of evidence does to a list.

use errand_artifacts::Gold;
use errand_artifacts::Pattern::{self, GoTo, InAt, MoveTo};
use errand_goal_acts::Ranking;
use errand_lexicon::Embedder;
use errand_places::ranker::{DefaultRanker, Parts, Weights, WeightsError};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{Row, Topics, gold, pairs, rank, ranked};

const TINY: [Row; 5] = [
    ("bakery", "buy bread", GoTo, 4),
    ("bakery", "wait", InAt, 1),
    ("cave", "hide gold", GoTo, 1),
    ("stall", "buy bread", GoTo, 1),
    ("stall", "haggle", MoveTo, 2),
];

#[test]
fn a_tiny_corpus_keeps_each_places_own_answer() {
    let pairs = pairs(&TINY);
    for embedder in [None, Some(&Topics(&[&["bakery", "bread"]]) as &dyn Embedder)] {
        let ranker = DefaultRanker::new(&pairs, embedder, Parts::default()).unwrap();
        for seeds in [Gold::default(), gold([("bakery", "buy bread"), ("moon", "collect rock")])] {
            assert_eq!(ranked(&ranker, &seeds, "cave")[0], "hide gold");
            assert_eq!(ranked(&ranker, &seeds, "bakery")[0], "buy bread");
            assert!(ranked(&ranker, &seeds, "moon").is_empty());
        }
    }
}

#[test]
fn evidence_is_borrowed_from_places_that_are_alike() {
    let pairs = pairs(&[&TINY[..], &[("grotto", "shiver", InAt, 1), ("pool", "swim", GoTo, 50)]].concat());
    let list =
        |embedder, parts, place| ranked(&DefaultRanker::new(&pairs, embedder, parts).unwrap(), &Gold::default(), place);
    let has = |list: Vec<String>, answer: &str| list.iter().any(|it| it == answer);
    assert!(has(list(None, Parts::default(), "bakery"), "haggle"));
    assert!(!has(list(None, Parts { similar_places: false, ..Parts::default() }, "bakery"), "haggle"));
    assert!(!has(list(None, Parts { further_patterns: false, ..Parts::default() }, "stall"), "haggle"));
    assert!(!has(list(None, Parts::default(), "grotto"), "hide gold"));

    let topics = Topics(&[&["cave", "grotto"]]);
    assert!(has(list(Some(&topics), Parts::default(), "grotto"), "hide gold"));
}

#[test]
fn seeds_teach_their_wording_to_other_places() {
    let names: Vec<_> = (0..30).map(|at| format!("shop{at}")).collect();
    let rows = names.iter().flat_map(|name| [(&**name, "buy food", GoTo, 6), (&**name, "purchase ration", GoTo, 2)]);
    let pairs = pairs(&rows.collect::<Vec<_>>());
    let ranker = DefaultRanker::new(&pairs, None, Parts::default()).unwrap();
    let seeds = gold(names[1..].iter().map(|name| (&**name, "purchase ration")));
    assert_eq!(ranked(&ranker, &Gold::default(), "shop0")[0], "buy food");
    assert_eq!(ranked(&ranker, &seeds, "shop0")[0], "purchase ration");
}

#[test]
fn fitted_weights_are_written_and_read_and_never_rank_a_place_by_its_own_label() {
    let names = ["bakery", "market", "shop", "stall"];
    let rows = names.map(|name| [(name, "buy bread", GoTo, 2), (name, "haggle", GoTo, 2)]);
    let pairs = pairs(rows.as_flattened());
    let lists = |answer| {
        let mut rankers = [DefaultRanker::new(&pairs, None, Parts::default()).unwrap()];
        let labels = gold([("bakery", "haggle"), ("market", answer), ("shop", "buy bread")]);
        let text = Weights::fit(&rankers, &labels).to_string();
        let weights: Weights = text.parse().unwrap();
        assert_eq!(weights.to_string(), text);
        rankers[0].set_weights(weights);
        rank(&rankers[0], &Gold::default(), &["market", "markets", "stall"], 2)
    };
    let (haggle, buy) = (lists("haggle"), lists("buy bread"));
    assert_eq!(haggle[..2], buy[..2]);
    let best = |lists: &[Ranking]| lists[2].activities[0].0.to_string();
    assert_eq!([best(&haggle), best(&buy)], ["haggle", "buy bread"]);
    assert_eq!("all\tverb\tword\teat\t1\nall\tverb\tfeature\tluck\t1".parse::<Weights>(), Err(WeightsError::Line(2)));
    assert_eq!("all\tverb\tfeature\tconstant\t1".parse::<Weights>(), Err(WeightsError::MissingFeature("seen_here")));
}

proptest! {
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_corpus_gives_ordered_lists_whatever_the_threads(
        rows in prop::collection::vec(
            ("[ab-]{1,3}", "(eat|row|zap)( fig| yam)?", 0..Pattern::ALL.len(), prop_oneof![0..4_u32, Just(u32::MAX)]),
            0..25,
        ),
        vectors: bool,
    ) {
        let rows: Vec<Row> = rows.iter().map(|(place, name, at, count)| (&**place, &**name, Pattern::ALL[*at], *count)).collect();
        let (pairs, seeds) = (pairs(&rows), gold([("a", "eat fig"), ("b", "row")]));
        let [one, three] = [1, 3].map(|threads| {
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
                let embedder = vectors.then_some(&Topics(&[&["a", "fig"]]) as &dyn Embedder);
                let places: Vec<_> = pairs.locations.iter().map(String::as_str).collect();
                rank(&DefaultRanker::new(&pairs, embedder, Parts::default()).unwrap(), &seeds, &places, 5)
            })
        });
        prop_assert_eq!(&one, &three);
        for (Ranking { activities: list, .. }, row) in one.iter().zip(pairs.rows()) {
            prop_assert!(list.len() <= 5 && list.is_sorted_by(|a, b| a.1 >= b.1 && a.0 != b.0));
            prop_assert!(list.iter().all(|it| (0.0..=1.0).contains(&it.1)));
            prop_assert!(!list.is_empty() || row.iter().all(|pair| pair.counts.total() == 0));
        }
    }
}
