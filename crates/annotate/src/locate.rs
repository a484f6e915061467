//! Finds the model: a folder that the user names, else an installed Python package, else a download from
//! Hugging Face, else one from conda-forge.

use std::env;
use std::path::{Path, PathBuf};

use errand_hub::{CondaPackage, Hub, HubError, ModelFile, Progress, Snapshot};

use crate::ModelError;
use crate::folder::{FILES, data_folder};
use crate::glob::expand;

const MODEL_FILES: [ModelFile; FILES.len()] = {
    let mut files = [ModelFile::new(""); FILES.len()];
    let mut at = 0;
    while at < FILES.len() {
        files[at] = ModelFile::new(FILES[at]);
        at += 1;
    }
    files
};

/// Version 3.7.1. The hub keeps a model's data folder at the top of its repository.
const ON_THE_HUB: Snapshot = Snapshot {
    repository: "spacy/en_core_web_sm",
    revision: "273a7e7aa00c5e7492fe7b49bcdf10066f483033",
    files: &MODEL_FILES,
};

const ON_CONDA_FORGE: CondaPackage = CondaPackage {
    snapshot: Snapshot { repository: "conda-forge/spacy-model-en_core_web_sm", revision: "3.8.0", files: &MODEL_FILES },
    folder: "en_core_web_sm/en_core_web_sm-3.8.0",
};

/// Where a Python installation keeps its packages. A final `*` stands for any ending of a name.
const SITES: [&str; 5] = [
    ".",
    "lib/python*/site-packages",
    "lib/python*/dist-packages",
    "Lib/site-packages",
    "versions/*/lib/python*/site-packages",
];

/// The model's folder, by [`Locator::from_env`] and [`Locator::locate`].
pub fn locate(explicit: Option<&Path>, progress: &mut dyn FnMut(Progress)) -> Result<PathBuf, ModelError> {
    Locator::from_env(explicit).locate(progress)
}

/// The places where the model may be, in the order in which they are tried.
#[derive(Clone, Debug)]
pub struct Locator {
    /// A folder that the user named. If there is one, nothing else is tried.
    pub folder: Option<PathBuf>,
    /// The roots of Python installations, or folders of packages.
    pub pythons: Vec<PathBuf>,
    /// Where to download from and to; `None` if the user has no cache folder.
    pub hub: Option<Hub>,
    /// The folders in which micromamba, mamba or conda may be.
    pub programs: Vec<PathBuf>,
}

impl Locator {
    /// `explicit`, else `ERRAND_PARSER`; then `PYTHONPATH`, the active virtual or conda environment, the user's
    /// own packages and the installations on `PATH`; then [`Hub::from_env`]. No Python is run.
    pub fn from_env(explicit: Option<&Path>) -> Self {
        let variable = |name| env::var_os(name).filter(|value| !value.is_empty());
        let list = |name| variable(name).map_or(Vec::new(), |value| env::split_paths(&value).collect());
        let mut pythons = ["PYTHONPATH", "VIRTUAL_ENV", "CONDA_PREFIX"].map(list).concat();
        pythons.extend(dirs::home_dir().map(|home| home.join(".local")));
        for programs in list("PATH") {
            // The interpreter is in its installation's `bin`, or on Windows in the installation itself.
            pythons.extend(if cfg!(windows) { Some(programs) } else { programs.parent().map(Path::to_owned) });
        }
        pythons.retain(|root| root.is_absolute());
        let hub = Hub::from_env().ok();
        let programs = list("PATH").into_iter().filter(|folder| folder.is_absolute()).collect();
        let folder = explicit.map(Path::to_owned).or_else(|| variable("ERRAND_PARSER").map(PathBuf::from));
        Self { folder, pythons, hub, programs }
    }

    /// The model's folder, if it is on this machine.
    pub fn local(&self) -> Option<PathBuf> {
        let sites = self.pythons.iter().flat_map(|root| SITES.iter().flat_map(move |site| expand(root, site)));
        let mut installed = sites.filter_map(|site| data_folder(&site.join("en_core_web_sm")));
        let downloaded =
            || [ON_THE_HUB, ON_CONDA_FORGE.snapshot].iter().find_map(|model| self.hub.as_ref()?.cached(model));
        self.folder.clone().or_else(|| installed.next()).or_else(downloaded)
    }

    /// The model's folder, downloaded first if it is not on this machine.
    pub fn locate(&self, progress: &mut dyn FnMut(Progress)) -> Result<PathBuf, ModelError> {
        if let Some(folder) = self.local() {
            return Ok(folder);
        }
        let hub = self.hub.as_ref().ok_or(ModelError::Download(HubError::NoCache))?;
        match hub.fetch(&ON_THE_HUB, progress) {
            Err(refusal @ (HubError::Refused { .. } | HubError::Transfer { .. })) => {
                progress(Progress::Note("the hub does not serve the parser's model here, so conda-forge is tried"));
                hub.fetch_from_conda(&ON_CONDA_FORGE, &self.programs, progress)
                    .map_err(|conda| ModelError::Unavailable { hub: refusal.into(), conda: conda.into() })
            }
            fetched => fetched.map_err(ModelError::Download),
        }
    }
}
