//! One block of lines as a sentence, with the repairs that real exporters make necessary.
//!
//! The sentence's buffer is a copy of its block, so a column costs two offsets and no string.

use errand_artifacts::{Annex, Columns, Head, Offsets, OtherRow, Rel, Sentence, Span, Upos, Word};

use super::lines::{comment, document_mark, exactly, is_row, number, place, spaced, tabbed_row};
use super::misc::Misc;
use super::split::too_large;
use super::*;
use crate::error::{Flaw, excerpt};
use crate::intake::too_long;
use crate::names::count_lines;
use crate::normalize::UposNames;

use crate::{Format, limits};

/// What a block's comments say beyond its sentence.
#[derive(Default)]
pub(super) struct Marks<'a> {
    /// The line and the id of its `# newdoc`.
    pub document: Option<(u64, &'a str)>,
    pub fields: Option<&'a str>,
    /// The names and values of its `# meta::` comments.
    pub metadata: Vec<(&'a str, &'a str)>,
    pub skipped_before: u32,
    /// The first thing that had to be mended.
    pub repair: Option<Flaw>,
}

/// The last multiword token of a sentence so far.
#[derive(Clone, Copy, Default)]
struct MultiwordToken {
    /// The id of its last word.
    last: u32,
    misc: Misc,
}

/// The blocks of a batch.
pub(super) struct Blocks<'a> {
    text: &'a str,
    format: Format,
    /// Whether to read the annex and relevance.
    full: bool,
    upos: UposNames,
    at: usize,
    line: u64,
    /// The offset of the open block, from which spans count.
    start: usize,
    words: Vec<Word>,
    annex: Annex,
    offsets: Vec<Offsets>,
    token: MultiwordToken,
    /// Where Stanza says that the last token ends in the text.
    end_char: Option<u64>,
    marks: Marks<'a>,
    flaw: Option<Flaw>,
    /// Sentences that are done with, whose memory serves again.
    pub spare: Vec<Sentence>,
}

impl<'a> Blocks<'a> {
    pub fn new(text: &'a str, line: u64, format: Format, full: bool) -> Self {
        let (words, annex, offsets, token, end_char, marks, flaw, spare) = Default::default();
        let upos = UposNames::get();
        Self {
            text,
            format,
            full,
            upos,
            at: 0,
            line,
            start: 0,
            words,
            annex,
            offsets,
            token,
            end_char,
            marks,
            flaw,
            spare,
        }
    }

    /// The next sentence, not yet normalised.
    pub fn next(&mut self) -> Option<(Result<Sentence, Flaw>, Marks<'a>)> {
        self.words.clear();
        self.offsets.clear();
        self.token = MultiwordToken::default();
        self.end_char = None;
        let line = self.preamble()?;
        self.rows();
        let (annex, marks) = (std::mem::take(&mut self.annex), std::mem::take(&mut self.marks));
        let block = &self.text[self.start..self.at];
        let sentence = match self.flaw.take() {
            Some(flaw) => Err(flaw),
            None if block.len() > limits::SENTENCE_BYTES => Err(too_large(line)),

            None if self.token.last as usize > self.words.len() => {
                Err(Flaw::new(line, "a range runs past the last word"))
            }
            None => {
                let (mut buffer, words) = match self.spare.pop() {
                    Some(spare) => (spare.buffer, std::mem::replace(&mut self.words, spare.words)),
                    None => (String::new(), self.words.clone()),
                };
                buffer.clear();
                // Normalising may add a label or two, which should not move the buffer.
                buffer.reserve(block.len() + 32);
                buffer.push_str(block);
                Ok(Sentence { line, buffer, words, annex, offsets: self.offsets.clone() })
            }
        };
        Some((sentence, marks))
    }

