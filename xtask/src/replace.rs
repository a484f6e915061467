//! A user's own artifact or command in place of one of errand's stages.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

#[derive(clap::Args)]
pub struct Replacements {
    /// Use FILE as a stage's output. In a stage with parts, {} stands for the part
    #[arg(long, value_name = "STAGE=FILE", value_parser = assignment)]
    artifact: Vec<(String, String)>,
    /// Run a shell command as a stage. It writes "$1" from its inputs "$2", "$3", …
    #[arg(long, value_name = "STAGE=COMMAND", value_parser = assignment)]
    command: Vec<(String, String)>,
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (stage, value) = text.split_once('=').ok_or("write the stage, = and its replacement, as in pairs=mine.tsv")?;
    Ok((stage.into(), value.into()))
}

/// Whether the user's `stage` is the stage `name` or the one that `name` is a part of.
fn covers(stage: &str, name: &str) -> bool {
    name.strip_prefix(stage).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

impl Replacements {
    pub fn artifact(&self, name: &str) -> Option<PathBuf> {
        let part = name.split_once('.').map_or("", |(_, part)| part);
        Self::find(&self.artifact, name).map(|file| file.replace("{}", part).into())
    }

    pub fn command(&self, name: &str) -> Option<Command> {
        Self::find(&self.command, name).map(|line| Command { line: line.into() })
    }

    fn find<'a>(given: &'a [(String, String)], name: &str) -> Option<&'a str> {
        given.iter().rfind(|(stage, _)| covers(stage, name)).map(|(_, value)| value.as_str())
    }

    /// The stages that the user replaced.
    pub fn stages(&self) -> impl Iterator<Item = &str> {
        self.artifact.iter().chain(&self.command).map(|(stage, _)| stage.as_str())
    }

    /// Refuses a replacement that matched no stage, whose tables would pass for the user's own.
    pub fn check_all_used(&self, run: &[String]) -> Result<()> {
        if let Some(stage) = self.stages().find(|stage| !run.iter().any(|name| covers(stage, name))) {
            bail!("this run has no stage {stage:?}; its stages are {}", run.join(", "));
        }
        Ok(())
    }
}

pub struct Command {
    pub line: String,
}

impl Command {
    /// The files that the command names, such as its script: when one changes, the stage is run again.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.line.split_whitespace().map(|word| Path::new(word.trim_matches(['"', '\'']))).filter(|path| path.is_file())
    }

    pub fn run(&self, inputs: &[&Path], output: &Path) -> Result<()> {
        let scratch = tempfile::Builder::new().prefix(".errand-").tempdir_in(output.parent().unwrap_or(output))?;
        let written = scratch.path().join("output");
        let status = shell(&self.line, &[&[&*written], inputs].concat()).status()?;
        ensure!(status.success(), "`{}` failed ({status})", self.line);
        std::fs::rename(written, output).with_context(|| format!("`{}` did not write \"$1\"", self.line))
    }
}

/// The platform's shell, ready to run `line` with `files` as `$1`, `$2` and so on.
fn shell(line: &str, files: &[&Path]) -> std::process::Command {
    let mut shell = std::process::Command::new(if cfg!(windows) { "powershell" } else { "sh" });
    if cfg!(windows) {
        // In PowerShell these are ordinary variables. The paths reach them through the environment, unquoted.
        let variables: String =
            (1..=files.len()).map(|number| format!("${number} = $env:ERRAND_FILE_{number}; ")).collect();
        shell.envs(files.iter().zip(1..).map(|(file, number)| (format!("ERRAND_FILE_{number}"), file)));
        shell.args(["-NoProfile", "-Command", &(variables + line)]);
    } else {
        shell.args(["-c", line, "sh"]).args(files);
    }
    shell
}
