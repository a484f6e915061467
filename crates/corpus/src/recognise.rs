//! What a file holds, judged by its first bytes.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use errand_artifacts::MAGIC;
use errand_depparse_io::Format;
use errand_formats::nachos;
use errand_prose::Container;
use errand_source::{Bytes, SNIFFED_BYTES, Source, Text};

use crate::context::is_binary;
use crate::{Context, Error};

/// A file that is open and not yet read.
pub(crate) struct Recognised {
    pub content: Content,
    /// A running count of the stored bytes read from it.
    pub consumed: Arc<AtomicU64>,
}

pub(crate) enum Content {
    Empty,
    Parsed(Format, Text),
    Raw(Text),
    Container(Container, Bytes),
}

pub(crate) fn recognise(context: &Context, source: &Source) -> Result<Recognised, Error> {
    let mut bytes = source.open()?;
    if bytes.peek(MAGIC.len())? == MAGIC {
        return Err(Error::UnexpectedArtifact(source.name().clone()));
    }
    let consumed = bytes.consumed();
    if let Some(container) = Container::of(source.name(), bytes.peek(Container::HEAD_BYTES)?)? {
        return Ok(Recognised { content: Content::Container(container, bytes), consumed });
    }
    let mut text = bytes.text(context.encoding);
    let format = errand_depparse_io::sniff(&mut text)?;
    let head = text.peek(SNIFFED_BYTES)?;
    let content = match format {
        Some(format) => Content::Parsed(format, text),
        None if head.len() < SNIFFED_BYTES && head.trim().is_empty() => Content::Empty,
        None if is_binary(head) => return Err(Error::Binary(source.name().clone())),
        None if nachos::looks_like_chains(head.trim_start()) || nachos::looks_like_cloze(head.trim_start()) => {
            let (found, remedy) = ("a NaChos file", "give it to `errand scripts`");
            return Err(errand_prose::Error::NotProse { file: source.name().clone(), found, remedy }.into());
        }
        None => Content::Raw(text),
    };
    Ok(Recognised { content, consumed })
}

/// Whether `source` was found in a folder and describes the corpus there.
pub(crate) fn is_readme(source: &Source) -> bool {
    let name = errand_source::stem(source.name()).to_ascii_lowercase();
    source.in_folder() && (name.starts_with("readme") || ["license", "licence", "copying"].contains(&&*name))
}
