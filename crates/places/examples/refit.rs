//! Fits the default ranker's weights to its model-labelled places.
//!
//! ```text
//! cargo run --release -p errand-places --example refit -- PAIRS [VECTORS]... > weights.tsv
//! ```
//!
//! The weights suit every one of the vector files, or no vectors if none is given. Cross-validated scores on the
//! labelled places go to standard error.

use std::error::Error;

use errand_artifacts::{Pairs, Stored};
use errand_goal_acts::Question;
use errand_lexicon::{Embedder, VectorFile, respell};
use errand_metrics::matching::{DEPTH, Scores};
use errand_places::ranker::{DefaultRanker, Parts, Weights, labelled_places};
use errand_source::Source;

fn main() -> Result<(), Box<dyn Error>> {
    let mut paths = std::env::args_os().skip(1);
    let pairs = Stored::<Pairs>::load(paths.next().ok_or("usage: refit PAIRS [VECTORS]...")?.as_ref())?.value;
    let files: Vec<_> = paths.map(|path| VectorFile(Source::new(path))).collect();
    let embedders = files.iter().map(|file| Some(file as &dyn Embedder)).chain(files.is_empty().then_some(None));
    let rankers = embedders.map(|embedder| DefaultRanker::new(&pairs, embedder, Parts::default()));
    let mut rankers = rankers.collect::<Result<Vec<_>, _>>()?;

    let mut labels = labelled_places();
    respell(&mut labels, &pairs);
    labels.places.retain(|place| !rankers[0].spellings(&place.location).is_empty());
    let weights = Weights::fit(&rankers, &labels);
    print!("{weights}");

    let places: Vec<_> = labels.places.iter().map(|place| place.location.as_str()).collect();
    for ranker in &mut rankers {
        ranker.set_weights(weights.clone());
        let rankings = ranker.rank(&Question { seeds: Vec::new(), places: places.clone() }, DEPTH);
        let scores = rankings.iter().zip(&labels.places).map(|(ranking, place)| ranking.scores(place));
        let Scores { mrr_e, mrr_p, .. } = Scores::mean(scores);
        eprintln!("{} places, each ranked by the other half: MRR_E {mrr_e:.3}, MRR_P {mrr_p:.3}", places.len());
    }
    Ok(())
}
