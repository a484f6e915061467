//! Prints a run's tables and writes them in every format.

use std::io::Write;

use anyhow::{Context, Result};
use errand::{goals, page, scripts};
use errand_artifacts::AtomicFile;
use errand_report::{Page, Table};

use crate::experiment::Experiment;

pub fn write(experiment: &Experiment, verb: &str, tables: &[Table]) -> Result<()> {
    let folder = experiment.out.join(verb);
    let save = |name: &str, text: &str| {
        let path = folder.join(name);
        AtomicFile::write(&path, text).with_context(|| format!("cannot write {}", path.display()))
    };
    for table in tables {
        for (extension, text) in table.forms() {
            save(&format!("{}.{extension}", table.id), &text)?;
        }
    }
    let all = tables.iter().map(Table::markdown).collect::<Vec<_>>().join("\n");
    save("tables.md", &all)?;
    save("report.html", &report(experiment, verb, tables)?.html())?;
    // The files are written, so a closed pipe loses nothing.
    let _ = std::io::stdout().write_all(all.as_bytes());
    eprintln!("wrote {} tables and report.html to {}", tables.len(), folder.display());
    Ok(())
}

/// The page of `errand run`, with the rankings and scripts that the stages made.
fn report(experiment: &Experiment, verb: &str, tables: &[Table]) -> Result<Page> {
    let (title, about) =
        (format!("cargo xtask {verb}"), experiment.ran_on(experiment.data.file_name().unwrap_or_default().display()));
    let mut page =
        Page { title, about: format!("Data: {about}."), quotes_text: true, tables: tables.to_vec(), ..Page::default() };
    for (stage, path) in experiment.stages() {
        if stage == "goals" {
            let learned = goals::load_goals(&experiment.context, &path)?;
            page::add_places(&mut page, &learned.value);
            page.place_counts = learned.provenance.funnel;
        } else if let Some(scenario) = stage.strip_prefix("script.") {
            let mut found = scripts::saved_model(&path)?.value.scripts;
            found.scripts.iter_mut().for_each(|script| script.name = scenario.into());
            page::add_scripts(&mut page, &found);
        }
    }
    Ok(page)
}
