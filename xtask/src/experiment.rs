//! One run of `reproduce` or `ablate`: where its data is, and its stages, each redone only if it must be.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use anyhow::{Result, ensure};
use errand::cache::Cache;
use errand::{Context, Event};
use errand_artifacts::{Artifact, AtomicFile, Stored};
use errand_report::Table;

use crate::replace::Replacements;

#[derive(clap::Args)]
pub struct Args {
    /// The data, laid out as docs/reproduce.md says [default: data/ if `fetch` made it, else fixtures/]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Where the artifacts and tables go [default: out/ and the data folder's name]
    #[arg(long, short, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Run one paper only
    #[arg(long)]
    only: Option<Paper>,
    /// WordNet's dict folder [default: wordnet/ in the data, else Debian's wordnet-base]
    #[arg(long, value_name = "DIR")]
    wordnet: Option<PathBuf>,
    #[command(flatten)]
    replacements: Replacements,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Paper {
    /// Jiang and Riloff 2018
    Goals,
    /// Rudinger et al. 2015
    Scripts,
}

pub struct Experiment {
    /// The data folder.
    pub data: PathBuf,
    /// Whether the data is the model-written demonstration in `fixtures/`.
    pub demonstration: bool,
    /// The WordNet folder given or found in the data.
    pub wordnet: Option<PathBuf>,
    pub out: PathBuf,
    pub only: Option<Paper>,
    pub context: Context,
    pub replacements: Replacements,
    cache: Cache,
    /// The stages so far, each with its artifact.
    made: Mutex<BTreeMap<String, PathBuf>>,
}

/// The workspace's folder, relative to the current one where it can be, so that tables name no machine's paths.
pub fn root() -> PathBuf {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap_or(Path::new(""));
    std::env::current_dir().ok().and_then(|here| root.strip_prefix(here).ok()).unwrap_or(root).into()
}

/// A context that prints notes and warnings.
pub fn context() -> Context {
    let listener = |event: Event<'_>| match event {
        Event::Note(note) => eprintln!("{note}"),
        Event::Warning(warning) => eprintln!("warning: {warning}"),
        Event::Begin { .. } | Event::BeginSteps { .. } | Event::Advance(_) | Event::End => {}
    };
    Context { listener: Arc::new(listener), ..Context::default() }
}

impl Experiment {
    pub fn new(args: Args) -> Result<Self> {
        let fixtures = root().join("fixtures");
        let fetched = Some(root().join("data")).filter(|data| data.is_dir());
        let data = args.data.or(fetched).unwrap_or_else(|| fixtures.clone());
        ensure!(data.is_dir(), "{} is not a folder; give the data folder with --data", data.display());
        let resolved = fs::canonicalize(&data)?;
        let out = args.out.unwrap_or_else(|| root().join("out").join(resolved.file_name().unwrap_or_default()));
        Ok(Self {
            demonstration: fs::canonicalize(fixtures).is_ok_and(|fixtures| fixtures == resolved),
            wordnet: args.wordnet.or(Some(data.join("wordnet")).filter(|folder| folder.is_dir())),
            cache: Cache::new(out.join("artifacts"))?,
            data,
            out,
            only: args.only,
            context: context(),
            replacements: args.replacements,
            made: Mutex::default(),
        })
    }

    /// The path of `relative` in the data, if it is there.
    pub fn find(&self, relative: impl AsRef<Path>) -> Option<PathBuf> {
        Some(self.data.join(relative)).filter(|path| path.exists())
    }

    /// The words for a table's head, given what it ran on: "the blogs (200,258 sentences)".
    pub fn ran_on(&self, what: impl std::fmt::Display) -> String {
        match self.demonstration {
            true => format!("DEMONSTRATION on model-written text with model-labelled gold, not a result: {what}"),
            false => format!("{what}; not the paper's corpus or labels"),
        }
    }

    /// The path of the artifact `name`, made by `make` from `inputs` and `settings` unless it is up to date or
    /// the user replaces it. The name is the stage's (`pairs`), with a part after a dot if the stage runs
    /// more than once (`chains.bus`). Later stages list the path among their inputs.
    pub fn stage<T: Artifact>(
        &self,
        name: &str,
        inputs: &[&Path],
        settings: &str,
        make: impl FnOnce() -> Result<Stored<T>>,
    ) -> Result<PathBuf> {
        let file = format!("{name}.errand");
        let path = match (self.replacements.artifact(name), self.replacements.command(name)) {
            (Some(path), _) => {
                eprintln!("{name}: using {}", path.display());
                path
            }
            (None, Some(command)) => {
                let mut watched = inputs.to_vec();
                watched.extend(command.files());
                self.update(&file, &watched, &command.line, |path| command.run(inputs, path))?
            }
            (None, None) => self.update(&file, inputs, settings, |path| {
                let stored = make()?;
                eprint!("{}", stored.provenance.funnel);
                Ok(stored.save(path)?)
            })?,
        };
        self.made.lock().expect("no holder panics").insert(name.into(), path.clone());
        Ok(path)
    }

    /// The stages so far by name, each with its artifact.
    pub fn stages(&self) -> BTreeMap<String, PathBuf> {
        self.made.lock().expect("no holder panics").clone()
    }

    /// The tables `name`, made by `make` from `inputs` and `settings` unless they are up to date.
    pub fn tables(
        &self,
        name: &str,
        inputs: &[&Path],
        settings: &str,
        make: impl FnOnce() -> Result<Vec<Table>>,
    ) -> Result<Vec<Table>> {
        let write = |path: &Path| Ok(AtomicFile::write(path, serde_json::to_vec(&make()?)?)?);
        Ok(serde_json::from_slice(&fs::read(self.update(&format!("{name}.json"), inputs, settings, write)?)?)?)
    }

    fn update(
        &self,
        file: &str,
        inputs: &[&Path],
        settings: &str,
        make: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<PathBuf> {
        let start = Instant::now();
        let output = self.cache.update(file, inputs, settings, make)?;
        match output.reused {
            true => eprintln!("{file}: up to date"),
            false => eprintln!("{file}: made in {:.1} s", start.elapsed().as_secs_f64()),
        }
        Ok(output.path)
    }
}
