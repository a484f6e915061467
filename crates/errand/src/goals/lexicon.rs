//! The vectors and the WordNet that a run uses, and what to say when one is missing.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use errand_goal_acts::{Method, Resources};
use errand_lexicon::{Embedder, Embeddings, VectorFile, WordNet};
use errand_source::Source;
use foldhash::HashMap;

use super::Error;
use crate::Context;

/// Where phrase vectors come from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Vectors {
    /// all-MiniLM-L6-v2, downloaded on first use, if the `minilm` feature is on.
    #[default]
    MiniLm,
    /// A GloVe or word2vec file.
    File(PathBuf),
    /// Nowhere.
    None,
}

/// The resources that could be had, and for the others, why not.
pub struct Lexicon {
    embedder: Result<Remembered, String>,
    wordnet: Result<WordNet, String>,
    vectors: String,
}

impl Lexicon {
    /// Loads what `methods` use. WordNet is looked for in Debian's folder unless one is given. A file or folder that
    /// was named must be readable; a default that cannot be had only stops the methods that need it.
    pub fn load(
        context: &Context,
        vectors: &Vectors,
        wordnet: Option<&Path>,
        methods: &[Method],
    ) -> Result<Self, Error> {
        let (embedder, name) = match vectors {
            Vectors::File(path) => {
                let source = Source::new(path);
                // A pipe can be opened only once.
                if source.size().is_some() || !path.exists() {
                    source.open().map_err(crate::Error::from)?;
                }
                let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
                (Ok(Box::new(VectorFile(source)) as Box<dyn Embedder>), name)
            }
            Vectors::MiniLm if methods.iter().any(|method| method.uses_vectors()) => {
                (minilm(context), "all-MiniLM-L6-v2".into())
            }
            _ => (Err("none were given".into()), String::new()),
        };
        let wordnet = match wordnet {
            Some(folder) => Ok(WordNet::load(folder)?),
            None if methods.iter().any(|method| method.uses_wordnet()) => {
                WordNet::load(WordNet::DEFAULT_FOLDER.as_ref()).map_err(|error| error.to_string())
            }
            None => Err("it was not loaded".into()),
        };
        if let (Err(why), Vectors::MiniLm) = (&embedder, vectors)
            && methods.iter().any(|method| method.reads_all_pairs())
        {
            context.warn(format!("going on without vectors: {why}; give a GloVe or word2vec file with --vectors"));
        }
        let vectors = if embedder.is_ok() { name } else { "none".into() };
        Ok(Self { embedder: embedder.map(|inner| Remembered { inner, seen: Mutex::default() }), wordnet, vectors })
    }

    /// What the rankers take.
    pub fn resources(&self) -> Resources<'_> {
        Resources { embedder: self.embedder.as_ref().ok().map(|e| e as _), wordnet: self.wordnet.as_ref().ok() }
    }

    /// The name of the vectors, or "none".
    pub fn vectors(&self) -> &str {
        &self.vectors
    }

    /// What `method` lacks and how to get it, if anything.
    pub fn lacks(&self, method: Method) -> Option<String> {
        match (&self.embedder, &self.wordnet) {
            (Err(why), _) if method.uses_vectors() && !method.reads_all_pairs() => {
                Some(format!("it needs vectors ({why}); give a GloVe or word2vec file with --vectors"))
            }
            (_, Err(why)) if method.uses_wordnet() => Some(format!("it needs WordNet ({why} with --wordnet)")),
            _ => None,
        }
    }
}

#[cfg(feature = "minilm")]
fn minilm(context: &Context) -> Result<Box<dyn Embedder>, String> {
    let hub = errand_hub::Hub::from_env().map_err(|error| error.to_string())?;
    let model = errand_lexicon::MiniLm::fetch(&hub, &mut context.downloads()).map_err(|error| error.to_string())?;
    Ok(Box::new(model))
}

#[cfg(not(feature = "minilm"))]
fn minilm(_: &Context) -> Result<Box<dyn Embedder>, String> {
    Err("this build has no `minilm` feature".into())
}

/// An embedder that is asked for each phrase once, since every call may read a whole file.
struct Remembered {
    inner: Box<dyn Embedder>,
    seen: Mutex<Seen>,
}

/// The batches embedded so far, and the batch and row of each phrase.
type Seen = (Vec<Embeddings>, HashMap<String, (usize, usize)>);

impl Embedder for Remembered {
    fn embed(&self, phrases: &[&str]) -> Result<Embeddings, errand_lexicon::Error> {
        let lock = || self.seen.lock().unwrap_or_else(PoisonError::into_inner);
        let new: Vec<_> = {
            let seen = lock();
            phrases.iter().copied().filter(|&phrase| !seen.1.contains_key(phrase)).collect()
        };
        let batch = (!new.is_empty()).then(|| self.inner.embed(&new)).transpose()?;
        let (batches, rows) = &mut *lock();
        rows.extend(new.iter().enumerate().map(|(row, &phrase)| (phrase.to_owned(), (batches.len(), row))));
        batches.extend(batch);
        let mut all = Embeddings::new(batches.first().map_or(0, Embeddings::dimension));
        let unknown = vec![0.0; all.dimension()];
        for (batch, row) in phrases.iter().map(|&phrase| rows[phrase]) {
            all.push(batches[batch].get(row).unwrap_or(&unknown));
        }
        Ok(all)
    }
}
