//! The Python package beside the command, spaCy and NumPy. The Python that is given must have the package installed.

use anyhow::{Context, Result};

use super::timing::{Results, Timing};
use super::{Bench, NO_PYTHON, parser, stories};

pub(super) fn run(bench: &Bench, results: &mut Results) -> Result<()> {
    let Some(python) = bench.python() else {
        results.left_out("the Python package", NO_PYTHON);
        return Ok(());
    };
    let count = stories::unpack(bench)?;
    let seconds = |call: &str| -> Result<Timing> {
        let script = bench.peer("python_package.py").context(NO_PYTHON)?;
        Ok(Timing::of_seconds(script.words(call).words("@stories.txt").output()?.1.trim().parse()?))
    };
    let command = bench.errand("run --doc-per-line @stories.txt -o @python-run");
    // The first run fills the cache of vectors, for both alike.
    command.once()?;
    results.beside(
        format!("`errand.learn`, a frame of {count} stories"),
        seconds("learn")?,
        "`errand run`",
        command.once()?,
    );
    let spacy = parser::pipe_time(&parser::spacy(bench, "@stories.txt")?.context(NO_PYTHON)?)?;
    results.beside("`errand.parse` on one thread, the same", seconds("parse")?, "spaCy's `nlp.pipe` alone", spacy);
    results.beside("`import errand` and `errand.goals`, after pandas", seconds("goals")?, "`import numpy`", {
        let timed = "import time; start = time.perf_counter(); import numpy; print(time.perf_counter() - start)";
        Timing::of_seconds(python.words("-c").path(timed).output()?.1.trim().parse()?)
    });
    Ok(())
}
