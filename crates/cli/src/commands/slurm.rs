//! `errand slurm`: works out which shards and merges are missing, and submits those.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use errand::pairs::{self, Search};
use errand::slurm::{Resources, Submission, quoted};
use errand::{Corpus, Job};
use errand_artifacts::Shard;

use super::Command;
use crate::ui::Ui;

/// Run annotate, pairs or chains on a Slurm cluster; a rerun submits only what is missing
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  errand slurm --shards 200 --sbatch=--time=2:00:00 --sbatch=--mem=8G pairs blogs/ -o blogs.pairs

Shards and logs are kept beside the output, in FILE.shards/.")]
pub struct Args {
    /// The number of tasks in each job array
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    shards: u32,
    /// An option for every sbatch call, such as --sbatch=--partition=cpu; may be repeated
    #[arg(long, value_name = "OPTION", allow_hyphen_values = true)]
    sbatch: Vec<String>,
    /// A further option for the merges' sbatch calls, such as --merge-sbatch=--mem=64G; may be repeated
    #[arg(long, value_name = "OPTION", allow_hyphen_values = true)]
    merge_sbatch: Vec<String>,
    /// Run at most N tasks at once
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    max_running: Option<u32>,
    /// The command as it would be typed after `errand`, with -o
    #[arg(required = true, trailing_var_arg = true, allow_hyphen_values = true)]
    command: Vec<String>,
    /// The words that start errand, if not the running program.
    #[arg(skip)]
    pub launcher: Option<Vec<PathBuf>>,
}

pub fn run(args: Args, ui: &Ui) -> Result<()> {
    ensure!(!args.command.iter().any(|word| word == "--"), "write an input that starts with a dash as ./-name");
    let typed = ["errand", "--encoding", ui.context.encoding.name()].map(String::from);
    let cli = crate::Cli::checked(typed.iter().chain(&args.command))?;
    let ui = &Ui::new(&cli.flags);
    let ((mut job, corpus), input, output) = match &cli.command {
        Command::Annotate(command) => (command.job()?, &command.input, &command.output),
        Command::Pairs(command) => (command.job(ui)?, &command.input, &command.output),
        Command::Chains(command) => (command.job(ui)?, &command.input, &command.output),
        _ => bail!("only annotate, pairs and chains run on Slurm"),
    };
    ensure!(output.shard.is_none(), "leave out --shard; --shards divides the work");
    let output = std::path::absolute(output.path.as_ref().context("name the output with -o")?)?;
    input.check_outside(&output)?;
    let folder = output.with_added_extension("shards");
    let parses = corpus.prepare(&ui.context)?;
    fs::create_dir_all(folder.join("logs")).with_context(|| format!("cannot make {}", folder.display()))?;

    let launcher = args.launcher.map_or_else(|| std::env::current_exe().map(|program| vec![program]), Ok)?;
    let program = launcher.iter().map(|word| path_word(word)).collect::<Result<Vec<_>>>()?.join(" ");
    let arguments: Vec<String> = typed[1..].iter().chain(&args.command).map(|word| quoted(word)).collect();
    let resources = Resources { options: args.sbatch, merge_options: args.merge_sbatch, max_running: args.max_running };
    let mut plan = Plan {
        ui,
        corpus: &corpus,
        count: args.shards,
        program: format!("{program} --threads \"${{SLURM_CPUS_PER_TASK:-1}}\""),
        arguments: arguments.join(" "),
        submission: Submission::new(&output, folder.join("logs"), resources)?,
        folder,
        waiting: false,
    };
    let mut extra = String::new();
    if let Job::Pairs(settings @ pairs::Settings { locations: None, search: Search::Likely, .. }) = &mut job
        && parses
    {
        let scout = Job::Pairs(pairs::Settings { search: Search::Locations, ..settings.clone() });
        let found = plan.folder.join("locations.errand");
        plan.stage("locations", &scout, "--find-locations", &found)?;
        extra = format!("--locations {}", path_word(&found)?);
        settings.locations = (!plan.waiting).then(|| pairs::locations(&ui.context, &found)).transpose()?;
    }
    plan.stage("shards", &job, &extra, &output)?;
    ui.context.note(match plan.waiting {
        true => format!("logs go to {}; if a task fails, run this command again", plan.folder.join("logs").display()),
        false => format!("{} is up to date; nothing was submitted", output.display()),
    });
    Ok(())
}

struct Plan<'a> {
    ui: &'a Ui,
    corpus: &'a Corpus,
    count: u32,
    program: String,
    arguments: String,
    folder: PathBuf,
    submission: Submission,
    /// Whether a job has been submitted, after which nothing later can be known to be finished.
    waiting: bool,
}

impl Plan<'_> {
    /// Submits an array for the shards of `job` that are missing, then their merge into `output` if it is due.
    fn stage(&mut self, name: &str, job: &Job, extra: &str, output: &Path) -> Result<()> {
        let Self { count, program, arguments, .. } = &*self;
        let shards = self.folder.join(format!("{name}-of-{count}"));
        let path = |index: u32| shards.join(index.to_string());
        let mut missing = Vec::new();
        for index in 1..=*count {
            let shard = Shard { index, count: *count };
            if self.waiting || !job.is_finished(&self.ui.context, self.corpus, shard, &path(index))? {
                missing.push(index);
            }
        }
        // A merge that succeeds gives the stamp the time of its output.
        let stamp = shards.with_added_extension("merged");
        let time = |path: &Path| fs::metadata(path).and_then(|found| found.modified()).ok();
        let merged = time(&stamp).filter(|&merged| time(output) == Some(merged));
        if missing.is_empty() && (1..=*count).all(|index| time(&path(index)) <= merged) {
            return Ok(());
        }
        let [shards, output, stamp] = [path_word(&shards)?, path_word(output)?, path_word(&stamp)?];
        let task = "\"$SLURM_ARRAY_TASK_ID\"";
        let array = format!("exec {program} {arguments} {extra} --shard {task}/{count} -o {shards}/{task}");
        // A task that was killed outright could not delete its temporary file.
        let merge =
            format!("rm -f {shards}/.errand-*\n{program} merge {shards} -o {output} && touch -r {output} {stamp}");
        if !missing.is_empty() {
            let id = self.submission.submit(name, &missing, &array)?;
            self.ui.print(format_args!("{id}\t{name}: {} of {} tasks\n", missing.len(), self.count))?;
        }
        let id = self.submission.submit(&format!("{name}-merge"), &[], &merge)?;
        self.ui.print(format_args!("{id}\t{name}: merge\n"))?;
        self.waiting = true;
        Ok(())
    }
}

fn path_word(path: &Path) -> Result<String> {
    Ok(quoted(path.to_str().with_context(|| format!("{} is not valid Unicode; rename it", path.display()))?))
}
