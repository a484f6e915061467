//! A second look at the people found, to join those who are one.
//!
//! The pass over the phrases cannot see ahead. Only afterwards does it show that "the doctor" was never mentioned again
//! once "Mortimer" was, or that two entities never meet in one sentence.

use std::collections::BTreeSet;

use foldhash::HashSet;

use crate::description::{Description, Determiner};
use crate::entities::{Referent, distinct};
use crate::mentions::{Form, Function, Phrase};
use crate::resolution::Resolution;
use crate::text::Text;
use crate::training::Subject;
use crate::weights::{Cue, Decision, doublings, holds};
use crate::words::{Class, is_general, is_kin};

/// How many phrases before an entity's first are searched for the others that it may be, and the most that are found.
const PHRASES_BACK: usize = 400;
const MAX_CANDIDATES: usize = 8;

/// How many of an entity's mentions are compared with another's.
const MENTIONS_COMPARED: usize = 24;

/// The phrases of one person or group of people, and what they say.
struct Profile<'a> {
    phrases: BTreeSet<usize>,
    class: Class,
    plural: bool,
    has_name: bool,
    speaks: bool,
    /// The heads of its first few common nouns.
    nouns: Vec<&'a str>,
    /// Its first phrase other than a form of address, if that is a noun.
    introduction: Option<Description<'a>>,
}

impl<'a> Profile<'a> {
    fn new(resolution: &Resolution<'a, '_>, referent: &Referent, phrases: &[usize]) -> Self {
        let text = resolution.text;
        let mentions = || phrases.iter().take(MENTIONS_COMPARED).map(|&index| &text.phrases.all[index]);
        let nouns = mentions().filter(|phrase| phrase.form == Form::Noun);
        let first = mentions().find(|phrase| phrase.function != Function::Vocative);
        Self {
            phrases: phrases.iter().copied().collect(),
            class: referent.class,
            plural: referent.plural,
            has_name: referent.bearer.is_some(),
            speaks: referent.last_turn.is_some(),
            nouns: nouns.map(|phrase| Description::of(text, phrase).key).collect(),
            introduction: first.filter(|phrase| phrase.form == Form::Noun).map(|phrase| resolution.describe(phrase)),
        }
    }

    /// Whether nothing rules out that the later entity `other` is this one.
    fn may_be(&self, other: &Self) -> bool {
        let is_set_apart = other.introduction.as_ref().is_some_and(|noun| noun.determiner == Determiner::Another);
        let introductions = self.introduction.as_ref().zip(other.introduction.as_ref());
        let owners_differ =
            introductions.is_some_and(|(own, other)| own.key == other.key && own.has_other_owner(other));
        let disagree = self.plural != other.plural || self.class.clashes_with(other.class);
        let both_named = self.has_name && other.has_name;
        !(is_set_apart || owners_differ || disagree || both_named)
    }

    fn absorb(&mut self, later: Self) {
        self.phrases.extend(later.phrases);
        self.class = if self.class.has_gender() { self.class } else { later.class };
        self.has_name |= later.has_name;
        self.speaks |= later.speaks;
        self.nouns.extend(later.nouns);
        self.nouns.truncate(MENTIONS_COMPARED);
    }
}

impl Resolution<'_, '_> {
    /// Joins people in order of first mention, each to at most one earlier. `of_phrase` is each phrase's entity.
    pub fn merge_people(&mut self, of_phrase: &mut [usize]) {
        let text = self.text;
        let mut phrases = vec![Vec::new(); self.entities.referents.len()];
        for (index, &entity) in of_phrase.iter().enumerate() {
            phrases[entity].push(index);
        }
        let profiles = self.entities.referents.iter().zip(&phrases).map(|(referent, phrases)| {
            let is_people = referent.class.is_person() || referent.plural && referent.last_noun.is_none();
            (is_people && !referent.is_deictic).then(|| Profile::new(self, referent, phrases))
        });
        let mut profiles: Vec<Option<Profile>> = profiles.collect();
        let partners: HashSet<(usize, usize)> = (self.conversation.exchanges.iter())
            .flat_map(|exchange| [(exchange.speaker, exchange.addressee), (exchange.addressee, exchange.speaker)])
            .collect();

        for first in 0..of_phrase.len() {
            let entity = of_phrase[first];
            let Some(later) = profiles[entity].as_ref().filter(|_| phrases[entity][0] == first) else { continue };
            let before = of_phrase[..first].iter().rev().take(PHRASES_BACK).copied();
            let possible: Vec<usize> =
                before.filter(|&other| profiles[other].as_ref().is_some_and(|other| other.may_be(later))).collect();
            let candidates = distinct(possible.iter().copied()).into_iter().take(MAX_CANDIDATES).enumerate();
            let with_cues = candidates.filter_map(|(rank, other)| {
                let share = possible.iter().filter(|&&it| it == other).count() as f32 / possible.len() as f32;
                let have_talked = partners.contains(&(entity, other));
                let pair = Pair { text, later, earlier: profiles[other].as_ref()?, first, rank, share, have_talked };
                Some((other, pair.cues()))
            });
            let Some(other) = self.chooser.choose(Decision::Merge, Subject::Entity(entity), with_cues) else {
                continue;
            };
            for &index in &phrases[entity] {
                of_phrase[index] = other;
                self.chooser.observe(index, other);
            }
            if let (Some(later), Some(earlier)) = (profiles[entity].take(), &mut profiles[other]) {
                earlier.absorb(later);
            }
        }
    }
}

