//! A model's folder as spaCy writes it, and the three formats in it: a config file, JSON and MessagePack.

pub(crate) mod config;
mod packed;
mod thinc;

use std::fs;
use std::path::{Path, PathBuf};

pub(crate) use packed::Packed;
pub(crate) use thinc::{Layer, Layers, Tensor};

use crate::ModelError;
use crate::error::Fault;
use crate::glob::expand;

pub(crate) const CONFIG: &str = "config.cfg";
pub(crate) const META: &str = "meta.json";
pub(crate) const TOKENIZER: &str = "tokenizer";
pub(crate) const NORMS: &str = "vocab/lookups.bin";
pub(crate) const ENCODER: &str = "tok2vec/model";
pub(crate) const TAGS: &str = "tagger/cfg";
pub(crate) const TAGGER: &str = "tagger/model";
pub(crate) const MOVES: &str = "parser/moves";
pub(crate) const PARSER: &str = "parser/model";
pub(crate) const ATTRIBUTES: &str = "attribute_ruler/patterns";
pub(crate) const LEMMAS: &str = "lemmatizer/lookups/lookups.bin";

/// Every file that is read. The named-entity model, which is 40% of the whole, is not among them.
pub(crate) const FILES: [&str; 11] =
    [CONFIG, META, TOKENIZER, NORMS, ENCODER, TAGS, TAGGER, MOVES, PARSER, ATTRIBUTES, LEMMAS];

/// `path` if it is a model's data folder, or the data folder within it if it is a Python package.
pub(crate) fn data_folder(path: &Path) -> Option<PathBuf> {
    [".", "*"].iter().flat_map(|pattern| expand(path, pattern)).find(|folder| folder.join(CONFIG).is_file())
}

pub(crate) struct Folder(PathBuf);

impl Folder {
    pub fn open(path: &Path) -> Result<Self, ModelError> {
        let folder = data_folder(path).ok_or_else(|| ModelError::NotAModel { folder: path.to_owned() })?;
        Ok(Self(folder.components().collect()))
    }

    /// Decodes one file, and blames it for any fault.
    pub fn bytes<T>(&self, file: &str, decode: impl FnOnce(&[u8]) -> Result<T, Fault>) -> Result<T, ModelError> {
        let path = self.0.join(file);
        match fs::read(&path) {
            Ok(bytes) => decode(&bytes).map_err(|fault| fault.at(path)),
            Err(cause) => Err(ModelError::Unreadable { path, cause }),
        }
    }

    pub fn json<T: serde::de::DeserializeOwned>(&self, file: &str) -> Result<T, ModelError> {
        self.bytes(file, |bytes| serde_json::from_slice(bytes).map_err(Fault::damaged))
    }

    pub fn packed<T>(&self, file: &str, decode: impl FnOnce(Packed) -> Result<T, Fault>) -> Result<T, ModelError> {
        self.bytes(file, |bytes| Packed::decode(bytes, decode))
    }

    pub fn layers<T>(&self, file: &str, decode: impl FnOnce(&Layers) -> Result<T, Fault>) -> Result<T, ModelError> {
        self.packed(file, |model| decode(&Layers::new(model)?))
    }
}
