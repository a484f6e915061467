//! Why a model cannot be used. Only finding and loading a model can fail; parsing cannot.

use std::io;
use std::path::PathBuf;

use errand_hub::HubError;

/// Why the parser's model could not be found or loaded.
#[derive(Debug, thiserror::Error)]
pub enum ModelError {
    /// The folder holds no model.
    #[error(
        "{} holds no spaCy 3 model (it has no config.cfg); give the folder of en_core_web_sm with --parser or \
         ERRAND_PARSER, or neither to have it downloaded",
        folder.display()
    )]
    NotAModel {
        /// The folder that was given.
        folder: PathBuf,
    },
    /// One of the model's files is missing or closed to us.
    #[error("cannot read {}: {cause}; install the model again, or give another with --parser", path.display())]
    Unreadable {
        /// The file.
        path: PathBuf,
        /// The system's reason.
        cause: io::Error,
    },
    /// One of the model's files is not what spaCy writes.
    #[error("{} is damaged ({reason}); delete the model's folder and get the model again", path.display())]
    Damaged {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// The model is of a kind that errand does not run.
    #[error("{}: errand cannot run {what}; give the folder of en_core_web_sm 3.x with --parser", path.display())]
    Unsupported {
        /// The file that says so.
        path: PathBuf,
        /// The component, architecture or setting, by name.
        what: String,
    },
    /// No model is on this machine, and the download failed.
    #[error(
        "the parser's model en_core_web_sm is not on this machine: {0}. Or install it with `python -m spacy \
         download en_core_web_sm`, or give its folder with --parser or ERRAND_PARSER"
    )]
    Download(HubError),
    /// No model is on this machine, and neither Hugging Face nor conda-forge gave one.
    #[error(
        "the parser's model en_core_web_sm is not on this machine: {hub}; {conda}. Or install it with `python -m \
         spacy download en_core_web_sm`, or give its folder with --parser or ERRAND_PARSER"
    )]
    Unavailable {
        /// Why the hub did not.
        hub: Box<HubError>,
        /// Why conda-forge did not.
        conda: Box<HubError>,
    },
}

/// A [`ModelError`] before it is known which file is at fault.
#[derive(Debug)]
pub(crate) enum Fault {
    Damaged(String),
    Unsupported(String),
}

impl Fault {
    pub fn damaged(reason: impl ToString) -> Self {
        Self::Damaged(reason.to_string())
    }

    pub fn at(self, path: PathBuf) -> ModelError {
        match self {
            Self::Damaged(reason) => ModelError::Damaged { path, reason },
            Self::Unsupported(what) => ModelError::Unsupported { path, what },
        }
    }
}
