//! Documents as CoNLL-U with CorefUD's `Entity=`.

use std::cmp::Reverse;

use errand_artifacts::{Document, Head, Mention, Sentence, Word};
use unicode_normalization::UnicodeNormalization;

use super::brackets::stanza_marks;
use super::entities::{self, comment_value};
use super::lines::comment;
use super::*;
use crate::names::push_number;

/// Appends `document` to `out`. Reading the text gives an equal document, if its trees are normalised.
///
/// A word's `label` is written where it is set, and its `rel` otherwise. Each sentence's annex is written back.
/// If the annexes hold `Entity=` brackets that still say what the document's entities say, they are kept as they
/// are, with their types, empty nodes and discontinuous parts. Otherwise new brackets replace them.
pub fn write_conllu(document: &Document, out: &mut String) {
    let own = entities::read(&document.sentences);
    let keep = own.flaws.is_empty() && (own.corefud || own.entities.is_empty()) && own.entities == document.entities;
    let mut mentions = vec![Vec::new(); if keep { 0 } else { document.sentences.len() }];
    for (number, entity) in (1..).zip(&document.entities) {
        for mention in entity.mentions.iter().filter(|mention| mention.words.contains(&mention.head)) {
            if let Some(list) = mentions.get_mut(mention.sentence as usize) {
                list.push((number, mention));
            }
        }
    }

    let (mut first, mut skipped) = (true, 0);
    for (index, sentence) in document.sentences.iter().enumerate() {
        if sentence.words.is_empty() {
            skipped += 1;
            continue;
        }
        if first && !document.continued {
            match document.id.trim() {
                "" => out.push_str("# newdoc\n"),
                id => write_comment("newdoc id", id, out),
            }
        }
        if first && !document.continued {
            write_metadata(document, sentence, out);
        }
        let declared = keep && comment_value(sentence, ENTITY_FIELDS).is_some();
        if first && !declared && !document.entities.is_empty() {
            write_comment(ENTITY_FIELDS, DEFAULT_FIELDS, out);
        }
        (0..skipped).for_each(|_| write_comment(SKIPPED_BEFORE, "yes", out));
        (first, skipped) = (false, 0);
        write_comments(document, index, keep, out);
        let brackets = mentions.get_mut(index).map(|mentions| brackets(&document.id, mentions, sentence.words.len()));
        write_rows(sentence, brackets.as_deref(), out);
    }
}

/// Writes the document's fields, unless the comments of its `first` sentence already hold them.
fn write_metadata(document: &Document, first: &Sentence, out: &mut String) {
    for (name, value) in &document.fields {
        let key = format!("{METADATA}{}", name.replace(|found: char| found == '=' || found.is_control(), "_"));
        if comment_value(first, &key).is_none() && !value.trim().is_empty() {
            write_comment(&key, value.trim(), out);
        }
    }
}

fn write_comments(document: &Document, index: usize, keep_fields: bool, out: &mut String) {
    let sentence = &document.sentences[index];
    let (mut has_id, mut has_text) = (false, false);
    for line in sentence.annex.comments.iter().map(|&line| sentence.str(line)) {
        let Some((key, _)) = comment(line).filter(|(key, _)| keep_fields || *key != ENTITY_FIELDS) else { continue };
        has_id |= key == "sent_id";
        has_text |= key == "text";
        write_field(line, b'\n', out);
    }
    if !has_id {
        // A later piece of a document does not know how many sentences came before it.
        let id = match document.continued {
            true => format!("{}-line{}", document.id, sentence.line),
            false => format!("{}-{}", document.id, index + 1),
        };
        write_comment("sent_id", &sentence_id(&id), out);
    }
    if !has_text {
        let mut text = String::new();
        for token in surface_tokens(sentence) {
            text.extend([token.form, if token.no_space_after { "" } else { " " }]);
        }
        write_comment("text", text.trim(), out);
    }
}

/// `id` without spaces, or the slashes that are reserved for parallel treebanks.
pub(crate) fn sentence_id(id: &str) -> String {
    id.replace(|found: char| found.is_whitespace() || found.is_control() || found == '/', "_")
}

/// A word or a multiword token, as it stands in the text.
pub(crate) struct SurfaceToken<'a> {
    pub form: &'a str,
    pub no_space_after: bool,
    pub is_multiword: bool,
    /// The index of its last word.
    pub last_word: usize,
}

pub(crate) fn surface_tokens(sentence: &Sentence) -> Vec<SurfaceToken<'_>> {
    let mut ranges = sentence.annex.rows.iter().filter(|row| row.words.0 < row.words.1).peekable();
    let mut tokens = Vec::with_capacity(sentence.words.len());
    let mut next = 0;
    while next < sentence.words.len() {
        let range = ranges.next_if(|row| row.words.0 as usize <= next);
        let last_word = range.map_or(next, |row| (row.words.1 as usize - 1).clamp(next, sentence.words.len() - 1));
        tokens.push(SurfaceToken {
            form: range.map_or(sentence.form(next), |row| sentence.str(row.columns[FORM])),
            no_space_after: match range {
                Some(row) => sentence.str(row.columns[MISC]).split('|').any(|item| item == NO_SPACE),
                None => sentence.words[next].no_space_after,
            },
            is_multiword: range.is_some(),
            last_word,
        });
        next = last_word + 1;
    }
    tokens
}

fn write_comment(key: &str, value: &str, out: &mut String) {
    out.extend(["# ", key, " = "]);
    write_field(value, b'\n', out);
}

