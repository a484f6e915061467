//! Any mix of parser output and raw text as a stream of documents, on all cores.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use errand_annotate::Parser;
use errand_artifacts::{Document, Shard};
use errand_source::Source;

use crate::open::{self, Opener, Work};
use crate::parse::Parsers;
use crate::{Context, Error, Event, Labels, Part, Position, RawFiles, Tally, queue};

/// Chooses the parts of raw text that are worth parsing.
pub trait Selection: Sync {
    /// The byte ranges of `paragraph` to parse, in order, each a whole number of sentences.
    fn select(&self, paragraph: &str) -> Vec<Range<usize>>;
}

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
    /// Do not run the built-in resolver on documents that have no coreference.
    pub no_coref: bool,
    /// Read only this part.
    pub shard: Option<Shard>,
}

/// The files of a corpus, with how to read them.
pub struct Corpus {
    pub(crate) sources: Vec<Source>,
    pub(crate) options: Options,
    pub(crate) parser: OnceLock<Result<Parser, std::sync::Arc<errand_annotate::ModelError>>>,
}

/// What one pass over a corpus wants of it.
#[derive(Clone, Copy)]
pub struct Pass<'a> {
    /// What the progress bar calls it.
    pub task: &'a str,
    /// Read the input's coreference.
    pub entities: bool,
    /// Resolve documents that have none.
    pub resolve: bool,
    /// The labels of the trees of raw text; `None` refuses raw text.
    pub raw: Option<Labels>,
    /// Parse only the sentences of raw text that this passes.
    pub prefilter: Option<&'a dyn Selection>,
    /// Record the raw files here, for a second pass.
    pub record: Option<&'a RawFiles>,
    /// Read only the raw files that a first pass recorded.
    pub replay: Option<&'a RawFiles>,
    /// Deal the batches in reading order.
    pub in_order: bool,
    pub shard: Option<Shard>,
}

/// One thread's share of a stage.
pub trait Visitor: Send {
    fn document(&mut self, at: Position, document: &Document);

    /// Follows a batch's documents, also where it has none or belongs to another shard.
    fn end_batch(&mut self, _: Position) -> Result<(), Error> {
        Ok(())
    }
}

impl Visitor for Vec<(Position, Document)> {
    fn document(&mut self, at: Position, document: &Document) {
        self.push((at, document.clone()));
    }
}

impl Corpus {
    /// The corpus in these files and folders; `-` is standard input.
    pub fn new(paths: &[impl AsRef<Path>], options: Options) -> Result<Self, Error> {
        Ok(Self::of_sources(errand_source::expand(paths)?, options))
    }

    /// The corpus in these sources.
    pub fn of_sources(mut sources: Vec<Source>, options: Options) -> Self {
        open::drop_superseded(&mut sources);
        Self { sources, options, parser: OnceLock::new() }
    }

    /// How it is read.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Its files in reading order.
    pub fn sources(&self) -> &[Source] {
        &self.sources
    }

    /// Reads only `shard` from now on.
    pub fn restrict(&mut self, shard: Shard) {
        self.options.shard = Some(shard);
    }

    /// Whether any of its files is raw text.
    pub fn has_raw_text(&self, context: &Context) -> bool {
        self.sources.iter().any(|source| open::is_raw(context, source))
    }

    /// Checks that other machines can read it in shards, and fetches the parser's model if they will need it,
    /// since they may be offline. Returns whether they will.
    pub fn prepare(&self, context: &Context) -> Result<bool, Error> {
        Part::of(&self.sources, Some(Shard { index: 1, count: 1 }))?;
        let parses = self.has_raw_text(context);
        if parses {
            self.parser(context)?;
        }
        Ok(parses)
    }

    /// All its documents at once, with the input's own coreference. For a corpus that fits in memory.
    pub fn documents(&self, context: &Context) -> Result<Vec<Document>, Error> {
        let (parts, tally) = self.fold(context, Pass { entities: true, ..self.pass("reading") }, Vec::new)?;
        tally.conclude(context, self, false)?;
        let mut documents: Vec<(Position, Document)> = parts.into_iter().flatten().collect();
        documents.sort_by_key(|(at, _)| at.order);
        Ok(documents.into_iter().map(|(_, document)| document).collect())
    }

    /// A pass that reads trees and parses all raw text.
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

    /// Shows every document to one of the visitors that `start` makes, one a thread, and returns them.
    pub fn fold<V: Visitor>(
        &self,
        context: &Context,
        pass: Pass<'_>,
        start: impl Fn() -> V + Sync,
    ) -> Result<(Vec<V>, Tally), Error> {
        let part = Part::of(&self.sources, pass.shard)?;
        let opener = Opener { corpus: self, context, pass };
        let parsers = Parsers::new(self, context);
        let plan = queue::Plan {
            files: [part.files.start, part.files.end],
            threads: rayon::current_num_threads(),
            in_order: pass.in_order || self.options.strict,
        };
        let work = |(visitor, tally): &mut (V, Tally), at: Position, (work, bytes): (Work, u64)| {
            let mut visit = |tally: &mut Tally, document: &mut Document| {
                let has_own = !document.entities.is_empty();
                if pass.entities && !document.continued {
                    tally.document(has_own, !has_own && pass.resolve);
                }
                if !has_own && pass.resolve {
                    errand_coref::resolve(document);
                }
                visitor.document(at, document);
            };
            match work {
                _ if !part.holds(at.order) => {}
                Work::Parsed(batch) => {
                    let report = batch.visit(|document| visit(tally, document))?;
                    tally.parsed(at.order, report);
                }
                Work::Raw(batch) => {
                    parsers.parse(batch, pass, at.order, tally)?.iter_mut().for_each(|it| visit(tally, it))
                }
                Work::End(outcome) => tally.ended(at.order, outcome),
            }
            visitor.end_batch(at)?;
            context.tell(Event::Advance(bytes));
            Ok(())
        };
        let bytes = part.files.clone().map(|file| opener.size(file)).sum();
        context.tell(Event::Begin { task: pass.task, bytes });
        let done = queue::fold(plan, |file| opener.open(file), || (start(), Tally::default()), work);
        context.tell(Event::End);
        let (visitors, tallies): (_, Vec<_>) = done?.into_iter().unzip();
        Ok((visitors, tallies.into_iter().fold(Tally::default(), Tally::merge)))
    }
}
