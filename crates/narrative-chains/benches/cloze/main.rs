//! Training and ranking on synthetic stories of the size of one InScript scenario.

mod stories;

use criterion::Criterion;
use errand_narrative_chains::Corpus;
use errand_narrative_chains::paper::{Conventions, Grid, Method, Settings, leave_one_out};

fn main() {
    let chains = stories::stories();
    let (held_out, training) = Corpus::new(&chains).split(|story, _| story % 10 == 0);
    let tests = held_out.tests();
    let all: Vec<usize> = (0..training.stories.len()).collect();
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    criterion.bench_function("grid", |b| b.iter(|| Grid::search(&training, &tests, Conventions::default())));
    criterion
        .bench_function("leave-one-out", |b| b.iter(|| leave_one_out(&training, &all, &Settings::new(Method::Bigram))));
    criterion.final_summary();
}
