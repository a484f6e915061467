//! Opens each file with the reader that it needs, and cuts it into work.

use std::io::Read;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use errand_source::{Source, Text};

use crate::companions::Verdict;
use crate::recognise::{Content, Recognised, is_readme, recognise};
use crate::tally::Outcome;
use crate::{Context, Corpus, Error, Pass};

/// One step of reading a file.
pub(crate) struct Step {
    pub work: Work,
    /// The bytes of the file that it stands for, for progress.
    pub stored_bytes: u64,
}

pub(crate) enum Work {
    Parsed(errand_depparse_io::Batch),
    Raw(errand_prose::Batch),
    End(Outcome),
}

enum Reader {
    Parsed(Box<errand_depparse_io::Reader>),
    Raw(Box<errand_prose::Reader>),
    /// Only the outcome is left to give.
    Ending(Outcome),
    Ended,
}

/// The steps of one file.
pub(crate) struct File {
    reader: Reader,
    consumed: Arc<AtomicU64>,
}

impl File {
    fn unmetered(reader: Reader) -> Self {
        Self { reader, consumed: Arc::default() }
    }

    fn left_out(why: String) -> Self {
        Self::unmetered(Reader::Ending(Outcome::LeftOut(why)))
    }

    fn next_work(&mut self) -> Result<Option<Work>, Error> {
        let replaced = match &mut self.reader {
            Reader::Parsed(reader) => match reader.next() {
                Some(batch) => return Ok(Some(Work::Parsed(batch?))),
                None => reader.replaced(),
            },
            Reader::Raw(reader) => match reader.next() {
                Some(batch) => return Ok(Some(Work::Raw(batch?))),
                None => reader.replaced(),
            },
            Reader::Ending(_) | Reader::Ended => None,
        };
        Ok(match std::mem::replace(&mut self.reader, Reader::Ended) {
            Reader::Parsed(_) | Reader::Raw(_) => Some(Work::End(Outcome::Read(replaced))),
            Reader::Ending(outcome) => Some(Work::End(outcome)),
            Reader::Ended => None,
        })
    }
}

impl Iterator for File {
    type Item = Result<Step, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let work = self.next_work().transpose()?;
        Some(work.map(|work| Step { work, stored_bytes: self.consumed.swap(0, Ordering::Relaxed) }))
    }
}

impl Corpus {
    /// Whether any of it is raw text, which would have to be parsed.
    pub fn has_raw_text(&self, context: &Context) -> bool {
        let is_raw = |(number, source): (usize, &Source)| {
            !is_readme(source)
                && matches!(
                    recognise(context, source),
                    Ok(Recognised { content: Content::Raw(_) | Content::Container(..), .. })
                )
                && !matches!(self.companions.verdict(context, &self.sources, number), Verdict::Superseded)
        };
        self.records.is_some() || self.sources.iter().enumerate().any(is_raw)
    }
}

/// Opens the files of a corpus, by number, for one pass.
pub(crate) struct Opener<'a> {
    pub corpus: &'a Corpus,
    pub context: &'a Context,
    pub pass: Pass<'a>,
}

