//! One split of the cross-validation on random counts of the paper's size.
#![allow(missing_docs)]

#[path = "../tests/paper/support.rs"]
mod support;

use criterion::{Criterion, criterion_group, criterion_main};
use errand_goal_acts::{CrossValidation, Method, Rankers, Resources, Settings, Splits};

fn rankers(criterion: &mut Criterion) {
    let (profile, gold) = support::random(451, 5143, 250_000);
    let validation = CrossValidation::new(gold.iter().take(200).collect(), Splits { count: 1, ..Splits::default() });
    let mut group = criterion.benchmark_group("one split");
    group.sample_size(10);
    for method in Method::all().filter(|method| ["pmi", "ap", "ap-l"].contains(&&*method.name())) {
        let rank =
            || Rankers::new(&profile, Resources::default(), Settings::default(), validation.questions()).rank(method);
        group.bench_function(method.name(), |bencher| bencher.iter(rank));
    }
}

criterion_group!(benches, rankers);
criterion_main!(benches);
