//! The default model against the unigram and the paper's tuned models, on each data set.

use std::path::{Path, PathBuf};

use anyhow::Result;
use errand::cloze::{self, DEVELOPMENT_STORIES, Fold, Model, Part, Scored};
use errand::load;
use errand_artifacts::Chains;
use errand_metrics::ranks::Metric;
use errand_narrative_chains::paper::{Conventions, Marginals, Tuned};
use errand_narrative_chains::{self as chains, Corpus};
use errand_report::Table;

use super::inscript::{InScript, subfolders, with_priors};
use super::not_run;
use crate::experiment::Experiment;

const CHOICE_SEED: Option<u64> = Some(1);

/// The paper's twelve tuned models; then, since NaChos's marginals often do better, the best model with those for
/// each metric.
fn tune_both(development: &[Fold]) -> Result<Vec<Tuned>> {
    let mut tuned = cloze::tune(development, Conventions::default())?.tuned();
    let nachos =
        cloze::tune(development, Conventions { marginals: Marginals::BothPositions, ..Conventions::default() })?;
    tuned.extend(Metric::PAPER.into_iter().filter_map(|metric| nachos.best(metric, |_| true)));
    Ok(tuned)
}

fn baselines(tuned: &[Tuned], folds: &[Fold], choice_seed: Option<u64>) -> Vec<Scored> {
    cloze::baselines(tuned, |settings| Model::Paper(*settings).score(folds, choice_seed))
}

pub fn default_row(name: &str, without: &[Part], folds: &[Fold], choice_seed: Option<u64>) -> Scored {
    Scored::contender(name, Model::Default(without.into()).score(folds, choice_seed))
}

/// InScript's stories, with their arguments and the prior; and the same tests after training on bare text.
pub fn stories(experiment: &Experiment, inscript: &InScript) -> Result<Vec<Table>> {
    let raw = inscript.raw_chain_files(experiment);
    let inputs: Vec<&Path> = inscript.inputs().into_iter().chain(raw.iter().flatten().map(PathBuf::as_path)).collect();
    experiment.tables("script-stories", &inputs, "", || {
        let folds = inscript.folds(&inscript.split.test);
        let mut rows = baselines(&tune_both(&inscript.folds(&inscript.split.dev))?, &folds, CHOICE_SEED);
        let best = rows.iter().map(|row| row.outcome.summary().mrr).fold(0.0, f64::max);
        rows.push(default_row("default", &[], &folds, CHOICE_SEED));
        rows.push(default_row("default, with the prior", &[], &with_priors(folds), CHOICE_SEED));
        let choices = cloze::choice_table("choice-stories", "Multiple-choice cloze on labelled stories", &inscript.head, &rows);
        let with_prior = rows[rows.len() - 1].outcome.clone();

        let title = "The default model on labelled stories";
        let mut ranks = cloze::rank_table("default-stories", title, &inscript.head, &rows);
        ranks.note(format!(
            "Trained on each scenario's training stories; the prior is those of the other scenarios. With it, the MRR is \
             {:.2} times that of the best baseline.",
            with_prior.summary().mrr / best
        ));
        let gold = Scored::baseline("default, from the stories' own annotation", with_prior);
        Ok(vec![ranks, from_raw_text(experiment, inscript, &raw, gold)?, choices])
    })
}

fn from_raw_text(
    experiment: &Experiment,
    inscript: &InScript,
    raw: &Result<Vec<PathBuf>>,
    gold: Scored,
) -> Result<Table> {
    let (id, title) = ("default-raw-text", "The default model trained on raw text");
    let files = match raw {
        Ok(files) => files,
        Err(error) => return Ok(not_run(id, title, &format!("{error:#}"))),
    };
    let mut trials = Vec::new();
    for (file, scenario) in files.iter().zip(&inscript.scenarios) {
        let mut tested: Chains = scenario.chains.clone();
        tested.stories.retain(|story| inscript.split.test.contains(&story.id));
        trials.push(chains::Experiment::from_stories(load::chains(&experiment.context, &[file])?.value, tested));
    }
    let folds = with_priors(trials.iter().map(|trial| Fold::new(trial.training(), trial.tests())).collect());
    let rows = [gold, default_row("default, from their raw text", &[], &folds, None)];
    let mut table = cloze::rank_table(id, title, &inscript.head, &rows);
    table.note(format!(
        "Both rows have the prior and the same tests. From raw text, {} answers are unseen and {:.1}% of the MRR is kept.",
        rows[1].outcome.unseen,
        100.0 * rows[1].outcome.summary().mrr / rows[0].outcome.summary().mrr
    ));
    Ok(table)
}

