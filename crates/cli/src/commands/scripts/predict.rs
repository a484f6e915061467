//! `errand scripts predict`.

use std::cmp::Reverse;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use errand::cloze::Ranker;
use errand::scripts;
use errand_artifacts::{Chains, ClozeTest};
use errand_narrative_chains::{Experiment, verb_and_role};
use serde_json::json;

use super::{plain, suggestion};
use crate::commands::goals::flags::VectorFlags;
use crate::ui::{Ui, near_names};

/// Print the likeliest steps for a gap in a script, or events for a gap in a chain
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  errand scripts predict restaurant.script 'we order' _ 'I pay the bill'
  errand scripts predict restaurant.script sit order _ pay
  errand scripts predict restaurant.script order:dobj _ eat:dobj
  errand scripts predict restaurant.script 'sit->nsubj' 'order->nsubj' --top 3")]
pub struct Args {
    /// The output of `errand scripts learn`, or chains to learn from now
    #[arg(value_name = "FILE")]
    model: PathBuf,
    /// Steps in order, as `scripts show` prints them or in your own words, with _ for the gap [default gap: the end].
    /// If all are single words, they are one participant's events instead: verb, verb:role or 'verb->role'
    #[arg(value_name = "EVENT", required = true)]
    events: Vec<String>,
    /// Use the script of the scenario nearest to this, and read single words as steps [default: the best fit]
    #[arg(long, value_name = "TEXT")]
    about: Option<String>,
    /// How many steps or events to print
    #[arg(long, short = 'n', value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    top: u32,
    #[command(flatten)]
    vectors: VectorFlags,
}

pub fn run(args: Args, ui: &Ui) -> Result<()> {
    let (gaps, typed): (Vec<_>, Vec<_>) = args.events.iter().enumerate().partition(|(_, word)| *word == "_");
    ensure!(gaps.len() <= 1, "there are {} gaps; mark one with _", gaps.len());
    let gap = gaps.first().map_or(typed.len(), |(at, _)| *at);
    let typed: Vec<String> = typed.into_iter().map(|(_, words)| words.clone()).collect();
    if args.about.is_some() || typed.iter().any(|words| words.trim().contains(' ')) {
        predict_steps(&args, typed.split_at(gap), ui)
    } else {
        predict_events(&args, &typed, gap, ui)
    }
}

fn predict_steps(args: &Args, around_gap: (&[String], &[String]), ui: &Ui) -> Result<()> {
    let settings = scripts::Settings { vectors: args.vectors.choice(), ..Default::default() };
    let found = scripts::scripts(&ui.context, &args.model, &settings)?.scripts;
    let mut prediction =
        scripts::predict_steps(&ui.context, found, args.about.as_deref(), around_gap, &settings.vectors)?;
    prediction.steps.truncate(args.top as usize);
    if ui.json {
        return ui.print_json(&serde_json::to_value(&prediction)?);
    }
    let mut understood = prediction.understood;
    understood.insert(around_gap.0.len(), "_".into());
    ui.context.note(plain(&format!("{}: {}", prediction.scenario, understood.join(", "))));
    let lines = prediction.steps.iter().map(|step| format!("{:.3}  {}\n", step.probability, plain(&step.sentence)));
    ui.print(lines.collect::<String>())
}

fn predict_events(args: &Args, typed: &[String], gap: usize, ui: &Ui) -> Result<()> {
    let ranker = scripts::ranker(&ui.context, &args.model)?;
    let context = typed.iter().map(|word| event(&ranker, word).map(String::from)).collect::<Result<Vec<_>>>()?;
    let question = ClozeTest { document: String::new(), context, gap, answer: String::new() };
    let experiment = Experiment::from_cloze(Chains::default(), &[question]);
    let likeliest = ranker.predict(experiment.tests()[0].gap(), args.top as usize);
    match ui.json {
        true => {
            ui.print_json(&likeliest.iter().map(|(event, p)| json!({ "event": event, "probability": p })).collect())
        }
        false => ui.print(likeliest.iter().map(|(event, p)| format!("{p:.3}  {event}\n")).collect::<String>()),
    }
}

/// The model's event that `typed` names. A bare verb is its subject if the model has that, else its commonest role.
fn event<'a>(ranker: &'a Ranker, typed: &str) -> Result<&'a str> {
    let events = ranker.events();
    let exact = |name: &str| events.binary_search_by(|event| event.as_str().cmp(name)).ok();
    let lower = typed.to_lowercase();
    let name = if lower.contains("->") { lower } else { lower.replacen(':', "->", 1) };
    let commonest = || {
        let roles = (0..events.len()).filter(|&at| verb_and_role(&events[at]).0 == name);
        roles.min_by_key(|&at| Reverse(ranker.frequency(at as u32)))
    };
    if let Some(at) =
        exact(typed).or_else(|| exact(&name)).or_else(|| exact(&format!("{name}->nsubj"))).or_else(commonest)
    {
        return Ok(&events[at]);
    }
    let mut known: Vec<&str> =
        events.iter().map(|event| if name.contains("->") { event } else { verb_and_role(event).0 }).collect();
    known.dedup();
    let mut near = near_names(&name, known.iter().copied());
    let lemma = errand_lexicon::verb(&name);
    if let Some(&verb) = known.iter().find(|verb| **verb == lemma) {
        near = vec![verb];
    }
    bail!("the model has no event {typed:?}; {}", suggestion(&near, "`errand scripts show` lists its typical ones"))
}
