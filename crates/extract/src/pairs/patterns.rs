//! The constructions that link a location X to an activity Y, over Universal Dependencies v2.
//!
//! The patterns look at syntax alone, as the paper's do. Whether a match means what it seems to is decided in
//! [`statements`](super::statements). Each condition that fails is reported, so mining and
//! [`explain`](super::explain) run the same code.

use errand_artifacts::{Pattern, Preposition, Rel, Sentence, Tree};

use super::clauses::{self, is_clause, is_infinitive, is_noun, is_verb};
use super::lists::TIMES;
use super::miss::{Miss, require};
use super::motion::{self, ADVERBIAL_PLACES, Manner, Motion};

/// The patterns that start from a word of motion.
const TRIPS: [Pattern; 5] = [Pattern::GoTo, Pattern::MoveTo, Pattern::InOrderTo, Pattern::GoFor, Pattern::GoAnd];

/// Verbs that only put someone at a place: "sat in the library reading".
const POSTURES: &[&str] = &["be", "hang", "lie", "sit", "spend", "stand", "stay"];

/// The ways in which people write "and".
pub(super) const AND: &[&str] = &["and", "&", "n", "'n", "'n'"];

/// A noun that a sentence may name as a place, and how it gets there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Site {
    /// The head of X.
    pub location: usize,
    pub preposition: Option<Preposition>,
    /// The pattern's first word: the word of motion of a trip, or the preposition of a stay.
    pub start: usize,
    /// The word of motion, if this is a trip.
    pub motion: Option<&'static Motion>,
}

/// A match of a built-in pattern.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub site: Site,
    /// The head of Y; `None` for the trip or stay alone.
    pub activity: Option<usize>,
}

/// Whether any pattern could start in `sentence`. This saves indexing the others.
pub(super) fn could_start(sentence: &Sentence) -> bool {
    (0..sentence.words.len()).any(|word| match sentence.words[word].rel {
        Rel::Case => motion::preposition(sentence.form(word)).is_some(),
        Rel::Advmod | Rel::Obl | Rel::Obj => {
            sentence.head(word).is_some_and(|head| head < word && Motion::of(sentence.form(head)).is_some())
        }
        _ => false,
    })
}

/// Tries every built-in pattern on one sentence.
pub(super) struct Matcher<'a, F> {
    pub tree: &'a Tree<'a>,
    pub xcomp_only: bool,
    /// Receives every match, and every condition that fails. A site's match without an activity comes last.
    pub report: F,
}

