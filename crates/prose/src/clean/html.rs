//! HTML's tags and entities, read by `html5gum` as a browser reads them.

use std::ops::Range;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

use crate::aligned::Edit;

/// Elements whose content is not the page's prose.
const HIDDEN: [&str; 13] = [
    "script", "style", "title", "nav", "footer", "aside", "noscript", "template", "svg", "button", "select",
    "textarea", "rt",
];

/// Elements that end a paragraph.
const BLOCKS: [&str; 36] = [
    "p",
    "div",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "ul",
    "ol",
    "li",
    "dl",
    "dt",
    "dd",
    "table",
    "thead",
    "tbody",
    "tr",
    "td",
    "th",
    "caption",
    "blockquote",
    "pre",
    "hr",
    "section",
    "article",
    "header",
    "main",
    "figure",
    "figcaption",
    "center",
    "address",
    "form",
    "body",
    "head",
    "html",
];

/// The other elements that are taken for HTML in a text that is not a page. `<sigh>` is not one.
const INLINE: [&str; 31] = [
    "a", "b", "i", "u", "s", "em", "strong", "span", "font", "small", "big", "sub", "sup", "br", "wbr", "img", "code",
    "tt", "cite", "q", "abbr", "mark", "del", "ins", "strike", "time", "meta", "link", "iframe", "input", "label",
];

/// The longest tag that is looked for. An image may be written out in an attribute.
const TAG_BYTES: usize = 1 << 20;

/// The longest entity, `&CounterClockwiseContourIntegral;`.
const ENTITY_BYTES: usize = 33;

/// A tag, a comment or a declaration.
struct Tag {
    /// In lower case; empty for a comment or a declaration.
    name: String,
    opens: bool,
    bytes: Range<usize>,
}

impl Tag {
    /// The tag that starts at the `<` at `start`, if one does.
    fn at(text: &str, start: usize) -> Option<Self> {
        let rest = &text[start..text.floor_char_boundary(start + TAG_BYTES)];
        let is_comment = rest.starts_with("<!--");
        // Stopping at the next `<` keeps the search linear in a text that is full of them.
        let reach = if is_comment { rest.len() } else { rest[1..].find('<').map_or(rest.len(), |next| next + 1) };
        if !rest[1..].starts_with(|c: char| c.is_ascii_alphabetic() || "/!?".contains(c)) {
            return None;
        }
        let mut name = String::new();
        let on_event = |event: CallbackEvent<'_>, span: Span<usize>| {
            let mut tag = |opens| Some(Self { name: std::mem::take(&mut name), opens, bytes: start..start + span.end });
            match event {
                CallbackEvent::CloseStartTag { self_closing } => tag(!self_closing),
                CallbackEvent::Comment { .. }
                | CallbackEvent::Doctype { .. }
                | CallbackEvent::ProcessingInstruction { .. } => tag(false),
                CallbackEvent::EndTag { name } => Some(Self {
                    name: String::from_utf8_lossy(name).into(),
                    opens: false,
                    bytes: start..start + span.end,
                }),
                CallbackEvent::OpenStartTag { name: written } => {
                    name = String::from_utf8_lossy(written).into();
                    None
                }
                _ => None,
            }
        };
        let Ok(tag) = Tokenizer::new_with_emitter(&rest[..reach], CallbackEmitter::new(on_event)).next()?;
        text.get(tag.bytes.clone()).is_some_and(|written| written.ends_with('>')).then_some(tag)
    }

    /// Whether it is surely HTML, and not `<sigh>` or the middle of `a<b and c>d`.
    fn is_unmistakable(&self, text: &str) -> bool {
        let written = &text[self.bytes.clone()];
        let after_name = written.trim_start_matches(['<', '/']).get(self.name.len()..).unwrap_or_default();
        let has_loose_words = after_name.contains(char::is_alphabetic) && !after_name.contains('=');
        written.starts_with("<!--") || (is_element(&self.name) && !has_loose_words)
    }
}

fn is_element(name: &str) -> bool {
    HIDDEN.contains(&name) || BLOCKS.contains(&name) || INLINE.contains(&name)
}

/// Whether a text that starts with `head` opens with one of HTML's own tags.
pub(crate) fn starts_with_element(head: &str) -> bool {
    head.starts_with('<') && Tag::at(head, 0).is_some_and(|tag| is_element(&tag.name))
}

