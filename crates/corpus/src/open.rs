//! Recognises what each file is, and cuts it into work.

use std::collections::{BTreeMap, HashSet};
use std::io::{self, Read};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use errand_artifacts::MAGIC;
use errand_source::{Replaced, SNIFFED_BYTES, Source, Text};
use tempfile::TempPath;

use crate::context::is_binary;
use crate::{Context, Error};
use crate::{Corpus, Pass};

/// One step of reading a file.
pub(crate) enum Work {
    Parsed(errand_depparse_io::Batch),
    Raw(errand_prose::Batch),
    End(Outcome),
}

/// How reading a file ended.
pub(crate) enum Outcome {
    Read(Option<Replaced>),
    /// It is empty, or was found in a folder and is no part of a corpus.
    LeftOut(String),
}

/// The raw files that a first pass met, each with its copy if it was a stream.
#[derive(Default)]
pub struct RawFiles(Mutex<BTreeMap<u32, (Source, Option<TempPath>)>>);

impl RawFiles {
    pub fn is_empty(&self) -> bool {
        self.0.lock().expect("no holder panics").is_empty()
    }

    fn get(&self, file: u32) -> Option<Source> {
        self.0.lock().expect("no holder panics").get(&file).map(|(source, _)| source.clone())
    }
}

enum Reader {
    Parsed(Box<errand_depparse_io::Reader>),
    Raw(Box<errand_prose::Reader>),
    Ending(Outcome),
    Ended,
}

/// The work of one file, each step with the stored bytes that it stands for.
pub(crate) struct File {
    reader: Reader,
    consumed: Arc<AtomicU64>,
}

impl Iterator for File {
    type Item = Result<(Work, u64), Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let (work, replaced) = match &mut self.reader {
            Reader::Parsed(reader) => (reader.next().map(|batch| Ok(Work::Parsed(batch?))), reader.replaced()),
            Reader::Raw(reader) => (reader.next().map(|batch| Ok(Work::Raw(batch?))), reader.replaced()),
            Reader::Ending(_) => (None, None),
            Reader::Ended => return None,
        };
        let work = work.unwrap_or_else(|| match std::mem::replace(&mut self.reader, Reader::Ended) {
            Reader::Ending(outcome) => Ok(Work::End(outcome)),
            _ => Ok(Work::End(Outcome::Read(replaced))),
        });
        Some(work.map(|work| (work, self.consumed.swap(0, Ordering::Relaxed))))
    }
}

/// What a file holds.
enum Content {
    Empty,
    Parsed(errand_depparse_io::Format, Text),
    Raw(Text),
}

fn recognise(context: &Context, source: &Source) -> Result<(Content, Arc<AtomicU64>), Error> {
    let mut bytes = source.open()?;
    if bytes.peek(MAGIC.len())? == MAGIC {
        return Err(Error::UnexpectedArtifact(source.name().clone()));
    }
    let consumed = bytes.consumed();
    let mut text = bytes.text(context.encoding);
    let format = errand_depparse_io::sniff(&mut text)?;
    let head = text.peek(SNIFFED_BYTES)?;
    let content = match format {
        Some(format) => Content::Parsed(format, text),
        None if head.len() < SNIFFED_BYTES && head.trim().is_empty() => Content::Empty,
        None if is_binary(head) => return Err(Error::Binary(source.name().clone())),
        None => Content::Raw(text),
    };
    Ok((content, consumed))
}

/// Whether `source` is text that would have to be parsed.
pub(crate) fn is_raw(context: &Context, source: &Source) -> bool {
    !is_readme(source) && matches!(recognise(context, source), Ok((Content::Raw(_), _)))
}

fn is_readme(source: &Source) -> bool {
    let name = source.path().and_then(Path::file_stem).unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    source.in_folder() && (name.starts_with("readme") || ["license", "licence", "copying"].contains(&&*name))
}