/// An entity, and an earlier one that it may be.
struct Pair<'a> {
    text: &'a Text<'a>,
    later: &'a Profile<'a>,
    earlier: &'a Profile<'a>,
    /// The later one's first phrase.
    first: usize,
    /// How many other candidates have been mentioned since the earlier one.
    rank: usize,
    /// The earlier one's share of the candidates' recent mentions.
    share: f32,
    have_talked: bool,
}

impl Pair<'_> {
    fn cues(&self) -> [Cue; 44] {
        let Self { text, later, earlier, first, .. } = *self;
        let phrase = |index: &usize| &text.phrases.all[*index];
        let opening = phrase(&first);
        let before = earlier.phrases.range(..first).next_back().map_or(opening, phrase);
        let after = earlier.phrases.range(first..).next().map(phrase);
        let compared = || later.phrases.iter().take(MENTIONS_COMPARED);
        let neighbours = |index: usize| {
            earlier
                .phrases
                .range(..index)
                .next_back()
                .into_iter()
                .chain(earlier.phrases.range(index..).next())
                .map(phrase)
        };
        let count_meetings = |meet: &dyn Fn(&Phrase, &Phrase) -> bool| {
            compared().filter(|&index| neighbours(*index).any(|other| meet(phrase(index), other))).count()
        };
        let head_of = |phrase: &Phrase| (phrase.sentence, text.trees[phrase.sentence].head(phrase.head));
        let shared_sentences = count_meetings(&|own, other| own.sentence == other.sentence);
        let shared_heads = count_meetings(&|own, other| head_of(own) == head_of(other));
        let shared_pronouns = count_meetings(&|own, other| own.sentence == other.sentence && own.form == other.form);
        let last = compared().copied().max().unwrap_or(first);
        let interruptions = earlier.phrases.range(first..=last).take(MENTIONS_COMPARED).count();

        let introduced = |profile: &Profile, test: &dyn Fn(&Description) -> bool| {
            holds(profile.introduction.as_ref().is_some_and(test))
        };
        let has = |determiner| introduced(later, &|noun| noun.determiner == determiner);
        let shared_nouns = || later.nouns.iter().filter(|noun| earlier.nouns.contains(noun));
        let is_specific = |noun: &&str| !is_general(noun);
        let both_specific = later.nouns.iter().any(is_specific) && earlier.nouns.iter().any(is_specific);
        let is_pronoun = matches!(opening.form, Form::Pronoun(_)) && !opening.is_deictic();
        let same_gender = later.class.has_gender() && later.class == earlier.class;
        [
            ("bias", 1.0),
            ("plural", holds(later.plural)),
            ("same gender", holds(same_gender)),
            ("only one has a gender", holds(later.class.has_gender() != earlier.class.has_gender())),
            // The later entity.
            ("later: mentions", doublings(later.phrases.len(), 4)),
            ("later: one mention", holds(later.phrases.len() == 1)),
            ("later: has a name", holds(later.has_name)),
            ("later: has no noun or name", holds(later.nouns.is_empty() && !later.has_name)),
            ("later: opens with a name", holds(opening.form == Form::Name)),
            ("later: opens with a pronoun", holds(is_pronoun)),
            ("later: opens with I or you", holds(opening.is_deictic())),
            ("later: opens in speech", holds(opening.quote.is_some())),
            ("later: opens as subject", holds(opening.function == Function::Subject)),
            ("later: indefinite", has(Determiner::Indefinite)),
            ("later: bare", has(Determiner::Bare)),
            ("later: contrastive", has(Determiner::Contrastive)),
            ("later: demonstrative", has(Determiner::Demonstrative)),
            ("later: owned", introduced(later, &|noun| noun.possessor.is_some())),
            ("later: relative", introduced(later, &|noun| is_kin(noun.key))),
            ("later: definite and general", introduced(later, &|noun| noun.is_definite() && is_general(noun.key))),
            ("later: has a clause or complement", introduced(later, &|noun| noun.has_clause || noun.has_complement)),
            // The earlier entity.
            ("earlier: mentions", doublings(earlier.phrases.len(), 6)),
            ("earlier: one mention", holds(earlier.phrases.len() == 1)),
            ("earlier: has a name", holds(earlier.has_name)),
            ("earlier: has no noun or name", holds(earlier.nouns.is_empty() && !earlier.has_name)),
            ("earlier: indefinite", introduced(earlier, &|noun| noun.determiner == Determiner::Indefinite)),
            ("earlier: bare", introduced(earlier, &|noun| noun.determiner == Determiner::Bare)),
            ("earlier: was subject", holds(before.function == Function::Subject)),
            ("earlier: share of recent mentions", self.share),
            // The two together.
            ("distance", doublings(opening.sentence.abs_diff(before.sentence), 6)),
            ("rank", doublings(self.rank, 3)),
            ("on different levels", holds(opening.quote.is_some() != before.quote.is_some())),
            ("earlier never returns", holds(after.is_none())),
            ("earlier never returns, and later stays", holds(after.is_none()) * doublings(later.phrases.len() - 1, 3)),
            ("earlier returns at once", holds(after.is_some_and(|after| after.sentence <= opening.sentence + 1))),
            ("interruptions", doublings(interruptions, 4)),
            ("shared sentences", doublings(shared_sentences, 3)),
            ("shared heads", holds(shared_heads > 0)),
            ("same pronoun in one sentence", holds(shared_pronouns > 0)),
            ("share a noun", holds(shared_nouns().next().is_some())),
            ("share a specific noun", holds(shared_nouns().any(is_specific))),
            ("different specific nouns", holds(both_specific && !shared_nouns().any(is_specific))),
            ("both speak", holds(later.speaks && earlier.speaks)),
            ("have talked", holds(self.have_talked)),
        ]
    }
}
