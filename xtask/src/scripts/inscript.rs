//! InScript in the data folder: each scenario's chains, and which stories are for training, development and test.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use errand::cloze::{self, Copies, Fold};
use errand::{Context, chains, load};
use errand_artifacts::{Chains, Document, Stored};
use errand_extract::chains::merge_prepositions;
use errand_narrative_chains::{Corpus, is_labelled};
use errand_report::Table;
use errand_source::Source;

use crate::experiment::Experiment;

pub struct InScript {
    pub scenarios: Vec<Scenario>,
    pub split: Split,
    /// The words for a table's head.
    pub head: String,
    /// The stories that were left out.
    pub copies: Copies,
    split_file: PathBuf,
}

pub struct Scenario {
    pub name: String,
    pub chains: Chains,
    folder: PathBuf,
    chain_file: PathBuf,
}

/// The names of the stories in each part.
#[derive(serde::Deserialize)]
pub struct Split {
    pub train: BTreeSet<String>,
    pub dev: BTreeSet<String>,
    pub test: BTreeSet<String>,
}

pub fn missing(id: &str, title: &str) -> Table {
    super::not_run(
        id,
        title,
        "the data has no inscript/corpus/ and inscript/split.json; `cargo xtask fetch` brings them",
    )
}

/// The folders in `folder`, by name.
pub fn subfolders(folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))? {
        let entry = entry?;
        if entry.path().is_dir() {
            found.push((entry.file_name().to_string_lossy().into(), entry.path()));
        }
    }
    found.sort();
    Ok(found)
}

/// The chains of `corpus` with InScript's roles, which name no preposition.
fn extract(context: &Context, corpus: &errand::Corpus) -> Result<Stored<Chains>> {
    let Stored { value, provenance } = chains::extract(context, corpus, chains::Settings::PAPER)?;
    Ok(Stored::new(merge_prepositions(value), provenance))
}

impl InScript {
    pub fn find(experiment: &Experiment) -> Result<Option<Self>> {
        let Some((corpus, split_file)) = experiment.find("inscript/corpus").zip(experiment.find("inscript/split.json"))
        else {
            return Ok(None);
        };
        let wrong = || format!("{} should list the names of the train, dev and test stories", split_file.display());
        let split = serde_json::from_slice(&fs::read(&split_file).with_context(wrong)?).with_context(wrong)?;
        let context = &experiment.context;
        let mut scenarios = Vec::new();
        for (name, folder) in subfolders(&corpus)? {
            let make = || extract(context, &errand::Corpus::new(&[&folder], Default::default())?);
            let chain_file = experiment.stage(&format!("chains.{name}"), &[&folder], "", make)?;
            scenarios.push(Scenario { chains: load::chains(context, &[&chain_file])?.value, name, folder, chain_file });
        }
        let mut all: Vec<&mut Chains> = scenarios.iter_mut().map(|scenario| &mut scenario.chains).collect();
        let copies = Copies { training: cloze::drop_copies(&mut all).iter().sum(), ..Copies::default() };
        let stories: usize = scenarios.iter().map(|scenario| scenario.chains.stories.len()).sum();
        let tested = match scenarios.iter().all(|scenario| is_labelled(&scenario.chains)) {
            true => "script-relevant events",
            false => "every event where there are no labels",
        };
        let source = if experiment.demonstration { "stories in InScript's format" } else { "InScript" };
        let head =
            experiment.ran_on(format!("{source} ({stories} stories in {} scenarios; {tested})", scenarios.len()));
        Ok((!scenarios.is_empty()).then_some(Self { scenarios, split, head, copies, split_file }))
    }

    pub fn chain_files(&self) -> impl Iterator<Item = (&str, &Path)> {
        self.scenarios.iter().map(|scenario| (scenario.name.as_str(), scenario.chain_file.as_path()))
    }

    /// The files that its tables depend on.
    pub fn inputs(&self) -> Vec<&Path> {
        self.chain_files().map(|(_, path)| path).chain([self.split_file.as_path()]).collect()
    }

    /// For each scenario, the stories in `names` and the rest.
    pub fn parts(&self, names: &BTreeSet<String>) -> (Vec<Corpus<'_>>, Vec<Corpus<'_>>) {
        self.scenarios.iter().map(|one| Corpus::new(&one.chains).split(|_, story| names.contains(&story.id))).unzip()
    }

    /// For each scenario, its training stories with the tests of the stories in `tested`.
    pub fn folds(&self, tested: &BTreeSet<String>) -> Vec<Fold<'_>> {
        let (training, tested) = (self.parts(&self.split.train).0, self.parts(tested).0);
        training.into_iter().zip(tested).map(|(training, tested)| Fold::new(training, tested.tests())).collect()
    }

    /// For each scenario, the chains that errand's parser and resolver find in the bare text of its training stories.
    pub fn raw_chain_files(&self, experiment: &Experiment) -> Result<Vec<PathBuf>> {
        let context = &experiment.context;
        let text = |story: &Document| {
            let sentences: Vec<String> = story.sentences.iter().map(|sentence| sentence.text()).collect();
            Source::memory(&format!("{}.txt", story.id), sentences.join(" ").into_bytes())
        };
        let stage = |Scenario { name, folder, .. }: &Scenario| {
            experiment.stage(&format!("raw-chains.{name}"), &[folder, &self.split_file], "", || {
                let stories = errand::Corpus::new(&[folder], Default::default())?.documents(context)?;
                let texts = stories.iter().filter(|story| self.split.train.contains(&story.id)).map(text).collect();
                extract(context, &errand::Corpus::of_sources(texts, Default::default()))
            })
        };
        self.scenarios.iter().map(stage).collect()
    }
}

/// Gives each fold the training stories of the others as its prior.
pub fn with_priors(mut folds: Vec<Fold<'_>>) -> Vec<Fold<'_>> {
    let training: Vec<_> = folds.iter().map(|fold| fold.training.clone()).collect();
    for (own, fold) in folds.iter_mut().enumerate() {
        fold.prior.extend(training[..own].iter().chain(&training[own + 1..]).cloned());
    }
    folds
}
