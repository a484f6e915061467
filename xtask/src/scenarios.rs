//! Scenarios, steps, roles and order against people's labels, and the programs that make what errand ships of them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail};
use errand::goals::Vectors;
use errand::scripts::labelled::{self, Examples, LabelledStory, Scores};
use errand::scripts::{self, Encoder, OpenVectors, Scenarios};
use errand::{Context, Corpus, chains};
use errand_artifacts::{AtomicFile, Chains};
use errand_report::{Cell, Table};
use errand_source::{Source, UTF_8};

use crate::experiment::{self, Experiment};

/// The sets that are scored, where the data has them. The first is the fixtures'.
const SETS: [&str; 4] = ["everyday", "everyday-dev", "everyday-test", "labelled-test"];

/// Cross-validation leaves out every fifth scenario, and learns each of its scripts from this many stories.
const FOLDS: usize = 5;
const STORIES_A_SCRIPT: usize = 15;

const COLUMNS: [&str; 7] = ["Stories", "Setting", "Scenarios found", "Scenarios", "Steps", "Roles", "Order"];

/// A set of stories with people's labels.
struct Set {
    labels: Vec<LabelledStory>,
    chains: Chains,
}

impl Set {
    fn read(context: &Context, path: &Path) -> Result<Self> {
        let records = Source::new(path).open()?.text(UTF_8).read_all()?;
        let labels = records.lines().map(serde_json::from_str).collect::<Result<_, _>>();
        let chains = chains::extract(context, &Corpus::new(&[path], Default::default())?, Default::default())?.value;
        Ok(Self { labels: labels.with_context(|| path.display().to_string())?, chains })
    }
}

fn find(data: &Path, name: &str) -> Option<PathBuf> {
    ["jsonl.zst", "jsonl"]
        .iter()
        .map(|extension| data.join(format!("stories/{name}.{extension}")))
        .find(|path| path.exists())
}

pub fn reproduce(experiment: &Experiment) -> Result<Vec<Table>> {
    table(experiment, "scenarios", "Scenarios and scripts from mixed stories", || {
        Ok(vec![("default", Default::default())])
    })
}

pub fn ablate(experiment: &Experiment) -> Result<Vec<Table>> {
    table(experiment, "scenario-parts", "What each part adds to scenarios and scripts", || {
        let embedder = Vectors::MiniLm.open(&experiment.context)?.context("the default vectors are missing")?;
        let with_vectors = |vectors| scripts::Settings { vectors, ..Default::default() };
        let with_scenarios = |scenarios| scripts::Settings { scenarios, ..Default::default() };
        Ok(vec![
            ("default", Default::default()),
            ("people's scenarios (--by)", with_scenarios(Scenarios::ByField("scenario".into()))),
            ("no scenarios (--one-scenario)", with_scenarios(Scenarios::One)),
            ("vectors of lemmas, no classifiers", with_vectors(Vectors::Own { name: "lemmas".into(), embedder })),
            ("no vectors (--no-vectors)", with_vectors(Vectors::None)),
        ])
    })
}

