//! A script as rows that read from top to bottom.
//!
//! Only the line between neighbouring steps is drawn. Every link is written beside its later step with its counts,
//! since a dozen crossing arrows can be neither followed nor printed.

use std::cmp::Reverse;

use errand_artifacts::ScriptLink;
use serde::Serialize;

use super::{Scenario, Step};
use crate::{counted, thousands};

/// The number of colours for roles, beside the protagonist's.
pub(super) const ROLE_COLOURS: usize = 5;

/// The number of steps that stand for a script in a list.
const GIST_STEPS: usize = 5;

/// A script, ready to be drawn.
#[derive(Debug, Serialize)]
pub(crate) struct Layout {
    /// The scenario's name as a heading.
    pub title: String,
    /// What the script rests on.
    pub subtitle: String,
    /// One row for each step.
    pub rows: Vec<StepRow>,
    /// Its commonest steps in order, without the protagonist's name.
    pub gist: Vec<String>,
    /// How to read the numbers.
    pub numbers_legend: String,
    /// How to read the circles and lines. It explains only those that occur.
    pub shapes_legend: String,
}

/// One step of a [`Layout`].
#[derive(Debug, Serialize)]
pub(crate) struct StepRow {
    /// The start of the step's sentence that names its role; empty if it starts otherwise.
    pub actor: String,
    /// The rest of the sentence.
    pub action: String,
    /// 0 for the protagonist, else from 1 to [`ROLE_COLOURS`].
    pub colour: usize,
    /// The number of stories that tell of it.
    pub stories: u32,
    /// Their share of the scenario's stories, from 0 to 1.
    pub share: f32,
    /// Whether most stories leave it out.
    pub optional: bool,
    /// How it is ordered against the step above it.
    pub join: Join,
    /// Its links to earlier steps in words, the nearest first.
    pub order: Vec<String>,
}

/// What the stories say of the order of two neighbouring steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Join {
    /// There is no step above.
    First,
    /// They usually come in this order.
    Linked,
    /// They come in either order.
    Either,
    /// Too few stories tell of both.
    Unsettled,
}

impl Layout {
    pub(crate) fn of(scenario: &Scenario) -> Self {
        let mut actors = vec![0];
        let mut rows = Vec::new();
        for (index, step) in (0..).zip(&scenario.steps) {
            // Colours go to roles in the order in which they first act, so that few are shared.
            let role = step.role.unwrap_or(0);
            let turn = actors.iter().position(|&actor| actor == role).unwrap_or_else(|| {
                actors.push(role);
                actors.len() - 1
            });
            let colour = if turn == 0 { 0 } else { 1 + (turn - 1) % ROLE_COLOURS };
            rows.push(row(scenario, index, step, colour));
        }
        let stories = counted(scenario.stories, "story", "stories");
        let subtitle = match rows.len() {
            0 => format!("No event recurs often enough in its {stories} to make a script."),
            1 => format!("One step, from {stories}."),
            steps => format!("{steps} steps in their usual order, from {stories}."),
        };
        Self {
            title: capitalised(&scenario.name),
            subtitle,
            gist: gist(&rows),
            numbers_legend: numbers_legend(scenario),
            shapes_legend: shapes_legend(&rows),
            rows,
        }
    }
}

fn row(scenario: &Scenario, index: u32, step: &Step, colour: usize) -> StepRow {
    let role = step.role.and_then(|role| scenario.roles.get(role as usize)).map_or("", |role| &role.name);
    let (actor, action) = match step.sentence.strip_prefix(role) {
        Some(action) if action.starts_with([' ', ':']) => (role, action),
        _ => ("", step.sentence.as_str()),
    };
    let mut links: Vec<&ScriptLink> = scenario.links.iter().filter(|link| link.to == index).collect();
    links.sort_by_key(|link| Reverse(link.from));
    let from_above = |link: &ScriptLink| link.to == index && Some(link.from) == index.checked_sub(1);
    let either = scenario.either_order.iter().find(|link| from_above(link));
    let join = if index == 0 {
        Join::First
    } else if links.iter().any(|link| from_above(link)) {
        Join::Linked
    } else if either.is_some() {
        Join::Either
    } else {
        Join::Unsettled
    };
    StepRow {
        actor: actor.into(),
        action: action.into(),
        colour,
        stories: step.stories,
        share: (step.stories as f32 / scenario.stories.max(1) as f32).min(1.0),
        optional: step.optional,
        join,
        order: either.map(either_in_words).into_iter().chain(links.into_iter().map(link_in_words)).collect(),
    }
}

fn gist(rows: &[StepRow]) -> Vec<String> {
    let mut commonest: Vec<usize> = (0..rows.len()).collect();
    commonest.sort_by_key(|&index| Reverse(rows[index].stories));
    commonest.truncate(GIST_STEPS);
    commonest.sort_unstable();
    let words = |row: &StepRow| match row.colour {
        0 => row.action.trim_start_matches([' ', ':']).to_owned(),
        _ => format!("{}{}", row.actor, row.action),
    };
    commonest.into_iter().map(|index| words(&rows[index])).collect()
}

/// The number of stories that order the two steps of `link`.
fn both(link: &ScriptLink) -> u64 {
    u64::from(link.agree) + u64::from(link.disagree)
}

fn link_in_words(link: &ScriptLink) -> String {
    format!("after step {} in {} of {}", u64::from(link.from) + 1, thousands(link.agree), thousands(both(link)))
}

fn either_in_words(link: &ScriptLink) -> String {
    let (after, before) = (thousands(link.agree), thousands(link.disagree));
    format!("after step {} in {after}, before it in {before}", u64::from(link.from) + 1)
}

fn numbers_legend(scenario: &Scenario) -> String {
    let mut legend = String::from("“Stories” counts those that tell of a step.");
    if let Some(link) = scenario.links.iter().min_by_key(|link| (link.to, Reverse(link.from))) {
        legend += &format!(
            " “{}” means that of the {} with both steps, this order is found in {}.",
            capitalised(&link_in_words(link)),
            counted(both(link), "story", "stories"),
            thousands(link.agree)
        );
    }
    legend
}

fn shapes_legend(rows: &[StepRow]) -> String {
    let has = |join| rows.iter().any(|row| row.join == join);
    let sentences = [
        (rows.iter().any(|row| row.optional), "An open circle is an optional step, told in under half of the stories."),
        (has(Join::Either), "A double line joins steps that come in either order."),
        (has(Join::Unsettled), "A dotted line joins steps whose order the stories do not settle."),
    ];
    let needed: Vec<&str> = sentences.into_iter().filter(|(occurs, _)| *occurs).map(|(_, text)| text).collect();
    needed.join(" ")
}

fn capitalised(text: &str) -> String {
    let mut rest = text.chars();
    rest.next().into_iter().flat_map(char::to_uppercase).chain(rest).collect()
}
