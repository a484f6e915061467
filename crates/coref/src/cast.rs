//! What each entity of a resolved document is called, whichever resolver found it.

use std::cmp::Reverse;

use errand_artifacts::{Character, Document, Entity, Mention, Rel};
use foldhash::HashSet;

use crate::mentions::{acts_as_person, capitalised_names, is_name, is_plural_name};
use crate::names::{Name, name_words};
use crate::quotes::Quotations;
use crate::tree::LowerTree;
use crate::words::{Class, Pronoun};

/// The name of the narrator.
pub const NARRATOR: &str = "i";

/// The name of someone who is only ever the "I" of quoted speech.
const UNKNOWN_SPEAKER: &str = "speaker";

/// A narrator's "I" and "we" occur at least once in this many sentences, or more often outside quotations than in
/// them. Otherwise they are stray speech in a third-person story.
const MAX_SENTENCES_A_MENTION: usize = 10;

/// A fuller name is usual if it is used this often, or at least once for so many uses of the commonest.
const USUAL_COUNT: usize = 3;
const USUAL_RARITY: usize = 20;

/// A name in no list is a person's if at least one mention in this many is "he", "she", "I" or "you".
const MENTIONS_A_PERSONAL_PRONOUN: usize = 5;

/// What kind of word an entity is called by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameKind {
    /// It is the narrator.
    Narrator,
    /// A proper name, as it is written: "Mrs. Harcourt".
    Proper,
    /// The lemma of a common noun, in lower case: "waiter".
    Noun,
    /// A pronoun, because the text has no other word for it.
    Pronoun,
}

/// What one entity is called.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Naming {
    /// Its fullest usual name; failing that its commonest noun, or its commonest pronoun.
    pub name: String,
    /// What kind of word that is.
    pub kind: NameKind,
    /// Its other proper names, commonest first.
    pub other_names: Vec<String>,
    /// Whether it is one person.
    pub is_person: bool,
}

impl Naming {
    /// Calls it `name` from now on, and keeps its old name among the others.
    pub(crate) fn rename(&mut self, name: &str, kind: NameKind) {
        let old = std::mem::replace(&mut self.name, name.to_owned());
        if self.kind == NameKind::Proper {
            self.other_names.insert(0, old);
        }
        self.other_names.retain(|other| other != name);
        self.kind = kind;
        self.is_person = true;
    }
}

/// The names of a document's entities.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cast {
    /// One for each of [`Document::entities`].
    pub namings: Vec<Naming>,
    /// The entity that is the "I" of a first-person story.
    pub narrator: Option<usize>,
    /// The entity that is its "we".
    pub narrators_party: Option<usize>,
}

impl Cast {
    /// Names the entities of `document`.
    pub fn of(document: &Document) -> Self {
        let trees: Vec<_> = document.sentences.iter().map(LowerTree::new).collect();
        let wordings = Wording::of_entities(document, &trees);
        let namings = wordings.iter().map(|wordings| naming(wordings)).collect();
        let mut cast = Self { namings, narrator: None, narrators_party: None };

        let count =
            |wordings: &[Wording], test: &dyn Fn(&Wording) -> bool| wordings.iter().filter(|it| test(it)).count();
        let most_called = |pronoun| {
            let counts = wordings.iter().map(|own| count(own, &|it| it.pronoun == Some(pronoun) && !it.is_quoted));
            // That leaves out a character whose speech has no quotation marks.
            let is_mostly = |entity: usize| {
                let own = &wordings[entity];
                count(own, &|it| it.pronoun == Some(pronoun))
                    >= count(own, &|it| it.pronoun != Some(pronoun) && !it.is_quoted)
            };
            let counts = counts.enumerate().filter(|&(entity, count)| count > 0 && is_mostly(entity));
            counts.max_by_key(|&(entity, count)| (count, Reverse(entity)))
        };
        let (i, we) = (most_called(Pronoun::I), most_called(Pronoun::We));
        let narrated: usize = [i, we].iter().flatten().map(|&(_, count)| count).sum();
        let quoted: usize =
            wordings.iter().map(|own| count(own, &|it| it.pronoun == Some(Pronoun::I) && it.is_quoted)).sum();
        if narrated * MAX_SENTENCES_A_MENTION >= document.sentences.len() || narrated >= quoted {
            cast.narrator = i.map(|(entity, _)| entity);
            cast.narrators_party = we.map(|(entity, _)| entity);
        }
        if let Some(narrator) = cast.narrator {
            cast.namings[narrator].rename(NARRATOR, NameKind::Narrator);
        }
        cast
    }

