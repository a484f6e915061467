//! Recognition of a format by its first bytes, because pipes have no names and names mislead.

use errand_source::Text;

use crate::{Error, Format, booknlp, conllu, json, limits, xml};

/// The format of a text that starts with `head`, or `None` if it is not a parser's output. Prefer [`sniff`], which
/// knows how much of the text is needed.
pub fn detect(head: &str) -> Option<Format> {
    let head = head.trim_start();
    let is_corenlp_heading = |line: &str| line.starts_with("Sentence #1 (") && line.contains(" tokens");
    if head.starts_with("#begin document") {
        Some(Format::Conll2012)
    } else if head.lines().take(4).any(is_corenlp_heading) {
        Some(Format::CoreNlpText)
    } else {
        [booknlp::detect, xml::detect, json::detect, detect_returns, conllu::detect]
            .iter()
            .find_map(|detect| detect(head))
    }
}

fn detect_returns(head: &str) -> Option<Format> {
    let has_only_returns = head.contains('\r') && !head.contains('\n');
    (has_only_returns && conllu::detect(&head.replace('\r', "\n")).is_some()).then_some(Format::ConlluCr)
}

/// The format of `text`, which is left unread.
///
/// The first 64 KiB decide, except that a first JSON object is followed to its end: spaCy writes a document's whole
/// text before its first token.
pub fn sniff(text: &mut Text) -> Result<Option<Format>, Error> {
    let mut size = errand_source::SNIFFED_BYTES;
    loop {
        let head = text.peek(size)?;
        let format = detect(head);
        // A character that the size cuts in two is left off the head.
        let whole = head.len() + 3 < size;
        if format.is_some() || whole || size >= limits::DOCUMENT_BYTES || !json::is_undecided(head) {
            return Ok(format);
        }
        size *= 4;
    }
}
