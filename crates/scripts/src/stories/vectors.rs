//! The vectors of a story's verbs, clauses, nouns and sentences, from one pass of an encoder over its sentences.

use std::ops::Range;

use errand_artifacts::Token;
use errand_lexicon::{Embedder, Embeddings};
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::{EncodedStory, Passage, is_noun};
use crate::Error;
use crate::matrix::{add_scaled, mean};
use crate::packed::PackedVectors;

/// The stories that are encoded together. Their vectors are held as floats until all are done.
const BATCH_STORIES: usize = 128;

/// The length of the random vectors that stand for words where there are no others.
const RANDOM_DIMENSION: usize = 128;

/// A sentence, and the stretches of it whose vectors are wanted.
#[derive(Clone, Debug)]
pub struct SentenceSpans<'a> {
    /// Its text.
    pub text: &'a str,
    /// The bytes of each stretch.
    pub spans: Vec<Range<usize>>,
}

/// all-MiniLM-L6-v2, as a source of vectors for words in their sentences. errand's weights are fitted to that model.
pub trait ContextEncoder: Sync {
    /// For each of `sentences`, the mean last hidden state of each of its spans; zeros for a span with no word piece.
    fn encode(&self, sentences: &[SentenceSpans]) -> Result<Vec<Vec<Vec<f32>>>, errand_lexicon::Error>;

    /// Hears how far the encoding of a corpus has come.
    fn progress(&self, _: Progress) {}
}

/// A stage in the encoding of a corpus.
#[derive(Clone, Copy, Debug)]
pub enum Progress {
    /// This many stories are to be encoded.
    Begin(usize),
    /// This many more have been.
    Advance(usize),
    /// All have been.
    End,
}

/// Where the vectors of words come from.
#[derive(Clone, Copy)]
pub enum Encoder<'a> {
    /// From their sentences. This gives the best scripts.
    InContext(&'a dyn ContextEncoder),
    /// From their lemmas, so that synonyms merge but a word with two meanings does not split.
    Lemmas(&'a dyn Embedder),
    /// Nowhere: two words are alike only if they have one lemma.
    None,
}

/// The vectors of one story, numbered as its [`Passage`] numbers its words.
#[derive(Clone, Debug, Default)]
pub(crate) struct StoryVectors {
    pub verbs: PackedVectors,
    pub clauses: PackedVectors,
    /// A pronoun's is zeros.
    pub nouns: PackedVectors,
    pub sentences: PackedVectors,
}

/// `passages` with their vectors.
pub(crate) fn encode<'a>(passages: Vec<Passage<'a>>, encoder: Encoder) -> Result<Vec<EncodedStory<'a>>, Error> {
    let vectors: Vec<StoryVectors> = match encoder {
        Encoder::InContext(encoder) => {
            let mut vectors = Vec::with_capacity(passages.len());
            encoder.progress(Progress::Begin(passages.len()));
            for batch in passages.chunks(BATCH_STORIES) {
                vectors.extend(in_context(batch, encoder)?);
                encoder.progress(Progress::Advance(batch.len()));
            }
            encoder.progress(Progress::End);
            vectors
        }
        Encoder::Lemmas(embedder) => {
            let mut lemmas: Vec<&str> = passages.iter().flat_map(lemmas).collect();
            lemmas.sort_unstable();
            lemmas.dedup();
            let embeddings = embedder.embed(&lemmas)?;
            let vector = |lemma: &str| known_or_random(&embeddings, lemmas.binary_search(&lemma).ok(), lemma);
            passages.par_iter().map(|passage| of_lemmas(passage, embeddings.dimension(), vector)).collect()
        }
        Encoder::None => {
            let vector = |lemma: &str| random_vector(lemma, RANDOM_DIMENSION);
            passages.par_iter().map(|passage| of_lemmas(passage, RANDOM_DIMENSION, vector)).collect()
        }
    };
    Ok(passages.into_iter().zip(vectors).map(|(passage, vectors)| EncodedStory { passage, vectors }).collect())
}

/// The list of [`StoryVectors`] that a span's vector joins.
#[derive(Clone, Copy)]
enum Kind {
    Verb,
    Clause,
    Noun,
    Sentence,
}

