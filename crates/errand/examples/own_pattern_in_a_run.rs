//! Adds the pattern "Y from X" ("borrowed a book from the library") to a full run.
//!
//! `cargo run --release -p errand --example own_pattern_in_a_run`

use std::sync::Arc;

use errand::pairs::{Finder, Match, Rel, Tree};
use errand::{Context, Input, Settings};

struct FromPlace;

impl Finder for FromPlace {
    fn name(&self) -> &str {
        "from_place"
    }

    fn find(&self, tree: &Tree, found: &mut Vec<Match>) {
        for activity in (0..tree.len()).filter(|&word| tree.is_verb(word)) {
            for location in tree.dependents_with(activity, Rel::Obl) {
                if tree.has(location, Rel::Case, "from") {
                    found.push(Match { location, activity });
                }
            }
        }
    }
}

fn main() -> Result<(), errand::Error> {
    let mut settings = Settings::default();
    settings.pairs.finders.push(Arc::new(FromPlace));
    let texts = Input::texts(["Ann borrowed a book from the library.", "We went to the library to study."]);
    let found = errand::learn_with(&Context::default(), texts, &settings)?;
    for trip in found.trips.iter().flat_map(|trips| trips.rows()) {
        println!("{}\t{}\t{}", trip.place, trip.wording.unwrap_or_default(), trip.pattern);
    }
    Ok(())
}
