//! The tables of Rudinger et al. (2015), and those of errand's default script model.

mod ablate;
mod contests;
mod figures;
mod inscript;

use anyhow::Result;
use errand::{load, scripts};
use errand_report::Table;

pub use self::ablate::ablate;
use self::inscript::InScript;
use crate::experiment::Experiment;

pub fn reproduce(experiment: &Experiment) -> Result<Vec<Table>> {
    let mut tables = Vec::new();
    match InScript::find(experiment)? {
        None => tables.push(inscript::missing("figure-2", figures::TITLE)),
        Some(inscript) => {
            for (name, path) in inscript.chain_files() {
                let (context, scenarios) = (&experiment.context, scripts::Scenarios::One);
                let settings = scripts::Settings { scenarios, ..Default::default() };
                let learn = || Ok(scripts::learn(context, &load::chains(context, &[path])?, &[], &settings)?);
                experiment.stage(&format!("script.{name}"), &[path], "", learn)?;
            }
            tables.extend(experiment.tables("script-figures", &inscript.inputs(), "", || {
                figures::tables(&experiment.context, &inscript)
            })?);
            tables.extend(contests::stories(experiment, &inscript)?);
        }
    }
    for contest in [contests::frozen, contests::gigaword, contests::dinners] {
        tables.extend(contest(experiment)?);
    }
    Ok(tables)
}

/// A table whose data is absent, with what to do about it.
fn not_run(id: &str, title: &str, why: &str) -> Table {
    let mut table = Table::new(id, title, "no data", ["Model", "Result"]);
    table.missing("all", why);
    table
}
