//! The default model against the unigram and the paper's tuned models, on each data set.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use errand::cloze::paper::{Conventions, Marginals, Tuned};
use errand::cloze::{
    self, Copies, Corpus, DEVELOPMENT_STORIES, Data, DefaultLearner, FOLDS, Files, Fold, Learner, Part, RowKind, Scored,
};
use errand::{Context, load};
use errand_artifacts::{Chains, ChainsBuilder};
use errand_metrics::ranks::Metric;
use errand_report::Table;

use super::inscript::{InScript, subfolders, with_priors};
use super::not_run;
use crate::experiment::Experiment;

const CHOICE_SEED: u64 = 1;

/// The row that makes the comparison equal.
const EQUAL_INPUTS: &str = "default, given only what the paper's models get";
const EQUAL_INPUTS_NOTE: &str = "The paper's models get the events of the gap's chain and nothing else. Given only \
                                 that, the default has no story, arguments, scenarios or list of background verbs.";

/// The paper's twelve tuned models; then, since NaChos's marginals often do better, the best model with those for
/// each metric.
fn tune_both(context: &Context, development: &[Fold]) -> Result<Vec<Tuned>> {
    let mut tuned = cloze::tune(context, development, Conventions::default())?.tuned();
    let conventions = Conventions { marginals: Marginals::BothPositions, ..Conventions::default() };
    let nachos = cloze::tune(context, development, conventions)?;
    tuned.extend(Metric::PAPER.into_iter().filter_map(|metric| nachos.best(metric, |_| true)));
    Ok(tuned)
}

fn baselines(context: &Context, tuned: &[Tuned], folds: &[Fold]) -> Vec<Scored> {
    cloze::baselines(context, tuned, |settings| settings.cross_validate(folds, &|| ()))
}

pub fn default_row(context: &Context, name: &str, without: &[Part], folds: &[Fold]) -> Scored {
    Scored::run(context, &DefaultLearner { without: without.into() }, RowKind::Contender, folds).named(name)
}

/// InScript's stories, with their arguments and the prior; and the same tests after training on bare text.
pub fn stories(experiment: &Experiment, inscript: &InScript) -> Result<Vec<Table>> {
    let context = &experiment.context;
    let raw = inscript.raw_chain_files(experiment);
    let inputs: Vec<&Path> = inscript.inputs().into_iter().chain(raw.iter().flatten().map(PathBuf::as_path)).collect();
    experiment.tables("script-stories", &inputs, "", || {
        let mut folds = inscript.folds(&inscript.split.test);
        Fold::draw_choices(&mut folds, CHOICE_SEED);
        let mut rows = baselines(context, &tune_both(context, &inscript.folds(&inscript.split.dev))?, &folds);
        let best = rows.iter().map(|row| row.outcome.summary().mrr).fold(0.0, f64::max);
        let equal = default_row(context, EQUAL_INPUTS, &Part::BEYOND_THE_PAPER, &folds);
        let whole = default_row(context, "default", &[], &folds);
        let with_prior = default_row(context, "default, with the prior", &[], &with_priors(folds));
        let gain = |row: &Scored| row.outcome.summary().mrr / best;
        let note = format!(
            "Trained on each scenario's training stories; the prior is those of the other scenarios. The default's MRR \
             is {:.2} times that of the best baseline on equal inputs, and {:.2} times with all that it reads.",
            gain(&equal),
            gain(&whole)
        );
        let mixed = mixed_stories(context, inscript, whole.clone());
        rows.extend([equal, whole, with_prior.clone()]);

        let (scores, head) = (cloze::compare(&rows), &inscript.head);
        let choices = cloze::choice_table("choice-stories", "Multiple-choice cloze on labelled stories", head, &scores);
        let mut ranks = cloze::rank_table("default-stories", "The default model on labelled stories", head, &scores);
        ranks.notes.extend([note, EQUAL_INPUTS_NOTE.into(), inscript.copies.to_string()]);
        let gold = Scored { kind: RowKind::Baseline, ..with_prior.named("default, from the stories' own annotation") };
        Ok(vec![ranks, mixed, from_raw_text(experiment, inscript, &raw, gold)?, choices])
    })
}

/// The same tests after training on the stories of all scenarios in one pile.
fn mixed_stories(context: &Context, inscript: &InScript, sorted: Scored) -> Table {
    let mut builder = ChainsBuilder::default();
    for scenario in &inscript.scenarios {
        builder.append(scenario.chains.clone());
    }
    let chains = builder.finish();
    let part = |names: &BTreeSet<String>| Corpus::new(&chains).split(|_, story| names.contains(&story.id)).0;
    // `distinct` also shuffles, so the order of the training stories says nothing of their scenarios.
    let folds = [Fold::new(part(&inscript.split.train).distinct(), part(&inscript.split.test).tests())];
    let rows = [
        Scored { kind: RowKind::Baseline, ..sorted.named("default, on stories sorted by scenario") },
        default_row(context, "default, on mixed stories", &[], &folds),
        default_row(context, "default, on mixed stories, without finding scenarios", &[Part::Scenarios], &folds),
    ];
    let title = "The default model on mixed stories";
    let mut table = cloze::rank_table("default-mixed", title, &inscript.head, &cloze::compare(&rows));
    table.note(format!(
        "All rows have the same tests. On mixed stories the MRR is {:.1}% of that on sorted ones. The events of every \
         scenario are then candidates, so only {} answers are unseen, but a rare answer ranks lower.",
        100.0 * rows[1].outcome.summary().mrr / rows[0].outcome.summary().mrr,
        rows[1].outcome.unseen
    ));
    table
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
        let mut training = load::chains(&experiment.context, &[file])?.value;
        cloze::drop_copies(&mut [&mut tested, &mut training]);
        trials.push(errand_narrative_chains::Experiment::from_stories(training, tested));
    }
    let folds = with_priors(trials.iter().map(|trial| Fold::new(trial.training(), trial.tests())).collect());
    let rows = [gold, default_row(&experiment.context, "default, from their raw text", &[], &folds)];
    let mut table = cloze::rank_table(id, title, &inscript.head, &cloze::compare(&rows));
    table.note(format!(
        "Both rows have the prior and the same tests. From raw text, {} answers are unseen and {:.1}% of the MRR is kept.",
        rows[1].outcome.unseen,
        100.0 * rows[1].outcome.summary().mrr / rows[0].outcome.summary().mrr
    ));
    Ok(table)
}

