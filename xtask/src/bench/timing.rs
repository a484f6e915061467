//! Runs commands in turn under GNU time, and lays out their medians.

use std::ffi::OsString;
use std::fmt::Write;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

/// A command is run this many times, or until it has taken [`BUDGET_SECONDS`].
const RUNS: usize = 9;
const BUDGET_SECONDS: f64 = 12.0;

/// A command to time.
#[derive(Clone)]
pub struct Line {
    words: Vec<OsString>,
    work: PathBuf,
}

#[derive(Clone, Copy)]
pub struct Timing {
    pub seconds: f64,
    pub megabytes: f64,
}

impl Timing {
    /// The time of part of a process, whose memory cannot be told apart.
    pub fn of_seconds(seconds: f64) -> Self {
        Self { seconds, megabytes: f64::NAN }
    }
}

impl Line {
    pub fn new(program: impl Into<OsString>, work: &Path) -> Self {
        Self { words: vec![program.into()], work: work.into() }
    }

    /// Adds each of `words`. One that starts with `@` names a file in the work folder.
    pub fn words(mut self, words: &str) -> Self {
        let word = |word: &str| word.strip_prefix('@').map_or(word.into(), |name| self.work.join(name).into());
        let words: Vec<OsString> = words.split_whitespace().map(word).collect();
        self.words.extend(words);
        self
    }

    /// Adds one argument as it is.
    pub fn path(mut self, path: impl Into<OsString>) -> Self {
        self.words.push(path.into());
        self
    }

    /// Runs it once, and returns what it printed.
    pub fn output(&self) -> Result<(Timing, String)> {
        let printed = self.work.join("printed");
        Ok((self.run(File::create(&printed)?.into())?, fs::read_to_string(printed)?))
    }

    /// Runs it once, with its output thrown away.
    pub fn once(&self) -> Result<Timing> {
        self.run(Stdio::null())
    }

    /// GNU time starts the command because a child's peak memory is never reported as less than its parent's.
    fn run(&self, stdout: Stdio) -> Result<Timing> {
        let mut command = Command::new("time");
        // These make NumPy use an old kernel, on machines that set them.
        command.env_remove("OPENBLAS_CORETYPE").env_remove("OPENBLAS_L2_SIZE");
        command.args(["-f", "\n%M"]).args(&self.words).stdin(Stdio::null()).stdout(stdout);
        let start = Instant::now();
        let output = command.output().context("cannot run GNU time; install it (Debian: time)")?;
        let (seconds, messages) = (start.elapsed().as_secs_f64(), String::from_utf8_lossy(&output.stderr));
        ensure!(output.status.success(), "{:?} failed:\n{messages}", self.words);
        let kibibytes: f64 = messages.lines().last().unwrap_or_default().parse()?;
        Ok(Timing { seconds, megabytes: kibibytes * 1024.0 / 1e6 })
    }
}

/// The median time and memory of each line. They take turns, so that a slow spell of the machine slows them all.
pub fn medians<const N: usize>(lines: [&Line; N]) -> Result<[Timing; N]> {
    let mut runs = [(); N].map(|()| Vec::<Timing>::new());
    for _ in 0..RUNS {
        for (line, runs) in lines.iter().zip(&mut runs) {
            if runs.iter().map(|run| run.seconds).sum::<f64>() < BUDGET_SECONDS {
                runs.push(line.once()?);
            }
        }
    }
    let median = |runs: &[Timing], figure: fn(&Timing) -> f64| {
        let mut figures: Vec<f64> = runs.iter().map(figure).collect();
        figures.sort_by(f64::total_cmp);
        (figures[(figures.len() - 1) / 2] + figures[figures.len() / 2]) / 2.0
    };
    Ok(runs.map(|runs| Timing {
        seconds: median(&runs, |run| run.seconds),
        megabytes: median(&runs, |run| run.megabytes),
    }))
}

/// What a command is compared with, and its timing.
type Peer = (String, Timing);

/// The rows of one part, and what stands below them.
#[derive(Default)]
pub struct Results {
    rows: Vec<(String, Timing, Option<Peer>)>,
    notes: Vec<String>,
}

impl Results {
    pub fn alone(&mut self, task: impl Into<String>, ours: Timing) {
        self.rows.push((task.into(), ours, None));
    }

    pub fn beside(&mut self, task: impl Into<String>, ours: Timing, peer: impl Into<String>, theirs: Timing) {
        self.rows.push((task.into(), ours, Some((peer.into(), theirs))));
    }

    /// Times `ours` beside `peer`, or alone with a note that says how to add the peer.
    pub fn compare(&mut self, task: &str, ours: &Line, name: &str, peer: Result<Line, &str>) -> Result<()> {
        match peer {
            Ok(peer) => medians([ours, &peer]).map(|[ours, theirs]| self.beside(task, ours, name, theirs)),
            Err(remedy) => {
                self.left_out(name, remedy);
                medians([ours]).map(|[ours]| self.alone(task, ours))
            }
        }
    }

    pub fn left_out(&mut self, what: &str, remedy: &str) {
        self.note(format!("Left out: {what}; {remedy}."));
    }

    pub fn note(&mut self, note: String) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    pub fn has_timings(&self) -> bool {
        !self.rows.is_empty()
    }

    pub fn markdown(&self) -> String {
        let mut text = String::from(match self.rows.iter().any(|(_, _, peer)| peer.is_some()) {
            true => "| errand | Time | Memory | Beside | Time | Memory | Ratio |\n|---|--:|--:|---|--:|--:|--:|\n",
            false if self.has_timings() => "| errand | Time | Memory |\n|---|--:|--:|\n",
            false => "",
        });
        let cells = |timing: &Timing| {
            let memory = if timing.megabytes.is_nan() { String::new() } else { format!("{:.0} MB", timing.megabytes) };
            format!("{} s | {memory}", figure(timing.seconds))
        };
        for (task, ours, peer) in &self.rows {
            let peer = peer.iter().map(|(name, theirs)| {
                format!(" {name} | {} | {}× |", cells(theirs), figure(theirs.seconds / ours.seconds))
            });
            let _ = writeln!(text, "| {task} | {} |{}", cells(ours), peer.collect::<String>());
        }
        text + &self.notes.iter().map(|note| format!("\n{note}\n")).collect::<String>()
    }
}

/// Three significant digits, and no more than three decimals.
fn figure(value: f64) -> String {
    format!("{value:.*}", (2.0 - value.log10().floor()).clamp(0.0, 3.0) as usize)
}
