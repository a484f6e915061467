//! One self-contained HTML page that works offline.
//!
//! The page is its content as JSON, and a script (in `web/`) that draws one view of it for each address. Users' text
//! reaches the screen only as text nodes, and the content security policy allows no request at all.

mod budget;
mod content;

use errand_artifacts::Funnel;
use serde::Serialize;

pub use self::budget::MAX_BYTES;
pub use self::content::{Answer, Character, Mark, Marked, Place, Quote, Sentence, Story, StoryLink};
use crate::script::layout::Layout;
use crate::{Scenario, Table};

const STYLE: &str = concat!(
    include_str!("../../web/base.css"),
    include_str!("../../web/views.css"),
    include_str!("../../web/print.css"),
);

/// The page's script. Its files share one scope, and the last one starts it.
const SCRIPT: &str = concat!(
    include_str!("../../web/dom.js"),
    include_str!("../../web/data.js"),
    include_str!("../../web/words.js"),
    include_str!("../../web/search.js"),
    include_str!("../../web/save.js"),
    include_str!("../../web/table.js"),
    include_str!("../../web/quotes.js"),
    include_str!("../../web/views/overview.js"),
    include_str!("../../web/views/scenario.js"),
    include_str!("../../web/views/step.js"),
    include_str!("../../web/views/story.js"),
    include_str!("../../web/views/place.js"),
    include_str!("../../web/views/character.js"),
    include_str!("../../web/views/results.js"),
    include_str!("../../web/views/scores.js"),
    include_str!("../../web/views/about.js"),
    include_str!("../../web/router.js"),
);

/// What a report shows. Each list has its most important items first, and a view with no content is left out.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Page {
    /// The heading.
    pub title: String,
    /// One sentence on what it was made from.
    pub about: String,
    /// Whether it may quote the corpus and name its files.
    pub quotes_text: bool,
    /// Whether it lies in the folder of a run, whose tables hold what it leaves out.
    pub has_folder: bool,
    /// The scenarios.
    #[serde(skip)]
    pub scenarios: Vec<Scenario>,
    /// The stories that have a scenario.
    pub stories: Vec<Story>,
    /// The number of stories that fit no scenario.
    pub stories_without_scenario: u32,
    /// What a reader must know about the scenarios.
    pub scenario_notes: Vec<String>,
    /// The places.
    pub places: Vec<Place>,
    /// The words that are used like places and were not taken for any, each with the reason.
    pub not_places: Vec<(String, String)>,
    /// What a reader must know about the places, such as that the corpus is too small.
    pub place_notes: Vec<String>,
    /// The characters.
    pub characters: Vec<Character>,
    /// Evaluation and ablation tables.
    #[serde(skip)]
    pub tables: Vec<Table>,
    /// What each step towards the scenarios kept.
    pub scenario_counts: Funnel,
    /// What each step towards the places kept.
    pub place_counts: Funnel,
    /// The number of warnings about the input. Their words stay off the page, since they hold paths.
    pub warnings: usize,
}

/// All that the page's script reads.
#[derive(Serialize)]
struct Data<'a> {
    #[serde(flatten)]
    page: &'a Page,
    scenarios: Vec<DrawnScenario<'a>>,
    tables: Vec<DrawnTable<'a>>,
    totals: budget::Totals,
    version: &'static str,
}

#[derive(Serialize)]
struct DrawnScenario<'a> {
    #[serde(flatten)]
    scenario: &'a Scenario,
    layout: Layout,
    svg: String,
}

impl<'a> DrawnScenario<'a> {
    fn new(scenario: &'a Scenario) -> Self {
        Self { scenario, layout: Layout::of(scenario), svg: crate::svg(std::slice::from_ref(scenario)) }
    }
}

#[derive(Serialize)]
struct DrawnTable<'a> {
    #[serde(flatten)]
    table: &'a Table,
    csv: String,
}

impl<'a> DrawnTable<'a> {
    fn new(table: &'a Table) -> Self {
        Self { table, csv: table.csv() }
    }
}

impl Page {
    /// The page, in at most [`MAX_BYTES`]. If that takes leaving something out, the page says what.
    pub fn html(mut self) -> String {
        let totals = budget::fit(&mut self);
        let data = Data {
            page: &self,
            scenarios: self.scenarios.iter().map(DrawnScenario::new).collect(),
            tables: self.tables.iter().map(DrawnTable::new).collect(),
            totals,
            version: env!("CARGO_PKG_VERSION"),
        };
        format!(
            include_str!("../../web/page.html"),
            title = errand_escape::xml(&self.title),
            style = STYLE,
            data = json(&data),
            script = SCRIPT,
        )
    }
}

/// `value` as JSON with no "<" in it, so that nothing in it can end or comment out its script element.
fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a page has no map").replace('<', "\\u003c")
}