/// Each frozen scenario's training chains with its `part` of the tests: `dev` or `test`.
pub fn frozen_data(context: &Context, folder: &Path, part: &str) -> Result<Vec<Data>> {
    let read = |(_, scenario): (String, PathBuf)| {
        let (train, tests) = (scenario.join("train.chains"), scenario.join(format!("{part}.cloze")));
        Ok(Data::read(context, &Files { train: vec![train], tests: Some(tests), ..Files::default() })?)
    };
    subfolders(folder)?.into_iter().map(read).collect()
}

pub fn folds_of(scenarios: &[Data]) -> Result<Vec<Fold<'_>>> {
    Ok(scenarios.iter().map(|data| data.folds(FOLDS)).collect::<Result<Vec<_>, _>>()?.concat())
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
        let context = &experiment.context;
        let (development, tests) = (frozen_data(context, &folder, "dev")?, frozen_data(context, &folder, "test")?);
        let mut folds = folds_of(&tests)?;
        Fold::draw_choices(&mut folds, CHOICE_SEED);
        let mut rows = baselines(context, &tune_both(context, &folds_of(&development)?)?, &folds);
        rows.push(default_row(context, EQUAL_INPUTS, &Part::BEYOND_THE_PAPER, &folds));
        rows.push(default_row(context, "default", &[], &folds));
        let (scores, head) = (cloze::compare(&rows), experiment.ran_on(FROZEN_HEAD));
        let choices = cloze::choice_table("choice-frozen", "Multiple-choice cloze on the frozen tests", &head, &scores);
        let mut ranks = cloze::rank_table(id, title, &head, &scores);
        ranks.note("These files hold only chains, so the two defaults differ only in the list of background verbs.");
        Ok(vec![ranks, choices])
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
        let context = &experiment.context;
        let (chains, copies) = distinct_stories(context, &file)?;
        let (tested, training) = Corpus::new(&chains).split(|story, _| story % 10 == 9);
        let development = Fold::development(&training, DEVELOPMENT_STORIES)?;
        let tuned = cloze::tune(context, &[development], Conventions::default())?.tuned();
        let folds = [Fold::new(training, tested.tests())];
        let mut rows = baselines(context, &tuned, &folds);
        rows.push(default_row(context, "default", &[], &folds));
        let documents = chains.stories.len();
        let head =
            experiment.ran_on(format!("NaChos's sample of Gigaword ({documents} distinct documents; every event)"));
        let mut table = cloze::rank_table(id, title, &head, &cloze::compare(&rows));
        table.note(copies.to_string());
        table.note("The paper's models are tuned on ten of the training documents.");
        Ok(vec![table])
    })
}

pub fn dinners(experiment: &Experiment) -> Result<Vec<Table>> {
    let (id, title) = ("default-dinners", "The default model on Dinners from Hell, in ten folds");
    let Some(file) = experiment.find("restaurant/dinners-64.chains") else {
        let why =
            "the data has no restaurant/dinners-64.chains; `errand chains` prints such a file from a folder of stories";
        return Ok(vec![not_run(id, title, why)]);
    };
    experiment.tables("script-dinners", &[&file], "", || {
        let context = &experiment.context;
        let (chains, copies) = distinct_stories(context, &file)?;
        let all = Corpus::new(&chains);
        let tuned = tune_both(context, &[Fold::development(&all, DEVELOPMENT_STORIES)?])?;
        let folds = Fold::cross_validation(&all, FOLDS)?;
        let mut rows = baselines(context, &tuned, &folds);
        rows.push(default_row(context, "default", &[], &folds));
        let stories = chains.stories.len();
        let head =
            experiment.ran_on(format!("a later scrape of Dinners from Hell ({stories} distinct stories; every event)"));
        let mut table = cloze::rank_table(id, title, &head, &cloze::compare(&rows));
        table.note(copies.to_string());
        table.note("The paper's models are tuned on ten of the tested stories, which favours them.");
        Ok(vec![table])
    })
}

fn distinct_stories(context: &Context, file: &Path) -> Result<(Chains, Copies)> {
    let mut chains = load::chains(context, &[file])?.value;
    let copies = Copies { training: cloze::drop_copies(&mut [&mut chains])[0], ..Copies::default() };
    Ok((chains, copies))
}
