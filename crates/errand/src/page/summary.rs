//! What a run found, in about ten lines.

use std::fmt;

use errand_artifacts::Funnel;
use errand_report::{Page, Place, Scenario, counted};
use serde::Serialize;

/// The number of scenarios, and of places, that are named.
const NAMED: usize = 3;

/// The number of reasons named for a place.
const REASONS: usize = 3;

/// The characters in a line of a list, beyond which its last items are left out.
const LINE_LENGTH: usize = 100;

/// The main findings of a run. As text it is about ten lines, without the counts.
#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    /// The number of documents read.
    pub documents: u64,
    /// The number of scenarios found.
    pub scenarios: u64,
    /// The number of stories that have a scenario.
    pub stories: u64,
    /// The number of stories that fit none.
    pub stories_without_scenario: u32,
    /// The scenarios with the most stories.
    pub main_scenarios: Vec<ScenarioInBrief>,
    /// The number of places found.
    pub places: u64,
    /// The places for which the text most often gives a reason for going.
    pub main_places: Vec<PlaceInBrief>,
    /// What a reader must know, such as why a result is missing.
    pub notes: Vec<String>,
    /// What each step towards the scenarios kept.
    pub scenario_counts: Funnel,
    /// What each step towards the places kept.
    pub place_counts: Funnel,
}

/// A scenario in one line.
#[derive(Clone, Debug, Serialize)]
pub struct ScenarioInBrief {
    /// Its name.
    pub name: String,
    /// The number of its stories.
    pub stories: u32,
    /// Its commonest steps, in order.
    pub steps: Vec<String>,
}

/// A place in one line.
#[derive(Clone, Debug, Serialize)]
pub struct PlaceInBrief {
    /// Its name.
    pub name: String,
    /// The number of times that the text gives a reason for going there.
    pub reasons_given: u64,
    /// The commonest of those reasons.
    pub reasons: Vec<String>,
}

impl Summary {
    /// The summary of `page`, which was made from this many `documents`.
    pub(crate) fn of(page: &Page, documents: u64) -> Self {
        let scenario = |it: &Scenario| ScenarioInBrief { name: it.name.clone(), stories: it.stories, steps: it.gist() };
        let place = |it: &Place| PlaceInBrief {
            name: it.name.clone(),
            reasons_given: it.stated,
            reasons: it.purposes.iter().take(REASONS).map(|answer| answer.activity.clone()).collect(),
        };
        Self {
            documents,
            scenarios: page.scenarios.len() as u64,
            stories: page.scenarios.iter().map(|it| u64::from(it.stories)).sum(),
            stories_without_scenario: page.stories_without_scenario,
            main_scenarios: page.scenarios.iter().take(NAMED).map(scenario).collect(),
            places: page.places.len() as u64,
            main_places: page.places.iter().filter(|it| it.stated > 0).take(NAMED).map(place).collect(),
            notes: page.scenario_notes.iter().chain(&page.place_notes).cloned().collect(),
            scenario_counts: page.scenario_counts.clone(),
            place_counts: page.place_counts.clone(),
        }
    }

    fn scenario_lines(&self) -> Vec<String> {
        if self.scenarios == 0 {
            return Vec::new();
        }
        let (scenarios, stories) =
            (counted(self.scenarios, "scenario", "scenarios"), counted(self.stories, "story", "stories"));
        let others = match self.stories_without_scenario {
            0 => String::new(),
            count => format!(" ({} none)", counted(count, "other fits", "others fit")),
        };
        let lead = if self.scenarios > NAMED as u64 { ". The most told:" } else { ":" };
        let line = |it: &ScenarioInBrief| item(&it.name, &counted(it.stories, "story", "stories"), &it.steps, " → ");
        let mut lines = vec![format!("Found {scenarios} in {stories}{others}{lead}")];
        lines.extend(self.main_scenarios.iter().map(line));
        lines
    }

    fn place_lines(&self) -> Vec<String> {
        let places = counted(self.places, "place", "places");
        let mut lines = if !self.main_places.is_empty() {
            vec![format!("Found {places}. Reasons for going are given most often for:")]
        } else if self.places > 0 {
            vec![format!("Found {places}, but no reason for going to any.")]
        } else {
            Vec::new()
        };
        let line = |it: &PlaceInBrief| item(&it.name, &counted(it.reasons_given, "time", "times"), &it.reasons, ", ");
        lines.extend(self.main_places.iter().map(line));
        lines
    }
}

/// One line of a list, with the first of `details` and as many more as fit.
fn item(name: &str, count: &str, details: &[String], separator: &str) -> String {
    let mut line = format!("  {name} ({count})");
    for (index, detail) in details.iter().enumerate() {
        let longer = format!("{line}{}{detail}", if index == 0 { ": " } else { separator });
        if index > 0 && longer.chars().count() > LINE_LENGTH {
            return line + " …";
        }
        line = longer;
    }
    line
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Read {}.", counted(self.documents, "document", "documents"))?;
        for line in self.scenario_lines().iter().chain(&self.place_lines()).chain(&self.notes) {
            // The corpus's words must not drive the terminal.
            writeln!(f, "{}", line.replace(char::is_control, " "))?;
        }
        Ok(())
    }
}
