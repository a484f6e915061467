//! A word's vector before it has seen its neighbours. Each feature of its spelling is hashed to four rows of a
//! table, which are summed; the sums, side by side, go through a maxout layer. None of this depends on context,
//! so it is done once for each distinct word.

use errand_kernels::{Arch, vectorised};
use foldhash::HashMap;

use super::maxout::Maxout;
use super::{Dense, Floats};
use crate::error::Fault;
use crate::folder::Layers;
use crate::tokens::Token;
use crate::tokens::strings::{Norms, id, shape};

/// A [`WordCache`] starts afresh when it holds this many words: 12 MB at a width of 96.
const CACHED_WORDS: usize = 1 << 15;

#[derive(Clone, Copy)]
enum Feature {
    Norm,
    Prefix,
    Suffix,
    Shape,
    Spaced,
    IsSpace,
}

impl Feature {
    fn named(name: &str) -> Result<Self, Fault> {
        Ok(match name {
            "NORM" => Self::Norm,
            "PREFIX" => Self::Prefix,
            "SUFFIX" => Self::Suffix,
            "SHAPE" => Self::Shape,
            "SPACY" => Self::Spaced,
            "IS_SPACE" => Self::IsSpace,
            _ => return Err(Fault::Unsupported(format!("an embedding of the attribute {name}"))),
        })
    }

    fn of(self, token: &Token, text: &str, norms: &Norms) -> u64 {
        let word = token.form(text);
        match self {
            Self::Norm if token.part.norm != 0 => token.part.norm,
            Self::Norm => norms.of(word),
            Self::Prefix => id(&word[..word.ceil_char_boundary(1)]),
            Self::Suffix => id(&word[word.char_indices().nth_back(2).map_or(0, |(start, _)| start)..]),
            Self::Shape => id(&shape(word)),
            Self::Spaced => token.spaced.into(),
            Self::IsSpace => token.is_space(text).into(),
        }
    }
}

/// MurmurHash3 (x64, 128 bits) of one 64-bit key, as four 32-bit numbers.
fn four_hashes(key: u64, seed: u32) -> [u32; 4] {
    let finish = |h: u64| {
        let h = (h ^ h >> 33).wrapping_mul(0xff51_afd7_ed55_8ccd);
        let h = (h ^ h >> 33).wrapping_mul(0xc4ce_b9fe_1a85_ec53);
        h ^ h >> 33
    };
    let mix = |a: u64, b: u64| (a.wrapping_add(b), a.wrapping_add(b).wrapping_add(b));
    let start = u64::from(seed) ^ 8;
    let key = key.wrapping_mul(0x87c3_7b91_1142_53d5).rotate_left(31).wrapping_mul(0x4cf5_ad43_2745_937f);
    let (a, b) = mix(key ^ start, start);
    let (a, b) = mix(finish(a), finish(b));
    [a as u32, (a >> 32) as u32, b as u32, (b >> 32) as u32]
}

struct Table {
    feature: Feature,
    seed: u32,
    rows: Vec<f32>,
}

/// The vectors of recent words, and the features of those whose vectors are still to be computed.
#[derive(Default)]
pub(super) struct WordCache {
    rows: HashMap<(u64, u64, bool), usize>,
    vectors: Floats,
    pending: Vec<f32>,
    pieces: Floats,
}

impl WordCache {
    /// Forgets every word if the cache is full. Rows from before are then void.
    pub fn make_room(&mut self) {
        if self.rows.len() >= CACHED_WORDS {
            self.rows.clear();
            self.vectors.resize(0);
        }
    }
}

pub(super) struct Embedder {
    arch: Arch,
    pub width: usize,
    norms: Norms,
    tables: Vec<Table>,
    mix: Dense,
    maxout: Maxout,
}

impl Embedder {
    pub fn new(arch: Arch, layers: &Layers, norms: Norms) -> Result<Self, Fault> {
        let names = layers.nth("extract_features", 0)?.attribute("columns", |names| names.strings::<String>())?;
        let [width] = layers.nth("layernorm", 0)?.tensor("G", [None])?.shape;
        let mut tables = Vec::new();
        for (column, name) in names.iter().enumerate() {
            let layer = layers.nth("hashembed", column)?;
            let seed = layer.attribute("seed", |seed| seed.number())?;
            let rows = layer.tensor("E", [None, Some(width)])?.values;
            tables.push(Table { feature: Feature::named(name)?, seed, rows });
        }
        let inputs = tables.len() * width;
        let (weights, maxout) = Maxout::read(layers, 0, [width, inputs])?;
        let rows: Vec<&[f32]> = (0..weights.columns()).map(|column| weights.row(column)).collect();
        let mix = Dense::new(arch, [rows.len(), inputs], |o, i| rows[o][i], |o| weights.bias(o));
        Ok(Self { arch, width, norms, tables, mix, maxout })
    }

    /// The row that `token` has, or will have, in what [`vectors`](Self::vectors) returns.
    pub fn row(&self, token: &Token, text: &str, cache: &mut WordCache) -> usize {
        let next = cache.rows.len();
        *cache.rows.entry((token.part.hash, token.part.norm, token.spaced)).or_insert_with(|| {
            for table in &self.tables {
                let [a, b, c, d] = four_hashes(table.feature.of(token, text, &self.norms), table.seed).map(|hash| {
                    &table.rows[hash as usize % (table.rows.len() / self.width) * self.width..][..self.width]
                });
                cache.pending.extend(a.iter().zip(b).zip(c).zip(d).map(|(((a, b), c), d)| a + b + c + d));
            }
            next
        })
    }

    /// The vectors of all words in `cache`, after computing those that are new.
    pub fn vectors<'a>(&self, cache: &'a mut WordCache) -> &'a [f32] {
        let (inputs, known) = (self.tables.len() * self.width, cache.vectors.len());
        let pieces = cache.pieces.resize(cache.pending.len() / inputs * self.mix.stride());
        self.mix.apply(&cache.pending, inputs, pieces);
        cache.pending.clear();
        let new = &mut cache.vectors.resize(cache.rows.len() * self.width)[known..];
        vectorised(
            self.arch,
            #[inline(always)]
            || {
                for (pieces, vector) in pieces.chunks_exact(self.mix.stride()).zip(new.chunks_exact_mut(self.width)) {
                    self.maxout.apply(pieces, vector);
                }
            },
        );
        &cache.vectors
    }
}
