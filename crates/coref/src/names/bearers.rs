//! Which of a document's names belong to one bearer.
//!
//! Names are taken from the fullest to the shortest, and each joins a bearer whom it fits. Relatives share a surname,
//! so a title and a surname join a fuller name only where nobody else in the text could be meant.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::{Bearer, Name};
use crate::words::{Class, among, formal_names, is_kin};

/// The most bearers of one word that a name is compared with: the most often named.
const MAX_NAMESAKES: usize = 16;

/// A short name is not taken for a bearer who is named this many times less often than another.
const MAX_RARITY: usize = 4;

/// A name that has been used this often belongs to someone whom the reader knows.
const ESTABLISHED: usize = 10;

/// Titles that are used with a given name and never dropped: Lady Catherine is not "Catherine".
const NOBLE_TITLES: &str = "sir lady lord dame king queen saint st";

/// How the text uses a name, in numbers of mentions.
#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    pub count: usize,
    /// Outside quotations.
    pub narrated: usize,
    /// As a subject that "he" or "she" seems to take up.
    pub before_he: usize,
    pub before_she: usize,
    /// As one who speaks or is called "who".
    pub as_person: usize,
    /// After "in" or "at".
    pub as_place: usize,
    pub with_article: usize,
    /// The number of its first phrase (for a bearer, of the first full name), and of the one that makes it [`ESTABLISHED`].
    pub first: Option<usize>,
    pub established: Option<usize>,
}

impl Usage {
    pub fn add(&mut self, other: &Self) {
        self.count += other.count;
        self.narrated += other.narrated;
        self.before_he += other.before_he;
        self.before_she += other.before_she;
        self.as_person += other.as_person;
        self.as_place += other.as_place;
        self.with_article += other.with_article;
    }

    /// Notes that the mention last added is phrase number `index`.
    pub fn note_position(&mut self, index: usize) {
        self.first = self.first.or(Some(index));
        if self.count == ESTABLISHED {
            self.established = Some(index);
        }
    }

    fn mostly_has_article(&self) -> bool {
        2 * self.with_article > self.count
    }
}

/// The bearers found so far.
pub(super) struct Register<'a, 'b> {
    usage: HashMap<&'b Name<'a>, &'b Usage>,
    bearers: Vec<Bearer<'a>>,
    /// The bearers whose fullest name starts or ends with each word.
    by_word: HashMap<&'a str, Vec<usize>>,
}

