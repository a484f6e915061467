//! The names of a whole document, sorted by who or what bears them.
//!
//! This runs before the pass over the phrases, because the end of a text often explains its beginning: that "Darcy"
//! is "Mr. Darcy", that "Lizzy" is Elizabeth, and that "Miss Bennet" could be any of five sisters.

mod bearers;
mod name;

use std::cmp::Reverse;

use errand_artifacts::Rel;
use foldhash::HashMap;

use self::bearers::{Register, Usage};
pub(crate) use self::name::{Name, is_capitalised, name_words};
use crate::mentions::{Form, Function, Phrase};
use crate::tree::LowerTree;
use crate::words::{Class, Pronoun, among};

/// The fewest pronouns that settle the gender of a name, and how many times as many as the other gender's they must be.
const MIN_PRONOUNS: usize = 2;
const MIN_MAJORITY: usize = 3;

/// Someone or something with a name.
pub(crate) struct Bearer<'a> {
    /// The fullest of its names.
    name: Name<'a>,
    titles: Vec<&'a str>,
    usage: Usage,
    /// Whether a title and its surname are among its names.
    is_called_by_surname: bool,
    pub class: Class,
}

impl Bearer<'_> {
    /// Whether the narration uses any of its names.
    pub fn is_narrated(&self) -> bool {
        self.usage.narrated > 0
    }

    /// Whether it is only ever called by a title and a surname.
    pub fn has_only_surname(&self) -> bool {
        self.name.words.len() == 1 && self.name.title.is_some()
    }

    /// Whether it is only ever called by a well-known given name.
    pub fn has_only_given_name(&self) -> bool {
        self.name.words.len() == 1 && self.titles.is_empty() && Class::of_name(self.name.first()).is_some()
    }

    /// How far the pronouns that follow its name agree with `pronoun`, from -1 to 1.
    pub fn evidence_for(&self, pronoun: Pronoun) -> f32 {
        let (he, she) = (self.usage.before_he as f32, self.usage.before_she as f32);
        match pronoun {
            Pronoun::He => (he - she) / (he + she + 1.0),
            Pronoun::She => (she - he) / (he + she + 1.0),
            _ => (he + she) / (he + she + 1.0),
        }
    }

    /// Settles what kind of thing it is from how the text uses it, where its name does not tell.
    fn classify(&mut self) {
        let Usage { count, before_he, before_she, as_person, as_place, .. } = self.usage;
        let settles = |own: usize, other: usize| own >= MIN_PRONOUNS && own >= MIN_MAJORITY * other;
        self.class = match self.class {
            Class::Name | Class::Person if settles(before_he, before_she) => Class::Man,
            Class::Name | Class::Person if settles(before_she, before_he) => Class::Woman,
            class if !class.is_person() && class != Class::Place && as_person > as_place => Class::Person,
            Class::Name if 2 * as_place > count => Class::Place,
            class => class,
        };
    }
}

/// The bearers of the names in a document.
pub(crate) struct Names<'a> {
    pub bearers: Vec<Bearer<'a>>,
    /// The bearer of each name such as "Mr. Lee", by title and surname.
    by_title: HashMap<(&'a str, &'a str), usize>,
}

impl<'a> Names<'a> {
    /// Finds the bearers, and gives each name among `phrases` its bearer and that bearer's class.
    pub fn find(trees: &'a [LowerTree], phrases: &mut [Phrase]) -> Self {
        let mut numbers = HashMap::<Name, usize>::default();
        let mut names: Vec<(Name, Usage)> = Vec::new();
        let mut uses = Vec::new();
        for (index, phrase) in phrases.iter().enumerate().filter(|(_, phrase)| phrase.form == Form::Name) {
            let name = Name::read(&trees[phrase.sentence], phrase.name_words.clone());
            let number = *numbers.entry(name).or_insert_with_key(|name| {
                names.push((name.clone(), Usage::default()));
                names.len() - 1
            });
            names[number].1.add(&usage(&trees[phrase.sentence], phrase, &phrases[index + 1..]));
            names[number].1.note_position(index);
            uses.push((index, number));
        }

        let (mut bearers, possible_bearers) = Register::sort(&names);
        bearers.iter_mut().for_each(Bearer::classify);
        let mut last_named = vec![None; bearers.len()];
        for (index, number) in uses {
            // Of two Annas, "Anna" is the one last named.
            let possible = possible_bearers[number].iter().copied().enumerate();
            let latest = possible.max_by_key(|&(rank, bearer)| (last_named[bearer], Reverse(rank)));
            let (_, bearer) = latest.expect("every name has a bearer");
            last_named[bearer] = Some(index);
            phrases[index].bearer = Some(bearer);
            phrases[index].class = bearers[bearer].class;
        }
        let titled = names.iter().zip(&possible_bearers).filter(|((name, _), _)| name.words.len() == 1);
        let by_title = titled.filter_map(|((name, _), bearers)| Some(((name.title?, name.last()), bearers[0])));
        Self { by_title: by_title.collect(), bearers }
    }

    /// The Mr. or Mrs. of the same surname who is the husband, wife, father or mother of `bearer`.
    pub fn relative(&self, bearer: usize, relation: &str) -> Option<usize> {
        let own = &self.bearers[bearer];
        let is_titled = |title| own.titles.contains(&title);
        let title = match relation {
            "husband" if is_titled("mrs") => "mr",
            "wife" if is_titled("mr") => "mrs",
            _ if is_titled("mr") || is_titled("mrs") => return None,
            "father" => "mr",
            "mother" => "mrs",
            _ => return None,
        };
        let has_surname = own.name.words.len() > 1 || !own.titles.is_empty();
        self.by_title.get(&(title, own.name.last())).copied().filter(|&relative| has_surname && relative != bearer)
    }
}

/// What one use of a name shows. `following` are the phrases after it.
fn usage(tree: &LowerTree, phrase: &Phrase, following: &[Phrase]) -> Usage {
    // In "Sam raised her hand" and "Sam sat. She smiled", the pronoun is most likely Sam.
    let nearby = following.iter().take(8).take_while(|next| next.sentence <= phrase.sentence + 1);
    let next_person = nearby.into_iter().find(|next| next.class.may_be_person());
    let pronoun = next_person.filter(|next| {
        let takes_up = matches!(next.function, Function::Subject | Function::Possessor);
        phrase.function == Function::Subject && takes_up && next.quote == phrase.quote
    });
    let is_before = |wanted| usize::from(pronoun.is_some_and(|next| next.form == Form::Pronoun(wanted)));
    let is_located = among(tree.preposition(phrase.head), "in at into near through across");
    Usage {
        count: 1,
        narrated: usize::from(phrase.quote.is_none()),
        before_he: is_before(Pronoun::He),
        before_she: is_before(Pronoun::She),
        as_person: usize::from(phrase.acts_as_person),
        as_place: usize::from(is_located),
        with_article: usize::from(tree.dependent(phrase.head, &[Rel::Det]).is_some()),
        ..Usage::default()
    }
}
