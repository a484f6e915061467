//! Script models from their files.

use std::path::Path;

use errand_artifacts::{Chains, Envelope, Kind, Scripts, Stored};
use errand_formats::nachos;
use errand_scripts::ScriptModel;
use errand_scripts::cloze::Ranker;
use errand_source::Source;

use super::{Settings, find, train_ranker};
use crate::corpus::decode;
use crate::{Context, Error, Opened, load};

enum ModelOrChains {
    Model(Box<ScriptModel>),
    Chains(Chains),
}

/// The scripts in the model at `path`, or those that `settings` find in the chains there.
pub fn scripts(context: &Context, path: &Path, settings: &Settings) -> Result<Scripts, Error> {
    match open(context, path)? {
        ModelOrChains::Model(model) => Ok(model.scripts),
        ModelOrChains::Chains(chains) => find(context, &chains, settings),
    }
}

/// The ranker in the model at `path`, or one trained on the chains there.
pub fn ranker(context: &Context, path: &Path) -> Result<Ranker, Error> {
    match open(context, path)? {
        ModelOrChains::Model(model) => Ok(model.ranker),
        ModelOrChains::Chains(chains) => train_ranker(&chains, &[]),
    }
}

/// The model at `path`.
pub fn saved_model(path: &Path) -> Result<Stored<ScriptModel>, Error> {
    Ok(Stored::load(path)?)
}

fn open(context: &Context, path: &Path) -> Result<ModelOrChains, Error> {
    let source = Source::new(path);
    Ok(match context.open(&source)? {
        Opened::Artifact(bytes) if Envelope::open(&bytes).is_ok_and(|found| found.kind == Kind::Chains) => {
            ModelOrChains::Chains(load::whole(&source, decode(&source, &bytes)?)?.value)
        }
        Opened::Artifact(bytes) => ModelOrChains::Model(Box::new(decode(&source, &bytes)?.value)),
        Opened::Text(text) => ModelOrChains::Chains(context.decoded(*text, nachos::read_chains)?),
    })
}