impl<F: FnMut(Pattern, Result<Candidate, Miss>)> Matcher<'_, F> {
    pub(super) fn run(&mut self) {
        let tree = self.tree;
        for word in 0..tree.len() {
            match tree.rel(word) {
                Rel::Case => {
                    if let Some((x, preposition)) = tree.head(word).zip(motion::preposition(tree.form(word))) {
                        self.after_preposition(word, x, preposition);
                    }
                }
                Rel::Advmod | Rel::Obl | Rel::Obj => {
                    if let Some(site) = direct_destination(tree, word) {
                        self.trip(site);
                    }
                }
                _ => {}
            }
        }
    }

    fn after_preposition(&mut self, case: usize, x: usize, preposition: Preposition) {
        match destination(self.tree, x, preposition) {
            Ok(site) => self.trip(site),
            Err(miss) => TRIPS.into_iter().for_each(|pattern| (self.report)(pattern, Err(miss))),
        }
        if matches!(preposition, Preposition::In | Preposition::At) {
            self.stay(Site { location: x, preposition: Some(preposition), start: case, motion: None });
        }
    }

    fn verdict(&mut self, pattern: Pattern, site: Site, activity: Result<usize, Miss>) {
        (self.report)(pattern, activity.map(|activity| Candidate { site, activity: Some(activity) }));
    }

    /// The patterns with "in/at X".
    fn stay(&mut self, site: Site) {
        let (tree, x) = (self.tree, site.location);
        let noun = require(is_noun(tree, x), Miss::NotNoun);
        let head = tree.head(x).filter(|_| matches!(tree.rel(x), Rel::Obl | Rel::Nmod));
        let verb = head.filter(|&head| is_verb(tree, head));
        self.verdict(Pattern::InAt, site, noun.and(verb.ok_or(Miss::NoVerb)));

        let object = head.filter(|&head| verb.is_none() && tree.rel(head) == Rel::Obj);
        let owner = object.and_then(|object| tree.head(object)).filter(|&owner| is_verb(tree, owner));
        self.verdict(Pattern::ObjectAt, site, noun.and(owner.ok_or(Miss::NoObject)));

        let is_predicate = tree.dependent(x, Rel::Cop).is_some();
        let posture = if is_predicate { Some(x) } else { head.filter(|&head| tree.lemma_is(head, POSTURES)) };
        let doing = noun.and(posture.ok_or(Miss::NoPosture)).and_then(|posture| {
            let states = |y| clauses::is_participle(tree, y) || self.accepts(y) && is_infinitive(tree, y);
            let mut dependents = tree.dependents(posture).chain(tree.dependents(x));
            dependents.find(|&y| y > x && is_clause(tree, y) && states(y)).ok_or(Miss::NoDoing)
        });
        self.verdict(Pattern::BeAt, site, doing);
        if is_predicate && noun.is_ok() {
            (self.report)(Pattern::BeAt, Ok(Candidate { site, activity: None }));
        }
    }

    /// The patterns with "go to X".
    fn trip(&mut self, site: Site) {
        let (tree, x, go) = (self.tree, site.location, site.start);
        let is_go_to = site.motion.map(Motion::base) == Some("go") && site.preposition == Some(Preposition::To);
        let paper = require(is_go_to, Miss::NotGo).and(require(clauses::has_subject(tree, go), Miss::NoSubject));
        self.verdict(Pattern::GoTo, site, paper.and(Err(Miss::NoPurpose)));
        self.verdict(Pattern::MoveTo, site, Err(Miss::NoPurpose));
        self.verdict(Pattern::InOrderTo, site, clauses::reason_above(tree, go).ok_or(Miss::NoInOrder));
        self.verdict(Pattern::GoFor, site, Err(Miss::NoFor));

        // In "every summer to swim", parsers hang the purpose from the time.
        let times = tree.dependents_with(go, Rel::Obl).filter(|&time| time > x && TIMES.contains(tree.lemma(time)));
        let after_times = times.flat_map(|time| tree.dependents(time)).filter(|&y| is_infinitive(tree, y));
        for y in tree.dependents(go).chain(tree.dependents(x)).chain(after_times).filter(|&y| y != x) {
            if let Some(y) = clauses::in_order_to(tree, y) {
                self.verdict(Pattern::InOrderTo, site, Ok(y));
            } else if y > x && is_clause(tree, y) && is_infinitive(tree, y) {
                self.infinitive(site, y, paper);
            } else if let Some(y) = clauses::reason(tree, go, y) {
                self.verdict(Pattern::InOrderTo, site, Ok(y));
            } else if y > x && clauses::is_sought(tree, y) {
                self.verdict(Pattern::GoFor, site, Ok(y));
            }
        }
        self.verdict(Pattern::GoAnd, site, clauses::next_conjunct(tree, go, AND).filter(|&y| y > x).ok_or(Miss::NoAnd));
        (self.report)(Pattern::MoveTo, Ok(Candidate { site, activity: None }));
    }

    /// Counts "to Y" under the paper's pattern if it meets every condition, and apart otherwise.
    fn infinitive(&mut self, site: Site, y: usize, paper: Result<(), Miss>) {
        let tree = self.tree;
        let accepted = require(self.accepts(y), Miss::NotXcomp);
        let is_direct = tree.head(y) == Some(site.start) && matches!(tree.rel(y), Rel::Xcomp | Rel::Advcl);
        let paper = paper.and(require(is_direct, Miss::Indirect)).and(accepted);
        self.verdict(Pattern::GoTo, site, paper.map(|()| y));
        self.verdict(Pattern::MoveTo, site, accepted.and(require(paper.is_err(), Miss::CountedAsGoTo)).map(|()| y));
        // "To eat and talk", and "not to eat but to study".
        let contrasted = || clauses::next_conjunct(tree, y, &["but"]).filter(|&second| is_infinitive(tree, second));
        if let Some(second) = clauses::next_conjunct(tree, y, AND).or_else(contrasted) {
            self.verdict(Pattern::MoveTo, site, accepted.map(|()| second));
        }
    }

    fn accepts(&self, clause: usize) -> bool {
        !self.xcomp_only || self.tree.rel(clause) == Rel::Xcomp
    }
}

/// The trip whose destination is `x`, which follows `preposition`.
fn destination(tree: &Tree, x: usize, preposition: Preposition) -> Result<Site, Miss> {
    let mut head = tree.head(x).filter(|_| matches!(tree.rel(x), Rel::Obl | Rel::Nmod));
    // In "went back to X", parsers hang X from the adverb.
    if let Some(adverb) = head.filter(|&head| matches!(tree.rel(head), Rel::Advmod | Rel::CompoundPrt)) {
        head = tree.head(adverb);
    }
    let go = head.filter(|&go| go < x);
    let motion = go.and_then(|go| Motion::of(tree.form(go)));
    require(motion.map_or(Manner::Travel, |motion| motion.manner).takes(preposition), Miss::NoPreposition)?;
    require(is_noun(tree, x), Miss::NotNoun)?;
    let (go, motion) = go.zip(motion).ok_or(Miss::NoMotion)?;
    require(is_verb(tree, go) || motion.base() == "trip", Miss::NoMotion)?;
    Ok(Site { location: x, preposition: Some(preposition), start: go, motion: Some(motion) })
}

/// The trip whose destination is `x` with no preposition: "went home", "visited the museum".
fn direct_destination(tree: &Tree, x: usize) -> Option<Site> {
    let go = tree.head(x).filter(|&go| go < x && is_verb(tree, go))?;
    let is_adverbial = tree.form_is(x, ADVERBIAL_PLACES);
    if !is_adverbial && tree.rel(x) != Rel::Obj {
        return None;
    }
    let motion = Motion::of(tree.form(go))?;
    let is_destination = if motion.manner == Manner::Visit {
        tree.rel(x) == Rel::Obj && is_noun(tree, x)
    } else {
        is_adverbial && !tree.dependents(x).any(|word| matches!(tree.rel(word), Rel::Case | Rel::Det | Rel::NmodPoss))
    };
    is_destination.then_some(Site { location: x, preposition: None, start: go, motion: Some(motion) })
}
