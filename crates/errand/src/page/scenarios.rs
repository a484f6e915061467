//! Scripts as the scenarios of a report, and as figures.

use errand_artifacts::{Script, ScriptEvidence, ScriptStep};
use errand_report::{Page, Quote, Role, Scenario, Sentence, Step};

/// `script` as one self-contained SVG document. The report saves the same.
pub fn script_svg(script: &Script) -> String {
    errand_report::svg(&[scenario("all stories", script)])
}

/// `script` as a LaTeX `longtable`.
pub fn script_latex(script: &Script) -> String {
    errand_report::latex(&[scenario("all stories", script)])
}

/// Puts `script` on `page` as the scenario `name`.
pub fn add_scripts(page: &mut Page, name: &str, script: &Script) {
    page.scenarios.push(scenario(name, script));
}

fn scenario(name: &str, script: &Script) -> Scenario {
    let roles =
        script.participants.iter().map(|who| Role { name: who.name.clone(), stories: who.stories, wordings: vec![] });
    Scenario {
        name: name.into(),
        stories: script.stories,
        roles: roles.collect(),
        steps: script.steps.iter().map(|it| step(script, it)).collect(),
        links: script.links.clone(),
        ..Scenario::default()
    }
}

fn step(script: &Script, step: &ScriptStep) -> Step {
    let role = &script.participants[step.participant as usize].name;
    let sentence =
        if step.label.contains('_') { step.label.replace('_', role) } else { format!("{role}: {}", step.label) };
    Step {
        sentence,
        role: Some(step.participant),
        stories: step.stories,
        optional: step.stories < script.stories.div_ceil(2),
        wordings: Vec::new(),
        quotes: step.evidence.iter().map(quote).collect(),
    }
}

fn quote(ScriptEvidence { file, line, text }: &ScriptEvidence) -> Quote {
    Quote {
        sentence: Sentence { line: *line, text: text.clone(), marks: Vec::new() },
        source: file.clone(),
        story: None,
    }
}
