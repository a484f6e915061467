//! One table for each setting of the paper's models, and for the parts of the default.

use anyhow::{Context as _, Result};
use errand::Context;
use errand::cloze::{self, Fold, Part, RowKind, Scored};
use errand_metrics::ranks::Metric;
use errand_narrative_chains::paper::{ChainFilter, Conventions, Counting, Marginals, Method, Settings, Skip};
use errand_report::Table;

use super::contests::{FROZEN, FROZEN_HEAD, NO_FROZEN, default_row, folds_of, frozen_data};
use super::inscript::{self, InScript, with_priors};
use super::{figures, not_run};
use crate::experiment::Experiment;

pub fn ablate(experiment: &Experiment) -> Result<Vec<Table>> {
    let context = &experiment.context;
    let mut tables = match InScript::find(experiment)? {
        None => vec![inscript::missing("ablate-scripts", "The script models, one setting at a time")],
        Some(inscript) => experiment.tables("script-ablations", &inscript.inputs(), "", || {
            let mut tables = paper_settings(context, &inscript)?;
            let folds = inscript.folds(&inscript.split.test);
            let mut rows = parts(context, &Part::ALL, &with_priors(folds.clone()));
            rows.push(default_row(context, "without the prior", &[], &folds));
            tables.push(cloze::rank_table(
                "ablate-script-parts",
                "The default script model's parts",
                &inscript.head,
                &cloze::compare(&rows),
            ));
            Ok(tables)
        })?,
    };
    let (id, title) = ("ablate-script-parts-frozen", "The default script model's parts, from chains alone");
    match experiment.find(FROZEN) {
        None => tables.push(not_run(id, title, NO_FROZEN)),
        Some(folder) => tables.extend(experiment.tables("script-ablations-frozen", &[&folder], "", || {
            let used: Vec<_> = Part::ALL.into_iter().filter(|part| !Part::BEYOND_THE_CHAIN.contains(part)).collect();
            let rows = parts(context, &used, &folds_of(&frozen_data(context, &folder, "test")?)?);
            Ok(vec![cloze::rank_table(id, title, &experiment.ran_on(FROZEN_HEAD), &cloze::compare(&rows))])
        })?),
    }
    Ok(tables)
}

fn parts(context: &Context, parts: &[Part], folds: &[Fold]) -> Vec<Scored> {
    let mut rows = vec![Scored { kind: RowKind::Baseline, ..default_row(context, "all parts", &[], folds) }];
    rows.extend(parts.iter().map(|&part| default_row(context, &format!("without {part}"), &[part], folds)));
    rows
}

/// Varies each setting of the discounted bigram, the paper's best model, from its values tuned for MRR.
fn paper_settings(context: &Context, inscript: &InScript) -> Result<Vec<Table>> {
    let (tuned, rest) = figures::tune(context, inscript)?;
    let chosen = tuned.iter().rfind(|row| row.metric == Metric::Mrr).context("the grid is empty")?.settings;
    let table = |id: &str, factor: &str, variants: Vec<(String, Settings)>| {
        let row = |(name, settings)| Scored {
            name,
            outcome: cloze::leave_one_out(&rest, &settings),
            kind: if settings == chosen { RowKind::Baseline } else { RowKind::Contender },
        };
        let rows: Vec<_> = variants.into_iter().map(row).collect();
        let mut table = cloze::rank_table(
            &format!("ablate-{id}"),
            &format!("Script models: {factor}"),
            &inscript.head,
            &cloze::compare(&rows),
        );
        table.note(format!(
            "By leave-one-out. The other settings are those of {chosen}, chosen on the development stories."
        ));
        table
    };
    let counting = |skip, chains| Settings { counting: Counting { skip, chains }, ..chosen };
    let skips = (0..=5)
        .map(Skip::UpTo)
        .chain([Skip::All])
        .map(|skip| (format!("skip {skip}"), counting(skip, chosen.counting.chains)));
    let filters = ChainFilter::ALL.map(|chains| (format!("{chains} chains"), counting(chosen.counting.skip, chains)));
    let thresholds = (1..=5).map(|threshold| (format!("T = {threshold}"), Settings { threshold, ..chosen }));
    let docmins = (1..=5).map(|docmin| (format!("D = {docmin}"), Settings { docmin, ..chosen }));
    let discounts = [Method::UnorderedPmi, Method::OrderedPmi, Method::Bigram].map(|method| {
        let name = Settings::new(method).model_name();
        [("plain", false), ("discounted", true)]
            .map(|(how, discount)| (format!("{name}, {how}"), Settings { method, discount, ..chosen }))
    });
    let marginals = [
        ("directional", Marginals::Directional),
        ("both positions", Marginals::BothPositions),
        ("occurrences", Marginals::Occurrences),
    ]
    .map(|(name, marginals)| {
        (name.into(), Settings { conventions: Conventions { marginals, ..chosen.conventions }, ..chosen })
    });
    Ok(vec![
        table("skip", "skip", skips.collect()),
        table("chains", "which chains are counted", filters.into()),
        table("threshold", "the count threshold T", thresholds.collect()),
        table("docmin", "the document threshold D", docmins.collect()),
        table("discount", "discounting", discounts.concat()),
        table("marginals", "marginals", marginals.into()),
    ])
}
