//! `errand inspect`, and the reading of a file whose kind is not known beforehand.

use std::fmt::Write as _;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail};
use errand::Opened;
use errand::scripts::ScriptModel;
use errand_artifacts::{Artifact, Chains, Envelope, Goals, Kind, Pairs, Profile, Provenance, Script, Stored};
use errand_formats::{nachos, tables};
use errand_narrative_chains::NachosModel;
use errand_source::{Source, Text};
use serde_json::json;

use crate::ui::Ui;

/// Say what an artifact is, how large it is and how it was made
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  errand inspect blogs.pairs\n  errand inspect blogs.goals --json")]
pub struct Args {
    /// An artifact or its text form
    file: PathBuf,
}

pub fn run(args: Args, ui: &Ui) -> Result<()> {
    let Loaded { kind, version, provenance, content } = Loaded::read(&args.file, ui)?;
    let Provenance { settings, inputs, shard, funnel } = provenance;
    let (sizes, inputs) = (content.sizes(), version.map(|_| format!("{inputs:032x}")));
    if ui.json {
        let sizes: serde_json::Map<_, _> = sizes.iter().map(|&(what, size)| (what.into(), size.into())).collect();
        return ui.print_json(&json!({
            "kind": kind.to_string(), "format_version": version, "sizes": sizes, "inputs": inputs,
            "shard": shard, "settings": settings, "steps": funnel.steps,
        }));
    }
    let mut text = match version {
        Some(version) => format!("{kind} artifact of format version {version}, from `{}`\n", kind.made_by()),
        None => format!("{kind} as text, which has no record of how it was made\n"),
    };
    sizes.iter().try_for_each(|(what, size)| writeln!(text, "{size:>11} {what}"))?;
    inputs.iter().try_for_each(|inputs| writeln!(text, "digest of the inputs: {inputs}"))?;
    shard.iter().try_for_each(|shard| writeln!(text, "shard: {shard}"))?;
    let settings: String = settings.iter().map(|(name, value)| format!("  {name} = {value}\n")).collect();
    for (heading, lines) in [("settings", settings), ("steps", funnel.to_string())] {
        if !lines.is_empty() {
            write!(text, "{heading}:\n{lines}")?;
        }
    }
    ui.print(text)
}

/// An artifact of any kind, or its text form.
pub(super) struct Loaded {
    pub kind: Kind,
    /// The format version; a text form has none.
    version: Option<u16>,
    pub provenance: Provenance,
    pub content: Content,
}

/// What can be shown of an artifact: a profile's filtered matrix, a NaChos model's training chains.
pub(super) enum Content {
    Pairs(Pairs),
    Goals(Goals),
    Chains(Chains),
    Script(Script),
}

impl Loaded {
    pub fn read(path: &Path, ui: &Ui) -> Result<Self> {
        let source = Source::new(path);
        match ui.context.open(&source)? {
            Opened::Artifact(bytes) => Self::of_artifact(&bytes).with_context(|| source.name().clone()),
            Opened::Text(mut text) => {
                let (kind, content) = of_text(&mut text)?;
                text.replaced().inspect(|replaced| ui.context.warn(replaced.to_string()));
                Ok(Self { kind, version: None, provenance: Provenance::default(), content })
            }
        }
    }

    fn of_artifact(bytes: &[u8]) -> Result<Self> {
        fn body<T: Artifact>(bytes: &[u8]) -> Result<T> {
            Ok(Stored::from_bytes(bytes)?.value)
        }
        let Envelope { kind, version, provenance, .. } = Envelope::open(bytes)?;
        let content = match kind {
            Kind::Pairs => Content::Pairs(body(bytes)?),
            Kind::Profile => Content::Pairs(body::<Profile>(bytes)?.kept),
            Kind::Goals => Content::Goals(body(bytes)?),
            Kind::Chains => Content::Chains(body(bytes)?),
            Kind::Script => Content::Script(body::<ScriptModel>(bytes)?.script),
            Kind::Nachos => Content::Chains(body::<NachosModel>(bytes)?.chains),
        };
        Ok(Self { kind, version: Some(version), provenance, content })
    }
}

fn of_text(text: &mut Text) -> Result<(Kind, Content)> {
    let name = text.name().clone();
    let head = text.peek(errand_source::SNIFFED_BYTES)?;
    if nachos::looks_like_chains(head) {
        return Ok((Kind::Chains, Content::Chains(nachos::read_chains(text)?)));
    }
    match tables::kind_of(head) {
        Some(Kind::Goals) => Ok((Kind::Goals, Content::Goals(tables::read_goals(text)?))),
        Some(_) => Ok((Kind::Pairs, Content::Pairs(tables::read_pairs(text)?))),
        None => bail!(
            "{name}: this is not an intact errand artifact, a chain file or a table of locations and activities; \
             give a file that an errand command wrote"
        ),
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
            Self::Script(Script { participants, steps, links, .. }) => {
                vec![("participants", participants.len()), ("steps", steps.len()), ("links", links.len())]
            }
        }
    }
}
