//! Model files from Hugging Face, downloaded once and checked every time they are used.
//!
//! A model is pinned to a commit, and each file is compared with its digest before its folder is handed out. So a
//! damaged file is downloaded again and never changes an answer. The cost is some 50 ms for a model of 100 MB.
//!
//! The environment is read as `huggingface_hub` reads it; see [`Hub::from_env`].
//!
//! ```
//! use errand_hub::{Hub, ModelFile, Snapshot};
//!
//! let files = [ModelFile::new("config.cfg")];
//! let model = Snapshot { repository: "spacy/en_core_web_sm", revision: "273a7e7", files: &files };
//! let hub = Hub::new("https://huggingface.co", "cache");
//! // `hub.fetch(&model, &mut |_| {})` would download the files and return this folder.
//! assert!(hub.folder(&model).starts_with("cache/models/spacy--en_core_web_sm"));
//! ```

#![forbid(unsafe_code)]

mod conda;
mod download;
mod environment;
mod error;
mod file;

use std::fs::{self, File};
use std::path::{Path, PathBuf};

pub use conda::CondaPackage;
pub use error::HubError;
pub use file::ModelFile;

/// Some files of a model repository at one revision.
#[derive(Clone, Copy, Debug)]
pub struct Snapshot<'a> {
    /// The repository, as `owner/name`.
    pub repository: &'a str,
    /// A commit. A branch or tag works too, but is never refreshed.
    pub revision: &'a str,
    /// The files.
    pub files: &'a [ModelFile<'a>],
}

/// What getting a model has to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress<'a> {
    /// A sentence for the user, such as what is being downloaded, or why it is tried again.
    Note(&'a str),
    /// A file starts to arrive.
    Begin {
        /// Its path within the repository.
        file: &'a str,
        /// Its size, if the server says.
        size: Option<u64>,
    },
    /// This many more of its bytes have arrived.
    Advance(u64),
    /// Its transfer is over.
    End,
}

/// A server of models and the local folders that keep them.
#[derive(Clone)]
pub struct Hub {
    endpoint: String,
    cache: PathBuf,
    /// The cache of `huggingface_hub`, which is only read.
    hub_cache: Option<PathBuf>,
    token: Option<String>,
    offline: bool,
}

/// Leaves the token out.
impl std::fmt::Debug for Hub {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Hub").field("endpoint", &self.endpoint).field("cache", &self.cache).finish_non_exhaustive()
    }
}

impl Hub {
    /// The server at the address `endpoint`, with downloads kept under `cache`.
    pub fn new(endpoint: &str, cache: impl Into<PathBuf>) -> Self {
        let endpoint = endpoint.trim_end_matches('/').to_owned();
        Self { endpoint, cache: cache.into(), hub_cache: None, token: None, offline: false }
    }

    /// The folder under which downloads are kept.
    pub fn cache(&self) -> &Path {
        &self.cache
    }

    /// Where `snapshot` is kept once downloaded.
    pub fn folder(&self, snapshot: &Snapshot) -> PathBuf {
        self.revisions(snapshot).join(snapshot.revision.replace('/', "--"))
    }

    fn revisions(&self, snapshot: &Snapshot) -> PathBuf {
        self.cache.join("models").join(snapshot.repository.replace('/', "--"))
    }

    /// A folder that holds every file of `snapshot` intact, in errand's cache or in `huggingface_hub`'s.
    pub fn cached(&self, snapshot: &Snapshot) -> Option<PathBuf> {
        let repository = format!("models--{}", snapshot.repository.replace('/', "--"));
        let hub_revisions = self.hub_cache.iter().map(|cache| cache.join(&repository).join("snapshots"));
        let mut folders = vec![self.folder(snapshot)];
        folders.extend(hub_revisions.clone().map(|revisions| revisions.join(snapshot.revision)));
        // Where every file's content is pinned, another revision will do if it has the same files.
        if snapshot.files.iter().all(|file| file.sha256.is_some()) {
            let revisions = hub_revisions.chain([self.revisions(snapshot)]).flat_map(fs::read_dir);
            let others = revisions.flatten().flatten().map(|entry| entry.path());
            folders.extend(others.filter(|other| !folders.contains(other)).collect::<Vec<_>>());
        }
        folders.into_iter().find(|folder| snapshot.files.iter().all(|file| file.is_intact_in(folder)))
    }

    /// The folder of `snapshot`, with missing and damaged files downloaded first.
    pub fn fetch(&self, snapshot: &Snapshot, progress: &mut dyn FnMut(Progress)) -> Result<PathBuf, HubError> {
        self.complete(snapshot, |folder, wanted| download::files(self, snapshot, wanted, folder, progress))
    }

    /// The folder of `snapshot`, after `bring` has put into it the files that it lacked.
    fn complete(
        &self,
        snapshot: &Snapshot,
        bring: impl FnOnce(&Path, &[ModelFile]) -> Result<(), HubError>,
    ) -> Result<PathBuf, HubError> {
        if let Some(folder) = self.cached(snapshot) {
            return Ok(folder);
        }
        if self.offline {
            return Err(HubError::Offline { repository: snapshot.repository.to_owned() });
        }
        let folder = self.folder(snapshot);
        fs::create_dir_all(&folder).map_err(|cause| HubError::Cache { path: folder.clone(), cause })?;
        // The lock only saves a second download. Each file is renamed into place whole, so a file system that has no
        // locks is safe without it.
        let _lock = File::create(folder.with_added_extension("lock")).and_then(|lock| lock.lock().map(|()| lock));
        let wanted: Vec<ModelFile> =
            snapshot.files.iter().copied().filter(|file| !file.is_intact_in(&folder)).collect();
        if !wanted.is_empty() {
            bring(&folder, &wanted)?;
        }
        Ok(folder)
    }
}
