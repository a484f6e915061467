//! The loaded model, and the order in which its components run over a batch of texts.

use std::mem;
use std::path::Path;

use pulp::Arch;
use serde::Deserialize;

use crate::folder::{self, Folder};
use crate::network::{Dense, Encoder, EncoderScratch, Floats, Stretch, affine, best};
use crate::rules::{Lemmatizer, Ruler};
use crate::sentences::{Analysis, Finisher};
use crate::tokens::strings::Norms;
use crate::tokens::{ChunkCache, Token, Tokenizer};
use crate::tree::{BuilderScratch, Moves, TreeBuilder};
use crate::{ModelError, Parsed};

/// The network takes about this many tokens at a time: a stretch of a long text, or several short texts.
const BLOCK_TOKENS: usize = 512;

#[derive(Deserialize)]
struct Meta {
    lang: String,
    name: String,
    version: String,
}

#[derive(Deserialize)]
struct TaggerSettings {
    labels: Vec<String>,
}

/// A loaded model. Threads share it, and each parses through a [`Worker`] of its own.
pub struct Parser {
    name: String,
    tokenizer: Tokenizer,
    encoder: Encoder,
    tagger: Dense,
    builder: TreeBuilder,
    finisher: Finisher,
}

impl Parser {
    /// Loads the model in `folder`, which is either its data folder, with `config.cfg` in it, or the Python
    /// package around that.
    pub fn load(folder: &Path) -> Result<Self, ModelError> {
        Self::load_for(Arch::new(), folder)
    }

    fn load_for(arch: Arch, folder: &Path) -> Result<Self, ModelError> {
        let files = Folder::open(folder)?;
        files.bytes(folder::CONFIG, folder::config::check)?;
        let Meta { lang, name, version } = files.json(folder::META)?;
        let TaggerSettings { labels: tags } = files.json(folder::TAGS)?;
        let (norms, moves) = (files.packed(folder::NORMS, Norms::new)?, files.packed(folder::MOVES, Moves::new)?);
        let encoder = files.layers(folder::ENCODER, |layers| Encoder::new(arch, layers, norms))?;
        let width = encoder.width();
        Ok(Self {
            name: format!("{lang}_{name} {version}"),
            tokenizer: files.packed(folder::TOKENIZER, Tokenizer::new)?,
            encoder,
            tagger: files
                .layers(folder::TAGGER, |layers| affine(arch, layers.nth("softmax", 0)?, Some(tags.len()), width))?,
            builder: files.layers(folder::PARSER, |layers| TreeBuilder::new(arch, layers, moves, width))?,
            finisher: Finisher {
                ruler: files.packed(folder::ATTRIBUTES, |file| Ruler::new(file, &tags))?,
                lemmatizer: files.packed(folder::LEMMAS, Lemmatizer::new)?,
                tags,
            },
        })
    }

    /// The model's name and version, such as `en_core_web_sm 3.8.0`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether the model's dictionary has this word in lower case as a form of a noun, verb, adjective or adverb.
    pub fn knows(&self, lower: &str) -> bool {
        self.finisher.lemmatizer.knows(lower)
    }

    /// A new worker. Making one costs nothing, but it gets faster as it learns words, so keep it.
    pub fn worker(&self) -> Worker<'_> {
        Worker { parser: self, scratch: Scratch::default() }
    }
}

#[derive(Default)]
struct Scratch {
    chunks: ChunkCache,
    encoder: EncoderScratch,
    tag_scores: Floats,
    builder: BuilderScratch,
}

/// One thread's working memory and its caches of words, which are bounded at some tens of megabytes.
pub struct Worker<'a> {
    parser: &'a Parser,
    scratch: Scratch,
}

impl Worker<'_> {
    /// The sentences of each text, as spaCy would find them in a `Doc` of that text. Short texts are faster in a
    /// batch of some hundreds of words; a text's result does not depend on its batch or on earlier calls.
    pub fn parse(&mut self, texts: &[&str]) -> Vec<Vec<Parsed>> {
        let mut results = Vec::with_capacity(texts.len());
        let (mut group, mut size) = (Vec::new(), 0);
        for text in texts {
            let tokens = self.parser.tokenizer.tokenize(text, &mut self.scratch.chunks);
            size += tokens.len() + 1;
            group.push((*text, tokens));
            if size >= BLOCK_TOKENS {
                self.parse_group(&mem::take(&mut group), &mut results);
                size = 0;
            }
        }
        self.parse_group(&group, &mut results);
        results
    }

    fn parse_group(&mut self, group: &[(&str, Vec<Token>)], results: &mut Vec<Vec<Parsed>>) {
        let (mut block, mut size) = (Vec::new(), 0);
        let mut analysis = Analysis::default();
        for (text, tokens) in group {
            // Where a text is cut depends on nothing but the text. An empty one is one empty stretch.
            for start in (0..tokens.len().max(1)).step_by(BLOCK_TOKENS) {
                let range = start..tokens.len().min(start + BLOCK_TOKENS);
                if size + range.len() >= 2 * BLOCK_TOKENS {
                    self.parser.parse_block(&mem::take(&mut block), &mut self.scratch, &mut analysis, results);
                    size = 0;
                }
                size += range.len();
                block.push(Stretch { text, tokens, range });
            }
        }
        self.parser.parse_block(&block, &mut self.scratch, &mut analysis, results);
    }
}

impl Parser {
    /// Carries `analysis` on through `block`, and adds each text that ends there to `results`.
    fn parse_block<'a>(
        &'a self,
        block: &[Stretch],
        scratch: &mut Scratch,
        analysis: &mut Analysis<'a>,
        results: &mut Vec<Vec<Parsed>>,
    ) {
        let width = self.encoder.width();
        let mut vectors = self.encoder.encode(block, &mut scratch.encoder);
        let scores = scratch.tag_scores.resize(vectors.len() / width * self.tagger.stride());
        self.tagger.apply(vectors, width, scores);
        let mut tags = scores.chunks_exact(self.tagger.stride()).map(|row| best(&row[..self.tagger.outputs()]).0);
        for Stretch { text, tokens, range } in block {
            if range.start == 0 {
                scratch.builder.start(tokens.len());
            }
            analysis.tags.extend(tags.by_ref().take(range.len()));
            let own;
            (own, vectors) = vectors.split_at(range.len() * width);
            self.builder.feed(own, |token| tokens[token].is_space(text), &mut scratch.builder, &mut analysis.forest);
            if range.end == tokens.len() {
                results.push(self.finisher.sentences(text, tokens, &mem::take(analysis)));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_processor_without_vector_instructions_gives_the_same_trees() {
        let text = ["We went to the library to borrow books. Afterwards the waiter, who was new, forgot our soup."];
        let parse = |arch| Parser::load_for(arch, &errand_testkit::parser_dir()).unwrap().worker().parse(&text);
        assert_eq!(parse(Arch::Scalar), parse(Arch::new()));
    }
}
