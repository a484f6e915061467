//! Script models from their files.

use std::path::Path;

use errand_artifacts::{Chains, Envelope, Kind, Provenance, Script, Stored};
use errand_formats::nachos;
use errand_narrative_chains::Corpus;
use errand_scripts::cloze::Ranker;
use errand_scripts::{ScriptModel, induce};
use errand_source::Source;

use super::learn;
use crate::corpus::decode;
use crate::{Context, Error, Opened, load};

/// The script in the model at `path`, or that of the chains there.
pub fn script(context: &Context, path: &Path) -> Result<Script, Error> {
    model_or_chains(context, path, |model| model.script, |chains| Ok(induce(&Corpus::new(&chains.value))))
}

/// The ranker in the model at `path`, or one trained on the chains there.
pub fn ranker(context: &Context, path: &Path) -> Result<Ranker, Error> {
    model_or_chains(context, path, |model| model.ranker, |chains| Ok(learn(&chains, &[])?.value.ranker))
}

fn model_or_chains<T>(
    context: &Context,
    path: &Path,
    of_model: impl FnOnce(ScriptModel) -> T,
    of_chains: impl FnOnce(Stored<Chains>) -> Result<T, Error>,
) -> Result<T, Error> {
    let source = Source::new(path);
    of_chains(match context.open(&source)? {
        Opened::Artifact(bytes) => match decode(&source, &bytes) {
            Err(_) if Envelope::open(&bytes).is_ok_and(|found| found.kind == Kind::Chains) => chains(&source, &bytes)?,
            model => return Ok(of_model(model?.value)),
        },
        Opened::Text(text) => Stored::new(context.decoded(*text, nachos::read_chains)?, Provenance::default()),
    })
}

fn chains(source: &Source, bytes: &[u8]) -> Result<Stored<Chains>, crate::Error> {
    load::whole(source, decode(source, bytes)?)
}
