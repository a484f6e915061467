//! `cargo xtask knowledge`: rebuilds the counts and rankings that errand ships.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context as _, Result, ensure};
use errand::goals::{self, Filters, Lexicon, Method, Settings, Vectors};
use errand::knowledge::MIN_BLOGS;
use errand::{Corpus, pairs};
use errand_artifacts::{Activity, Artifact, AtomicFile, Goals, Gold, Ledger, Pairs, PlaceGoals, Stored};

use crate::experiment::{context, root};

/// The most bytes that the shipped files may take together.
const MAX_BYTES: usize = 5_000_000;

/// Rebuild the built-in knowledge from the Blog Authorship Corpus
#[derive(clap::Args)]
pub struct Args {
    /// The raw corpus, one blog a file
    #[arg(long, value_name = "DIR", default_value = "data/blogs")]
    blogs: PathBuf,
    /// Start from the pairs that `errand pairs` made of it
    #[arg(long, value_name = "FILE", conflicts_with = "blogs")]
    pairs: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let context = context();
    let Stored { value: mut all, mut provenance } = match args.pairs {
        Some(path) => context.artifact::<Pairs>(&path)?,
        None => pairs::mine(&context, &Corpus::new(&[args.blogs], Default::default())?, &Default::default())?,
    };
    let widespread = widespread_activities(all.ledger.take().context("give the artifact of `errand pairs -o`")?);
    let mut common = all.filtered(|pair| pair.counts.files >= MIN_BLOGS);
    common.pairs.iter_mut().for_each(|pair| pair.samples.clear());
    let step = format!("pairs seen in at least {MIN_BLOGS} blogs");
    provenance.funnel.filter(step, common.pairs.len() as u64, all.pairs.len() as u64);
    let pairs = Stored::new(common, provenance);

    // No seeds, so that no label is in the rankings. Rare pairs inform the scores, but are then left out.
    let lexicon = Lexicon::load(&context, &Vectors::MiniLm, None, &[Method::Default])?;
    let at_common_places =
        all.filtered(|pair| pairs.value.locations.binary_search(&all.locations[pair.location as usize]).is_ok());
    let profile = goals::profile(Stored::new(at_common_places, pairs.provenance.clone()), &Filters::default())?;
    let settings = Settings::default().with_depth(3 * goals::DEPTH);
    let mut goals = goals::learn(&context, &profile, &Gold::default(), &lexicon, &Method::Default, settings)?;
    goals.value = Goals::new(
        &goals.value.places().map(|place| without_rare(place, &pairs.value, &widespread)).collect::<Vec<_>>(),
    );

    let files = [("pairs", packed(&pairs)?), ("goals", packed(&goals)?)];
    let size: usize = files.iter().map(|(_, bytes)| bytes.len()).sum();
    ensure!(size <= MAX_BYTES, "the knowledge takes {size} bytes, and the limit is {MAX_BYTES}");
    for (name, bytes) in files {
        AtomicFile::write(&root().join(format!("crates/errand/knowledge/{name}.errand.zst")), bytes)?;
    }
    eprintln!("{}wrote {size} bytes; build errand again to include them", goals.provenance.funnel);
    Ok(())
}

/// The activities that enough blogs state, at whatever places.
fn widespread_activities(ledger: Ledger) -> BTreeSet<Activity> {
    let mut blogs = vec![BTreeSet::new(); ledger.activities.len()];
    for sighting in &ledger.sightings {
        if let Some(activity) = sighting.activity {
            blogs[activity as usize].insert(&ledger.origins[sighting.origin as usize].file);
        }
    }
    let counted = ledger.activities.into_iter().zip(blogs);
    counted.filter(|(_, blogs)| blogs.len() >= MIN_BLOGS as usize).map(|(activity, _)| activity).collect()
}

/// Keeps the answers that are `common` pairs, and the inferred ones whose activity is `widespread`.
fn without_rare(mut place: PlaceGoals, common: &Pairs, widespread: &BTreeSet<Activity>) -> PlaceGoals {
    place.ranked.retain_mut(|answer| {
        answer.samples.clear();
        match common.get(&place.location, &answer.activity) {
            Some(pair) => {
                answer.counts = pair.counts;
                true
            }
            None => answer.counts.total() == 0 && widespread.contains(&answer.activity),
        }
    });
    place.ranked.truncate(goals::DEPTH);
    place
}

fn packed<T: Artifact>(stored: &Stored<T>) -> Result<Vec<u8>> {
    Ok(zstd::encode_all(&stored.to_bytes()?[..], 19)?)
}
