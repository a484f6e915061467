//! Word vectors from GloVe and word2vec files. A phrase has the vector of its own key, written with spaces or with
//! underscores, or else the sum of its known words. Either is scaled to length 1.
//!
//! Published files hold millions of words and a corpus needs thousands, so an entry's numbers are parsed only
//! when its key is wanted.

mod records;

use errand_source::Source;
use foldhash::{HashMap, HashSet};

use crate::{Embedder, Embeddings, Error};
use records::Records;

/// A file of word vectors, which each call of [`embed`](Embedder::embed) reads once.
#[derive(Clone, Debug)]
pub struct VectorFile(pub Source);

impl Embedder for VectorFile {
    fn embed(&self, phrases: &[&str]) -> Result<Embeddings, Error> {
        let joined: Vec<_> = phrases.iter().map(|phrase| with_underscores(phrase)).collect();
        let whole = phrases.iter().copied().chain(joined.iter().map(String::as_str));
        let words = phrases.iter().flat_map(|phrase| phrase.split_whitespace());
        let vectors = WordVectors::read(&self.0, whole.chain(words.flat_map(|word| word.split('-').chain([word]))))?;
        let mut embeddings = Embeddings::new(vectors.dimension);
        for phrase in phrases {
            match vectors.get(phrase).or_else(|| vectors.get(&with_underscores(phrase))) {
                Some(own) => embeddings.push(own),
                None => embeddings.push(&vectors.sum(phrase)),
            }
        }
        Ok(embeddings)
    }
}

/// The wanted entries of a vector file.
#[derive(Clone, Debug, PartialEq)]
pub struct WordVectors {
    /// The length of a vector.
    pub dimension: usize,
    /// The number of entries in the file, wanted or not.
    pub entries: u64,
    /// The entries that were skipped because their key is not UTF-8. word2vec cuts long keys inside a character.
    pub broken_keys: u64,
    vectors: HashMap<String, Vec<f32>>,
}

impl WordVectors {
    /// Reads the vectors of `words` from GloVe text, word2vec text or word2vec binary, told apart by content.
    /// Of equal keys the first counts. A word that is not a key takes the first key that is the word in lower case.
    pub fn read<'a>(source: &Source, words: impl IntoIterator<Item = &'a str>) -> Result<Self, Error> {
        let mut missing: HashSet<&str> = words.into_iter().collect();
        let first_words: HashSet<String> = missing.iter().map(|word| first_word(word).to_lowercase()).collect();
        let mut records = Records::open(source)?;
        let mut read = Self { dimension: records.dimension(), entries: 0, broken_keys: 0, vectors: HashMap::default() };
        while let Some(record) = records.next()? {
            read.entries += 1;
            let Ok(start) = str::from_utf8(record.first_word()) else {
                read.broken_keys += 1;
                continue;
            };
            if !first_words.contains(&start.to_lowercase()) {
                continue;
            }
            let (key, vector) = record.parse()?;
            let lower = key.to_lowercase();
            if missing.remove(&*key) {
                read.vectors.insert(key.into_owned(), vector.clone());
            }
            if missing.contains(&*lower) {
                read.vectors.entry(lower).or_insert(vector);
            }
        }
        Ok(read)
    }

    /// The vector of a wanted word, as the file gives it.
    pub fn get(&self, word: &str) -> Option<&[f32]> {
        self.vectors.get(word).map(Vec::as_slice)
    }

    /// The sum of the known words of `phrase`. An unknown word with hyphens counts as its parts.
    fn sum(&self, phrase: &str) -> Vec<f32> {
        let mut sum = vec![0.0; self.dimension];
        let mut add = |vector: &[f32]| sum.iter_mut().zip(vector).for_each(|(total, x)| *total += x);
        for word in phrase.split_whitespace() {
            match self.get(word) {
                Some(vector) => add(vector),
                None => word.split('-').filter_map(|part| self.get(part)).for_each(&mut add),
            }
        }
        sum
    }
}

/// A phrase as word2vec writes its keys: "post_office".
fn with_underscores(phrase: &str) -> String {
    phrase.replace(' ', "_")
}

fn first_word(key: &str) -> &str {
    key.split([' ', '\t']).next().unwrap_or(key)
}
