//! Tables 2 and 4: the answers and the rankings of a few places. They are the paper's places where the gold has them,
//! and then the first by name, so the choice does not depend on any ranking.

use errand::goals::{Evaluation, Method};
use errand_artifacts::{Gold, GoldPlace};
use errand_metrics::matching::Match;
use errand_report::{Cell, Table};

const TABLE_2: [&str; 7] = ["toys r us", "sink", "airport", "bookstore", "lake", "chiropractor", "chinatown"];
const TABLE_4: [&str; 6] = ["bookstore", "pharmacy", "university", "meijer", "market", "phone"];

pub fn gold(gold: &Gold, head: &str) -> Table {
    let mut table = Table::new("table-2", "Table 2: gold goal activities", head, ["Place", "Answers (votes)"]);
    for place in choose(gold, &TABLE_2) {
        table.row([place.location.as_str().into(), answers(place)]);
    }
    table
}

pub fn rankings(evaluation: &Evaluation, gold: &Gold, head: &str) -> Table {
    let methods = [Method::AP_LE, Method::PMI, Method::FREQ, Method::Default];
    let columns =
        ["Place".into(), "Gold answers (votes)".into()].into_iter().chain(methods.iter().map(Method::to_string));
    let mut table = Table::new("table-4", "Table 4: the top three activities", head, columns);
    let results = methods.each_ref().map(|method| evaluation.scores(method));
    for place in choose(gold, &TABLE_4) {
        let top = results.iter().map(|scored| {
            let Some(ranking) = scored.and_then(|scored| scored.examples.get(&place.location)) else {
                return "not run".into();
            };
            let marked =
                ranking.activities.iter().take(3).map(|(activity, _)| match Match::of(activity, &place.answers) {
                    Match::Exact => format!("{activity} (exact)"),
                    Match::Partial => format!("{activity} (partial)"),
                    Match::None => activity.to_string(),
                });
            Vec::from_iter(marked).join(", ").into()
        });
        table.row([place.location.as_str().into(), answers(place)].into_iter().chain(top));
    }
    table.note(
        "Each ranking comes from a fold in which its place was not a seed. Table 3 says why a method was not run.",
    );
    table
}

/// As many places as `wanted`.
fn choose<'a>(gold: &'a Gold, wanted: &[&str]) -> Vec<&'a GoldPlace> {
    let mut places: Vec<_> = gold.accepted().collect();
    places.sort_by_key(|place| wanted.iter().position(|name| *name == place.location).unwrap_or(wanted.len()));
    places.truncate(wanted.len());
    places
}

fn answers(place: &GoldPlace) -> Cell {
    let answers = place.answers.iter().map(|(answer, votes)| match votes {
        1 => answer.to_string(),
        _ => format!("{answer} ({votes})"),
    });
    Vec::from_iter(answers).join(", ").into()
}