    /// The people of `document`, most often mentioned first: the narrator, all who have a name, and those who are
    /// described more than once.
    pub fn characters(&self, document: &Document) -> Vec<Character> {
        let mut characters = Vec::new();
        for (naming, entity) in self.namings.iter().zip(&document.entities) {
            let is_listed = match naming.kind {
                NameKind::Narrator | NameKind::Proper => true,
                NameKind::Noun => entity.mentions.len() > 1,
                NameKind::Pronoun => false,
            };
            if naming.is_person && is_listed {
                let (name, other_names) = (naming.name.clone(), naming.other_names.clone());
                characters.push(Character { name, other_names, mentions: entity.mentions.len() as u32 });
            }
        }
        characters.sort_by_key(|character| Reverse(character.mentions));
        characters
    }
}

/// How one mention is worded.
#[derive(Default)]
pub(crate) struct Wording<'a> {
    pub pronoun: Option<Pronoun>,
    /// A proper name as it is written, and as it is read.
    pub name: Option<(String, Name<'a>)>,
    /// The lemma of any other head, in ASCII lower case.
    lemma: &'a str,
    is_noun: bool,
    is_plural: bool,
    /// It is a name that speaks or is called "who".
    acts_as_person: bool,
    /// It is a form of address or a predicate, which says less about who is meant than a subject does.
    is_aside: bool,
    pub is_quoted: bool,
}

impl<'a> Wording<'a> {
    /// The wording of each mention of each entity.
    pub fn of_entities(document: &Document, trees: &'a [LowerTree]) -> Vec<Vec<Self>> {
        let (quotations, names) = (Quotations::find(document), capitalised_names(trees));
        let of_entity = |entity: &Entity| {
            let of_mention = |mention| Self::of(mention, trees, &quotations, &names).unwrap_or_default();
            entity.mentions.iter().map(of_mention).collect()
        };
        document.entities.iter().map(of_entity).collect()
    }

    /// `None` if the mention lies outside the document, as one from a user's resolver might.
    fn of(mention: &Mention, trees: &'a [LowerTree], quotations: &Quotations, names: &HashSet<&str>) -> Option<Self> {
        let (sentence, head) = (mention.sentence as usize, mention.head as usize);
        let tree = trees.get(sentence).filter(|tree| head < tree.len())?;
        let is_noun = tree.is_noun(head);
        let words = mention.words.start as usize..(mention.words.end as usize).min(tree.len());
        let conjuncts = || tree.dependents(head).filter(|at| tree.rel(*at) == Rel::Conj && words.contains(at));
        let is_group = conjuncts().next().is_some();
        let pronoun = if is_group && conjuncts().chain([head]).any(|at| matches!(tree.form(at), "i" | "me" | "myself"))
        {
            Some(Pronoun::We)
        } else {
            Pronoun::of(tree.form(head)).filter(|_| !is_noun)
        };
        let name = (pronoun.is_none() && is_noun && is_name(tree, head, names)).then(|| {
            let own = name_words(tree.sentence, head);
            (written(tree, if is_group { own.start..words.end } else { own.clone() }), Name::read(tree, own))
        });
        let is_plural = if name.is_some() { is_plural_name(tree, head) } else { tree.sentence.tag(head) == "NNS" };
        Some(Self {
            acts_as_person: name.is_some() && acts_as_person(tree, head),
            pronoun,
            name,
            lemma: tree.lemma(head),
            is_noun,
            is_plural: is_group || is_plural,
            is_aside: tree.dependent(head, &[Rel::Cop]).is_some()
                || matches!(tree.lemma(head), "dear" | "sir" | "madam"),
            is_quoted: quotations.around(sentence, head).is_some(),
        })
    }

    fn class(&self) -> Class {
        self.name.as_ref().map_or_else(|| Class::of_noun(self.lemma), |(_, name)| name.class())
    }
}

