//! The terminal: data goes to standard output; progress, notes and the summary go to standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::{Context as _, Result};
use errand::{Context, Event};
use errand_artifacts::{Artifact, AtomicFile, Funnel, Stored};
use errand_source::Encoding;
use indicatif::{ProgressBar, ProgressStyle};

/// The flags that every command takes.
#[derive(clap::Args)]
#[command(next_help_heading = "Global options")]
pub struct Flags {
    /// Use N threads [default: one a core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// The encoding of text files that have no byte-order mark
    #[arg(long, global = true, value_name = "NAME", default_value = "utf-8", value_parser = encoding)]
    encoding: &'static Encoding,
    /// Print results as JSON
    #[arg(long, global = true)]
    json: bool,
    /// Print no progress, notes or summary; warnings and errors remain
    #[arg(long, short, global = true)]
    quiet: bool,
}

fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    let label = label.replace("latin-", "latin");
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or("try utf-8, utf-16le, windows-1252 or macintosh")
}

/// What a command uses to read files and to talk to the user.
pub struct Ui {
    /// For the pipeline's stages.
    pub context: Context,
    /// Whether results are wanted as JSON.
    pub json: bool,
    quiet: bool,
}

impl Ui {
    pub fn new(flags: &Flags) -> Self {
        let quiet = flags.quiet;
        let bar = Mutex::new(ProgressBar::hidden());
        let listener = move |event: Event<'_>| {
            let Ok(mut bar) = bar.lock() else { return };
            match event {
                Event::Warning(warning) => bar.suspend(|| say(format_args!("warning: {warning}\n"))),
                _ if quiet => {}
                Event::Note(note) => bar.suspend(|| say(format_args!("{note}\n"))),
                Event::Begin { task, bytes } => *bar = progress_bar(task, bytes),
                Event::BeginSteps { task, steps } => *bar = step_bar(task, steps),
                Event::Advance(bytes) => bar.inc(bytes),
                Event::End => bar.finish_and_clear(),
            }
        };
        Self { context: Context { encoding: flags.encoding, listener: Arc::new(listener) }, json: flags.json, quiet }
    }

    /// Prints a summary, such as a funnel, as it is.
    pub fn summary(&self, summary: impl Display) {
        if !self.quiet {
            say(summary);
        }
    }

    /// Runs `write` on the file at `path`, which appears only if it succeeds, or else on standard output.
    pub fn write(&self, path: Option<&Path>, write: impl FnOnce(&mut (dyn Write + Send)) -> Result<()>) -> Result<()> {
        let Some(path) = path.filter(|path| *path != Path::new("-")) else {
            let mut out = BufWriter::with_capacity(1 << 16, io::stdout());
            write(&mut out)?;
            return Ok(out.flush()?);
        };
        let failed = || format!("cannot write {}", path.display());
        let mut file = AtomicFile::create(path).with_context(failed)?;
        write(&mut file)?;
        file.commit().with_context(failed)
    }

    /// Prints `text` to standard output.
    pub fn print(&self, text: impl Display) -> Result<()> {
        self.write(None, |out| Ok(write!(out, "{text}")?))
    }

    /// Prints `value` to standard output as JSON.
    pub fn print_json(&self, value: &serde_json::Value) -> Result<()> {
        self.print(format_args!("{value:#}\n"))
    }

    /// Writes an artifact and prints what each step kept.
    pub fn save<T: Artifact>(&self, stored: &Stored<T>, path: &Path) -> Result<()> {
        self.stream(Some(path), |out| {
            out.write_all(&stored.to_bytes()?)?;
            anyhow::Ok(stored.provenance.funnel.clone())
        })
    }

    /// Runs a stage that writes its own output, and prints what each step kept.
    pub fn stream<E: Into<anyhow::Error>>(
        &self,
        path: Option<&Path>,
        stage: impl FnOnce(&mut (dyn Write + Send)) -> Result<Funnel, E>,
    ) -> Result<()> {
        let mut funnel = Funnel::default();
        self.write(path, |out| stage(out).map(|steps| funnel = steps).map_err(Into::into))?;
        self.summary(funnel);
        path.inspect(|path| self.context.note(format!("wrote {}", path.display())));
        Ok(())
    }
}

/// Writes to standard error, which may be closed.
pub fn say(message: impl Display) {
    let _ = io::stderr().write_all(message.to_string().as_bytes());
}

/// A bar that counts steps. It redraws itself between them, as a step can take seconds.
fn step_bar(task: &str, steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar:.cyan} {pos}/{len}, {elapsed}");
    let bar = ProgressBar::new(steps).with_style(style.expect("the template is valid")).with_message(task.to_owned());
    bar.enable_steady_tick(std::time::Duration::from_millis(250));
    bar
}

/// A bar that draws itself only on a terminal.
fn progress_bar(task: &str, bytes: Option<u64>) -> ProgressBar {
    let (bar, template) = match bytes {
        Some(bytes) => (ProgressBar::new(bytes), "{msg} {wide_bar:.cyan} {bytes}/{total_bytes}, {eta} left"),
        None => (ProgressBar::new_spinner(), "{spinner} {msg} {bytes}, {elapsed}"),
    };
    bar.with_style(ProgressStyle::with_template(template).expect("the template is valid")).with_message(task.to_owned())
}

/// Up to three of `known` that `typed` may be a slip for, closest first.
pub fn near_names<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let closeness = |name| (strsim::normalized_damerau_levenshtein(typed, name), name);
    let mut near: Vec<_> = known.into_iter().map(closeness).filter(|(closeness, _)| *closeness >= 0.7).collect();
    near.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
    near.into_iter().take(3).map(|(_, name)| name).collect()
}