impl Opener<'_> {
    /// The file, unless this pass skips it.
    fn source(&self, file: u32) -> Option<Source> {
        match self.pass.replay {
            Some(raw) => raw.files().get(&file).cloned(),
            None => Some(self.corpus.sources[file as usize].clone()),
        }
    }

    /// The stored bytes of a file that this pass will read; `None` for a stream.
    pub fn size(&self, file: u32) -> Option<u64> {
        self.source(file).map_or(Some(0), |source| source.size())
    }

    pub fn open(&self, file: u32) -> Result<File, Error> {
        let Some(mut source) = self.source(file) else { return Ok(File::unmetered(Reader::Ended)) };
        match self.corpus.companions.verdict(self.context, &self.corpus.sources, file as usize) {
            Verdict::Read => {}
            Verdict::ReadApart => source = source.with_stem(source.names().relative.clone()),
            Verdict::Superseded => return Ok(File::unmetered(Reader::Ending(Outcome::Superseded))),
            // A pass that refuses raw text has no other copy of the story.
            Verdict::Stale(_) | Verdict::Derived if self.pass.raw.is_none() => {}
            Verdict::Derived => {
                let why = format!(
                    "{}: it is a parse of texts that are read too; to read it instead, name it alone",
                    source.name()
                );
                return Ok(File::left_out(why));
            }
            Verdict::Stale(text) => {
                let text = self.corpus.sources[text].name();
                let why = format!("{}: {text} has changed since this parse of it, and is read instead", source.name());
                return Ok(File::left_out(why));
            }
        }
        match self.read(file, &source) {
            Err(error) if source.in_folder() && error.is_other_content() => Ok(File::left_out(error.to_string())),
            opened => opened,
        }
    }

    fn read(&self, file: u32, source: &Source) -> Result<File, Error> {
        if let Some(records) = &self.corpus.records {
            let reader =
                errand_prose::Reader::of_records(source.names().clone(), records.clone(), &self.raw_options(source)?);
            return Ok(File::unmetered(self.start_raw(reader, file, source.clone())?));
        }
        let Recognised { content, consumed } = recognise(self.context, source)?;
        let reader = match content {
            Content::Empty => return Ok(File::left_out(format!("{}: it is empty", source.name()))),
            Content::Parsed(format, text) => {
                let options = errand_depparse_io::Options {
                    strict: self.corpus.options.strict,
                    // A sample is of whole documents, which the reader keeps together only for coreference.
                    coreference: self.pass.entities || self.corpus.options.sample.is_some(),
                };
                Reader::Parsed(Box::new(errand_depparse_io::Reader::new(text, format, options)))
            }
            Content::Raw(_) if is_readme(source) => {
                return Ok(File::left_out(format!("{}: it describes the corpus; to read it, name it", source.name())));
            }
            Content::Raw(text) => self.read_raw(file, source, text)?,
            Content::Container(container, bytes) => {
                let options = self.raw_options(source)?;
                let source = if source.size().is_some() { source.clone() } else { source.spooled(bytes)? };
                let reader = errand_prose::Reader::of_container(&source, container, &options)?;
                // Its reader does not say how far it is, so all of it counts as progress at once.
                consumed.store(source.size().unwrap_or(0), Ordering::Relaxed);
                self.start_raw(reader, file, source)?
            }
        };
        Ok(File { reader, consumed })
    }

    fn read_raw(&self, file: u32, source: &Source, mut text: Text) -> Result<Reader, Error> {
        let options = self.raw_options(source)?;
        let mut source = source.clone();
        if self.pass.record.is_some() && source.size().is_none() {
            // The byte-order mark says that the copy is UTF-8, whatever the stream was.
            source = source.spooled("\u{feff}".as_bytes().chain(&mut text))?;
            if let Some(replaced) = text.replaced() {
                self.context.warn(replaced.to_string());
            }
            text = source.open()?.text(self.context.encoding);
        }
        self.start_raw(errand_prose::Reader::new(text, &options)?, file, source)
    }

    /// How the raw text in `source` is read, unless this pass refuses raw text.
    fn raw_options(&self, source: &Source) -> Result<errand_prose::Options, Error> {
        if self.pass.raw.is_none() {
            return Err(Error::NotParsed(source.name().clone()));
        }
        let options = &self.corpus.options;
        Ok(errand_prose::Options {
            doc_per_line: options.doc_per_line,
            field: options.text_field.clone(),
            whole_documents: self.pass.resolve || options.sample.is_some(),
            strict: options.strict,
        })
    }

    /// Gives `reader` the parser's dictionary, and records its `source` if a second pass will want it.
    fn start_raw(&self, reader: errand_prose::Reader, file: u32, source: Source) -> Result<Reader, Error> {
        if let Some(raw) = self.pass.record {
            raw.files().insert(file, source);
        }
        let parser = self.corpus.parser(self.context)?.clone();
        Ok(Reader::Raw(Box::new(reader.with_dictionary(Arc::new(move |word| parser.knows(word))))))
    }
}
