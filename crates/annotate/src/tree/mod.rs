//! Builds trees by taking, at each step, the allowed move with the highest score:
//! scores = U · maxout(b + Σₛ Wₛ · P·x[token in slot s]) + c, where an empty slot has a learned vector of its own.
//!
//! A token sits in some slot for many steps, so its terms Wₛ·P·x are computed once, and kept until its
//! sentence is finished.

mod lifted;
mod moves;
mod state;

use errand_kernels::{Arch, vectorised};
use moves::Action;
pub(crate) use moves::Moves;
pub use state::MAX_SENTENCE_TOKENS;
use state::{SLOTS, State};

use crate::error::Fault;
use crate::folder::Layers;
use crate::network::maxout::{greatest, stored_column};
use crate::network::{Dense, Floats, affine, best};

/// The tokens whose terms are computed together: few enough that they are still in the cache when used.
const TOKENS_AT_ONCE: usize = 24;

/// How a token hangs in its sentence's tree.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link<'a> {
    /// Its head's index in the sentence.
    pub head: Option<u32>,
    pub label: &'a str,
}

impl Link<'_> {
    pub const ROOT: Self = Self { head: None, label: "ROOT" };
}

/// The trees of a text so far.
#[derive(Default)]
pub(crate) struct Forest<'a> {
    /// One for each token of a finished sentence.
    pub links: Vec<Link<'a>>,
    /// For each sentence, the index of the token after it.
    pub ends: Vec<usize>,
}

#[derive(Default)]
pub(crate) struct BuilderScratch {
    state: State,
    projected: Floats,
    /// A row of terms for each token, those of the sentence in progress starting at row `first`.
    terms: Floats,
    first: usize,
    pieces: Floats,
    hidden: Floats,
    scores: Floats,
}

impl BuilderScratch {
    /// Begins a text of this many tokens. The one before it must have been fed to its end.
    pub fn start(&mut self, tokens: usize) {
        self.state.start(tokens);
    }
}

pub(crate) struct TreeBuilder {
    arch: Arch,
    moves: Moves,
    width: usize,
    project: Dense,
    terms: Dense,
    /// The terms of empty slots.
    padding: Vec<f32>,
    biases: Vec<f32>,
    hidden: usize,
    score: Dense,
}

impl TreeBuilder {
    /// `width` is that of the encoder's vectors.
    pub fn new(arch: Arch, layers: &Layers, moves: Moves, width: usize) -> Result<Self, Fault> {
        let project = affine(arch, layers.nth("linear", 1)?, None, width)?;
        let lower = layers.nth("precomputable_affine", 0)?;
        let weights = lower.tensor("W", [Some(SLOTS), None, None, Some(project.outputs())])?;
        let [_, hidden, pieces, inputs] = weights.shape;
        let columns = hidden * pieces;
        let stored = |column| column / columns * columns + stored_column(column % columns, [hidden, pieces]);
        let reorder = |values: Vec<f32>| (0..values.len()).map(|column| values[stored(column)]).collect();
        let rows: Vec<&[f32]> = (0..SLOTS * columns).map(|column| &weights.values[stored(column) * inputs..]).collect();
        Ok(Self {
            terms: Dense::new(arch, [rows.len(), inputs], |o, i| rows[o][i], |_| 0.0),
            padding: reorder(lower.tensor("pad", [1, SLOTS, hidden, pieces].map(Some))?.values),
            biases: reorder(lower.tensor("b", [hidden, pieces].map(Some))?.values),
            score: affine(arch, layers.nth("linear", 0)?, Some(moves.labels.len()), hidden)?,
            arch,
            moves,
            width,
            project,
            hidden,
        })
    }

    /// Takes the vectors of a text's next tokens, and adds the sentences that they finish to `forest`.
    pub fn feed<'a>(
        &'a self,
        vectors: &[f32],
        is_space: impl Fn(usize) -> bool,
        scratch: &mut BuilderScratch,
        forest: &mut Forest<'a>,
    ) {
        for vectors in vectors.chunks(TOKENS_AT_ONCE * self.width) {
            self.add_terms(vectors, scratch);
            while scratch.state.is_ready() {
                let (action, number) = self.choose(scratch);
                if let Some(length) = scratch.state.apply(action, number) {
                    let (nodes, start) = (&scratch.state.nodes[..length], forest.links.len());
                    lifted::lower(nodes, &self.moves.labels, |token| is_space(start + token), &mut forest.links);
                    forest.ends.push(start + length);
                    scratch.state.forget(length);
                    scratch.first += length;
                }
            }
        }
    }

    fn add_terms(&self, vectors: &[f32], scratch: &mut BuilderScratch) {
        let (count, kept, stride) = (vectors.len() / self.width, scratch.state.nodes.len(), self.terms.stride());
        // Rows move to the front only once they are outnumbered by finished ones, so that moving costs little.
        if scratch.first > 4 * kept {
            scratch.terms.copy_within(scratch.first * stride.., 0);
            scratch.first = 0;
        }
        let projected = scratch.projected.resize(count * self.project.stride());
        self.project.apply(vectors, self.width, projected);
        let start = (scratch.first + kept) * stride;
        self.terms.apply(projected, self.project.stride(), &mut scratch.terms.resize(start + count * stride)[start..]);
        scratch.state.nodes.resize(kept + count, Default::default());
    }

    /// The best allowed action, and the number of its move.
    fn choose(&self, scratch: &mut BuilderScratch) -> (Action, usize) {
        let (columns, stride) = (self.biases.len(), self.terms.stride());
        let (pieces, hidden) = (scratch.pieces.resize(columns), scratch.hidden.resize(self.hidden));
        let (slots, terms) = (scratch.state.slots(), &scratch.terms[scratch.first * stride..]);
        vectorised(
            self.arch,
            #[inline(always)]
            || {
                pieces.copy_from_slice(&self.biases);
                for (slot, token) in slots.into_iter().enumerate() {
                    let row = token.map_or(&*self.padding, |token| &terms[token * stride..]);
                    for (piece, term) in pieces.iter_mut().zip(&row[slot * columns..]) {
                        *piece += term;
                    }
                }
                greatest(pieces, hidden);
            },
        );
        let scores = scratch.scores.resize(self.score.stride());
        self.score.apply(hidden, self.hidden, scores);

        let allowed = self.moves.actions.iter().filter(|(action, _)| scratch.state.allows(*action));
        let scored = allowed.map(|(action, numbers)| {
            let (index, score) = best(&scores[numbers.clone()]);
            (*action, numbers.start + index, score)
        });
        let (action, number, _) =
            scored.reduce(|best, next| if next.2 > best.2 { next } else { best }).expect("Shift or Reduce is allowed");
        (action, number)
    }
}
