//! Scripts as the scenarios and stories of a report, and as figures.

use std::collections::HashMap;

use errand_artifacts::{MentionOf, Script, ScriptEvidence, ScriptMention, ScriptStep, Scripts, StoryReading};
use errand_report::{Mark, Marked, Page, Quote, Role, Scenario, Sentence, Step, Story, thousands};

/// `script` as one self-contained SVG document. The report and `errand export` save the same.
pub fn script_svg(script: &Script) -> String {
    errand_report::svg(&[scenario(script)])
}

/// Puts the scenarios of `scripts` on `page` after those that it has, with their stories. Copies are left out.
pub fn add_scripts(page: &mut Page, scripts: &Scripts) {
    let first_scenario = page.scenarios.len() as u32;
    let first_number = page.stories.last().map_or(1, |story| story.number + 1);
    page.scenarios.extend(scripts.scripts.iter().map(scenario));
    let placed: u32 = scripts.scripts.iter().map(|script| script.stories).sum();
    page.stories_without_scenario += scripts.stories.saturating_sub(placed);

    let mut passages: HashMap<&str, u32> = HashMap::new();
    for (number, reading) in (first_number..).zip(&scripts.readings).filter(|(_, reading)| !reading.is_copy) {
        let passage = passages.entry(&reading.document).or_default();
        *passage += 1;
        page.stories.push(Story {
            number,
            name: format!("{}, passage {}", document_name(&reading.document), thousands(*passage)),
            document: reading.document.clone(),
            file: reading.file.clone(),
            fields: reading.fields.clone().into_iter().collect(),
            scenario: first_scenario + reading.script,
            typicality: reading.typicality,
            sentences: sentences(reading),
            unsaid: reading.unsaid.clone(),
        });
    }
    for story in page.stories.iter_mut().filter(|story| passages.get(story.document.as_str()) == Some(&1)) {
        story.name = document_name(&story.document);
    }
}

/// A document's name, with a noun before it if it is a bare number, as a row's is.
fn document_name(document: &str) -> String {
    if document.bytes().all(|byte| byte.is_ascii_digit()) { format!("Document {document}") } else { document.into() }
}

/// `script` as it is drawn.
pub(crate) fn scenario(script: &Script) -> Scenario {
    let role = |it: &errand_artifacts::Role| Role {
        name: it.name.clone(),
        stories: it.stories,
        wordings: it.wordings.clone(),
    };
    Scenario {
        name: script.name.clone(),
        stories: script.stories,
        keywords: script.keywords.clone(),
        places: script.places.clone(),
        roles: script.roles.iter().map(role).collect(),
        steps: script.steps.iter().map(step).collect(),
        links: script.links.clone(),
        either_order: script.either_order.clone(),
    }
}

fn step(step: &ScriptStep) -> Step {
    Step {
        sentence: step.sentence.clone(),
        role: step.role,
        stories: step.stories,
        optional: step.optional,
        wordings: step.wordings.clone(),
        quotes: step.evidence.iter().map(quote).collect(),
    }
}

fn quote(ScriptEvidence { file, line, text }: &ScriptEvidence) -> Quote {
    let sentence = Sentence { line: *line, text: text.clone(), marks: Vec::new() };
    Quote { sentence, source: file.clone(), story: None }
}

fn sentences(reading: &StoryReading) -> Vec<Sentence> {
    let bare = reading.sentences.iter().map(|it| Sentence { line: it.line, text: it.text.clone(), marks: Vec::new() });
    let mut sentences: Vec<Sentence> = bare.collect();
    for ScriptMention { of, sentence, bytes, .. } in &reading.mentions {
        let what = match *of {
            MentionOf::Step(step) => Marked::Step(step),
            MentionOf::Role(role) => Marked::Role(role),
        };
        if let Some(sentence) = sentences.get_mut(*sentence as usize) {
            sentence.marks.push(Mark { bytes: bytes.start as usize..bytes.end as usize, what });
        }
    }
    sentences
}
