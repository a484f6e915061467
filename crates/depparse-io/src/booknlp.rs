//! The table of tokens that BookNLP writes for a book, with the columns of its Python or its Java version.
//!
//! Tokens are numbered across the book, and a head is such a number. The offsets count characters, although the
//! Python version calls them bytes.

use errand_artifacts::{Head, Offsets, Sentence, Word};

use crate::error::{Flaw, excerpt};
use crate::intake::Intake;
use crate::normalize::UposNames;
use crate::{Error, Format};

/// Where each column is in a row.
struct Columns {
    count: usize,
    paragraph: usize,
    sentence: usize,
    token: usize,
    form: usize,
    lemma: usize,
    start: usize,
    end: usize,
    upos: Option<usize>,
    tag: usize,
    label: usize,
    head: usize,
}

impl Columns {
    fn of(header: &str) -> Option<Self> {
        let headings: Vec<&str> = header.trim_end().split('\t').collect();
        let find =
            |python: &str, java: &str| headings.iter().position(|heading| *heading == python || *heading == java);
        Some(Self {
            count: headings.len(),
            paragraph: find("paragraph_ID", "paragraphId")?,
            sentence: find("sentence_ID", "sentenceID")?,
            token: find("token_ID_within_document", "tokenId")?,
            form: find("word", "originalWord")?,
            lemma: find("lemma", "lemma")?,
            start: find("byte_onset", "beginOffset")?,
            end: find("byte_offset", "endOffset")?,
            upos: headings.iter().position(|heading| *heading == "POS_tag"),
            tag: find("fine_POS_tag", "pos")?,
            label: find("dependency_relation", "deprel")?,
            head: find("syntactic_head_ID", "headTokenId")?,
        })
    }
}

struct Row<'a> {
    line: u64,
    cells: Vec<&'a str>,
}

impl Row<'_> {
    fn number(&self, column: usize) -> Result<i64, Flaw> {
        let cell = self.cells[column];
        cell.parse().map_err(|_| Flaw::new(self.line, format_args!("`{}` is not a number", excerpt(cell))))
    }
}

pub(crate) fn detect(head: &str) -> Option<Format> {
    Columns::of(head.lines().next()?).map(|_| Format::BookNlp)
}

/// Reads a whole file, which is one document.
pub(crate) fn read(text: &str, intake: &mut Intake) -> Result<(), Error> {
    let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let Some(columns) = lines.next().and_then(|(_, header)| Columns::of(header.trim_start())) else {
        return Err(Error::Damaged(Flaw::new(1, "BookNLP's header is missing").in_file(&intake.names.given)));
    };
    let mut rows = lines.map(|(line, text)| Row { line, cells: text.split('\t').collect() }).peekable();
    let mut document = intake.begin(intake.names.stem.to_string());
    let mut last_paragraph = None;
    while let Some(first) = rows.next() {
        let number = first.cells.get(columns.sentence).copied();
        let paragraph = first.cells.get(columns.paragraph).copied();
        let mut own = vec![first];
        own.extend(std::iter::from_fn(|| rows.next_if(|row| row.cells.get(columns.sentence).copied() == number)));
        let mut sentence = intake.sentence(sentence(&own, &columns))?;
        if paragraph != last_paragraph {
            sentence.start_paragraph();
        }
        last_paragraph = paragraph;
        document.sentences.push(sentence);
    }
    intake.finish(&mut document);
    Ok(())
}

fn sentence(rows: &[Row], columns: &Columns) -> Result<Sentence, Flaw> {
    let mut sentence = Sentence { line: rows[0].line, ..Sentence::default() };
    if let Some(row) = rows.iter().find(|row| row.cells.len() != columns.count) {
        let cause = format!("expected {} columns between tabs but found {}", columns.count, row.cells.len());
        return Err(Flaw::new(row.line, cause));
    }
    let first_token = rows[0].number(columns.token)?;
    for (index, row) in (0..).zip(rows) {
        let token = row.number(columns.token)?;
        if token.checked_sub(first_token) != Some(index) {
            return Err(Flaw::new(row.line, "a token is missing before this one"));
        }
        let head = match row.number(columns.head)? {
            // The Python version makes a root its own head, and the Java version gives it -1.
            head if head == token || head < 0 => Head::Root,
            head => {
                let index = u32::try_from(head.saturating_sub(first_token));
                Head::Word(index.map_err(|_| Flaw::new(row.line, "the head is outside its sentence"))?)
            }
        };
        let start = row.number(columns.start)?.max(0) as u64;
        let end = (row.number(columns.end)?.max(0) as u64).max(start);
        if let (Some(last), Some(offsets)) = (sentence.words.last_mut(), sentence.offsets.last()) {
            last.no_space_after = offsets.end == start;
        }
        sentence.offsets.push(Offsets { start, end });

        let [form, lemma, tag] =
            [columns.form, columns.lemma, columns.tag].map(|column| sentence.store(row.cells[column]));
        let label = sentence.store(if head == Head::Root { "root" } else { row.cells[columns.label] });
        let upos = sentence.store(columns.upos.map_or("", |column| row.cells[column]));
        let upos = UposNames::get().find(sentence.buffer.as_bytes(), upos);
        sentence.words.push(Word { form, lemma, tag, upos, head, label, ..Word::default() });
    }
    Ok(sentence)
}
