//! Entities from the brackets in the MISC columns of a document.
//!
//! Brackets of one id close last opened first. A head is counted over nodes, which are words and empty nodes, and
//! over all parts of a discontinuous mention. A mention of empty nodes alone has no word and gives no [`Mention`].

use std::ops::Range;

use errand_artifacts::{Entity, Mention, Sentence};
use foldhash::{HashMap, HashSet};

use super::brackets::{self, Bracket, Fields};
use super::lines::comment;
use super::{ENTITY_FIELDS, MISC};
use crate::error::{Flaw, excerpt};
use crate::limits;
use crate::mentions::{in_text_order, mention};

/// The coreference of a document.
pub(super) struct Found {
    pub entities: Vec<Entity>,
    /// The first fault of each sentence whose brackets do not match.
    pub flaws: Vec<Flaw>,
    /// Whether the notation is CorefUD's.
    pub corefud: bool,
}

/// A word or an empty node.
struct Node<'a> {
    /// Its own index, or the empty range at its place.
    words: Range<u32>,
    misc: &'a str,
}

fn nodes(sentence: &Sentence) -> Vec<Node<'_>> {
    let annex = &sentence.annex;
    let empty = annex.rows.iter().filter(|row| row.words.0 == row.words.1);
    let mut nodes: Vec<Node> = (0..)
        .zip(&annex.columns)
        .map(|(at, columns)| Node { words: at..at + 1, misc: sentence.str(columns.misc) })
        .chain(empty.map(|row| Node { words: row.words.0..row.words.1, misc: sentence.str(row.columns[MISC]) }))
        .collect();
    nodes.sort_by_key(|node| (node.words.start, node.words.end));
    nodes
}

/// The value of the sentence's comment with this key.
pub(crate) fn comment_value<'a>(sentence: &'a Sentence, key: &str) -> Option<&'a str> {
    let mut entries = sentence.annex.comments.iter().filter_map(|&line| comment(sentence.str(line)));
    entries.find(|entry| entry.0 == key).map(|entry| entry.1)
}

pub(super) fn read(sentences: &[Sentence]) -> Found {
    let miscs = |sentence: &'_ Sentence, test: &dyn Fn(&str) -> bool| {
        sentence.annex.miscs().any(|misc| sentence.str(misc).split('|').any(test))
    };
    // A search of the buffer rules out most sentences sooner than a look at each word.
    let any = |telltale: &str, test: &dyn Fn(&str) -> bool| {
        sentences.iter().any(|sentence| sentence.buffer.contains(telltale) && miscs(sentence, test))
    };
    // Other tools use the same key for a type of name, as in `Entity=PERSON`.
    let corefud = any("Entity=(", &|item| item.starts_with("Entity=("));
    if !corefud && !any("-id", &|item| brackets::stanza_marks(item).is_some()) {
        return Found { entities: Vec::new(), flaws: Vec::new(), corefud };
    }

    let first = sentences.iter().find(|sentence| !sentence.words.is_empty());
    let fields = Fields::new(first.and_then(|first| comment_value(first, ENTITY_FIELDS)));
    let mut chains = HashMap::<_, Vec<Mention>>::default();
    let mut flaws = Vec::new();
    let mut texts = StanzaTexts::default();
    for (index, sentence) in sentences.iter().enumerate() {
        let text = if corefud { 0 } else { texts.number_of(sentence) };
        let nodes = nodes(sentence);
        let mut matcher = Matcher::default();
        for (at, node) in (0..).zip(&nodes) {
            for item in node.misc.split('|') {
                if let Some(value) = item.strip_prefix("Entity=").filter(|_| corefud) {
                    brackets::corefud(value, fields).for_each(|bracket| matcher.take(bracket, at));
                } else if let Some(marks) = brackets::stanza_marks(item).filter(|_| !corefud) {
                    brackets::stanza(marks).for_each(|bracket| matcher.take(bracket, at));
                }
            }
        }
        matcher.end(nodes.len() as u32);
        flaws.extend(matcher.fault.map(|cause| Flaw::new(sentence.line, cause)));
        for phrase in matcher.done {
            chains.entry((text, phrase.id)).or_default().extend(phrase.mention(&nodes, sentences, index));
        }
    }
    Found { entities: in_text_order(chains.into_values()), flaws, corefud }
}

/// Finds where one text ends and the next starts in Stanza's output, which marks no documents but numbers the chains
/// of each from 0.
#[derive(Default)]
struct StanzaTexts<'a> {
    number: usize,
    /// The offset of the end of the last sentence.
    end: u64,
    /// The chains of this text whose one representative mention has been seen.
    represented: HashSet<&'a str>,
}

