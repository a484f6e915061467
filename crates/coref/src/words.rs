//! What the resolver knows about English words: pronouns, and the lists in `words/`.

use std::sync::LazyLock;

use foldhash::HashMap;

/// A personal pronoun, whatever its case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pronoun {
    I,
    We,
    You,
    He,
    She,
    It,
    They,
}

impl Pronoun {
    /// The pronoun of which the lower-case `word` is a form.
    pub fn of(word: &str) -> Option<Self> {
        Some(match word {
            "i" | "me" | "my" | "mine" | "myself" => Self::I,
            "we" | "us" | "'s" | "’s" | "our" | "ours" | "ourselves" => Self::We,
            "you" | "your" | "yours" | "yourself" | "yourselves" | "ya" | "u" | "thou" | "thee" | "thy" => Self::You,
            "he" | "him" | "his" | "himself" => Self::He,
            "she" | "her" | "hers" | "herself" => Self::She,
            "it" | "its" | "itself" => Self::It,
            "they" | "them" | "'em" | "their" | "theirs" | "themselves" => Self::They,
            _ => return None,
        })
    }

    /// Its form as a subject, in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::I => "i",
            Self::We => "we",
            Self::You => "you",
            Self::He => "he",
            Self::She => "she",
            Self::It => "it",
            Self::They => "they",
        }
    }

    /// Whether it is "I", "we" or "you", whose referent depends on who is speaking.
    pub fn is_deictic(self) -> bool {
        matches!(self, Self::I | Self::We | Self::You)
    }
}

/// What kind of thing a noun names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Man,
    Woman,
    /// A person of either gender.
    Person,
    Animal,
    /// One body that may be called "they".
    Group,
    Time,
    Abstract,
    Place,
    /// A name that is in no list, which may be anything.
    Name,
    /// A noun that is in no list and ends as "announcer" does, which may be a person or a tool.
    Doer,
    /// Any other noun.
    Thing,
}

impl Class {
    /// The class of the common noun or title `lemma`.
    pub fn of_noun(lemma: &str) -> Self {
        LISTS.nouns.get(lemma).copied().unwrap_or(Self::Thing)
    }

    /// The class of the lower-case given name `name`, if it is listed.
    pub fn of_name(name: &str) -> Option<Self> {
        LISTS.names.get(name).copied()
    }

    pub fn is_person(self) -> bool {
        matches!(self, Self::Man | Self::Woman | Self::Person)
    }

    /// Whether it could be called "he" or "she".
    pub fn may_be_person(self) -> bool {
        self.is_person() || matches!(self, Self::Name | Self::Animal | Self::Doer)
    }

    pub fn has_gender(self) -> bool {
        matches!(self, Self::Man | Self::Woman)
    }

    pub fn clashes_with(self, other: Self) -> bool {
        self.has_gender() && other.has_gender() && self != other
    }
}

/// The first word of the synonym set that holds `lemma`, or else `lemma`.
pub(crate) fn canonical(lemma: &str) -> &str {
    LISTS.synonyms.get(lemma).copied().unwrap_or(lemma)
}

/// The names that the lower-case `name` is a familiar form of: "elizabeth" for "lizzy".
pub(crate) fn formal_names(name: &str) -> &'static [&'static str] {
    LISTS.nicknames.get(name).map_or(&[], Vec::as_slice)
}

/// Whether the [`canonical`] noun `lemma` names a member of someone's family.
pub(crate) fn is_kin(lemma: &str) -> bool {
    matches!(
        lemma,
        "father"
            | "mother"
            | "husband"
            | "wife"
            | "son"
            | "daughter"
            | "brother"
            | "sister"
            | "uncle"
            | "aunt"
            | "nephew"
            | "niece"
            | "cousin"
            | "grandfather"
            | "grandmother"
    )
}

/// Whether the [`canonical`] noun `lemma` can be said of almost any person or place.
pub(crate) fn is_general(lemma: &str) -> bool {
    matches!(
        lemma,
        "man"
            | "woman"
            | "lady"
            | "gentleman"
            | "fellow"
            | "girl"
            | "boy"
            | "lad"
            | "youth"
            | "child"
            | "stranger"
            | "person"
            | "people"
            | "place"
            | "town"
            | "city"
    )
}

/// Whether `word` is one of the space-separated words of `list`.
pub(crate) fn among(word: &str, list: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed == word)
}

#[derive(Default)]
struct Lists {
    nouns: HashMap<&'static str, Class>,
    names: HashMap<&'static str, Class>,
    synonyms: HashMap<&'static str, &'static str>,
    nicknames: HashMap<&'static str, Vec<&'static str>>,
}

static LISTS: LazyLock<Lists> = LazyLock::new(|| {
    let mut lists = Lists::default();
    for section in include_str!("../words/classes.txt").split('[').skip(1) {
        let (heading, words) = section.split_once(']').expect("a heading is closed");
        let (list, class) = match heading {
            "man" => (&mut lists.nouns, Class::Man),
            "woman" => (&mut lists.nouns, Class::Woman),
            "person" => (&mut lists.nouns, Class::Person),
            "animal" => (&mut lists.nouns, Class::Animal),
            "group" => (&mut lists.nouns, Class::Group),
            "time" => (&mut lists.nouns, Class::Time),
            "abstract" => (&mut lists.nouns, Class::Abstract),
            "place" => (&mut lists.nouns, Class::Place),
            "male name" => (&mut lists.names, Class::Man),
            "female name" => (&mut lists.names, Class::Woman),
            _ => unreachable!("words/classes.txt has the unknown heading {heading}"),
        };
        list.extend(words.split_whitespace().map(|word| (word, class)));
    }
    for set in include_str!("../words/synonyms.txt").lines().filter(|line| !line.starts_with('#')) {
        lists.synonyms.extend(set.split(' ').zip(set.split(' ').take(1).cycle()));
    }
    for line in include_str!("../words/nicknames.txt").lines().filter(|line| !line.starts_with('#')) {
        let (formal, nicknames) = line.split_once(": ").expect("a name has nicknames");
        for nickname in nicknames.split(' ') {
            lists.nicknames.entry(nickname).or_default().push(formal);
        }
    }
    lists
});
