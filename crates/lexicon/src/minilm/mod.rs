//! Vectors from `sentence-transformers/all-MiniLM-L6-v2` (Apache-2.0), which need no file from the user.
//!
//! A text's vector is the mean of its tokens' last hidden states, scaled to length 1. The model runs in 8-bit integers,
//! which makes it several times as fast, at the cost of vectors that differ slightly from those of floats.

mod cache;
mod dense;
mod encoder;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use errand_hub::{Hub, ModelFile, Progress, Snapshot};
use foldhash::HashMap;
use rayon::prelude::*;
use tokenizers::Tokenizer;

use crate::{Embedder, Embeddings, Error};
use encoder::{Encoder, WIDTH, Workspace};

type Vector = [f32; WIDTH];
type Failure = Box<dyn std::error::Error + Send + Sync>;

const WEIGHTS: ModelFile =
    ModelFile::pinned("model.safetensors", "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db");
const TOKENIZER: ModelFile =
    ModelFile::pinned("tokenizer.json", "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037");

/// The numbers of `[UNK]`, `[CLS]` and `[SEP]` in the model's vocabulary.
const UNKNOWN: u32 = 100;
const START: u32 = 101;
const END: u32 = 102;

/// The most word pieces that are read together: the model's limit of 256 tokens, less the two that mark the ends.
const WINDOW: usize = 254;

/// Texts are gathered into batches of about this many bytes, whose hidden states fit the processor's cache.
const BATCH_BYTES: usize = 768;

/// The all-MiniLM-L6-v2 sentence encoder. A phrase is unknown if none of its tokens is in the model's vocabulary.
pub struct MiniLm {
    tokenizer: Tokenizer,
    encoder: Encoder,
    cache: Option<PathBuf>,
    progress: Box<dyn Fn(usize, usize) + Send + Sync>,
}

/// One text as the model read it, with a vector for each word piece in its context.
#[derive(Clone, Debug, Default)]
pub struct Encoded {
    /// The bytes of each piece in the text, in order.
    pieces: Vec<Range<usize>>,
    states: Vec<f32>,
    /// The sum of all hidden states, those of the marks at the ends too; empty if no piece is known.
    sum: Vec<f32>,
}

impl Encoded {
    /// The vector of the whole text, with length 1; `None` if the model knows none of its words.
    pub fn pooled(&self) -> Option<Vec<f32>> {
        let length = self.sum.iter().map(|x| x * x).sum::<f32>().sqrt();
        length.is_normal().then(|| self.sum.iter().map(|x| x / length).collect())
    }

    /// The mean hidden state, not scaled, of the pieces that overlap these `bytes` of the text; `None` if none does.
    pub fn span(&self, bytes: Range<usize>) -> Option<Vec<f32>> {
        let first = self.pieces.partition_point(|piece| piece.end <= bytes.start);
        let count = self.pieces[first..].partition_point(|piece| piece.start < bytes.end);
        let mut sum = vec![0.0; WIDTH];
        self.states[first * WIDTH..].chunks(WIDTH).take(count).for_each(|state| encoder::add(&mut sum, state));
        (count > 0).then(|| sum.iter().map(|x| x / count as f32).collect())
    }

    /// Each piece's bytes in the text, with its last hidden state.
    pub fn pieces(&self) -> impl Iterator<Item = (Range<usize>, &[f32])> {
        self.pieces.iter().cloned().zip(self.states.chunks(WIDTH))
    }
}

impl MiniLm {
    /// The length of its vectors.
    pub const DIMENSION: usize = WIDTH;