impl<'a, 'b> Register<'a, 'b> {
    /// The bearers of `names`, and for each name the bearers that it may stand for, likeliest first.
    pub fn sort(names: &'b [(Name<'a>, Usage)]) -> (Vec<Bearer<'a>>, Vec<Vec<usize>>) {
        let usage = names.iter().map(|(name, usage)| (name, usage)).collect();
        let mut register = Self { usage, bearers: Vec::new(), by_word: HashMap::default() };
        let mut order: Vec<usize> = (0..names.len()).collect();
        order.sort_by_key(|&number| {
            let (name, usage) = &names[number];
            let is_nickname = !formal_names(name.first()).is_empty();
            (Reverse(name.words.len()), name.title.is_none(), is_nickname, Reverse(usage.count))
        });
        let mut possible = vec![Vec::new(); names.len()];
        for number in order {
            let (name, usage) = &names[number];
            let mut fitting = register.bearers_of(name, usage);
            if fitting.is_empty() {
                fitting.push(register.add(name));
            }
            let bearer = &mut register.bearers[fitting[0]];
            bearer.usage.add(usage);
            if name.words.len() > 1 {
                bearer.usage.first = bearer.usage.first.into_iter().chain(usage.first).min();
            }
            bearer.titles.extend(name.title.filter(|title| !bearer.titles.contains(title)));
            if !bearer.class.has_gender() && name.class().is_person() && name.title.is_some() {
                bearer.class = name.class();
            }
            bearer.is_called_by_surname |= name.title.is_some() && name.words == [bearer.name.last()];
            possible[number] = fitting;
        }
        (register.bearers, possible)
    }

    fn add(&mut self, name: &Name<'a>) -> usize {
        let bearer = self.bearers.len();
        self.bearers.push(Bearer {
            name: name.clone(),
            titles: Vec::new(),
            usage: Usage::default(),
            is_called_by_surname: false,
            class: name.class(),
        });
        for word in [name.first(), name.last()] {
            let namesakes = self.by_word.entry(word).or_default();
            if namesakes.len() < MAX_NAMESAKES && namesakes.last() != Some(&bearer) {
                namesakes.push(bearer);
            }
        }
        bearer
    }

    /// The bearers that `name` fits, likeliest first.
    fn bearers_of(&self, name: &Name<'a>, usage: &Usage) -> Vec<usize> {
        let mut fitting = self.fitting(name, usage, name.first());
        if fitting.is_empty() {
            // "Lizzy" is Elizabeth if the text has one.
            fitting.extend(formal_names(name.first()).iter().flat_map(|formal| self.fitting(name, usage, formal)));
        }
        // An unusual word that is someone's surname and another's given name is the surname.
        let is_surname = |bearer: &usize| self.bearers[*bearer].name.last() == name.last();
        if Class::of_name(name.first()).is_none() && fitting.iter().any(is_surname) {
            fitting.retain(is_surname);
        }
        fitting.sort_by_key(|&bearer| Reverse(self.bearers[bearer].usage.count));
        let most = fitting.first().map_or(0, |&bearer| self.bearers[bearer].usage.count);
        fitting.retain(|&bearer| self.bearers[bearer].usage.count * MAX_RARITY >= most);
        fitting
    }

    /// The bearers that `name` fits if its first word is read as `first`.
    fn fitting(&self, name: &Name<'a>, usage: &Usage, first: &str) -> Vec<usize> {
        let namesakes = self.by_word.get(first).into_iter().flatten().copied();
        let those = |fits: &dyn Fn(&Bearer) -> bool| -> Vec<usize> {
            namesakes.clone().filter(|&bearer| fits(&self.bearers[bearer])).collect()
        };
        let class = name.class();
        let agrees = |bearer: &Bearer| !bearer.class.clashes_with(class);
        if name.words.len() > 1 {
            let is_within = |bearer: &Bearer| name.words[1..].iter().all(|word| bearer.name.words.contains(word));
            return those(&|bearer| {
                bearer.name.first() == first && bearer.name.last() == name.last() && is_within(bearer) && agrees(bearer)
            });
        }
        let Some(title) = name.title else { return those(&|bearer| fits_bare(bearer, first, class, usage)) };

        let is_given = |bearer: &Bearer| bearer.name.words.len() > 1 && bearer.name.first() == first;
        let by_given_name = those(&|bearer| {
            is_given(bearer) && bearer.class.may_be_person() && agrees(bearer) && shares_given_name(bearer, title)
        });
        if !by_given_name.is_empty() {
            return by_given_name;
        }
        let by_surname = those(&|bearer| {
            let may_have_title = bearer.titles.iter().all(|own| is_kin(own)) || bearer.titles.contains(&title);
            bearer.name.last() == first && bearer.class.may_be_person() && may_have_title && agrees(bearer)
        });
        match by_surname[..] {
            [only] if self.bearers[only].titles.contains(&title) || !self.is_relative(only, name, usage) => by_surname,
            _ => Vec::new(),
        }
    }

    /// Whether `bearer`, who has a full name and no title, is rather a child of the Mr. or Mrs. `name`. That is so
    /// where the text has both a Mr. and a Mrs., or calls the bearer by the given name alone.
    fn is_relative(&self, bearer: usize, name: &Name<'a>, usage: &Usage) -> bool {
        let spouse = match name.title {
            Some("mr") => "mrs",
            Some("mrs" | "lady") => "mr",
            _ => return false,
        };
        let is_narrated = |name: Name<'a>| self.usage.get(&name).is_some_and(|usage| usage.narrated > 0);
        // A Mr. who is named far more often has the full name, even if the story marries him off.
        let is_main_name = spouse == "mrs" && usage.count >= ESTABLISHED * self.bearers[bearer].usage.count;
        !is_main_name && is_narrated(Name { title: Some(spouse), words: name.words.clone() })
            || is_narrated(Name { title: None, words: vec![self.bearers[bearer].name.first()] })
    }
}

/// Whether `title` and the given name of `bearer` stand for that person, as "Miss Ann" does and "Mrs. John" does not.
fn shares_given_name(bearer: &Bearer, title: &str) -> bool {
    let is_noble = |title: &str| among(title, NOBLE_TITLES);
    let is_same_rank = !is_noble(title) && !bearer.titles.iter().any(|own| is_noble(own));
    bearer.titles.contains(&title)
        || is_same_rank && among(title, "miss master aunt uncle cousin sister brother")
        || bearer.titles.is_empty() && is_noble(title)
}

/// Whether the single `word`, used as `usage` tells, may stand for `bearer`.
fn fits_bare(bearer: &Bearer, word: &str, class: Class, usage: &Usage) -> bool {
    let is_first = bearer.name.first() == word;
    if !bearer.class.may_be_person() || bearer.usage.mostly_has_article() && bearer.titles.is_empty() {
        // "Netherfield" is Netherfield Park, but Norton is not the Norton Bridge.
        let is_person = class.is_person() || usage.as_person + usage.before_he + usage.before_she > 0;
        let same_article = usage.mostly_has_article() == bearer.usage.mostly_has_article();
        return !is_person && same_article && (is_first != usage.mostly_has_article() || bearer.name.words.len() == 1);
    }
    let has_title_among = |titles| bearer.titles.iter().any(|title| among(title, titles));
    let is_given_name = is_first && (bearer.name.words.len() > 1 || Class::of_name(word) == Some(bearer.class));
    if is_given_name {
        // A Mary whom the reader knows well is not the Miss King who is later called Mary King.
        let is_newcomer =
            bearer.is_called_by_surname && usage.established.is_some_and(|at| Some(at) < bearer.usage.first);
        !is_newcomer && !has_title_among(NOBLE_TITLES) && !bearer.class.clashes_with(class)
    } else {
        // A bare surname is hardly ever the Mrs. or Miss, but "Miss Tuppence" has no other name to be called by.
        let is_only_name = is_first && usage.before_she > usage.before_he;
        is_only_name && bearer.class == Class::Woman || !has_title_among("mrs miss lady madame")
    }
}
