//! The tables of Jiang and Riloff (2018).

mod ablate;
mod data;
mod examples;
mod peer;
mod resample;
mod tables;

use std::sync::Arc;

use anyhow::Result;
use errand::goals::{self, Filters, Method, Predictions, Protocol, Settings};
use errand::knowledge;
use errand_artifacts::{Gold, Profile};
use errand_report::Table;

pub use self::ablate::ablate;
use self::data::Data;
pub use self::peer::write_peer_job;
pub use self::resample::{Size, resample};
use crate::experiment::Experiment;

pub fn reproduce(experiment: &Experiment) -> Result<Vec<Table>> {
    let data = match Data::find(experiment)? {
        Ok(data) => data,
        Err(missing) => return Ok(vec![missing]),
    };
    let context = &experiment.context;
    // Learned without seeds, so that the gold answers stay out of what the report shows.
    let learned = experiment.stage("goals", &data.inputs(false), "", || {
        let (profile, settings) =
            (goals::load_profile(context, &data.profile)?, Settings::default().with_depth(goals::DEPTH));
        Ok(goals::learn(context, &profile, &Gold::default(), data.lexicon()?, &Method::Default, settings)?)
    })?;
    let replaced = experiment.replacements.stages().any(|stage| stage == "goals").then_some(learned.as_path());

    let inputs: Vec<_> = data.inputs(true).into_iter().chain(replaced).collect();
    experiment.tables("goal-tables", &inputs, "", || {
        let profile = goals::load_profile(context, &data.profile)?;
        let gold = goals::load_gold(context, &data.gold, &profile.value)?;
        let mut protocol = Protocol::default();
        if let Some(path) = replaced {
            protocol.add_predictions(Predictions::load(context, path, &profile.value)?);
        }
        let evaluation = goals::evaluate(&profile.value, &gold, data.lexicon()?, &protocol)?;
        let head = data.head(&profile.value);
        let mut scores = tables::scores(&evaluation, "table-3", &head);
        if replaced.is_some() {
            scores.note("Your predictions are your goals stage as it stands, so it must not have seen the gold.");
        }
        let mut tables = vec![
            examples::gold(&gold, &data.gold_head()),
            tables::agreement_curve(&gold, &data.gold_head()),
            scores,
            examples::rankings(&evaluation, &gold, &head),
            tables::upper_bounds(&profile.value, &gold, &head),
        ];
        tables.push(built_in(&profile.value, &gold, &data)?);
        if experiment.demonstration {
            tables.push(shipped_counts(experiment, &data)?);
        }
        Ok(tables)
    })
}

/// The answers of `errand goals show`, beside those that the default ranker learns from the data.
fn built_in(profile: &Profile, gold: &Gold, data: &Data) -> Result<Table> {
    let built_in = Method::Ranker(Arc::new(knowledge::LookUpRanker(knowledge::goals()?.value)));
    let protocol = Protocol { methods: vec![Method::FREQ, Method::Default, built_in], ..Protocol::default() };
    let mut table = goals::evaluate(profile, gold, data.lexicon()?, &protocol)?.table(data.head(profile));
    table.note(
        "The inputs differ: the built-in knowledge uses neither this corpus nor seeds, but the whole Blog Authorship \
         Corpus, a language model and a model-written list of everyday places.",
    );
    Ok(Table { id: "built-in-goals".into(), title: "The built-in knowledge".into(), ..table })
}

/// Table 3 from the counts that errand ships, which need no download.
fn shipped_counts(experiment: &Experiment, data: &Data) -> Result<Table> {
    let profile = goals::profile(knowledge::pairs()?, &Filters::default())?.value;
    let gold = goals::load_gold(&experiment.context, &data.gold, &profile)?;
    let evaluation = goals::evaluate(&profile, &gold, data.lexicon()?, &Protocol::default())?;
    let head = format!(
        "errand's built-in counts, which are real ones from the Blog Authorship Corpus ({}), scored against the \
         model-labelled gold of the demonstration; not the paper's corpus or labels",
        data::size(&profile)
    );
    Ok(Table {
        title: "Table 3 from the built-in counts".into(),
        ..tables::scores(&evaluation, "table-3-built-in", &head)
    })
}
