//! The layout of a script in format version 1, which had one for the whole corpus and a step for each participant.

use serde::Deserialize;

use super::{Role, Script, ScriptEvidence, ScriptLink, ScriptStep, Scripts};

/// The one script that format version 1 stored.
#[derive(Debug, Deserialize)]
pub struct ScriptVersion1 {
    stories: u32,
    participants: Vec<Participant>,
    steps: Vec<Step>,
    links: Vec<Link>,
}

#[derive(Debug, Deserialize)]
struct Participant {
    name: String,
    stories: u32,
}

#[derive(Debug, Deserialize)]
struct Step {
    participant: u32,
    event: String,
    /// The event in words, with `_` for the participant unless it is the subject.
    label: String,
    stories: u32,
    position: f32,
    objects: Vec<(String, u32)>,
    evidence: Vec<Evidence>,
}

#[derive(Debug, Deserialize)]
struct Evidence {
    file: String,
    line: u64,
    text: String,
}

#[derive(Debug, Deserialize)]
struct Link {
    from: u32,
    to: u32,
    agree: u32,
    disagree: u32,
}

impl From<ScriptVersion1> for Scripts {
    fn from(ScriptVersion1 { stories, participants, steps, links }: ScriptVersion1) -> Self {
        let role = |Participant { name, stories }| Role { name, stories, wordings: Vec::new() };
        let roles: Vec<Role> = participants.into_iter().map(role).collect();
        let link = |Link { from, to, agree, disagree }| ScriptLink { from, to, agree, disagree };
        let script = Script {
            name: "all stories".into(),
            stories,
            steps: steps.into_iter().map(|old| step(old, &roles, stories)).collect(),
            links: links.into_iter().map(link).collect(),
            roles,
            ..Script::default()
        };
        Self { scripts: vec![script], stories, ..Self::default() }
    }
}

fn step(old: Step, roles: &[Role], stories: u32) -> ScriptStep {
    let role = roles.get(old.participant as usize).map_or("", |role| &role.name);
    let evidence = |Evidence { file, line, text }| ScriptEvidence { file, line, text };
    ScriptStep {
        sentence: if old.label.contains('_') { old.label.replace('_', role) } else { format!("{role}: {}", old.label) },
        label: old.label,
        role: Some(old.participant),
        event: old.event,
        stories: old.stories,
        optional: old.stories < stories.div_ceil(2),
        position: old.position,
        objects: old.objects,
        evidence: old.evidence.into_iter().map(evidence).collect(),
        ..ScriptStep::default()
    }
}