/// The tags of `text` that `is_wanted`. A hidden element is one tag, with all its content.
fn tags(text: &str, is_wanted: impl Fn(&Tag) -> bool) -> Vec<Tag> {
    let mut tags: Vec<Tag> = Vec::new();
    // The elements that have no end tag in the rest of the text. `!--` stands for comments.
    let mut never_closed: Vec<String> = Vec::new();
    for start in memchr::memchr_iter(b'<', text.as_bytes()) {
        let is_comment = text[start..].starts_with("<!--");
        if tags.last().is_some_and(|last| start < last.bytes.end)
            || (is_comment && never_closed.iter().any(|name| name == "!--"))
        {
            continue;
        }
        let Some(mut tag) = Tag::at(text, start).filter(&is_wanted) else {
            never_closed.extend(is_comment.then(|| "!--".to_owned()));
            continue;
        };
        if tag.opens && HIDDEN.contains(&&*tag.name) && !never_closed.contains(&tag.name) {
            match end_of_element(text, &tag) {
                Some(end) => tag.bytes.end = end,
                None => never_closed.push(tag.name.clone()),
            }
        }
        tags.push(tag);
    }
    tags
}

/// The offset after the first end tag that matches `opening`.
fn end_of_element(text: &str, opening: &Tag) -> Option<usize> {
    let starts = text[opening.bytes.end..].match_indices("</").map(|(at, _)| opening.bytes.end + at);
    starts.filter_map(|start| Tag::at(text, start)).find(|tag| tag.name == opening.name).map(|tag| tag.bytes.end)
}

fn drop_tag(tag: &Tag) -> Edit {
    let replacement = match &*tag.name {
        "br" => "\n",
        name if BLOCKS.contains(&name) => "\n\n",
        _ => "",
    };
    Edit::replace(tag.bytes.clone(), replacement)
}

/// Leaves the prose of a page. As in a browser, only tags break its lines, except within `<pre>`.
pub(super) fn drop_page_markup(text: &str) -> Vec<Edit> {
    let mut edits = Vec::new();
    let mut done = 0;
    let mut is_preformatted = false;
    for tag in tags(text, |_| true) {
        if !is_preformatted {
            collapse_spaces(text, done..tag.bytes.start, &mut edits);
        }
        if tag.name == "pre" {
            is_preformatted = tag.opens;
        }
        edits.push(drop_tag(&tag));
        done = tag.bytes.end;
    }
    edits
}

/// Makes one space of each run of white space within `bytes`.
fn collapse_spaces(text: &str, mut bytes: Range<usize>, edits: &mut Vec<Edit>) {
    while let Some(found) = text[bytes.clone()].find(|c: char| c.is_ascii_whitespace()) {
        let start = bytes.start + found;
        bytes.start = bytes.end - text[start..bytes.end].trim_ascii_start().len();
        if &text[start..bytes.start] != " " {
            edits.push(Edit::replace(start..bytes.start, " "));
        }
    }
}

/// Drops the tags that were left in a text which is not a page, such as a scraped review.
pub(super) fn drop_stray_tags(text: &str) -> Vec<Edit> {
    tags(text, |tag| tag.is_unmistakable(text)).iter().map(drop_tag).collect()
}

/// Decodes `&amp;` and `&#8217;`. Only `&nbsp` may lack its semicolon, so that "R&D" and `?a=1&copy=2` stay.
pub(super) fn decode_entities(text: &str) -> Vec<Edit> {
    let mut edits = Vec::new();
    for start in memchr::memchr_iter(b'&', text.as_bytes()) {
        let rest = &text[start..];
        let name = rest
            .bytes()
            .skip(1)
            .take(ENTITY_BYTES)
            .take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'#')
            .count();
        let written = match rest.as_bytes().get(name + 1) {
            Some(b';') => &rest[..name + 2],
            _ if rest.starts_with("&nbsp") => "&nbsp",
            _ => continue,
        };
        let on_event = |event: CallbackEvent<'_>, _: Span<()>| match event {
            CallbackEvent::String { value } => Some(String::from_utf8_lossy(value).into_owned()),
            _ => None,
        };
        let decoded: String = Tokenizer::new_with_emitter(written, CallbackEmitter::new(on_event)).flatten().collect();
        // An entity is one or two characters. More means that only the start of the name was one.
        if decoded != written && decoded.chars().count() <= 2 {
            edits.push(Edit::replace(start..start + written.len(), decoded));
        }
    }
    edits
}