/// Drops a folder's `story.txt` where a parser left `story.txt.json` beside it, so that it is not counted twice.
pub(crate) fn drop_superseded(sources: &mut Vec<Source>) {
    let names: HashSet<Arc<str>> = sources.iter().map(|source| source.name().clone()).collect();
    sources.retain(|source| {
        let Some(stem) = source.name().strip_suffix(".txt").filter(|_| source.in_folder()) else { return true };
        let parses = [".txt.json", ".txt.xml", ".txt.conllu", ".conllu"];
        !parses.iter().any(|suffix| names.contains(&*format!("{stem}{suffix}")))
    });
}

pub(crate) struct Opener<'a> {
    pub corpus: &'a Corpus,
    pub context: &'a Context,
    pub pass: Pass<'a>,
}

impl Opener<'_> {
    fn source(&self, file: u32) -> Option<Source> {
        match self.pass.replay {
            Some(raw) => raw.get(file),
            None => Some(self.corpus.sources[file as usize].clone()),
        }
    }

    /// The stored bytes of a file that this pass will read; `None` for a stream.
    pub(crate) fn size(&self, file: u32) -> Option<u64> {
        self.source(file).map_or(Some(0), |source| source.size())
    }

    pub(crate) fn open(&self, file: u32) -> Result<File, Error> {
        let without = |reader| File { reader, consumed: Arc::default() };
        let Some(source) = self.source(file) else { return Ok(without(Reader::Ended)) };
        match self.read(file, &source) {
            Err(error) if source.in_folder() && error.is_other_content() => {
                Ok(without(Reader::Ending(Outcome::LeftOut(error.to_string()))))
            }
            opened => opened,
        }
    }

    fn read(&self, file: u32, source: &Source) -> Result<File, Error> {
        let options = &self.corpus.options;
        let (content, consumed) = recognise(self.context, source)?;
        let reader = match content {
            Content::Empty => Reader::Ending(Outcome::LeftOut(format!("{}: it is empty", source.name()))),
            Content::Parsed(format, text) => {
                let options = errand_depparse_io::Options { strict: options.strict, coreference: self.pass.entities };
                Reader::Parsed(Box::new(errand_depparse_io::Reader::new(text, format, options)))
            }
            Content::Raw(_) if is_readme(source) => Reader::Ending(Outcome::LeftOut(format!(
                "{}: it describes the corpus; to read it, name it",
                source.name()
            ))),
            Content::Raw(_) if self.pass.raw.is_none() => return Err(Error::NotParsed(source.name().clone())),
            Content::Raw(mut text) => {
                let (again, copy, text) = match self.pass.record {
                    Some(_) if source.size().is_none() => {
                        // The mark says that the copy is UTF-8, whatever the stream was.
                        let copy = spool(source.name(), "\u{feff}".as_bytes().chain(&mut text))?;
                        text.replaced().inspect(|replaced| self.context.warn(replaced.to_string()));
                        let again = source.copied_to(copy.to_path_buf());
                        let text = again.open()?.text(self.context.encoding);
                        (again, Some(copy), text)
                    }
                    _ => (source.clone(), None, text),
                };
                let options = errand_prose::Options {
                    doc_per_line: options.doc_per_line,
                    field: options.text_field.clone(),
                    whole_documents: self.pass.resolve,
                    strict: options.strict,
                };
                let reader = errand_prose::Reader::new(text, &options)?;
                if let Some(raw) = self.pass.record {
                    raw.0.lock().expect("no holder panics").insert(file, (again, copy));
                }
                Reader::Raw(Box::new(reader))
            }
        };
        Ok(File { reader, consumed })
    }
}

/// Copies the stream called `name` to a temporary file.
pub fn spool(name: &str, mut stream: impl Read) -> Result<TempPath, Error> {
    let mut copy = tempfile::NamedTempFile::new().map_err(|error| Error::Write(std::env::temp_dir(), error))?;
    io::copy(&mut stream, &mut copy).map_err(|error| errand_source::Error::io(name, error))?;
    Ok(copy.into_temp_path())
}