/// Writes `text` so that it stays in its column and on its line, in normal form C, and then `end`.
fn write_field(text: &str, end: u8, out: &mut String) {
    match text {
        "" => out.push('_'),
        _ if text.bytes().all(|byte| (b' '..0x80).contains(&byte)) => out.push_str(text),
        _ => out.extend(text.nfc().map(|found| if found < ' ' { ' ' } else { found })),
    }
    out.push(char::from(end));
}

/// What the ids of a document's entities start with. CorefUD's ids hold across a file, so they carry the document's,
/// with the characters that mean something there percent-encoded.
pub(super) fn entity_prefix(document: &str) -> String {
    let mut prefix = String::new();
    for found in document.chars() {
        if found.is_alphanumeric() || found == '_' {
            prefix.push(found);
        } else {
            prefix.extend(found.encode_utf8(&mut [0; 4]).bytes().map(|byte| format!("%{byte:02X}")));
        }
    }
    prefix + ".e"
}

/// The value of `Entity=` for each of `count` words.
fn brackets(document: &str, mentions: &mut [(usize, &Mention)], count: usize) -> Vec<String> {
    let prefix = entity_prefix(document.trim());
    mentions.sort_by_key(|(_, mention)| (mention.words.start, Reverse(mention.words.end)));
    let mut marks = vec![<[String; 3]>::default(); count];
    for (number, Mention { words, head, .. }) in mentions.iter().filter(|(_, found)| found.words.end as usize <= count)
    {
        let (first, last) = (words.start as usize, words.end as usize - 1);
        let opening = format!("({prefix}{number}--{}", head - words.start + 1);
        if first == last {
            marks[first][2].extend([&opening, ")"]);
        } else {
            marks[first][1].push_str(&opening);
            marks[last][0].insert_str(0, &format!("{prefix}{number})"));
        }
    }
    let join = |[closing, opening, single]: [String; 3]| match opening.is_empty() {
        true => single + &closing,
        false => closing + &opening + &single,
    };
    marks.into_iter().map(join).collect()
}

fn write_rows(sentence: &Sentence, brackets: Option<&[String]>, out: &mut String) {
    let mut others = sentence.annex.rows.iter().peekable();
    let (mut token_end, mut misc) = (0, Vec::new());
    let states_offsets = sentence.annex.miscs().any(|misc| {
        sentence.str(misc).split('|').any(|item| item.starts_with(TOKEN_RANGE) || item.starts_with("start_char="))
    });
    let items = |span| {
        let stale = |item: &str| {
            ["Entity=", "Bridge=", "SplitAnte="].iter().any(|key| item.starts_with(key)) || stanza_marks(item).is_some()
        };
        sentence
            .str(span)
            .split('|')
            .filter(move |item| !(matches!(*item, "" | "_") || brackets.is_some() && stale(item)))
    };
    for index in 0..=sentence.words.len() {
        while let Some(row) = others.next_if(|row| row.words.0 as usize <= index) {
            token_end = token_end.max(row.words.1 as usize);
            row.columns[..MISC].iter().for_each(|&column| write_field(sentence.str(column), b'\t', out));
            write_field(&items(row.columns[MISC]).collect::<Vec<_>>().join("|"), b'\n', out);
        }
        let Some(word) = sentence.words.get(index) else { break };
        let columns = sentence.annex.columns.get(index).copied().unwrap_or_default();
        write_number(index + 1, out);
        let tags = [sentence.str(word.form), sentence.str(word.lemma), word.upos.name(), sentence.str(word.tag)];
        tags.iter().for_each(|field| write_field(field, b'\t', out));
        write_field(sentence.str(columns.feats), b'\t', out);
        match word.head {
            Head::Missing => out.push_str("_\t"),
            Head::Root => write_number(0, out),
            Head::Word(head) => write_number(head as usize + 1, out),
        }
        write_field(if word.label.is_empty() { word.rel.name() } else { sentence.str(word.label) }, b'\t', out);
        write_field(sentence.str(columns.deps), b'\t', out);

        misc.clear();
        if !columns.misc.is_empty() {
            misc.extend(items(columns.misc));
        }
        set_flags(word, index < token_end, &mut misc);
        let start = out.len();
        if let Some(value) = brackets.map(|brackets| &brackets[index]).filter(|value| !value.is_empty()) {
            out.extend(["Entity=", value, "|"]);
        }
        misc.iter().for_each(|item| write_field(item, b'|', out));
        if let Some(offsets) = sentence.offsets.get(index).filter(|_| !states_offsets) {
            out.push_str(TOKEN_RANGE);
            push_number(offsets.start, out);
            out.push(':');
            push_number(offsets.end, out);
        } else if out.len() == start {
            out.push('_');
        } else {
            out.pop();
        }
        out.push('\n');
    }
    out.push('\n');
}

fn write_number(number: usize, out: &mut String) {
    push_number(number as u64, out);
    out.push('\t');
}

/// Makes the items of MISC agree with the word. Within a multiword token, spacing is the token's to state.
fn set_flags(word: &Word, in_token: bool, misc: &mut Vec<&str>) {
    let no_space = word.no_space_after && (!in_token || misc.contains(&NO_SPACE));
    let relevant = word.relevant;
    for (item, wanted) in
        [(RELEVANT, relevant == Some(true)), (IRRELEVANT, relevant == Some(false)), (NO_SPACE, no_space)]
    {
        if !wanted {
            misc.retain(|found| *found != item);
        } else if !misc.contains(&item) {
            misc.push(item);
        }
    }
}
