//! The forward pass of SmolLM2-135M, a Llama transformer (Touvron et al. 2023), over a tree of tokens.
//!
//! A token attends to its ancestors, so texts that start alike share the work for what they have in common.

use errand_kernels::dot;
use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix};
use rten_simd::SimdOp;
use rten_tensor::NdTensorView;
use rten_vecmath::{LogSoftmax, Softmax};
use safetensors::{Dtype, SafeTensors};

use crate::Error;

// From the model's config.json.
const LAYERS: usize = 30;
const WIDTH: usize = 576;
const HEAD_WIDTH: usize = 64;
const QUERIES_PER_KEY: usize = 3;
const KEY_WIDTH: usize = WIDTH / QUERIES_PER_KEY;
const ROPE_THETA: f32 = 100_000.0;
const NORM_EPSILON: f32 = 1e-5;

/// A linear map without a bias.
struct Linear {
    weights: PackedBMatrix<f32>,
    inputs: usize,
    outputs: usize,
}

impl Linear {
    /// `weights` has a row for each output.
    fn new(weights: &[f32], inputs: usize) -> Self {
        let outputs = weights.len() / inputs;
        let matrix = NdTensorView::from_data([outputs, inputs], weights);
        Self { weights: GemmExecutor::<f32, f32, f32>::new().prepack_b(matrix.transposed()), inputs, outputs }
    }

    fn apply(&self, rows: &[f32]) -> Vec<f32> {
        let count = rows.len() / self.inputs;
        let mut result = vec![0.0; count * self.outputs];
        let rows = GemmInputA::Unpacked(NdTensorView::from_data([count, self.inputs], rows));
        GemmExecutor::<f32, f32, f32>::new()
            .gemm(&mut result, rows, GemmInputB::Packed(&self.weights), GemmOptions::default())
            .expect("the shapes agree");
        result
    }
}

struct Layer {
    attention_norm: Vec<f32>,
    query: Linear,
    key: Linear,
    value: Linear,
    output: Linear,
    mlp_norm: Vec<f32>,
    gate: Linear,
    up: Linear,
    down: Linear,
}

pub struct Llama {
    embeddings: Vec<f32>,
    layers: Vec<Layer>,
    final_norm: Vec<f32>,
    head: Linear,
}

/// Tokens, each with the one before it, and the keys and values of those that have been read.
#[derive(Clone, Default)]
pub struct TokenTree {
    tokens: Vec<u32>,
    /// For each token, its ancestors from the first on, and then itself.
    paths: Vec<Vec<usize>>,
    keys: [Vec<f32>; LAYERS],
    values: [Vec<f32>; LAYERS],
}

impl TokenTree {
    /// Adds `tokens` one after another below `parent`, and returns the node of the last.
    pub fn extend(&mut self, mut parent: Option<usize>, tokens: &[u32]) -> Option<usize> {
        for &token in tokens {
            let mut path = parent.map(|parent| self.paths[parent].clone()).unwrap_or_default();
            parent = Some(self.tokens.len());
            path.push(self.tokens.len());
            self.tokens.push(token);
            self.paths.push(path);
        }
        parent
    }
}

impl Llama {
    /// The model in the bytes of `model.safetensors`.
    pub fn new(bytes: &[u8]) -> Result<Self, Error> {
        let file = SafeTensors::deserialize(bytes)?;
        let tensor = |name: &str| -> Result<Vec<f32>, Error> {
            let view = file.tensor(&format!("model.{name}.weight"))?;
            if view.dtype() != Dtype::BF16 {
                return Err(format!("the tensor {name} is not in bfloat16").into());
            }
            // A bfloat16 is the upper half of a float.
            Ok(view.data().as_chunks().0.iter().map(|&[low, high]| f32::from_le_bytes([0, 0, low, high])).collect())
        };
        let mut layers = Vec::new();
        for layer in 0..LAYERS {
            let tensor = |name| tensor(&format!("layers.{layer}.{name}"));
            let linear = |name| tensor(name).map(|weights| Linear::new(&weights, WIDTH));
            let up = linear("mlp.up_proj")?;
            layers.push(Layer {
                attention_norm: tensor("input_layernorm")?,
                query: linear("self_attn.q_proj")?,
                key: linear("self_attn.k_proj")?,
                value: linear("self_attn.v_proj")?,
                output: linear("self_attn.o_proj")?,
                mlp_norm: tensor("post_attention_layernorm")?,
                gate: linear("mlp.gate_proj")?,
                down: Linear::new(&tensor("mlp.down_proj")?, up.outputs),
                up,
            });
        }
        let embeddings = tensor("embed_tokens")?;
        Ok(Self { head: Linear::new(&embeddings, WIDTH), embeddings, layers, final_norm: tensor("norm")? })
    }