fn table(
    experiment: &Experiment,
    id: &str,
    title: &str,
    settings: impl FnOnce() -> Result<Vec<(&'static str, scripts::Settings)>>,
) -> Result<Vec<Table>> {
    let sets: Vec<(&str, PathBuf)> =
        SETS.into_iter().filter_map(|name| Some((name, find(&experiment.data, name)?))).collect();
    let mut table = Table::new(id, title, experiment.ran_on("short stories, mixed"), COLUMNS);
    if sets.is_empty() {
        table.missing("all", "it needs stories/ in the data; run `cargo xtask fetch stories`");
        return Ok(vec![table]);
    }
    let inputs: Vec<&Path> = sets.iter().map(|(_, path)| path.as_path()).collect();
    experiment.tables(id, &inputs, "", || {
        let settings = settings()?;
        for (name, path) in &sets {
            let set = Set::read(&experiment.context, path)?;
            for (setting, settings) in &settings {
                let found = scripts::find(&experiment.context, &set.chains, settings)?;
                let Scores { scenarios, steps, roles, order } = labelled::score(&set.labels, &found.readings);
                let has_events = set.labels.iter().any(|story| !story.events.is_empty());
                let of_mentions = [steps.f1, roles.f1, order].map(|it| if has_events { Cell::number(it, 3) } else { Cell::Empty });
                let first = [(*name).into(), (*setting).into(), Cell::number(found.scripts.len() as f64, 0)];
                table.row(first.into_iter().chain([Cell::number(scenarios, 3)]).chain(of_mentions));
            }
        }
        table.note(
            "Scenarios is B-cubed F1. Steps and Roles are F1 over mentions, after the best pairing with people's types. \
             Order is the share of the pairs that people tell in one order that the script has in that order. errand's \
             settings were chosen on everyday-dev.",
        );
        Ok(vec![table])
    })
}

#[derive(clap::Args)]
pub struct Args {
    /// The data folder [default: data/]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

impl Args {
    fn set(&self, context: &Context, name: &str) -> Result<Set> {
        let data = self.data.clone().unwrap_or_else(|| experiment::root().join("data"));
        Set::read(
            context,
            &find(&data, name).with_context(|| format!("no stories/{name}; run `cargo xtask fetch stories`"))?,
        )
    }
}

/// Fits the weights of script induction, and prints how they do on scenarios that they were not fitted to.
pub fn fit(args: Args) -> Result<()> {
    let context = experiment::context();
    let vectors = OpenVectors::open(&context, &Vectors::MiniLm)?;
    let Encoder::InContext(encoder) = vectors.encoder() else { bail!("fitting needs the feature `minilm`") };
    let background = labelled::count_everyday(&args.set(&context, "everyday-dev")?.chains, encoder)?;
    let Set { labels, chains } = args.set(&context, "labelled-train")?;
    let examples = Examples::new(&chains, &labels, encoder)?;
    let path = experiment::root().join("crates/scripts/src/weights.json");
    AtomicFile::write(&path, serde_json::to_vec(&examples.fit(&background, |_| true))?)?;
    eprintln!("wrote {}", path.display());

    let mut scenarios: Vec<&str> = labels.iter().map(|story| story.scenario.as_str()).collect();
    scenarios.sort_unstable();
    scenarios.dedup();
    let mut scores = Vec::new();
    for fold in 0..FOLDS {
        let held_out: Vec<&str> = scenarios.iter().copied().skip(fold).step_by(FOLDS).collect();
        let weights = examples.fit(&background, |scenario| !held_out.contains(&scenario));
        for scenario in held_out {
            let own: Vec<LabelledStory> = labels.iter().filter(|story| story.scenario == scenario).cloned().collect();
            for set in own.chunks_exact(STORIES_A_SCRIPT) {
                let stories = chains.stories.iter().filter(|document| set.iter().any(|story| story.id == document.id));
                let part = Chains { stories: stories.cloned().collect(), ..Chains::default() };
                let (found, _) = scripts::learn_with(&part, &Scenarios::One, vectors.encoder(), &weights)?;
                scores.push(labelled::score(set, &found.readings));
            }
        }
    }
    let mean = |score: fn(&Scores) -> f64| scores.iter().map(score).sum::<f64>() / scores.len() as f64;
    let (steps, roles, order) = (mean(|it| it.steps.f1), mean(|it| it.roles.f1), mean(|it| it.order));
    println!(
        "held-out scenarios, {STORIES_A_SCRIPT} stories each: steps {steps:.3}, roles {roles:.3}, order {order:.3}"
    );
    Ok(())
}

/// Learns the built-in scripts, with people's names for the scenarios and without any sentence.
pub fn build(args: Args) -> Result<()> {
    let context = experiment::context();
    let settings = scripts::Settings { scenarios: Scenarios::ByField("scenario".into()), ..Default::default() };
    let mut all = Vec::new();
    for name in ["everyday-dev", "everyday-test"] {
        let mut found = scripts::find(&context, &args.set(&context, name)?.chains, &settings)?;
        found.remove_text(|_| String::new());
        all.extend(found.scripts.into_iter().filter(|script| !script.steps.is_empty()));
    }
    all.sort_by(|a, b| a.name.cmp(&b.name));
    let lines = all.iter().map(|script| Ok(serde_json::to_string(script)? + "\n")).collect::<Result<String>>()?;
    let path = experiment::root().join("crates/errand/src/scripts/built-in.jsonl");
    fs::write(&path, lines)?;
    eprintln!("wrote {} scripts to {}", all.len(), path.display());
    Ok(())
}
