//! The half of a run that goes from pairs to ranked goals.

use std::path::PathBuf;

use errand_artifacts::{Funnel, Goals, Gold, Pairs, Profile, Stored};
use errand_formats::export::Sheet;
use errand_report::{Page, Table};
use serde::Serialize;

use super::{Folder, FoundScripts};
use crate::goals::{self, Filters, Lexicon, Method, Protocol, Vectors};
use crate::{Context, Error};

/// Every file that this half can write.
pub(super) const FILES: &[&str] = &[
    "pairs.errand",
    "profile.errand",
    "goals.errand",
    "tables/pairs.tsv",
    "tables/goals.tsv",
    "tables/goals.jsonl",
    "tables/not-places.jsonl",
    "tables/goal-scores.md",
    "tables/goal-scores.csv",
    "tables/goal-scores.tex",
];

/// How a run ranks and scores goals.
#[derive(Clone, Debug, Default)]
pub struct GoalSettings {
    /// The method whose rankings the run keeps. It may be your own.
    pub method: Method,
    /// Further methods to score against `gold`, beside the usual ones and `method`.
    pub compared: Vec<Method>,
    /// A table of places and their goals to learn from.
    pub seeds: Option<PathBuf>,
    /// A table of places and their goals to score the methods against.
    pub gold: Option<PathBuf>,
    /// Where phrase vectors come from.
    pub vectors: Vectors,
    /// WordNet's folder, for one of the paper's methods.
    pub wordnet: Option<PathBuf>,
    /// Keep cities and regions as places.
    pub keep_towns: bool,
    /// Keep the locations that do not seem to be places.
    pub all_locations: bool,
}

impl GoalSettings {
    /// The methods that are scored, if there are gold answers.
    fn scored_methods(&self) -> Vec<Method> {
        let mut methods = Method::usual();
        for method in [&self.method].into_iter().chain(&self.compared) {
            // Methods of a user's are always added, so that one with a built-in's name is refused and not lost.
            let is_own = matches!(method, Method::Ranker(_) | Method::Similarity(_));
            if is_own || !methods.contains(method) {
                methods.push(method.clone());
            }
        }
        methods
    }

    /// Reads the tables, to find their faults.
    pub(super) fn check(&self, context: &Context) -> Result<(), Error> {
        for table in self.seeds.iter().chain(&self.gold) {
            context.text(table, |text| errand_formats::tables::read_gold(text, errand_lexicon::LEMMATISER))?;
        }
        Ok(())
    }
}

/// Why people go to places, according to a corpus.
#[derive(Clone, Debug, Serialize)]
pub struct FoundGoals {
    /// How often each activity was seen with each location.
    pub pairs: Stored<Pairs>,
    /// Those counts after the filters; `None` if nothing was left.
    pub profile: Option<Stored<Profile>>,
    /// The ranked activities of each place; `None` if nothing was left.
    pub rankings: Option<Stored<Goals>>,
    /// Every method's scores, if there were gold answers.
    pub scores: Option<Table>,
    /// What a reader must know, such as that the corpus is too small.
    pub notes: Vec<String>,
    /// What each step kept.
    pub funnel: Funnel,
}

pub(super) fn find(
    context: &Context,
    pairs: Stored<Pairs>,
    settings: &GoalSettings,
    title: &str,
) -> Result<FoundGoals, Error> {
    let filters = if settings.keep_towns { Filters::default().keeping_towns() } else { Filters::default() };
    let profile = match goals::profile(pairs.clone(), &filters) {
        Err(Error::NoPairs(funnel)) => {
            let funnel = *funnel;
            let note = "This corpus is too small to say why people go to places: no sentence gives a reason for a trip, as \
                 \"we went to the bakery to buy bread\" does. `errand explain SENTENCE` shows what is looked for.";
            return Ok(FoundGoals {
                pairs,
                profile: None,
                rankings: None,
                scores: None,
                notes: vec![note.into()],
                funnel,
            });
        }
        profile => profile?,
    };
    let protocol = Protocol { methods: settings.scored_methods(), ..Protocol::default() };
    let methods = if settings.gold.is_some() { &protocol.methods[..] } else { std::slice::from_ref(&settings.method) };
    let lexicon = Lexicon::load(context, &settings.vectors, settings.wordnet.as_deref(), methods)?;
    let answers =
        |path: &Option<PathBuf>| path.as_ref().map(|path| goals::load_gold(context, path, &profile.value)).transpose();
    let seeds: Gold = answers(&settings.seeds)?.unwrap_or_default();
    let ranking =
        goals::Settings { all_locations: settings.all_locations, ..Default::default() }.with_depth(goals::DEPTH);
    let rankings = goals::learn(context, &profile, &seeds, &lexicon, &settings.method, ranking)?;
    let mut scores = None;
    if let Some(gold) = answers(&settings.gold)? {
        let data = format!("{title}, against the gold answers of {} places", gold.places.len());
        let mut evaluation = goals::evaluate(&profile.value, &gold, &lexicon, &protocol)?;
        // A run's readers have no use for residuals; `errand goals eval` gives them.
        for scores in &mut evaluation.methods {
            scores.propagation = None;
        }
        let table = evaluation.table(data);
        scores = Some(Table { id: "goal-scores".into(), ..table });
    }
    let funnel = rankings.provenance.funnel.clone();
    Ok(FoundGoals { pairs, profile: Some(profile), rankings: Some(rankings), scores, notes: Vec::new(), funnel })
}

impl FoundGoals {
    /// Has each place name those of the run's scripts that happen there.
    pub(super) fn link(&mut self, scripts: &FoundScripts) {
        if let (Some(rankings), Some(model)) = (&mut self.rankings, &scripts.model) {
            rankings.value = errand_places::link_scripts(&rankings.value, &model.value.scripts.scripts);
        }
    }

    /// Drops every quoted sentence and every file's name.
    pub(super) fn remove_text(&mut self) {
        let profile = self.profile.iter_mut().flat_map(|profile| [&mut profile.value.all, &mut profile.value.kept]);
        for pairs in profile.chain([&mut self.pairs.value]) {
            pairs.pairs.iter_mut().for_each(|pair| pair.samples.clear());
        }
        if let Some(rankings) = &mut self.rankings {
            rankings.value = rankings.value.without_samples();
        }
    }

    pub(super) fn write(&self, folder: &mut Folder) -> Result<(), Error> {
        folder.artifact("pairs.errand", &self.pairs)?;
        folder.write("tables/pairs.tsv", |out| errand_formats::tables::write_pairs(&self.pairs.value, '\t', out))?;
        if let Some(profile) = &self.profile {
            folder.artifact("profile.errand", profile)?;
        }
        if let Some(rankings) = &self.rankings {
            folder.artifact("goals.errand", rankings)?;
            folder.write("tables/goals.tsv", |out| Sheet::of_goals(&rankings.value).write_table('\t', out))?;
            folder.write("tables/goals.jsonl", |out| Sheet::of_goals(&rankings.value).write_json_lines(out))?;
            folder.rows("tables/not-places.jsonl", goals::left_out(&rankings.value))?;
        }
        Ok(())
    }

    pub(super) fn show(&self, page: &mut Page) {
        page.place_notes.extend_from_slice(&self.notes);
        page.place_counts = self.funnel.clone();
        if let Some(rankings) = &self.rankings {
            crate::page::add_places(page, &rankings.value);
        }
    }
}
