//! spaCy's two JSON formats.
//!
//! `Doc.to_json` numbers tokens from 0 across the document, makes a root its own head, and gives no token's text,
//! only offsets in code points. The training format of spaCy 2 has tokens by sentence, with heads relative to them.

use std::collections::BTreeMap;
use std::ops::Range;

use errand_artifacts::{Columns, Document, Head, Offsets, Sentence, Word};
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::error::Flaw;
use crate::intake::Intake;
use crate::json::{Failure, Str, Value, or_empty};
use crate::mentions::{in_text_order, mention};
use crate::normalize::UposNames;

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
struct Doc<'a> {
    id: Option<&'a RawValue>,
    /// Not spaCy's own: what else is known of the document, by name.
    meta: Option<&'a RawValue>,
    text: Str<'a>,
    tokens: Vec<Token<'a>>,
    sents: Option<Vec<Extent<'a>>>,
    ents: Option<Vec<Extent<'a>>>,
    spans: Option<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
struct Token<'a> {
    #[serde(default)]
    start: usize,
    #[serde(default)]
    end: usize,
    orth: Option<Str<'a>>,
    space: Option<&'a RawValue>,
    tag: Option<Str<'a>>,
    pos: Option<Str<'a>>,
    morph: Option<Str<'a>>,
    lemma: Option<Str<'a>>,
    dep: Option<Str<'a>>,
    head: Option<i64>,
}

/// Code points of the text.
#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
struct Extent<'a> {
    start: usize,
    end: usize,
    label: Option<Str<'a>>,
}

impl Extent<'_> {
    /// The tokens that start within it.
    fn tokens(&self, tokens: &[Token]) -> Range<usize> {
        let after = |offset: usize| tokens.partition_point(|token| token.start < offset);
        after(self.start)..after(self.end).max(after(self.start))
    }
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
struct Training<'a> {
    paragraphs: Vec<Paragraph<'a>>,
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
struct Paragraph<'a> {
    sentences: Vec<Tokens<'a>>,
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
struct Tokens<'a> {
    tokens: Vec<Token<'a>>,
}

pub(crate) fn read_doc(mut value: Value, intake: &mut Intake) -> Result<(), Failure> {
    let doc: Doc = serde_json::from_str(value.text)?;
    let id = doc.id.map(as_text);
    let mut document = intake.begin(id.filter(|id| !id.is_empty()).unwrap_or_else(|| value.id.clone()));
    document.fields = doc.meta.map(fields).unwrap_or_default();
    intake.report.without_text += u64::from(doc.tokens.is_empty());
    let (text, tokens) = (&*doc.text.0, &doc.tokens[..]);
    let offsets: Vec<usize> = match text.is_ascii() {
        true => Vec::new(),
        false => text.char_indices().map(|(offset, _)| offset).chain([text.len()]).collect(),
    };
    let byte = |point: usize| if offsets.is_empty() { Some(point) } else { offsets.get(point).copied() };

    let (starts, mut used) = (sentence_starts(&doc), 0);
    for (&first, &end) in starts.iter().zip(starts.iter().skip(1)) {
        let mut sentence = begin(&mut value, &tokens[first]);
        let read = (first..end).try_for_each(|index| {
            let token = &tokens[index];
            // Overlapping tokens could make the words far larger than the text.
            let extent = byte(token.start).zip(byte(token.end)).filter(|_| used <= token.start);
            let form = extent.and_then(|(start, end)| text.get(start..end)).filter(|form| !form.is_empty());
            let form = form.ok_or_else(|| format!("the offsets of token {index} do not fit the text"))?;
            used = token.end;
            sentence.offsets.push(Offsets { start: token.start as u64, end: token.end as u64 });
            let joined = index + 1 < end && tokens[index + 1].start == token.end;
            let head = token.head.map(|head| head.saturating_sub(first as i64));
            push(&mut sentence, token, (form, joined), head, intake)
        });
        add(&mut document, sentence, read, intake)?;
    }
    if intake.options.coreference {
        note_names(&mut document, &doc, &starts);
        read_clusters(&mut document, &doc, &starts);
    }
    intake.finish(&mut document);
    Ok(())
}

/// The entries of an object that are not null: strings as they are, and anything else as JSON.
fn fields(meta: &RawValue) -> BTreeMap<String, String> {
    let entries: BTreeMap<String, Option<&RawValue>> = serde_json::from_str(meta.get()).unwrap_or_default();
    entries.into_iter().filter_map(|(name, value)| Some((name, as_text(value?)))).collect()
}

fn as_text(value: &RawValue) -> String {
    serde_json::from_str(value.get()).unwrap_or_else(|_| value.get().to_owned())
}

pub(crate) fn read_training(mut value: Value, intake: &mut Intake) -> Result<(), Failure> {
    let training: Training = serde_json::from_str(value.text)?;
    let mut document = intake.begin(value.id.clone());
    for Tokens { tokens } in training.paragraphs.into_iter().flat_map(|paragraph| paragraph.sentences) {
        let Some(first) = tokens.first() else { continue };
        let mut sentence = begin(&mut value, first);
        let read = (0_i64..).zip(&tokens).try_for_each(|(index, token)| {
            let form = Some(or_empty(&token.orth)).filter(|form| !form.is_empty()).ok_or("a token has no `orth`")?;
            let joined = token.space.is_some_and(|space| matches!(space.get(), "\"\"" | "false"));
            push(&mut sentence, token, (form, joined), token.head.map(|head| head.saturating_add(index)), intake)
        });
        add(&mut document, sentence, read, intake)?;
    }
    intake.finish(&mut document);
    Ok(())
}

