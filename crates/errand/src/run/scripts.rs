//! The half of a run that goes from stories to scripts.

use errand_artifacts::{Chains, Funnel, Shard, Stored};
use errand_formats::export::{Graph, Sheet};
use errand_report::{Page, Table};
use errand_scripts::ScriptModel;
use serde::Serialize;

use super::{Folder, Settings};
use crate::corpus::Size;
use crate::{Context, Corpus, Error, chains, scripts};

/// Scripts are learned from about this much text at most. Pairs skip most of the parsing and chains cannot.
const SCRIPT_BYTES: u64 = 16 << 20;

/// Every file that this half can write.
pub(super) const FILES: &[&str] = &[
    "chains.errand",
    "script.errand",
    "script.dot",
    "tables/script.tsv",
    "tables/cloze-scores.md",
    "tables/cloze-scores.csv",
    "tables/cloze-scores.tex",
];

/// How a run learns and scores scripts.
#[derive(Clone, Debug, Default)]
pub struct ScriptSettings {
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

pub(super) fn find(
    context: &Context,
    mut corpus: Corpus,
    size: Size,
    documents: u64,
    settings: &Settings,
    title: &str,
) -> Result<FoundScripts, Error> {
    let mut found = FoundScripts::default();
    if size.raw_bytes == 0 && size.sentences < documents + documents / 4 {
        found.notes.push(format!(
            "No script was learned, because these documents are single sentences ({} in {documents} documents). A \
             script is learned from what one person does across a story, so it needs whole stories, one a file \
             or between document marks.",
            size.sentences
        ));
        return Ok(found);
    }
    let parts = u32::try_from(size.text_bytes() / SCRIPT_BYTES).unwrap_or(u32::MAX);
    if parts > 1 {
        corpus.restrict(Shard { index: 1, count: parts });
        found.notes.push(format!("Scripts are learned from 1/{parts} of this corpus; `errand chains` reads it all."));
    }
    // The corpus's faults were reported when it was first read.
    let mut chains = match chains::extract(&context.without_warnings(), &corpus, settings.chains.clone()) {
        Err(error @ (Error::NoChains | Error::NoCoreference)) => {
            found.notes.push(format!("No script was learned: {error}."));
            return Ok(found);
        }
        chains => chains?,
    };
    if let Some(part) = chains.provenance.shard.take() {
        chains.provenance.settings.insert("part of the corpus".into(), part.to_string());
    }
    found.funnel = chains.provenance.funnel.clone();
    match scripts::learn(&chains, &[]) {
        Ok(model) => {
            match crate::cloze::evaluate(context, &chains.value, &settings.scripts.cloze, title) {
                Ok(evaluation) => found.scores = Some(evaluation.table()),
                Err(error) => found.notes.push(format!("The script model was not scored: {error}.")),
            }
            found.funnel = model.provenance.funnel.clone();
            found.model = Some(model);
        }
        Err(error) => found.notes.push(format!("No script was learned: {error}.")),
    }
    found.chains = Some(chains);
    Ok(found)
}

impl FoundScripts {
    /// Drops every quoted sentence and every file's name. A document is then called by its number.
    pub(super) fn remove_text(&mut self) {
        for (number, story) in self.chains.iter_mut().flat_map(|chains| &mut chains.value.stories).enumerate() {
            story.id = (number + 1).to_string();
            story.file.clear();
            story.sentences.clear();
        }
        for step in self.model.iter_mut().flat_map(|model| &mut model.value.script.steps) {
            step.evidence.clear();
        }
    }

    pub(super) fn write(&self, folder: &mut Folder) -> Result<(), Error> {
        if let Some(chains) = &self.chains {
            folder.artifact("chains.errand", chains)?;
        }
        if let Some(model) = &self.model {
            let script = &model.value.script;
            folder.artifact("script.errand", model)?;
            folder.write("tables/script.tsv", |out| Sheet::of_script(script).write_table('\t', out))?;
            folder.write("script.dot", |out| Graph::of_script(script).write_dot(out))?;
        }
        Ok(())
    }

    pub(super) fn show(&self, page: &mut Page) {
        page.scenario_notes.extend_from_slice(&self.notes);
        page.scenario_counts = self.funnel.clone();
        if let Some(model) = &self.model {
            crate::page::add_scripts(page, "all stories", &model.value.script);
        }
    }
}
