//! A scenario's script as a reader sees it.
//!
//! [`layout`] decides what each row says and how it joins the row above. The page, the SVG and the LaTeX table all
//! draw those rows, so they cannot disagree.

mod latex;
pub(crate) mod layout;
mod svg;
mod wrap;

use errand_artifacts::ScriptLink;
use serde::Serialize;

pub use self::latex::latex;
pub use self::svg::svg;
use crate::Quote;

/// A kind of occasion, with its script.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Scenario {
    /// Its name, which no other scenario of a page has.
    pub name: String,
    /// The number of its stories.
    pub stories: u32,
    /// The words that mark its stories.
    pub keywords: Vec<String>,
    /// Where its stories take place, each with a number of stories, the commonest first.
    pub places: Vec<(String, u32)>,
    /// Its roles, the protagonist first.
    pub roles: Vec<Role>,
    /// Its steps in their usual order.
    pub steps: Vec<Step>,
    /// The pairs of steps that have a usual order.
    pub links: Vec<ScriptLink>,
    /// The pairs of steps that come in either order.
    pub either_order: Vec<ScriptLink>,
}

impl Scenario {
    /// The script in a few words: its commonest steps, in order. The protagonist goes without saying.
    pub fn gist(&self) -> Vec<String> {
        layout::Layout::of(self).gist
    }
}

/// A kind of person or thing in a scenario.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Role {
    /// Its name.
    pub name: String,
    /// The number of stories that it is in.
    pub stories: u32,
    /// What the stories call it, each with a number of stories, the commonest first.
    pub wordings: Vec<(String, u32)>,
}

/// A kind of event in a scenario.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Step {
    /// Who does what: "waiter brings food".
    pub sentence: String,
    /// The role that takes it, as an index into [`Scenario::roles`]; `None` if no one role does.
    pub role: Option<u32>,
    /// The number of stories that tell of it.
    pub stories: u32,
    /// Whether most stories leave it out.
    pub optional: bool,
    /// How the stories word it, each with a number of stories, the commonest first.
    pub wordings: Vec<(String, u32)>,
    /// A few of its sentences, for a page that holds none of its stories.
    pub quotes: Vec<Quote>,
}
