//! The stories that models are trained and tested on, each counted once.

use std::fmt;
use std::path::{Path, PathBuf};

use errand_artifacts::Chains;
use errand_formats::nachos;
use errand_formats::tables::{Votes, read_votes};
use errand_narrative_chains::{Corpus, Experiment, Fold, TestSet, copies};
use errand_source::{SNIFFED_BYTES, Source};
use serde::Serialize;

use crate::corpus::decode;
use crate::{Context, Error, Opened, load};

/// Where the stories are.
#[derive(Clone, Debug, Default)]
pub struct Files {
    /// The chains to train on: artifacts, NaChos chain files, or folders of them.
    pub train: Vec<PathBuf>,
    /// A NaChos cloze file, or chains whose events are tested in turn. Without it the training stories are held out.
    pub tests: Option<PathBuf>,
    /// The same, for the grid to choose settings on.
    pub development: Option<PathBuf>,
    /// Chains of other scenarios, which add evidence to the default model.
    pub prior: Vec<PathBuf>,
    /// A table of votes on which verbs are part of the script. Only those are tested.
    pub votes: Option<PathBuf>,
}

/// How many stories were left out as exact or near copies of others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Copies {
    /// Tested stories that copy another tested story.
    pub tests: usize,
    /// Development stories that copy one of those, or each other.
    pub development: usize,
    /// Training stories that copy one of those, or each other.
    pub training: usize,
    /// Stories of the prior that copy one of those, or each other.
    pub prior: usize,
}

impl fmt::Display for Copies {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = [
            (self.training, "the training stories"),
            (self.tests, "the tests"),
            (self.development, "the development tests"),
            (self.prior, "the prior"),
        ];
        let found = counts.iter().filter(|(count, _)| *count > 0);
        let found: Vec<String> = found.map(|(count, part)| format!("{count} from {part}")).collect();
        if found.is_empty() {
            return f.write_str("No story was found to be a copy of another.");
        }
        write!(f, "Exact and near copies of other stories were left out: {}.", found.join(", "))
    }
}

/// Stories without copies, in an order that only their content decides.
#[derive(Clone, Debug)]
pub struct Data {
    pub(super) training: Chains,
    pub(super) tests: Option<Experiment>,
    pub(super) development: Option<Experiment>,
    prior: Chains,
    /// What was left out.
    pub copies: Copies,
    /// The words for a table's head.
    pub description: String,
}

impl Data {
    /// Stories that are held out in turn.
    pub fn of_stories(mut training: Chains, description: impl Into<String>) -> Self {
        let copies = Copies { training: drop_copies(&mut [&mut training])[0], ..Copies::default() };
        let (tests, development, prior) = Default::default();
        Self { training, tests, development, prior, copies, description: description.into() }
    }

    /// Reads `files`.
    pub fn read(context: &Context, files: &Files) -> Result<Self, Error> {
        let votes = files.votes.as_deref().map(|path| context.text(path, read_votes)).transpose()?;
        let read_tests = |path: &Path| read_tests(context, path, votes.as_ref());
        let mut training = load::chains(context, &files.train)?.value;
        let mut tests = files.tests.as_deref().map(read_tests).transpose()?;
        let mut development = files.development.as_deref().map(read_tests).transpose()?;
        let mut prior =
            if files.prior.is_empty() { Chains::default() } else { load::chains(context, &files.prior)?.value };
        // Beside a file of tests the votes need not name a training story, as only the grid may then test those.
        if let Some(votes) = &votes
            && (tests.is_none() || training.stories.iter().any(|story| votes.contains_key(&story.id)))
        {
            apply_votes(context, &mut training, votes)?;
        }

        let empty = Chains::default();
        let [tested, tuned_on] = [&tests, &development].map(|set| set.as_ref().map_or(&empty, |set| &set.chains));
        let kept = copies::distinct(&[tested, tuned_on, &training, &prior].map(Corpus::new));
        let copies = Copies {
            tests: tests.as_mut().map_or(0, |set| keep_tests(set, &kept[0])),
            development: development.as_mut().map_or(0, |set| keep_tests(set, &kept[1])),
            training: keep(&mut training, &kept[2]),
            prior: keep(&mut prior, &kept[3]),
        };
        if kept[1].is_empty() && copies.development > 0 {
            return Err(Error::OnlyCopies("development"));
        }
        if kept[2].is_empty() && copies.training > 0 {
            return Err(Error::OnlyCopies("training"));
        }
        let join = |set: TestSet| Experiment::new(training.clone(), set);
        let (tests, development) = (tests.map(join), development.map(join));
        Ok(Self { training, tests, development, prior, copies, description: describe(files) })
    }

