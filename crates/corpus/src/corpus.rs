//! What a corpus is made of, and how it is to be read.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use errand_annotate::{ModelError, Parser};
use errand_artifacts::Shard;
use errand_coref::Resolver;
use errand_source::Source;

use crate::companions::Companions;
use crate::{Context, Error, Labels, Pass, Record, digest, listing};

/// How a corpus is read.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Stop at the first malformed sentence or record. Otherwise it is skipped and reported.
    pub strict: bool,
    /// The parser's model, if not the one found or downloaded by default.
    pub parser: Option<PathBuf>,
    /// Each line of plain text is a document.
    pub doc_per_line: bool,
    /// The JSON field or table column that holds raw text, if it is not `text`.
    pub text_field: Option<String>,
    /// Do not run the resolver on documents that have no coreference.
    pub no_coref: bool,
    /// Your own resolver, in place of the built-in one.
    pub resolver: Option<Arc<dyn Resolver>>,
    /// Read only this part.
    pub shard: Option<Shard>,
    /// Read only about this share of the text, from 0 to 1. See [`Corpus::sample`].
    pub sample: Option<f64>,
}

/// The files or texts of a corpus, with how to read them.
pub struct Corpus {
    pub(crate) sources: Vec<Source>,
    /// The texts, if they were given in memory. The one source then only stands for them.
    pub(crate) records: Option<Arc<[Record]>>,
    pub(crate) companions: Companions,
    /// For each file or run that was found and is no part of the corpus, its name and why.
    pub(crate) ignored: Vec<String>,
    pub(crate) options: Options,
    parser: OnceLock<Result<Arc<Parser>, Arc<ModelError>>>,
}

impl Corpus {
    /// The corpus in these files and folders; `-` is standard input.
    pub fn new(paths: &[impl AsRef<Path>], options: Options) -> Result<Self, Error> {
        Ok(Self::of_sources(errand_source::expand(paths)?, options))
    }

    /// The corpus in these sources, without backups and the results of earlier runs that were found in folders.
    pub fn of_sources(mut sources: Vec<Source>, options: Options) -> Self {
        let ignored = listing::drop_clutter(&mut sources);
        let companions = Companions::find(&mut sources);
        Self { sources, records: None, companions, ignored, options, parser: OnceLock::new() }
    }

    /// The corpus of these raw texts: strings, optional strings or [`Record`]s. A text with no id is named by its
    /// index, counted from 0. One that is missing or blank is left out and counted.
    pub fn of_texts(texts: impl IntoIterator<Item = impl Into<Record>>, options: Options) -> Self {
        let records: Arc<[Record]> = texts.into_iter().map(Into::into).collect();
        let source = Source::memory("texts", digest::of_records(&records).to_le_bytes());
        Self { records: Some(records), ..Self::of_sources(vec![source], options) }
    }

    /// How it is read.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Its files in reading order.
    pub fn sources(&self) -> &[Source] {
        &self.sources
    }

    /// Copies standard input and other pipes to temporary files, so that it can be read more than once. The files
    /// have no names, so nothing is left of them however the process ends.
    pub fn make_rereadable(&mut self) -> Result<(), Error> {
        for source in self.sources.iter_mut().filter(|source| source.size().is_none()) {
            *source = source.spooled(source.raw()?)?;
        }
        Ok(())
    }

    /// Reads only about this `share` of the text from now on, and parses no more than that.
    ///
    /// Whole documents, and stretches of long ones, are chosen by a hash of their words. So the sample is spread
    /// over the whole corpus, does not depend on the names or order of files, and holds every smaller sample.
    pub fn sample(&mut self, share: f64) {
        self.options.sample = Some(share).filter(|&share| share < 1.0);
    }

    /// The parser, which is found and loaded when the first raw text needs it.
    pub fn parser(&self, context: &Context) -> Result<&Arc<Parser>, Error> {
        let load = || Parser::load(&errand_annotate::locate(self.options.parser.as_deref(), &mut context.downloads())?);
        let loaded = self.parser.get_or_init(|| load().map(Arc::new).map_err(Arc::new));
        loaded.as_ref().map_err(|error| Error::Model(error.clone()))
    }

    /// A pass that reads trees and parses all raw text, called `task` in progress reports.
    pub fn pass<'a>(&self, task: &'a str) -> Pass<'a> {
        Pass {
            task,
            entities: false,
            resolve: false,
            raw: Some(Labels::Universal),
            prefilter: None,
            record: None,
            replay: None,
            in_order: false,
            shard: self.options.shard,
        }
    }

    /// A pass that also gives every document coreference, unless the options forbid the resolver.
    pub fn resolving_pass<'a>(&self, task: &'a str) -> Pass<'a> {
        Pass { entities: true, resolve: !self.options.no_coref, ..self.pass(task) }
    }
}
