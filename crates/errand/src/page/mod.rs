//! Results as a reader sees them: the parts of the report, a script as a figure, and a run in ten lines.

mod places;
mod scenarios;
mod summary;

pub use errand_report::Page;

pub use self::places::add_places;
pub(crate) use self::scenarios::scenario;
pub use self::scenarios::{add_scripts, script_svg};
pub use self::summary::{PlaceInBrief, ScenarioInBrief, Summary};
