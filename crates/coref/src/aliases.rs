//! A user's table of who is called what, which overrides any resolver.

use std::borrow::Cow;
use std::collections::BTreeMap;

use errand_artifacts::{Alias, Document, Entity, Mention};

use crate::cast::{Cast, NameKind, Wording, written};
use crate::tree::LowerTree;
use crate::words::Pronoun;

/// The most words of a mention that is looked up whole.
const MAX_WORDS: usize = 12;

/// The people that names and phrases stand for.
///
/// A mention that is worded as a listed name or alias goes to that person, whatever entity it was in. A pronoun or
/// noun goes with the name before it in its entity. So the table both joins entities and parts them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Aliases {
    /// For each document, or `None` for all of them, the person of each [`Alias::key`].
    people: BTreeMap<Option<String>, BTreeMap<String, String>>,
}

impl FromIterator<Alias> for Aliases {
    fn from_iter<I: IntoIterator<Item = Alias>>(rows: I) -> Self {
        let mut aliases = Self::default();
        for Alias { name, alias, document } in rows {
            let people = aliases.people.entry(document).or_default();
            people.entry(Alias::key(&name)).or_insert_with(|| name.clone());
            people.insert(Alias::key(&alias), name);
        }
        aliases
    }
}

impl Aliases {
    /// A table that changes nothing.
    pub const NONE: Self = Self { people: BTreeMap::new() };

    /// Whether it has no rows.
    pub fn is_empty(&self) -> bool {
        self.people.is_empty()
    }

    /// Its rows, with every alias in the form in which it is compared.
    pub fn rows(&self) -> impl Iterator<Item = Alias> {
        self.people.iter().flat_map(|(document, people)| {
            people.iter().map(|(alias, name)| Alias {
                name: name.clone(),
                alias: alias.clone(),
                document: document.clone(),
            })
        })
    }

    /// `document` with its entities regrouped as the table says, and their names.
    pub fn apply<'a>(&self, document: &'a Document) -> (Cow<'a, Document>, Cast) {
        if self.is_empty() {
            return (Cow::Borrowed(document), Cast::of(document));
        }
        let (people, entities): (Vec<_>, _) = self.regroup(document).into_iter().unzip();
        let document = Document { entities, ..document.clone() };
        let mut cast = Cast::of(&document);
        for (naming, person) in cast.namings.iter_mut().zip(people) {
            if let Some(person) = person {
                naming.rename(person, NameKind::Proper);
            }
        }
        (Cow::Owned(document), cast)
    }

    /// The new entities in order of first mention, each with its person if it is listed.
    fn regroup(&self, document: &Document) -> Vec<(Option<&str>, Entity)> {
        let trees: Vec<_> = document.sentences.iter().map(LowerTree::new).collect();
        let tables = [Some(document.id.clone()), None].map(|scope| self.people.get(&scope));
        let look_up = |text: &str| {
            let key = Alias::key(text);
            tables.iter().flatten().find_map(|people| people.get(&key)).map(String::as_str)
        };
        let listed_as = |mention: &Mention, wording: &Wording| match (wording.pronoun, &wording.name) {
            (Some(Pronoun::I), _) if !wording.is_quoted => look_up("I"),
            (Some(_), _) => None,
            (None, Some((name, _))) => look_up(name),
            (None, None) => {
                let words = mention.words.start as usize..mention.words.end as usize;
                let tree = trees.get(mention.sentence as usize)?;
                (words.len() <= MAX_WORDS && words.end <= tree.len()).then(|| look_up(&written(tree, words)))?
            }
        };

        let mut people = BTreeMap::<&str, Vec<Mention>>::new();
        let mut groups = Vec::new();
        for (entity, wordings) in document.entities.iter().zip(Wording::of_entities(document, &trees)) {
            let listed = entity.mentions.iter().zip(&wordings).map(|(mention, wording)| listed_as(mention, wording));
            let mut unlisted = Vec::new();
            for (mention, person) in entity.mentions.iter().zip(follow_names(listed.collect(), &wordings)) {
                person.map_or(&mut unlisted, |person| people.entry(person).or_default()).push(mention.clone());
            }
            groups.push((None, Entity { mentions: unlisted }));
        }
        groups.extend(people.into_iter().map(|(person, mentions)| (Some(person), Entity { mentions })));
        groups.retain(|(_, entity)| !entity.mentions.is_empty());
        let position = |mention: &Mention| (mention.sentence, mention.words.start);
        for (_, entity) in &mut groups {
            entity.mentions.sort_by_key(position);
        }
        groups.sort_by_key(|(_, entity)| position(&entity.mentions[0]));
        groups
    }
}

/// The person of each mention of one entity, given those that are `listed` themselves.
fn follow_names<'a>(listed: Vec<Option<&'a str>>, wordings: &[Wording]) -> Vec<Option<&'a str>> {
    let mut counts = BTreeMap::<&str, usize>::new();
    for person in listed.iter().flatten() {
        *counts.entry(person).or_default() += 1;
    }
    let unlisted_names =
        listed.iter().zip(wordings).filter(|(person, it)| person.is_none() && it.name.is_some()).count();
    let main = counts.iter().max_by_key(|&(_, count)| count).filter(|&(_, &count)| count > unlisted_names);
    // An unlisted name goes to a person here whose name holds it, or else to the one that the entity mostly is.
    let person_of_name = |words: &[&str]| {
        let holds_it = |person: &&str| words.iter().all(|word| Alias::key(person).split(' ').any(|own| own == *word));
        counts.keys().copied().find(holds_it).or(main.map(|(&person, _)| person))
    };
    let anchors: Vec<Option<Option<&str>>> = (listed.iter().zip(wordings))
        .map(|(&person, wording)| match (person, &wording.name) {
            (Some(person), _) => Some(Some(person)),
            (None, Some((_, name))) => Some(person_of_name(&name.words)),
            (None, None) => None,
        })
        .collect();
    let mut current = anchors.iter().flatten().next().copied().flatten();
    let follow = |anchor: Option<Option<&'a str>>| {
        current = anchor.unwrap_or(current);
        current
    };
    anchors.into_iter().map(follow).collect()
}
