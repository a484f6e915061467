//! Results as a reader sees them: the parts of the report, a script as a figure, and a run in ten lines.

mod characters;
mod places;
mod quotes;
mod scenarios;
mod summary;
mod trips;

pub use errand_report::Page;

pub(crate) use self::characters::add_characters;
pub use self::places::add_places;
pub(crate) use self::scenarios::scenario;
pub use self::scenarios::{add_scripts, script_svg};
pub use self::summary::{PlaceInBrief, ScenarioInBrief, Summary};
pub(crate) use self::trips::add_trips;
