//! `cargo xtask knowledge`: rebuilds the counts, rankings and tables of words that errand ships.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use errand::goals::RankerError;
use errand::knowledge::{self, Continuations, Ingredients};
use errand::{Corpus, pairs};
use errand_artifacts::{Artifact, AtomicFile, Pairs, Stored};
use errand_lexicon::WordNet;

use crate::experiment::{context, root};

/// The most bytes that the counts and rankings may take together.
const MAX_BYTES: usize = 4_000_000;

/// Rebuild the built-in knowledge from the Blog Authorship Corpus, WordNet and a language model
#[derive(clap::Args)]
pub struct Args {
    /// The raw corpus, one blog a file
    #[arg(long, value_name = "DIR", default_value = "data/blogs")]
    blogs: PathBuf,
    /// Start from the pairs that `errand pairs` made of it
    #[arg(long, value_name = "FILE", conflicts_with = "blogs")]
    pairs: Option<PathBuf>,
    /// WordNet 3.0's dict folder
    #[arg(long, value_name = "DIR", default_value = WordNet::DEFAULT_FOLDER)]
    wordnet: PathBuf,
    /// Keep the language model's output here, so that each place is computed once
    #[arg(long, value_name = "FILE", default_value = "target/continuations.tsv")]
    cache: PathBuf,
    /// Rebuild only the tables of words, which the rest depends on
    #[arg(long)]
    words: bool,
    /// Leave out the model-written reasons, and write the rankings to FILE in place of the built-in ones
    #[arg(long, value_name = "FILE", conflicts_with = "words")]
    without_model_written: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let context = context();
    if args.words {
        let tables = knowledge::word_tables(&context, &args.wordnet)?;
        AtomicFile::write(&root().join("crates/places/data/nouns.tsv"), tables.nouns)?;
        AtomicFile::write(&root().join("crates/places/data/related-words.tsv"), tables.related_words)?;
        eprintln!("wrote the tables of words; now rebuild the rest");
        return Ok(());
    }
    ensure!(cfg!(feature = "language-model"), "{NO_MODEL}");
    let pairs = match args.pairs {
        Some(path) => context.artifact::<Pairs>(&path)?,
        None => pairs::mine(&context, &Corpus::new(&[args.blogs], Default::default())?, &Default::default())?,
    };
    let ingredients = Ingredients {
        pairs,
        wordnet: &args.wordnet,
        language_model: &|places| continuations(places, &args.cache),
        model_written: args.without_model_written.is_none(),
        scripts: &errand::scripts::built_in(),
    };
    let built = knowledge::build(&context, ingredients)?;
    eprint!("{}", built.goals.provenance.funnel);
    if let Some(path) = &args.without_model_written {
        return Ok(built.goals.save(path)?);
    }

    let files = [("pairs", packed(&built.pairs)?), ("goals", packed(&built.goals)?)];
    let size: usize = files.iter().map(|(_, bytes)| bytes.len()).sum();
    ensure!(size <= MAX_BYTES, "the knowledge takes {size} bytes, and the limit is {MAX_BYTES}");
    for (name, bytes) in files {
        AtomicFile::write(&root().join(format!("crates/errand/knowledge/{name}.errand.zst")), bytes)?;
    }
    eprintln!("wrote {size} bytes; build errand again to include them");
    Ok(())
}

const NO_MODEL: &str =
    "this build has no language model; run `cargo run --release -p xtask --features language-model -- knowledge`";

#[cfg(feature = "language-model")]
fn continuations(
    places: &[(&str, Option<&str>)],
    cache: &Path,
) -> Result<BTreeMap<String, Continuations>, RankerError> {
    errand_language_model::continuations(places, cache, |left| eprintln!("language model: {left} places left"))
}

#[cfg(not(feature = "language-model"))]
fn continuations(_: &[(&str, Option<&str>)], _: &Path) -> Result<BTreeMap<String, Continuations>, RankerError> {
    Err(NO_MODEL.into())
}

fn packed<T: Artifact>(stored: &Stored<T>) -> Result<Vec<u8>> {
    Ok(zstd::encode_all(&stored.to_bytes()?[..], 19)?)
}
