//! The six BERT layers of all-MiniLM-L6-v2 (Devlin et al. 2019; Wang et al. 2020).
//!
//! Each layer is `x ← Norm(x + Attention(x))`, then `x ← Norm(x + W₂ GELU(W₁ x))`, with a row of `x` a token. The
//! texts of a batch stand end to end with no padding, and only attention tells them apart.

use std::path::Path;

use faer::linalg::matmul::matmul;
use faer::{Accum, MatMut, MatRef, Par};
use rayon::prelude::*;
use rten_simd::{SimdOp, SimdUnaryOp};
use rten_vecmath::{Gelu, Normalize, NormalizeOptions, Softmax, Sum, SumSquareSub};
use safetensors::{Dtype, SafeTensors};

use super::Failure;
use super::dense::{Dense, Scratch};

type Result<T> = std::result::Result<T, Failure>;

/// The length of a hidden state.
pub(super) const WIDTH: usize = 384;
const INNER_WIDTH: usize = 1536;
const HEAD_WIDTH: usize = 32;
const LAYERS: usize = 6;
const VOCABULARY: usize = 30_522;
const POSITIONS: usize = 512;
const NORM_EPSILON: f32 = 1e-12;

pub(super) struct Encoder {
    words: Vec<f32>,
    positions: Vec<f32>,
    segments: Vec<f32>,
    norm: Norm,
    layers: Vec<Layer>,
}

/// Memory that one thread reuses from batch to batch.
#[derive(Default)]
pub(super) struct Workspace {
    dense: Scratch,
    /// Each token's query, key and value.
    projected: Vec<f32>,
    attention_weights: Vec<f32>,
    attended: Vec<f32>,
    wide: Vec<f32>,
    update: Vec<f32>,
}

impl Encoder {
    pub(super) fn load(path: &Path) -> Result<Self> {
        let bytes = std::fs::read(path)?;
        let file = SafeTensors::deserialize(&bytes)?;
        let table = |name, rows| tensor(&file, &format!("embeddings.{name}_embeddings.weight"), &[rows, WIDTH]);
        let layers = (0..LAYERS).into_par_iter().map(|at| Layer::load(&file, at));
        Ok(Self {
            words: table("word", VOCABULARY)?,
            positions: table("position", POSITIONS)?,
            segments: table("token_type", 2)?,
            norm: Norm::load(&file, "embeddings")?,
            layers: layers.collect::<Result<_>>()?,
        })
    }

    /// The last hidden state of every token of `texts`, end to end. No text is longer than the model's positions.
    pub(super) fn encode(&self, texts: &[&[u32]], workspace: &mut Workspace) -> Vec<f32> {
        let lengths: Vec<usize> = texts.iter().map(|text| text.len()).collect();
        let mut x = Vec::with_capacity(lengths.iter().sum::<usize>() * WIDTH);
        for text in texts {
            for (&token, position) in text.iter().zip(self.positions.chunks(WIDTH)) {
                let word = &self.words[token as usize * WIDTH..][..WIDTH];
                x.extend(word.iter().zip(position).zip(&self.segments).map(|((a, b), c)| a + b + c));
            }
        }
        self.norm.apply(&mut x);
        for layer in &self.layers {
            layer.apply(&mut x, &lengths, workspace);
        }
        x
    }
}

/// The numbers of the tensor `name`, row by row.
fn tensor(file: &SafeTensors, name: &str, shape: &[usize]) -> Result<Vec<f32>> {
    let found = file.tensor(name)?;
    if found.dtype() != Dtype::F32 || found.shape() != shape {
        return Err(format!("{name} is {} {:?}, not F32 {shape:?}", found.dtype(), found.shape()).into());
    }
    Ok(found.data().as_chunks().0.iter().copied().map(f32::from_le_bytes).collect())
}

struct Layer {
    /// The query, key and value projections as one.
    project: Dense,
    mix: Dense,
    attention_norm: Norm,
    widen: Dense,
    narrow: Dense,
    output_norm: Norm,
}