    /// The one fold of the tests, or else `count` folds of the training stories.
    pub fn folds(&self, count: usize) -> Result<Vec<Fold<'_>>, Error> {
        let mut folds = match &self.tests {
            Some(experiment) => vec![Fold::of(experiment)?],
            None => Fold::cross_validation(&Corpus::new(&self.training), count)?,
        };
        if !self.prior.stories.is_empty() {
            folds.iter_mut().for_each(|fold| fold.prior.push(Corpus::new(&self.prior)));
        }
        Ok(folds)
    }
}

/// Drops from each of `parts` the stories that copy one of the same part or of an earlier one, and returns how many
/// each lost. The rest are put in an order that only their content decides.
pub fn drop_copies(parts: &mut [&mut Chains]) -> Vec<usize> {
    let kept = copies::distinct(&parts.iter().map(|part| Corpus::new(part)).collect::<Vec<_>>());
    parts.iter_mut().zip(kept).map(|(part, kept)| keep(part, &kept)).collect()
}

/// Keeps the stories at `positions`, in that order, and returns how many were dropped.
fn keep(chains: &mut Chains, positions: &[usize]) -> usize {
    let dropped = chains.stories.len() - positions.len();
    chains.stories = positions.iter().map(|&story| std::mem::take(&mut chains.stories[story])).collect();
    dropped
}

fn keep_tests(set: &mut TestSet, positions: &[usize]) -> usize {
    let mut positions = positions.to_vec();
    if set.is_from_cloze_file() {
        positions.sort_unstable();
    }
    keep(&mut set.chains, &positions)
}

fn describe(files: &Files) -> String {
    let names: Vec<_> = files.train.iter().map(|path| path.to_string_lossy()).collect();
    let tests = files.tests.as_deref().map_or("its own stories, held out in turn".into(), Path::to_string_lossy);
    format!("{}, tested on {tests}", names.join(", "))
}

/// The tests at `path`: a cloze file, or chains, whose events are tested in turn.
fn read_tests(context: &Context, path: &Path, votes: Option<&Votes>) -> Result<TestSet, Error> {
    let source = Source::new(path);
    let mut stories = match context.open(&source)? {
        Opened::Artifact(bytes) => load::whole(&source, decode::<Chains>(&source, &bytes)?)?.value,
        Opened::Text(mut text) => {
            if nachos::looks_like_chains(text.peek(SNIFFED_BYTES)?) {
                context.decoded(*text, nachos::read_chains)?
            } else {
                let tests = context.decoded(*text, nachos::read_cloze)?;
                if votes.is_some() {
                    return Err(Error::VotesOnCloze(source.name().to_string()));
                }
                return Ok(TestSet::from_cloze(&tests));
            }
        }
    };
    if let Some(votes) = votes {
        apply_votes(context, &mut stories, votes)?;
    }
    Ok(TestSet::from_stories(stories))
}

/// Replaces the events' labels of relevance by `votes`. A verb without a vote is not tested.
fn apply_votes(context: &Context, chains: &mut Chains, votes: &Votes) -> Result<(), Error> {
    let (mut voted, mut all) = (0, 0);
    for story in &mut chains.stories {
        let verbs = votes.get(&story.id);
        for event in story.chains.iter_mut().flat_map(|chain| &mut chain.events) {
            event.relevant =
                verbs.zip(event.verb.as_ref()).and_then(|(verbs, at)| verbs.get(&(at.sentence, at.word)).copied());
            voted += usize::from(event.relevant.is_some());
            all += 1;
        }
    }
    if voted == 0 {
        return Err(Error::NoVoteMatches(chains.stories.first().map(|story| story.id.clone()).unwrap_or_default()));
    }
    context.note(format!("{voted} of {all} events have votes"));
    Ok(())
}
