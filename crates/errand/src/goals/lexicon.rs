//! The vectors and the WordNet that a run uses, and what to say when one is missing.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use errand_goal_acts::Resources;
use errand_lexicon::{Embedder, Embeddings, VectorFile, WordNet};
use errand_source::Source;
use foldhash::HashMap;

use super::Method;
use crate::{Context, Error};

/// Where phrase vectors come from.
#[derive(Clone, Default)]
pub enum Vectors {
    /// all-MiniLM-L6-v2, downloaded on first use. It needs the feature `minilm`.
    #[default]
    MiniLm,
    /// A GloVe or word2vec file.
    File(PathBuf),
    /// An embedder of your own.
    Own {
        /// What tables and artifacts call it.
        name: String,
        /// It is asked for each phrase once.
        embedder: Arc<dyn Embedder + Send>,
    },
    /// Nowhere.
    None,
}

impl Vectors {
    /// What tables and artifacts call them.
    pub fn name(&self) -> String {
        match self {
            Self::MiniLm => "all-MiniLM-L6-v2".into(),
            Self::File(path) => path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            Self::Own { name, .. } => name.clone(),
            Self::None => "none".into(),
        }
    }

    /// Opens the embedder. That the vectors cannot be had is an error, and never a reason to go on without them.
    pub fn open(&self, context: &Context) -> Result<Option<Arc<dyn Embedder + Send>>, Error> {
        Ok(match self {
            Self::MiniLm => Some(minilm(context).map_err(Error::NoDefaultVectors)?),
            Self::File(path) => {
                let source = Source::new(path);
                // This finds a fault early. A pipe can be opened only once, so it is left alone.
                if source.size().is_some() || !path.exists() {
                    source.open()?;
                }
                Some(Arc::new(VectorFile(source)))
            }
            Self::Own { embedder, .. } => Some(embedder.clone()),
            Self::None => None,
        })
    }
}

impl fmt::Debug for Vectors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name())
    }
}

#[cfg(feature = "minilm")]
pub(crate) fn minilm(context: &Context) -> Result<Arc<errand_lexicon::MiniLm>, String> {
    let hub = errand_hub::Hub::from_env().map_err(|error| error.to_string())?;
    let model = errand_lexicon::MiniLm::fetch(&hub, &mut context.downloads()).map_err(|error| error.to_string())?;
    Ok(Arc::new(model))
}

#[cfg(not(feature = "minilm"))]
fn minilm(_: &Context) -> Result<Arc<dyn Embedder + Send>, String> {
    Err("this build has no `minilm` feature".into())
}

/// The vectors and the WordNet of a run.
pub struct Lexicon {
    embedder: Option<CachingEmbedder>,
    /// Or why there is none.
    wordnet: Result<WordNet, String>,
    vectors: String,
}

impl Lexicon {
    /// Loads what `methods` use. Unless a folder is given, WordNet is looked for in Debian's; if it is not there, the
    /// methods that need it say so.
    pub fn load(
        context: &Context,
        vectors: &Vectors,
        wordnet: Option<&Path>,
        methods: &[Method],
    ) -> Result<Self, Error> {
        let is_needless_download = matches!(vectors, Vectors::MiniLm) && !methods.iter().any(Method::takes_vectors);
        let vectors = if is_needless_download { &Vectors::None } else { vectors };
        let embedder = vectors.open(context)?.map(|inner| CachingEmbedder { inner, cache: Mutex::default() });
        let wordnet = match wordnet {
            Some(folder) => Ok(WordNet::load(folder)?),
            None if methods.iter().any(Method::needs_wordnet) => {
                WordNet::load(WordNet::DEFAULT_FOLDER.as_ref()).map_err(|error| error.to_string())
            }
            None => Err("it was not loaded; name its folder".into()),
        };
        Ok(Self { embedder, wordnet, vectors: vectors.name() })
    }

    /// What the rankers take.
    pub fn resources(&self) -> Resources<'_> {
        let embedder = self.embedder.as_ref().map(|embedder| embedder as &dyn Embedder);
        Resources { embedder, wordnet: self.wordnet.as_ref().ok() }
    }

    /// The name of the vectors, or "none".
    pub fn vectors(&self) -> &str {
        &self.vectors
    }

    /// What `method` lacks and how to get it, if anything.
    pub fn lacks(&self, method: &Method) -> Option<String> {
        if method.needs_vectors() && self.embedder.is_none() {
            return Some(
                "it needs vectors; leave out --no-vectors, or give a GloVe or word2vec file with --vectors".into(),
            );
        }
        let why = self.wordnet.as_ref().err().filter(|_| method.needs_wordnet())?;
        Some(format!("it needs WordNet ({why} with --wordnet)"))
    }
}

/// An embedder that is asked for each phrase once, since every call may read a whole file.
struct CachingEmbedder {
    inner: Arc<dyn Embedder + Send>,
    cache: Mutex<EmbeddedPhrases>,
}

#[derive(Default)]
struct EmbeddedPhrases {
    batches: Vec<Embeddings>,
    /// The batch and the row of each phrase.
    positions: HashMap<String, (usize, usize)>,
}

impl Embedder for CachingEmbedder {
    fn embed(&self, phrases: &[&str]) -> Result<Embeddings, errand_lexicon::Error> {
        let lock = || self.cache.lock().unwrap_or_else(PoisonError::into_inner);
        let new: Vec<_> = {
            let cache = lock();
            phrases.iter().copied().filter(|&phrase| !cache.positions.contains_key(phrase)).collect()
        };
        if !new.is_empty() {
            let batch = self.inner.embed(&new)?;
            let EmbeddedPhrases { batches, positions } = &mut *lock();
            let dimension = batches.first().unwrap_or(&batch).dimension();
            if batch.len() != new.len() || batch.dimension() != dimension {
                let (asked, given, length) = (new.len(), batch.len(), batch.dimension());
                let problem = format!(
                    "the embedder gave {given} vector(s) of length {length} for {asked} phrase(s); give one of length \
                     {dimension} for each, with zeros for an unknown phrase"
                );
                return Err(errand_lexicon::Error::Model(problem.into()));
            }
            positions.extend(new.iter().enumerate().map(|(row, &phrase)| (phrase.to_owned(), (batches.len(), row))));
            batches.push(batch);
        }

        let cache = lock();
        let mut all = Embeddings::new(cache.batches.first().map_or(0, Embeddings::dimension));
        let unknown = vec![0.0; all.dimension()];
        for &phrase in phrases {
            let (batch, row) = cache.positions[phrase];
            all.push(cache.batches[batch].get(row).unwrap_or(&unknown));
        }
        Ok(all)
    }
}
