//! The reading of a file whose kind is not known beforehand.

use std::collections::BTreeMap;
use std::path::Path;

use errand_artifacts::{
    Artifact, Chains, Envelope, EnvelopeError, Goals, Kind, Pairs, Profile, Provenance, Scripts, Shard, Step, Stored,
};
use errand_formats::{nachos, tables};
use errand_narrative_chains::NachosModel;
use errand_source::{Source, Text};
use serde::Serialize;

use crate::corpus::bad_artifact;
use crate::scripts::ScriptModel;
use crate::{Context, Error, Opened};

/// An artifact of any kind, or its text form.
#[derive(Clone, Debug)]
pub struct Loaded {
    /// Its kind.
    pub kind: Kind,
    /// Its format version; a text form has none.
    pub version: Option<u16>,
    /// How it was made.
    pub provenance: Provenance,
    /// What it holds.
    pub content: Content,
}

/// What `errand inspect` says of a file.
#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    /// The name of its kind.
    pub kind: String,
    /// Its format version; a text form has none.
    pub format_version: Option<u16>,
    /// How many it holds of each thing.
    pub sizes: BTreeMap<&'static str, usize>,
    /// The digest of its inputs; a text form has none.
    pub inputs: Option<String>,
    /// The part of the corpus that it covers, if not the whole.
    pub shard: Option<Shard>,
    /// The settings that it was made with.
    pub settings: BTreeMap<String, String>,
    /// What each step kept.
    pub steps: Vec<Step>,
}

/// What can be shown of an artifact: a profile's filtered matrix, a NaChos model's training chains.
#[derive(Clone, Debug)]
pub enum Content {
    /// Counts of activities at locations.
    Pairs(Pairs),
    /// Ranked activities.
    Goals(Goals),
    /// Event chains.
    Chains(Chains),
    /// Scripts.
    Script(Scripts),
}

impl Loaded {
    /// Reads the file at `path`.
    pub fn read(context: &Context, path: &Path) -> Result<Self, Error> {
        let source = Source::new(path);
        match context.open(&source)? {
            Opened::Artifact(bytes) => Ok(Self::of_artifact(&bytes).map_err(|error| bad_artifact(&source, error))?),
            Opened::Text(mut text) => {
                let (kind, content) = of_text(&mut text)?;
                text.replaced().inspect(|replaced| context.warn(replaced.to_string()));
                Ok(Self { kind, version: None, provenance: Provenance::default(), content })
            }
        }
    }

    /// What it is, how large, and how it was made.
    pub fn summary(&self) -> Summary {
        let Provenance { settings, inputs, shard, funnel } = self.provenance.clone();
        Summary {
            kind: self.kind.to_string(),
            format_version: self.version,
            sizes: self.content.sizes().into_iter().collect(),
            inputs: self.version.map(|_| format!("{inputs:032x}")),
            shard,
            settings,
            steps: funnel.steps,
        }
    }

    pub(crate) fn of_artifact(bytes: &[u8]) -> Result<Self, EnvelopeError> {
        fn body<T: Artifact>(bytes: &[u8]) -> Result<T, EnvelopeError> {
            Ok(Stored::from_bytes(bytes)?.value)
        }
        let Envelope { kind, version, provenance, .. } = Envelope::open(bytes)?;
        let content = match kind {
            Kind::Pairs => Content::Pairs(body(bytes)?),
            Kind::Profile => Content::Pairs(body::<Profile>(bytes)?.kept),
            Kind::Goals => Content::Goals(body(bytes)?),
            Kind::Chains => Content::Chains(body(bytes)?),
            Kind::Script => Content::Script(body::<ScriptModel>(bytes)?.scripts),
            Kind::Nachos => Content::Chains(body::<NachosModel>(bytes)?.chains),
        };
        Ok(Self { kind, version: Some(version), provenance, content })
    }
}

fn of_text(text: &mut Text) -> Result<(Kind, Content), Error> {
    let name = text.name().clone();
    let head = text.peek(errand_source::SNIFFED_BYTES)?;
    if nachos::looks_like_chains(head) {
        return Ok((Kind::Chains, Content::Chains(nachos::read_chains(text)?)));
    }
    match tables::kind_of(head) {
        Some(Kind::Goals) => Ok((Kind::Goals, Content::Goals(tables::read_goals(text, errand_lexicon::LEMMATISER)?))),
        Some(_) => Ok((Kind::Pairs, Content::Pairs(tables::read_pairs(text, errand_lexicon::LEMMATISER)?))),
        None => Err(Error::UnknownKind(name)),
    }
}

impl Content {
    fn sizes(&self) -> Vec<(&'static str, usize)> {
        match self {
            Self::Pairs(Pairs { locations, activities, pairs, .. }) => {
                vec![("locations", locations.len()), ("activities", activities.len()), ("pairs", pairs.len())]
            }
            Self::Goals(goals) => {
                vec![("places", goals.names().len()), ("answers", goals.places().map(|place| place.ranked.len()).sum())]
            }
            Self::Chains(Chains { stories, events, .. }) => {
                let chains = || stories.iter().flat_map(|story| &story.chains);
                let occurrences = chains().map(|chain| chain.events.len()).sum();
                let (documents, types) = (stories.len(), events.len());
                vec![("documents", documents), ("chains", chains().count()), ("events", occurrences), ("types", types)]
            }
            Self::Script(Scripts { scripts, .. }) => vec![
                ("scenarios", scripts.len()),
                ("participants", scripts.iter().map(|script| script.roles.len()).sum()),
                ("steps", scripts.iter().map(|script| script.steps.len()).sum()),
                ("links", scripts.iter().map(|script| script.links.len()).sum()),
            ],
        }
    }
}