impl<'a> StanzaTexts<'a> {
    /// The number of the text that the next sentence is in.
    fn number_of(&mut self, sentence: &'a Sentence) -> usize {
        let items = sentence.annex.miscs().flat_map(|misc| sentence.str(misc).split('|'));
        let chains: Vec<&str> =
            items.filter_map(brackets::stanza_marks).flat_map(brackets::stanza_representatives).collect();
        // `Pipeline.stream` numbers sentences across texts, so the first of these signs is not always there.
        let starts_text = comment_value(sentence, "sent_id") == Some("0")
            || sentence.offsets.first().is_some_and(|first| first.start < self.end)
            || chains.iter().any(|chain| self.represented.contains(chain));
        if starts_text {
            self.number += 1;
            self.represented.clear();
        }
        self.represented.extend(chains);
        self.end = sentence.offsets.last().map_or(0, |last| last.end);
        self.number
    }
}

/// A mention as ranges of nodes.
struct Phrase<'a> {
    id: &'a str,
    parts: Vec<Range<u32>>,
    head: Option<u32>,
}

impl Phrase<'_> {
    fn mention(&self, nodes: &[Node], sentences: &[Sentence], index: usize) -> Option<Mention> {
        let words = |part: &Range<u32>| nodes[part.start as usize].words.start..nodes[part.end as usize - 1].words.end;
        let head = self.head.and_then(|head| self.parts.iter().cloned().flatten().nth(head.checked_sub(1)? as usize));
        let head = head.map(|node| &nodes[node as usize].words).filter(|own| !own.is_empty()).map(|own| own.start);
        let parts = || self.parts.iter().map(words).filter(|part| !part.is_empty());
        let part = parts().find(|part| head.is_some_and(|head| part.contains(&head))).or_else(|| parts().next())?;
        mention(sentences, index, part, head)
    }
}

/// Pairs the brackets of one sentence.
#[derive(Default)]
struct Matcher<'a> {
    open: Vec<(Bracket<'a>, u32)>,
    /// Discontinuous mentions that lack their last part.
    partial: Vec<Phrase<'a>>,
    done: Vec<Phrase<'a>>,
    fault: Option<String>,
}

impl<'a> Matcher<'a> {
    fn take(&mut self, bracket: Bracket<'a>, node: u32) {
        match (bracket.opens, bracket.closes) {
            _ if bracket.id.is_empty() => self.note("has no id", bracket.id),
            (true, _) if self.open.len() + self.partial.len() >= limits::NESTING => {
                self.note(&format!("is nested deeper than the limit of {}", limits::NESTING), bracket.id);
            }
            (true, true) => self.part(bracket, node..node + 1),
            (true, false) => self.open.push((bracket, node)),
            (false, true) => {
                let same = |open: &Bracket| open.id == bracket.id || entity_and_part(open.id).0 == bracket.id;
                match self.open.iter().rposition(|(open, _)| same(open)).map(|at| self.open.remove(at)) {
                    Some((opening, first)) => self.part(opening, first..node + 1),
                    None => self.note("closes but was not opened in this sentence", bracket.id),
                }
            }
            (false, false) => self.note("has no bracket", bracket.id),
        }
    }

    fn part(&mut self, opening: Bracket<'a>, nodes: Range<u32>) {
        let (id, (number, count)) = entity_and_part(opening.id);
        let earlier = self.partial.iter().rposition(|phrase| phrase.id == id && phrase.parts.len() + 1 == number);
        let mut phrase = earlier.map_or(Phrase { id, parts: Vec::new(), head: None }, |at| self.partial.remove(at));
        phrase.parts.push(nodes);
        phrase.head = opening.head.or(phrase.head);
        if number < count { &mut self.partial } else { &mut self.done }.push(phrase);
    }

    /// Closes what is still open after the last of `count` nodes.
    fn end(&mut self, count: u32) {
        while let Some((opening, first)) = self.open.pop() {
            self.note("is not closed in this sentence", opening.id);
            self.part(opening, first..count);
        }
        while let Some(phrase) = self.partial.pop() {
            self.note("lacks its last part", phrase.id);
            self.done.push(phrase);
        }
    }

    fn note(&mut self, fault: &str, id: &str) {
        self.fault.get_or_insert_with(|| format!("the mention `{}` {fault}", excerpt(id)));
    }
}

/// `e1[2/3]` as `e1` and part 2 of 3; a plain id is part 1 of 1.
fn entity_and_part(id: &str) -> (&str, (usize, usize)) {
    let split = || {
        let (entity, part) = id.strip_suffix(']')?.split_once('[')?;
        let (number, count) = part.split_once('/')?;
        Some((entity, (number.parse().ok()?, count.parse().ok()?)))
    };
    split().unwrap_or((id, (1, 1)))
}
