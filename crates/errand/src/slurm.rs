//! Submits shell scripts to Slurm as a chain of jobs, each of which waits for the one before it to succeed.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use xxhash_rust::xxh3::xxh3_64;

use crate::Error;

/// Why jobs were not submitted.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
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

/// What the jobs ask of Slurm.
#[derive(Clone, Debug, Default)]
pub struct Resources {
    /// Options for every `sbatch` call.
    pub options: Vec<String>,
    /// Further options for the merges, which override those.
    pub merge_options: Vec<String>,
    /// The most tasks of an array that run at once.
    pub max_running: Option<u32>,
}

/// The file, beside the logs, that names the cluster of the latest submission if `sbatch` chose among several.
const CLUSTER: &str = "cluster";

/// The jobs that make one output.
#[derive(Debug)]
pub struct Submission {
    name: String,
    logs: PathBuf,
    resources: Resources,
    /// The id of the latest job.
    last: Option<String>,
    cluster: Option<String>,
}

impl Submission {
    /// Starts a chain for the absolute path `output`, unless one is under way. The jobs' messages go to the folder
    /// `logs`, which must exist.
    pub fn new(output: &Path, logs: PathBuf, resources: Resources) -> Result<Self, Error> {
        let name = format!("errand-{:012x}", xxh3_64(output.as_os_str().as_encoded_bytes()) >> 16);
        // `--all` adds hidden partitions.
        let mut options =
            ["--me", "--all", "--noheader", "--format=%i", &format!("--name={name}")].map(String::from).to_vec();
        options.extend(fs::read_to_string(logs.join(CLUSTER)).map(|cluster| format!("--clusters={cluster}")));
        let listed = call("squeue", &options, "")?;
        let queued: Vec<&str> =
            listed.lines().filter(|line| line.starts_with(|c: char| c.is_ascii_digit())).take(5).collect();
        if !queued.is_empty() {
            return Err(Refusal::Busy(queued.join(", "), name).into());
        }
        Ok(Self { name, logs, resources, last: None, cluster: None })
    }

    /// Submits `script` to run in the current folder, and returns the job's id. It is an array if there are `tasks`,
    /// and else a merge. If the job before it fails, it is cancelled.
    pub fn submit(&mut self, step: &str, tasks: &[u32], script: &str) -> Result<&str, Error> {
        let logs = self.logs.to_string_lossy().replace('%', "%%");
        let mut options = self.resources.options.clone();
        if tasks.is_empty() {
            options.extend_from_slice(&self.resources.merge_options);
            options.push(format!("--output={logs}/{step}.log"));
        } else {
            let throttle = self.resources.max_running.map(|most| format!("%{most}")).unwrap_or_default();
            options.extend([format!("--array={}{throttle}", ranges(tasks)), format!("--output={logs}/{step}-%a.log")]);
        }
        options.extend(["--parsable".into(), format!("--job-name={}", self.name)]);
        if let Some(last) = &self.last {
            options.extend([format!("--dependency=afterok:{last}"), "--kill-on-invalid-dep=yes".into()]);
        }
        // A job can wait only for one on its own cluster.
        options.extend(self.cluster.iter().map(|cluster| format!("--clusters={cluster}")));
        let reply = call("sbatch", &options, &format!("#!/bin/sh\n{script}\n"))?;

        // The reply is the id, and after a semicolon the cluster's name if there are several.
        let (id, cluster) = reply.split_once(';').map_or((&*reply, None), |(id, cluster)| (id, Some(cluster)));
        self.cluster = cluster.map(String::from);
        let record = self.logs.join(CLUSTER);
        match cluster {
            Some(cluster) => fs::write(&record, cluster),
            None if record.exists() => fs::remove_file(&record),
            None => Ok(()),
        }
        .map_err(|error| Error::Write(record, error))?;
        Ok(self.last.insert(id.into()))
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

fn call(program: &'static str, arguments: &[impl AsRef<std::ffi::OsStr>], input: &str) -> Result<String, Refusal> {
    let failed = |error| Refusal::Start(program, error);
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
    if output.status.success() {
        Ok(text(&output.stdout))
    } else {
        Err(Refusal::Refused(program, text(&output.stderr)))
    }
}
