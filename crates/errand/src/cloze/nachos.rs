//! NaChos, the paper's program, on its own files. Like NaChos, it takes stories as they come, copies included.

use std::path::Path;

use errand_artifacts::{ClozeTest, Stored};
use errand_formats::nachos::{read_cloze, read_list};
use errand_narrative_chains::NachosModel;
use errand_narrative_chains::paper::Settings;

use crate::{Context, Error, load};

/// The model of the chain files that `file_list` names. `subjects_and_objects` is NaChos's `-so`.
pub fn nachos_model(
    context: &Context,
    file_list: &Path,
    settings: Settings,
    subjects_and_objects: bool,
) -> Result<Stored<NachosModel>, Error> {
    let Stored { value: chains, mut provenance } = load::chains(context, &context.text(file_list, read_list)?)?;
    provenance.settings.insert("model".into(), settings.to_string());
    provenance.funnel.count("documents", chains.stories.len() as u64);
    provenance.funnel.count("event types", chains.events.len() as u64);
    Ok(Stored::new(NachosModel { chains, settings, subjects_and_objects }, provenance))
}

/// The tests in a NaChos cloze file, for [`NachosModel::evaluate`].
pub fn nachos_tests(context: &Context, cloze_file: &Path) -> Result<Vec<ClozeTest>, Error> {
    Ok(context.text(cloze_file, read_cloze)?)
}
