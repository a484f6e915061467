//! EPUB books and Word documents, which are zip archives of XML.

use std::collections::HashMap;
use std::fs::File;
use std::io::BufReader;
use std::sync::Arc;

use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::read_whole;
use crate::binary::UNPACK;
use crate::clean::Markup;
use crate::{Error, MAX_WHOLE_BYTES};

const EPUB_INDEX: &str = "META-INF/container.xml";
const WORD_BODY: &str = "word/document.xml";

/// The text of the one document in `file`: a book's XHTML files in reading order, or a Word document's paragraphs,
/// each followed by a line feed.
pub(super) fn read(file: File, name: &Arc<str>) -> Result<(String, Markup), Error> {
    let damaged =
        |error| Error::Damaged { file: name.clone(), format: "zip, EPUB or .docx", cause: format!("{error}") };
    let mut archive = Archive { zip: ZipArchive::new(BufReader::new(file)).map_err(damaged)?, name };
    let refuse = |found, remedy| Err(Error::NotProse { file: name.clone(), found, remedy });
    if archive.has(WORD_BODY) {
        Ok((archive.word_paragraphs()?, Markup::Paragraphs))
    } else if archive.has(EPUB_INDEX) && archive.has("META-INF/rights.xml") {
        refuse("an EPUB book with copy protection", "give a copy that has none")
    } else if archive.has(EPUB_INDEX) {
        Ok((archive.book_chapters()?, Markup::Html))
    } else if archive.has("xl/workbook.xml") {
        refuse("an Excel workbook", "save the sheet as CSV")
    } else if archive.has("content.xml") {
        refuse("an OpenDocument file", "save it as .docx, CSV or plain text")
    } else {
        refuse("a zip archive", UNPACK)
    }
}

struct Archive<'a> {
    zip: ZipArchive<BufReader<File>>,
    name: &'a Arc<str>,
}

impl Archive<'_> {
    fn has(&self, member: &str) -> bool {
        self.zip.index_for_name(member).is_some()
    }

    fn damaged(&self, member: &str, cause: impl std::fmt::Display) -> Error {
        Error::Damaged { file: self.name.clone(), format: "EPUB or .docx", cause: format!("{member}: {cause}") }
    }

    fn member(&mut self, member: &str) -> Result<String, Error> {
        let bytes = self.zip.by_name(member).map(|stream| read_whole(stream, self.name));
        let bytes = bytes.map_err(|error| self.damaged(member, error))??;
        Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
    }

    /// Calls `visit` with each event of the XML file `member`.
    fn visit(&mut self, member: &str, mut visit: impl FnMut(Event<'_>)) -> Result<(), Error> {
        let xml = self.member(member)?;
        let mut reader = quick_xml::Reader::from_str(&xml);
        reader.config_mut().expand_empty_elements = true;
        loop {
            match reader.read_event().map_err(|error| self.damaged(member, error))? {
                Event::Eof => return Ok(()),
                event => visit(event),
            }
        }
    }

    /// Leaves out tracked deletions and field codes, which are not in `w:t`, and the second copy of each text box.
    fn word_paragraphs(&mut self) -> Result<String, Error> {
        let mut text = String::new();
        let mut in_text = false;
        let mut hidden_depth = 0;
        let is_hidden = |name: &str| ["Fallback", "moveFrom", "pPr"].contains(&name);
        self.visit(WORD_BODY, |event| match event {
            Event::Start(tag) if is_hidden(tag.local_name().as_ref()) => hidden_depth += 1,
            Event::End(tag) if is_hidden(tag.local_name().as_ref()) => hidden_depth -= 1,
            _ if hidden_depth > 0 => {}
            Event::Start(tag) => match tag.local_name().as_ref() {
                "t" => in_text = true,
                "tab" => text.push('\t'),
                "br" | "cr" => text.push(' '),
                "noBreakHyphen" => text.push('-'),
                _ => {}
            },
            Event::End(tag) => {
                in_text = false;
                if tag.local_name().as_ref() == "p" {
                    text.push('\n');
                }
            }
            Event::Text(part) if in_text => text.push_str(&part),
            Event::GeneralRef(name) if in_text => text.push_str(&unescaped(&format!("&{};", &*name))),
            _ => {}
        })?;
        Ok(text)
    }

    /// Leaves out the table of contents, and what the book marks as outside its main text.
    fn book_chapters(&mut self) -> Result<String, Error> {
        let mut package = None;
        self.visit(EPUB_INDEX, |event| {
            if let Event::Start(tag) = event {
                package = package.take().or(attribute(&tag, "full-path"));
            }
        })?;
        let package = package.ok_or_else(|| self.damaged(EPUB_INDEX, "it names no package"))?;

        let mut addresses = HashMap::new();
        let mut spine = Vec::new();
        self.visit(&package, |event| {
            let Event::Start(tag) = event else { return };
            let has = |name, value| attribute(&tag, name).is_some_and(|list| list.split(' ').any(|item| item == value));
            match tag.local_name().as_ref() {
                "item" if !has("properties", "nav") => {
                    addresses.extend(attribute(&tag, "id").zip(attribute(&tag, "href")))
                }
                "itemref" if !has("linear", "no") => spine.extend(attribute(&tag, "idref")),
                _ => {}
            }
        })?;

        let mut text = String::new();
        for address in spine.iter().filter_map(|id| addresses.get(id)) {
            text += &self.member(&resolve(&package, address))?;
            text.push('\n');
            if text.len() > MAX_WHOLE_BYTES {
                return Err(Error::TooLarge(self.name.clone()));
            }
        }
        Ok(text)
    }
}

fn attribute(tag: &BytesStart<'_>, name: &str) -> Option<String> {
    Some(unescaped(&tag.try_get_attribute(name).ok()??.value))
}

fn unescaped(xml: &str) -> String {
    quick_xml::escape::unescape(xml).unwrap_or(xml.into()).into_owned()
}

/// The member of the archive that the relative URL `address` names, in the member `base`.
fn resolve(base: &str, address: &str) -> String {
    let address = percent_encoding::percent_decode_str(address).decode_utf8_lossy();
    let mut parts: Vec<&str> = base.split('/').collect();
    parts.pop();
    for part in address.split('/') {
        match part {
            "." => {}
            ".." => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}
