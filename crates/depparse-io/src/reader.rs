//! Cutting a stream into batches. This is the only serial step, so it looks at as few bytes as it can.

use std::io::Read;

use errand_artifacts::Document;
use errand_source::{Replaced, Source, Text, UTF_8};

use crate::batch::Layout;
use crate::error::Flaw;
use crate::names::count_lines;
use crate::{Batch, Error, Format, Options, conllu, json, limits, sniff, xml};

/// The bytes read at a time: few enough that a batch and its words stay in a core's cache.
const STEP: usize = 256 << 10;

/// The batches of one source, in order. They depend only on the text and the options. An error ends them.
pub struct Reader {
    text: Text,
    format: Format,
    options: Options,
    splitter: Splitter,
    pending: Vec<u8>,
    line: u64,
    done: bool,
}

enum Splitter {
    Conllu(conllu::Splitter),
    Json(json::Splitter),
    Xml(xml::Splitter),
    /// The file is one book, and is not cut.
    BookNlp,
    /// What the format is, and how to get another.
    Refusal(&'static str, &'static str),
}

impl Reader {
    /// Reads `text` as `format`.
    pub fn new(text: Text, format: Format, options: Options) -> Self {
        let splitter = match format {
            Format::Conllu | Format::CoreNlpConll => {
                Splitter::Conllu(conllu::Splitter::new(&text.names().stem, format, options))
            }
            Format::CoreNlpJson | Format::SpacyJson | Format::SpacyTraining => Splitter::Json(json::Splitter::new()),
            Format::CoreNlpXml | Format::InScript => Splitter::Xml(xml::Splitter::new(format)),
            Format::BookNlp => Splitter::BookNlp,
            Format::CoreNlpText => Splitter::Refusal(format.name(), "rerun CoreNLP with `-outputFormat json`"),
            Format::StanzaJson => {
                Splitter::Refusal(format.name(), "write the document with Stanza's `CoNLL.write_doc2conll`")
            }
            Format::ConlluCr => Splitter::Refusal(format.name(), "save it with line feeds (LF or CRLF)"),
            Format::Conll2012 => {
                Splitter::Refusal(format.name(), "it has no dependency trees, so give its text or its CorefUD edition")
            }
        };
        Self { text, format, options, splitter, pending: Vec::new(), line: 1, done: false }
    }

    /// The warning about bytes that could not be decoded so far, if one is due.
    pub fn replaced(&self) -> Option<Replaced> {
        self.text.replaced()
    }

    fn batch(&mut self) -> Result<Batch, Error> {
        let file = self.text.name().clone();
        loop {
            // Growing by a share of what is held keeps the repeated search for a cut linear in all.
            let wanted = STEP.saturating_sub(self.pending.len()).max(STEP / 2).max(self.pending.len() / 4);
            self.pending.reserve(wanted + 1);
            let read = self.text.by_ref().take(wanted as u64).read_to_end(&mut self.pending);
            self.done = read.map_err(|error| errand_source::Error::io(&file, error))? < wanted;

            if let Some((end, layout)) = self.cut()? {
                return Ok(self.split_off(end, layout));
            }
            if self.pending.len() > limits::DOCUMENT_BYTES {
                let limit = limits::DOCUMENT_BYTES >> 20;
                let cause = format!("the document exceeds the limit of {limit} MiB; split it into several");
                return Err(Error::Limit(Flaw::new(self.line, cause).in_file(&file)));
            }
        }
    }

    /// The length and the layout of the next batch; `None` if more text is needed.
    fn cut(&mut self) -> Result<Option<(usize, Layout)>, Error> {
        let (pending, line, done) = (&self.pending, self.line, self.done);
        let file = self.text.name();
        let limit = |flaw: Flaw| Error::Limit(flaw.in_file(file));
        Ok(match &mut self.splitter {
            Splitter::Conllu(splitter) => {
                splitter.cut(pending, line, done).map_err(limit)?.map(|(end, context)| (end, Layout::Conllu(context)))
            }
            Splitter::Json(splitter) => {
                splitter.cut(pending, line, done).map_err(limit)?.map(|(end, pieces)| (end, Layout::Json(pieces)))
            }
            Splitter::Xml(splitter) => splitter.cut(pending, done).map(|(end, first)| (end, Layout::Xml { first })),
            Splitter::BookNlp => done.then_some((pending.len(), Layout::BookNlp)),
            &mut Splitter::Refusal(format, remedy) => {
                return Err(Error::Unsupported { file: file.clone(), format, remedy });
            }
        })
    }

    fn split_off(&mut self, end: usize, layout: Layout) -> Batch {
        // Buffers of one size let the allocator hand out the same memory again.
        let mut rest = Vec::with_capacity(if self.done { 0 } else { STEP + 1 });
        rest.extend_from_slice(&self.pending[end..]);
        let mut bytes = std::mem::replace(&mut self.pending, rest);
        bytes.truncate(end);
        let line = self.line;
        self.line += count_lines(&bytes);
        Batch { names: self.text.names().clone(), format: self.format, line, bytes, layout, options: self.options }
    }
}

impl Iterator for Reader {
    type Item = Result<Batch, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.done {
            return None;
        }
        let batch = self.batch();
        self.done |= batch.is_err();
        Some(batch)
    }
}

/// The documents in `text`, in any format, with their entities. The source is called `text`, and the first
/// malformed sentence is an error.
pub fn read_str(text: &str) -> Result<Vec<Document>, Error> {
    let mut text = Source::memory("text", text.as_bytes()).open()?.text(UTF_8);
    let format = sniff(&mut text)?.ok_or_else(|| Error::Unsupported {
        file: text.name().clone(),
        format: "no known parser's output",
        remedy: "parse it with `errand annotate`",
    })?;
    let mut documents = Vec::new();
    for batch in Reader::new(text, format, Options { strict: true, coreference: true }) {
        documents.extend(batch?.parse()?.documents);
    }
    Ok(documents)
}
