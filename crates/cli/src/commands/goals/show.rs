//! `errand goals show`.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use errand::goals::{self, Merged, Nearness, Reply};
use errand::knowledge;
use errand_artifacts::{Evidence, Goals, Pattern};
use serde_json::{Map, Value, json};

use super::flags::VectorFlags;
use crate::ui::{Ui, near_names};

/// Show why people go to a place
///
/// An unknown place gets the answers of its nearest places, marked as such.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  errand goals show library
  errand goals show grocery store --top 3 --json
  errand goals show bakery --model out/goals.errand --why")]
pub struct Args {
    /// The place
    #[arg(required = true)]
    place: Vec<String>,
    /// The output of `errand goals learn`, or its table [default: what errand learned from a corpus of blogs]
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// Give the sentences behind each activity, with file and line
    #[arg(long)]
    why: bool,
    /// Show N activities
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..))]
    top: u16,
    /// List near-synonyms apart, exactly as they were ranked
    #[arg(long)]
    no_merge: bool,
    #[command(flatten)]
    vectors: VectorFlags,
}

/// The sentences printed for one activity.
const SENTENCES: usize = 3;

pub fn run(args: Args, ui: &Ui) -> Result<()> {
    let model = match &args.model {
        Some(path) => goals::load_goals(&ui.context, path)?.value,
        None => knowledge::goals()?.value,
    };
    let typed = args.place.join(" ");
    let reply = goals::look_up(&ui.context, &model, &typed, &args.vectors.choice())?;
    let known = reply.as_ref().is_some_and(|reply| reply.stand_in.is_none());
    let near = if known { Vec::new() } else { near_names(&typed.to_lowercase(), model.names()) };
    let suggestion = (!near.is_empty()).then(|| format!("did you mean {}?", near.join(" or ")));
    let Some(mut reply) = reply else {
        let remedy = suggestion.unwrap_or("try a more common name for it".into());
        bail!("{typed:?} is not among the {} places known, nor near one; {}", model.names().len(), printable(&remedy));
    };

    let ranked = std::mem::take(&mut reply.goals.ranked);
    let mut answers = match args.no_merge {
        true => ranked.into_iter().map(|answer| Merged { answer, also: Vec::new() }).collect(),
        false => goals::merge_synonyms(ranked),
    };
    answers.truncate(args.top.into());
    if args.why && answers.iter().all(|merged| merged.answer.samples.is_empty()) {
        ui.context.warn(match args.model {
            Some(_) => "this model holds no sentences, because it was made from a table; use the artifact of `errand pairs -o`",
            None => "the built-in knowledge holds counts but no sentences; for those, run errand on a corpus and pass --model",
        });
    }
    match ui.json {
        true => ui.print_json(&as_json(&model, &reply, &answers, &near)),
        false => ui.print(as_text(&model, &reply, &answers, suggestion, args.why)?),
    }
}

fn as_text(model: &Goals, reply: &Reply, answers: &[Merged], suggestion: Option<String>, why: bool) -> Result<String> {
    let place = &reply.goals.location;
    let similar: Vec<_> = reply.goals.similar.iter().map(|&(at, _)| model.name(at as usize)).collect();
    let mut lines = vec![match reply.stand_in {
        None => format!("Why people go to: {place}"),
        Some(by) => format!(
            "\"{place}\" is unknown{} These are the answers of its nearest places by {}: {}",
            suggestion.map_or(".".into(), |suggestion| format!("; {suggestion}")),
            nearness(by),
            similar.join(", ")
        ),
    }];
    if reply.goals.unsupported {
        lines.push("Unsupported by seeds: no chain of shared activities links this place to one.".into());
    }
    let names: Vec<_> = answers.iter().map(|merged| merged.answer.activity.to_string()).collect();
    let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0).clamp(8, 60);
    lines.push(format!("\n     {:width$}  {:>8}  {:>6}", "activity", "score", "seen"));
    for ((Merged { answer, also }, name), rank) in answers.iter().zip(names).zip(1..) {
        let mut line = format!("{rank:>3}  {name:width$}  {:>8.3}  {:>6}", answer.score, answer.counts.total());
        for (at, other) in also.iter().enumerate() {
            write!(line, "{}{other}", if at == 0 { "  also: " } else { ", " })?;
        }
        lines.push(line);
        if why {
            let seen: Vec<_> = patterns(answer).map(|(pattern, count)| format!("{count} × \"{pattern}\"")).collect();
            let inferred = "never seen with this place; inferred from similar places and activities";
            lines.push(format!("       {}", if seen.is_empty() { inferred.into() } else { seen.join(", ") }));
            let quote = |Evidence { file, line, text }: &Evidence| format!("       {file}:{line}: {text}");
            lines.extend(answer.samples.iter().take(SENTENCES).map(quote));
        }
    }
    if reply.stand_in.is_none() && !similar.is_empty() {
        lines.push(format!("\nSimilar places: {}", similar.join(", ")));
    }
    Ok(lines.iter().map(|line| printable(line) + "\n").collect())
}

fn as_json(model: &Goals, reply: &Reply, answers: &[Merged], near: &[&str]) -> Value {
    let answer = |Merged { answer, also }: &Merged| {
        json!({
            "activity": answer.activity.to_string(),
            "score": answer.score,
            "count": answer.counts.total(),
            "patterns": patterns(answer).map(|(pattern, count)| (pattern.name().into(), count.into())).collect::<Map<_, _>>(),
            "also": also.iter().map(ToString::to_string).collect::<Vec<_>>(),
            "evidence": answer.samples,
        })
    };
    let similar =
        |&(at, similarity): &(u32, f32)| json!({ "place": model.name(at as usize), "similarity": similarity });
    json!({
        "place": reply.goals.location,
        "known": reply.stand_in.is_none(),
        "nearest_by": reply.stand_in.map(nearness),
        "did_you_mean": near,
        "unsupported": reply.goals.unsupported,
        "activities": answers.iter().map(answer).collect::<Vec<_>>(),
        "similar": reply.goals.similar.iter().map(similar).collect::<Vec<_>>(),
    })
}

fn patterns(answer: &errand_artifacts::RankedActivity) -> impl Iterator<Item = (Pattern, u32)> {
    Pattern::ALL.into_iter().zip(answer.counts.by_pattern).filter(|&(_, count)| count > 0)
}

fn nearness(by: Nearness) -> &'static str {
    match by {
        Nearness::LastWords => "last words",
        Nearness::Spelling => "spelling",
        Nearness::Meaning => "meaning",
    }
}

/// A corpus's control characters must not reach the terminal as commands.
fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}