/// These words as the text has them, without the underscores that mark italics.
pub(crate) fn written(tree: &LowerTree, words: std::ops::Range<usize>) -> String {
    let mut text = String::new();
    for at in words {
        text.extend(tree.sentence.form(at).chars().filter(|&letter| letter != '_'));
        if !tree.sentence.words[at].no_space_after {
            text.push(' ');
        }
    }
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn naming(wordings: &[Wording]) -> Naming {
    if 2 * wordings.iter().filter(|it| it.pronoun == Some(Pronoun::We)).count() > wordings.len() {
        let name = Pronoun::We.name().to_owned();
        return Naming { name, kind: NameKind::Pronoun, other_names: Vec::new(), is_person: false };
    }
    let is_personal =
        |it: &&Wording| matches!(it.pronoun, Some(Pronoun::He | Pronoun::She | Pronoun::I | Pronoun::You));
    let personal_pronouns = wordings.iter().filter(is_personal).count();
    let is_person = |called: &Wording| {
        let has_pronouns = personal_pronouns * MENTIONS_A_PERSONAL_PRONOUN >= wordings.len();
        let acts = wordings.iter().any(|it| it.acts_as_person);
        !called.is_plural && called.class() != Class::Place && (called.class().is_person() || has_pronouns || acts)
    };
    let names = by_frequency(wordings, |it| it.name.as_ref().map(|(written, _)| written.as_str()));
    if let Some(usual) = fullest_usual(&names) {
        let mut seen = HashSet::from_iter([usual.text.to_lowercase()]);
        let others =
            names.iter().filter(|other| seen.insert(other.text.to_lowercase())).map(|other| other.text.to_owned());
        let (name, is_person) = (usual.text.to_owned(), is_person(usual.first));
        return Naming { name, kind: NameKind::Proper, other_names: others.collect(), is_person };
    }
    let is_common = |it: &Wording| it.is_noun && it.pronoun.is_none();
    let mut nouns = by_frequency(wordings, |it| (is_common(it) && !it.is_aside).then_some(it.lemma));
    if nouns.is_empty() {
        nouns = by_frequency(wordings, |it| is_common(it).then_some(it.lemma));
    }
    let is_speaker = |it: &Wording| it.pronoun == Some(Pronoun::I);
    let (name, kind, is_person) = match nouns.first() {
        Some(noun) => (noun.text, NameKind::Noun, is_person(noun.first)),
        None => {
            let words = by_frequency(wordings, |it| {
                (!is_speaker(it)).then(|| it.pronoun.map_or(it.lemma, |pronoun| pronoun.name()))
            });
            let word =
                words.first().map(|word| word.text).filter(|&word| word != "you" || !wordings.iter().any(is_speaker));
            (word.unwrap_or(UNKNOWN_SPEAKER), NameKind::Pronoun, personal_pronouns > 0)
        }
    };
    Naming { name: name.to_lowercase(), kind, other_names: Vec::new(), is_person }
}

/// One way of calling an entity, how often it is used, and its first use.
struct Usage<'a> {
    text: &'a str,
    count: usize,
    first: &'a Wording<'a>,
}

/// The distinct results of `word`, commonest first, and of equals the earliest.
fn by_frequency<'a>(wordings: &'a [Wording<'a>], word: impl Fn(&'a Wording<'a>) -> Option<&'a str>) -> Vec<Usage<'a>> {
    let mut words: Vec<(&str, usize)> =
        wordings.iter().enumerate().filter_map(|(at, it)| Some((word(it)?, at))).collect();
    words.sort_unstable();
    let mut groups: Vec<_> = words.chunk_by(|a, b| a.0 == b.0).collect();
    groups.sort_by_key(|same| (Reverse(same.len()), same[0].1));
    groups.iter().map(|same| Usage { text: same[0].0, count: same.len(), first: &wordings[same[0].1] }).collect()
}

/// Of the usual names that hold the commonest, the one with most words besides its title: "Elizabeth Bennet" rather
/// than "Elizabeth". Where that adds nothing, a name with a title is preferred: "Mr. Darcy".
fn fullest_usual<'a, 'b>(names: &'b [Usage<'a>]) -> Option<&'b Usage<'a>> {
    let read = |usage: &'b Usage<'a>| usage.first.name.as_ref().map(|(_, name)| name);
    let commonest = names.first()?;
    let short = read(commonest)?;
    let is_usual = |usage: &Usage| usage.count >= USUAL_COUNT || usage.count * USUAL_RARITY >= commonest.count;
    let fuller = names.iter().filter(|usage| is_usual(usage)).filter_map(|usage| Some((usage, read(usage)?)));
    let fuller = fuller.filter(|(_, name)| short.words.iter().all(|word| name.words.contains(word)));
    let fullness = |name: &Name| {
        let is_surname = name.words.len() == 1 && Class::of_name(name.first()).is_none();
        let is_courtesy = |title| matches!(title, "mr" | "mrs" | "miss" | "ms");
        (
            name.words.len(),
            if is_surname {
                name.title.is_some()
            } else {
                name.words.len() > 1 && !name.title.is_some_and(is_courtesy)
            },
        )
    };
    fuller.min_by_key(|(_, name)| Reverse(fullness(name))).map(|(usage, _)| usage)
}
