//! From a corpus to event chains.

use std::collections::BTreeMap;

pub use errand_artifacts::{ArgumentOfRow, EventRow};
use errand_artifacts::{Chains, ChainsBuilder, Document, Funnel, Reading, Stored};
pub use errand_extract::chains::{Events, Narrators, Settings, Subjects};
use errand_extract::chains::{funnel, story_with};

use crate::corpus::{Position, Visitor};
use crate::{Context, Corpus, Error};

pub(crate) fn record(corpus: &Corpus, settings: &Settings) -> BTreeMap<String, String> {
    let mut record = BTreeMap::from([
        ("stage".into(), "chains".into()),
        ("resolver".into(), (!corpus.options().no_coref).to_string()),
        ("subjects".into(), format!("{:?}", settings.subjects)),
        ("narrators".into(), format!("{:?}", settings.narrators)),
        ("events".into(), format!("{:?}", settings.events)),
    ]);
    record.extend(crate::cast::record(&settings.aliases));
    record
}

/// The chains of every document of `corpus` that has any, in reading order.
pub fn extract(context: &Context, corpus: &Corpus, settings: Settings) -> Result<Stored<Chains>, Error> {
    extract_selected(context, corpus, settings, None)
}

/// The same, of only those parts of raw text that `prefilter` chooses.
pub(crate) fn extract_selected(
    context: &Context,
    corpus: &Corpus,
    settings: Settings,
    prefilter: Option<&dyn crate::corpus::Selection>,
) -> Result<Stored<Chains>, Error> {
    let provenance = corpus.provenance(context, corpus.options().shard, record(corpus, &settings))?;
    let pass = crate::corpus::Pass { prefilter, ..corpus.resolving_pass("finding chains") };
    let (parts, tally) =
        corpus.fold(context, pass, || Collector { settings: settings.clone(), ..Collector::default() })?;
    tally.conclude(context, corpus, true)?;
    let mut steps = Funnel::default();
    parts.iter().for_each(|part| steps.add(&part.steps));
    let chains = join(parts.into_iter().map(|part| part.builder.finish()));
    let provenance = tally.record(provenance, &steps);
    if provenance.shard.is_none() {
        check(&chains, &provenance.funnel.reading)?;
        let people = chains.stories.iter().flat_map(|story| &story.cast).map(|character| &character.name);
        crate::cast::warn_of_unused(context, &settings.aliases, people);
    }
    Ok(Stored::new(chains, provenance))
}

#[derive(Default)]
struct Collector {
    settings: Settings,
    builder: ChainsBuilder,
    steps: Funnel,
}

impl Visitor for Collector {
    fn document(&mut self, at: Position, document: &Document) {
        let mut story = story_with(document, &self.settings, &mut self.builder);
        self.steps.add(&funnel(document, &story));
        story.order = at.order.into();
        if !story.chains.is_empty() {
            self.builder.push(story);
        }
    }
}

/// The parts of one corpus as a whole, in reading order.
pub(crate) fn join(parts: impl IntoIterator<Item = Chains>) -> Chains {
    let mut builder = ChainsBuilder::default();
    parts.into_iter().for_each(|part| builder.append(part));
    let mut chains = builder.finish();
    chains.stories.sort_by_key(|story| story.order);
    chains
}

/// Refuses a corpus with no chain at all, from which nothing could be learned.
pub(crate) fn check(chains: &Chains, reading: &Reading) -> Result<(), Error> {
    if !chains.stories.is_empty() {
        Ok(())
    } else if reading.has_coreference() {
        Err(Error::NoChains)
    } else {
        Err(Error::NoCoreference)
    }
}
