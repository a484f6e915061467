//! Applies the library's rule for outputs to every command, before any work is done.
//!
//! The paths are taken from the parsed command line as a whole, so a new flag that names a file is covered at once.

use std::path::{Path, PathBuf};

use clap::ArgMatches;
use errand::output::{self, Form, Refusal};
use errand_artifacts::Kind;

/// The arguments that name a file to write. Every other path is read.
const OUTPUTS: [&str; 4] = ["output", "model_out", "write_items", "per_item"];

/// Refuses a command line whose output would replace an input, or a file that holds something else.
pub fn check(mut matches: &ArgMatches) -> Result<(), Refusal> {
    let mut command = Vec::new();
    while let Some((name, inner)) = matches.subcommand() {
        command.push(name);
        matches = inner;
    }
    // Each path with its position on the command line.
    let (mut outputs, mut inputs) = (Vec::new(), Vec::new());
    for id in matches.ids().map(clap::Id::as_str) {
        if let (Ok(Some(paths)), Some(positions)) = (matches.try_get_many::<PathBuf>(id), matches.indices_of(id)) {
            let list = if OUTPUTS.contains(&id) { &mut outputs } else { &mut inputs };
            list.extend(positions.zip(paths));
        }
    }
    let form = form_of(&command);
    let input_paths: Vec<PathBuf> = inputs.iter().map(|&(_, path)| path.clone()).collect();
    for (position, path) in outputs.into_iter().filter(|(_, path)| *path != Path::new("-")) {
        output::check_inputs(path, &input_paths)?;
        if let Some(form) = form {
            output::check_form(path, form)?;
        }
        // CoNLL-U that errand wrote looks like anyone's, so only the command line shows that a name was forgotten.
        let next = inputs.iter().find(|(at, _)| *at == position + 1);
        if form == Some(Form::Conllu) && next.is_some_and(|(_, next)| are_of_one_pattern(path, next)) {
            return Err(Refusal::LooksLikeInput(path.clone()));
        }
    }
    Ok(())
}

/// What a command writes. The others find that out as they run, and check it themselves.
fn form_of(command: &[&str]) -> Option<Form<'static>> {
    Some(match command {
        ["annotate" | "convert"] => Form::Conllu,
        ["pairs"] => Form::Artifact(Kind::Pairs),
        ["profile"] => Form::Artifact(Kind::Profile),
        ["goals", "learn"] => Form::Artifact(Kind::Goals),
        ["chains"] => Form::Artifact(Kind::Chains),
        ["scripts", "learn"] => Form::Artifact(Kind::Script),
        ["nachos"] => Form::Artifact(Kind::Nachos),
        _ => return None,
    })
}

/// Whether a pattern such as `*.conllu` could have become `first` and `second`.
fn are_of_one_pattern(first: &Path, second: &Path) -> bool {
    let lower = |path: &Path| path.to_string_lossy().to_lowercase();
    first.is_file()
        && (first.parent(), first.extension()) == (second.parent(), second.extension())
        && (first < second || lower(first) < lower(second))
}