fn in_context(passages: &[Passage], encoder: &dyn ContextEncoder) -> Result<Vec<StoryVectors>, Error> {
    let mut requests: Vec<SentenceSpans> = Vec::new();
    let mut kinds: Vec<Vec<Kind>> = Vec::new();
    let mut sentences_by_story = Vec::new();
    for passage in passages {
        let first = requests.len();
        for sentence in &passage.narrative.sentences[passage.sentences.clone()] {
            requests
                .push(SentenceSpans { text: &sentence.text, spans: std::iter::once(0..sentence.text.len()).collect() });
            kinds.push(vec![Kind::Sentence]);
        }
        let mut want = |kind: Kind, token: &Token, bytes: &Range<u32>| {
            let at = first + passage.sentence_of(token);
            requests[at].spans.push(bytes.start as usize..bytes.end as usize);
            kinds[at].push(kind);
        };
        for verb in passage.verbs {
            want(Kind::Verb, &verb.token, &verb.token.bytes);
            want(Kind::Clause, &verb.token, &verb.clause);
        }
        for noun in passage.nouns {
            want(Kind::Noun, &noun.token, if is_noun(noun) { &noun.token.bytes } else { &(0..0) });
        }
        sentences_by_story.push(first..requests.len());
    }
    let encoded = encoder.encode(&requests)?;
    let story = |sentences: Range<usize>| {
        let mut vectors = StoryVectors::default();
        for (kind, vector) in sentences.flat_map(|at| kinds[at].iter().zip(&encoded[at])) {
            match kind {
                Kind::Verb => vectors.verbs.push(vector),
                Kind::Clause => vectors.clauses.push(vector),
                Kind::Noun => vectors.nouns.push(vector),
                Kind::Sentence => vectors.sentences.push(vector),
            }
        }
        vectors.shrunk()
    };
    Ok(sentences_by_story.into_par_iter().map(story).collect())
}

fn lemmas<'a>(passage: &Passage<'a>) -> Vec<&'a str> {
    let verbs = passage.verbs.iter().map(|verb| &verb.token);
    verbs.chain(passage.nouns.iter().map(|noun| &noun.token)).map(|token| passage.lemma(token)).collect()
}

/// A clause's vector is that of its verb and particle, and a sentence's is the mean of its verbs'.
fn of_lemmas(passage: &Passage, dimension: usize, vector: impl Fn(&str) -> Vec<f32>) -> StoryVectors {
    let mut vectors = StoryVectors::default();
    let mut by_sentence: Vec<Vec<Vec<f32>>> = vec![Vec::new(); passage.sentences.len()];
    for verb in passage.verbs {
        let mut own = vector(passage.lemma(&verb.token));
        vectors.verbs.push(&own);
        let particle = passage.narrative.lemma(verb.particle);
        if !particle.is_empty() {
            add_scaled(&mut own, &random_vector(particle, dimension), 1.0);
        }
        vectors.clauses.push(&own);
        by_sentence[passage.sentence_of(&verb.token)].push(own);
    }
    for noun in passage.nouns {
        vectors.nouns.push(&if is_noun(noun) { vector(passage.lemma(&noun.token)) } else { vec![0.0; dimension] });
    }
    by_sentence.iter().for_each(|verbs| vectors.sentences.push(&mean(dimension, verbs)));
    vectors.shrunk()
}

fn known_or_random(embeddings: &Embeddings, row: Option<usize>, lemma: &str) -> Vec<f32> {
    row.and_then(|row| embeddings.get(row)).map_or_else(|| random_vector(lemma, embeddings.dimension()), Vec::from)
}

/// A unit vector that only `lemma` decides. Those of two lemmas are nearly orthogonal.
fn random_vector(lemma: &str, dimension: usize) -> Vec<f32> {
    let mut random = fastrand::Rng::with_seed(xxh3_64(lemma.as_bytes()));
    let size = (dimension as f32).sqrt().recip();
    (0..dimension).map(|_| if random.bool() { size } else { -size }).collect()
}

impl StoryVectors {
    /// The length of its vectors.
    pub fn dimension(&self) -> usize {
        self.sentences.dimension()
    }

    fn shrunk(mut self) -> Self {
        for list in [&mut self.verbs, &mut self.clauses, &mut self.nouns, &mut self.sentences] {
            list.shrink_to_fit();
        }
        self
    }
}
