//! Why each pattern did or did not match a sentence.

use std::fmt;

use errand_artifacts::{Activity, Mining, Pattern, Sentence, Status, Tree};

use super::activity::{self, Act};
use super::miss::Miss;
use super::patterns::{Candidate, Matcher};
use super::place;
use super::statements::{Reader, Statement};

/// What one pattern made of a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    /// The pattern.
    pub pattern: Pattern,
    /// The locations and activities that it counts, or the condition that failed where it came closest.
    pub outcome: Result<Vec<(String, Activity)>, Miss>,
    /// The pairs that only the paper's extraction takes from it.
    pub paper_only: Vec<(String, Activity)>,
}

/// Tries each built-in pattern on `sentence`, with the code that mines.
pub fn explain(sentence: &Sentence, settings: Mining) -> Vec<Explanation> {
    let built_in = Pattern::ALL.into_iter().filter(|&pattern| pattern != Pattern::Custom);
    let unmatched = |pattern| Explanation { pattern, outcome: Err(Miss::NoPreposition), paper_only: Vec::new() };
    let mut all: Vec<_> = built_in.map(unmatched).collect();
    let tree = &Tree::new(sentence);
    let mut reader = Reader::new(tree);
    let report = |pattern: Pattern, outcome: Result<Candidate, Miss>| {
        let explanation = &mut all[pattern as usize];
        let (candidate, y) = match outcome {
            Ok(candidate @ Candidate { activity: Some(y), .. }) => (candidate, y),
            Ok(_) => return,
            Err(miss) => return explanation.add(Err(miss)),
        };
        let location = candidate.site.location;
        let counted = match reader.read(pattern, candidate) {
            Ok(Some(Statement { status: Status::Denied, .. })) => Err(Miss::Denied),
            Ok(Some(Statement { act: Some(act), .. })) => Ok(named(tree, location, act)),
            Ok(_) => Err(Miss::NotActivity),
            Err(miss) => Err(miss),
        };
        let literal = named(tree, location, Act::literal(tree, y));
        if Pattern::PAPER.contains(&pattern) && counted.as_ref() != Ok(&literal) {
            explanation.paper_only.push(literal);
        }
        explanation.add(counted);
    };
    Matcher { tree, xcomp_only: settings.xcomp_only, report }.run();
    all
}

fn named(tree: &Tree, location: usize, act: Act) -> (String, Activity) {
    let (mut name, mut key) = (String::new(), String::new());
    place::push_name(tree, location, tree.lemma(location), &mut name);
    act.push_key(tree, &mut key);
    (name, activity::activity_of(&key))
}

impl Explanation {
    fn add(&mut self, outcome: Result<(String, Activity), Miss>) {
        match (outcome, &mut self.outcome) {
            (Ok(pair), Ok(pairs)) if pairs.contains(&pair) => {}
            (Ok(pair), Ok(pairs)) => pairs.push(pair),
            (Ok(pair), Err(_)) => self.outcome = Ok(vec![pair]),
            (Err(miss), Err(closest)) => *closest = miss.max(*closest),
            (Err(_), Ok(_)) => {}
        }
    }
}

/// One line: the pattern, then its pairs or the reason that there are none.
impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |f: &mut fmt::Formatter<'_>, pairs: &[(String, Activity)]| {
            pairs.iter().try_for_each(|(location, activity)| write!(f, " ({location}, {activity})"))
        };
        write!(f, "{:<27}", self.pattern)?;
        match &self.outcome {
            Err(miss) => write!(f, "no: {miss}")?,
            Ok(pairs) => {
                f.write_str("yes:")?;
                list(f, pairs)?;
                f.write_str(if self.pattern.finds_locations() { "" } else { ", if the corpus has a trip to X" })?;
            }
        }
        if !self.paper_only.is_empty() {
            f.write_str("; the paper's extraction takes")?;
            list(f, &self.paper_only)?;
        }
        Ok(())
    }
}