fn begin(value: &mut Value, first: &Token) -> Sentence {
    let anchor =
        [&first.orth, &first.tag, &first.pos, &first.dep].into_iter().map(or_empty).find(|text| !text.is_empty());
    Sentence {
        line: value.line_of(anchor.unwrap_or_default()),
        buffer: String::with_capacity(512),
        ..Sentence::default()
    }
}

/// Adds a word whose `head` is an index in its sentence.
fn push(
    sentence: &mut Sentence,
    token: &Token,
    (form, no_space_after): (&str, bool),
    head: Option<i64>,
    intake: &Intake,
) -> Result<(), String> {
    let index = sentence.words.len();
    let head = match head.filter(|_| !or_empty(&token.dep).is_empty()) {
        None => Head::Missing,
        Some(head) if head == index as i64 => Head::Root,
        Some(head) => {
            Head::Word(head.try_into().map_err(|_| format!("the head of word {} is outside its sentence", index + 1))?)
        }
    };
    let form = sentence.store(form);
    let [lemma, tag, label, pos] =
        [&token.lemma, &token.tag, &token.dep, &token.pos].map(|text| sentence.store(or_empty(text)));
    let upos = UposNames::get().find(sentence.buffer.as_bytes(), pos);
    sentence.words.push(Word { form, lemma, tag, upos, head, label, no_space_after, ..Word::default() });
    if intake.options.coreference {
        let feats = sentence.store(or_empty(&token.morph));
        sentence.annex.columns.push(Columns { feats, ..Columns::default() });
    }
    Ok(())
}

fn add(
    document: &mut Document,
    sentence: Sentence,
    read: Result<(), String>,
    intake: &mut Intake,
) -> Result<(), Failure> {
    let line = sentence.line;
    document.sentences.push(intake.sentence(read.map(|()| sentence).map_err(|cause| Flaw::new(line, cause)))?);
    Ok(())
}

/// The first token of each sentence, then the number of tokens. Without `sents`, a sentence ends where no arc crosses.
fn sentence_starts(doc: &Doc) -> Vec<usize> {
    let count = doc.tokens.len();
    let mut starts = vec![0, count];
    if let Some(sentences) = &doc.sents {
        starts.extend(sentences.iter().map(|sentence| sentence.tokens(&doc.tokens).start));
    } else if doc.tokens.iter().any(|token| token.head.is_some()) {
        let mut reach: Vec<usize> = (0..count).collect();
        for (index, token) in doc.tokens.iter().enumerate() {
            let head =
                token.head.and_then(|head| usize::try_from(head).ok()).filter(|&head| head < count).unwrap_or(index);
            reach[index.min(head)] = reach[index.min(head)].max(index.max(head));
        }
        let mut furthest = 0;
        starts.extend((1..count).filter(|&next| {
            furthest = reach[next - 1].max(furthest);
            furthest < next
        }));
    }
    starts.sort_unstable();
    starts.dedup();
    starts
}

/// The sentence in which an extent starts, and its words there.
fn locate(extent: &Extent, doc: &Doc, starts: &[usize]) -> Option<(usize, Range<u32>)> {
    let tokens = extent.tokens(&doc.tokens);
    let next = starts.partition_point(|&start| start <= tokens.start);
    let (first, end) = (starts[next - 1], *starts.get(next)?);
    Some((next - 1, (tokens.start - first) as u32..(tokens.end.min(end) - first) as u32))
}

/// Keeps the types of named entities for the MISC column.
fn note_names(document: &mut Document, doc: &Doc, starts: &[usize]) {
    for name in doc.ents.iter().flatten() {
        let Some((index, words)) = locate(name, doc, starts) else { continue };
        let sentence = &mut document.sentences[index];
        let misc = sentence.store(&format!("NER={}", or_empty(&name.label).replace('|', "/")));
        let columns = sentence.annex.columns.iter_mut().take(words.end as usize).skip(words.start as usize);
        columns.take_while(|word| word.misc.is_empty()).for_each(|word| word.misc = misc);
    }
}

/// Reads the span groups `coref_clusters_N`, which spaCy's experimental coreference component writes.
fn read_clusters(document: &mut Document, doc: &Doc, starts: &[usize]) {
    // Other tools put other things under "spans".
    let groups = doc.spans.and_then(|spans| serde_json::from_str::<BTreeMap<String, Vec<Extent>>>(spans.get()).ok());
    let clusters = groups.into_iter().flatten().filter(|(name, _)| name.starts_with("coref_clusters"));
    let found = |extent: &Extent| {
        let (index, words) = locate(extent, doc, starts)?;
        mention(&document.sentences, index, words, None)
    };
    document.entities = in_text_order(clusters.map(|(_, extents)| extents.iter().filter_map(found).collect()));
}
