//! Markdown, read by `pulldown-cmark`. Its prose stays, and its marks, addresses, images and fenced code go.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use crate::aligned::Edit;

/// Whether a text that is not known to be Markdown has a link, bold words, a heading, a quotation or fenced code.
pub(super) fn is_evident(text: &str) -> bool {
    let is_bold = |(at, _): (usize, &str)| {
        let rest = &text[at + 2..text.floor_char_boundary(at + 200).max(at + 2)];
        let closes = rest.split_once("**").is_some_and(|(inner, _)| !inner.ends_with(char::is_whitespace));
        !text[..at].ends_with('*') && rest.starts_with(char::is_alphanumeric) && closes
    };
    let starts_line = |mark: &str| text.starts_with(&mark[1..]) || text.contains(mark);
    text.contains("](")
        || text.match_indices("**").any(is_bold)
        || ["\n# ", "\n## ", "\n### ", "\n> ", "\n```"].into_iter().any(starts_line)
}

pub(super) fn keep_prose(text: &str) -> Vec<Edit> {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let mut edits = Vec::new();
    // The end of the last prose, and what is to stand between it and the next.
    let mut done = 0;
    let mut gap = "";
    let mut hidden_until = 0;
    for (event, mut bytes) in Parser::new_ext(text, options).into_offset_iter() {
        match event {
            // A text that is all in one fence, as a chat program gives it, is no code.
            Event::Start(Tag::CodeBlock(_)) if text[bytes.clone()].trim() == text.trim() => {}
            Event::Start(Tag::Image { .. } | Tag::CodeBlock(CodeBlockKind::Fenced(_))) => {
                hidden_until = hidden_until.max(bytes.end)
            }
            // Further down, what stands between two rules is part of the story.
            Event::Start(Tag::MetadataBlock(_)) if bytes.start == 0 => hidden_until = bytes.end,
            Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link | TagEnd::Image) => {}
            Event::End(_) | Event::Rule | Event::Start(Tag::List(_)) => gap = "\n\n",
            Event::SoftBreak | Event::HardBreak if gap.is_empty() => gap = "\n",
            // Indented text is kept, since in a story it is a paragraph and not code. Tags go in a later step.
            Event::Text(_) | Event::Code(_) | Event::Html(_) | Event::InlineHtml(_)
                if bytes.start >= hidden_until.max(done) =>
            {
                if matches!(event, Event::Code(_)) {
                    let ticks = text[bytes.clone()].bytes().take_while(|&byte| byte == b'`').count();
                    bytes = bytes.start + ticks..(bytes.end - ticks).max(bytes.start + ticks);
                }
                if &text[done..bytes.start] != gap {
                    edits.push(Edit::replace(done..bytes.start, gap));
                }
                done = bytes.end;
                gap = "";
            }
            _ => {}
        }
    }
    edits.push(Edit::delete(done..text.len()));
    edits
}
