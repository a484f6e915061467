//! What a sentence states about places: the patterns' matches, less those that do not mean what they seem to.
//!
//! A match is left out if its noun is no place, its subject no person or its verb no activity. One that the text
//! denies is kept with that status, because it is listed among the trips, but it is never counted.

use std::cell::OnceCell;

use errand_artifacts::{Pattern, Preposition, Rel, Status, Tree};

use super::activity::Act;
use super::finder::Match;
use super::miss::{Miss, require};
use super::patterns::Candidate;
use super::spelling::is_garbled;
use super::{clauses, place, screens};
use crate::status::{self, Cues};

/// A trip or a stay, as errand reads it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Statement {
    /// The head of the location.
    pub location: usize,
    pub preposition: Option<Preposition>,
    pub act: Option<Act>,
    /// The head of the phrase that names who goes or is there.
    pub traveller: Option<usize>,
    pub status: Status,
}

/// Reads the matches of one sentence.
pub(super) struct Reader<'a> {
    tree: &'a Tree<'a>,
    /// Found only once a match has passed the cheaper tests.
    cues: OnceCell<Vec<Cues>>,
    /// The location of the last statement, whose trip or stay need not be stated again without its activity.
    last_location: Option<usize>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(tree: &'a Tree<'a>) -> Self {
        Self { tree, cues: OnceCell::new(), last_location: None }
    }

    /// What a match of a built-in pattern states. A match with no activity states nothing new, and gives `None`, if
    /// the same trip or stay has just been read with one.
    pub(super) fn read(&mut self, pattern: Pattern, candidate: Candidate) -> Result<Option<Statement>, Miss> {
        let (tree, Candidate { site, activity }) = (self.tree, candidate);
        if activity.is_none() && self.last_location == Some(site.location) {
            return Ok(None);
        }
        require(place::is_place(tree, site), Miss::NotPlace)?;
        let act = activity.map(|y| Act::read(tree, y));
        require(is_legible(tree, site.location, act), Miss::Garbled)?;

        // The clause that says that someone goes or is there.
        let is_trip = site.motion.is_some();
        let clause = if is_trip { site.start } else { activity.unwrap_or(site.location) };
        let traveller = clauses::doer(tree, clause);
        require(traveller.is_none_or(|subject| screens::is_person(tree, subject)), Miss::NotPerson)?;
        require(is_trip || screens::has_visitor(tree, clause, traveller), Miss::NotPerson)?;
        if let Some((y, act)) = activity.zip(act) {
            require(screens::is_activity(tree, pattern, act), Miss::NotActivity)?;
            require(screens::is_done_there(tree, pattern, site, y, act), Miss::Elsewhere)?;
            // In "was robbed at the bank" and "a shop located in the mall", nobody does anything.
            require(!is_passive(tree, y, act), Miss::NotPerson)?;
        }
        require(is_trip || !self.cues(clause).is_hypothetical(), Miss::Hypothetical)?;

        self.last_location = Some(site.location);
        let status = self.status(clause, activity, act);
        Ok(Some(Statement { location: site.location, preposition: site.preposition, act, traveller, status }))
    }

    /// What a match of a user's own pattern states, unless its words are garbled.
    pub(super) fn read_own(&self, Match { location, activity }: Match) -> Option<Statement> {
        let tree = self.tree;
        let act = Some(Act::read(tree, activity));
        let preposition =
            tree.dependent(location, Rel::Case).and_then(|case| super::motion::preposition(tree.form(case)));
        is_legible(tree, location, act).then(|| Statement {
            location,
            preposition,
            act,
            traveller: clauses::doer(tree, activity),
            status: self.status(activity, Some(activity), act),
        })
    }

    fn cues(&self, word: usize) -> Cues {
        self.cues.get_or_init(|| Cues::of_words(self.tree))[word]
    }

    /// The status of the trip or stay in `clause`. It is denied if that clause or its activity is negated.
    fn status(&self, clause: usize, y: Option<usize>, act: Option<Act>) -> Status {
        let tree = self.tree;
        // "A trip to X" is as real as the verb that it belongs to, and so is the X of "was at X, reading".
        let is_nominal = clauses::is_noun(tree, clause) && tree.dependent(clause, Rel::Cop).is_none();
        let clause = if is_nominal { tree.head(clause).unwrap_or(clause) } else { clause };
        // The verb of "because I did not need bread" is the head of its noun.
        let governor = y.filter(|&y| tree.rel(y) == Rel::Obj).and_then(|y| tree.head(y));
        let mut verbs = y.into_iter().chain(governor).chain(act.and_then(|act| act.verb));
        let is_activity_denied = verbs.any(|verb| self.cues(verb).negated);
        // In "did not go there to eat but to study", the trip is made.
        let is_contrasted = y.is_some_and(|y| y != clause && tree.has(y, Rel::Cc, "but"));
        let cues = Cues { negated: self.cues(clause).negated && !is_contrasted, ..self.cues(clause) };
        if is_activity_denied || cues.negated { Status::Denied } else { status::of_word(tree, clause, cues) }
    }
}

fn is_legible(tree: &Tree, location: usize, act: Option<Act>) -> bool {
    let object = act.and_then(|act| act.noun).into_iter().flat_map(|noun| place::words(tree, noun));
    let mut words = place::words(tree, location).chain(object).chain(act.into_iter().flat_map(Act::words));
    words.all(|word| !is_garbled(tree.form(word)) && !is_garbled(tree.lemma(word)))
}

/// Whether the verb at `y` is a passive, other than that of a causative or of "get married".
fn is_passive(tree: &Tree, y: usize, act: Act) -> bool {
    let has_passive_marker = tree.dependents(y).any(|word| matches!(tree.rel(word), Rel::AuxPass | Rel::NsubjPass));
    let is_reduced = tree.tag(y) == "VBN" && matches!(tree.rel(y), Rel::Acl | Rel::Advcl | Rel::Xcomp | Rel::Amod);
    act.verb == Some(y) && (has_passive_marker || is_reduced && tree.dependent(y, Rel::Aux).is_none())
}
