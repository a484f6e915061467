//! Batches of raw text to documents.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use errand_annotate::{Parsed, Parser, Worker};
use errand_artifacts::{Document, Offsets, Sentence, Upos};
use errand_prose::{Batch, Passage, Piece};
use rayon::prelude::*;

use crate::{Context, Corpus, Error, Labels, Pass, Tally};

/// A batch with more text than this, such as a novel, is spread over all threads.
const SPREAD_BYTES: usize = 256 << 10;

/// The text that a thread takes at a time from such a batch.
const TASK_BYTES: usize = 32 << 10;

/// Parser workers that threads borrow, so that their caches last for the whole pass.
pub(crate) struct Parsers<'a> {
    corpus: &'a Corpus,
    context: &'a Context,
    pass: Pass<'a>,
    idle: Mutex<Vec<Worker<'a>>>,
}

/// A stretch of a passage that is parsed as one text.
struct Stretch<'a> {
    /// The index of its piece in the batch.
    piece: usize,
    passage: &'a Passage,
    bytes: Range<usize>,
}

impl<'a> Parsers<'a> {
    pub fn new(corpus: &'a Corpus, context: &'a Context, pass: Pass<'a>) -> Self {
        Self { corpus, context, pass, idle: Mutex::default() }
    }

    /// One document for each piece of `batch`.
    pub fn parse(&self, batch: Batch, tally: &mut Tally) -> Result<Vec<Document>, Error> {
        let stretches = self.select(&batch.pieces);
        let bytes: usize = stretches.iter().map(|stretch| stretch.bytes.len()).sum();
        let parser = self.corpus.parser(self.context)?;
        tally.reading.raw_bytes.kept += bytes as u64;
        tally.model.get_or_insert_with(|| parser.name().into());

        let sentences: Vec<Vec<Sentence>> = if bytes < SPREAD_BYTES {
            self.sentences(parser, &stretches)
        } else {
            let tasks = stretches.par_chunks(stretches.len().div_ceil(bytes / TASK_BYTES));
            tasks.flat_map_iter(|task| self.sentences(parser, task)).collect()
        };
        let empty_document = |piece: &Piece| Document {
            id: piece.id.clone(),
            file: batch.file.clone(),
            fields: piece.fields.clone(),
            continued: piece.continued || self.pass.replay.is_some(),
            ..Document::default()
        };
        let mut documents: Vec<Document> = batch.pieces.iter().map(empty_document).collect();
        for (stretch, mut sentences) in stretches.iter().zip(sentences) {
            if self.pass.prefilter.is_none()
                && let Some(first) = sentences.first_mut()
            {
                first.start_paragraph();
            }
            documents[stretch.piece].sentences.extend(sentences);
        }
        Ok(documents)
    }

    /// The stretches that the pass wants parsed.
    fn select<'b>(&self, pieces: &'b [Piece]) -> Vec<Stretch<'b>> {
        let mut stretches = Vec::new();
        for (index, piece) in pieces.iter().enumerate() {
            for passage in &piece.passages {
                let stretch = |bytes| Stretch { piece: index, passage, bytes };
                match self.pass.prefilter {
                    Some(prefilter) => stretches.extend(prefilter.select(passage.text()).into_iter().map(stretch)),
                    None => stretches.push(stretch(0..passage.text().len())),
                }
            }
        }
        stretches
    }

    /// The sentences of each stretch.
    fn sentences(&self, parser: &'a Parser, stretches: &[Stretch<'_>]) -> Vec<Vec<Sentence>> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let mut worker = idle().pop().unwrap_or_else(|| parser.worker());
        let texts: Vec<&str> = stretches.iter().map(|stretch| &stretch.passage.text()[stretch.bytes.clone()]).collect();
        let parsed = worker.parse(&texts);
        idle().push(worker);
        stretches.iter().zip(parsed).map(|(stretch, parsed)| self.finish(stretch, parsed)).collect()
    }

    /// Says where the sentences of `stretch` stand in the original, and gives them the labels that the pass wants.
    fn finish(&self, stretch: &Stretch<'_>, parsed: Vec<Parsed>) -> Vec<Sentence> {
        let mut origins = stretch.passage.origins();
        let mut sentences = Vec::with_capacity(parsed.len());
        for Parsed { extents, mut sentence, .. } in parsed {
            sentence.offsets.reserve_exact(extents.len());
            for word in extents {
                let origin = origins.of(stretch.bytes.start + word.start..stretch.bytes.start + word.end);
                sentence.offsets.push(Offsets { start: origin.start, end: origin.end });
            }
            sentence.line = stretch.passage.line_of(sentence.offsets[0].start);
            if self.pass.raw != Some(Labels::Spacy) {
                errand_depparse_io::normalize(&mut sentence);
                untag_unusable(&mut sentence);
            }
            sentences.push(sentence);
        }
        sentences
    }
}

/// Tags addresses and damaged words as neither nouns nor verbs, so that they become no place and no event.
fn untag_unusable(sentence: &mut Sentence) {
    // The tokenizer cuts the mark of an undecodable byte off the end or the start of its word.
    let is_mark = |sentence: &Sentence, index: usize| sentence.form(index).starts_with(char::REPLACEMENT_CHARACTER);
    for index in 0..sentence.words.len() {
        let follows_mark = index > 0 && sentence.words[index - 1].no_space_after && is_mark(sentence, index - 1);
        let precedes_mark =
            index + 1 < sentence.words.len() && sentence.words[index].no_space_after && is_mark(sentence, index + 1);
        let is_damaged = (follows_mark || precedes_mark) && sentence.words[index].upos != Upos::Punct;
        if is_damaged || errand_prose::is_unusable(sentence.form(index)) {
            sentence.words[index].tag = sentence.store("XX");
            sentence.words[index].upos = Upos::X;
        }
    }
}
