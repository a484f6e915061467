//! From text as it comes to text as a parser expects it, with one paragraph a line.
//!
//! Each step reads the text and returns a list of [`Edit`](crate::aligned::Edit)s, so the result still knows where
//! each word stood in the original. A step that finds nothing copies nothing, and clean text costs only a few scans.

mod capitals;
mod characters;
mod emphasis;
mod gutenberg;
pub(crate) mod html;
mod markdown;
mod pages;
mod stops;
mod subtitles;
mod wrapping;

use crate::aligned::Aligned;
use crate::words::Vocabulary;

/// What a file's name or format says of its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Markup {
    /// Nothing. Tags and Markdown are taken out only where they are unmistakable.
    Plain,
    /// Each line is a paragraph, as in a word processor.
    Paragraphs,
    Markdown,
    Html,
}

/// Cleans one document, which may come in several blocks.
pub(crate) struct Cleaner {
    markup: Markup,
    gutenberg: gutenberg::Boilerplate,
}

impl Cleaner {
    pub fn new(markup: Markup) -> Self {
        Self { markup, gutenberg: gutenberg::Boilerplate::default() }
    }

    pub fn clean(&mut self, text: &mut Aligned, vocabulary: &Vocabulary) {
        if self.markup == Markup::Html {
            text.edit(html::drop_page_markup);
            text.edit(html::decode_entities);
        }
        text.edit(|text| self.gutenberg.find(text));
        text.edit(gutenberg::drop_notes);
        text.edit(subtitles::keep_dialogue);
        text.edit(pages::join_pages);
        if self.markup == Markup::Markdown || (self.markup == Markup::Plain && markdown::is_evident(text.text())) {
            text.edit(markdown::keep_prose);
        }
        if self.markup != Markup::Html {
            // Scraped text is often escaped twice: `&amp;amp;`, `&lt;br&gt;`.
            for _ in 0..2 {
                text.edit(html::drop_stray_tags);
                text.edit(html::decode_entities);
            }
        }
        text.edit(characters::mend_encoding);
        text.edit(|text| characters::drop_undecodable(text, vocabulary));
        text.edit(characters::drop_invisible);
        text.edit(characters::compose);
        if self.markup != Markup::Paragraphs {
            text.edit(|text| wrapping::unwrap_lines(text, vocabulary));
        }
        text.edit(emphasis::drop_marks);
        text.edit(|text| capitals::restore_case(text, vocabulary));
        text.edit(stops::add_missing_spaces);
    }
}
