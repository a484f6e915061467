//! The scorer against the paper's equations written out, and the evaluation built on it.

use std::collections::HashMap;

use errand_metrics::ranks::Summary;
use errand_narrative_chains::paper::*;
use errand_narrative_chains::{Corpus, Experiment, Test};

use super::*;

/// Equations 1 to 5 over a full table of pairs.
struct Plain {
    pairs: HashMap<(u32, u32), f64>,
    settings: Settings,
}

impl Plain {
    fn new(training: &Corpus, settings: Settings) -> Self {
        let mut pairs = HashMap::new();
        for story in &training.stories {
            let longest = story.chains.iter().map(|chain| chain.events.len()).max().unwrap();
            let shortest = [0, 5, longest][settings.counting.chains as usize];
            for events in story.chains.iter().map(|chain| &chain.events).filter(|events| events.len() >= shortest) {
                for (i, j) in (0..events.len()).flat_map(|j| (0..j).map(move |i| (i, j))) {
                    if !matches!(settings.counting.skip, Skip::UpTo(n) if j - i - 1 > n.into()) {
                        *pairs.entry((events[i].kind, events[j].kind)).or_default() += 1.0;
                        if settings.method == Method::UnorderedPmi {
                            *pairs.entry((events[j].kind, events[i].kind)).or_default() += 1.0;
                        }
                    }
                }
            }
        }
        Self { pairs, settings }
    }

    /// pmi(a, b) or ln p(b | a).
    fn term(&self, a: u32, b: u32) -> f64 {
        let sum = |of: &dyn Fn(u32, u32) -> bool| self.pairs.iter().filter(|(p, _)| of(p.0, p.1)).map(|(_, n)| n).sum();
        let (first, second, all): (f64, f64, f64) = (sum(&|x, _| x == a), sum(&|_, y| y == b), sum(&|_, _| true));
        let count = self.pairs.get(&(a, b)).copied().filter(|&n| n >= self.settings.threshold.into()).unwrap_or(0.0);
        let ln = |x: f64| (x + 0.001).ln();
        let (pmi, least) = (ln(count) + ln(all) - ln(first) - ln(second), first.min(second));
        match (self.settings.method, self.settings.discount) {
            (Method::Bigram, false) => ln(count) - ln(first),
            (Method::Bigram, true) => ln((count - 0.9).max(0.0)) - ln(first),
            (_, false) => pmi,
            (_, true) => pmi * count / (count + 1.0) * least / (least + 1.0),
        }
    }

    fn rank(&self, training: &Corpus, test: &Test) -> f64 {
        let occurs =
            |story: &Story, e| story.chains.iter().flat_map(|chain| &chain.events).any(|event| event.kind == e);
        let documents = |e: u32| training.stories.iter().filter(|story| occurs(story, e)).count() as u32;
        let score = |e: u32| match documents(e) {
            0 => -2e6,
            n if n < self.settings.docmin => -1e6,
            _ if self.settings.method == Method::Unigram => training.frequencies()[e as usize].into(),
            _ => {
                let before = test.gap().before().iter().map(|other| self.term(other.kind, e));
                before.chain(test.gap().after().iter().map(|other| self.term(e, other.kind))).sum()
            }
        };
        let rivals = (0..training.chains.events.len() as u32).filter(|&e| e != test.answer() && documents(e) > 0);
        let own = score(test.answer());
        let ahead = |e| if (score(e) - own).abs() < 1e-9 { 0.5 } else { f64::from(score(e) > own) };
        1.0 + rivals.map(ahead).sum::<f64>()
    }
}

