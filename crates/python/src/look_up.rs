//! Look-ups in a run's results, or else in the built-in knowledge. Each returns JSON.

use std::sync::Arc;

use errand::artifacts::Goals;
use errand::goals::{Showing, Vectors};
use errand::scripts::{self, ScriptModel};
use errand::{Context, Error};
use pyo3::prelude::*;

use crate::run::Results;
use crate::{exception, job, json};

fn goals_of(results: Option<&Results>) -> Result<Goals, Error> {
    match results {
        Some(results) => Ok(results.0.artifact("goals.errand")?.map(|stored| stored.value).unwrap_or_default()),
        None => Ok(errand::knowledge::goals()?.value),
    }
}

/// Why people go to `place`.
#[pyfunction]
pub fn goals(results: Option<&Results>, place: &str, top: usize) -> PyResult<String> {
    let showing = Showing { top, ..Showing::default() };
    let look_up = |goals| errand::goals::look_up(&Context::default(), &goals, place, &Vectors::None, &showing);
    json(&goals_of(results).and_then(look_up).map_err(|error| exception(&error))?)
}

/// Where people go to do `activity`.
#[pyfunction]
pub fn where_to(results: Option<&Results>, activity: &str, top: usize) -> PyResult<String> {
    let look_up = |goals| errand::goals::where_to(&goals, activity, top);
    json(&goals_of(results).and_then(look_up).map_err(|error| exception(&error))?)
}

/// The script that is `about` some words, or the largest, and its drawing as SVG.
#[pyfunction]
pub fn script(listener: &Bound<PyAny>, results: Option<&Results>, about: Option<String>) -> PyResult<(String, String)> {
    let results = results.map(|results| Arc::clone(&results.0));
    let script = job::run(listener, move |context| {
        let all = match results {
            Some(results) => results
                .artifact::<ScriptModel>("script.errand")?
                .map(|model| model.value.scripts.scripts)
                .unwrap_or_default(),
            None => scripts::built_in(),
        };
        Ok(scripts::show(context, all, about.as_deref(), &Vectors::None)?.script)
    })?;
    Ok((json(&script)?, errand::page::script_svg(&script)))
}
