//! The flags that say where scenarios come from.

use errand::scripts::Scenarios;

#[derive(clap::Args)]
#[group(multiple = false)]
#[command(next_help_heading = "Scenarios (found by default)")]
pub struct ScenarioFlags {
    /// Take each value of this column, or each `folder`, as a scenario
    #[arg(long, value_name = "FIELD")]
    by: Option<String>,
    /// Take all the stories as one scenario
    #[arg(long)]
    one_scenario: bool,
    /// Keep only the stories and passages about this
    #[arg(long, value_name = "TEXT", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    about: Option<String>,
}

impl ScenarioFlags {
    pub fn choice(self) -> Scenarios {
        match (self.by, self.about) {
            (Some(field), _) => Scenarios::ByField(field),
            (_, Some(text)) => Scenarios::About(text),
            _ if self.one_scenario => Scenarios::One,
            _ => Scenarios::Found,
        }
    }
}
