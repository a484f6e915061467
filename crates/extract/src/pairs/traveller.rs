//! Who makes a trip: a name where coreference gives one, and otherwise the subject's own words.

use errand_artifacts::{Document, Rel, Tree};
use foldhash::HashMap;

use super::place;

/// The most words that a subject takes on either side of its head.
const REACH: usize = 6;

/// The names of the people that a document's mentions refer to.
#[derive(Default)]
pub(super) struct Travellers<'a> {
    /// The proper name of each entity that has one.
    names: &'a [Option<String>],
    /// The entity of the shortest mention that each word heads, by sentence and word.
    entities: HashMap<(usize, usize), usize>,
}

impl<'a> Travellers<'a> {
    pub(super) fn of(document: &Document, names: &'a [Option<String>]) -> Self {
        if names.is_empty() {
            return Self::default();
        }
        let mut mentions = Vec::new();
        for (number, entity) in document.entities.iter().enumerate() {
            mentions.extend(entity.mentions.iter().map(|mention| (mention, number)));
        }
        // Later entries replace earlier ones, and "Ann" heads both "Ann" and "Ann and Bob".
        mentions.sort_by_key(|(mention, _)| std::cmp::Reverse(mention.words.len()));
        let entities = mentions.iter().map(|(it, number)| ((it.sentence as usize, it.head as usize), *number));
        Self { names, entities: entities.collect() }
    }

    /// Appends the traveller whom word `subject` of sentence number `sentence` stands for.
    pub(super) fn push_name(&self, tree: &Tree, sentence: usize, subject: usize, out: &mut String) {
        let is_group = tree.dependent(subject, Rel::Conj).is_some();
        let name = self.entities.get(&(sentence, subject)).and_then(|&entity| self.names.get(entity)?.as_ref());
        match name {
            Some(name) if !is_group => out.push_str(name),
            _ => push_words(tree, subject, out),
        }
    }
}

/// Appends the noun phrase headed by `head` as written, without its clauses and prepositional phrases.
fn push_words(tree: &Tree, head: usize, out: &mut String) {
    let is_part = |word: usize| {
        let joins = |word| {
            use Rel::{Amod, Case, Cc, Compound, Conj, Det, Flat, NmodPoss, Nummod};
            matches!(tree.rel(word), Amod | Case | Cc | Compound | Conj | Det | Flat | NmodPoss | Nummod)
        };
        let mut path = std::iter::once(word).chain(tree.ancestors(word)).take(REACH);
        path.find(|&step| step == head || !joins(step)) == Some(head)
    };
    let is_own_preposition = |word: usize| tree.rel(word) == Rel::Case && tree.head(word) == Some(head);
    let first = (head.saturating_sub(REACH)..head).find(|&word| is_part(word) && !is_own_preposition(word));
    let last = (head..tree.len().min(head + REACH + 1)).rfind(|&word| is_part(word)).unwrap_or(head);
    place::push_as_written(tree, first.unwrap_or(head)..=last, out);
}
