//! Batches of raw text to documents.

use std::ops::Range;
use std::sync::{Arc, Mutex};

use errand_annotate::{Parser, Worker};
use errand_artifacts::{Document, Sentence};
use errand_prose::{Batch, Passage};
use rayon::prelude::*;

use crate::{Context, Error};
use crate::{Corpus, Pass, Tally};

/// A batch with more text than this, such as a novel, is spread over all threads.
const SPREAD_BYTES: usize = 256 << 10;

/// The scheme of a parsed tree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Labels {
    /// Universal Dependencies v2, which every stage reads.
    #[default]
    Universal,
    /// The model's own tree and labels.
    Spacy,
}

impl Corpus {
    /// The parser, which is found and loaded when the first raw text needs it.
    pub fn parser(&self, context: &Context) -> Result<&Parser, Error> {
        let load = || Parser::load(&errand_annotate::locate(self.options.parser.as_deref(), &mut context.downloads())?);
        self.parser.get_or_init(|| load().map_err(Arc::new)).as_ref().map_err(|error| Error::Model(error.clone()))
    }
}

/// Parser workers that threads borrow, so that their caches last for the whole pass.
pub(crate) struct Parsers<'a> {
    corpus: &'a Corpus,
    context: &'a Context,
    idle: Mutex<Vec<Worker<'a>>>,
}

/// A stretch of a passage that is parsed as one text.
struct Stretch<'a> {
    piece: usize,
    passage: &'a Passage,
    bytes: Range<usize>,
}

impl<'a> Parsers<'a> {
    pub(crate) fn new(corpus: &'a Corpus, context: &'a Context) -> Self {
        Self { corpus, context, idle: Mutex::default() }
    }

    pub(crate) fn parse(
        &self,
        batch: Batch,
        pass: Pass<'_>,
        order: [u32; 2],
        tally: &mut Tally,
    ) -> Result<Vec<Document>, Error> {
        let (mut stretches, mut offered) = (Vec::new(), 0);
        for (piece, passages) in batch.pieces.iter().map(|piece| &piece.passages).enumerate() {
            for passage in passages {
                offered += passage.text().len();
                let mut take = |bytes| stretches.push(Stretch { piece, passage, bytes });
                match pass.prefilter {
                    Some(prefilter) => prefilter.select(passage.text()).into_iter().for_each(take),
                    None => take(0..passage.text().len()),
                }
            }
        }
        let bytes: usize = stretches.iter().map(|stretch| stretch.bytes.len()).sum();
        let parser = self.corpus.parser(self.context)?;
        let parse = |stretches| self.sentences(parser, stretches, pass.raw.unwrap_or_default());
        let sentences: Vec<Vec<Sentence>> = match bytes / SPREAD_BYTES {
            0 => parse(&stretches[..]),
            parts => stretches.par_chunks(stretches.len().div_ceil(8 * parts)).flat_map_iter(parse).collect(),
        };
        let empty = |piece: &errand_prose::Piece| Document {
            id: piece.id.clone(),
            file: batch.file.clone(),
            continued: piece.continued || pass.replay.is_some(),
            ..Document::default()
        };
        let mut documents: Vec<Document> = batch.pieces.iter().map(empty).collect();
        for (stretch, mut sentences) in stretches.iter().zip(sentences) {
            if let Some(first) = sentences.first_mut().filter(|_| pass.prefilter.is_none()) {
                first.start_paragraph();
            }
            documents[stretch.piece].sentences.extend(sentences);
        }
        tally.raw(order, [bytes, offered], &batch.skipped, parser.name());
        Ok(documents)
    }

    fn sentences(&self, parser: &'a Parser, stretches: &[Stretch<'_>], labels: Labels) -> Vec<Vec<Sentence>> {
        let idle = || self.idle.lock().expect("no holder panics");
        let worker = idle().pop();
        let mut worker = worker.unwrap_or_else(|| parser.worker());
        let texts: Vec<&str> = stretches.iter().map(|stretch| &stretch.passage.text()[stretch.bytes.clone()]).collect();
        let parsed = worker.parse(&texts);
        idle().push(worker);
        let finish = |(stretch, parsed): (&Stretch<'_>, Vec<errand_annotate::Parsed>)| {
            let sentences = parsed.into_iter().map(|errand_annotate::Parsed { offset, mut sentence }| {
                sentence.line = stretch.passage.line_at(stretch.bytes.start + offset);
                if labels == Labels::Universal {
                    errand_depparse_io::normalize(&mut sentence);
                }
                sentence
            });
            sentences.collect()
        };
        stretches.iter().zip(parsed).map(finish).collect()
    }
}