fn any_settings() -> impl Strategy<Value = Settings> {
    (0..4_usize, 0..4_u8, 0..3_usize, 1..3_u32, 1..4_u32, any::<bool>()).prop_map(
        |(method, skip, chains, threshold, docmin, discount)| {
            let skip = skip.checked_sub(1).map_or(Skip::All, Skip::UpTo);
            let method = [Method::Unigram, Method::UnorderedPmi, Method::OrderedPmi, Method::Bigram][method];
            let counting = Counting { skip, chains: ChainFilter::ALL[chains] };
            Settings { counting, threshold, docmin, discount, ..Settings::new(method) }
        },
    )
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn ranks_follow_the_equations(chains in any_chains(), settings in any_settings()) {
        let (held_out, training) = Corpus::new(&chains).split(|story, _| story == 0);
        let (tests, plain) = (held_out.tests(), Plain::new(&training, settings));
        let expected: Vec<f64> = tests.iter().map(|test| plain.rank(&training, test)).collect();
        prop_assert_eq!(Scorer::evaluate(&training, &settings, &tests), expected);
    }

    #[test]
    fn leave_one_out_equals_retraining(chains in any_chains(), settings in any_settings(), convention in 0..3_usize) {
        let naive = Conventions { marginals: Marginals::Occurrences, ..Conventions::NACHOS };
        let settings = Settings { conventions: [Conventions::default(), Conventions::NACHOS, naive][convention], ..settings };
        let corpus = Corpus::new(&chains);
        for story in 0..corpus.stories.len() {
            let found = leave_one_out(&corpus, &[story], &settings);
            let tests: Vec<_> = corpus.split(|at, _| at == story).0.tests().iter().map(Test::to_cloze).collect();
            let mut rest = chains.clone();
            rest.stories.remove(story);
            let fold = Experiment::from_cloze(rest, &tests);
            prop_assert_eq!(found.ranks, Scorer::evaluate(&fold.training(), &settings, &fold.tests()));
            prop_assert_eq!(found.unseen, errand_narrative_chains::unseen(&fold.training(), &fold.tests()));
        }
    }

    #[test]
    fn the_best_chain_is_the_best_of_all_triples(chains in any_chains()) {
        let (held_out, training) = Corpus::new(&chains).split(|story, _| story == 0);
        let (chain, settings) = (&held_out.stories[0].chains[0], Settings::new(Method::Bigram));
        let plain = Plain::new(&training, settings);
        let p = |i: usize, j: usize| {
            let pair = (chain.events[i].kind, chain.events[j].kind);
            if plain.pairs.contains_key(&pair) { plain.term(pair.0, pair.1).exp() } else { 0.0 }
        };
        let triples = (0..chain.events.len()).flat_map(|k| (0..k).flat_map(move |j| (0..j).map(move |i| (i, j, k))));
        let best = triples.map(|(i, j, k)| p(i, j) * p(j, k)).fold(0.0, f64::max);
        let found = best_chain(&training, &settings, chain).map_or(0.0, |BestChain { positions: [i, j, k], .. }| {
            assert!(i < j && j < k);
            p(i, j) * p(j, k)
        });
        prop_assert!((found - best).abs() <= 0.003 * best);
    }
}

proptest! {
    #![proptest_config(config(3))]

    #[test]
    fn each_cell_of_the_grid_equals_its_model_alone(chains in any_chains(), nachos: bool) {
        let (development, training) = Corpus::new(&chains).split(|story, _| story == 0);
        let tests = development.tests();
        let grid = Grid::search(&training, &tests, if nachos { Conventions::NACHOS } else { Conventions::default() });
        prop_assert_eq!((grid.cells.len(), grid.tuned().len()), (3150, 12));
        for (settings, summary) in grid.cells {
            prop_assert_eq!(summary, Summary::of(&Scorer::evaluate(&training, &settings, &tests)));
        }
    }
}

#[test]
fn every_event_of_a_chain_of_50_000_is_tested_under_skip_all() {
    let novel: Vec<String> = (0..50_000).map(|at| format!("e{}", at % 40)).collect();
    let chains = chains(&format!("{0}|{0}", novel.join(" ")));
    let corpus = Corpus::new(&chains);
    for method in [Method::UnorderedPmi, Method::OrderedPmi, Method::Bigram] {
        let found = leave_one_out(&corpus, &[0, 1], &Settings { discount: true, ..Settings::new(method) });
        assert!(found.stories == [50_000; 2] && found.ranks.iter().all(|rank| (1.0..=40.0).contains(rank)));
    }
    assert!(best_chain(&corpus, &Settings::new(Method::Bigram), &chains.stories[0].chains[0]).is_some());
}

#[test]
#[ignore = "needs ERRAND_DATA"]
fn the_frozen_items_give_figures_near_those_of_an_independent_numpy_program() {
    let experiments: Vec<_> = frozen("test");
    let rows = [
        (Method::Unigram, 0, 1, false, 92.3, 0.097),
        (Method::UnorderedPmi, 0, 5, true, 102.9, 0.132),
        (Method::OrderedPmi, 0, 5, true, 102.6, 0.159),
        (Method::Bigram, 3, 5, false, 99.0, 0.187),
        (Method::Bigram, 3, 5, true, 98.9, 0.197),
    ];
    for (method, skip, docmin, discount, avg_rank, mrr) in rows {
        let counting = Counting { skip: Skip::UpTo(skip), chains: ChainFilter::All };
        let conventions = Conventions { marginals: Marginals::BothPositions, ranking: Ranking::Full };
        let settings = Settings { counting, docmin, discount, conventions, ..Settings::new(method) };
        let ranks = experiments.iter().flat_map(|one| Scorer::evaluate(&one.training(), &settings, &one.tests()));
        let found = Summary::of(&ranks.collect::<Vec<_>>());
        // That program's details are not recorded, so the figures are only near.
        assert!((found.avg_rank - avg_rank).abs() < 1.5 && (found.mrr - mrr).abs() < 0.02, "{settings}: {found:?}");
    }
}
