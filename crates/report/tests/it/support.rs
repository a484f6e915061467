//! Made-up content.

use errand_artifacts::ScriptLink;
use errand_report::{Role, Scenario, Step};

pub fn link(from: u32, to: u32, agree: u32, disagree: u32) -> ScriptLink {
    ScriptLink { from, to, agree, disagree }
}

/// Four steps of 20 stories: a link, a pair in either order, and a step that follows an earlier one than its neighbour.
pub fn restaurant() -> Scenario {
    let role = |name: &str| Role { name: name.into(), stories: 20, wordings: Vec::new() };
    let step = |sentence: &str, role, stories| Step {
        sentence: sentence.into(),
        role: Some(role),
        stories,
        optional: stories < 10,
        ..Step::default()
    };
    Scenario {
        name: "eating out".into(),
        stories: 20,
        roles: vec![role("protagonist"), role("waiter")],
        steps: vec![
            step("protagonist orders", 0, 18),
            step("waiter brings food", 1, 15),
            step("waiter pours wine", 1, 8),
            step("protagonist pays", 0, 12),
        ],
        links: vec![link(0, 1, 13, 1), link(1, 3, 9, 0)],
        either_order: vec![link(1, 2, 4, 3)],
        ..Scenario::default()
    }
}
