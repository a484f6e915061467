//! The half of a run that goes from stories to scripts.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use errand_artifacts::{Chains, Funnel, Narrative, Reading, Stored};
use errand_formats::export::{Graph, Sheet};
use errand_report::{Page, Table};
use errand_scripts::scenarios::Query;
use errand_scripts::{Scenarios, ScriptModel};
use serde::Serialize;

use super::{Folder, Settings};
use crate::corpus::{Pass, Selection};
use crate::goals::Vectors;
use crate::{Context, Corpus, Error, chains, scripts};

/// The most text that scripts are learned from: 100,000 stories, or much less of long documents, of which little tells
/// a story. Pairs skip most of the parsing, and chains cannot.
const MOST_STORY_BYTES: u64 = 128 << 20;
const MOST_LONG_DOCUMENT_BYTES: u64 = 12 << 20;

/// Documents of this mean size are not single stories.
const LONG_DOCUMENT_BYTES: u64 = 5000;

/// Every file that this half can write.
pub(super) const FILES: &[&str] = &[
    "chains.errand",
    "script.errand",
    "script.dot",
    "tables/script.tsv",
    "tables/scenarios.jsonl",
    "tables/steps.jsonl",
    "tables/stories.jsonl",
    "tables/mentions.jsonl",
    "tables/cloze-scores.md",
    "tables/cloze-scores.csv",
    "tables/cloze-scores.tex",
];

/// How a run learns and scores scripts. Their vectors are those of the goals.
#[derive(Clone, Debug, Default)]
pub struct ScriptSettings {
    /// Where scenarios come from.
    pub scenarios: Scenarios,
    /// Cloze models of your own, to be scored beside errand's.
    pub cloze: crate::cloze::Options,
}

/// What happens in the stories of a corpus.
#[derive(Clone, Debug, Default, Serialize)]
pub struct FoundScripts {
    /// The events of each person or thing; `None` if there are none.
    pub chains: Option<Stored<Chains>>,
    /// The scripts, with the model that fills gaps; `None` if none could be learned.
    pub model: Option<Stored<ScriptModel>>,
    /// The cloze models' scores on held-out stories, if there were enough.
    pub scores: Option<Table>,
    /// What a reader must know, such as why there is no script.
    pub notes: Vec<String>,
    /// What each step kept.
    pub funnel: Funnel,
}

/// Learns from `corpus`, of which a first pass found this much `reading` in so many `documents`.
pub(super) fn find(
    context: &Context,
    corpus: Corpus,
    reading: &Reading,
    documents: u64,
    settings: &Settings,
    title: &str,
) -> Result<FoundScripts, Error> {
    let mut found = FoundScripts::default();
    if reading.raw_bytes.of == 0 && reading.sentences.kept < documents + documents / 4 {
        found.notes.push(format!(
            "No script was learned, because these documents are single sentences ({} in {documents} documents). A \
             script is learned from what one person does across a story, so it needs whole stories, one a file \
             or between document marks.",
            reading.sentences.kept
        ));
        return Ok(found);
    }
    // The corpus's faults were reported when it was first read.
    let chains = match found.extract(&context.without_warnings(), corpus, reading, documents, settings) {
        Err(error @ (Error::NoChains | Error::NoCoreference)) => {
            found.notes.push(format!("No script was learned: {error}."));
            return Ok(found);
        }
        chains => chains?,
    };
    found.funnel = chains.provenance.funnel.clone();
    let vectors = settings.goals.vectors.clone();
    if !matches!(vectors, Vectors::MiniLm) {
        found.notes.push(
            "These scripts were learned without the default vectors, so their steps and roles are rougher.".into(),
        );
    }
    let learning = scripts::Settings { scenarios: settings.scripts.scenarios.clone(), vectors };
    match scripts::learn(context, &chains, &[], &learning) {
        Ok(model) => {
            match crate::cloze::evaluate(context, &chains.value, &settings.scripts.cloze, title) {
                Ok(evaluation) => found.scores = Some(evaluation.table()),
                Err(error) => context.note(format!("the cloze model was not scored: {error}")),
            }
            if model.value.scripts.scripts.is_empty() {
                found.notes.push(format!(
                    "No scenario was found: too few of these {} stories are about one kind of occasion. --about \
                     finds the passages about one that you name, and --one-scenario takes all the stories as one.",
                    model.value.scripts.stories
                ));
            }
            found.funnel = model.provenance.funnel.clone();
            found.model = Some(model);
        }
        Err(error @ Error::NoSequences) => found.notes.push(format!("No script was learned: {error}.")),
        Err(error) => return Err(error),
    }
    found.chains = Some(chains);
    Ok(found)
}

