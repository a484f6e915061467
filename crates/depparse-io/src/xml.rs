//! What the XML formats share: recognition, the ends of documents, and a walk over elements.

use std::borrow::Cow;
use std::io::BufRead;

use memchr::memmem;
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};

use crate::error::Flaw;
use crate::names::Lines;
use crate::{Error, Format, limits};

/// Recognises the first elements. Plain text in tags, as in a corpus of blogs, is not claimed.
pub(crate) fn detect(head: &str) -> Option<Format> {
    let mut reader = quick_xml::Reader::from_str(Some(head).filter(|head| head.starts_with('<'))?);
    let mut tags =
        std::iter::from_fn(|| reader.read_event().ok().filter(|event| *event != Event::Eof)).filter_map(|event| {
            match event {
                Event::Start(tag) | Event::Empty(tag) => Some(tag),
                _ => None,
            }
        });
    let first = tags.next()?;
    let has = |text: &str| head.contains(text);
    match first.name().0 {
        "story" if has("<token content=") || attribute(&first, "scenario").is_some() && has("<content>") => {
            Some(Format::InScript)
        }
        "root" | "document"
            if has("<document") && (has("<tokens>") || has("<sentences/>") || has("CoreNLP-to-HTML")) =>
        {
            Some(Format::CoreNlpXml)
        }
        _ => None,
    }
}

pub(crate) fn document_element(format: Format) -> &'static str {
    if format == Format::InScript { "story" } else { "document" }
}

/// Cuts after the end tag of a document, so that concatenated files stream too.
pub(crate) struct Splitter {
    format: Format,
    documents: u64,
}

impl Splitter {
    pub fn new(format: Format) -> Self {
        Self { format, documents: 0 }
    }

    /// The length of the next batch in `pending`, and the number of its first document.
    pub fn cut(&mut self, pending: &[u8], last: bool) -> Option<(usize, u64)> {
        let first = self.documents + 1;
        if last {
            return Some((pending.len(), first));
        }
        let tag = format!("</{}>", document_element(self.format));
        let end = memmem::find_iter(pending, &tag).inspect(|_| self.documents += 1).last()?;
        Some((end + tag.len(), first))
    }
}

/// A cursor in XML. After [`Xml::child`] gives an element, one of the methods must read to its end.
pub(crate) struct Xml<'a> {
    reader: quick_xml::Reader<&'a [u8]>,
    text: &'a str,
    lines: Lines<'a>,
    depth: usize,
    file: &'a std::sync::Arc<str>,
}

impl<'a> Xml<'a> {
    /// A cursor at the start of a batch, which is on `line` of `file`.
    pub fn new(text: &'a str, line: u64, file: &'a std::sync::Arc<str>) -> Self {
        let mut reader = quick_xml::Reader::from_str(text);
        // A batch may start with the end tag of the element around the last batch's documents.
        reader.config_mut().allow_unmatched_ends = true;
        reader.config_mut().allow_dangling_amp = true;
        reader.config_mut().expand_empty_elements = true;
        Self { reader, text, lines: Lines::new(text, line), depth: 0, file }
    }

    /// Opens the next element called `name`, at any depth, and says whether there was one.
    pub fn find(&mut self, name: &str) -> Result<bool, Error> {
        loop {
            match self.event()? {
                Event::Start(tag) if tag.name().0 == name => return Ok(true),
                Event::Eof => return Ok(false),
                _ => {}
            }
        }
    }

    /// The line of the cursor.
    pub fn line(&mut self) -> u64 {
        self.lines.at(self.reader.buffer_position() as usize)
    }

    #[cold]
    fn problem(&mut self, cause: impl ToString) -> crate::Problem {
        Flaw::new(self.line(), cause).in_file(self.file)
    }

    #[inline(always)]
    fn event(&mut self) -> Result<Event<'a>, Error> {
        let event = match self.reader.read_event() {
            Ok(event) => event,
            Err(error) => {
                return Err(Error::Damaged(self.problem(error.to_string().chars().take(200).collect::<String>())));
            }
        };
        match event {
            Event::Start(_) if self.depth == limits::NESTING => {
                let cause =
                    format!("elements are nested deeper than the limit of {}; this is no parser's output", self.depth);
                return Err(Error::Limit(self.problem(cause)));
            }
            Event::Start(_) => self.depth += 1,
            Event::End(_) => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        Ok(event)
    }

    /// The next event within an element.
    #[inline(always)]
    fn inner(&mut self) -> Result<Event<'a>, Error> {
        match self.event()? {
            Event::Eof => Err(Error::Damaged(self.problem("the XML ends inside a document"))),
            event => Ok(event),
        }
    }

    /// The next child of the open element, or `None` at its end.
    pub fn child(&mut self) -> Result<Option<BytesStart<'a>>, Error> {
        self.reader.config_mut().trim_text_start = true;
        loop {
            match self.inner()? {
                Event::Start(tag) => return Ok(Some(tag)),
                Event::End(_) => return Ok(None),
                _ => {}
            }
        }
    }

    /// The text of the rest of the open element. An entity that XML does not define stays as written.
    pub fn text(&mut self) -> Result<Cow<'a, str>, Error> {
        self.reader.config_mut().trim_text_start = false;
        let (depth, mut text) = (self.depth, Cow::Borrowed(""));
        while self.depth >= depth {
            let part = match self.inner()? {
                Event::Text(part) => part.into_inner(),
                Event::CData(part) => part.into_inner(),
                Event::GeneralRef(name) => match (name.resolve_char_ref(), resolve_xml_entity(&name)) {
                    (Ok(Some(found)), _) => found.to_string().into(),
                    (_, Some(found)) => found.into(),
                    _ => format!("&{};", &*name).into(),
                },
                _ => continue,
            };
            if text.is_empty() { text = part } else { text.to_mut().push_str(&part) }
        }
        Ok(text)
    }

    /// Passes over the rest of the open element.
    pub fn skip(&mut self) -> Result<(), Error> {
        let depth = self.depth;
        while self.depth >= depth {
            self.inner()?;
        }
        Ok(())
    }

    /// Passes over the rest of the open element `name` without parsing it, unless it holds the text `telltale`, which
    /// shows that its end tag is lost.
    pub fn leap(&mut self, name: &str, telltale: &str) -> Result<(), Error> {
        if let Some((before, rest)) = self.text.split_at_checked(self.reader.buffer_position() as usize)
            && !before.ends_with("/>")
            && let Some(end) = memmem::find(rest.as_bytes(), format!("</{name}>").as_bytes())
            && memmem::find(&rest.as_bytes()[..end], telltale.as_bytes()).is_none()
        {
            self.reader.stream().consume(end);
        }
        self.skip()
    }

    /// Calls `read` for each child of the open element that is called `name`.
    pub fn each(
        &mut self,
        name: &str,
        mut read: impl FnMut(&mut Self, BytesStart<'a>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        while let Some(tag) = self.child()? {
            if tag.name().0 == name { read(self, tag) } else { self.skip() }?;
        }
        Ok(())
    }
}

/// The value of an attribute. An entity that XML does not define stays as written.
pub(crate) fn attribute<'t>(tag: &'t BytesStart, name: &str) -> Option<Cow<'t, str>> {
    let found = tag.attributes().with_checks(false).map_while(Result::ok).find(|found| found.key.0 == name)?;
    Some(found.normalized_value(quick_xml::XmlVersion::Implicit1_0).unwrap_or(found.value))
}
