//! Shards, threads and the cache.

mod own_pattern;

use std::cell::Cell;
use std::fs;

use errand::cache::Cache;
use errand::pairs::Search;
use errand::{Context, Corpus, Error, Job, chains, conllu, corpus, merge, pairs};
use errand_artifacts::Shard;
use errand_source::Source;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const PLACES: [&str; 4] = ["bakery", "library", "market", "mill"];
const ACTIVITIES: [[&str; 2]; 3] = [["buy", "bread"], ["read", "books"], ["meet", "friends"]];

/// A trip or a stay, in words that are sometimes near-duplicates of another's.
type Sentence = (bool, usize, usize, u8);

fn raw(&(trip, place, activity, tail): &Sentence) -> String {
    let (place, [verb, noun]) = (PLACES[place], ACTIVITIES[activity]);
    match trip {
        true => format!("I went to the {place} to {verb} {noun} on day {tail} of the year.\n\n"),
        false => format!("We {verb} {noun} at the {place} on day {tail} of the year.\n\n"),
    }
}

fn parsed(&(trip, place, activity, tail): &Sentence) -> String {
    let (place, [verb, noun]) = (PLACES[place], ACTIVITIES[activity]);
    let words = match trip {
        true => format!(
            "I PRON 2 nsubj,go VERB 0 root,to ADP 4 case,{place} NOUN 2 obl,to PART 6 mark,{verb} VERB 2 advcl,{noun} NOUN 6 obj"
        ),
        false => format!("I PRON 2 nsubj,{verb} VERB 0 root,{noun} NOUN 2 obj,at ADP 5 case,{place} NOUN 2 obl"),
    } + &format!(",{tail} NUM 2 dep").repeat(5);
    let row = |(id, word): (u32, &str)| {
        let [form, upos, head, rel] = word.split(' ').collect::<Vec<_>>()[..] else { unreachable!() };
        format!("{id}\t{form}\t{form}\t{upos}\t_\t_\t{head}\t{rel}\t_\t_\n")
    };
    // The long comment makes a few dozen sentences fill several batches.
    let start = if tail % 2 == 0 { "# newdoc\n" } else { "" };
    format!("{start}# note = {}\n{}\n", "x".repeat(20_000), (1..).zip(words.split(',')).map(row).collect::<String>())
}

fn run(job: &Job, sources: &[Source], shard: Option<Shard>, threads: usize) -> Vec<u8> {
    let options = corpus::Options { shard, parser: Some(errand_testkit::parser_dir()), ..Default::default() };
    let (context, corpus) = (Context::default(), Corpus::of_sources(sources.to_vec(), options));
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| match job {
        Job::Pairs(settings) => pairs::mine(&context, &corpus, settings).unwrap().to_bytes().unwrap(),
        Job::Chains(settings) => chains::extract(&context, &corpus, settings.clone()).unwrap().to_bytes().unwrap(),
        Job::Annotate(labels) => {
            let mut text = Vec::new();
            conllu::annotate(&context, &corpus, *labels, &mut text).unwrap();
            text
        }
    })
}

fn merged(job: &Job, sources: &[Source], count: u32) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    for index in 1..=count {
        let shard = run(job, sources, Some(Shard { index, count }), 1 + index as usize % 3);
        fs::write(folder.path().join(format!("{}", count - index)), shard).unwrap();
    }
    let mut whole = Vec::new();
    merge::merge(&Context::default(), &[folder.path()], &mut whole).unwrap();
    whole
}

/// Some files, each raw text with the given probability.
fn sources(raw_share: f64) -> impl Strategy<Value = Vec<Source>> {
    let sentence = (any::<bool>(), 0..PLACES.len(), 0..ACTIVITIES.len(), 0..6u8);
    let file = (prop::bool::weighted(raw_share), prop::collection::vec(sentence, 1..40));
    prop::collection::vec(file, 1..7).prop_map(|files| {
        let source = |(number, (is_raw, sentences)): (usize, (bool, Vec<Sentence>))| {
            let text: String = sentences.iter().map(if is_raw { raw } else { parsed }).collect();
            Source::memory(&format!("file-{number}"), text.into_bytes())
        };
        files.into_iter().enumerate().map(source).collect()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(6), failure_persistence: None, max_shrink_iters: 8, ..Default::default() })]

    #[test]
    fn any_number_of_shards_or_threads_gives_the_same_bytes(sources in sources(0.25), shards in 1..6u32, threads in 2..6usize) {
        for job in [Job::Pairs(Default::default()), Job::Chains(Default::default()), Job::Annotate(Default::default())] {
            let one = run(&job, &sources, None, 1);
            prop_assert!(one == run(&job, &sources, None, threads), "{job:?} on {threads} threads");
            prop_assert!(one == merged(&job, &sources, shards), "{job:?} in {shards} shards");
        }
    }

    #[test]
    fn the_prefilter_and_two_rounds_of_shards_count_what_parsing_everything_does(sources in sources(0.9), shards in 1..4u32) {
        let pairs = |bytes: Vec<u8>| {
            errand_artifacts::Pairs { ledger: None, ..errand_artifacts::Stored::from_bytes(&bytes).unwrap().value }
        };
        let job = |search, locations| Job::Pairs(pairs::Settings { search, locations, ..Default::default() });
        let everything = pairs(run(&job(Search::Everything, None), &sources, None, 1));
        prop_assert_eq!(&pairs(run(&job(Search::Likely, None), &sources, None, 2)), &everything);
        let locations = pairs(merged(&job(Search::Locations, None), &sources, shards)).locations;
        prop_assert_eq!(&pairs(merged(&job(Search::Likely, Some(locations)), &sources, shards)), &everything);
    }
}

#[test]
fn an_output_is_remade_only_when_it_or_what_it_came_from_changes() {
    let folder = tempfile::tempdir().unwrap();
    let (input, made) = (folder.path().join("input"), Cell::new(0));
    let cache = Cache::new(folder.path().join("cache")).unwrap();
    let update = |content: &str, settings| {
        fs::write(&input, content).unwrap();
        let make = |path: &std::path::Path| {
            made.set(made.get() + 1);
            fs::write(path, "result").map_err(Error::Output)
        };
        (cache.update("output", &[&input], settings, make).unwrap().path, made.get())
    };
    assert_eq!([update("a", "x").1, update("a", "x").1, update("b", "x").1, update("b", "y").1], [1, 1, 2, 3]);
    fs::write(update("b", "y").0, "damage").unwrap();
    assert_eq!(update("b", "y").1, 4);
}
