//! The user's choice of vectors, opened as the encoder that scripts are learned with.

use std::sync::Arc;

use errand_artifacts::Chains;
use errand_lexicon::Embedder;
use errand_scripts::{ContextEncoder, Encoder};

use crate::goals::Vectors;
use crate::{Context, Error};

/// Vectors that are ready to use.
pub struct OpenVectors {
    source: Source,
    name: String,
}

enum Source {
    #[cfg_attr(not(feature = "minilm"), allow(dead_code))]
    InContext(Box<dyn ContextEncoder>),
    Lemmas(Arc<dyn Embedder + Send>),
    None,
    /// The default vectors were asked for, and the chains have no sentences to read.
    NoText,
}

impl OpenVectors {
    /// Opens `vectors`, downloading the default ones on first use.
    pub fn open(context: &Context, vectors: &Vectors) -> Result<Self, Error> {
        let source = match vectors {
            #[cfg(feature = "minilm")]
            Vectors::MiniLm => Source::InContext(Box::new(in_context::Sentences::open(context)?)),
            _ => vectors.open(context)?.map_or(Source::None, Source::Lemmas),
        };
        Ok(Self { source, name: vectors.name() })
    }

    /// The same for learning from `chains`. The default vectors are of words in their sentences, so chains that have
    /// none get no vectors.
    pub(super) fn for_chains(context: &Context, vectors: &Vectors, chains: &Chains) -> Result<Self, Error> {
        if matches!(vectors, Vectors::MiniLm) && !errand_scripts::has_text(chains) {
            return Ok(Self { source: Source::NoText, name: Vectors::None.name() });
        }
        Self::open(context, vectors)
    }

    /// What artifacts call them.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What `errand-scripts` takes.
    pub fn encoder(&self) -> Encoder<'_> {
        match &self.source {
            Source::InContext(encoder) => Encoder::InContext(encoder.as_ref()),
            Source::Lemmas(embedder) => Encoder::Lemmas(embedder.as_ref()),
            Source::None | Source::NoText => Encoder::None,
        }
    }

    /// How scripts from these vectors fall short of the best, if they do.
    pub(super) fn caveat(&self) -> Option<&'static str> {
        match self.source {
            Source::InContext(_) => None,
            Source::Lemmas(_) => Some(
                "these vectors do not read a word in its sentence, so scripts are rougher than with the default ones",
            ),
            Source::None => Some("without vectors, scripts are rougher: synonyms stay separate steps and roles"),
            Source::NoText => Some(
                "these chains hold no text, so scripts are rougher: synonyms stay separate steps; chains made by \
                 `errand chains -o` give better ones",
            ),
        }
    }
}

#[cfg(feature = "minilm")]
mod in_context {
    use std::sync::Arc;

    use errand_lexicon::MiniLm;
    use errand_scripts::{ContextEncoder, Progress, SentenceSpans};

    use crate::{Context, Error, Event};

    /// all-MiniLM-L6-v2, with somewhere to say how far it has read.
    pub struct Sentences {
        model: Arc<MiniLm>,
        context: Context,
    }

    impl Sentences {
        pub fn open(context: &Context) -> Result<Self, Error> {
            Ok(Self {
                model: crate::goals::minilm(context).map_err(Error::NoDefaultVectors)?,
                context: context.clone(),
            })
        }
    }

    impl ContextEncoder for Sentences {
        fn encode(&self, sentences: &[SentenceSpans]) -> Result<Vec<Vec<Vec<f32>>>, errand_lexicon::Error> {
            let texts: Vec<&str> = sentences.iter().map(|sentence| sentence.text).collect();
            self.model.encode(&texts, |at, encoded| {
                let vectors = sentences[at].spans.iter().map(|span| encoded.span(span.clone()));
                vectors.map(|vector| vector.unwrap_or_else(|| vec![0.0; MiniLm::DIMENSION])).collect()
            })
        }

        fn progress(&self, progress: Progress) {
            self.context.tell(match progress {
                Progress::Begin(stories) => Event::BeginSteps { task: "reading stories", steps: stories as u64 },
                Progress::Advance(stories) => Event::Advance(stories as u64),
                Progress::End => Event::End,
            });
        }
    }
}
