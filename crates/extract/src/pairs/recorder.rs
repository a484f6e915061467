//! Turns the matches of one sentence into entries of the ledger, under the paper's reading and under errand's.

use std::ops::RangeInclusive;
use std::sync::Arc;

use errand_artifacts::{Extraction, Pattern, Sighting, Tree};

use super::activity::Act;
use super::excerpt::Excerpts;
use super::finder::Finder;
use super::pages::{Names, Page};
use super::patterns::{Candidate, Matcher};
use super::place;
use super::statements::{Reader, Statement};
use super::traveller::Travellers;

/// The most tokens that a match may span. Longer ones are faults of the parser.
const MAX_SPAN: usize = 100;

/// How many of a sentence's latest matches a new one is compared with. A limit keeps an endless sentence linear.
const MAX_COMPARED: usize = 100;

/// One match, before its words are given numbers.
pub(super) struct Found {
    pattern: Pattern,
    finder: Option<u32>,
    /// The head of the location.
    location: usize,
    /// The first word of the pattern or the head of its activity, whichever comes first.
    start: usize,
    /// The activity as the paper reads it, if the pattern is one of the paper's.
    paper: Option<Act>,
    /// What errand reads, unless it leaves the match out.
    statement: Option<Statement>,
}

/// Every match in one sentence that either reading keeps.
pub(super) fn find(tree: &Tree, xcomp_only: bool, finders: &[Arc<dyn Finder>]) -> Vec<Found> {
    let (mut all, mut reader) = (Vec::new(), Reader::new(tree));
    let report = |pattern: Pattern, outcome: Result<Candidate, _>| {
        let Ok(candidate @ Candidate { site, activity }) = outcome else { return };
        let paper = activity.filter(|_| Pattern::PAPER.contains(&pattern)).map(|y| Act::literal(tree, y));
        let statement = reader.read(pattern, candidate).ok().flatten();
        if paper.is_some() || statement.is_some() {
            let start = activity.map_or(site.start, |y| y.min(site.start));
            all.push(Found { pattern, finder: None, location: site.location, start, paper, statement });
        }
    };
    Matcher { tree, xcomp_only, report }.run();

    let mut matches = Vec::new();
    for (number, finder) in (0..).zip(finders) {
        finder.find(tree, &mut matches);
        for found in matches.drain(..).filter(|found| found.location.max(found.activity) < tree.len()) {
            all.push(Found {
                pattern: Pattern::Custom,
                finder: Some(number),
                location: found.location,
                start: found.activity,
                paper: None,
                statement: reader.read_own(found),
            });
        }
    }
    all
}

/// Where a sentence stands.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub tree: &'a Tree<'a>,
    /// The number of the sentence in its document.
    pub sentence: usize,
    /// The number of the document among the origins.
    pub origin: u32,
    pub travellers: &'a Travellers<'a>,
}

/// What makes two matches of one sentence the same. Counts are of sentences, so only the first is recorded.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Identity {
    is_paper: bool,
    pattern: Pattern,
    finder: Option<u32>,
    location: u32,
    activity: Option<u32>,
}

/// Numbers the names in matches and writes the matches to a page.
#[derive(Clone, Default)]
pub(super) struct Recorder {
    pub names: Names,
    pub page: Page,
    excerpts: Excerpts,
    in_sentence: Vec<Identity>,
    /// The name that is being spelt.
    scratch: String,
}

impl Recorder {
    /// Records the matches of one sentence.
    pub(super) fn record(&mut self, setting: Setting, matches: &[Found]) {
        self.in_sentence.clear();
        for found in matches {
            let tree = setting.tree;
            self.scratch.clear();
            place::push_name(tree, found.location, tree.lemma(found.location), &mut self.scratch);
            let is_too_long = |act| span(tree, found, act).count() > MAX_SPAN;
            let paper = found.paper.filter(|&act| !is_too_long(Some(act)));
            let statement = found.statement.filter(|statement| !is_too_long(statement.act));
            if paper.is_none() && statement.is_none() {
                continue;
            }
            let location = self.names.locations.id(&*self.scratch);
            let paper = paper.filter(|&act| self.is_new(tree, found, true, location, Some(act)));
            let statement = statement.filter(|statement| self.is_new(tree, found, false, location, statement.act));
            match (paper, statement) {
                (Some(act), Some(statement)) if statement.act == Some(act) => {
                    self.write(setting, found, location, Some(act), Extraction::Both);
                }
                _ => {
                    if paper.is_some() {
                        self.write(setting, found, location, paper, Extraction::Paper);
                    }
                    if let Some(statement) = statement {
                        self.write(setting, found, location, statement.act, Extraction::Default);
                    }
                }
            }
        }
    }

    /// Whether this sentence has not yet given this pair by this pattern, under this reading.
    fn is_new(&mut self, tree: &Tree, found: &Found, is_paper: bool, location: u32, act: Option<Act>) -> bool {
        let activity = act.map(|act| self.activity(tree, act));
        let identity = Identity { is_paper, pattern: found.pattern, finder: found.finder, location, activity };
        let is_new = !self.in_sentence.iter().rev().take(MAX_COMPARED).any(|seen| *seen == identity);
        if is_new {
            self.in_sentence.push(identity);
        }
        is_new
    }

    fn activity(&mut self, tree: &Tree, act: Act) -> u32 {
        self.scratch.clear();
        act.push_key(tree, &mut self.scratch);
        self.names.activities.id(&*self.scratch)
    }

    fn phrase(&mut self, spell: impl FnOnce(&mut String)) -> u32 {
        self.scratch.clear();
        spell(&mut self.scratch);
        self.names.phrases.id(&*self.scratch)
    }

    fn write(&mut self, setting: Setting, found: &Found, location: u32, act: Option<Act>, extraction: Extraction) {
        let Setting { tree, sentence, origin, travellers } = setting;
        let statement = found.statement.filter(|_| extraction != Extraction::Paper);
        let wording = statement.and(act).map(|act| self.phrase(|out| act.push_wording(tree, out)));
        let subject = statement.and_then(|statement| statement.traveller);
        let traveller = subject.map(|subject| self.phrase(|out| travellers.push_name(tree, sentence, subject, out)));
        let activity = act.map(|act| self.activity(tree, act));
        let excerpt = self.excerpts.append(tree.sentence(), span(tree, found, act), &mut self.page.text);
        self.page.sightings.push(Sighting {
            location,
            activity,
            wording,
            traveller,
            pattern: found.pattern,
            finder: found.finder,
            extraction,
            status: statement.map(|statement| statement.status),
            phrase: statement.map(|it| place::phrase(tree, it.location, it.preposition)).unwrap_or_default(),
            origin,
            line: tree.sentence().line,
            offsets: excerpt.offsets,
            text: excerpt.text,
            words: excerpt.words,
        });
    }
}

/// The pattern's own words, which the duplicate filter leaves out of its comparison.
fn span(tree: &Tree, found: &Found, act: Option<Act>) -> RangeInclusive<usize> {
    let place = place::words(tree, found.location);
    let last = act.into_iter().flat_map(Act::words).fold(*place.end(), usize::max);
    found.start.min(*place.start())..=last
}
