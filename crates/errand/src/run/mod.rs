//! The full run: everything that a corpus allows, as one owned value that can be saved as a folder.

mod events;
mod folder;
mod goals;
mod input;
mod results;
mod scripts;

use errand_report::{Page, Table, counted};
use serde::Serialize;

use self::folder::Folder;
pub use self::folder::check_folder;
pub use self::goals::{FoundGoals, GoalSettings};
pub use self::input::Input;
pub use self::results::Results;
pub use self::scripts::{FoundScripts, ScriptSettings};
use crate::corpus;
use crate::page::{self, Summary};
use crate::trips::Trips;
use crate::{Context, Error, chains, pairs};

/// The settings of a full run, and the places where a part of your own plugs in.
#[derive(Clone, Default)]
pub struct Settings {
    /// How the input is read, parsed and resolved.
    pub reading: corpus::Options,
    /// How trips are found.
    pub pairs: pairs::Settings,
    /// How event chains are extracted.
    pub chains: chains::Settings,
    /// How goals are ranked and scored.
    pub goals: GoalSettings,
    /// How scripts are learned and scored.
    pub scripts: ScriptSettings,
    /// Quote no sentence and name no file, so that the results can be shared without the corpus.
    pub no_text: bool,
}

/// What a run found.
#[derive(Clone, Debug, Serialize)]
pub struct Found {
    /// What the input is called in headings.
    pub title: String,
    /// The number of documents read.
    pub documents: u64,
    /// Whether the results quote the corpus.
    pub quotes_text: bool,
    /// Every part of the input that was not used as it stood, such as a skipped record.
    pub warnings: Vec<String>,
    /// Who goes where in which document; `None` if no text may be quoted.
    pub trips: Option<Trips>,
    /// Why people go to places.
    pub goals: FoundGoals,
    /// What happens there, and in what order.
    pub scripts: FoundScripts,
}

/// Learns goals and scripts from `input` with the default settings.
pub fn learn(input: impl Into<Input>) -> Result<Found, Error> {
    learn_with(&Context::default(), input, &Settings::default())
}

/// Learns goals and scripts from `input`, and tells `context` how it is going.
pub fn learn_with(context: &Context, input: impl Into<Input>, settings: &Settings) -> Result<Found, Error> {
    let (context, warnings) = input::recording_warnings(context);
    let input = input.into();
    let title = if settings.no_text { "Your texts".into() } else { input.title() };
    // A slip in these should not wait for the corpus to be parsed.
    settings.goals.check(&context)?;

    let corpus = input.open(settings.reading.clone())?;
    let name_travellers = settings.pairs.name_travellers || !settings.no_text && is_small(&corpus);
    let mut mining = pairs::Settings { name_travellers, ..settings.pairs.clone() };
    if mining.aliases.is_empty() {
        mining.aliases = settings.chains.aliases.clone();
    }
    let mut pairs = pairs::mine(&context, &corpus, &mining)?;
    let reading = pairs.provenance.funnel.reading;
    let trips = Trips::take_from(&mut pairs.value).unwrap_or_default();
    let documents = trips.documents();
    let mut goals = goals::find(&context, pairs, &settings.goals, &title)?;
    let mut scripts = scripts::find(&context, corpus, &reading, documents, settings, &title)?;
    goals.link(&scripts);
    if settings.no_text {
        goals.remove_text();
        scripts.remove_text();
        scripts.chains.iter_mut().for_each(|chains| events::remove_text(&mut chains.value));
    }
    Ok(Found {
        title,
        documents,
        quotes_text: !settings.no_text,
        warnings: warnings.try_iter().collect(),
        trips: (!settings.no_text).then_some(trips),
        goals,
        scripts,
    })
}

/// Whether `corpus` is small enough that a run names its travellers unasked, which means parsing all of it.
fn is_small(corpus: &corpus::Corpus) -> bool {
    /// A few novels, which take a few seconds.
    const MOST_STORED_BYTES: u64 = 4 << 20;
    let bytes: Option<u64> = corpus.sources().iter().map(|source| source.size()).sum();
    bytes.is_some_and(|bytes| bytes <= MOST_STORED_BYTES)
}

impl Found {
    /// The tables of scores, which exist where there was something to score against.
    pub fn scores(&self) -> impl Iterator<Item = &Table> {
        self.goals.scores.iter().chain(&self.scripts.scores)
    }

    /// What the report shows.
    pub fn page(&self) -> Page {
        let mut page = self.findings();
        if let (Some(rankings), Some(trips)) = (&self.goals.rankings, &self.trips) {
            page::add_trips(&mut page, &rankings.value, trips);
        }
        if let Some(chains) = self.scripts.chains.as_ref().filter(|_| self.quotes_text) {
            page::add_characters(&mut page, &chains.value);
        }
        page
    }

    /// The page without what only leads to the text, which is most of its size.
    fn findings(&self) -> Page {
        let mut page = Page {
            title: self.title.clone(),
            about: format!("errand read {}.", counted(self.documents, "document", "documents")),
            quotes_text: self.quotes_text,
            has_folder: true,
            warnings: self.warnings.len(),
            tables: self.scores().cloned().collect(),
            ..Page::default()
        };
        self.goals.show(&mut page);
        self.scripts.show(&mut page);
        page
    }

    /// The main findings, which print as about ten lines.
    pub fn summary(&self) -> Summary {
        Summary::of(&self.findings(), self.documents)
    }
}