    /// The files that the model needs: 91 MB.
    pub const SNAPSHOT: Snapshot<'static> = Snapshot {
        repository: "sentence-transformers/all-MiniLM-L6-v2",
        revision: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
        files: &[TOKENIZER, WEIGHTS],
    };

    /// The model from `hub`, downloaded on first use. The phrase vectors that it computes are kept in `hub`'s cache.
    pub fn fetch(hub: &Hub, progress: &mut dyn FnMut(Progress)) -> Result<Self, Error> {
        let folder = hub.fetch(&Self::SNAPSHOT, progress).map_err(|error| Error::Model(error.into()))?;
        // The name holds all that the vectors depend on.
        let name = format!("phrases-{}-smoothed-{}.cache", Self::SNAPSHOT.revision, dense::weight_limit());
        Ok(Self::read(&folder)?.with_cache(hub.cache().join(name)))
    }

    /// The model in `folder`, with no cache. Files that are not the published ones are refused.
    pub fn load(folder: &Path) -> Result<Self, Error> {
        match Self::SNAPSHOT.files.iter().find(|file| !file.is_intact_in(folder)) {
            Some(file) => Err(unusable(folder, format!("{} is missing or damaged", file.name).into())),
            None => Self::read(folder),
        }
    }

    fn read(folder: &Path) -> Result<Self, Error> {
        let read = || -> Result<Self, Failure> {
            let (tokenizer, encoder) = rayon::join(
                || Tokenizer::from_file(folder.join(TOKENIZER.name)),
                || Encoder::load(&folder.join(WEIGHTS.name)),
            );
            let mut tokenizer = tokenizer?;
            tokenizer.with_padding(None).with_truncation(None)?;
            Ok(Self { tokenizer, encoder: encoder?, cache: None, progress: Box::new(|_, _| ()) })
        };
        read().map_err(|error| unusable(folder, error))
    }

    /// Keeps computed vectors in the file at `path`. If it cannot be read or written, they are computed again.
    pub fn with_cache(self, path: PathBuf) -> Self {
        Self { cache: Some(path), ..self }
    }

    /// Calls `progress` after each batch with the number of texts computed and the number to compute.
    pub fn with_progress(self, progress: impl Fn(usize, usize) + Send + Sync + 'static) -> Self {
        Self { progress: Box::new(progress), ..self }
    }

    /// Reads `texts` on all cores, and returns what `take` makes of each, given its position. Only a few texts'
    /// hidden states are in memory at once. A text of over 254 word pieces is read in equal parts, so all of it counts.
    pub fn encode<T: Send>(&self, texts: &[&str], take: impl Fn(usize, Encoded) -> T + Sync) -> Result<Vec<T>, Error> {
        let mut batches = Vec::new();
        let (mut start, mut bytes) = (0, 0);
        for (at, text) in texts.iter().enumerate() {
            // The marks at a text's ends cost as much as two words.
            bytes += text.len() + 8;
            if bytes >= BATCH_BYTES || at + 1 == texts.len() {
                batches.push(start..at + 1);
                (start, bytes) = (at + 1, 0);
            }
        }
        let done = AtomicUsize::new(0);
        let batches = batches.into_par_iter().map_init(Workspace::default, |workspace, batch| {
            let encoded = self.encode_batch(&texts[batch.clone()], workspace)?;
            (self.progress)(done.fetch_add(batch.len(), Ordering::Relaxed) + batch.len(), texts.len());
            Ok(batch.zip(encoded).map(|(at, encoded)| take(at, encoded)).collect())
        });
        let taken: Vec<Vec<T>> = batches.collect::<Result<_, Failure>>().map_err(Error::Model)?;
        Ok(taken.into_iter().flatten().collect())
    }

    fn encode_batch(&self, texts: &[&str], workspace: &mut Workspace) -> Result<Vec<Encoded>, Failure> {
        let mut encoded = vec![Encoded::default(); texts.len()];
        // Each part that is read at once, with the position of its text.
        let mut parts: Vec<(usize, Vec<u32>)> = Vec::new();
        for (at, &text) in texts.iter().enumerate() {
            let pieces = self.tokenizer.encode(text, false)?;
            let tokens = pieces.get_ids();
            if tokens.iter().any(|&token| token != UNKNOWN) {
                encoded[at].pieces = pieces.get_offsets().iter().map(|&(start, end)| start..end).collect();
                encoded[at].sum = vec![0.0; WIDTH];
                let part_length = tokens.len().div_ceil(tokens.len().div_ceil(WINDOW));
                parts.extend(tokens.chunks(part_length).map(|part| (at, [&[START], part, &[END]].concat())));
            }
        }
        // Short texts go through the layers together, and the parts of a long one in turn.
        for group in parts.chunk_by(|(one, _), (next, _)| one != next) {
            let tokens: Vec<&[u32]> = group.iter().map(|(_, tokens)| &tokens[..]).collect();
            let states = self.encoder.encode(&tokens, workspace);
            let mut rest = &states[..];
            for (at, tokens) in group {
                let (own, later) = rest.split_at(tokens.len() * WIDTH);
                own.chunks(WIDTH).for_each(|state| encoder::add(&mut encoded[*at].sum, state));
                encoded[*at].states.extend_from_slice(&own[WIDTH..own.len() - WIDTH]);
                rest = later;
            }
        }
        Ok(encoded)
    }
}

fn unusable(folder: &Path, why: Failure) -> Error {
    let remedy = format!("it must hold {} and {} as published", TOKENIZER.name, WEIGHTS.name);
    Error::Model(format!("{}: cannot load all-MiniLM-L6-v2 ({why}); {remedy}", folder.display()).into())
}

impl Embedder for MiniLm {
    fn embed(&self, phrases: &[&str]) -> Result<Embeddings, Error> {
        let cached = self.cache.as_ref().and_then(|path| cache::read(path, phrases).ok());
        let mut vectors: HashMap<&str, Vector> = cached.unwrap_or_default();
        let mut missing: Vec<&str> = phrases.iter().copied().filter(|phrase| !vectors.contains_key(phrase)).collect();
        missing.sort_unstable();
        missing.dedup();
        let sums = self.encode(&missing, |at, encoded| Some((missing[at], Vector::try_from(encoded.sum).ok()?)))?;
        let computed: Vec<(&str, Vector)> = sums.into_iter().flatten().collect();
        if let Some(path) = self.cache.as_ref().filter(|_| !computed.is_empty()) {
            // The cache only saves time, and may be read-only on a cluster's nodes.
            let _ = cache::append(path, &computed);
        }
        vectors.extend(computed);
        let mut embeddings = Embeddings::new(WIDTH);
        for phrase in phrases {
            embeddings.push(vectors.get(phrase).unwrap_or(&[0.0; WIDTH]));
        }
        Ok(embeddings)
    }
}