    /// The line at the cursor without its end, and the offset of the next.
    fn peek_line(&self) -> Option<(&'a str, usize)> {
        let rest = &self.text[self.at..];
        let end = memchr::memchr(b'\n', rest.as_bytes()).map_or(rest.len(), |end| end + 1);
        let ending = rest.as_bytes()[..end].iter().rev().take_while(|byte| matches!(byte, b'\n' | b'\r')).count();
        let line = &rest[..end - ending];
        let line = if line.starts_with('#') { line } else { line.trim_start_matches('\u{feff}') };
        (end > 0).then_some((line, self.at + end))
    }

    fn advance(&mut self, next: usize) {
        self.at = next;
        self.line += 1;
    }

    fn str(&self, span: Span) -> &'a str {
        &self.text[self.start + span.start as usize..self.start + span.end as usize]
    }

    fn mend(&mut self, cause: &str) {
        self.marks.repair.get_or_insert_with(|| Flaw::new(self.line, cause));
    }

    fn reject(&mut self, cause: impl ToString) {
        self.flaw.get_or_insert_with(|| Flaw::new(self.line, cause));
    }

    /// Reads up to the first row, and gives the line on which the sentence starts.
    fn preamble(&mut self) -> Option<u64> {
        let (mut first, mut in_text) = (None, false);
        loop {
            if first.is_some() && self.text.as_bytes()[self.at..].starts_with(b"1\t") {
                return first;
            }
            let Some((line, next)) = self.peek_line() else {
                // A text with no rows after it is a sentence that was cut off.
                return first.filter(|_| in_text);
            };
            if first.is_none() && !line.trim_ascii().is_empty() {
                (first, self.start) = (Some(self.line), self.at);
            }
            if !self.full && (line.starts_with("# text =") || line.starts_with("# sent_id")) {
                // The usual comments say nothing about trees, and need not be taken apart.
                in_text |= line.starts_with("# text");
            } else if let Some(entry) = comment(line) {
                in_text |= entry.0 == "text";
                self.note(line, entry);
            } else if !line.trim_ascii().is_empty() {
                if !in_text || is_row(line) {
                    return first;
                }
                self.mend("the `# text` comment holds a line break");
                let mut comments = std::mem::take(&mut self.annex.comments);
                comments.pop_if(|last| comment(self.str(*last)).is_some_and(|(key, _)| key == "text"));
                self.annex.comments = comments;
            }
            self.advance(next);
        }
    }

    fn note(&mut self, line: &'a str, entry @ (key, value): (&'a str, &'a str)) {
        if let Some(name) = key.strip_prefix(METADATA) {
            self.marks.metadata.push((name, value));
        }
        if let Some(id) = document_mark(entry) {
            self.marks.document = Some((self.line, id));
        } else if key == ENTITY_FIELDS {
            self.marks.fields = Some(value);
        } else if key == SKIPPED_BEFORE {
            self.marks.skipped_before += u32::from(value == "yes");
        } else if self.full {
            self.annex.comments.push(span(&self.text[self.start..], line));
        }
    }

    /// Reads to the end of the sentence.
    fn rows(&mut self) {
        let (ten, mut last_length) = (self.format == Format::Conllu, 0);
        loop {
            // Rows of one file are much alike, so after a long one the next is not worth the try.
            if ten && last_length < 64 && self.token.last as usize <= self.words.len() {
                self.usual_rows();
            }
            let rest = &self.text.as_bytes()[self.at..];
            if rest.first() == Some(&b'\n') {
                return self.advance(self.at + 1);
            }
            match rest.first().filter(|first| ten && first.is_ascii_digit()).and_then(|_| tabbed_row(rest)) {
                Some(row) if self.row(row) => {
                    last_length = row[MISC].end as usize;
                    self.advance(self.at + last_length + 1);
                }
                None if self.odd_line() => {}
                _ => return,
            }
        }
    }

    fn usual_rows(&mut self) {
        let (block, at, before) = (&self.text.as_bytes()[self.start..], self.at - self.start, self.words.len());
        let rows =
            usual::Rows { block, at, names: self.upos, words: &mut self.words, columns: &mut self.annex.columns };
        self.at = self.start + if self.full { rows.read::<true>() } else { rows.read::<false>() };
        self.line += (self.words.len() - before) as u64;
    }

    /// Reads a line that is not ten columns between tabs, and says whether the sentence goes on.
    fn odd_line(&mut self) -> bool {
        let Some((line, mut next)) = self.peek_line().filter(|(line, _)| !line.trim_ascii().is_empty()) else {
            return false;
        };
        if comment(line).is_some() {
            return self.inner_comments();
        }
        let tabbed = || line.split('\t');
        let row = if self.format == Format::CoreNlpConll {
            exactly(tabbed()).map(|[id, form, lemma, tag, _, head, label]| {
                let none = &line[..0];
                [id, form, lemma, none, tag, none, head, label, none, none]
            })
        } else if let Some(row) = exactly(tabbed()).or_else(|| exactly(line.trim_ascii_end().split('\t'))) {
            Some(row)
        } else if let Some((row, end)) = self.whitespace_row(line) {
            self.mend("a word that is a line break or a tab splits its row");
            next = end;
            Some(row)
        } else {
            spaced(line).inspect(|_| self.mend("spaces stand between the columns in place of tabs"))
        };
        match row {
            Some(row) if !self.row(row.map(|column| span(&self.text[self.at..], column))) => return false,
            Some(_) => {}
            None => {
                let wanted = if self.format == Format::CoreNlpConll { 7 } else { 10 };
                self.reject(format_args!("expected {wanted} columns between tabs but found {}", tabbed().count()));
            }
        }
        self.line += count_lines(&self.text.as_bytes()[self.at..next - 1]);
        self.advance(next);
        true
    }

    /// Reads comments that follow a row. They end the sentence unless its rows go on after them.
    fn inner_comments(&mut self) -> bool {
        let before = (self.at, self.line);
        let mut comments = Vec::new();
        while let Some((line, next)) = self.peek_line()
            && let Some(entry) = comment(line)
        {
            comments.push((self.line, line, entry));
            self.advance(next);
        }
        let opens = |line: &str| line.strip_prefix('1').is_some_and(|rest| rest.starts_with(['\t', '-', ' ']));
        if self.peek_line().is_some_and(|(line, _)| opens(line)) {
            (self.at, self.line) = before;
            self.mend("no blank line ends the sentence");
            return false;
        }
        let after = self.line;
        for (number, line, entry) in comments {
            self.line = number;
            self.mend("a comment follows a row");
            self.note(line, entry);
        }
        self.line = after;
        true
    }

    /// The row that starts with `line` if its form is raw white space, and the offset after it.
    fn whitespace_row(&self, line: &'a str) -> Option<([&'a str; 10], usize)> {
        let (id, _) = line.split_once('\t').filter(|(id, _)| number(id.as_bytes()).is_some())?;
        let rest = &self.text[place(self.text, id).end + 1..];
        let space =
            rest[..rest.len() - rest.trim_start().len()].strip_suffix('\t').filter(|space| !space.is_empty())?;
        let tail = rest[space.len() + 1..].split_inclusive('\n').next()?;
        let fields = || tail.trim_ascii_end().split('\t');
        // The lemma is white space too, or there is none.
        let [upos, xpos, feats, head, label, deps, misc] = exactly(fields()).or_else(|| exactly(fields().skip(1)))?;
        Some(([id, space, space, upos, xpos, feats, head, label, deps, misc], place(self.text, tail).end))
    }

    /// Takes in a row, unless it is the first of another sentence. Its spans count from the cursor.
    fn row(&mut self, row: Row) -> bool {
        let (block, base) = (&self.text.as_bytes()[self.start..], (self.at - self.start) as u32);
        let bytes = |span: Span| &block[span.start as usize..span.end as usize];
        let mut row = row.map(|span| Span { start: span.start + base, end: span.end + base });
        row[MISC].end -= bytes(row[MISC]).iter().rev().take_while(|&&byte| byte == b'\r').count() as u32;
        let expected = self.words.len() as u32 + 1;
        if number(bytes(row[ID])) != Some(expected) || expected as usize > limits::SENTENCE_WORDS {
            return self.other_row(row);
        }
        let filled = |column: usize| if bytes(row[column]) == b"_" { Span::default() } else { row[column] };
        let (label, misc) = (filled(DEPREL), filled(MISC));
        let head = match number(bytes(row[HEAD])) {
            Some(0) => Head::Root,
            // spaCy's root is its own head, and some exporters leave it so.
            Some(head) if head == expected && bytes(label).eq_ignore_ascii_case(b"root") => Head::Root,
            Some(head) => Head::Word(head - 1),
            None if filled(HEAD).is_empty() => Head::Missing,
            None => {
                self.reject(format_args!("the head `{}` is not a number", excerpt(self.str(row[HEAD]))));
                return true;
            }
        };
        let (upos, mut tag) = (self.upos.find(block, row[UPOS]), filled(XPOS));
        if upos == Upos::Unknown && tag.is_empty() {
            // CoNLL-X has a Penn tag in this column.
            tag = filled(UPOS);
        }
        if self.full {
            self.annex.columns.push(Columns { feats: filled(FEATS), deps: filled(DEPS), misc });
        }
        let own = if misc.is_empty() { Misc::default() } else { self.read_misc(misc) };
        let token = if expected <= self.token.last { self.token.misc } else { Misc::default() };
        let no_space_after = own.no_space_after || token.no_space_after || expected < self.token.last;
        let relevant = own.relevant.filter(|_| self.full);
        self.offsets.extend(own.offsets.or(token.offsets));
        let (form, lemma, rel) = (row[FORM], filled(LEMMA), Rel::Unknown);
        self.words.push(Word { form, lemma, tag, upos, head, rel, label, no_space_after, relevant });
        true
    }

    fn read_misc(&mut self, column: Span) -> Misc {
        let misc = Misc::read(self.str(column));
        if let Some(offsets) = misc.offsets.filter(|_| misc.is_from_stanza) {
            // Older versions of Stanza give only offsets, and "Wal-Mart" must stay one name.
            if let Some(last) = self.words.last_mut() {
                last.no_space_after |= self.end_char == Some(offsets.start);
            }
            self.end_char = Some(offsets.end);
        }
        misc
    }

    /// Takes in a row that is not the next word, as [`Self::row`] does.
    #[cold]
    fn other_row(&mut self, row: Row) -> bool {
        let (id, count) = (self.str(row[ID]), self.words.len() as u32);
        let pair = |mark| id.split_once(mark).and_then(|(a, b)| number(a.as_bytes()).zip(number(b.as_bytes())));
        let words = match (pair('-'), pair('.')) {
            _ if count > 0 && (id == "1" || id.starts_with("1-")) => {
                self.mend("no blank line ends the sentence");
                return false;
            }
            _ if self.flaw.is_some() => return true,
            (Some((first, last)), _) if first == count + 1 && first <= last && self.token.last < first => {
                self.token = MultiwordToken { last, misc: self.read_misc(row[MISC]) };
                (count, last)
            }
            (_, Some((after, _))) if after == count => (count, count),
            _ if number(id.as_bytes()) == Some(count + 1) => {
                self.flaw = Some(too_long(self.line));
                return true;
            }
            _ => {
                self.reject(format_args!("expected word {} but found the id `{}`", count + 1, excerpt(id)));
                return true;
            }
        };
        if self.full {
            self.annex.rows.push(OtherRow { words, columns: row });
        }
        true
    }
}

/// Where `part`, a slice of `whole`, lies in it.
fn span(whole: &str, part: &str) -> Span {
    let place = place(whole, part);
    Span { start: place.start as u32, end: place.end as u32 }
}
