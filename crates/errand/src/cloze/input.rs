//! Tests and votes from their files.

use std::path::Path;

use errand_artifacts::{Chains, ClozeTest};
use errand_formats::{nachos, tables::Votes};
use errand_narrative_chains::Experiment;
use errand_source::{SNIFFED_BYTES, Source};

use crate::corpus::decode;
use crate::{Context, Error, Opened, load};

/// `training` with the tests at `path`: a cloze file, or chains, whose events are tested in turn.
pub fn experiment(
    context: &Context,
    training: Chains,
    path: &Path,
    votes: Option<&Votes>,
) -> Result<Experiment, Error> {
    enum Tests {
        Cloze(Vec<ClozeTest>),
        Stories(Chains),
    }
    let source = Source::new(path);
    let tests = match context.open(&source)? {
        Opened::Artifact(bytes) => Tests::Stories(load::whole(&source, decode(&source, &bytes)?)?.value),
        Opened::Text(text) => {
            context.decoded(*text, |text| match nachos::looks_like_chains(text.peek(SNIFFED_BYTES)?) {
                true => nachos::read_chains(text).map(Tests::Stories),
                false => nachos::read_cloze(text).map(Tests::Cloze),
            })?
        }
    };
    match tests {
        Tests::Cloze(_) if votes.is_some() => Err(Error::VotesOnCloze(source.name().to_string())),
        Tests::Cloze(tests) => Ok(Experiment::from_cloze(training, &tests)),
        Tests::Stories(mut stories) => {
            votes.map(|votes| apply_votes(context, &mut stories, votes)).transpose()?;
            Ok(Experiment::from_stories(training, stories))
        }
    }
}

/// Replaces the events' labels of relevance by `votes`. A verb without a vote is not tested.
pub fn apply_votes(context: &Context, chains: &mut Chains, votes: &Votes) -> Result<(), Error> {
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
