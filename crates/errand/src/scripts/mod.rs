//! From stories to scripts: learning them, looking them up, and reading new stories against them.

mod encoder;
mod input;
mod look_up;
mod read;
mod rows;

use errand_artifacts::{Chains, Provenance, Script, Scripts, Stored};
use errand_narrative_chains::{Corpus, copies};
use errand_scripts::Reader;
use errand_scripts::cloze::{Part, Ranker};
pub use errand_scripts::{Encoder, Scenarios, ScriptModel, labelled, learn_with};

pub use self::encoder::OpenVectors;
pub use self::input::{ranker, saved_model, scripts};
pub use self::look_up::{PredictedStep, Prediction, ShownScripts, predict_steps, show};
pub use self::read::{ReadStories, ReadStory, ToldStep, read};
pub use self::rows::{MentionRow, ScenarioRow, StepRow, StoryRow, mention_rows, scenario_rows, step_rows, story_rows};
use crate::goals::Vectors;
use crate::{Context, Error};

/// How scripts are learned.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// Where scenarios come from.
    pub scenarios: Scenarios,
    /// Where the vectors of words come from. Only the default reads a word in its sentence.
    pub vectors: Vectors,
}

/// The scripts of `chains`, and the default model for gaps in a chain of event types. The stories of `prior`, from
/// other scenarios, add evidence to that model.
pub fn learn(
    context: &Context,
    chains: &Stored<Chains>,
    prior: &[Stored<Chains>],
    settings: &Settings,
) -> Result<Stored<ScriptModel>, Error> {
    let ranker = train_ranker(&chains.value, prior)?;
    let vectors = OpenVectors::for_chains(context, &settings.vectors, &chains.value)?;
    let (scripts, reader) = induce(context, &chains.value, &settings.scenarios, &vectors)?;

    let mut provenance = Provenance { shard: None, ..chains.provenance.clone() };
    provenance.inputs = prior.iter().fold(provenance.inputs, |all, one| all.rotate_left(1) ^ one.provenance.inputs);
    let prior_stories: usize = prior.iter().map(|stored| stored.value.stories.len()).sum();
    let scenarios = match &settings.scenarios {
        Scenarios::Found => "found".into(),
        Scenarios::ByField(field) => format!("by {field}"),
        Scenarios::One => "one".into(),
        Scenarios::About(text) => format!("about {text}"),
    };
    provenance.settings.extend([
        ("stage".into(), "script".into()),
        ("scenarios".into(), scenarios),
        ("vectors".into(), vectors.name().into()),
        ("prior stories".into(), prior_stories.to_string()),
    ]);
    let funnel = &mut provenance.funnel;
    let placed: u32 = scripts.scripts.iter().map(|script| script.stories).sum();
    funnel.count("event types", chains.value.events.len() as u64);
    funnel.filter("stories that copy no other", scripts.stories.into(), (scripts.stories + scripts.copies).into());
    funnel.filter("stories with a scenario", placed.into(), scripts.stories.into());
    funnel.count("scenarios", scripts.scripts.len() as u64);
    funnel.count("typical steps", scripts.scripts.iter().map(|script| script.steps.len() as u64).sum());
    Ok(Stored::new(ScriptModel { scripts, reader: Some(reader), ranker }, provenance))
}

/// The scripts of `chains` alone, with no model to save.
pub fn find(context: &Context, chains: &Chains, settings: &Settings) -> Result<Scripts, Error> {
    let vectors = OpenVectors::for_chains(context, &settings.vectors, chains)?;
    Ok(induce(context, chains, &settings.scenarios, &vectors)?.0)
}

/// The scripts that come with errand, of everyday scenarios, by name. They hold labels and counts and no sentence.
pub fn built_in() -> Vec<Script> {
    let lines = include_str!("built-in.jsonl").lines();
    lines.map(|line| serde_json::from_str(line).expect("the built-in scripts are valid")).collect()
}

fn induce(
    context: &Context,
    chains: &Chains,
    scenarios: &Scenarios,
    vectors: &OpenVectors,
) -> Result<(Scripts, Reader), Error> {
    if let Some(caveat) = vectors.caveat() {
        context.note(caveat);
    }
    Ok(errand_scripts::learn(chains, scenarios, vectors.encoder())?)
}

/// The default cloze model of `chains` and `prior`, in which copies of a story count once.
fn train_ranker(chains: &Chains, prior: &[Stored<Chains>]) -> Result<Ranker, Error> {
    let all = [chains].into_iter().chain(prior.iter().map(|stored| &stored.value));
    let mut parts: Vec<Corpus> = all.map(Corpus::new).collect();
    for (kept, part) in copies::distinct(&parts).into_iter().zip(&mut parts) {
        part.stories = kept.into_iter().map(|story| part.stories[story]).collect();
    }
    if parts[0].narratives().stories.is_empty() {
        return Err(Error::NoSequences);
    }
    Ok(Ranker::train_without(&parts[0], &parts[1..], &Part::BEYOND_THE_CHAIN))
}