/// Chooses the paragraphs that have a word of a query.
struct Mentioning {
    query: Query,
    /// While this is set, it adds up their bytes and chooses none.
    counted_bytes: Option<AtomicU64>,
}

impl Selection for Mentioning {
    fn select(&self, paragraph: &str) -> Vec<Range<usize>> {
        let whole = self.query.is_in(paragraph).then_some(0..paragraph.len());
        match &self.counted_bytes {
            Some(bytes) => {
                bytes.fetch_add(whole.map_or(0, |whole| whole.len() as u64), Ordering::Relaxed);
                Vec::new()
            }
            None => whole.into_iter().collect(),
        }
    }
}

/// A visitor for a pass that is made only to run its prefilter.
struct Unseen;

impl crate::corpus::Visitor for Unseen {
    fn document(&mut self, _: crate::corpus::Position, _: &errand_artifacts::Document) {}
}

impl FoundScripts {
    /// The chains of the whole corpus, or of a sample of a large one. If the scenario is named, the sample is of the
    /// paragraphs that name it.
    fn extract(
        &mut self,
        context: &Context,
        mut corpus: Corpus,
        reading: &Reading,
        documents: u64,
        settings: &Settings,
    ) -> Result<Stored<Chains>, Error> {
        let mut bytes = reading.text_bytes();
        let is_stories = bytes / documents.max(1) < LONG_DOCUMENT_BYTES;
        let most = if is_stories { MOST_STORY_BYTES } else { MOST_LONG_DOCUMENT_BYTES };
        let mut selection = None;
        if let (Scenarios::About(text), true) = (&settings.scripts.scenarios, bytes > most && reading.raw_bytes.of > 0)
        {
            let mut mentioning = Mentioning { query: Query::new(text), counted_bytes: Some(AtomicU64::new(0)) };
            corpus.fold(context, Pass { prefilter: Some(&mentioning), ..corpus.pass("searching") }, || Unseen)?;
            bytes = bytes.saturating_sub(reading.raw_bytes.of)
                + mentioning.counted_bytes.take().map_or(0, AtomicU64::into_inner);
            self.notes.push(format!(
                "In so large a corpus, only the paragraphs that mention {text:?} were read for scripts."
            ));
            selection = Some(mentioning);
        }
        if bytes > most {
            let share = most as f64 / bytes as f64;
            corpus.sample(share);
            self.notes.push(format!(
                "Scripts are learned from {:.1}% of this text, drawn from all over it; `errand chains` reads it all.",
                100.0 * share
            ));
        }
        let prefilter = selection.as_ref().map(|selection| selection as &dyn Selection);
        let mut chains = chains::extract_selected(context, &corpus, settings.chains.clone(), prefilter)?;
        if selection.is_some() && !is_stories {
            chains.value.stories.iter_mut().for_each(|story| story.narrative.is_excerpt = true);
        }
        Ok(chains)
    }

    /// Drops every quoted sentence, every field and every file's name. A document is then called by its number.
    pub(super) fn remove_text(&mut self) {
        let mut numbers = BTreeMap::new();
        for (number, story) in (1_u64..).zip(self.chains.iter_mut().flat_map(|chains| &mut chains.value.stories)) {
            numbers.entry(std::mem::replace(&mut story.id, number.to_string())).or_insert(number);
            story.file.clear();
            story.fields.clear();
            story.sentences.clear();
            story.narrative = Narrative::default();
        }
        if let Some(model) = &mut self.model {
            model.value.scripts.remove_text(|document| numbers.get(document).map(u64::to_string).unwrap_or_default());
        }
    }

    pub(super) fn write(&self, folder: &mut Folder) -> Result<(), Error> {
        if let Some(chains) = &self.chains {
            folder.artifact("chains.errand", chains)?;
        }
        if let Some(model) = &self.model {
            let (scripts, readings) = (&model.value.scripts.scripts, &model.value.scripts.readings);
            folder.artifact("script.errand", model)?;
            folder.write("tables/script.tsv", |out| Sheet::of_scripts(scripts).write_table('\t', out))?;
            folder.write("script.dot", |out| Graph::of_scripts(scripts).write_dot(out))?;
            folder.rows("tables/scenarios.jsonl", scripts::scenario_rows(scripts))?;
            folder.rows("tables/steps.jsonl", scripts::step_rows(scripts))?;
            folder.rows("tables/stories.jsonl", scripts::story_rows(scripts, readings))?;
            folder.rows("tables/mentions.jsonl", scripts::mention_rows(scripts, readings))?;
        }
        Ok(())
    }

    pub(super) fn show(&self, page: &mut Page) {
        page.scenario_notes.extend_from_slice(&self.notes);
        page.scenario_counts = self.funnel.clone();
        if let Some(model) = &self.model {
            crate::page::add_scripts(page, &model.value.scripts);
        }
    }
}
