//! Finds the corpus, the gold answers and the vectors, and brings the pairs and the profile up to date.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use anyhow::Result;
use errand::corpus::{Corpus, Options};
use errand::goals::{self, Filters, Lexicon, Method, Vectors};
use errand::{load, pairs};
use errand_artifacts::Profile;
use errand_lexicon::WordNet;
use errand_report::Table;

use crate::experiment::Experiment;

/// The gold files that are preferred, in order, to the first in the folder.
const GOLD: [&str; 3] = ["gold/conceptnet-113.tsv", "gold/conceptnet-places.tsv", "gold/places.tsv"];

pub struct Data<'a> {
    pub experiment: &'a Experiment,
    pub pairs: PathBuf,
    pub profile: PathBuf,
    pub gold: PathBuf,
    vectors: Option<PathBuf>,
    wordnet: Option<PathBuf>,
    lexicon: OnceCell<Lexicon>,
}

impl<'a> Data<'a> {
    /// The data, or else a table that says what is missing.
    pub fn find(experiment: &'a Experiment) -> Result<Result<Self, Table>> {
        let first_in = |folder| {
            let files = errand_source::expand(&[experiment.find(folder)?]).ok()?;
            Some(files.first()?.path()?.to_owned())
        };
        let gold = GOLD.iter().find_map(|name| experiment.find(name)).or_else(|| first_in("gold"));
        let corpus = experiment.find("blogs").or_else(|| experiment.replacements.artifact("pairs"));
        let (Some(corpus), Some(gold)) = (&corpus, gold) else {
            let mut table = Table::new(
                "table-3",
                "Table 3: goal activities",
                experiment.data.display().to_string(),
                ["Method", "MRR_P"],
            );
            let what = if corpus.is_none() { "a corpus in blogs/" } else { "a table of answers in gold/" };
            table.missing("Every method", format!("the data folder needs {what}; `cargo xtask fetch` brings one"));
            return Ok(Err(table));
        };

        let context = &experiment.context;
        let pairs = experiment.stage("pairs", &[corpus], "", || {
            Ok(pairs::mine(context, &Corpus::new(&[corpus], Options::default())?, &pairs::Settings::default())?)
        })?;
        let profile = experiment.stage("profile", &[&pairs], "", || {
            Ok(goals::profile(load::pairs(context, &pairs)?, &Filters::default())?)
        })?;
        let debian = Some(PathBuf::from(WordNet::DEFAULT_FOLDER)).filter(|folder| folder.is_dir());
        let (vectors, wordnet) = (first_in("vectors"), experiment.wordnet.clone().or(debian));
        Ok(Ok(Self { experiment, pairs, profile, gold, vectors, wordnet, lexicon: OnceCell::new() }))
    }

    /// The files that learning depends on, and if `scoring`, those that scoring does too.
    pub fn inputs(&self, scoring: bool) -> Vec<&Path> {
        let for_scoring = [&self.gold].into_iter().chain(&self.wordnet).filter(|_| scoring);
        [&self.profile].into_iter().chain(&self.vectors).chain(for_scoring).map(PathBuf::as_path).collect()
    }

    pub fn lexicon(&self) -> Result<&Lexicon> {
        if let Some(lexicon) = self.lexicon.get() {
            return Ok(lexicon);
        }
        let (vectors, methods) = (self.vectors.clone().map_or(Vectors::MiniLm, Vectors::File), Method::all());
        let lexicon = Lexicon::load(&self.experiment.context, &vectors, self.wordnet.as_deref(), &methods)?;
        Ok(self.lexicon.get_or_init(|| lexicon))
    }

    /// The head of a table that ran on `profile` and the gold answers.
    pub fn head(&self, profile: &Profile) -> String {
        let replaced = self.experiment.replacements.stages().any(|stage| ["pairs", "profile"].contains(&stage));
        let corpus =
            if replaced { "your own counts".into() } else { self.experiment.data.join("blogs").display().to_string() };
        self.experiment.ran_on(format!("{corpus} ({}) with {}", size(profile), self.gold.display()))
    }

    /// The head of a table about the gold answers alone.
    pub fn gold_head(&self) -> String {
        self.experiment.ran_on(self.gold.display())
    }
}

pub fn size(profile: &Profile) -> String {
    format!("a matrix of {} places × {} activities", profile.kept.locations.len(), profile.kept.activities.len())
}
