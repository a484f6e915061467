//! The native half of the Python package `errand`. It converts values and calls the library; `errand/` makes data
//! frames of what it returns.
//!
//! Small results cross as JSON, tables as the files that the command line writes, and the parser's columns as bytes.

#![forbid(unsafe_code)]

mod job;
mod look_up;
mod models;
mod run;

use std::ffi::OsString;
use std::path::PathBuf;

use pyo3::exceptions::PyException;
use pyo3::prelude::*;

/// The command line's allocator, so that both are equally fast.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

pyo3::create_exception!(
    errand,
    ErrandError,
    PyException,
    "errand could not do what it was asked. The message says why."
);

/// `error` with its causes, as the command line prints it.
fn exception(error: &errand::Error) -> PyErr {
    let causes = std::iter::successors(Some(error as &dyn std::error::Error), |error| error.source());
    ErrandError::new_err(causes.map(ToString::to_string).collect::<Vec<_>>().join(": "))
}

fn json(value: &impl serde::Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(|error| ErrandError::new_err(error.to_string()))
}

/// Runs the command line, and returns its exit status.
#[pyfunction]
fn command(python: Python, launcher: Vec<PathBuf>, arguments: Vec<OsString>) -> u8 {
    python.detach(|| errand_cli::main(Some(launcher), arguments))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::look_up::{goals, script, where_to};
    #[pymodule_export]
    use super::run::{Results, learn, parse};
    #[pymodule_export]
    use super::{ErrandError, command};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