impl Layer {
    fn load(file: &SafeTensors, number: usize) -> Result<Self> {
        let layer = format!("encoder.layer.{number}");
        let before =
            number.checked_sub(1).map_or("embeddings".into(), |before| format!("encoder.layer.{before}.output"));
        let (input_norm, attention_norm) =
            (Norm::load(file, &before)?, Norm::load(file, &format!("{layer}.attention.output"))?);
        let dense = |names: &[&str], inputs, outputs, source: Option<&Norm>| -> Result<Dense> {
            let (mut weights, mut bias) = (Vec::new(), Vec::new());
            for name in names {
                weights.extend(tensor(file, &format!("{layer}.{name}.weight"), &[outputs, inputs])?);
                bias.extend(tensor(file, &format!("{layer}.{name}.bias"), &[outputs])?);
            }
            Ok(Dense::new(weights, bias, source.map(Norm::output_sizes).as_deref()))
        };
        Ok(Self {
            project: dense(
                &["attention.self.query", "attention.self.key", "attention.self.value"],
                WIDTH,
                WIDTH,
                Some(&input_norm),
            )?,
            mix: dense(&["attention.output.dense"], WIDTH, WIDTH, None)?,
            widen: dense(&["intermediate.dense"], WIDTH, INNER_WIDTH, Some(&attention_norm))?,
            narrow: dense(&["output.dense"], INNER_WIDTH, WIDTH, None)?,
            attention_norm,
            output_norm: Norm::load(file, &format!("{layer}.output"))?,
        })
    }

    fn apply(&self, x: &mut [f32], lengths: &[usize], workspace: &mut Workspace) {
        let Workspace { dense, projected, attention_weights, attended, wide, update } = workspace;
        self.project.apply(x, projected, dense);
        attended.resize(x.len(), 0.0);
        let mut start = 0;
        for &length in lengths {
            let projected = &projected[start * 3 * WIDTH..][..length * 3 * WIDTH];
            attend(projected, attention_weights, &mut attended[start * WIDTH..][..length * WIDTH]);
            start += length;
        }
        self.mix.apply(attended, update, dense);
        add(x, update);
        self.attention_norm.apply(x);

        self.widen.apply(x, wide, dense);
        Gelu {}.map_mut(wide);
        self.narrow.apply(wide, update, dense);
        add(x, update);
        self.output_norm.apply(x);
    }
}

/// Sets `attended` to `softmax(Q Kᵀ / √d) V` for each head of one text. In the matrices here, a column is a token.
fn attend(projected: &[f32], weights: &mut Vec<f32>, attended: &mut [f32]) {
    let length = attended.len() / WIDTH;
    weights.resize(length * length, 0.0);
    let projected = MatRef::from_column_major_slice(projected, 3 * WIDTH, length);
    let scale = (HEAD_WIDTH as f32).sqrt().recip();
    for head in (0..WIDTH).step_by(HEAD_WIDTH) {
        let [queries, keys, values] = [0, 1, 2].map(|part| projected.subrows(part * WIDTH + head, HEAD_WIDTH));
        let scores = MatMut::from_column_major_slice_mut(weights, length, length);
        matmul(scores, Accum::Replace, keys.transpose(), queries, scale, Par::Seq);
        for of_query in weights.chunks_mut(length) {
            Softmax::new_mut(of_query).dispatch();
        }
        let output = MatMut::from_column_major_slice_mut(attended, WIDTH, length).subrows_mut(head, HEAD_WIDTH);
        matmul(output, Accum::Replace, values, MatRef::from_column_major_slice(weights, length, length), 1.0, Par::Seq);
    }
}

/// Layer normalisation: gives each row a mean of 0 and a variance of 1, then a learned scale and shift.
struct Norm {
    scale: Vec<f32>,
    shift: Vec<f32>,
}

impl Norm {
    fn load(file: &SafeTensors, name: &str) -> Result<Self> {
        let vector = |part| tensor(file, &format!("{name}.LayerNorm.{part}"), &[WIDTH]);
        Ok(Self { scale: vector("weight")?, shift: vector("bias")? })
    }

    /// How large each of its outputs usually is.
    fn output_sizes(&self) -> Vec<f32> {
        self.scale.iter().zip(&self.shift).map(|(scale, shift)| scale.abs() + shift.abs()).collect()
    }

    fn apply(&self, x: &mut [f32]) {
        for row in x.chunks_mut(WIDTH) {
            let mean = Sum::new(row).dispatch() / WIDTH as f32;
            let variance = SumSquareSub::new(row, mean).dispatch() / WIDTH as f32;
            let options = NormalizeOptions {
                pre_scale_bias: mean,
                scale: (variance + NORM_EPSILON).sqrt().recip(),
                element_scale: Some(&self.scale),
                element_bias: Some(&self.shift),
                ..NormalizeOptions::default()
            };
            Normalize::new_mut(row, options).dispatch();
        }
    }
}

pub(super) fn add(sum: &mut [f32], other: &[f32]) {
    sum.iter_mut().zip(other).for_each(|(sum, other)| *sum += other);
}