/// Each frozen scenario's training chains with its `part` of the tests: `dev` or `test`.
pub fn frozen_trials(experiment: &Experiment, folder: &Path, part: &str) -> Result<Vec<chains::Experiment>> {
    let trial = |(_, scenario): (String, PathBuf)| {
        let training = load::chains(&experiment.context, &[scenario.join("train.chains")])?.value;
        Ok(cloze::experiment(&experiment.context, training, &scenario.join(format!("{part}.cloze")), None)?)
    };
    subfolders(folder)?.into_iter().map(trial).collect()
}

pub fn folds_of(trials: &[chains::Experiment]) -> Result<Vec<Fold<'_>>> {
    Ok(trials.iter().map(Fold::of).collect::<Result<_, _>>()?)
}

pub const FROZEN: &str = "cloze/inscript";
pub const FROZEN_HEAD: &str =
    "a frozen extraction from InScript, as NaChos chain and cloze files (script-relevant events)";
pub const NO_FROZEN: &str = "the data has no cloze/inscript/SCENARIO/ with train.chains, dev.cloze and test.cloze; \
                             `errand export --format chains` and `--format cloze` write such files";

pub fn frozen(experiment: &Experiment) -> Result<Vec<Table>> {
    let (id, title) = ("default-frozen", "The default model on frozen cloze tests, from chains alone");
    let Some(folder) = experiment.find(FROZEN) else { return Ok(vec![not_run(id, title, NO_FROZEN)]) };
    experiment.tables("script-frozen", &[&folder], "", || {
        let (development, tests) =
            (frozen_trials(experiment, &folder, "dev")?, frozen_trials(experiment, &folder, "test")?);
        let folds = folds_of(&tests)?;
        let mut rows = baselines(&tune_both(&folds_of(&development)?)?, &folds, CHOICE_SEED);
        rows.push(default_row("default, without its preference for actions", &[Part::Actions], &folds, CHOICE_SEED));
        rows.push(default_row("default", &[], &folds, CHOICE_SEED));
        let head = experiment.ran_on(FROZEN_HEAD);
        let choices = cloze::choice_table("choice-frozen", "Multiple-choice cloze on the frozen tests", &head, &rows);
        Ok(vec![cloze::rank_table(id, title, &head, &rows), choices])
    })
}

pub fn gigaword(experiment: &Experiment) -> Result<Vec<Table>> {
    let (id, title) = ("default-gigaword", "The default model on news, with every tenth document held out");
    let Some(file) = experiment.find("cloze/gigaword/train.chains.gz") else {
        let why = "the data has no cloze/gigaword/train.chains.gz; it is sample_data/training_chains/sample_train.gz in \
                   github.com/rudinger/nachos";
        return Ok(vec![not_run(id, title, why)]);
    };
    experiment.tables("script-gigaword", &[&file], "", || {
        let chains = load::chains(&experiment.context, &[&file])?.value;
        let (tested, training) = Corpus::new(&chains).split(|story, _| story % 10 == 9);
        let tuned = cloze::tune(&[Fold::development(&training, DEVELOPMENT_STORIES)?], Conventions::default())?.tuned();
        let head =
            experiment.ran_on(format!("NaChos's sample of Gigaword ({} documents; every event)", chains.stories.len()));
        let mut table = every_event(id, title, &head, &tuned, &[Fold::new(training, tested.tests())]);
        table.note("The paper's models are tuned on ten of the training documents.");
        Ok(vec![table])
    })
}

pub fn dinners(experiment: &Experiment) -> Result<Vec<Table>> {
    let (id, title) = ("default-dinners", "The default model on Dinners from Hell, by leave-one-out");
    let Some(file) = experiment.find("restaurant/dinners-64.chains") else {
        let why =
            "the data has no restaurant/dinners-64.chains; `errand chains` prints such a file from a folder of stories";
        return Ok(vec![not_run(id, title, why)]);
    };
    experiment.tables("script-dinners", &[&file], "", || {
        let chains = load::chains(&experiment.context, &[&file])?.value;
        let all = Corpus::new(&chains);
        let head = experiment
            .ran_on(format!("a later scrape of Dinners from Hell ({} stories; every event)", all.stories.len()));
        let tuned = tune_both(&[Fold::development(&all, DEVELOPMENT_STORIES)?])?;
        let mut table = every_event(id, title, &head, &tuned, &Fold::by_story(&all)?);
        table.note("The paper's models are tuned on ten of the tested stories, which favours them.");
        Ok(vec![table])
    })
}

fn every_event(id: &str, title: &str, head: &str, tuned: &[Tuned], folds: &[Fold]) -> Table {
    let mut rows = baselines(tuned, folds, None);
    rows.push(default_row("default", &[], folds, None));
    cloze::rank_table(id, title, head, &rows)
}
