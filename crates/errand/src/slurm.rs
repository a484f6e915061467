//! Submits shell scripts to Slurm as a chain of jobs, each of which waits for the one before it to succeed.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use xxhash_rust::xxh3::xxh3_64;

/// Why jobs were not submitted.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// One of Slurm's programs cannot be started.
    #[error("cannot run {0} ({1}); run this on a cluster's login node, or use --shard and `errand merge` directly")]
    Start(&'static str, io::Error),
    /// One of Slurm's programs failed.
    #[error("{0} failed: {1}")]
    Refused(&'static str, String),
    /// An earlier submission is not over.
    #[error("jobs for this output are still queued or running ({0}); wait for them, or `scancel --name={1}`")]
    Busy(String, String),
}

/// The jobs that make one output.
#[derive(Debug)]
pub struct Submission {
    name: String,
    logs: PathBuf,
    options: Vec<String>,
    last: Option<String>,
}

impl Submission {
    /// Starts a chain for the absolute path `output`, unless one is under way. `options` go to every `sbatch`,
    /// and the jobs' messages to the folder `logs`, which must exist.
    pub fn new(output: &Path, logs: PathBuf, options: Vec<String>) -> Result<Self, Error> {
        let name = format!("errand-{:012x}", xxh3_64(output.as_os_str().as_encoded_bytes()) >> 16);
        let queued = call("squeue", &["--me", "--noheader", "--format=%i", &format!("--name={name}")], "")?;
        match queued.is_empty() {
            true => Ok(Self { name, logs, options, last: None }),
            false => Err(Error::Busy(queued.lines().take(5).collect::<Vec<_>>().join(", "), name)),
        }
    }

    /// Submits `script` to run in the current folder, as an array if there are `tasks`, and returns the job's id.
    /// If the job before it fails, it is cancelled.
    pub fn submit(&mut self, step: &str, tasks: &[u32], script: &str) -> Result<&str, Error> {
        let logs = self.logs.to_string_lossy().replace('%', "%%");
        let task = if tasks.is_empty() { "" } else { "-%a" };
        let mut options = self.options.clone();
        options.extend([
            "--parsable".into(),
            format!("--job-name={}", self.name),
            format!("--output={logs}/{step}{task}.log"),
        ]);
        options.extend((!tasks.is_empty()).then(|| format!("--array={}", ranges(tasks))));
        if let Some(last) = &self.last {
            options.extend([format!("--dependency=afterok:{last}"), "--kill-on-invalid-dep=yes".into()]);
        }
        let reply = call("sbatch", &options, &format!("#!/bin/sh\n{script}\n"))?;
        // The reply is the id, and after a semicolon the cluster's name if there are several.
        Ok(self.last.insert(reply.split(';').next().unwrap_or_default().into()))
    }
}

/// `word` as one word of a shell command, whatever it holds.
pub fn quoted(word: &str) -> String {
    format!("'{}'", word.replace('\'', r"'\''"))
}

/// Rising numbers as `1-3,7`.
fn ranges(numbers: &[u32]) -> String {
    let range = |run: &[u32]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    numbers.chunk_by(|a, b| a + 1 == *b).map(range).collect::<Vec<_>>().join(",")
}

fn call(program: &'static str, arguments: &[impl AsRef<std::ffi::OsStr>], input: &str) -> Result<String, Error> {
    let failed = |error| Error::Start(program, error);
    let mut command = Command::new(program);
    let mut child = command
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .map_err(failed)?;
    // A program that refuses its options closes the pipe, and its own message says why.
    let _ = child.stdin.take().map(|mut stdin| stdin.write_all(input.as_bytes()));
    let output = child.wait_with_output().map_err(failed)?;
    let text = |bytes| String::from_utf8_lossy(bytes).trim().to_owned();
    if output.status.success() { Ok(text(&output.stdout)) } else { Err(Error::Refused(program, text(&output.stderr))) }
}
