//! `errand goals show`.

use anyhow::Result;
use errand::goals::{self, Basis, GoalsKind, Nearness, PlaceSummary, Reply, Showing, ShownAnswer, Vectors};
use errand_artifacts::{Evidence, Pattern};

use super::flags::{ModelFlag, print_lines, width_of};
use crate::ui::Ui;

/// Show why people go to a place
///
/// For your own corpus, what it states comes first, and guesses are marked. An unknown place gets guesses only if they
/// are apt.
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
    #[command(flatten)]
    model: ModelFlag,
    /// Give the sentences behind each activity, with file and line
    #[arg(long)]
    why: bool,
    /// Show N activities
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..))]
    top: u16,
    /// List near-synonyms apart, exactly as they are stored
    #[arg(long)]
    no_merge: bool,
    /// As a last resort, answer for an unknown place from those whose vectors in this GloVe or word2vec file are nearest
    #[arg(long, value_name = "FILE")]
    vectors: Option<std::path::PathBuf>,
    /// Use no vectors, which is the default here
    #[arg(long, conflicts_with = "vectors", hide = true)]
    no_vectors: bool,
}

/// The sentences printed for one activity.
const SENTENCES: usize = 3;

pub fn run(args: Args, ui: &Ui) -> Result<()> {
    let model = args.model.load(ui)?;
    let vectors = args.vectors.map_or(Vectors::None, Vectors::File);
    let showing = Showing { top: args.top.into(), merge: !args.no_merge };
    let reply = goals::look_up(&ui.context, &model, &args.place.join(" "), &vectors, &showing)?;
    if args.why && reply.known && reply.summary.activities.iter().all(|answer| answer.evidence.is_empty()) {
        ui.context.warn(if model.kind() == GoalsKind::BuiltIn {
            "the built-in knowledge holds counts but no sentences; for those, run errand on a corpus and pass --model"
        } else {
            "this model holds no sentences; learn it from the artifact of `errand pairs -o`, and without --no-text"
        });
    }
    if ui.json {
        return ui.print_json(&serde_json::to_value(&reply)?);
    }
    print_lines(
        ui,
        if reply.known { known_place(&reply.summary, model.kind(), args.why) } else { unknown_place(&reply) },
    )
}

fn known_place(place: &PlaceSummary, kind: GoalsKind, why: bool) -> Vec<String> {
    let mut lines = vec![format!("Why people go to: {}", place.place)];
    if place.trips > 0 && kind != GoalsKind::BuiltIn {
        let PlaceSummary { trips, documents, purposes, mentions, .. } = place;
        lines.push(format!(
            "{trips} trip(s) in {documents} document(s); {purposes} stated purpose(s), {mentions} mere mention(s)"
        ));
    }
    if place.unsupported {
        lines.push("Unsupported by seeds: no chain of shared activities links this place to one.".into());
    }

    // A list in the order of its evidence has a heading for each kind. Any other has the scores that order it.
    let is_grouped = kind == GoalsKind::EvidenceFirst;
    let width = width_of(place.activities.iter().map(|answer| &answer.wording)).max("activity".len());
    let last_columns = if is_grouped { "" } else { "   score  rests on" };
    lines.push(format!("\n     {:width$}  purpose  mention{last_columns}", "activity"));
    let mut heading = None;
    for (rank, answer) in (1..).zip(&place.activities) {
        if is_grouped && heading.replace(answer.basis) != Some(answer.basis) {
            lines.push(group_heading(answer.basis).into());
        }
        let ShownAnswer { wording, purposes, mentions, score, also, .. } = answer;
        let mut line = format!("{rank:>3}  {wording:width$}  {purposes:>7}  {mentions:>7}");
        if !is_grouped {
            line += &format!("  {score:>6.3}  {:13}", rests_on(answer.basis));
        }
        if !also.is_empty() {
            line += &format!("  also: {}", also.join(", "));
        }
        lines.push(line);
        if why {
            lines.extend(reasons(answer).iter().map(|reason| format!("       {reason}")));
        }
    }
    if kind == GoalsKind::BuiltIn {
        lines.push(
            "\nThe counts are sentences in blogs that state a purpose, or only mention the activity there.".into(),
        );
    }
    if !place.similar.is_empty() {
        let gap = if kind == GoalsKind::BuiltIn { "" } else { "\n" };
        lines.push(format!("{gap}Similar places: {}", similar_names(place)));
    }
    if let Some(first) = place.scripts.first() {
        let file = if kind == GoalsKind::BuiltIn { "" } else { " FILE" };
        let names = place.scripts.join(", ");
        lines.push(format!("What happens there: {names} (see `errand scripts show{file} --about {first:?}`)"));
    }
    lines
}

fn unknown_place(reply: &Reply) -> Vec<String> {
    let (place, similar) = (&reply.summary.place, similar_names(&reply.summary));
    let mut lines = vec![match reply.nearest_by {
        Some(Nearness::Spelling) => {
            format!("\"{place}\" is unknown; did you mean {similar}? Guesses from that place:\n")
        }
        Some(Nearness::LastWords) => format!("\"{place}\" is unknown. Guesses, taking it for a kind of {similar}:\n"),
        Some(Nearness::Meaning) => {
            format!("\"{place}\" is unknown. Guesses from the places nearest in meaning, {similar}:\n")
        }
        Some(Nearness::OwnWords) | None => format!("\"{place}\" is unknown. Guesses from the words of its name:\n"),
    }];
    lines.extend((1..).zip(&reply.summary.activities).map(|(rank, answer)| format!("{rank:>3}  {}", answer.wording)));
    lines
}

fn similar_names(place: &PlaceSummary) -> String {
    place.similar.iter().map(|similar| similar.place.as_str()).collect::<Vec<_>>().join(", ")
}

fn group_heading(basis: Basis) -> &'static str {
    match basis {
        Basis::Stated => "Stated as a purpose",
        Basis::Mentioned => "Only mentioned there",
        Basis::ModelWritten | Basis::Guessed => "Guesses, which the text does not say of this place",
    }
}

pub(super) fn rests_on(basis: Basis) -> &'static str {
    match basis {
        Basis::Stated | Basis::Mentioned => "sentences",
        Basis::ModelWritten => "model-written",
        Basis::Guessed => "model's guess",
    }
}

/// The patterns that matched, and some of the sentences.
fn reasons(answer: &ShownAnswer) -> Vec<String> {
    let counted = |pattern: Pattern| Some(format!("{} × \"{pattern}\"", answer.patterns.get(pattern.name())?));
    let first = match answer.basis {
        Basis::Stated | Basis::Mentioned => Pattern::ALL.into_iter().filter_map(counted).collect::<Vec<_>>().join(", "),
        Basis::ModelWritten => "from the model-written list of everyday places".into(),
        Basis::Guessed => "no sentence is counted for it at this place; a model inferred it".into(),
    };
    let quote = |Evidence { file, line, text }: &Evidence| format!("{file}:{line}: {text}");
    [first].into_iter().chain(answer.evidence.iter().take(SENTENCES).map(quote)).collect()
}
