//! A stretch of a source that can be parsed on its own, on any thread.

use std::sync::Arc;

use errand_artifacts::Document;
use errand_source::Names;

use crate::intake::Intake;
use crate::{Error, Format, Options, Report, booknlp, conllu, dispatch, json};

/// Whole documents as text, or whole sentences where a document may be cut.
#[derive(Debug)]
pub struct Batch {
    pub(crate) names: Names,
    pub(crate) format: Format,
    pub(crate) line: u64,
    pub(crate) bytes: Vec<u8>,
    pub(crate) layout: Layout,
    pub(crate) options: Options,
}

/// What a batch's parser must know of the text before the batch.
#[derive(Debug)]
pub(crate) enum Layout {
    Conllu(conllu::Context),
    Json(Vec<json::Piece>),
    /// `first` is the number of the batch's first document, counted from 1.
    Xml {
        first: u64,
    },
    BookNlp,
}

/// A parsed [`Batch`].
#[derive(Clone, Debug, Default)]
pub struct Parsed {
    /// Its documents in order.
    pub documents: Vec<Document>,
    /// What was read, skipped and repaired.
    pub report: Report,
}

impl Batch {
    /// The name of its source.
    pub fn file(&self) -> &Arc<str> {
        &self.names.given
    }

    /// The line of the source on which it starts, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Its text, which is UTF-8. A source's batches add up to its text.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Parses it.
    pub fn parse(self) -> Result<Parsed, Error> {
        let mut documents = Vec::new();
        let report = self.visit(|document| documents.push(std::mem::take(document)))?;
        Ok(Parsed { documents, report })
    }

    /// Parses it and lends each document to `visit` as soon as it is complete. Unless `visit` takes them this is
    /// faster than [`Batch::parse`], since the same memory serves again while it is in the cache.
    pub fn visit(self, mut visit: impl FnMut(&mut Document)) -> Result<Report, Error> {
        self.read(&mut visit)
    }

    fn read(self, visit: &mut dyn FnMut(&mut Document)) -> Result<Report, Error> {
        let text = simdutf8::basic::from_utf8(&self.bytes)
            .map_err(|error| errand_source::Error::io(&self.names.given, std::io::Error::other(error)))?;
        let mut intake = Intake::new(self.names, self.options, visit);
        match self.layout {
            Layout::Conllu(context) => conllu::read(text, self.line, context, &mut intake),
            Layout::Json(pieces) => dispatch::read_json(text, self.line, self.format, &pieces, &mut intake),
            Layout::Xml { first } => dispatch::read_xml(text, self.line, self.format, first, &mut intake),
            Layout::BookNlp => booknlp::read(text, &mut intake),
        }?;
        Ok(intake.report)
    }
}
