//! `errand scripts predict`.

use std::cmp::Reverse;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use errand::cloze::Ranker;
use errand::scripts;
use errand_artifacts::{Chains, ClozeTest};
use errand_narrative_chains::{Experiment, verb_and_role};
use serde_json::json;

use super::suggestion;
use crate::ui::{Ui, near_names};

/// Print the likeliest events for a gap in a chain
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  errand scripts predict restaurant.script sit order _ pay
  errand scripts predict restaurant.script order:dobj _ eat:dobj
  errand scripts predict restaurant.script 'sit->nsubj' 'order->nsubj' --top 3")]
pub struct Args {
    /// The output of `errand scripts learn`, or chains to learn from now
    #[arg(value_name = "FILE")]
    model: PathBuf,
    /// One participant's events in order, as verb, verb:role or 'verb->role', with _ for the gap [default gap: the end]
    #[arg(value_name = "EVENT", required = true)]
    events: Vec<String>,
    /// How many events to print
    #[arg(long, short = 'n', value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    top: u32,
}

pub fn run(args: Args, ui: &Ui) -> Result<()> {
    let (gaps, typed): (Vec<_>, Vec<_>) = args.events.iter().enumerate().partition(|(_, word)| *word == "_");
    ensure!(gaps.len() <= 1, "there are {} gaps; mark one with _", gaps.len());
    let ranker = scripts::ranker(&ui.context, &args.model)?;
    let context = typed.iter().map(|(_, word)| event(&ranker, word).map(String::from)).collect::<Result<Vec<_>>>()?;
    let gap = gaps.first().map_or(context.len(), |(at, _)| *at);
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
