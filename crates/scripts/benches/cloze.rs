//! Training and ranking on synthetic stories of the size of one InScript scenario.

#[path = "../../narrative-chains/benches/cloze/stories.rs"]
mod stories;

use criterion::Criterion;
use errand_narrative_chains::{Corpus, ranks};
use errand_scripts::cloze::Ranker;

fn main() {
    let chains = stories::stories();
    let (held_out, training) = Corpus::new(&chains).split(|story, _| story % 10 == 0);
    let (tests, ranker) = (held_out.tests(), Ranker::train(&training, &[]));
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    criterion.bench_function("default/train", |b| b.iter(|| Ranker::train(&training, &[])));
    criterion.bench_function("default/rank", |b| b.iter(|| ranks(&ranker, &training, &tests)));
    criterion.final_summary();
}