    /// Reads the tokens that were added to `tree` since the last call. For each of the nodes `ends`, which must be among
    /// them, it returns the log-probability of every token that could come next.
    pub fn read(&self, tree: &mut TokenTree, ends: &[usize]) -> Vec<Vec<f32>> {
        let first = tree.keys[0].len() / KEY_WIDTH;
        let paths = &tree.paths[first..];
        let embedding = |&token: &u32| &self.embeddings[token as usize * WIDTH..][..WIDTH];
        let mut states: Vec<f32> = tree.tokens[first..].iter().flat_map(embedding).copied().collect();
        let rotations: Vec<_> = paths.iter().map(|path| rotation(path.len() - 1)).collect();

        for (layer, (keys, values)) in self.layers.iter().zip(tree.keys.iter_mut().zip(&mut tree.values)) {
            let normed = rms_norm(&states, &layer.attention_norm);
            let queries = rotated(layer.query.apply(&normed), &rotations);
            keys.extend(rotated(layer.key.apply(&normed), &rotations));
            values.extend(layer.value.apply(&normed));
            add(&mut states, &layer.output.apply(&attention(&queries, keys, values, paths)));

            let normed = rms_norm(&states, &layer.mlp_norm);
            let mut hidden = layer.up.apply(&normed);
            for (hidden, gate) in hidden.iter_mut().zip(layer.gate.apply(&normed)) {
                *hidden *= gate / (1.0 + (-gate).exp());
            }
            add(&mut states, &layer.down.apply(&hidden));
        }

        let last: Vec<f32> = ends.iter().flat_map(|node| &states[(node - first) * WIDTH..][..WIDTH]).copied().collect();
        let mut logits = self.head.apply(&rms_norm(&last, &self.final_norm));
        logits.chunks_mut(self.head.outputs).map(|row| LogSoftmax::new_mut(row).dispatch().to_vec()).collect()
    }
}

fn add(states: &mut [f32], changes: &[f32]) {
    for (state, change) in states.iter_mut().zip(changes) {
        *state += change;
    }
}

fn rms_norm(rows: &[f32], weights: &[f32]) -> Vec<f32> {
    let mut normed = Vec::with_capacity(rows.len());
    for row in rows.chunks(WIDTH) {
        let scale = (dot(row, row) / WIDTH as f32 + NORM_EPSILON).sqrt().recip();
        normed.extend(row.iter().zip(weights).map(|(x, weight)| x * scale * weight));
    }
    normed
}

/// The sine and cosine of each angle of the rotary position embedding.
type Rotation = [(f32, f32); HEAD_WIDTH / 2];

fn rotation(position: usize) -> Rotation {
    std::array::from_fn(|i| (position as f32 / ROPE_THETA.powf(2.0 * i as f32 / HEAD_WIDTH as f32)).sin_cos())
}

/// Turns each head of each row. A dimension in its first half is paired with the same one in its second.
fn rotated(mut rows: Vec<f32>, rotations: &[Rotation]) -> Vec<f32> {
    let width = rows.len() / rotations.len();
    for (row, rotation) in rows.chunks_mut(width).zip(rotations) {
        for head in row.chunks_mut(HEAD_WIDTH) {
            let (xs, ys) = head.split_at_mut(HEAD_WIDTH / 2);
            for ((x, y), (sin, cos)) in xs.iter_mut().zip(ys).zip(rotation) {
                (*x, *y) = (*x * cos - *y * sin, *y * cos + *x * sin);
            }
        }
    }
    rows
}

/// Grouped-query attention of each row of `queries` to the nodes on its path.
fn attention(queries: &[f32], keys: &[f32], values: &[f32], paths: &[Vec<usize>]) -> Vec<f32> {
    let mut mixed = vec![0.0; queries.len()];
    let mut weights = Vec::new();
    for (at, (query, mixed)) in queries.chunks(HEAD_WIDTH).zip(mixed.chunks_mut(HEAD_WIDTH)).enumerate() {
        let (row, head) = (at / (WIDTH / HEAD_WIDTH), at % (WIDTH / HEAD_WIDTH));
        let start = |node: usize| node * KEY_WIDTH + head / QUERIES_PER_KEY * HEAD_WIDTH;
        weights.clear();
        for &node in &paths[row] {
            weights.push(dot(query, &keys[start(node)..][..HEAD_WIDTH]) / (HEAD_WIDTH as f32).sqrt());
        }
        Softmax::new_mut(&mut weights).dispatch();
        for (&node, weight) in paths[row].iter().zip(&weights) {
            for (mixed, value) in mixed.iter_mut().zip(&values[start(node)..][..HEAD_WIDTH]) {
                *mixed += weight * value;
            }
        }
    }
    mixed
}
