//! What can go wrong with a download, each with its remedy.

use std::io;
use std::path::PathBuf;

/// Why a model could not be put in the cache.
#[derive(Debug, thiserror::Error)]
pub enum HubError {
    /// The platform names no cache folder.
    #[error("there is no cache folder to keep models in; set ERRAND_CACHE to one")]
    NoCache,
    /// The cache cannot be written.
    #[error("cannot write {}: {cause}; set ERRAND_CACHE to a writable folder with free space", path.display())]
    Cache {
        /// What was being written.
        path: PathBuf,
        /// The system's reason.
        cause: io::Error,
    },
    /// The server could not be reached, or did not send the whole file.
    #[error("cannot download {url}: {reason}; check the connection and try again, or set HF_ENDPOINT to a mirror")]
    Transfer {
        /// The file's address.
        url: String,
        /// What happened.
        reason: String,
    },
    /// The model is not in a cache, and no request may be made.
    #[error("{repository} is not in the cache, or is damaged, and HF_HUB_OFFLINE is set; run once without it")]
    Offline {
        /// The model's repository.
        repository: String,
    },
    /// No program is there to fetch a package of conda-forge.
    #[error("with micromamba, mamba or conda on PATH, errand would fetch it from conda-forge")]
    NoConda,
    /// That program failed.
    #[error("{} could not fetch it from conda-forge: {reason}", program.display())]
    Conda {
        /// The program.
        program: PathBuf,
        /// What happened.
        reason: String,
    },
    /// The server does not have the file, or will not give it out.
    #[error(
        "the server refused {url} (HTTP {status}); check HF_TOKEN, or set HF_ENDPOINT to a server that has this model"
    )]
    Refused {
        /// The file's address.
        url: String,
        /// The HTTP status.
        status: u16,
    },
}
